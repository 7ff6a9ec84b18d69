"""Starting a scene, and finding earlier ones."""

from collections.abc import Iterable, Iterator

from bot import limits, text
from bot.engine.context import GameContext
from bot.engine.piece_kinds import Mentions, PieceKind
from bot.engine.records import Settings
from bot.engine.stories import Move, Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import systems
from bot.features.oracle import events, narrations, records
from bot.features.oracle.records import Scene, Upkeep
from bot.features.tables import tables
from bot.features.tables.records import Draw
from bot.rules.mythic import scenes
from bot.rules.mythic.scenes import Opening
from bot.store import log
from bot.store.entry import Category, Entry

_MOST_NAMED = 5
# A scene takes two to four entries. Older scenes can still be asked for by number.
_MOST_READ = 2_000


def start(tx: Transaction, title: str, d10: int | None, test: bool | None = None) -> Story:
    """Start a scene, testing it against chaos."""
    tx.require_narrator("start a scene")
    if test is None:
        test = d10 is not None or tx.get_single(Settings).oracle
    if d10 is not None and not test:
        raise Refusal("A scene that skips the test needs no d10. Leave out one or the other.")
    title, last, cf = (
        text.name(title, "title"),
        tx.get_single(records.Scene),
        tx.get_single(records.Chaos).cf,
    )
    if last.open:
        raise Refusal(f"Scene {last.number} is still running. Finish it with /scene end first.")
    face = tx.die(10, d10) if last.number and test else None
    untested = Opening.UNTESTED if last.number else Opening.FIRST
    opening = untested if face is None else scenes.opening(face, cf)
    rolled = scenes.adjust(tx.roller) if opening is Opening.ALTERED else []
    adjustments = tuple(Draw("Adjustment", 10, *each) for each in rolled)
    fact = records.SceneStart(last.number + 1, title, opening, cf, face, adjustments)
    # The title lives in the entry alone, which may belong to a private thread.
    tx.change(last, records.Scene(fact.scene, open=True))
    tested = f"CF: {cf}. d10: {face}. " if face else ""
    changes = f": {', '.join(map(tables.show, adjustments))}" if adjustments else ""
    line = f"Scene {fact.scene}: {text.sentence(title)} {tested}{opening}{changes}."
    story = tx.begin_story(Category.SCENE, fact, line, by_hand=bool(face and d10))
    if opening is Opening.INTERRUPT:
        events.add(tx, story)
    if said := [words for system in systems.every(tx) for words in system.scene_starts(tx)]:
        tx.record(Category.SCENE, Upkeep(), *said, on=story)
    return story


def current(game: GameContext) -> int | None:
    """Return the number of the scene that is running, if one is."""
    scene = game.get_single(records.Scene)
    return scene.number if scene.open else None


def starts(tx: Transaction) -> list[tuple[Entry, records.SceneStart]]:
    """Return the recent scenes that may be shown here, newest first."""
    every = log.page(tx.db, tx.game, tx.channel_audience, log.Filter(Category.SCENE), _MOST_READ)
    return [(e, e.fact) for e in every if isinstance(e.fact, records.SceneStart) and not e.void]


def number(tx: Transaction, typed: str) -> int:
    """Return the scene with this number, label or title, or the only one with these words."""
    typed, last = text.required(typed, "scene"), tx.get_single(records.Scene).number
    if typed.isascii() and typed.isdigit() and 0 < int(typed) <= last:
        return int(typed)
    wanted, every = text.fold(typed), [fact for _, fact in starts(tx)]
    for fact in every:
        if wanted in (text.fold(_label(fact)), text.searchable(f"{fact.scene}: {fact.title}")):
            return fact.scene
    titles = {fact: text.searchable(fact.title) for fact in every}
    found = [fact for fact, title in titles.items() if title.strip() == wanted] or [
        fact for fact, title in titles.items() if all(word in title for word in wanted.split())
    ]
    if len(found) > 1:
        named = "; ".join(map(_label, reversed(found[:_MOST_NAMED])))
        raise Refusal(f"“{typed}” fits {len(found)} scenes, such as {named}. Give its number.")
    if not found:
        names = [text.label(fact.title, limits.NAME) for fact in every]
        raise text.unknown("scene", typed, names, "/scene list shows them.")
    return found[0].scene


def _label(fact: records.SceneStart) -> str:
    return text.label(f"{fact.scene}: {fact.title}", limits.NAME)


def labels(tx: Transaction) -> dict[str, str]:
    """Map each scene's label to its number, for autocomplete."""
    return {_label(fact): str(fact.scene) for _, fact in starts(tx)}


def _start_headline(story: Story) -> str:
    fact = story.first(records.SceneStart)
    return f"{fact.opening if fact.d10 else f'Scene {fact.scene}'}: {fact.title}"


def _start_summary(story: Story) -> str:
    fact, event = story.first(records.SceneStart), story.last(records.Event)
    said = f"Scene {fact.scene} begins: {text.sentence(fact.title)}"
    if fact.adjustments:
        return f"{said} Altered: {tables.brief(fact.adjustments[1:] or fact.adjustments)}."
    return f"{said} Interrupted. {events.summary_in(story)}" if event else said


def _start_moves(story: Story) -> list[Move]:
    tested = story.first(records.SceneStart).d10
    return [*events.moves(story), narrations.move(story)] if tested else []


def _played_in(tx: Transaction, story: Story) -> Iterable[Entry]:
    scene = story.first(records.SceneStart).scene
    return log.standing_in_scene(tx.db, tx.game, scene, story.root.number)


KIND = StoryKind(
    roots=(records.SceneStart,),
    steps=events.STEPS,
    headline=_start_headline,
    moves=_start_moves,
    summary=_start_summary,
    journal=(records.SceneStart,),
    resolve_moves=events.resolve_moves,
    background=events.background,
    dependants=_played_in,
)


def _describe_scene(was: Scene | None, now: Scene | None, mentions: Mentions) -> Iterator[str]:
    if now:
        yield f"Scene {now.number} is running again" if now.open else "No scene is running"


SCENE = PieceKind(
    type=Scene,
    describe_void=_describe_scene,
    growing={"number"},
)
