"""What each story gives the journal: an aside with its ending, and any prose that it holds."""

from collections.abc import Iterator

from bot.archive.journal.book import Aside, Part, Passage, Source
from bot.play.engine.stories import Story
from bot.play.oracle import lists
from bot.play.record import narrative
from bot.rules.mythic.scenes import Opening
from bot.store.entry import Entry
from bot.store.facts.notes import Note
from bot.store.facts.oracle import SceneStart

_SURPRISES = (Opening.ALTERED, Opening.INTERRUPT)


def parts(story: Story, at: Entry) -> Iterator[Part]:
    """Yield what the journal tells of a story at one entry, however far apart its steps are."""
    if line := _line(story, at):
        actor, marks = narrative.actor(story, at), narrative.marks(story.standing)
        yield Aside(Source(at.number, at.place.link, actor, at.at, marks), line)
    for each in narrative.passages(story.standing):
        entry = each.entry
        source = Source(entry.number, each.link, each.writer, each.at, narrative.marks([entry]))
        yield Passage(source, entry.fact.prose, each.voice)


def _line(story: Story, at: Entry) -> str:
    fact = at.fact
    if story.kind is lists.KIND and not lists.plot(story):
        return ""
    # The chapter's heading says all there is to say of a scene that began as planned.
    as_planned = isinstance(fact, SceneStart) and fact.opening not in _SURPRISES
    return "" if as_planned or isinstance(fact, Note) else narrative.line(story, at)
