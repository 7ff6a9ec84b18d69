"""What becomes of a character's open checks when someone else comes to play them."""

from bot import text
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import ownership
from bot.play.fate.checks import hits
from bot.play.fate.checks.state import CheckState
from bot.store import wait_index
from bot.store.entry import Category
from bot.store.facts import checks as facts
from bot.store.pieces.fate import Character
from bot.store.values import Person

# A character's prompts that are older than this many of their player's others stay with a GM.
_RECENT = 100


def follow_owner(tx: Transaction, sheet: Character, former: Person) -> None:
    """Make the checks that wait on a character's former player wait on the new one."""
    for root in wait_index.roots_waiting_on(
        tx.db, tx.game, former.id, tx.channel_audience, _RECENT
    ):
        story = tx.story(root)
        state = CheckState.of(story)
        for side, person in enumerate(state.people() if state else ()):
            if (
                state
                and person.id == former.id
                and text.fold(state.character(side)) == text.fold(sheet.name)
            ):
                line = f"Handed over: {sheet.owner.marked} now plays {text.sentence(sheet.name)}"
                fact = facts.HandedOver(side, sheet.owner)
                tx.add_step(story, Category.CHECK, fact, line, about=[sheet.owner])


def check_presser(tx: Transaction, story: Story) -> None:
    """Refuse someone whose only part in a check was to run an NPC, if they are a GM no longer."""
    state = CheckState.of(story)
    if state is None or tx.is_gm:
        return
    sides = (side for side, person in enumerate(state.people()) if person.id == tx.person.id)
    sheets = [hits.sheet_of(tx, state, side) for side in sides]
    if sheets and all(each and ownership.belongs_to_gms(tx, each) for each in sheets):
        tx.require_gm("act for an NPC")
