"""What becomes of a character's open rolls when someone else comes to play them."""

from bot import text
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import ownership
from bot.play.fate.checks import hits
from bot.play.fate.checks.state import CheckState
from bot.play.fate.conflicts import turns
from bot.store import wait_index
from bot.store.facts import checks as facts
from bot.store.pieces.fate import Character
from bot.store.values import Person

# A character's prompts that are older than this many of their player's others stay with a GM.
_RECENT = 100


def follow_player(tx: Transaction, name: str, former: Person, new: Person) -> None:
    """Make the rolls that wait on a character's former player wait on the new one."""
    for root in wait_index.roots_waiting_on(
        tx.db, tx.game, former.id, tx.channel_audience, _RECENT
    ):
        story = tx.story(root)
        for side, (person, character) in enumerate(story.kind.sides(story)):
            if person.id == former.id and text.fold(character) == text.fold(name):
                line = f"Handed over: {new.marked} now plays {text.sentence(name)}"
                tx.add_step(
                    story, story.root.category, facts.HandedOver(side, new), line, about=[new]
                )


def sides(story: Story) -> list[tuple[Person, str]]:
    """Return the player and the character on each side of a check."""
    state = CheckState.of(story)
    return (
        [(who, state.character(side)) for side, who in enumerate(state.people())] if state else []
    )


def follow_gms(tx: Transaction, change: Story) -> Story:
    """After a change of GMs, give the turns and checks of a former GM's NPCs to a present one."""
    awaited = wait_index.people(tx.db, tx.game)
    for sheet in tx.get_all(Character):
        if (
            sheet.owner.id in awaited
            and (new := ownership.player_of(tx, sheet)).id != sheet.owner.id
        ):
            turns.follow_owner(tx, sheet.name)
            follow_player(tx, sheet.name, sheet.owner, new)
    return change


def check_presser(tx: Transaction, story: Story) -> None:
    """Refuse someone whose only part in a check was to run an NPC, if they are a GM no longer."""
    state = CheckState.of(story)
    if state is None or tx.is_gm:
        return
    sides = (side for side, person in enumerate(state.people()) if person.id == tx.person.id)
    sheets = [hits.sheet_of(tx, state, side) for side in sides]
    if sheets and all(each and ownership.belongs_to_gms(tx, each) for each in sheets):
        tx.require_gm("act for an NPC")
