"""A game's GMs and settings, and splitting a thread off as a game of its own."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.mythic.chart import Ruleset
from bot.store.entry import Kind
from bot.store.pieces import Gm, Gms, Settings

DEFAULT_GMS = "anyone with Manage Channels, or a role called GM, Game Master or Storyteller"


def add_gm(turn: Turn, gm: Gm) -> Story:
    before = _gms_to_change(turn)
    if any(each.id == gm.id for each in before.named):
        raise Refusal(f"{gm_name(gm)} is already a GM here.")
    if len(before.named) >= limits.GMS:
        raise Refusal(f"A game names up to {limits.GMS} GMs. Remove one, or add a role instead.")
    turn.change(before, Gms((*before.named, gm)))
    if not before.named:
        turn.note = "From now on, only the GMs named with /gm add are GMs in this game."
    return turn.edit(Kind.GAME, f"{gm_name(gm)} is now a GM")


def remove_gm(turn: Turn, gm: Gm) -> Story:
    before = _gms_to_change(turn)
    rest = tuple(each for each in before.named if each.id != gm.id)
    if rest == before.named:
        raise Refusal(f"{gm_name(gm)} is not a named GM here. /gm list shows who is.")
    turn.change(before, Gms(rest))
    if not rest:
        turn.note = f"No GMs are named now, so a GM is {DEFAULT_GMS}."
    return turn.edit(Kind.GAME, f"{gm_name(gm)} is no longer a GM")


def gm_name(gm: Gm) -> str:
    return f"The {gm.name} role" if gm.role else gm.name


def _gms_to_change(turn: Turn) -> Gms:
    if turn.call.place.guild is None:
        raise Refusal("Everyone in a DM is a GM, so there is nobody to add or remove.")
    if not turn.call.manages_channel:
        turn.need_gm("change the GMs")
    return turn.the(Gms)


def configure(
    turn: Turn, ruleset: Ruleset | None, coop: bool | None, own_dice: bool | None
) -> Story:
    turn.need_gm("change the game's settings")
    before = turn.the(Settings)
    given = {"ruleset": ruleset, "coop": coop, "own_dice": own_dice}
    changed = {k: v for k, v in given.items() if v is not None and v != getattr(before, k)}
    if not changed:
        raise Refusal("That changes nothing. Give a new ruleset, coop or own_dice; see /game show.")
    turn.change(before, replace(before, **changed))
    return turn.edit(Kind.GAME, "Set " + ", ".join(f"{k} to {v}" for k, v in changed.items()))


def split(turn: Turn) -> Story:
    call = turn.call
    if call.parent is None:
        raise Refusal("Use /game split inside the thread or forum post that should be a game.")
    if turn.channel == call.place.channel:
        raise Refusal("This thread is already a game of its own.")
    if not turn.is_gm and not call.started_thread:
        raise Refusal("Only a GM, or whoever started this thread, can split it off.")
    settings, named = turn.the(Settings), turn.the(Gms).named if turn.is_gm else ()
    if call.started_thread and all(gm.id != turn.person.id for gm in named):
        named = (*named, Gm(turn.person.id, turn.person.name))
    turn.enter(call.place.channel)
    turn.change(None, settings, record=False)
    turn.change(None, Gms(named), record=False)
    turn.note = "It starts at chaos 5 with an empty log. Earlier rolls stay in the parent's game."
    return turn.edit(Kind.GAME, "This thread is now a game of its own")
