"""What the start and the end of a scene or a conflict do to stress, boosts and points."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Option
from bot.engine.stories import Story, Transaction
from bot.features.characters import ownership
from bot.features.oracle.records import Scene
from bot.rules.harm import Slot
from bot.store.entry import Audience
from bot.systems.fate import aspects, injuries, points
from bot.systems.fate.checks import state
from bot.systems.fate.records import Aspect, Conceded, Owed
from bot.systems.fate.sheet import FateSheet, Stress


def before_scene(tx: Transaction) -> list[str]:
    """Refill the GM's points, and pay what is owed."""
    return _and_allow_conceding(tx, _refill_gm(tx) + _pay_owed(tx, npcs=True))


def after_scene(tx: Transaction) -> list[str]:
    """Clear stress and boosts, and pay what is owed to players."""
    return _and_allow_conceding(tx, _clear_up(tx) + _pay_owed(tx, npcs=False))


def after_conflict(tx: Transaction, *, was_contest: bool) -> list[str]:
    """Clear stress and boosts, and pay what is owed unless a scene will at its own end."""
    said = [] if was_contest else _clear_up(tx)
    return said if tx.get_single(Scene).open else said + _pay_owed(tx, npcs=True)


def leftovers(tx: Transaction, ending: Story) -> dict[Option, Callable[[], object]]:
    """Return all that may be over: consequences, and then aspects, newest first."""
    found: dict[Option, Callable[[], object]] = {}
    # Once the next scene has begun, a consequence may be one of its own.
    for sheet in () if tx.get_single(Scene).open else tx.get_all(FateSheet):
        for slot, wording in sheet.consequences.items():
            # With its wording in the value, an old menu can't clear a later wound in that slot.
            value = text.tag(f"{sheet.key}/{slot}/{wording}")
            about = f"{sheet.name}'s {slot.lower()} consequence, if it has healed"
            if slot is not Slot.EXTREME:
                recover = partial(injuries.recover, tx, sheet.name, None, slot, on=ending)
                found[Option(value, wording, about)] = recover
    for aspect in aspects.in_play(tx, ending.audience):
        if aspect.origin < ending.root.number and not aspect.consequence:
            remove = partial(aspects.take_out_of_play, tx, aspect, on=ending)
            found[Option(aspect.identity, aspect.name, "Aspect")] = remove
    return found


def _and_allow_conceding(tx: Transaction, said: list[str]) -> list[str]:
    return ["Anyone may concede again"] if allow_conceding(tx) and not said else said


def _clear_hidden_boosts(tx: Transaction) -> None:
    """Remove each hidden boost, as a step of its own hidden story."""
    public = aspects.in_play(tx, Audience())
    for boost in tx.get_all(Aspect):
        if boost.boost and boost not in public:
            aspects.take_out_of_play(tx, boost)


def _clear_up(tx: Transaction) -> list[str]:
    """Clear every character's stress and all boosts, and return what to say."""
    # These write entries of their own, so they come before any other change.
    _clear_hidden_boosts(tx)
    if still_open := sorted(state.open_attacks(tx, Audience()))[:5]:
        numbers = ", ".join(f"#{number}" for number in still_open)
        tx.add_note(f"Still open: {numbers}. Stress marked there stays until it is cleared.")
    cleared, back = [], []
    for before in tx.get_all(FateSheet):
        stress = {track: Stress(each.boxes) for track, each in before.stress.items()}
        returns = before.taken_out and not before.npc
        after = replace(before, stress=stress, taken_out=before.taken_out and not returns)
        if after != before:
            tx.change(before, after)
            cleared += [before.name] if stress != before.stress else []
            back += [before.name] if returns else []
    boosts = [aspect for aspect in aspects.in_play(tx, Audience()) if aspect.boost]
    for boost in boosts:
        tx.change(boost, None)
    said = {
        "Stress clears": cleared,
        "Boosts are gone": [boost.name for boost in boosts],
        "No longer taken out": back,
    }
    return [f"{what}: {', '.join(names)}" for what, names in said.items() if names]


def allow_conceding(tx: Transaction) -> bool:
    """Let a concession pay again, and return whether that changed anything."""
    marks = tx.get_all(Conceded)
    for mark in marks:
        tx.change(mark, None)
    return bool(marks)


def _pay_owed(tx: Transaction, *, npcs: bool) -> list[str]:
    """Hand over the points of hostile invokes and NPCs' concessions, and return what to say."""
    paid: Counter[tuple[str, str]] = Counter()
    for owed in tx.get_all(Owed):
        sheet = tx.find(FateSheet, owed.character)
        is_npcs = owed.conceded or (sheet and sheet.npc)
        if npcs or not is_npcs:
            tx.change(owed, None)
            points.adjust(tx, owed.player, owed.points, owed.character)
            why = "concessions" if owed.conceded else "invokes"
            paid[owed.character.name or owed.player.marked, why] += owed.points
    return [
        f"{who} gains {text.count(n, 'fate point')} for {why}" for (who, why), n in paid.items()
    ]


def _refill_gm(tx: Transaction) -> list[str]:
    """Give the GM a point for each player character, unless they play one, and say so."""
    party = ownership.player_characters(tx, FateSheet)
    if not party or not tx.is_gm or any(sheet.owner.id == tx.person.id for sheet in party):
        return []
    points.adjust(tx, tx.person, len(party) - points.pool_of(tx, tx.person).points)
    return [f"The GM has {text.count(len(party), 'fate point')}, one for each player character"]
