"""Are these dice cursed? Charts narrow enough for a phone, and a verdict."""

from bot import text
from bot.engine.reply import Embed, Reply
from bot.engine.stories import Transaction
from bot.features.record import tallies
from bot.rules import fairness
from bot.rules.fairness import Run
from bot.rules.mythic.chart import STARTING_CF
from bot.store.values import Person, utc_time

_BAR = 10
_CHAOS_ROWS = 8
# The game's own dice get a chart, and so does the other kind that was rolled most.
_CHARTED = ("4dF", "d100", "d10")
_MOST_LISTED = 12
# Fewer results than this make no shape worth drawing.
_FEWEST_CHARTED = 10
_LEFT_OUT = (
    "Counts every die that I rolled, on voided entries too. Left out: secret rolls, other private"
    " threads, and dice entered by hand."
)


def stats(tx: Transaction, player: Person | None) -> Reply:
    """Draw /stats for the whole game's dice, or one player's."""
    tally = tallies.dice(tx.db, tx.game, tx.channel_audience, player.id if player else None)
    every = {"4dF": tally.fate_throws, "dF": tally.fate_dice}
    every |= {f"d{sides}": run for sides, run in sorted(tally.numbered.items())}
    runs = {name: run for name, run in every.items() if run.rolls}
    sections = [_overall(runs), *_kinds(runs)] if runs else []
    sections.append(_chaos(tallies.chaos(tx.db, tx.game, tx.channel_audience)))
    footer = _LEFT_OUT
    if tally.imported:
        footer += f" Includes {text.count(tally.imported, 'imported roll')}."
    title = _verdict(list(runs.values())) + (f" ({player.name})" if player else "")
    return Reply("", Embed(title, "\n".join(sections), footer=footer))


def _verdict(runs: list[Run]) -> str:
    unusual = fairness.is_unusual(runs)
    if unusual is None:
        return "Too few rolls to tell" if runs else "No rolls yet"
    return "An unusual run" if unusual else "No sign of a curse"


def _ran(*runs: Run) -> str:
    lean = fairness.lean(runs)
    if abs(lean) < 1:
        return "about average"
    return ("a little " if abs(lean) < 2 else "") + ("high" if lean > 0 else "low")


def _counted(name: str, count: int) -> str:
    """Count four Fate dice as one throw, and any others one by one."""
    return text.count(count, "throw") if name == "4dF" else text.count(count, "die", "dice")


def _overall(by_name: dict[str, Run]) -> str:
    runs = list(by_name.values())
    dice = sum(run.rolls for name, run in by_name.items() if name != "4dF")
    throws = [f"{_counted('4dF', by_name['4dF'].rolls)} of 4dF"] if "4dF" in by_name else []
    rolls = " and ".join([*throws, *([text.count(dice, "die", "dice")] if dice else [])])
    chance = fairness.chance_of_lean(runs)
    remark = f"With under {fairness.ENOUGH_ROLLS}, that means little."
    if chance is not None:
        remark = f"Fair dice are at least this far from average {_how_often(chance)}."
    return f"**The dice ran {_ran(*runs)}** over {rolls}. {remark}\n"


def _how_often(chance: float) -> str:
    if chance < fairness.UNUSUAL:
        return "less than 1 time in 100"
    return f"{min(chance, 0.99):.0%} of the time"


def _kinds(runs: dict[str, Run]) -> list[str]:
    others = sorted(runs.keys() - _CHARTED, key=lambda name: (-runs[name].rolls, name))
    # Whichever strayed most must be on show, as the verdict may rest on it.
    others.sort(key=lambda name: not fairness.is_unusual([runs[name]]))
    charted = [name for name in _CHARTED if name in runs] + others[:1]
    listed, rest = others[1 : _MOST_LISTED + 1], [runs[n] for n in others[_MOST_LISTED + 1 :]]
    lines = [f"{_heading(name, runs[name])}{_chart(runs[name])}" for name in charted]
    lines += [_heading(name, runs[name], brief=True) for name in listed]
    if rest:
        sizes, rolls = text.count(len(rest), "other size"), sum(run.rolls for run in rest)
        lines.append(f"**{sizes}, {text.count(rolls, 'die', 'dice')}.** Ran {_ran(*rest)}.")
    return lines + [""] * bool(listed)


def _heading(name: str, run: Run, brief: bool = False) -> str:
    said = f"**{name}, {_counted(name, run.rolls)}.** Ran {_ran(run)}"
    said += f": {run.total / run.rolls:z.1f} against a fair {run.fair_mean:g}."
    chance = run.chance_of_spread
    if chance is None or (brief and chance >= fairness.UNUSUAL):
        return said
    return f"{said} Fair dice are this uneven {_how_often(chance)}."


def _chart(run: Run) -> str:
    if run.rolls < _FEWEST_CHARTED:
        return ""
    sign = "+" if run.groups[0][0] < 0 else ""
    labels = [f"{g[0]:{sign}}" if len(g) == 1 else f"{g[0]}-{g[-1]}" for g in run.groups]
    width = max(map(len, labels))
    # Long labels take their room from the bars.
    room = min(_BAR, max(_BAR + 2 - width, 1))
    rows = [f"{'':{width + room + 1}}  got fair"]
    for label, seen, ways in zip(labels, run.seen, run.ways, strict=True):
        bar = "█" * max(round(room * seen / max(run.seen)), bool(seen))
        shares = f"{seen / run.rolls:4.0%} {ways / sum(run.ways):4.0%}"
        rows.append(f"{label:>{width}} {bar:{room}} {shares}")
    return _code(rows)


def _chaos(moves: list[tuple[int, int]]) -> str:
    if not moves:
        return f"**Chaos** has stayed at {STARTING_CF}."
    count, values = min(len(moves), _CHAOS_ROWS), [STARTING_CF, *(cf for _, cf in moves)]
    picked = [moves[index * (len(moves) - 1) // max(count - 1, 1)] for index in range(count)]
    rows = [f"{utc_time(at):%Y-%m-%d} {'█' * cf:9} {cf}" for at, cf in picked]
    span = f"{text.count(len(moves), 'change')}, between {min(values)} and {max(values)}"
    sample = f" {count} of them, first to last:" if count < len(moves) else ""
    return f"**Chaos:** {span}.{sample}{_code(rows) if len(rows) > 1 else ''}"


def _code(rows: list[str]) -> str:
    return "\n```\n" + "\n".join(rows) + "\n```"
