"""The pages of /odds."""

import textwrap
from fractions import Fraction

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import skills
from bot.play.v20 import pools
from bot.rules import actions, ladder, v20
from bot.rules.actions import Outcome
from bot.rules.mythic import chart
from bot.store.pieces.fate import Character
from bot.store.pieces.game import Settings
from bot.store.pieces.oracle import Chaos
from bot.ui.discord import reply
from bot.ui.discord.reply import Reply

# A screen 320 px wide shows 21 characters of a code block. The chart's figures take 10.
_NAME_WIDTH = 11


def check(tx: Transaction, skill: str | None, diff: str | None) -> Reply:
    """Draw the chances of a Fate check."""
    if not skill:
        raise Refusal(
            "Give a skill too, such as skill:Good, or a V20 pool, such as pool:5."
            " On its own, /odds shows the chart."
        )
    rated = skills.rate(tx, tx.person, skill, "")
    rating = rated.rating + rated.modifier
    difficulty = ladder.parse(diff, "difficulty") if diff else 0
    chances = actions.chances(rating, difficulty)
    wins = float(chances[Outcome.SUCCESS] + chances[Outcome.STYLE])
    rows = [f"`{float(p):6.1%}` {outcome}, {p * 81} in 81" for outcome, p in chances.items()]
    against = f"{ladder.show(rating)} against {ladder.show(difficulty)}"
    body = "\n".join([against, *rows, text.escape(rated.note)]).strip()
    sheet = tx.get(Character, rated.character) if rated.character else None
    made = reply.embed(f"{wins:.1%} to succeed", body)
    return Reply("", made, private=bool(sheet and sheet.hidden))


def pool(asked: v20.Pool) -> Reply:
    """Draw the chances of a V20 pool: of each outcome, and of doing at least that well."""
    chances = v20.chances(asked)
    botch, failure, *wins = chances.values()
    rows = [f"{'':7}{'just':>6}{'or more':>8}"]
    rows += [f"{'Botch':7}{_percent(botch):>6}", f"{'Failure':7}{_percent(failure):>6}"]
    for index, chance in enumerate(wins):
        last = index == len(wins) - 1
        label = f"{index + 1}{'+' * last} ✓"
        rows.append(f"{label:7}{_percent(chance):>6}{_percent(sum(wins[index:])):>8}")
    size = text.count(asked.size, "die", "dice")
    said = ", ".join([f"{size} at difficulty {asked.difficulty}", *pools.flags(asked)])
    degrees = ", ".join(f"{n} {each.capitalize()}" for n, each in enumerate([*chances][2:], 1))
    body = "\n".join([said, "```", *rows, "```", f"Successes (✓): {degrees}."])
    return Reply("", reply.embed(f"{_percent(sum(wins))} to succeed", body))


def fate_chart(tx: Transaction) -> Reply:
    """Draw the Fate Chart's column for this game's chaos."""
    ruleset, cf = tx.get_single(Settings).ruleset, tx.get_single(Chaos).cf
    rows = [f"{'':{_NAME_WIDTH}} EY  Y  EN"]
    for each in chart.Odds:
        cell = chart.bounds(ruleset, each, cf)
        no = cell.exceptional_no if cell.exceptional_no <= 100 else "—"
        *above, name = textwrap.wrap(each, _NAME_WIDTH, subsequent_indent=" ")
        figures = f"{cell.exceptional_yes or '—':>2} {cell.yes or '—':>2} {no:>3}"
        rows += [*above, f"{name:{_NAME_WIDTH}} {figures}"]
    key = (
        "A d100 up to **EY** is Exceptional Yes, up to **Y** is Yes, and from **EN** up is"
        " Exceptional No. The rest is No."
    )
    body = "\n".join(["```", *rows, "```", key])
    return Reply("", reply.embed(f"Chaos {cf} · {ruleset} chart", body))


def _percent(chance: Fraction | int) -> str:
    """Write a chance, never rounding the possible to 0% or the uncertain to 100%."""
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
