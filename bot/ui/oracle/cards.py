"""The cards of questions, events and scenes."""

from bot import text
from bot.play.engine.stories import Story
from bot.play.oracle import events, questions, tables
from bot.rules.mythic.chart import Mode
from bot.rules.oracle import OracleAnswer
from bot.store.facts import oracle as facts
from bot.text import escape, prose
from bot.ui.discord.card import CardBody
from bot.ui.discord.reply import BAD, GOOD, MIXED, NEUTRAL
from bot.ui.oracle import glossary

_CANON = (
    "**Canon check.** Before narrating, weigh this against what is established. "
    "If it clashes, find a version that fits and is just as strong."
)
_ORACLE_COLOURS = dict(zip(OracleAnswer, (BAD, BAD, MIXED, GOOD, GOOD), strict=True))
# What prose may fill of a card, leaving room for the record.
_PROSE = 2_400


def question(story: Story) -> CardBody:
    """Draw a Fate Question or a quick oracle."""
    asked = questions.asked(story)
    if isinstance(asked, facts.Oracle):
        return _card_body(story, [], _ORACLE_COLOURS[asked.answer])
    mode = "" if asked.mode is Mode.STORY else f"*{glossary.MODES[asked.mode]}*"
    prompt = _CANON if questions.needs_canon(story) else ""
    return _card_body(story, [mode, *_event_step(story)], GOOD if asked.answer.yes else BAD, prompt)


def event(story: Story) -> CardBody:
    """Draw an event on its own, whose focus is its headline."""
    return _card_body(story, _prompts(story, story.first(facts.Event)))


def scene_start(story: Story) -> CardBody:
    """Draw what a narrator needs from an altered or interrupted scene, without its dice."""
    fact = story.first(facts.SceneStart)
    changes = tables.brief(fact.adjustments[1:] or fact.adjustments)
    gloss = _gloss(story, glossary.OPENINGS.get(fact.opening, ""))
    return _card_body(story, [gloss, changes and f"**{escape(changes)}**", *_event_step(story)])


def scene_end(story: Story) -> CardBody:
    """Draw a scene's summary, if one was given."""
    return CardBody(top="" if story.root.void else prose.render(story.root.fact.prose, _PROSE))


def _card_body(story: Story, lines: list[str], colour: int = NEUTRAL, prompt: str = "") -> CardBody:
    if story.root.void:
        return CardBody()
    told = story.last(facts.Reading)
    top = "\n".join(filter(None, lines))
    if told:
        top = f"{top}\n\n**What it means**\n{prose.render(told.text, _PROSE - len(top))}\n".lstrip()
    # A reading is shown above in full, and earlier wordings of it are in /history.
    steps = [step for step in story.entries[1:] if not isinstance(step.fact, facts.Reading)]
    return CardBody(colour, top, prompt, steps)


def _event_step(story: Story) -> list[str]:
    rolled = story.last(facts.Event)
    if rolled is None:
        return []
    return [f"**{escape(events.focus_of(rolled))}**", *_prompts(story, rolled)]


def _prompts(story: Story, rolled: facts.Event) -> list[str]:
    """Return what the focus is asking for, and the two words to read it by."""
    gloss = _gloss(story, glossary.FOCUSES.get(text.fold(rolled.focus), ""))
    return [gloss, f"Prompts: **{escape(tables.brief(rolled.words))}**"]


def _gloss(story: Story, words: str) -> str:
    return f"*{words}*" if words and not story.last(facts.Reading) else ""
