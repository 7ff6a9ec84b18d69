"""What the entries of prose record."""

from typing import ClassVar

from bot.store.facts.base import BaseFact
from bot.store.values import Id, Name, Person, Prose, Record, Time


class Post(Record, frozen=True):
    """The message that a note was taken from. A proxy's is by its character's player, if any."""

    message: Id
    at: Time
    author: Person | None = None


class Note(BaseFact, frozen=True):
    """A piece of the story, in its writer's words. It holds the latest of them, or none."""

    text: Prose
    character: Name = ""
    post: Post | None = None

    @property
    def prose(self) -> str:
        """Return the note's words."""
        return self.text


class NoteCorrected(BaseFact, frozen=True):
    """The note has new words. The old ones are not kept, so no void can bring them back."""

    voidable: ClassVar[bool] = False


class NoteRemoved(BaseFact, frozen=True):
    """The note's words are erased."""

    erases: ClassVar[bool] = True
    voidable: ClassVar[bool] = False


NoteFact = Note | NoteCorrected | NoteRemoved
