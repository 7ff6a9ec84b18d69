"""Ending a scene, and the card from which it is tidied up and the next one begun."""

from collections.abc import Callable

from msgspec.structs import replace

from bot import limits, text
from bot.engine.forms import Answers, Field, Form, Option
from bot.engine.records import Settings
from bot.engine.stories import CHOICE, Move, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import systems
from bot.features.oracle import chaos, lists, records, scenes
from bot.features.oracle.records import Upkeep
from bot.features.turns import lifecycle, roster
from bot.rules.mythic.events import ListKind
from bot.rules.mythic.scenes import Control, chaos_after
from bot.store import log, wait_index
from bot.store.entry import Audience, Category
from bot.text import prose

_MOST_CLOSED = 100
_BOXES = {kind: f"text_{kind.lower()}" for kind in ListKind}


def end(tx: Transaction, control: Control | None, summary: str | None = None) -> Story:
    """End the scene, and move chaos."""
    tx.require_narrator("end a scene")
    summary = prose.optional(summary, "summary")
    scene, cf = tx.get_single(records.Scene), tx.get_single(records.Chaos).cf
    if not scene.open:
        over = f"Scene {scene.number} has already ended" if scene.number else "No scene is running"
        raise Refusal(f"{over}, so chaos stays at {cf}. /scene start begins the next.")
    if control is None and tx.get_single(Settings).oracle:
        kept = f" Your summary: {summary}" if summary else ""
        raise Refusal(
            "Give control, which moves chaos: In control, Out of control or Mixed. If your group "
            f"doesn't use that, /game set oracle:False stops me asking.{kept}"
        )
    tx.change(scene, replace(scene, open=False))
    after = chaos_after(control, cf) if control else cf
    stays = f" Chaos stays at {cf}." if control and after == cf else ""
    line = f"{_describe_end(scene.number, control)}{stays}"
    story = tx.begin_story(Category.SCENE, records.SceneEnd(scene.number, control, summary), line)
    if after != cf:
        tx.add_step(story, Category.CHAOS, *chaos.move(tx, after, f"End of scene {scene.number}"))
    said = [lifecycle.close(tx).headline] if roster.running(tx) else []
    said += [words for system in systems.every(tx) for words in system.scene_ends(tx)]
    if said:
        tx.record(Category.SCENE, Upkeep(), *said, on=story)
    _close_prompts(tx, scene.number)
    return story


def _describe_end(scene: int, control: Control | None) -> str:
    return f"Scene {scene} ends: {control}." if control else f"Scene {scene} ends."


def _close_prompts(tx: Transaction, scene: int) -> None:
    """End the waits on the narrators that matter only while their scene lasts, and say so."""
    groups, closed = (wait_index.GMS, wait_index.NARRATORS), []
    for root in wait_index.roots(tx.db, tx.game, Audience(gm=True), groups, _MOST_CLOSED):
        entry = log.get(tx.db, tx.game, root)
        if not entry or entry.scene != scene:
            continue
        story = tx.story_of(entry)
        if lapse := next((move.verb.lapse for move in story.moves if move.waits), None):
            lapse(tx, story)
            closed += [f"#{root}"] if tx.channel_audience.sees(entry) else []
    if closed:
        numbers = text.clip(", ".join(reversed(closed)), limits.NAME)
        said = (
            f"No longer waiting for a canon check or a cost: {numbers}. Their buttons still work."
        )
        tx.add_note(said)


def _lists_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    hint = "Everyone can see the lists. Put ; between several"
    fields = [
        Field(_BOXES[kind], f"Add {kind.lower()}", hint, limit=limits.TEXT) for kind in ListKind
    ]
    listed = [item for kind in ListKind for item in lists.items(tx, kind)]
    if options := [Option(str(item.id), item.name, item.list) for item in listed]:
        fields += [
            Field("resolved", "Resolve one", "/list show can resolve any other", options=options),
            Field("text", "How did it end?", "It goes in the journal", limit=limits.TEXT),
        ]
    return Form("Update lists", fields)


