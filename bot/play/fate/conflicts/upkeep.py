"""What the start and the end of a scene or a conflict do to stress, boosts and points."""

from collections import Counter

from msgspec.structs import replace

from bot import text
from bot.play.engine.stories import Transaction
from bot.play.fate import aspects
from bot.play.fate.characters import ownership
from bot.play.fate.points import pools
from bot.rules.systems import System
from bot.store.entry import Audience
from bot.store.pieces.conflicts import Conceded
from bot.store.pieces.fate import Aspect, Character, Owed, Stress


def clear_hidden_boosts(tx: Transaction) -> None:
    """Remove the hidden boosts.

    Each goes on its own hidden story. Call it before changing anything else.
    """
    public = aspects.in_play(tx, Audience())
    for boost in tx.get_all(Aspect):
        if boost.boost and boost not in public:
            aspects.take_out_of_play(tx, boost)


def clear_up(tx: Transaction) -> list[str]:
    """Clear every character's stress and the public boosts. Returns what to say."""
    cleared, back = [], []
    for before in tx.get_all(Character):
        stress = {track: Stress(each.boxes) for track, each in before.stress.items()}
        returns = before.taken_out and ownership.is_player_character(tx, before)
        after = replace(before, stress=stress, taken_out=before.taken_out and not returns)
        if after != before:
            tx.change(before, after)
            cleared += [before.name] if stress != before.stress else []
            back += [before.name] if returns else []
    boosts = [each for each in aspects.in_play(tx, Audience()) if each.boost]
    for boost in boosts:
        tx.change(boost, None)
    said = {
        "Stress clears": cleared,
        "Boosts are gone": [each.name for each in boosts],
        "No longer taken out": back,
    }
    return [f"{what}: {', '.join(names)}" for what, names in said.items() if names]


def allow_conceding(tx: Transaction) -> bool:
    """Let a concession pay again, and return whether that changed anything."""
    marks = tx.get_all(Conceded)
    for mark in marks:
        tx.change(mark, None)
    return bool(marks)


def pay_owed(tx: Transaction, *, npcs: bool) -> list[str]:
    """Hand over the points of hostile invokes and NPCs' concessions, and return what to say."""
    paid: Counter[tuple[str, str]] = Counter()
    for owed in tx.get_all(Owed):
        sheet = tx.get(Character, owed.character) if owed.character else None
        is_npcs = owed.conceded or (sheet and not ownership.is_player_character(tx, sheet))
        if npcs or not is_npcs:
            tx.change(owed, None)
            pools.adjust(tx, owed.player, owed.points, owed.character)
            why = "concessions" if owed.conceded else "invokes"
            paid[owed.character or owed.player.marked, why] += owed.points
    return [
        f"{who} gains {text.count(n, 'fate point')} for {why}" for (who, why), n in paid.items()
    ]


def refill_gm(tx: Transaction) -> list[str]:
    """Give the GM a point for each player character, unless they play one, and say so."""
    party = [each for each in ownership.player_characters(tx) if each.system is System.FATE]
    if not party or not tx.is_gm or any(each.owner.id == tx.person.id for each in party):
        return []
    pools.adjust(tx, tx.person, len(party) - pools.pool_of(tx, tx.person).points)
    return [f"The GM has {text.count(len(party), 'fate point')}, one for each player character"]
