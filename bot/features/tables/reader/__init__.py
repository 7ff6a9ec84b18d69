"""Read an uploaded file as one or more tables. docs/tables.md describes what is accepted.

The format is decided first. Its reader finds the file's tables, each with the ways in which it
could be taken, and every way is then checked against the dice. Where more than one way is
left, the caller must ask.
"""

from bot.features.tables.reader.results import Option, Upload

__all__ = ["Option", "Upload", "read"]


def read(data: bytes, name: str = "", filename: str = "") -> Upload:
    """Every fair reading of the file, or a `Refusal`. The names help to recognise a title."""
    # The bot runs this in a child process, and need never load the parsers itself.
    from bot.features.tables.reader import parse

    return parse.read(data, name, filename)
