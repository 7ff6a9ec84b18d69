"""Voiding an entry. command.py is the way in, and each piece's own kind supplies its rules."""
