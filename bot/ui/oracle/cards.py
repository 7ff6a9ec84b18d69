"""The cards of questions, events and scenes."""

from bot import text
from bot.play.engine.stories import Story
from bot.play.oracle import events, questions, tables
from bot.rules.mythic.chart import Mode
from bot.rules.oracle import OracleAnswer
from bot.store.entry import Entry
from bot.store.facts import oracle as facts
from bot.text import escape, prose
from bot.ui.discord import reply
from bot.ui.discord.card import CardBody
from bot.ui.discord.reply import BAD, GOOD, MIXED, NEUTRAL
from bot.ui.oracle import glossary, item_page

_CANON = (
    "**Canon check.** Does so strong an answer fit the story so far? "
    "If not, narrate a version that does."
)
_ORACLE_COLOURS = dict(zip(OracleAnswer, (BAD, BAD, MIXED, GOOD, GOOD), strict=True))
# What prose may fill of a card, leaving room for the record.
_PROSE = 2_400


def question(story: Story) -> CardBody:
    """Draw a Fate Question or a quick oracle."""
    asked = questions.asked(story)
    if isinstance(asked, facts.Oracle):
        return _card_body(story, [], _ORACLE_COLOURS[asked.answer], subject=asked.question)
    mode = "" if asked.mode is Mode.STORY else f"*{glossary.MODES[asked.mode]}*"
    canon = story.last(facts.Canon)
    settled = f"**Canon:** {escape(canon.text)}" if canon else ""
    if story.last(facts.CanonFits) is not None:
        settled = "It fits the story so far."
    lines = [mode, settled, *_event_step(story)]
    prompt = _CANON if questions.needs_canon(story) else ""
    return _card_body(story, lines, GOOD if asked.answer.yes else BAD, prompt, asked.question)


def chaos(story: Story) -> CardBody:
    """Draw a move of the Chaos Factor, with its reason."""
    return CardBody(subject=story.first(facts.Chaos).reason, record=[story.root])


def table(story: Story) -> CardBody:
    """Draw a roll on a table, a list or the meaning words, or a change to the tables."""
    fact = story.root.fact
    if not isinstance(fact, facts.Drawn) or story.headline != tables.brief(fact.draws):
        # The line holds what the headline has no room for.
        return CardBody()
    subject = " · ".join(dict.fromkeys(each.table for each in fact.draws))
    return CardBody(subject=subject, record=[story.root])


def event(story: Story) -> CardBody:
    """Draw an event on its own, whose focus is its headline."""
    return _card_body(story, _prompts(story, story.first(facts.Event)))


def list_change(story: Story) -> CardBody:
    """Draw a change to the lists. One item and its note need no numbered lines."""
    noted, changes = story.last(facts.ItemNoted), story.every(facts.ListChange)
    if noted and noted.text and len(changes) < 2:
        return CardBody(top=escape(noted.text), record=())
    return CardBody()


def scene_start(story: Story) -> CardBody:
    """Draw what a narrator needs from an altered or interrupted scene, without its dice."""
    fact = story.first(facts.SceneStart)
    changes = tables.brief(fact.adjustments[1:] or fact.adjustments)
    gloss = _gloss(story, glossary.OPENINGS.get(fact.opening, ""))
    return _card_body(story, [gloss, changes and f"**{escape(changes)}**", *_event_step(story)])


def scene_end(story: Story) -> CardBody:
    """Draw a scene's summary, if one was given, and what its card has tidied up since."""
    steps = [each for each in story.standing[1:] if each.fact.voidable and not each.fact.anywhere]
    moved = [each for each in steps if isinstance(each.fact, facts.Chaos)]
    tidied = [_step(each) for each in steps if each not in moved]
    tidied += [text.clip(escape(story.background), _PROSE // 2)] if story.background else []
    said = "\n".join(reply.fitting(reversed(tidied), 1, _PROSE // 2)[::-1])
    summary = prose.render(story.root.fact.prose, _PROSE - len(said))
    return CardBody(top=f"{summary}\n\n{said}".strip(), record=[story.root, *moved])


def _card_body(
    story: Story, lines: list[str], colour: int = NEUTRAL, prompt: str = "", subject: str = ""
) -> CardBody:
    listed = (each for each in story.standing if isinstance(each.fact, facts.ListChange))
    top = "\n".join(filter(None, [*lines, *map(_step, listed)]))
    if told := story.last(facts.Reading):
        top = f"{top}\n\n{prose.render(told.text, _PROSE - len(top))}".lstrip()
    rolls = [e for e in story.standing if e is story.root or isinstance(e.fact, facts.Event)]
    item = None if story.last(facts.ListChange) else events.item_in(story)
    notes = [item_page.button(item, story.root.number)] if item else []
    return CardBody(colour, top, prompt, subject, rolls, notes)


def _step(entry: Entry) -> str:
    return escape(entry.line.removeprefix(f"{entry.category}: "))


def _event_step(story: Story) -> list[str]:
    rolled = story.last(facts.Event)
    if rolled is None:
        return []
    return [f"**{escape(events.focus_of(rolled))}**", *_prompts(story, rolled)]


def _prompts(story: Story, rolled: facts.Event) -> list[str]:
    """Return its target's notes, what the focus is asking for, and the two words to read it by."""
    gloss = _gloss(story, glossary.FOCUSES.get(text.fold(rolled.focus), ""))
    return [escape(story.background), gloss, f"Prompts: **{escape(tables.brief(rolled.words))}**"]


def _gloss(story: Story, words: str) -> str:
    return f"*{words}*" if words and not story.last(facts.Reading) else ""
