"""A check: four Fate dice, and all that follows from them. moves.py ties the parts together."""
