"""Works out what a void would do to each piece, and which later entries are in its way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bot import text
from bot.engine import merge
from bot.engine.merge import PartChange, Path
from bot.engine.piece_kinds import VoidRules, as_hidden, is_hidden
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.store import games, log
from bot.store.entry import Audience, Change, Entry
from bot.store.records import BasePiece, NamedPiece

# Every game waits while a void is worked out, so it reads no more later entries than this.
MOST_READ = 1_000


class TooOld(Exception):
    """Too much has happened since to tell what depends on an entry."""


class ReadBudget:
    """Counts the later entries that one void has read."""

    def __init__(self, tx: Transaction) -> None:
        self.tx, self._left = tx, MOST_READ

    def counted(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries, and raise `TooOld` once too many have been read."""
        for entry in entries:
            self._left -= 1
            if self._left < 0:
                raise TooOld
            yield entry

    def changing(self, key: str, after: int, voided: set[int]) -> list[Entry]:
        """Return the entries that changed a piece after this one, and would still stand."""
        later = log.changing_after(self.tx.db, self.tx.game, key, after)
        return list(self.counted(each for each in later if each.number not in voided))


@dataclass
class Plan:
    """What a void would do.

    Each change is from a piece as it is now. With any blockers, none of them can be made.
    """

    changes: list[Change] = field(default_factory=list)
    blockers: list[Entry] = field(default_factory=list)
    # A piece would be left invalid, and no void of anything else would help.
    impossible: bool = False
    # A piece that the void would have shown to players stays hidden.
    kept_hidden: bool = False


def changed_nothing(entry: Entry) -> bool:
    """Return whether an entry is bookkeeping that found everything as it should be."""
    alone = entry.root == entry.number and not entry.dice and not entry.by_hand
    return bool(entry.changes) and alone and not any(_edits(change) for change in entry.changes)


def make_plan(budget: ReadBudget, voided: list[Entry]) -> Plan:
    """Work out how to undo these entries, and nothing else."""
    made: dict[str, list[tuple[int, Change]]] = defaultdict(list)
    for entry in voided:
        for change in entry.changes:
            if change.before != change.after and _rules(budget.tx, change).reversible:
                made[change.key].append((entry.number, change))
    result, numbers = Plan(), {entry.number for entry in voided}
    for key, changes in made.items():
        _plan_piece(
            budget,
            result,
            changes,
            budget.changing(key, changes[0][0], numbers),
            numbers,
        )
    result.blockers += _find_broken_references(budget, result.changes, voided[0].number, numbers)
    return result


def _plan_piece(
    budget: ReadBudget,
    plan: Plan,
    made: list[tuple[int, Change]],
    later: list[Entry],
    voided: set[int],
) -> None:
    tx, key, rules = budget.tx, made[0][1].key, _rules(budget.tx, made[0][1])
    # Each part that was changed, and the first entry that changed it.
    mine = {edit: number for number, change in reversed(made) for edit in _edits(change)}
    clashes = [(entry, _clashes(tx, entry, key, mine)) for entry in later]
    # What can't be voided has had the last word.
    keep: set[Path] = {
        edit.path for entry, edits in clashes if not entry.fact.voidable for edit in edits
    }
    may_expire = {edit.path for edit in mine} <= {(field,) for field in rules.expiring}
    if may_expire and any(edits for _, edits in clashes):
        return
    if blockers := [
        entry for entry, edits in clashes if any(edit.path not in keep for edit in edits)
    ]:
        plan.blockers += blockers
        return
    now = result = _now(tx, made[-1][1])
    try:
        for _, change in reversed(made):
            result = merge.undo(change.before, change.after, result, keep)
    except ValueError:
        plan.impossible = True
        return
    if result and later and is_hidden(now) and not is_hidden(result):
        # What was added since was written for a piece that players could not see.
        result, plan.kept_hidden = as_hidden(result), True
    if result and result != now and (repair := tx.kinds.pieces[type(result)].repair):
        result = repair(tx, result, voided)
    if not is_valid(tx, result) and is_valid(tx, now):
        culprits = _find_blockers(tx, result, key, later)
        plan.blockers += culprits
        plan.impossible |= not culprits
    elif now and _was_only_created(tx, *made[0], voided):
        plan.changes.append(Change(now, None))
    elif result != now and (result or not made[0][1].piece.is_single()):
        plan.changes.append(Change(now, result))


def _was_only_created(tx: Transaction, number: int, change: Change, voided: set[int]) -> bool:
    """Return whether entry `number` created the piece, and no other standing entry touched it."""
    entry = log.get(tx.db, tx.game, number)
    if not (entry and change.before and _rules(tx, change).is_created_by(entry, change.before)):
        return False
    return all(
        entry.number in voided for entry in log.changing_after(tx.db, tx.game, change.key, 0)
    )


