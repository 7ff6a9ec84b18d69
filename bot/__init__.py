"""fatebot. docs/architecture.md says which of its names are public."""
