"""What each story gives the journal: an aside with its ending, and any prose that it holds."""

from collections.abc import Iterator

from bot import text
from bot.archive.journal.book import Aside, Part, Passage, Source
from bot.play.engine.stories import Story
from bot.play.fate.conflicts import lifecycle
from bot.play.record import notes
from bot.rules.mythic.scenes import Opening
from bot.store.entry import Entry
from bot.store.facts.conflicts import ConflictStart
from bot.store.facts.notes import Note
from bot.store.facts.oracle import Reading, SceneEnd, SceneStart

_VOICES = {SceneEnd: "In summary", Reading: "What it means"}
_SURPRISES = (Opening.ALTERED, Opening.INTERRUPT)


def parts(story: Story, at: Entry) -> Iterator[Part]:
    """Yield what the journal tells of a story at one entry, however far apart its steps are."""
    fact = at.fact
    if isinstance(fact, ConflictStart):
        yield _aside(story, at, f"{lifecycle.name_of(fact)} begins")
        return
    # The chapter's heading says all there is to say of a scene that began as planned.
    as_planned = isinstance(fact, SceneStart) and fact.opening not in _SURPRISES
    if not isinstance(fact, Note) and not as_planned:
        yield _aside(story, at, story.summary)
    # A later wording replaces an earlier one.
    latest = {type(entry.fact): entry for entry in story.standing if entry.fact.prose}
    yield from map(_passage, latest.values())


def _aside(story: Story, at: Entry, line: str) -> Aside:
    by_hand = any(entry.by_hand for entry in story.standing)
    marks = [*(["entered by hand"] if by_hand else []), *_secrecy(at)]
    # A roll that a GM pressed for a player is that player's. A compel or a request is its maker's.
    rolled = by_hand or any(entry.dice for entry in story.standing)
    person = at.about[0] if rolled and at.about else at.author
    return Aside(Source(at.number, at.place.link, person.name, at.at, marks), text.sentence(line))


def _passage(entry: Entry) -> Passage:
    fact, writer, at = entry.fact, notes.writer(entry), entry.at
    author = writer.name if writer else ""
    voice = _VOICES.get(type(fact), "")
    if isinstance(fact, Note):
        voice, at = fact.character, fact.post.at if fact.post else at
    source = Source(entry.number, notes.link(entry), author, at, _secrecy(entry))
    return Passage(source, fact.prose, voice)


def _secrecy(entry: Entry) -> list[str]:
    marks = {"secret": entry.secret_to, "private thread": entry.private_thread}
    return [mark for mark, applies in marks.items() if applies]
