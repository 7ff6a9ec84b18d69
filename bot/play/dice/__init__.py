"""Dice expressions such as 2d6+3."""
