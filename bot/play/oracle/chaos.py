"""The Chaos Factor."""

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Story, StoryKind, Transaction, any_order, no_moves
from bot.rules.mythic.chart import HIGHEST_CF, LOWEST_CF
from bot.store.entry import Category
from bot.store.facts import oracle as facts
from bot.store.pieces import oracle as pieces


def step(tx: Transaction, by: int, reason: str | None) -> Story:
    """Move chaos by one, for /chaos up and /chaos down."""
    tx.require_narrator("change chaos")
    cf = tx.get_single(pieces.Chaos).cf
    if not LOWEST_CF <= cf + by <= HIGHEST_CF:
        end = "highest" if by > 0 else "lowest"
        raise Refusal(f"Chaos is already {cf}, its {end}. Nothing was changed.")
    return set_to(tx, cf + by, reason)


def set_to(tx: Transaction, cf: int, reason: str | None) -> Story:
    """Set chaos to a number, for /chaos set."""
    tx.require_narrator("change chaos")
    if not LOWEST_CF <= cf <= HIGHEST_CF:
        raise Refusal(f"Chaos runs from {LOWEST_CF} to {HIGHEST_CF}, not {cf}.")
    if cf == tx.get_single(pieces.Chaos).cf:
        raise Refusal(f"Chaos is already {cf}. Nothing was changed.")
    return tx.begin_story(Category.CHAOS, *move(tx, cf, text.optional(reason, "reason")))


def move(tx: Transaction, cf: int, reason: str) -> tuple[facts.Chaos, str]:
    """Change it, and give the fact and its line for whichever story it belongs to."""
    before = tx.get_single(pieces.Chaos)
    tx.change(before, pieces.Chaos(cf, tx.person, tx.call.at))
    line = f"Chaos: {before.cf} → {cf}. {text.sentence(reason)}".rstrip()
    return facts.Chaos(before.cf, cf, reason), line


def _headline(story: Story) -> str:
    moved = story.first(facts.Chaos)
    return f"Chaos {'rises' if moved.after > moved.before else 'falls'} to {moved.after}"


def _summary(story: Story) -> str:
    return f"{_headline(story)}. {text.sentence(story.first(facts.Chaos).reason)}".rstrip()


KIND = StoryKind(
    roots=(facts.Chaos,),
    steps=(),
    headline=_headline,
    moves=no_moves,
    is_valid=any_order,
    summary=_summary,
    journal=(facts.Chaos,),
)
