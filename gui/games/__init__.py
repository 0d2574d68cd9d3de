"""Naming a game of one's own, and what can then be done with it."""
