"""/note and Add to journal."""
