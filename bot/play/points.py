"""Fate points. They belong to a player, so they work with no character."""

from bot import limits, text
from bot.errors import Refusal
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.harm import Slot
from bot.store import facts
from bot.store.entry import Kind
from bot.store.pieces import STARTING_POINTS, Character, Points
from bot.store.values import Person


def of(turn: Turn, player: Person) -> Points:
    return turn.get(Points, player.id) or Points(player, STARTING_POINTS)


def everyone(turn: Turn) -> list[Points]:
    """This person first, then whoever has a character or has used a point."""
    players = [turn.person, *(each.owner for each in turn.every(Character))]
    known = {player.id: Points(player, STARTING_POINTS) for player in players}
    return list((known | {each.player.id: each for each in turn.every(Points)}).values())


def adjust(turn: Turn, player: Person, by: int) -> int:
    before = of(turn, player)
    if before.points + by < 0:
        has = text.count(before.points, "fate point")
        raise Refusal(f"{player.name} has {has}, too few for that. A compel or refresh earns more.")
    turn.change(before, Points(player, before.points + by))
    return before.points + by


def spend(turn: Turn, reason: str | None) -> Story:
    return _log(turn, turn.person, -1, "spends 1", text.optional(reason, "reason"))


def give(turn: Turn, player: Person, amount: int, reason: str | None) -> Story:
    turn.need_gm("give fate points")
    if not 0 < abs(amount) <= limits.RATING:
        raise Refusal(f"Give 1 to {limits.RATING} points, or take them with a negative amount.")
    verb = f"{'gains' if amount > 0 else 'loses'} {abs(amount)}"
    return _log(turn, player, amount, verb, text.optional(reason, "reason"))


def concede(turn: Turn, consequences: int) -> Story:
    if not 0 <= consequences <= len(Slot):
        raise Refusal(f"A character takes 0 to {len(Slot)} consequences in one conflict.")
    taken = f"Took {text.count(consequences, 'consequence')}" if consequences else ""
    return _log(turn, turn.person, 1 + consequences, "concedes", taken)


def compel(turn: Turn, player: Person, wording: str) -> Story:
    turn.need_gm("compel")
    wording = text.required(wording, "compel")
    line = f"Compel: {text.sentence(player.name)} {text.sentence(wording)}"
    return turn.begin(Kind.POINTS, facts.Compel(player, wording), line)


def answer_compel(turn: Turn, story: Story, accepted: bool) -> Story:
    offer = story.root.fact
    assert isinstance(offer, facts.Compel)
    by, verb = (1, "accepts the compel") if accepted else (-1, "refuses the compel")
    return _log(turn, offer.player, by, verb, "", story)


def refresh(turn: Turn) -> Story:
    turn.need_gm("refresh fate points")
    characters, raised = turn.every(Character), []
    for each in everyone(turn):
        own = [sheet.refresh for sheet in characters if sheet.owner.id == each.player.id]
        gain = max(max(own, default=STARTING_POINTS) - each.points, 0)
        # Even a gain of 0 is recorded: it rests on the points that they had.
        after = adjust(turn, each.player, gain)
        if gain:
            raised.append(f"{each.player.name} {each.points} → {after}")
    line = f"Points: Refresh. {', '.join(raised) or 'Nobody was below their refresh'}."
    return turn.begin(Kind.POINTS, facts.Refresh(), line)


def _log(
    turn: Turn, player: Person, by: int, verb: str, reason: str, on: Story | None = None
) -> Story:
    after = adjust(turn, player, by)
    return turn.edit(Kind.POINTS, f"{player.name} {verb}: {after - by} → {after}", reason, on)
