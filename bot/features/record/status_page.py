"""The /status card: what is needed next, then who stands how, then what can be invoked."""

from bot import limits, text
from bot.discord_io.context import InteractionContext
from bot.engine import ids, reply
from bot.engine.reply import Button, Embed, Reply
from bot.engine.stories import Transaction
from bot.features.characters.systems import StatusList
from bot.features.record import status, waits
from bot.features.record.reminders import wait_messages
from bot.features.record.status import CharacterStatus, Status, Turn
from bot.rules.contests import VICTORIES
from bot.text import shorten

# The most of each that are shown. With more characters than have blocks, each gets one line.
_WAITS, _BLOCKS, _BYSTANDERS, _IN_A_LIST = 5, 12, 10, 15
# In characters, of Discord's 6,000 in all.
_CAST_ROOM, _RUN_ROOM = 2_900, 200

_Field = tuple[str, str]

_NAME, _BRIEF_NAME = 50, 24
_TURNS = {
    Turn.UP: "up now",
    Turn.TO_ACT: "still to act",
    Turn.ACTED: "acted",
    Turn.AWAY: "away",
    Turn.TAKEN_OUT: "taken out",
    Turn.CONCEDED: "conceded",
}


def show(tx: Transaction, *, pinned: bool = False) -> Reply:
    """Draw /status, leaving out each part that is empty."""
    now, left_out = status.status(tx), list[str]()
    fields = [("Waiting for", _waiting(now)), *_cast(now, left_out), *_others(now, left_out)]
    last = f"\n*Left out:* {', '.join(left_out)}." if left_out else ""
    made = Embed(
        _title(now),
        _setting(now) + last,
        footer="Keeps itself up to date" if pinned else "Last refreshed",
        fields=[(heading, words) for heading, words in fields if words],
        at=None if pinned else tx.call.at,
    )
    nudge = Button("Nudge", ids.make("nudge"))
    if pinned:
        return Reply("", made, [nudge, Button("Unpin", ids.make("unpin"))])
    pin = [Button("Pin", ids.make("pin"))] if tx.call.can_post else []
    return Reply("", made, [Button("Refresh", ids.make("status")), nudge, *pin])


async def refresh(ctx: InteractionContext, arguments: list[str]) -> None:
    """Draw /status again, when Refresh is pressed."""
    await ctx.update(await ctx.read(show))


def _title(now: Status) -> str:
    if not (conflict := now.conflict):
        return _scene(now)
    playing = [
        figure for figure in now.figures if figure.turn in (Turn.UP, Turn.TO_ACT, Turn.ACTED)
    ]
    if now.winners:
        state = f"{' and '.join(now.winners)} wins"
    elif playing and playing[0].turn is Turn.UP:
        up = playing[0]
        state = text.pluralise_verb(
            f"{up.name} is up", up.name, bool(up.sheet and up.sheet.headcount > 1)
        )
    elif playing and all(figure.has_acted for figure in playing):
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
        scene = [shorten(_scene(now), limits.NAME)] if now.scene.open else []
        name = conflict.title or ("A contest" if conflict.contest else "")
        parts = [*filter(None, [shorten(name, limits.NAME)]), *scene, *parts]
    away = f"\nAway: {shorten(', '.join(now.away), limits.NAME)}" if now.away else ""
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
    fighters = [figure for figure in now.figures if figure.turn is not Turn.ELSEWHERE]
    others = [figure for figure in now.figures[len(fighters) :] if not is_untouched(figure)]
    listed = [*fighters, *others[:_BYSTANDERS]]
    fields = [block(each) for each in listed]
    sizes = [len(name) + len(value) for name, value in fields]
    if len(fields) > _BLOCKS or sum(sizes) > _CAST_ROOM or max(sizes, default=0) > reply.FIELD:
        left_out.append("the details of harm (`/character show`)")
        lines, fields = reply.fitting(map(brief, listed), 1, _CAST_ROOM), []
        listed = listed[: len(lines)]
        while part := reply.fitting(lines, 1, reply.FIELD):
            fields.append(("Characters, continued" if fields else "Characters", "\n".join(part)))
            lines = lines[len(part) :]
    if missing := len(fighters) + len(others) - len(listed):
        left_out.append(text.count(missing, "character"))
    return fields


