"""The card of a V20 pool."""

from bot import text
from bot.play.engine.stories import Story
from bot.play.v20 import pool_steps, wounds
from bot.rules import v20
from bot.rules.v20 import Outcome, Role
from bot.store.facts.checks import Answered
from bot.store.facts.dice import V20, PoolRequest, Wounded
from bot.text import escape
from bot.ui.discord.card import CardBody
from bot.ui.discord.reply import BAD, GOOD, NEUTRAL

_MARKS = {Role.DOUBLE: "✓✓", Role.SUCCESS: "✓", Role.MISS: "", Role.CANCEL: "✗"}


def draw(story: Story) -> CardBody:
    """Draw the dice from high to low, marked by what each did, and how they add up."""
    entries = [each for each in story.standing if isinstance(each.fact, V20)]
    first, *later = story.every(V20)
    asked = f"{text.count(len(first.faces), 'die', 'dice')} at difficulty {first.difficulty}"
    subject = " · ".join(filter(None, [first.note, first.character, asked]))
    if first.need:
        each_roll = " + ".join(str(each.successes) for each in (first, *later))
        rows = [*_roll((first, *later)[-1]), f"So far: {each_roll}" if later else ""]
        entries = entries[-1:]
    else:
        rows = _roll(first)
        for answer in later[:1]:
            who = answer.character or (first.opponent.name if first.opponent else "")
            rows += [f"**{escape(who)} {'soaks' if first.harm else 'resists'}**", *_roll(answer)]
    if marked := story.last(Wounded):
        halved = "Bashing is halved for a vampire. " if marked.halved else ""
        rows.append(f"{halved}**{escape(wounds.describe(marked))}**")
    resisted = 0 if first.need else sum(each.successes for each in later)
    colour = NEUTRAL if story.moves else GOOD if first.successes > resisted else BAD
    if first.need and not story.moves:
        colour = GOOD if pool_steps.total(story) >= first.need else BAD
    return CardBody(colour, "\n".join(filter(None, rows)), subject=subject, record=entries[:2])


def draw_request(story: Story) -> CardBody:
    """Draw a request, with what it is for and who has rolled."""
    asked = story.first(PoolRequest)
    answers = story.every(Answered)
    rolled = ", ".join(f"{escape(each.player.name)} (#{each.roll})" for each in answers)
    rows = [f"Difficulty {asked.difficulty}", rolled and f"Rolled: {rolled}"]
    return CardBody(top="\n".join(filter(None, rows)), subject=asked.note, record=())


def _roll(fact: V20) -> list[str]:
    dice = " ".join(f"`{n}{_MARKS[fact.pool.role(n)]}`" for n in sorted(fact.faces, reverse=True))
    return [escape(fact.working), dice, _reckoning(fact)]


def _reckoning(fact: V20) -> str:
    if fact.outcome is Outcome.BOTCH:
        return f"No die reached {fact.difficulty}, and a 1 shows."
    result = v20.judge(fact.pool, fact.faces)
    total = f"**{text.count(fact.successes, 'success', 'successes')}**"
    steps = [f"{result.rolled} ✓"] if result.rolled else []
    if result.cancelled:
        steps.append(f"− {result.cancelled} ✗")
    if fact.willpower:
        steps.append("+ 1 Willpower" if steps else "1 Willpower")
    if not steps:
        return f"No die reached {fact.difficulty}."
    return f"{' '.join(steps)} = {total}" if result.cancelled or fact.willpower else total
