"""Counters: blood, Willpower, clocks, and any other number that a game keeps."""
