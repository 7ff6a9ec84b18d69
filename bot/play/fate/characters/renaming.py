"""Giving a character a new name, along with all that is kept under the old one."""

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import lookup, ownership, sheet_entries
from bot.play.fate.checks import open_checks
from bot.play.fate.checks.state import CheckState
from bot.store import wait_index
from bot.store.entry import Category
from bot.store.facts.characters import SheetRenamed
from bot.store.pieces import Piece
from bot.store.pieces.conflicts import Conceded, Fighter
from bot.store.pieces.fate import Aspect, Character, Owed, Points

# A check that is older than this many of its player's other prompts does not hold up a rename.
_RECENT = 100


def rename(tx: Transaction, name: str, new_name: str) -> Story:
    """Rename a character. Old entries keep the old name, and /history finds them under the new."""
    before, new_name = lookup.find_controlled(tx, name), text.name(new_name)
    was, other = before.name, tx.get(Character, new_name) or tx.get(Fighter, new_name)
    _refuse_if_busy(tx, before)
    if other and (other != before or new_name == was):
        raise Refusal(f"There is already someone called {other.name}. Pick another name.")
    former = before.former_names | {was: tx.next_number}
    if len(former) > limits.RENAMES:
        raise Refusal(f"A character can be renamed {limits.RENAMES} times.")
    after = replace(before, name=new_name, former_names=former)
    _move(tx, before, after)
    theirs: list[Points | Owed | Conceded]
    theirs = [*tx.get_all(Points), *tx.get_all(Owed), *tx.get_all(Conceded)]
    for piece in theirs:
        if piece.character == was:
            _move(tx, piece, replace(piece, character=new_name))
    for aspect in tx.get_all(Aspect):
        if aspect.on == was:
            tx.change(aspect, replace(aspect, on=new_name))
    fact = SheetRenamed(new_name, was)
    said = sheet_entries.describe(fact)
    return tx.record(
        Category.CHARACTER, fact, said, about=[after.owner], characters=[new_name, was]
    )


def _move(tx: Transaction, before: Piece, after: Piece) -> None:
    """Change a piece, whose key may hold the name."""
    if before.key == after.key:
        tx.change(before, after)
    else:
        tx.change(None, after)
        tx.change(before, None)


def _refuse_if_busy(tx: Transaction, sheet: Character) -> None:
    """Refuse while a conflict or an open check knows the character by their present name."""
    if tx.get(Fighter, sheet.name):
        raise Refusal(f"{sheet.name} is in the conflict. Rename them when it is over.")
    player = ownership.player_of(tx, sheet).id
    roots = wait_index.roots_waiting_on(tx.db, tx.game, player, tx.user_audience, _RECENT)
    for story in open_checks.among(tx, roots):
        root, state = story.root.number, CheckState.of(story)
        if state and sheet.name in (state.check.throw.character, state.check.target):
            raise Refusal(
                f"#{root} is still open for {sheet.name}. Settle it, and then rename them."
            )
