"""The rules page, where a table reads and changes its rules."""
