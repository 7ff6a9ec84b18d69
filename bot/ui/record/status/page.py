"""The /status card: what is needed next, then who stands how, then what can be invoked."""

from datetime import UTC, datetime

from bot import limits, text
from bot.play.engine.stories import Transaction
from bot.play.record import status, waits
from bot.play.record.status import CharacterStatus, Status, Turn
from bot.ui.discord import ids, reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Button, Reply
from bot.ui.record.reminders import wait_messages
from bot.ui.record.status import rows
from bot.ui.record.status.rows import short

_HEADINGS = {
    Turn.UP: "Up now",
    Turn.TO_ACT: "Still to act",
    Turn.ACTED: "Has acted",
    Turn.TAKEN_OUT: "Taken out",
    Turn.ELSEWHERE: "Not in the conflict",
}
# The most rows of each kind. Everyone in the conflict has one, for as long as there is room.
_WAITS, _BYSTANDERS, _ASPECTS = 5, 10, 15
# In characters: for the waits, for a run of names, and kept back for aspects and for the last line.
_WAITS_ROOM, _RUN_ROOM, _ASPECTS_ROOM, _LAST_ROOM = 1_000, 240, 700, 260


def show(tx: Transaction) -> Reply:
    """Draw /status."""
    now = status.status(tx)
    top = [_setting(now), _waiting(now)]
    room = reply.DESCRIPTION - _LAST_ROOM - sum(len(each) + 2 for each in top)
    in_play = [rows.aspect(each) for each in sorted(now.aspects, key=lambda each: not each.free)]
    kept_back = min(sum(len(each) + 1 for each in in_play), _ASPECTS_ROOM)
    cast, left_out = _cast(now, room - kept_back)
    shown = _within(in_play[:_ASPECTS], room - len(cast))
    if missing := len(in_play) - len(shown):
        left_out.append(f"{text.count(missing, 'aspect')} (`/aspect list`)")
    last = f"*Left out:* {', '.join(left_out)}." if left_out else ""
    body = "\n\n".join(filter(None, [*top, cast, _section("Aspects", shown), last]))
    buttons = [Button("Refresh", ids.make("status")), Button("Nudge", ids.make("nudge"))]
    # Nothing redraws the card by itself, so it says how old it is.
    made = reply.embed(_title(now), body, footer="Last refreshed")
    made.timestamp = datetime.fromtimestamp(tx.call.at / 1000, UTC)
    return Reply("", made, buttons)


async def refresh(ctx: InteractionContext, arguments: list[str]) -> None:
    """Draw /status again, when Refresh is pressed."""
    await ctx.update(await ctx.read(show))


def _title(now: Status) -> str:
    if not (conflict := now.conflict):
        return _scene(now)
    playing = [each for each in now.figures if each.turn in (Turn.UP, Turn.TO_ACT, Turn.ACTED)]
    if now.winners:
        state = f"{' and '.join(now.winners)} wins"
    elif playing and playing[0].turn is Turn.UP:
        state = f"{playing[0].name} is up"
    elif playing and all(each.has_acted for each in playing):
        state = "everyone has acted"
    else:
        state = "each side rolls" if conflict.contest else "nobody is up"
    return f"Exchange {conflict.exchange}: {state}"


def _scene(now: Status) -> str:
    number = now.scene.number
    if now.scene.open:
        return f"Scene {number}: {now.scene_title}" if now.scene_title else f"Scene {number}"
    return f"Scene {number} has ended" if number else "No scene yet"


def _setting(now: Status) -> str:
    parts = [f"Chaos {now.chaos}"]
    if conflict := now.conflict:
        scene = [short(_scene(now), limits.NAME)] if now.scene.open else []
        name = conflict.title or ("A contest" if conflict.contest else "")
        parts = [*filter(None, [short(name, limits.NAME)]), *scene, *parts]
    return " · ".join(parts)


def _waiting(now: Status) -> str:
    groups = waits.group_by_task(now.waits)
    # A defence that holds up the fight is newer than the turn that it is part of.
    newest_first = sorted(groups[:_WAITS], key=lambda group: -group[0].since)
    shown = reply.fitting(map(wait_messages.line, newest_first), 1, _WAITS_ROOM)
    more = [wait_messages.MORE] if len(shown) < len(groups) else []
    return _section("Waiting for", [*shown, *more]) or "Nobody is waited on."


def _cast(now: Status, room: int) -> tuple[str, list[str]]:
    """Return the characters and the other pools, and what had to be left out."""
    fighters = [each for each in now.figures if each.turn is not Turn.ELSEWHERE]
    others = [each for each in now.figures[len(fighters) :] if not rows.is_untouched(each)]
    names = _within([short(each.name) for each in now.figures if rows.is_untouched(each)])
    pools = _within([f"{short(each.name)} {each.points}" for each in now.pools])
    runs = {"Unhurt bystanders": names, "Other fate points": pools}
    tail = "\n\n".join(_section(label, [", ".join(run)]) for label, run in runs.items() if run)
    room -= len(tail) + 2
    listed, left_out = [*fighters, *others[:_BYSTANDERS]], []
    brief = len(_grouped(now, fighters, brief=False)) > room
    if brief:
        left_out.append("stress boxes and the wording of consequences (`/character show`)")
    while len(cast := _grouped(now, listed, brief=brief)) > room and listed:
        listed.pop()
    if missing := len(now.figures) - len(listed) - len(names):
        left_out.append(
            text.count(missing, "character") + ("" if brief else " (`/character show`)")
        )
    if missing := len(now.pools) - len(pools):
        left_out.append(f"{text.count(missing, 'pool')} of points (`/points show`)")
    return "\n\n".join(filter(None, [cast, tail])), left_out


def _grouped(now: Status, figures: list[CharacterStatus], *, brief: bool) -> str:
    sections = (
        _section(
            heading if now.conflict else "Characters",
            [rows.figure(each, brief=brief) for each in figures if each.turn is turn],
        )
        for turn, heading in _HEADINGS.items()
    )
    return "\n\n".join(filter(None, sections))


def _section(heading: str, lines: list[str]) -> str:
    return "\n".join([f"__{heading.upper()}__", *lines]) if lines else ""


def _within(parts: list[str], room: int = _RUN_ROOM) -> list[str]:
    """Return as many parts as fit, which may be none."""
    return reply.fitting(["", *parts], 2, room + 2)[1:]
