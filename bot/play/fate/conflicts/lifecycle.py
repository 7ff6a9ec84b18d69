"""A conflict or a contest, from its start to its end, and what a scene's ends do to one."""

from dataclasses import replace as with_fields
from enum import StrEnum

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.stories import Move, Story, StoryKind, Transaction, any_order
from bot.play.fate.characters import ownership
from bot.play.fate.conflicts import concessions, roster, turns, upkeep
from bot.store.entry import Audience, Category
from bot.store.facts import conflicts as facts
from bot.store.pieces.conflicts import Conflict, Fighter
from bot.store.pieces.fate import Character
from bot.store.pieces.oracle import Scene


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
    party = [each for each in ownership.player_characters(tx) if not each.taken_out]
    contest = kind is not ConflictType.CONFLICT
    upkeep.allow_conceding(tx)
    origin = tx.next_number
    tx.change(tx.get_single(Conflict), Conflict(origin, title, contest, exchange=1, since=origin))
    if kind is not ConflictType.PARTY_CONTEST:
        fighters = [roster.enter(tx, each.name) for each in party[: limits.IN_CONFLICT]]
        if len(party) > len(fighters):
            tx.note = f"A conflict holds {limits.IN_CONFLICT}, so the rest were left out."
    elif party:
        fighters = [Fighter(roster.PARTY, tx.person, is_party=True)]
        tx.change(None, fighters[0])
        tx.note = "One of the party rolls in each exchange, and the others can press Help +1."
    else:
        raise Refusal("There is no player character yet. /character set makes one.")
    fact = facts.ConflictStart(title, contest, tuple(each.name for each in fighters))
    return tx.record(
        Category.CONFLICT,
        fact,
        f"{name_of(fact)} begins",
        f"With {', '.join(fact.fighters)}" if fighters else "",
        roster.initiatives(tx),
        about=[tx.person, *(each.player for each in fighters)],
        characters=fact.fighters,
    )


def _require_public(tx: Transaction) -> None:
    """Refuse in a private thread, since a conflict's title, names and zones would leave it."""
    if tx.channel_audience.thread:
        raise Refusal(
            "A conflict is for the whole game to see. Do this in the channel, "
            "or give this thread a game of its own with /game split."
        )


def add(tx: Transaction, names: str, zone: str | None) -> Story:
    """Bring characters into the conflict, or move them to a zone.

    A player may bring in or move their own character.
    """
    _require_public(tx)
    conflict, zone = roster.conflict_story(tx), text.optional(zone, "zone", limits.NAME)
    typed = [each for each in map(text.one_line, names.split(";")) if each] or [names]
    if tx.get(Character, text.one_line(names)):
        typed = [names]
    notes = []
    for name in map(text.name, dict.fromkeys(typed[: limits.IN_CONFLICT + 1])):
        sheet, fighter = tx.get(Character, name), tx.get(Fighter, name)
        if not sheet or not ownership.controls(tx, sheet):
            tx.require_narrator("add someone else's character")
        if not fighter and roster.side_of(tx, name):
            raise Refusal(f"{name} is in it already, as one of the party.")
        if fighter and zone in ("", fighter.zone):
            raise Refusal(f"{fighter.name} is in it already. Give a new zone to move them.")
        if not sheet and not fighter:
            close = roster.near_miss(tx, name)
            meant = f" If you meant {close}, use /conflict remove." if close else ""
            notes.append(f"{name} has no sheet, so they are a nameless NPC.{meant}")
        if sheet and sheet.taken_out:
            notes.append(f"{sheet.name} is taken out. /character stress bring_back:True ends that.")
        conflict = roster.join(tx, name, zone)
    tx.note = "\n".join(notes)
    return conflict


def remove(tx: Transaction, name: str) -> Story:
    """Take someone out of the turn order, for /conflict remove."""
    roster.conflict_story(tx)
    fighter = roster.find(tx, name)
    sheet = tx.get(Character, fighter.name)
    if not sheet or not ownership.controls(tx, sheet):
        tx.require_narrator("remove someone else's character")
    turns.skip(tx, fighter.name)
    return roster.leave(tx, fighter)


def end(tx: Transaction) -> Story:
    """End the conflict, clearing stress and boosts."""
    tx.require_narrator("end a conflict")
    roster.conflict_story(tx)
    said = []
    if not tx.get_single(Conflict).contest:
        upkeep.clear_hidden_boosts(tx)
        said = upkeep.clear_up(tx)
    # A scene pays at its own end.
    if not tx.get_single(Scene).open:
        said += upkeep.pay_owed(tx, npcs=True)
    return _close(tx, said)


def scene_started(tx: Transaction, scene: Story) -> None:
    """Refill the GM's points and pay what is owed.

    Call it once the scene's own entries are written.
    """
    said = upkeep.refill_gm(tx) + upkeep.pay_owed(tx, npcs=True)
    _record_upkeep(tx, scene, said)


