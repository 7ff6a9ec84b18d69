"""The log as a story. The recap and the journal both tell it from here, so that they agree."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot import text
from bot.engine.stories import Story
from bot.features.oracle import lists
from bot.features.oracle.records import Narration, SceneEnd
from bot.features.record import notes, posts
from bot.features.record.records import Note, post_of
from bot.features.turns import lifecycle
from bot.features.turns.records import ConflictEnd, ConflictStart
from bot.store import log
from bot.store.entry import Audience, Entry

_VOICES = {SceneEnd: "In summary", Narration: "What it means"}


class Position(NamedTuple):
    """A place in the story: at entry `number`, or at a `post` that was written after that entry.

    `post` is its message id, or 0 for the entry itself. `part` counts through what is told there.
    """

    number: int
    post: int = 0
    part: int = 0


@dataclass(frozen=True)
class Passage:
    """Someone's prose. `voice` is the character who speaks, or what sort of passage it is."""

    entry: Entry
    voice: str
    # For a proxy's post by no known player, this says who added it.
    writer: str
    at: int
    link: str


def added_posts(
    db: Connection,
    game: int,
    audience: Audience,
    places: Iterable[posts.PostPlace],
) -> Iterator[tuple[Position, Entry]]:
    """Yield the notes of these `posts.in_order` that stand, and that an audience may read."""
    for follows, message, number in places:
        entry = log.get(db, game, number)
        if entry and audience.sees(entry) and entry.fact.prose and not entry.void:
            yield Position(follows, message), entry


def line(story: Story, at: Entry) -> str:
    """Tell a story in a sentence or two. A conflict that is over is told at each of its ends."""
    if isinstance(at.fact, ConflictStart) and story.last(ConflictEnd) is not None:
        return f"{lifecycle.name_of(at.fact)} begins."
    return (story.kind is lists.KIND and lists.plot(story)) or text.sentence(story.summary)


def passages(entries: Iterable[Entry]) -> Iterator[Passage]:
    """Yield the prose among a story's entries. A later wording replaces an earlier one."""
    for entry in {type(entry.fact): entry for entry in entries if entry.fact.prose}.values():
        fact, writer, post = entry.fact, notes.writer(entry), post_of(entry)
        voice = fact.character if isinstance(fact, Note) else _VOICES[type(fact)]
        at = post.at if post else entry.at
        name = writer.name if writer else f"added by {entry.author.name}"
        yield Passage(entry, voice, name, at, notes.link(entry))


def actor(story: Story, at: Entry) -> str:
    """Return whose a story is. A roll that a GM pressed for a player is that player's."""
    rolled = any(entry.by_hand or entry.dice for entry in story.standing)
    return (at.about[0] if rolled and at.about else at.author).name


def marks(entries: list[Entry]) -> list[str]:
    """Return what a reader must know of these entries, the first of which says who may see them."""
    applying = {
        "entered by hand": any(entry.by_hand for entry in entries),
        "secret": entries[0].secret_to,
        "private thread": entries[0].private_thread,
    }
    return [mark for mark, applies in applying.items() if applies]
