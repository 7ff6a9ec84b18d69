"""The pages, cards and buttons of character sheets."""