def scene_ended(tx: Transaction, scene: Story) -> None:
    """End any conflict, clear stress and boosts, and pay what is owed.

    Call it once the scene's own entries are written.
    """
    upkeep.clear_hidden_boosts(tx)
    said = []
    if roster.running(tx):
        said.append(f"{name_of(_close(tx, []).first(facts.ConflictStart))} is over")
    said += upkeep.clear_up(tx) + upkeep.pay_owed(tx, npcs=False)
    _record_upkeep(tx, scene, said)


def _record_upkeep(tx: Transaction, scene: Story, said: list[str]) -> None:
    if upkeep.allow_conceding(tx) and not said:
        said = ["Anyone may concede again"]
    if said:
        tx.record(Category.SCENE, facts.Upkeep(), *said, on=scene)


def _close(tx: Transaction, said: list[str]) -> Story:
    conflict, now = roster.conflict_story(tx), tx.get_single(Conflict)
    fact = facts.ConflictEnd(now.exchange, tuple(roster.winners(tx)) if now.contest else ())
    score = roster.score(tx) if now.contest else ""
    for fighter in tx.get_all(Fighter):
        tx.change(fighter, None)
    tx.change(now, Conflict())
    if still_open := ", ".join(
        f"#{n}" for n in sorted(concessions.open_attacks(tx, Audience()))[:5]
    ):
        late = f"Still open: {still_open}. Stress marked there stays until it is cleared."
        tx.add_note(late)
    ends = f"{name_of(conflict.first(facts.ConflictStart))} ends"
    return tx.record(Category.CONFLICT, fact, ends, score, *said, on=conflict)


def name_of(start: facts.ConflictStart) -> str:
    """Return a conflict's title, or else "The conflict" or "The contest"."""
    return start.title or ("The contest" if start.contest else "The conflict")


def turn_of(story: Story) -> facts.TurnPassed:
    """Return the exchange, and who is up."""
    turn = facts.TurnPassed(1)
    for entry in story.standing:
        if isinstance(entry.fact, facts.TurnPassed):
            turn = entry.fact
        elif isinstance(entry.fact, facts.Left) and entry.fact.name == turn.name:
            turn = facts.TurnPassed(turn.exchange)
    return turn


def _moves(story: Story) -> list[Move]:
    if story.last(facts.ConflictEnd) or story.first(facts.ConflictStart).contest:
        return []
    turn = turn_of(story)
    if turn.player:
        return [Move(turns.PASS, "", (turn.player,), f"play {turn.name} and pass the turn")]
    return [Move(turns.PASS, "", turn.pickers, "pick who goes", narrators="pick who goes")]


def _resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    if not story.moves or tx.get_single(Conflict).origin != story.root.number:
        return []
    menu = [with_fields(each, verb=_PASS_FROM_HERE) for each in turns.picker(tx)]
    return [with_fields(story.moves[0], hidden=True, choice="-"), *menu]


def _order_of_turns(tx: Transaction, story: Story) -> str:
    is_running = tx.get_single(Conflict).origin == story.root.number
    return roster.initiatives(tx) if is_running else ""


def _headline(story: Story) -> str:
    start, ended = story.first(facts.ConflictStart), story.last(facts.ConflictEnd)
    if ended:
        won = f": {' and '.join(ended.winners)} wins" if ended.winners else ""
        return f"{name_of(start)} is over{won}"
    steps = [each for each in story.standing if not each.fact.anywhere]
    latest = steps[-1].fact
    together = [e.fact for e in steps if e.at == steps[-1].at and isinstance(e.fact, facts.Joined)]
    if isinstance(latest, facts.Joined) and len(together) > 1:
        return f"Joining in: {', '.join(each.name for each in together)}"
    if isinstance(latest, facts.Joined | facts.Left):
        return roster.describe(latest)
    return (
        turns.describe(latest)
        if isinstance(latest, facts.TurnPassed)
        else f"{name_of(start)} begins"
    )


def _summary(story: Story) -> str:
    start, ended = story.first(facts.ConflictStart), story.last(facts.ConflictEnd)
    if ended:
        return f"{_headline(story)}, after {text.count(ended.exchanges, 'exchange')}"
    return f"{name_of(start)}. {turns.describe(turn_of(story))}"


# A conflict has many cards, and an older one must not pass a later turn.
_PASS_FROM_HERE = with_fields(turns.PASS, any_revision=False)
KIND = StoryKind(
    roots=(facts.ConflictStart,),
    steps=(facts.Joined, facts.Left, facts.TurnPassed, facts.ConflictEnd),
    headline=_headline,
    moves=_moves,
    is_valid=any_order,
    summary=_summary,
    resolve_moves=_resolve_moves,
    background=_order_of_turns,
    outdates=lambda step, presser: not isinstance(step.fact, facts.Joined),
    journal=(facts.ConflictStart, facts.ConflictEnd),
)
