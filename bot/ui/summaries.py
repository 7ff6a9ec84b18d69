"""The present state of things: chaos, the game, a character, the odds."""

from itertools import groupby

from bot import text
from bot.errors import Refusal
from bot.play import characters, points
from bot.play.turn import Turn
from bot.rules import actions, ladder
from bot.rules.actions import Outcome
from bot.rules.harm import Track
from bot.rules.mythic import chart
from bot.store import pieces
from bot.text import escape
from bot.ui import listings, reply
from bot.ui.reply import Reply


def chaos(turn: Turn) -> Reply:
    now = turn.the(pieces.Chaos)
    changed = f"Last changed by {escape(now.by.name)} {reply.ago(now.at)}." if now.by else ""
    return Reply("", reply.embed(f"Chaos is {now.cf}", changed or "Nobody has changed it yet."))


def where(turn: Turn) -> str:
    return f"<#{turn.channel}>" if turn.call.place.guild else "this DM"


def game(turn: Turn) -> Reply:
    settings, scene = turn.the(pieces.Settings), turn.the(pieces.Scene)
    rows = {
        "Played in": where(turn),
        "Scene": f"{scene.number}, {'running' if scene.open else 'ended'}"
        if scene.number
        else "none",
        "Chaos, scenes and lists": "every player (coop)" if settings.coop else "GMs",
        "Dice entered by hand": "anyone" if settings.own_dice else "GMs only",
        "You are": "a GM" if turn.is_gm else "a player",
    }
    title = f"Chaos {turn.the(pieces.Chaos).cf} · {settings.ruleset} rules"
    return Reply("", reply.embed(title, "\n".join(f"**{k}:** {v}" for k, v in rows.items())))


def character(turn: Turn, name: str | None) -> Reply:
    if not name and len(characters.owned(turn, turn.person)) != 1:
        return listings.show(turn, "sheets")
    sheet = characters.find(turn, name)
    held = text.count(points.of(turn, sheet.owner).points, "fate point")
    ranked = sorted(sheet.skills.items(), key=lambda skill: -skill[1])
    harm = [f"{track}: {_boxes(sheet.track(track))}" for track in Track]
    harm += [f"{slot}: {escape(wording)}" for slot, wording in sheet.consequences.items()]
    sections = {
        "Aspects": [escape(aspect) for aspect in sheet.aspects],
        "Stress and consequences": harm,
        "Skills": [
            f"{ladder.show(rating)}: {escape(', '.join(name for name, _ in group))}"
            for rating, group in groupby(ranked, key=lambda skill: skill[1])
        ],
    }
    body = [f"{held}, refresh {sheet.refresh}"]
    body += ["\n".join([f"**{title}**", *rows]) for title, rows in sections.items() if rows]
    footer = f"Played by {sheet.owner.name}"
    return Reply("", reply.embed(sheet.name, "\n\n".join(body), footer=footer))


def _boxes(stress: pieces.Stress) -> str:
    boxes = range(1, stress.boxes + 1)
    return " ".join(f"`{n}[{'x' if n in stress.marked else ' '}]`" for n in boxes) or "no boxes"


def odds(turn: Turn, skill: str | None, diff: str | None) -> Reply:
    if not skill and not diff:
        return _chart(turn)
    if not skill:
        raise Refusal("Give a skill too, such as skill:Good. With neither, /odds shows the chart.")
    _, _, rating = characters.rate(turn, turn.person, skill, None)
    difficulty = ladder.parse(diff, "difficulty") if diff else 0
    chances = actions.chances(rating, difficulty)
    wins = float(chances[Outcome.SUCCESS] + chances[Outcome.STYLE])
    rows = [f"`{float(p):6.1%}` {outcome}, {p * 81} in 81" for outcome, p in chances.items()]
    body = "\n".join([f"{ladder.show(rating)} against {ladder.show(difficulty)}", *rows])
    return Reply("", reply.embed(f"{wins:.1%} to succeed", body))


def _chart(turn: Turn) -> Reply:
    ruleset, cf = turn.the(pieces.Settings).ruleset, turn.the(pieces.Chaos).cf
    rows = [f"{'':17} EY Yes  EN"]
    for each in chart.Odds:
        cell = chart.bounds(ruleset, each, cf)
        no = cell.exceptional_no if cell.exceptional_no <= 100 else "—"
        rows.append(f"{each:17} {cell.exceptional_yes or '—':>2} {cell.yes or '—':>3} {no:>3}")
    key = "A d100 up to **EY** is Exceptional Yes, up to **Yes** is Yes, and from **EN** up is "
    body = "```\n" + "\n".join(rows) + f"\n```\n{key}Exceptional No. The rest is No."
    return Reply("", reply.embed(f"Chaos {cf} · {ruleset} chart", body))
