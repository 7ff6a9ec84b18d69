"""Read an uploaded file as one or more tables. docs/tables.md has the rules.

Every format becomes grids of cells (`formats`). A `Pick` says how to take a grid (`picks`), and its
rows are then checked against the dice (`fitting`).
"""

from bot.features.tables.reader.picks import Upload


def read(data: bytes, filename: str = "") -> Upload:
    """Return the file's tables, or raise a `Refusal`."""
    # The bot runs this in a child process, and need never load the parsers itself.
    from bot.features.tables.reader import formats

    return Upload.of(*formats.read(data, filename))
