"""The /status card: what is needed next, then who stands how, then what can be invoked."""

from datetime import UTC, datetime

from bot import limits, text
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import mobs
from bot.play.record import status, waits
from bot.play.record.status import Status, Turn
from bot.ui.discord import ids, reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Button, Reply
from bot.ui.record.reminders import wait_messages
from bot.ui.record.status import rows
from bot.ui.record.status.rows import short

# The most of each that are shown. With more characters than have blocks, each gets one line.
_WAITS, _BLOCKS, _BYSTANDERS, _IN_A_LIST = 5, 12, 10, 15
# In characters, of Discord's 6,000 in all.
_CAST_ROOM, _RUN_ROOM = 2_900, 200

_Field = tuple[str, str]


def show(tx: Transaction) -> Reply:
    """Draw /status, leaving out each part that is empty."""
    now, left_out = status.status(tx), list[str]()
    fields = [("Waiting for", _waiting(now)), *_cast(now, left_out), *_others(now, left_out)]
    last = f"\n*Left out:* {', '.join(left_out)}." if left_out else ""
    # Nothing redraws the card by itself, so it says how old it is.
    made = reply.embed(_title(now), _setting(now) + last, footer="Last refreshed")
    made.timestamp = datetime.fromtimestamp(tx.call.at / 1000, UTC)
    for name, value in fields:
        if value:
            made.add_field(name=name, value=text.clip(value, reply.FIELD), inline=False)
    buttons = [Button("Refresh", ids.make("status")), Button("Nudge", ids.make("nudge"))]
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
        up = playing[0]
        state = mobs.agree(f"{up.name} is up", up.name, bool(up.sheet and up.sheet.is_mob))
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
    away = f"\nAway: {short(', '.join(now.away), limits.NAME)}" if now.away else ""
    return " · ".join(parts) + away


def _waiting(now: Status) -> str:
    groups = waits.group_by_task(now.waits)
    # A defence that holds up the fight is newer than the turn that it is part of.
    newest_first = sorted(groups[:_WAITS], key=lambda group: -group[0].since)
    shown = reply.fitting(
        map(wait_messages.line, newest_first), 1, reply.FIELD - len(wait_messages.MORE)
    )
    more = [wait_messages.MORE] if len(shown) < len(groups) else []
    return "\n".join([*shown, *more])


def _cast(now: Status, left_out: list[str]) -> list[_Field]:
    """Return a field for each character who has anything to show, or a few crowded ones."""
    fighters = [each for each in now.figures if each.turn is not Turn.ELSEWHERE]
    others = [each for each in now.figures[len(fighters) :] if not rows.is_untouched(each)]
    listed = [*fighters, *others[:_BYSTANDERS]]
    fields = [rows.block(each) for each in listed]
    sizes = [len(name) + len(value) for name, value in fields]
    if len(fields) > _BLOCKS or sum(sizes) > _CAST_ROOM or max(sizes, default=0) > reply.FIELD:
        left_out.append("stress boxes and the wording of consequences (`/character show`)")
        lines, fields = reply.fitting(map(rows.brief, listed), 1, _CAST_ROOM), []
        listed = listed[: len(lines)]
        while part := reply.fitting(lines, 1, reply.FIELD):
            fields.append(("Characters, continued" if fields else "Characters", "\n".join(part)))
            lines = lines[len(part) :]
    if missing := len(fighters) + len(others) - len(listed):
        left_out.append(text.count(missing, "character"))
    return fields


def _others(now: Status, left_out: list[str]) -> list[_Field]:
    """Return the fields of the counters, threads, aspects, unhurt NPCs and other pools."""
    in_play = [rows.aspect(each) for each in sorted(now.aspects, key=lambda each: not each.free)]
    names = [short(each.name) for each in now.figures if rows.is_untouched(each)]
    pools = [f"{short(each.name)} {each.points}" for each in now.pools]
    counters = [f"{short(each.name)} {each.tally}" for each in now.counters]
    threads = [short(each) for each in now.threads]
    # These three share a field's worth of the card's 6,000 characters.
    shared = reply.FIELD - 2 * _RUN_ROOM * bool(counters)
    threads_room = max(_RUN_ROOM, shared - len("\n".join(in_play)))
    aspects_room = shared - min(threads_room, len("\n".join(threads)))
    fields = []
    for heading, parts, gap, room, noun, command in (
        ("Counters", counters, " · ", 2 * _RUN_ROOM, "counter", "/counter"),
        ("Open threads", threads, "\n", threads_room, "thread", "/list show"),
        ("Aspects", in_play, "\n", aspects_room, "aspect", "/aspect list"),
        ("Other NPCs", names, ", ", _RUN_ROOM, "NPC", "/character show"),
        ("Other fate points", pools, ", ", _RUN_ROOM, "pool", "/points show"),
    ):
        shown = reply.fitting(parts[:_IN_A_LIST], len(gap), room)
        fields.append((heading, gap.join(shown)))
        if missing := len(parts) - len(shown):
            left_out.append(f"{text.count(missing, noun)} (`{command}`)")
    return fields
