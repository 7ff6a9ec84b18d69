"""A whole game at once: export, import and erase. docs/records.md describes the formats."""
