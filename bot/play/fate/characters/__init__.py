"""Fate characters: their sheets, skills and injuries."""
