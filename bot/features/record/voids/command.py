"""Voiding an entry."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from bot import text
from bot.engine.piece_kinds import Mentions, origin_of
from bot.engine.records import Void
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.record.voids import plan
from bot.features.record.voids.plan import ReadBudget, TooOld
from bot.store import log
from bot.store.entry import Audience, Category, Change, Entry
from bot.store.records import NamedPiece

_NEVER_VOIDED = (Category.VOID, Category.REVEAL)
_MOST_NAMED = 10
_BY_HAND = "Put it right with a new change instead."

_MOST_SENTENCES = 12


class _Blocked(Exception):
    """Later entries depend on the one to be voided. They are oldest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        by_number = {entry.number: entry for entry in entries}
        self.entries = [by_number[number] for number in sorted(by_number)]


def void(tx: Transaction, number: int, reason: str) -> Story:
    """Void an entry.

    Voiding a roll voids its steps with it. A step must be the last one.
    """
    tx.require_gm("void an entry")
    reason = text.required(reason, "reason")
    story = tx.story(number)
    budget = ReadBudget(tx)
    try:
        _void(budget, story, number, reason)
    except _Blocked as blocked:
        raise _explain_blockers(budget, number, reason, blocked.entries) from None
    except TooOld:
        raise Refusal(f"Too much has changed since #{number} to void it. {_BY_HAND}") from None
    return story


def _void(budget: ReadBudget, story: Story, number: int, reason: str) -> None:
    tx = budget.tx
    voided, changes = _undo(budget, story, number)
    if not changes and any(c.before != c.after for entry in voided for c in entry.changes):
        tx.note = tx.note or "What it changed has been replaced since, and stays as it is."
    if story.audience.reaches_beyond(tx.channel_audience):
        tx.add_note(f"The reason stays in this thread: {reason}")
    _record_void(tx, story, _fact(number, reason, story, tx.channel_audience), voided, changes)
    if number == story.root.number:
        _void_same_command(budget, story, reason)


def _fact(number: int, reason: str, story: Story, typed_in: Audience) -> Void:
    """Return a void's fact, without its reason if the story would take that to new readers."""
    return Void(number, "" if story.audience.reaches_beyond(typed_in) else reason)


def _record_void(
    tx: Transaction, story: Story, fact: Void, voided: list[Entry], changes: list[Change]
) -> list[str]:
    """Write the void's own entry, and return its sentences about what was undone."""
    sentences, mentions = describe(tx, changes, story.audience)
    tx.record(
        Category.VOID,
        fact,
        _numbers([entry.number for entry in voided]),
        fact.reason or "The reason was given in private",
        *sentences,
        on=story,
        about=[*story.root.about, *mentions.people],
        characters=[*story.root.characters, *mentions.characters],
    )
    return sentences


def _void_same_command(budget: ReadBudget, story: Story, reason: str) -> None:
    """Void what its command added to other stories, as a concession does to its conflict."""
    tx, said = budget.tx, []
    for entry in reversed(log.same_command(tx.db, tx.game, story.root)):
        if entry.void or entry.root in (entry.number, story.root.number):
            continue
        other = tx.story_of(entry)
        if not entry.fact.voidable:
            # Its card may tell of what is now void, so it is drawn again.
            tx.touched[entry.root] = other
            continue
        try:
            struck = _undo(budget, other, entry.number)
        except (_Blocked, TooOld):
            words = [f"#{entry.number} came with it, but stands, as play has moved on"]
        else:
            typed_in = Audience(
                tx.channel_audience.thread or story.audience.thread, story.audience.user
            )
            back = _record_void(tx, other, _fact(entry.number, reason, other, typed_in), *struck)
            words = [f"#{entry.number} came with it, and is void too", *back]
        if story.audience.sees(entry):
            said.append(" ".join(map(text.sentence, words)))
    tx.note = "\n".join(filter(None, [tx.note, *said[:_MOST_NAMED]]))


def _undo(budget: ReadBudget, story: Story, number: int) -> tuple[list[Entry], list[Change]]:
    """Mark and undo an entry and those that go with it. If it is blocked, nothing has changed."""
    tx, voided = budget.tx, _entries_to_void(story, number)
    undo = plan.make_plan(budget, voided)
    if blockers := [*undo.blockers, *_dependants(budget, story, voided)]:
        raise _Blocked(blockers)
    if undo.impossible:
        raise Refusal(f"What #{number} changed can no longer be changed back. {_BY_HAND}")
    if undo.kept_hidden:
        tx.note = "It has changed since it was hidden, so it stays hidden until a GM shows it."
    for change in undo.changes:
        tx.change(change.before, change.after)
    for before, after in ((change.before, change.after) for change in undo.changes):
        # What has come to share its id since must take the name that it has back.
        if isinstance(after, NamedPiece) and after.name != getattr(before, "name", None):
            tx.rename(after.ref, after.name)
    plan.check_room(tx, number, story.audience, undo.changes)
    # The void may just have changed who the GMs are.
    if not tx.is_gm:
        raise Refusal(
            f"Voiding #{number} would leave you no longer a GM here. "
            "Change the GMs with /gm add and /gm remove instead."
        )
    _mark(tx, story, [replace(entry, void=True) for entry in voided])
    return voided, undo.changes


