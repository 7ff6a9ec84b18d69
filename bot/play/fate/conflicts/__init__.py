"""Conflicts and contests: who is in them, their turns, and concessions."""
