"""What a recap says of one story: a heading or a line with its ending, and then its prose."""

from collections.abc import Iterator

from bot import text
from bot.play.engine.stories import Story
from bot.play.oracle import events, tables
from bot.play.record import narrative
from bot.play.record.narrative import Passage
from bot.play.record.recap import RecapItem
from bot.store.entry import Entry
from bot.store.facts.conflicts import ConflictEnd
from bot.store.facts.notes import Note, NoteCorrected
from bot.store.facts.oracle import Event, SceneStart
from bot.store.facts.record import Reveal
from bot.text import escape, prose
from bot.ui.discord import card, reply

# With its heading, the longest part fits on a page.
_PROSE, _LINE, _NAME = 2_200, 700, 80


def parts(told: RecapItem, since: int, reader: list[str]) -> Iterator[tuple[str, bool]]:
    """Yield each part's Markdown, and whether it stands apart from its neighbours."""
    story, root, fact = told.story, told.story.root, told.story.root.fact
    if root.void:
        yield f"**{card.link(root)}** ~~{text.clip(escape(root.line), _LINE)}~~ *(void)*", False
        return
    # The reader has seen how an old story began, unless it was hidden or has been reworded since.
    missed = [entry for entry in story.standing if entry.number > since]
    is_reworded = told.at != root and any(isinstance(e.fact, NoteCorrected) for e in missed)
    is_new = told.at == root or is_reworded or any(isinstance(e.fact, Reveal) for e in missed)
    if story.last(ConflictEnd):
        said = text.clip(escape(narrative.line(story, told.at)), _LINE)
        yield f"**{card.link(told.at)}** {said}", False
    elif isinstance(fact, SceneStart) and is_new:
        yield _scene(story, fact), True
    elif not (isinstance(fact, Note) and is_new and fact.text):
        yield _line(story, is_new, reader), False
    for passage in narrative.passages(story.standing if is_new else missed):
        yield from ((words, True) for words in _passage(passage, is_reworded))


def short(name: str) -> str:
    """Return a name or a title as Markdown."""
    return text.clip(escape(name), _NAME)


def _scene(story: Story, start: SceneStart) -> str:
    root, surprise = story.root, ""
    if story.last(Event):
        surprise = f" Interrupted. {events.summary_in(story)}"
    elif start.adjustments:
        surprise = f" Altered: {tables.brief(start.adjustments[1:] or start.adjustments)}."
    began = f"**{card.link(root)}** Began {reply.ago(root.at)}.{text.clip(escape(surprise), _LINE)}"
    return f"### Scene {start.scene}: {short(start.title)}\n{began}{_marks([root])}"


def _line(story: Story, is_new: bool, reader: list[str]) -> str:
    root, name = story.root, narrative.actor(story, story.root)
    said = text.clip(escape(narrative.line(story, root)), _LINE)
    if (root.dice or root.by_hand) and not root.characters and name not in story.summary:
        said = f"{short(name)} · {said}"
    marks = _marks(story.standing, "" if is_new else "begun earlier")
    waits = ""
    if story.waits_on.intersection(reader):
        waits = " **Your move.**"
    elif story.waits_on:
        waits = f" *{text.clip(card.waiting_for(story.moves), _LINE // 2)}.*"
    return f"**{card.link(root)}** {said}{marks}{waits}"


def _passage(passage: Passage, is_reworded: bool) -> Iterator[str]:
    entry = passage.entry
    # Anyone can write as any name that has no sheet, such as "GM", so the writer is named too.
    names = [short(each) for each in (passage.voice, passage.writer) if each]
    head = speaker = " ".join(f"({name})" if at else f"**{name}**" for at, name in enumerate(names))
    if isinstance(entry.fact, Note):
        head = f"**[#{entry.number}](<{passage.link}>)** {speaker} · {reply.ago(passage.at)}"
    for words in prose.pages(entry.fact.prose, _PROSE):
        yield f"{head}{_marks([entry], 'corrected' * is_reworded)}\n{words}"
        head = f"{speaker} · continued"


def _marks(entries: list[Entry], other: str = "") -> str:
    said = ", ".join(filter(None, [other, *narrative.marks(entries)]))
    return f" *({said})*" if said else ""