def _others(now: Status, left_out: list[str]) -> list[_Field]:
    """Return the fields of the counters, threads, unhurt NPCs and the systems' own lists."""
    counters = [f"{shorten(counter.name)} {counter.tally}" for counter in now.counters]
    threads = list(map(shorten, now.threads))
    names = [shorten(who.name) for who in now.figures if is_untouched(who)]
    tall = [
        StatusList("Open threads", threads, "thread", "/list show", has_a_line_each=True),
        *(one for one in now.system_lists if one.has_a_line_each),
    ]
    flat = [
        StatusList("Other NPCs", names, "NPC", "/character show"),
        *(one for one in now.system_lists if not one.has_a_line_each),
    ]

    def fill(listed: StatusList, gap: str, room: int) -> _Field:
        shown = reply.fitting(listed.rows[:_IN_A_LIST], len(gap), room)
        if missing := len(listed.rows) - len(shown):
            left_out.append(f"{text.count(missing, listed.noun)} (`{listed.command}`)")
        return listed.heading, gap.join(shown)

    fields = [fill(StatusList("Counters", counters, "counter", "/counter"), " · ", 2 * _RUN_ROOM)]
    # The counters and the tall lists share a field's worth of the card's 6,000 characters.
    room = reply.FIELD - 2 * _RUN_ROOM * bool(counters)
    for index, listed in enumerate(tall):
        later = sum(len("\n".join(one.rows)) for one in tall[index + 1 :])
        fields.append(fill(listed, "\n", max(_RUN_ROOM, room - later)))
        room -= len(fields[-1][1])
    return [*fields, *(fill(listed, ", ", _RUN_ROOM) for listed in flat)]


def block(who: CharacterStatus) -> tuple[str, str]:
    """Draw a character's heading, and under it their points, stress and consequences."""
    sheet = who.sheet
    # The waits name players, so the card says who plays whom.
    player = sheet.owner.name if sheet and who.is_played else who.name
    played_by = "" if player == who.name else f" ({text.title(player, _BRIEF_NAME)})"
    heading = _joined([text.title(who.name, _NAME) + played_by, _turn(who)])
    rows = [_joined([*_standing(who), who.zone and f"*{shorten(who.zone)}*"])]
    if sheet:
        rows += [
            _joined([f"{shorten(name, _BRIEF_NAME)} {n}" for name, n in sheet.counters.items()])
        ]
        rows += who.standing.harm
    if who.turn is Turn.CONCEDED and not who.is_played:
        rows = ["Gone from the conflict"]
    return heading, "\n".join(filter(None, rows)) or ("Unhurt" if sheet else "No sheet")


def brief(who: CharacterStatus) -> str:
    """Draw a character on one line, for a crowded card."""
    parts = [f"**{shorten(who.name, _BRIEF_NAME)}**", _turn(who), *_standing(who)]
    parts += who.standing.harm_in_brief
    return _joined([*parts, who.zone and f"*{shorten(who.zone, _BRIEF_NAME)}*"])


def is_untouched(who: CharacterStatus) -> bool:
    """Return whether this is an unhurt NPC outside the conflict, whose name says all there is."""
    sheet = who.sheet
    if not sheet or who.turn is not Turn.ELSEWHERE or who.is_played:
        return False
    return not (sheet.is_out or who.standing.is_hurt or who.standing.harm)


def _turn(who: CharacterStatus) -> str:
    if who.sheet and who.sheet.is_out:
        return _TURNS[Turn.TAKEN_OUT]
    return _TURNS.get(who.turn, "") + (
        ", has rolled" if who.turn is Turn.UP and who.has_acted else ""
    )


def _standing(who: CharacterStatus) -> list[str]:
    sheet, parts = who.sheet, []
    if who.initiative is not None:
        parts.append(f"Initiative {who.initiative}")
    if who.victories is not None:
        parts.append(f"{who.victories} of {VICTORIES} victories")
    if who.stress and not sheet:
        parts.append(f"{text.count(who.stress, 'shift')} taken")
    return [*parts, *who.standing.summary]


def _joined(parts: list[str]) -> str:
    return " · ".join(filter(None, parts))
