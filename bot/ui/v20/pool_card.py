"""The card of a V20 pool."""

from bot import text
from bot.play.engine.stories import Story
from bot.rules import v20
from bot.rules.v20 import Outcome, Role
from bot.store.facts.dice import V20
from bot.ui.discord.card import CardBody
from bot.ui.discord.reply import BAD, GOOD

_MARKS = {Role.DOUBLE: "✓✓", Role.SUCCESS: "✓", Role.MISS: "", Role.CANCEL: "✗"}


def draw(story: Story) -> CardBody:
    """Draw the dice from high to low, marked by what each did, and how they add up."""
    fact = story.first(V20)
    pool = fact.pool
    dice = " ".join(f"`{n}{_MARKS[pool.role(n)]}`" for n in sorted(fact.faces, reverse=True))
    asked = f"{text.count(pool.size, 'die', 'dice')} at difficulty {pool.difficulty}"
    subject = f"{fact.note} · {asked}" if fact.note else asked
    top = f"{dice}\n{_reckoning(fact)}"
    return CardBody(GOOD if fact.successes else BAD, top, subject=subject, record=[story.root])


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
