"""The card of a dice expression."""
