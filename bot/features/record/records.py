"""What is stored about notes."""

from sqlite3 import Connection
from typing import ClassVar

from bot.features.record import posts
from bot.store.entry import Entry
from bot.store.records import BaseFact
from bot.store.values import Id, Name, Person, Prose, Record, Time


class Post(Record, frozen=True):
    """The message that a note was taken from. A proxy's is by its character's player, if any."""

    message: Id
    at: Time
    author: Person | None = None
    # It was kept the moment it was posted, so its note's number gives its place in the story.
    live: bool = False


class Note(BaseFact, frozen=True):
    """A piece of the story, in its writer's words. It holds the latest of them, or none."""

    text: Prose
    character: Name = ""
    post: Post | None = None

    @property
    def prose(self) -> str:
        """Return the note's words."""
        return self.text

    def index(self, db: Connection, game: int, entry: Entry) -> None:
        """Note where in the story a post was written."""
        if self.post and self.post.live:
            posts.save_place(
                db, game, entry.number, self.post.message, entry.number - 1, entry.scene
            )
        elif self.post:
            posts.place(db, game, entry.number, self.post.message, self.post.at)


class NoteCorrected(BaseFact, frozen=True):
    """The note has new words. The old ones are not kept, so no void can bring them back."""

    voidable: ClassVar[bool] = False


class NoteRemoved(BaseFact, frozen=True):
    """The note's words are erased."""

    erases: ClassVar[bool] = True
    voidable: ClassVar[bool] = False


def post_of(entry: Entry) -> Post | None:
    """Return the post that an entry's words were taken from, if they were."""
    return entry.fact.post if isinstance(entry.fact, Note) else None
