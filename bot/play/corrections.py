"""Voiding an entry, and revealing a hidden one."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play import points
from bot.play.story import Story
from bot.play.turn import Turn
from bot.store import facts, log
from bot.store.entry import Audience, Change, Entry, Kind
from bot.store.pieces import Points

_TRACES = (Kind.VOID, Kind.REVEAL)
_MOST_NAMED = 10


def void(turn: Turn, number: int, reason: str) -> Story:
    """Voiding a roll voids its steps with it. A step goes alone, and only if it is the last."""
    turn.need_gm("void an entry")
    reason, story = text.required(reason, "reason"), turn.story(number)
    doomed = _doomed(story, number)
    _refuse_if_needed(number, _dependents(turn, doomed))
    _undo(turn, number, [change for entry in doomed for change in entry.changes])
    _mark(turn, story, [replace(entry, void=True) for entry in doomed])
    line = f"Void: {_numbers(doomed)}. {text.sentence(reason)}"
    return turn.add(story, Kind.VOID, facts.Void(number, reason), line)


def reveal(turn: Turn, number: int) -> Story:
    story = turn.story(number)
    root = story.root
    if story.audience == Audience():
        raise Refusal(f"#{number} is not hidden. /entry show posts it again.")
    if root.secret_to != turn.person.id:
        turn.need_gm("reveal what is not their own secret")
    # Inside its private thread, a secret is revealed to that thread alone.
    thread = root.private_thread if root.private_thread == turn.here.thread else None
    if thread and not root.secret_to:
        raise Refusal(f"This thread already sees #{number}. Reveal it from the main channel.")
    opened = [replace(entry, secret_to=None, private_thread=thread) for entry in story.entries]
    _mark(turn, story, opened)
    return turn.add(story, Kind.REVEAL, facts.Reveal(), f"Reveal: #{root.number}.")


def _doomed(story: Story, number: int) -> list[Entry]:
    target = next(entry for entry in story.entries if entry.number == number)
    if target.void:
        raise Refusal(f"#{number} is already void.")
    if target.kind in _TRACES or (isinstance(target.fact, facts.Edit) and not target.changes):
        raise Refusal(f"#{number} can't be undone by a void. Make the change again instead.")
    standing = [entry for entry in story.standing if entry.kind not in _TRACES]
    if target is story.root:
        return standing
    later = [entry for entry in standing if entry.number > number]
    # The last acceptance and the result that it brings about are one act.
    if isinstance(target.fact, facts.Result) and target.fact.choice is None:
        before = standing[standing.index(target) - 1]
        if isinstance(before.fact, facts.Accept) and not later:
            return [before, target]
    _refuse_if_needed(number, later)
    return [target]


def _dependents(turn: Turn, doomed: list[Entry]) -> Iterable[Entry]:
    first, numbers = doomed[0], {entry.number for entry in doomed}
    if isinstance(first.fact, facts.SceneStart):
        later = log.standing_in_scene(turn.db, turn.game, first.fact.scene, first.number)
        yield from (entry for entry in later if entry.number not in numbers)
    made = [(entry.number, c) for entry in doomed for c in entry.changes if c.before != c.after]
    for entry in log.changing_after(turn.db, turn.game, first.number) if made else ():
        if entry.number not in numbers and any(
            entry.number > number and _rests_on(entry, change) for number, change in made
        ):
            yield entry


def _rests_on(entry: Entry, change: Change) -> bool:
    touched = [each for each in entry.changes if each.key == change.key]
    if isinstance(change.after, Points):
        # Points are undone by amount, so their order matters only to a refresh.
        return bool(touched) and isinstance(entry.fact, facts.Refresh)
    return any(change.before is None or each.before != each.after for each in touched)


def _undo(turn: Turn, number: int, changes: list[Change]) -> None:
    refunds: dict[str, tuple[Points, int]] = {}
    for change in reversed(changes):
        if isinstance(change.before, Points) and isinstance(change.after, Points):
            _, so_far = refunds.get(change.key, (change.after, 0))
            refunds[change.key] = change.after, so_far + change.before.points - change.after.points
        elif change.before != change.after:
            turn.change(change.after, change.before)
    for key, (held, amount) in refunds.items():
        now = points.of(turn, held.player)
        if now.points + amount < 0:
            later = log.changing_after(turn.db, turn.game, number)
            _refuse_if_needed(number, (entry for entry in later if _spends(entry, key)))
        if amount:
            points.adjust(turn, now.player, amount)


def _spends(entry: Entry, key: str) -> bool:
    return any(
        isinstance(each.before, Points)
        and isinstance(each.after, Points)
        and each.key == key
        and each.after.points < each.before.points
        for each in entry.changes
    )


def _refuse_if_needed(number: int, dependents: Iterable[Entry]) -> None:
    if found := list(islice(dependents, _MOST_NAMED + 1)):
        more = " and more" if len(found) > _MOST_NAMED else ""
        raise Refusal(
            f"#{number} can't be voided, because later entries depend on it: "
            f"{_numbers(found[:_MOST_NAMED])}{more}. Void those first, newest first."
        )


def _numbers(entries: list[Entry]) -> str:
    return ", ".join(dict.fromkeys(f"#{entry.number}" for entry in entries))


def _mark(turn: Turn, story: Story, marked: list[Entry]) -> None:
    by_number = {entry.number: entry for entry in marked}
    story.entries = [by_number.get(entry.number, entry) for entry in story.entries]
    for entry in marked:
        log.mark(turn.db, turn.game, entry)
