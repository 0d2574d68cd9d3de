"""Dice: their notation, their rolling, and the faces that people type."""
