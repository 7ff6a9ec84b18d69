"""A conflict or a contest, from its start to its end."""

from collections.abc import Sequence
from dataclasses import replace as with_fields
from enum import StrEnum

from bot import limits, text
from bot.engine.stories import Move, Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership, systems
from bot.features.characters.records import Character
from bot.features.turns import records, roster, turns
from bot.features.turns.records import Conflict, Fighter
from bot.rules import ladder
from bot.store.entry import Category


class ConflictType(StrEnum):
    """What /conflict start begins."""

    CONFLICT = "Conflict"
    CONTEST = "Contest"
    PARTY_CONTEST = "Contest, with the party as one side"


def start(tx: Transaction, title: str | None, kind: ConflictType) -> Story:
    """Start a conflict or a contest with the player characters in it."""
    tx.require_narrator("start a conflict")
    _require_public(tx)
    if now := roster.running(tx):
        raise Refusal(f"{now.title or 'A conflict'} is still running. /conflict end finishes it.")
    title = text.optional(title, "title", limits.NAME)
    party = [sheet for sheet in ownership.player_characters(tx, Character) if not sheet.is_out]
    contest = kind is not ConflictType.CONFLICT
    said = [words for system in systems.every(tx) for words in system.conflict_starts(tx)]
    origin = tx.next_number
    tx.change(tx.get_single(Conflict), Conflict(origin, title, contest, exchange=1, since=origin))
    if kind is not ConflictType.PARTY_CONTEST:
        fighters = [roster.enter(tx, sheet.ref) for sheet in party[: limits.IN_CONFLICT]]
        if len(party) > len(fighters):
            tx.note = f"A conflict holds {limits.IN_CONFLICT}, so the rest were left out."
    elif party:
        fighters = [Fighter(tx.new_id(), roster.PARTY, tx.person, is_party=True)]
        tx.change(None, fighters[0])
        tx.note = "One of the party rolls in each exchange, and the others can press Help +1."
    else:
        raise Refusal("There is no player character yet. /character set makes one.")
    fact = records.ConflictStart(title, contest, tuple(fighter.name for fighter in fighters))
    return tx.record(
        Category.CONFLICT,
        fact,
        f"{name_of(fact)} begins",
        f"With {', '.join(fact.fighters)}" if fighters else "",
        roster.initiatives(tx),
        *said,
        about=[tx.person, *(fighter.player for fighter in fighters)],
        characters=[fighter.ref for fighter in fighters],
    )


def _require_public(tx: Transaction) -> None:
    """Refuse in a private thread, since a conflict's title, names and zones would leave it."""
    if tx.channel_audience.thread:
        raise Refusal(
            "A conflict is for the whole game to see. Do this in the channel, "
            "or give this thread a game of its own with /game split."
        )


def add(tx: Transaction, names: str, zone: str | None, modifier: int | None = None) -> Story:
    """Bring characters into the conflict, move them to a zone, or modify their initiative.

    A player may bring in or move their own character.
    """
    _require_public(tx)
    conflict, zone = roster.conflict_story(tx), text.optional(zone, "zone", limits.NAME)
    typed = [each for each in map(text.one_line, names.split(";")) if each] or [names]
    if tx.named(Character, text.one_line(names)):
        typed = [names]
    notes = []
    ladder.within_limit(modifier or 0, "modifier")
    for name in map(text.name, dict.fromkeys(typed[: limits.IN_CONFLICT + 1])):
        who = tx.person_named(name)
        sheet, fighter = tx.find(Character, who), tx.find(Fighter, who)
        if not sheet or not ownership.controls(tx, sheet):
            tx.require_narrator("add someone else's character")
        if not fighter and roster.side_of(tx, who):
            raise Refusal(f"{name} is in it already, as one of the party.")
        if fighter and zone in ("", fighter.zone) and modifier in (None, fighter.modifier):
            raise Refusal(f"{fighter.name} is in it already. Give a new zone to move them.")
        if not sheet and not fighter:
            close = not who.id and lookup.near_miss(tx, name, closely=True)
            meant = f" If you meant {close}, use /conflict remove." if close else ""
            notes.append(f"{name} has no sheet, so they are a nameless NPC.{meant}")
        if sheet and sheet.is_out:
            notes.append(f"{sheet.name} is taken out. A button on their sheet ends that.")
        conflict = roster.join(tx, who, zone, modifier)
    tx.note = "\n".join(notes)
    return conflict


def remove(tx: Transaction, name: str) -> Story:
    """Take someone out of the turn order, for /conflict remove."""
    roster.conflict_story(tx)
    fighter = roster.find(tx, name)
    sheet = tx.get(Character, fighter.id)
    if not sheet or not ownership.controls(tx, sheet):
        tx.require_narrator("remove someone else's character")
    turns.skip(tx, fighter.ref)
    return roster.leave(tx, fighter)


