"""Vampire: The Masquerade (V20)."""