def _update_lists(tx: Transaction, story: Story, answers: Answers) -> Story:
    """Write each change as a story of its own, so that it is told when it was made."""
    changed, tx.default_scene = [], tx.get_single(records.Scene).number
    if picked := answers.get("resolved"):
        changed.append(lists.resolve(tx, lists.require(tx, picked), answers["text"]))
    elif answers.get("text", "").strip():
        raise Refusal("Pick the thread or character that ended that way.")
    typed = {kind: answers[box] for kind, box in _BOXES.items() if answers[box].strip()}
    changed += [lists.add_several(tx, kind, names) for kind, names in typed.items()]
    if not changed:
        raise Refusal("That form was empty, so the lists are as they were.")
    if story.audience.reaches_beyond(tx.channel_audience):
        # What a private thread did is kept off a card that others read.
        tx.add_note("The lists are updated. /list show has them.")
    numbers = tuple(change.root.number for change in changed)
    line = f"The lists are updated in {', '.join(f'#{number}' for number in numbers)}"
    return tx.record(Category.SCENE, records.ListsUpdated(numbers), line, on=story)


def _list_changes(tx: Transaction, story: Story) -> str:
    """Return what this card has done to the lists, as far as that still stands."""
    numbers = (number for update in story.every(records.ListsUpdated) for number in update.numbers)
    roots = filter(None, (log.get(tx.db, tx.game, number) for number in numbers))
    shown = (root for root in roots if story.audience.sees(root) and not root.void)
    return " ".join(tx.story_of(root).summary for root in shown)


def _leftovers(tx: Transaction, story: Story) -> dict[Option, Callable[[], object]]:
    offered = (system.leftovers(tx, story) for system in systems.every(tx))
    return {option: clear for menu in offered for option, clear in menu.items()}


def _clear(tx: Transaction, story: Story, answers: Answers) -> Story:
    picked = answers.get(CHOICE, "").split(",")
    for option, clear in _leftovers(tx, story).items():
        if option.value in picked:
            clear()
    return story


def _next_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    return Form("Next scene", [Field("text", "The scene that you expect", required=True)])


def _start_next(tx: Transaction, story: Story, answers: Answers) -> Story:
    # So that its card is drawn again, without this button.
    tx.touched[story.root.number] = story
    return scenes.start(tx, answers["text"], None)


_UPDATE_LISTS = Verb("lists", _update_lists, _lists_form, any_revision=True)
_CLEAR = Verb("clear", _clear, any_revision=True)
_NEXT_SCENE = Verb("next_scene", _start_next, _next_form, any_revision=True)


def _moves(story: Story) -> list[Move]:
    return [Move(_UPDATE_LISTS, "Update lists", narrators="change the lists")]


def _resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    """Add the menu of leftovers until another scene ends, and Next scene until one begins."""
    ended, now, moves = (
        story.first(records.SceneEnd).scene,
        tx.get_single(records.Scene),
        story.moves,
    )
    if now.number == ended:
        moves = [*moves, Move(_NEXT_SCENE, "Next scene", primary=True, narrators="start a scene")]
    last_ended = now.number - 1 if now.open else now.number
    if last_ended == ended and (options := list(_leftovers(tx, story))):
        label = "Clear what is over…"
        moves = [*moves, Move(_CLEAR, label, narrators="tidy up", options=options, several=True)]
    return moves


def _headline(story: Story) -> str:
    scene, moved = story.first(records.SceneEnd).scene, story.last(records.ChaosMoved)
    return f"Scene {scene} ends" + (f": chaos is now {moved.after}" if moved else "")


def _summary(story: Story) -> str:
    fact, moved = story.first(records.SceneEnd), story.last(records.ChaosMoved)
    now = f" Chaos is now {moved.after}." if moved else ""
    return f"{_describe_end(fact.scene, fact.control)}{now}"


KIND = StoryKind(
    roots=(records.SceneEnd,),
    steps=(records.ChaosMoved, records.ListsUpdated),
    background=_list_changes,
    headline=_headline,
    moves=_moves,
    resolve_moves=_resolve_moves,
    summary=_summary,
    journal=(records.SceneEnd,),
)
