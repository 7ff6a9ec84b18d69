"""Errors whose text is written for the person who will read it."""


class Refusal(Exception):
    """Tells a player, privately, the cause and the way out. Plain text, safe to show."""


class HostError(Exception):
    """Tells whoever runs the bot what is wrong, in a sentence and without a traceback."""
