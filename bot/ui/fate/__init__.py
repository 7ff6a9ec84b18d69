"""The cards and pages of checks, characters, conflicts, aspects and fate points."""
