"""What all facts share."""

import re
from typing import ClassVar

from bot.store.values import Record


def _tag(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class BaseFact(Record, frozen=True, tag=_tag):
    """What happened, in typed fields. Decisions rest on these, and never on an entry's line."""

    # Whether it can be a step of any story, and not only of the kinds that list it.
    anywhere: ClassVar[bool] = False
    # Whether a void can undo it.
    voidable: ClassVar[bool] = True
    # Whether it took words out of the log, whose copies must then leave the disk.
    erases: ClassVar[bool] = False
    # Whether it takes the place of any earlier step of its type, as a new wording does.
    replaces_earlier: ClassVar[bool] = False

    @property
    def marks(self) -> list[str]:
        """Return what must stand beside its line for the line to be read rightly."""
        return []

    @property
    def prose(self) -> str:
        """Return the narration that it holds, if any, for recaps and the journal."""
        return ""
