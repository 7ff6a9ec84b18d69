"""A game as a whole: exporting, importing and erasing it, and forgetting a person."""
