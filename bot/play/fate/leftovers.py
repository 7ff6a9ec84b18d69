"""The aspects and consequences that a scene leaves behind, for its last card to clear."""

from bot import text
from bot.errors import Refusal
from bot.play.engine.forms import Option
from bot.play.engine.stories import Story, Transaction
from bot.play.fate import aspects
from bot.play.fate.characters import injuries
from bot.rules.harm import Slot
from bot.store.pieces.fate import Aspect, Character
from bot.store.pieces.oracle import Scene


def options(tx: Transaction, ending: Story) -> list[Option]:
    """Return a menu of all that may be over: consequences, and then aspects, newest first."""
    return list(_found(tx, ending))


def clear(tx: Transaction, ending: Story, picked: list[str]) -> Story:
    """Clear what was picked from that menu, as steps of the scene's end."""
    chosen = [each for option, each in _found(tx, ending).items() if option.value in picked]
    if not chosen:
        raise Refusal("That has been cleared or changed since, so nothing was done.")
    for each in chosen:
        if isinstance(each, Aspect):
            aspects.take_out_of_play(tx, each, on=ending)
        else:
            injuries.recover(tx, each[0], None, each[1], on=ending)
    return ending


def _found(tx: Transaction, ending: Story) -> dict[Option, Aspect | tuple[str, Slot]]:
    found: dict[Option, Aspect | tuple[str, Slot]] = {}
    # Once the next scene has begun, a consequence may be one of its own.
    for sheet in () if tx.get_single(Scene).open else tx.get_all(Character):
        for slot, wording in sheet.consequences.items():
            # With its wording in the value, an old menu can't clear a later wound in that slot.
            value = text.tag(f"{sheet.key}/{slot}/{wording}")
            about = f"{sheet.name}'s {slot.lower()} consequence, if it has healed"
            if slot is not Slot.EXTREME:
                found[Option(value, wording, about)] = sheet.name, slot
    for each in aspects.in_play(tx, ending.audience):
        if each.origin < ending.root.number and not each.consequence:
            found[Option(each.identity, each.name, "Aspect")] = each
    return found
