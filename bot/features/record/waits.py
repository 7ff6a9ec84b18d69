"""Who is waited on, for what and since when: what /status lists, and nudges and reminders chase."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, zip_longest
from sqlite3 import Connection

from bot.engine.stories import Registry, Story
from bot.store import log, values, wait_index
from bot.store.entry import Audience, Category, Entry
from bot.store.values import Person

# In one message, leaving room to say what for.
PINGS = 50
# Whom the game waits on by name. Only a crafted import has more.
_PEOPLE = 50
# A wait that is older than this many of its story's steps counts from the earliest of them.
_LOOK_BACK = 60
# The most entries that are read for one list of waits, and gone through to date one wait.
_MOST_READ, _MOST_REPLAYED = 5_000, 3_000


@dataclass(frozen=True)
class Wait:
    """One story's wait on one `user` of `wait_index`. With no `person`, that is a group."""

    story: Story
    user: str
    person: Person | None
    # As in "Waiting for Rogue to ...".
    to: str
    since: int

    @property
    def root(self) -> int:
        """Return the number of the story's root."""
        return self.story.root.number

    @property
    def card(self) -> Entry | None:
        """Return the entry whose message has the story's buttons.

        An imported entry never counts, as a file could name any message.
        """
        posted = (
            entry
            for entry in self.story.entries
            if entry is self.story.root or entry.category is Category.REVEAL
        )
        return next((each for each in reversed(list(posted)) if not each.imported), None)

    def pingable(self, gms: list[str]) -> list[str]:
        """Return the users to ping, who for a group are these GMs."""
        return list(filter(values.can_be_pinged, [self.user] if self.person else gms))


def current(
    db: Connection, game: int, kinds: Registry, audience: Audience, each: int
) -> list[Wait]:
    """Return everyone's newest wait, then their next, and so on, up to `each` a person."""
    stories: dict[int, Story] = {}

    read = 0

    def waits_on(user: str) -> Iterable[Wait]:
        nonlocal read
        for root in wait_index.roots_waiting_on(db, game, user, audience, each):
            if root not in stories:
                if read > _MOST_READ or not (entry := log.get(db, game, root)):
                    return
                stories[root] = kinds.load(db, game, entry)
                read += len(stories[root].entries)
            if wait := _wait(stories[root], user):
                yield wait

    users = [*wait_index.people(db, game)[:_PEOPLE], wait_index.GMS, wait_index.NARRATORS]
    return list(filter(None, chain.from_iterable(zip_longest(*map(waits_on, users)))))


def group_by_task(waits: Iterable[Wait]) -> list[list[Wait]]:
    """Group the waits for the same thing from several people, such as a roll from the party."""
    grouped: dict[tuple[int, str], list[Wait]] = {}
    for wait in waits:
        grouped.setdefault((wait.root, wait.to), []).append(wait)
    return list(grouped.values())


def _wait(story: Story, user: str) -> Wait | None:
    for move in story.moves:
        if user in move.waits_on:
            person = next((owner for owner in move.owners if owner.id == user), None)
            return Wait(story, user, person, move.waits, _began(story, user, move.waits).at)
    return None


def _began(story: Story, user: str, to: str) -> Entry:
    """Return the entry at which a wait began.

    What others add to the story meanwhile makes no new wait. The user's own step does.
    """
    entries = story.entries
    earliest = max(len(entries) - 1 - min(_LOOK_BACK, _MOST_REPLAYED // len(entries) + 1), 0)
    for index in range(len(entries) - 1, earliest, -1):
        step = entries[index]
        if step.author.id == user or step.category in (Category.VOID, Category.REVEAL):
            return step
        before = Story(story.kind, entries[:index]).moves
        if not any(move.waits == to and user in move.waits_on for move in before):
            return step
    return entries[earliest]
