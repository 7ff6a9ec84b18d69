"""The Chaos Factor."""

from bot import text
from bot.errors import Refusal
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.mythic.chart import HIGHEST_CF, LOWEST_CF
from bot.store import facts, pieces
from bot.store.entry import Kind


def step(turn: Turn, by: int, reason: str | None) -> Story:
    turn.need_narrator("change chaos")
    cf = turn.the(pieces.Chaos).cf
    if not LOWEST_CF <= cf + by <= HIGHEST_CF:
        end = "highest" if by > 0 else "lowest"
        raise Refusal(f"Chaos is already {cf}, its {end}. Nothing was changed.")
    return set_to(turn, cf + by, reason)


def set_to(turn: Turn, cf: int, reason: str | None) -> Story:
    turn.need_narrator("change chaos")
    if not LOWEST_CF <= cf <= HIGHEST_CF:
        raise Refusal(f"Chaos runs from {LOWEST_CF} to {HIGHEST_CF}, not {cf}.")
    if cf == turn.the(pieces.Chaos).cf:
        raise Refusal(f"Chaos is already {cf}. Nothing was changed.")
    return turn.begin(Kind.CHAOS, *move(turn, cf, text.optional(reason, "reason")))


def move(turn: Turn, cf: int, reason: str) -> tuple[facts.Chaos, str]:
    before = turn.the(pieces.Chaos)
    turn.change(before, pieces.Chaos(cf, turn.person, turn.call.at))
    line = f"Chaos: {before.cf} → {cf}. {text.sentence(reason)}".rstrip()
    return facts.Chaos(before.cf, cf, reason), line
