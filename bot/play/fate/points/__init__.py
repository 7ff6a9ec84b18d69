"""Fate points: their pools, the ways they change hands, and compels."""
