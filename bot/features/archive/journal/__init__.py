"""The game as a story to read, in Markdown or HTML."""
