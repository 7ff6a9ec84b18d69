"""What reading a file gives."""

from dataclasses import dataclass

from bot.rules.table import Table


@dataclass(frozen=True)
class Option:
    """One table that the file could give."""

    table: Table
    # The bytes of text in its rows.
    size: int
    # What the file calls it, if anything.
    title: str = ""
    # What this option assumes, in words.
    doubt: str = ""
    # The titles, headers and prose that were passed over.
    skipped: str = ""
    # It is one of several in the file, and is saved when all of them are.
    one_of_all: bool = False


@dataclass(frozen=True)
class Upload:
    """At least one option, the likeliest first, and why any other tables can't be read."""

    options: tuple[Option, ...]
    faults: tuple[str, ...] = ()
    # What to tell whoever uploaded it about the file as a whole.
    remark: str = ""

    @property
    def clear(self) -> bool:
        """Whether there is just one fair reading, so that nobody need be asked."""
        return len(self.options) == 1 and not self.options[0].doubt and not self.faults
