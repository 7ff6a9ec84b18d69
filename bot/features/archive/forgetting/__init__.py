"""Removing one person from every game, and leaving the games playable."""
