"""The Chaos Factor."""

from collections.abc import Iterator

from bot import text
from bot.engine.piece_kinds import Mentions, PieceKind
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.oracle import records
from bot.features.oracle.records import Chaos
from bot.rules.mythic.chart import HIGHEST_CF, LOWEST_CF
from bot.store.entry import Category


def step(tx: Transaction, by: int, reason: str | None) -> Story:
    """Move chaos by one, for /chaos up and /chaos down."""
    tx.require_narrator("change chaos")
    cf = tx.get_single(records.Chaos).cf
    if not LOWEST_CF <= cf + by <= HIGHEST_CF:
        end = "highest" if by > 0 else "lowest"
        raise Refusal(f"Chaos is already {cf}, its {end}. Nothing was changed.")
    return set_to(tx, cf + by, reason)


def set_to(tx: Transaction, cf: int, reason: str | None) -> Story:
    """Set chaos to a number, for /chaos set."""
    tx.require_narrator("change chaos")
    if not LOWEST_CF <= cf <= HIGHEST_CF:
        raise Refusal(f"Chaos runs from {LOWEST_CF} to {HIGHEST_CF}, not {cf}.")
    if cf == tx.get_single(records.Chaos).cf:
        raise Refusal(f"Chaos is already {cf}. Nothing was changed.")
    return tx.begin_story(Category.CHAOS, *move(tx, cf, text.optional(reason, "reason")))


def move(tx: Transaction, cf: int, reason: str) -> tuple[records.ChaosMoved, str]:
    """Change it, and give the fact and its line for whichever story it belongs to."""
    before = tx.get_single(records.Chaos)
    tx.change(before, records.Chaos(cf, tx.person, tx.call.at))
    line = f"Chaos: {before.cf} → {cf}. {text.sentence(reason)}".rstrip()
    return records.ChaosMoved(before.cf, cf, reason), line


def _headline(story: Story) -> str:
    moved = story.first(records.ChaosMoved)
    return f"Chaos {'rises' if moved.after > moved.before else 'falls'} to {moved.after}"


def _summary(story: Story) -> str:
    return f"{_headline(story)}. {text.sentence(story.first(records.ChaosMoved).reason)}".rstrip()


KIND = StoryKind(
    roots=(records.ChaosMoved,),
    headline=_headline,
    summary=_summary,
    journal=(records.ChaosMoved,),
)


def _describe_chaos(was: Chaos | None, now: Chaos | None, mentions: Mentions) -> Iterator[str]:
    if now:
        yield f"Chaos is {now.cf} again"


CHAOS = PieceKind(
    type=Chaos,
    describe_void=_describe_chaos,
)
