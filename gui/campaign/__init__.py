"""Campaigns in the window: their tiles, their page, and what they add to a fight."""
