"""Random Events and meaning words."""

from bot import text
from bot.play import lists, tables
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.meaning import PAIRS, Role
from bot.rules.mythic import events
from bot.store import facts
from bot.store.entry import Kind


def roll_event(turn: Turn) -> tuple[facts.Event, str]:
    rolled = tables.draw_role(turn, Role.FOCUS)
    kind = events.list_for(rolled.text)
    target = lists.draw(turn, kind) if kind else None
    words = tuple(tables.draw_role(turn, role) for role in PAIRS[Role.ACTIONS])
    if kind and not target:
        focus = events.CURRENT_CONTEXT
        said = f"{focus} (d{rolled.die}: {rolled.face}, {rolled.text}, but {kind} is empty)."
    else:
        focus, said = rolled.text, f"{tables.show(rolled)}."
    if target:
        said += f" {target.table.removesuffix('s')}: {tables.show(target)}."
    line = f"Event: {said} Meaning: {', '.join(map(tables.show, words))}."
    return facts.Event(focus, rolled, words, target), line


def event(turn: Turn, secret: bool) -> Story:
    return turn.begin(Kind.EVENT, *roll_event(turn), secret=secret)


def meaning(turn: Turn, table: str | None, secret: bool) -> Story:
    name = text.name(table or Role.ACTIONS.value, "table's name")
    role = next((role for role in PAIRS if text.fold(role) == text.fold(name)), None)
    if role:
        draws = tuple(tables.draw_role(turn, each) for each in PAIRS[role])
    else:
        name, own = tables.load(turn, name, also=PAIRS)
        draws = tables.draw(turn, name, own), tables.draw(turn, name, own)
    line = f"Meaning: {text.sentence(role or name)} {', '.join(map(tables.show, draws))}."
    return turn.begin(Kind.MEANING, facts.Drawn(draws), line, secret=secret)


def add_npc(turn: Turn, story: Story, name: str) -> Story:
    return lists.add(turn, events.ListKind.CHARACTERS, name, story)


def close_thread(turn: Turn, story: Story) -> Story:
    rolled = story.last(facts.Event)
    assert rolled and rolled.target
    return lists.remove(turn, events.ListKind.THREADS, rolled.target.text, story)
