"""Importing a JSON export: parse it, validate it, and transfer it into a channel."""
