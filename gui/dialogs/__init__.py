"""Editors for what is prepared outside play: sheets, options, new fights."""
