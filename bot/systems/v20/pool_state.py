"""How the story of a V20 roll stands."""

from msgspec.structs import replace

from bot.engine.stories import Story
from bot.features.characters.records import HandedOver
from bot.rules import v20
from bot.store.values import Person, Ref
from bot.systems.v20.records import V20, DifficultyChanged, GaveUp


def rolls(story: Story) -> list[V20]:
    """Return a story's rolls, with the roller's judged at the difficulty that stands."""
    every, changed = story.every(V20), story.last(DifficultyChanged)
    if not changed:
        return every
    # Every roll of an extended action is the roller's. Otherwise a second is the other side's.
    own = len(every) if every[0].need else 1
    return [*(at_difficulty(roll, changed.difficulty) for roll in every[:own]), *every[own:]]


def at_difficulty(roll: V20, difficulty: int) -> V20:
    """Return the same dice, judged at another difficulty."""
    moved = replace(roll, difficulty=difficulty)
    result = v20.judge(moved.pool, roll.faces)
    return replace(moved, successes=result.successes, outcome=result.outcome)


def total(story: Story) -> int:
    """Return the successes that an extended action has gathered."""
    return sum(roll.successes for roll in rolls(story))


def net_successes(story: Story) -> int | None:
    """Return the roller's successes less the other side's, or None until that side has answered."""
    first, *later = rolls(story)
    if not later and story.last(GaveUp) is None:
        return None
    return first.successes - sum(roll.successes for roll in later)


def sides(story: Story) -> list[tuple[Person, Ref]]:
    """Return who rolls and who answers, if anyone does, each with their character."""
    first = story.first(V20)
    now = {handover.side: handover.player for handover in story.every(HandedOver)}
    began = [((*story.root.about, story.root.author)[0], first.character)]
    began += [(first.opponent, first.target)] if first.opponent else []
    return [(now.get(side, player), name) for side, (player, name) in enumerate(began)]


def roller(story: Story) -> Person:
    """Return whom the first roll is for."""
    return sides(story)[0][0]


def opponent(story: Story) -> Person:
    """Return who answers it."""
    return sides(story)[1][0]
