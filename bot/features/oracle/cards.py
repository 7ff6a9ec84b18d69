"""The cards of questions, events and scenes."""

from bot import text
from bot.engine import ids, reply
from bot.engine.reply import BAD, GOOD, MIXED, NEUTRAL, Button, CardBody
from bot.engine.stories import Story
from bot.features.oracle import events, questions, records
from bot.features.tables import tables
from bot.rules.mythic.chart import STARTING_CF, Mode
from bot.rules.mythic.scenes import Opening
from bot.rules.oracle import OracleAnswer
from bot.store.entry import Entry
from bot.store.values import Ref
from bot.text import escape, prose

_CANON = (
    "**Canon check.** Does so strong an answer fit the story so far? "
    "If not, narrate a version that does."
)
_ORACLE_COLOURS = dict(zip(OracleAnswer, (BAD, BAD, MIXED, GOOD, GOOD), strict=True))
# What prose may fill of a card, leaving room for the record.
_PROSE = 2_400

MODES = {
    Mode.RULE: f"Rule mode: no answer is Exceptional, and chaos counts as {STARTING_CF}.",
    Mode.DEGREES: f"Rule mode with degrees: chaos counts as {STARTING_CF}.",
}
OPENINGS = {
    Opening.EXPECTED: "The scene opens as you pictured it.",
    Opening.ALTERED: "The scene you expected, but for this:",
    Opening.INTERRUPT: "Something else happens first:",
}
# By folded name, so that a game's own focus table gets them too.
FOCUSES = {
    "remote event": "Something happens elsewhere, and word of it arrives.",
    "ambiguous event": "Something odd, neither good nor bad as yet.",
    "new npc": "Someone new enters the story.",
    "npc action": "They do something that matters.",
    "npc negative": "Something goes badly for them.",
    "npc positive": "Something goes well for them.",
    "move toward a thread": "This goal comes a step closer.",
    "move away from a thread": "This goal suffers a setback.",
    "close a thread": "This goal is settled, one way or another.",
    "pc negative": "Something goes badly for a player's character.",
    "pc positive": "Something goes well for a player's character.",
    "current context": "It bears on whatever is going on right now.",
}


def question(story: Story) -> CardBody:
    """Draw a Fate Question or a quick oracle."""
    asked = questions.asked(story)
    if isinstance(asked, records.Oracle):
        return _card_body(story, [], _ORACLE_COLOURS[asked.answer], subject=asked.question)
    mode = "" if asked.mode is Mode.STORY else f"*{MODES[asked.mode]}*"
    canon = story.last(records.Canon)
    settled = f"**Canon:** {escape(canon.text)}" if canon else ""
    if story.last(records.CanonFits) is not None:
        settled = "It fits the story so far."
    lines = [mode, settled, *_event_step(story)]
    prompt = _CANON if questions.needs_canon(story) else ""
    return _card_body(story, lines, GOOD if asked.answer.yes else BAD, prompt, asked.question)


def chaos(story: Story) -> CardBody:
    """Draw a move of the Chaos Factor, with its reason."""
    return CardBody(subject=story.first(records.ChaosMoved).reason, record=[story.root])


def event(story: Story) -> CardBody:
    """Draw an event on its own, whose focus is its headline."""
    return _card_body(story, _prompts(story, story.first(records.Event)))


def list_change(story: Story) -> CardBody:
    """Draw a change to the lists. One item and its note need no numbered lines."""
    noted, changes = story.last(records.ItemNoted), story.every(records.ListChange)
    if noted and noted.text and len(changes) < 2:
        return CardBody(top=escape(noted.text), record=())
    return CardBody()


def scene_start(story: Story) -> CardBody:
    """Draw what a narrator needs from an altered or interrupted scene, without its dice."""
    fact = story.first(records.SceneStart)
    changes = tables.brief(fact.adjustments[1:] or fact.adjustments)
    gloss = _gloss(story, OPENINGS.get(fact.opening, ""))
    return _card_body(story, [gloss, changes and f"**{escape(changes)}**", *_event_step(story)])


def scene_end(story: Story) -> CardBody:
    """Draw a scene's summary, if one was given, and what its card has tidied up since."""
    steps = [
        entry for entry in story.standing[1:] if entry.fact.voidable and not entry.fact.anywhere
    ]
    moved = [step for step in steps if isinstance(step.fact, records.ChaosMoved)]
    tidied = [_step(step) for step in steps if step not in moved]
    tidied += [text.clip(escape(story.background), _PROSE // 2)] if story.background else []
    said = "\n".join(reply.fitting(reversed(tidied), 1, _PROSE // 2)[::-1])
    summary = prose.render(story.root.fact.prose, _PROSE - len(said))
    return CardBody(top=f"{summary}\n\n{said}".strip(), record=[story.root, *moved])


def _card_body(
    story: Story, lines: list[str], colour: int = NEUTRAL, prompt: str = "", subject: str = ""
) -> CardBody:
    listed = (entry for entry in story.standing if isinstance(entry.fact, records.ListChange))
    top = "\n".join(filter(None, [*lines, *map(_step, listed)]))
    if told := story.last(records.Narration):
        top = f"{top}\n\n{prose.render(told.text, _PROSE - len(top))}".lstrip()
    rolls = [
        entry
        for entry in story.standing
        if entry is story.root or isinstance(entry.fact, records.Event)
    ]
    item = None if story.last(records.ListChange) else events.item_in(story)
    notes = [item_button(item)] if item else []
    return CardBody(colour, top, prompt, subject, rolls, notes)


def _step(entry: Entry) -> str:
    return escape(entry.line.removeprefix(f"{entry.category}: "))


def _event_step(story: Story) -> list[str]:
    rolled = story.last(records.Event)
    if rolled is None:
        return []
    return [f"**{escape(events.focus_of(rolled))}**", *_prompts(story, rolled)]


def _prompts(story: Story, rolled: records.Event) -> list[str]:
    """Return its target's notes, what the focus is asking for, and the two words to read it by."""
    gloss = _gloss(story, FOCUSES.get(text.fold(rolled.focus), ""))
    return [escape(story.background), gloss, f"Prompts: **{escape(tables.brief(rolled.words))}**"]


def _gloss(story: Story, words: str) -> str:
    return f"*{words}*" if words and not story.last(records.Narration) else ""


def item_button(item: Ref) -> Button:
    """Return a button that opens an item."""
    return Button("Notes", ids.make("list_item", item.id))
