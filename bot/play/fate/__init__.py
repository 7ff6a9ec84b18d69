"""Checks, characters, conflicts, aspects and fate points."""
