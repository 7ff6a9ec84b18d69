"""A whole game at once: export, journal, import, erase and forget. See docs/records.md."""
