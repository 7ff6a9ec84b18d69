"""What a recap says of one story: a heading or a line with its ending, and then its prose."""

from collections.abc import Iterator

from bot import text
from bot.play.engine.stories import Story
from bot.play.fate.conflicts import lifecycle
from bot.play.oracle import events, tables
from bot.play.record import notes
from bot.play.record.recap import RecapItem
from bot.store.entry import Entry
from bot.store.facts.conflicts import ConflictEnd, ConflictStart
from bot.store.facts.notes import Note
from bot.store.facts.oracle import Event, SceneEnd, SceneStart
from bot.store.facts.record import Reveal
from bot.text import escape, prose
from bot.ui.discord import card, reply

# With its heading, the longest part fits on a page.
_PROSE, _LINE, _NAME = 2_200, 400, 80


def parts(told: RecapItem, since: int, reader: list[str]) -> Iterator[tuple[str, bool]]:
    """Yield each part's Markdown, and whether it stands apart from its neighbours."""
    story, root, fact = told.story, told.story.root, told.story.root.fact
    if root.void:
        yield f"**{card.link(root)}** ~~{text.clip(escape(root.line), _LINE)}~~ *(void)*", False
        return
    # The reader has seen how an old story began, unless it was hidden from them then.
    missed = [entry for entry in story.standing if entry.number > since]
    is_new = told.at.number == root.number or any(isinstance(e.fact, Reveal) for e in missed)
    if isinstance(fact, ConflictStart) and story.last(ConflictEnd) is not None:
        said = f"{lifecycle.name_of(fact)} begins" if is_new else story.summary
        yield f"**{card.link(told.at)}** {text.clip(escape(text.sentence(said)), _LINE)}", False
    elif isinstance(fact, SceneStart) and is_new:
        yield _scene(story, fact), True
    elif not (isinstance(fact, Note) and is_new and fact.text):
        yield _line(story, is_new, reader), False
    # A later wording replaces an earlier one.
    written = {type(e.fact): e for e in (story.standing if is_new else missed) if e.fact.prose}
    for entry in written.values():
        yield from ((words, True) for words in _passage(entry))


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
    return f"### Scene {start.scene}: {short(start.title)}\n{began}{_marks(root)}"


def _line(story: Story, is_new: bool, reader: list[str]) -> str:
    root, by_hand = story.root, any(entry.by_hand for entry in story.standing)
    said = text.clip(escape(text.sentence(story.summary)), _LINE)
    # A roll that a GM pressed for a player is that player's.
    name = (root.about[0] if root.about else root.author).name
    if (root.dice or root.by_hand) and not root.characters and name not in story.summary:
        said = f"{short(name)} · {said}"
    marks = _marks(root, "" if is_new else "begun earlier", "entered by hand" if by_hand else "")
    waits = ""
    if story.waits_on.intersection(reader):
        waits = " **Your move.**"
    elif story.waits_on:
        waits = f" *{text.clip(card.waiting_for(story.moves), _LINE // 2)}.*"
    return f"**{card.link(root)}** {said}{marks}{waits}"


def _passage(entry: Entry) -> Iterator[str]:
    speaker = f"**{short(notes.speaker(entry))}**"
    if isinstance(entry.fact, Note):
        # Anyone can write as any name that has no sheet, such as "GM".
        writer = notes.writer(entry)
        speaker += f" ({short(writer.name)})" if writer and entry.fact.character else ""
        at = entry.fact.post.at if entry.fact.post else entry.at
        head = f"**[#{entry.number}](<{notes.link(entry)}>)** {speaker} · {reply.ago(at)}"
    else:
        head = (
            f"{speaker} · {'in summary' if isinstance(entry.fact, SceneEnd) else 'what it means'}"
        )
    for words in prose.pages(entry.fact.prose, _PROSE):
        yield f"{head}{_marks(entry)}\n{words}"
        head = f"{speaker} · continued"


def _marks(entry: Entry, *others: str) -> str:
    hidden = {"secret": entry.secret_to, "private thread": entry.private_thread}
    said = ", ".join(filter(None, [*others, *(mark for mark in hidden if hidden[mark])]))
    return f" *({said})*" if said else ""