def end(tx: Transaction) -> Story:
    """End the conflict, and let each system tidy up after it."""
    tx.require_narrator("end a conflict")
    roster.conflict_story(tx)
    was_contest, said = tx.get_single(Conflict).contest, list[str]()
    for system in systems.every(tx):
        said += system.conflict_ends(tx, was_contest=was_contest)
    return close(tx, said)


def close(tx: Transaction, said: Sequence[str] = ()) -> Story:
    """Write the end of the running conflict. `said` is what was tidied up along with it."""
    conflict, now = roster.conflict_story(tx), tx.get_single(Conflict)
    fact = records.ConflictEnd(now.exchange, tuple(roster.winners(tx)) if now.contest else ())
    score = roster.score(tx) if now.contest else ""
    for fighter in tx.get_all(Fighter):
        tx.change(fighter, None)
    tx.change(now, Conflict())
    ends = f"{name_of(conflict.first(records.ConflictStart))} ends"
    return tx.record(Category.CONFLICT, fact, ends, score, *said, on=conflict)


def name_of(start: records.ConflictStart) -> str:
    """Return a conflict's title, or else "The conflict" or "The contest"."""
    return start.title or ("The contest" if start.contest else "The conflict")


def turn_of(story: Story) -> records.TurnPassed:
    """Return the exchange, and who is up."""
    turn = records.TurnPassed(1)
    for entry in story.standing:
        if isinstance(entry.fact, records.TurnPassed):
            turn = entry.fact
        elif isinstance(entry.fact, records.Left) and entry.fact.name == turn.name:
            turn = records.TurnPassed(turn.exchange)
    return turn


def _moves(story: Story) -> list[Move]:
    if story.last(records.ConflictEnd) or story.first(records.ConflictStart).contest:
        return []
    turn = turn_of(story)
    if turn.player:
        return [Move(turns.PASS, "", (turn.player,), f"play {turn.name} and pass the turn")]
    return [Move(turns.PASS, "", turn.pickers, "pick who goes", narrators="pick who goes")]


def _resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    if not story.moves or tx.get_single(Conflict).origin != story.root.number:
        return []
    menu = [with_fields(move, verb=_PASS_FROM_HERE) for move in turns.picker(tx)]
    return [with_fields(story.moves[0], hidden=True, choice="-"), *menu]


def _who_is_in(tx: Transaction, story: Story) -> str:
    """Return a line of the running conflict's fighters, and one of any order of initiative."""
    if tx.get_single(Conflict).origin != story.root.number:
        return ""
    cast = (f"{one.name} ({one.zone})" if one.zone else one.name for one in tx.get_all(Fighter))
    return f"{', '.join(cast)}\n{roster.initiatives(tx)}".strip()


def _headline(story: Story) -> str:
    start, ended = story.first(records.ConflictStart), story.last(records.ConflictEnd)
    if ended:
        won = f": {' and '.join(ended.winners)} wins" if ended.winners else ""
        return f"{name_of(start)} is over{won}"
    steps = [entry for entry in story.standing if not entry.fact.anywhere]
    latest = steps[-1].fact
    together = [
        step.fact
        for step in steps
        if step.at == steps[-1].at and isinstance(step.fact, records.Joined)
    ]
    if isinstance(latest, records.Joined) and len(together) > 1:
        return f"Joining in: {', '.join(each.name for each in together)}"
    if isinstance(latest, records.Joined | records.Left):
        return roster.describe(latest)
    return (
        turns.describe(latest)
        if isinstance(latest, records.TurnPassed)
        else f"{name_of(start)} begins"
    )


def _summary(story: Story) -> str:
    start, ended = story.first(records.ConflictStart), story.last(records.ConflictEnd)
    if ended:
        return f"{_headline(story)}, after {text.count(ended.exchanges, 'exchange')}"
    return f"{name_of(start)}. {turns.describe(turn_of(story))}"


# A conflict has many cards, and an older one must not pass a later turn.
_PASS_FROM_HERE = with_fields(turns.PASS, any_revision=False)
KIND = StoryKind(
    roots=(records.ConflictStart,),
    steps=(records.Joined, records.Left, records.TurnPassed, records.ConflictEnd),
    headline=_headline,
    moves=_moves,
    summary=_summary,
    resolve_moves=_resolve_moves,
    background=_who_is_in,
    outdates=lambda step, presser: not isinstance(step.fact, records.Joined),
    journal=(records.ConflictStart, records.ConflictEnd),
)
