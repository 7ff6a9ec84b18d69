"""Reads a game's log as a book: once for its outline, and again as the book is written."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from sqlite3 import Connection

from bot.archive.journal import story_parts
from bot.archive.journal.book import Book, Chapter, Heading, Part, Role
from bot.play.kinds import KINDS
from bot.play.record import notes
from bot.store import games, log
from bot.store.entry import Audience, Entry
from bot.store.facts.notes import Note, Post
from bot.store.facts.oracle import Chaos, SceneStart
from bot.store.pieces.fate import Character

_UNNAMED = "Campaign journal"
_MOST_PLAYERS = 30


@dataclass
class _Outline:
    """What must be known before the first chapter is written."""

    first: Entry | None = None
    last: Entry | None = None
    imported: int = 0
    players: dict[str, str] = field(default_factory=dict)
    scenes: dict[int, Heading] = field(default_factory=dict)
    chaos: list[tuple[int, int]] = field(default_factory=list)
    # Each post's message id, and its note's number.
    posts: list[tuple[int, int]] = field(default_factory=list)

    def note(self, entry: Entry) -> None:
        self.first, self.last, fact = self.first or entry, entry, entry.fact
        if entry.imported:
            self.imported = entry.number
        person = notes.writer(entry) or entry.author
        if person.id in self.players or len(self.players) < _MOST_PLAYERS:
            self.players[person.id] = person.name
        if isinstance(fact, Chaos):
            self.chaos = self.chaos or [(self.first.number, fact.before)]
            self.chaos.append((entry.number, fact.after))
        if post := _post(entry):
            self.posts.append((int(post.message), entry.number))
        elif entry.scene and entry.scene not in self.scenes and entry.root == entry.number:
            # A scene that began in a private thread has its number, but its title is hidden.
            title = fact.title if isinstance(fact, SceneStart) else ""
            self.scenes[entry.scene] = Heading(entry.number, entry.at, title, entry.scene)


def book(db: Connection, game: int, audience: Audience, name: str = "") -> Book:
    """Build the journal as this audience may read it.

    Keep `db` in one transaction until it is written.
    """
    outline = _Outline()
    for entry in log.everything(db, game, audience):
        if not entry.void:
            outline.note(entry)
    contents, began = list(outline.scenes.values()), outline.first.at if outline.first else 0
    told = _told(db, game, audience, _in_order(db, game, audience, outline.posts))
    if opening := next(told, None):
        told, began = chain([opening], told), min(began, opening[1].source.at)
        if not contents or opening[0] < contents[0].number:
            contents.insert(0, Heading(0, began, "Prologue" if contents else "The story"))
    span = [entry.number for entry in (outline.first, outline.last) if entry] or [0]
    return Book(
        title=name or _UNNAMED,
        began=began,
        ended=outline.last.at if outline.last else 0,
        entries=range(span[0], span[-1] + 1),
        with_secrets=audience.gm,
        imported=outline.imported,
        players=list(dict.fromkeys(outline.players.values())),
        cast=_cast(db, game, audience),
        chaos=outline.chaos,
        contents=contents,
        chapters=_chapters(contents, told),
    )


def _post(entry: Entry) -> Post | None:
    return entry.fact.post if isinstance(entry.fact, Note) else None


def _in_order(
    db: Connection, game: int, audience: Audience, posts: list[tuple[int, int]]
) -> Iterator[tuple[int, Entry]]:
    """Yield the entries at which stories are told, each with the number that places it.

    A post belongs where it was written, however much later it was added.
    """
    added = filter(None, (log.get(db, game, number) for _, number in sorted(posts)))
    waiting, place = next(added, None), 0
    for entry in log.everything(db, game, audience):
        if entry.void or _post(entry) or not KINDS.is_in_journal(entry):
            continue
        while waiting and _written_before(waiting, entry):
            yield place, waiting
            waiting = next(added, None)
        place = entry.number
        yield place, entry
    if waiting:
        yield from ((place, each) for each in chain([waiting], added))


def _written_before(note: Entry, entry: Entry) -> bool:
    post = _post(note)
    assert post
    # Message ids rise by Discord's own clock, which ours may not match.
    shown = entry.place.message
    return int(post.message) < int(shown) if shown else post.at < entry.at


def _told(
    db: Connection, game: int, audience: Audience, entries: Iterable[tuple[int, Entry]]
) -> Iterator[tuple[int, Part]]:
    for place, entry in entries:
        root = entry if entry.root == entry.number else log.get(db, game, entry.root)
        assert root
        story = KINDS.story([root, *filter(audience.sees, log.steps(db, game, root.number))])
        yield from ((place, part) for part in story_parts.parts(story, entry))


def _chapters(contents: list[Heading], told: Iterable[tuple[int, Part]]) -> Iterator[Chapter]:
    """Group the parts into chapters.

    What happens between two scenes stays with the first of them, after its ending.
    """
    starts = [heading.number for heading in contents]
    groups = groupby(told, lambda each: bisect_right(starts, each[0]) - 1)
    group = next(groups, None)
    for index, heading in enumerate(contents):
        if group and group[0] == index:
            yield Chapter(heading, (part for _, part in group[1]))
            group = next(groups, None)
        else:
            yield Chapter(heading, ())


def _cast(db: Connection, game: int, audience: Audience) -> list[Role]:
    sheets = games.get_all(db, game, Character)
    named = [each for each in sheets if not each.members and (audience.gm or not each.hidden)]
    return [
        Role(each.name, "" if each.npc else each.owner.name, each.aspects)
        for each in sorted(named, key=lambda each: bool(each.npc))
    ]
