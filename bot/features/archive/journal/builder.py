"""Reads a game's log as a book: once for its outline, and again as the book is written."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from sqlite3 import Connection

from bot.engine.stories import Registry, Story
from bot.features.archive.journal.book import (
    Aside,
    Book,
    Chapter,
    Heading,
    Part,
    Passage,
    Role,
    Source,
)
from bot.features.characters.records import Character
from bot.features.oracle import item_notes, lists
from bot.features.oracle.records import ChaosMoved, Item, ListChange, SceneStart
from bot.features.record import narrative, notes, posts
from bot.features.record.narrative import Position
from bot.features.record.records import Note, post_of
from bot.rules.mythic.events import ListKind
from bot.rules.mythic.scenes import Opening
from bot.store import games, log
from bot.store.entry import Audience, Entry
from bot.text import fold

_UNNAMED = "Campaign journal"
_MOST_PLAYERS = 30

_SURPRISES = (Opening.ALTERED, Opening.INTERRUPT)


@dataclass
class _Outline:
    """What must be known before the first chapter is written."""

    first: Entry | None = None
    last: Entry | None = None
    imported: int = 0
    players: dict[str, str] = field(default_factory=dict)
    scenes: dict[int, Heading] = field(default_factory=dict)
    chaos: list[tuple[int, int]] = field(default_factory=list)
    # The listed characters whose part is over, by their folded names.
    resolved: dict[str, Role] = field(default_factory=dict)

    def note(self, entry: Entry) -> None:
        self.first, self.last, fact = self.first or entry, entry, entry.fact
        if entry.imported:
            self.imported = entry.number
        person = notes.writer(entry) or entry.author
        if person.id in self.players or len(self.players) < _MOST_PLAYERS:
            self.players[person.id] = person.name
        if isinstance(fact, ChaosMoved):
            self.chaos = self.chaos or [(self.first.number, fact.before)]
            self.chaos.append((entry.number, fact.after))
        if isinstance(fact, ListChange) and fact.resolved and fact.list is ListKind.CHARACTERS:
            ending = [fact.ending] if fact.ending and entry.audience == Audience() else []
            self.resolved[fold(fact.name)] = Role(fact.name, aspects=ending)
        begins = entry.root == entry.number and not post_of(entry)
        if entry.scene and entry.scene not in self.scenes and begins:
            # A scene that began in a private thread has its number, but its title is hidden.
            title = fact.title if isinstance(fact, SceneStart) else ""
            self.scenes[entry.scene] = Heading(entry.number, entry.at, title, entry.scene)


def book(db: Connection, kinds: Registry, game: int, audience: Audience, name: str = "") -> Book:
    """Build the journal as this audience may read it.

    Keep `db` in one transaction until it is written.
    """
    outline = _Outline()
    for entry in log.everything(db, game, audience):
        if not entry.void:
            outline.note(entry)
    contents, began = list(outline.scenes.values()), outline.first.at if outline.first else 0
    told = _told(db, kinds, game, audience)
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
        with_secrets=audience != Audience(),
        imported=outline.imported,
        players=list(dict.fromkeys(outline.players.values())),
        cast=_cast(db, game, audience, outline.resolved),
        chaos=outline.chaos,
        contents=contents,
        chapters=_chapters(contents, told),
    )


def _in_order(
    db: Connection, kinds: Registry, game: int, audience: Audience
) -> Iterator[tuple[Position, Entry]]:
    """Yield the entries at which stories are told, and among them the posts, in order."""
    played = (
        (Position(entry.number), entry)
        for entry in log.everything(db, game, audience)
        if kinds.is_in_journal(entry) and not entry.void and not post_of(entry)
    )
    added = narrative.added_posts(db, game, audience, posts.in_order(db, game))
    return heapq.merge(played, added, key=lambda each: each[0])


def _told(
    db: Connection, kinds: Registry, game: int, audience: Audience
) -> Iterator[tuple[int, Part]]:
    for place, entry in _in_order(db, kinds, game, audience):
        root = entry if entry.root == entry.number else log.get(db, game, entry.root)
        assert root
        story = kinds.story([root, *filter(audience.sees, log.steps(db, game, root.number))])
        yield from ((place.number, part) for part in parts(story, entry))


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


def _cast(db: Connection, game: int, audience: Audience, resolved: dict[str, Role]) -> list[Role]:
    """Return the sheets, the players' first, then those on the list, and then the resolved."""
    cast = {
        sheet.sort_key: Role(sheet.name, "" if sheet.npc else sheet.owner.name, sheet.epithets)
        for sheet in sorted(games.get_all(db, game, Character), key=lambda sheet: sheet.npc)
        if not sheet.headcount and (audience.gm or not sheet.hidden)
    }
    # The cast has no place for the mark that a secret note needs.
    noted = item_notes.latest(db, game, Audience())
    for item in games.get_all(db, game, Item):
        if item.is_person:
            note = [noted[item.id]] if item.id in noted else []
            role = cast.get(item.sort_key, Role(item.name))
            cast[item.sort_key] = replace(role, aspects=[*role.aspects, *note])
    return [*cast.values(), *(role for name, role in resolved.items() if name not in cast)]


def parts(story: Story, at: Entry) -> Iterator[Part]:
    """Yield what the journal tells of a story at one entry, however far apart its steps are."""
    if line := _line(story, at):
        actor, marks = narrative.actor(story, at), narrative.marks(story.standing)
        yield Aside(Source(at.number, at.place.link, actor, at.at, marks), line)
    for passage in narrative.passages(story.standing):
        entry = passage.entry
        source = Source(
            entry.number, passage.link, passage.writer, passage.at, narrative.marks([entry])
        )
        yield Passage(source, entry.fact.prose, passage.voice)


def _line(story: Story, at: Entry) -> str:
    fact = at.fact
    if story.kind is lists.KIND and not lists.plot(story):
        return ""
    # The chapter's heading says all there is to say of a scene that began as planned.
    as_planned = isinstance(fact, SceneStart) and fact.opening not in _SURPRISES
    return "" if as_planned or isinstance(fact, Note) else narrative.line(story, at)