def _clashes(
    tx: Transaction, later: Entry, key: str, mine: dict[PartChange, int]
) -> list[PartChange]:
    """Return the parts that a later entry depends on, among those that were changed before it."""
    earlier = [edit for edit, number in mine.items() if number < later.number]
    changes = [change for change in later.changes if change.key == key]
    rules = _rules(tx, changes[0])
    if rules.is_overridden_by(later):
        return earlier
    theirs = {edit for change in changes for edit in _edits(change)}
    if not theirs and not changed_nothing(later):
        # It relied on the piece being there.
        return [edit for edit in earlier if not edit.path]
    # The order of moves matters only to an entry that sets the amount afresh.
    if not rules.is_reset_by(later, changes[0].piece):
        earlier = [edit for edit in earlier if not (edit.is_amount and edit in theirs)]
    return [edit for edit in earlier if any(map(edit.overlaps, theirs))]


def _find_blockers(
    tx: Transaction, invalid: BasePiece | None, key: str, later: list[Entry]
) -> list[Entry]:
    """Return the later entries that took what the void would now take away."""
    undoable = [
        (e, [c for c in e.changes if c.key == key and _edits(c)]) for e in later if e.fact.voidable
    ]
    if (
        invalid
        and invalid.amounts
        and (spent := [e for e, made in undoable if any(map(_spends, made))])
    ):
        return spent

    def mends(changes: list[Change]) -> bool:
        piece = invalid
        for change in reversed(changes):
            piece = merge.undo(change.before, change.after, piece)
        return is_valid(tx, piece)

    alone = [entry for entry, changes in undoable if changes and mends(changes)]
    return alone or [entry for entry, changes in undoable if changes]


def _find_broken_references(
    budget: ReadBudget, changes: list[Change], after: int, voided: set[int]
) -> list[Entry]:
    """Return the entries that removed a parent which the void needs, or added to one it removes."""
    tx, results = budget.tx, {change.key: change.after for change in changes}
    broken = set()
    for change in changes:
        parent = _parent_key(tx, change.after)
        is_new = parent and parent != _parent_key(tx, change.before)
        if is_new and not results.get(parent) and not games.get(tx.db, tx.game, parent):
            broken.add(parent)
    if removed := {key for key, piece in results.items() if piece is None}:
        for kind in (each for each in tx.kinds.pieces.values() if each.parent_key):
            orphans = (each for each in tx.get_all(kind.type) if _parent_key(tx, each) in removed)
            broken |= {orphan.key for orphan in orphans if results.get(orphan.key, orphan)}
    return [
        entry
        for key in sorted(broken)
        for entry in budget.changing(key, after, voided)
        if entry.fact.voidable
        and any(
            change.key == key and not (change.before and change.after) for change in entry.changes
        )
    ]


def _now(tx: Transaction, change: Change) -> BasePiece | None:
    piece = change.piece
    return tx.get_single(type(piece)) if piece.is_single() else games.get(tx.db, tx.game, piece.key)


def _parent_key(tx: Transaction, piece: BasePiece | None) -> str:
    find = tx.kinds.pieces[type(piece)].parent_key if piece else None
    return find(piece) if find else ""


def _rules(tx: Transaction, change: Change) -> VoidRules[Any]:
    return tx.kinds.pieces[type(change.piece)].voids


def _edits(change: Change) -> list[PartChange]:
    return list(merge.changes(change.before, change.after))


def _spends(change: Change) -> bool:
    """Return whether a change lowered one of a piece's own numbers, such as a pool's points."""
    amounts = change.piece.amounts if change.before and change.after else ()
    moves = ((getattr(change.before, name), getattr(change.after, name)) for name in amounts)
    return any(isinstance(was, int) and now < was for was, now in moves)


def is_valid(tx: Transaction, piece: BasePiece | None) -> bool:
    """Return whether a void may leave a piece like this, or none."""
    return piece is None or tx.kinds.is_valid(piece)


def check_room(tx: Transaction, number: int, audience: Audience, made: Iterable[Change]) -> None:
    """Refuse the void of entry `number` if it has just made too many, or two of one name."""
    for change in made:
        if not (piece := change.after):
            continue
        kind = tx.kinds.pieces[type(piece)]
        limit = kind.limit(tx, piece, audience) if kind.limit and not change.before else None
        if limit and limit.held > limit.most:
            raise Refusal(
                f"Voiding #{number} would bring back {limit.name}, past the limit of {limit.most}. "
                f"Make room with {limit.command}, and void it again."
            )
        is_new_name = getattr(change.before, "name", None) != getattr(piece, "name", None)
        if is_new_name and (name := _taken_name(tx, piece) or kind.shared_name(tx, piece)):
            raise Refusal(
                f"Voiding #{number} would leave two called {name}. "
                "Rename or remove the present one, and void it again."
            )


def _taken_name(tx: Transaction, piece: BasePiece) -> str:
    """Return a person's name if someone else now has it too."""
    if not isinstance(piece, NamedPiece) or not piece.is_person:
        return ""
    others = (person for person in tx.people() if person.id != piece.id)
    return piece.name if any(text.fold(one.name) == piece.sort_key for one in others) else ""
