"""A check: four Fate dice, and all that follows from them. kind.py ties the parts together."""
