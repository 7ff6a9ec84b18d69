"""A V20 pool, rolled and recorded."""

from bot import text
from bot.play.engine.stories import Story, StoryKind, Transaction, no_moves
from bot.rules import v20
from bot.rules.v20 import Outcome, Pool
from bot.store.entry import Category
from bot.store.facts.dice import V20


def roll(tx: Transaction, pool: Pool, note: str | None, typed: str | None, secret: bool) -> Story:
    """Roll the pool, or take the faces that were typed."""
    note = text.optional(note, "note")
    if typed is None:
        faces = v20.roll(pool, tx.roller)
    else:
        tx.require_own_dice()
        faces = v20.parse(pool, typed)
    result = v20.judge(pool, faces)
    fact = V20(
        faces,
        pool.difficulty,
        result.successes,
        result.outcome,
        note,
        specialty=pool.specialty,
        willpower=pool.willpower,
        damage=pool.damage,
    )
    parts = [
        "V20:",
        text.sentence(note),
        f"Pool: {pool.size}. Difficulty: {pool.difficulty}.",
        *(f"{flag}." for flag in flags(pool)),
        f"d10: {', '.join(map(str, faces))}.",
        f"Successes: {result.successes}. {outcome_name(result.outcome)}.",
    ]
    line = " ".join(filter(None, parts))
    return tx.begin_story(Category.V20, fact, line, secret=secret, by_hand=typed is not None)


def flags(pool: Pool) -> list[str]:
    """Return the names of the flags that are set."""
    named = {"Specialty": pool.specialty, "Willpower": pool.willpower, "Damage": pool.damage}
    return [name for name, is_set in named.items() if is_set]


def outcome_name(outcome: Outcome) -> str:
    """Return an outcome's name, such as "Botch" or "Moderate success"."""
    failed = outcome in (Outcome.BOTCH, Outcome.FAILURE)
    return outcome.capitalize() + ("" if failed else " success")


def _headline(story: Story) -> str:
    fact = story.first(V20)
    name = outcome_name(fact.outcome)
    return f"{name} ({fact.successes})" if fact.successes else name


def _summary(story: Story) -> str:
    fact = story.first(V20)
    pool = f"{text.count(len(fact.faces), 'die', 'dice')} at difficulty {fact.difficulty}"
    return f"{text.sentence(fact.note)} {pool}: {_headline(story)}.".lstrip()


def _is_valid(story: Story) -> bool:
    fact = story.first(V20)
    result = v20.judge(fact.pool, fact.faces)
    return (result.successes, result.outcome) == (fact.successes, fact.outcome)


KIND = StoryKind(
    roots=(V20,),
    steps=(),
    headline=_headline,
    moves=no_moves,
    is_valid=_is_valid,
    summary=_summary,
    journal=(V20,),
)