def _entries_to_void(story: Story, number: int) -> list[Entry]:
    target = next(entry for entry in story.entries if entry.number == number)
    if target.void:
        raise Refusal(f"#{number} is already void.")
    if not target.fact.voidable:
        raise Refusal(f"#{number} can't be undone by a void. Make the change again instead.")
    standing = [entry for entry in story.standing if entry.category not in _NEVER_VOIDED]
    if target is story.root:
        return standing
    if later := [entry for entry in standing if entry.number > number and entry.fact.voidable]:
        act = story.kind.voided_together(story, later[-1])
        if act != [target, *later]:
            raise _Blocked(later)
        return act
    return story.kind.voided_together(story, target)


def _dependants(budget: ReadBudget, story: Story, voided: list[Entry]) -> list[Entry]:
    """Return the entries that the story's kind says depend on it.

    Entries about GMs and settings never do.
    """
    if voided[0] is not story.root:
        return []
    needy = (
        entry
        for entry in budget.counted(story.kind.dependants(budget.tx, story))
        if entry.root != story.root.number and entry.category is not Category.GAME
        if entry.fact.voidable and not plan.changed_nothing(entry)
    )
    return list(islice(needy, _MOST_NAMED + 1))


def _explain_blockers(
    budget: ReadBudget, number: int, reason: str, blockers: list[Entry]
) -> Refusal:
    """Return a refusal that names the voids which would clear the way.

    It finds them by making them, and raising the refusal rolls them all back.
    """
    tx, order = budget.tx, list[int]()
    more = taken_along = False
    stack = [number, _first_to_go(blockers)]
    try:
        while stack and not more:
            story = tx.story(stack[-1])
            try:
                # An earlier void may have taken it along.
                taken_along = all(entry.number != stack[-1] for entry in story.standing)
                if not taken_along:
                    _void(budget, story, stack[-1], reason)
                    if len(stack) > 1:
                        order.append(stack[-1])
                stack.pop()
            except _Blocked as blocked:
                stack.append(_first_to_go(blocked.entries))
                more = len(order) + len(stack) - 1 > _MOST_NAMED
    except TooOld:
        more = True
    except Refusal as refusal:
        if len(stack) == 1:
            return refusal
        return Refusal(
            f"#{number} can't be voided: later entries depend on it, and they can't all be "
            f"undone. {_BY_HAND}"
        )
    named = _numbers([entry.number for entry in blockers])
    because = f"#{number} can't be voided, because later entries depend on it: {named}."
    if more:
        begin = f" To void it anyway, begin with {_numbers(order)}." if order else ""
        return Refusal(f"{because} That is a lot to undo. {_BY_HAND}{begin}")
    in_order = ", in that order" if len(order) > 1 else ""
    if taken_along:
        return Refusal(f"{because} Void {_numbers(order)}{in_order}, and it goes too.")
    return Refusal(f"{because} First void {_numbers(order)}{in_order}.")


def _first_to_go(blockers: list[Entry]) -> int:
    """Return the newest blocker, or its root if that must go too and would take it along."""
    newest = blockers[-1]
    return newest.root if any(entry.number == newest.root for entry in blockers) else newest.number


def _numbers(numbers: list[int]) -> str:
    more = " and more" if len(numbers) > _MOST_NAMED else ""
    return ", ".join(f"#{number}" for number in numbers[:_MOST_NAMED]) + more


def _mark(tx: Transaction, story: Story, marked: list[Entry]) -> None:
    story.swap(marked)
    for entry in marked:
        log.mark(tx.db, tx.game, entry)


def describe(
    tx: Transaction, changes: list[Change], audience: Audience
) -> tuple[list[str], Mentions]:
    """Return the sentences for a void's changes, and whom they mention. Amounts come first."""

    def moves_an_amount(change: Change) -> bool:
        return bool(change.after and change.after.amounts)

    sentences, mentions = list[str](), Mentions()
    for change in sorted(changes, key=moves_an_amount, reverse=True):
        origin = origin_of(change.piece)
        if not origin or log.visible(tx.db, tx.game, [origin], audience):
            kind = tx.kinds.pieces[type(change.piece)]
            sentences += kind.describe_void(change.before, change.after, mentions)
    if (more := len(sentences) - _MOST_SENTENCES) > 1:
        sentences[_MOST_SENTENCES:] = [f"{more} more changes are undone"]
    return sentences, mentions
