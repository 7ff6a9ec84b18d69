"""The cards of a V20 pool and of a request, and the chances of a pool."""

from fractions import Fraction

from bot import text
from bot.engine.reply import BAD, GOOD, NEUTRAL, CardBody, Embed, Reply
from bot.engine.stories import Story
from bot.features.characters import party
from bot.features.characters.records import Answered
from bot.rules import v20
from bot.rules.v20 import Outcome, Role
from bot.systems.v20 import pool_state, pools, wounds
from bot.systems.v20.records import V20, DifficultyChanged, PoolRequest, Wounded
from bot.text import escape

_MARKS = {Role.DOUBLE: "✓✓", Role.SUCCESS: "✓", Role.MISS: "", Role.CANCEL: "✗"}

POOL_OPTIONS = {
    "pool": f"How many d10s are in the V20 pool, 1 to {v20.MOST_DICE}",
    "specialty": "Each 10 is two successes",
    "willpower": "Adds one success that can't be cancelled",
    "damage": "A damage or soak roll: 1s cancel nothing, and it can't botch",
    "auto": "Automatic successes, as for Potence",
}


def draw(story: Story) -> CardBody:
    """Draw the dice from high to low, marked by what each did, and how they add up."""
    entries = [entry for entry in story.standing if isinstance(entry.fact, V20)]
    first, *later = pool_state.rolls(story)
    asked = f"{text.count(len(first.faces), 'die', 'dice')} at difficulty {first.difficulty}"
    subject = " · ".join(filter(None, [first.note, first.character.name, asked]))
    if first.need:
        each_roll = " + ".join(str(each.successes) for each in (first, *later))
        rows = [*_roll((first, *later)[-1]), f"So far: {each_roll}" if later else ""]
        entries = entries[-1:]
    else:
        rows = _roll(first)
        for answer in later[:1]:
            who = answer.character.name or (first.opponent.name if first.opponent else "")
            rows += [f"**{escape(who)} {'soaks' if first.harm else 'resists'}**", *_roll(answer)]
    if first.difficulty != story.first(V20).difficulty:
        rows.append(f"*The difficulty was changed from {story.first(V20).difficulty}.*")
    rows += [f"Damage is #{answer.roll}." for answer in story.every(Answered)]
    if marked := story.last(Wounded):
        halved = "Bashing is halved for a vampire. " if marked.halved else ""
        rows.append(f"{halved}**{escape(wounds.describe(marked))}**")
    resisted = 0 if first.need else sum(each.successes for each in later)
    is_won = pool_state.total(story) >= first.need if first.need else first.successes > resisted
    colour = NEUTRAL if story.waits_on else GOOD if is_won else BAD
    changes = [entry for entry in story.standing if isinstance(entry.fact, DifficultyChanged)]
    record = [*entries[:2], *changes[-1:]]
    return CardBody(colour, "\n".join(filter(None, rows)), subject=subject, record=record)


def draw_request(story: Story) -> CardBody:
    """Draw a request, with what it is for and who has rolled."""
    asked = story.first(PoolRequest)
    rows = [f"Difficulty {asked.difficulty}", party.describe_answers(story)]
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
    if fact.auto:
        steps.append(f"{'+ ' if steps else ''}{fact.auto} automatic")
    if result.cancelled:
        steps.append(f"− {result.cancelled} ✗")
    if fact.willpower:
        steps.append("+ 1 Willpower" if steps else "1 Willpower")
    if not steps:
        return f"No die reached {fact.difficulty}."
    return (
        f"{' '.join(steps)} = {total}" if result.cancelled or fact.willpower or fact.auto else total
    )


def pool_odds(asked: v20.Pool) -> Reply:
    """Draw the chances of a V20 pool: of each outcome, and of doing at least that well."""
    chances = v20.chances(asked)
    botch, failure, *wins = chances.values()
    rows = [f"{'':7}{'just':>6}{'or more':>8}"]
    rows += [f"{'Botch':7}{_percent(botch):>6}", f"{'Failure':7}{_percent(failure):>6}"]
    for index, chance in enumerate(wins):
        last = index == len(wins) - 1
        label = f"{index + 1}{'+' if last else ''} ✓"
        rows.append(f"{label:7}{_percent(chance):>6}{_percent(sum(wins[index:])):>8}")
    size = text.count(asked.size, "die", "dice")
    said = ", ".join([f"{size} at difficulty {asked.difficulty}", *pools.flags(asked)])
    degrees = ", ".join(f"{n} {each.capitalize()}" for n, each in enumerate([*chances][2:], 1))
    body = "\n".join([said, "```", *rows, "```", f"Successes (✓): {degrees}."])
    return Reply("", Embed(f"{_percent(sum(wins))} to succeed", body))


def _percent(chance: Fraction | int) -> str:
    """Write a chance, never rounding the possible to 0% or the uncertain to 100%."""
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
