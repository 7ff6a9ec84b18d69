"""Starting and ending scenes."""

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play import chaos, events, tables
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.mythic import scenes
from bot.rules.mythic.scenes import Control, Opening
from bot.store import facts, log, pieces
from bot.store.entry import Entry, Kind


def start(turn: Turn, title: str, d10: int | None) -> Story:
    turn.need_narrator("start a scene")
    title, last, cf = text.name(title, "title"), turn.the(pieces.Scene), turn.the(pieces.Chaos).cf
    if last.open:
        raise Refusal(f"Scene {last.number} is still running. Finish it with /scene end first.")
    face = turn.die(10, d10) if last.number else None
    opening = Opening.FIRST if face is None else scenes.opening(face, cf)
    rolled = scenes.adjust(turn.roll) if opening is Opening.ALTERED else []
    adjustments = tuple(facts.Draw("Adjustment", 10, *each) for each in rolled)
    fact = facts.SceneStart(last.number + 1, title, opening, cf, face, adjustments)
    # The title lives in the entry alone, which may belong to a private thread.
    turn.change(last, pieces.Scene(fact.scene, open=True))
    test = f"CF: {cf}. d10: {face}. " if face else ""
    changes = f": {', '.join(map(tables.show, adjustments))}" if adjustments else ""
    line = f"Scene {fact.scene}: {text.sentence(title)} {test}{opening}{changes}."
    story = turn.begin(Kind.SCENE, fact, line, by_hand=bool(face and d10))
    if opening is Opening.INTERRUPT:
        turn.add(story, Kind.EVENT, *events.roll_event(turn))
    return story


def end(turn: Turn, control: Control) -> Story:
    turn.need_narrator("end a scene")
    scene, cf = turn.the(pieces.Scene), turn.the(pieces.Chaos).cf
    if not scene.open:
        over = f"Scene {scene.number} has already ended" if scene.number else "No scene is running"
        raise Refusal(f"{over}, so chaos stays at {cf}. /scene start begins the next.")
    turn.change(scene, replace(scene, open=False))
    after = scenes.chaos_after(control, cf)
    stays = f" Chaos stays at {cf}." if after == cf else ""
    line = f"Scene {scene.number} ends: {control}.{stays}"
    story = turn.begin(Kind.SCENE, facts.SceneEnd(scene.number, control), line)
    if after != cf:
        turn.add(story, Kind.CHAOS, *chaos.move(turn, after, f"End of scene {scene.number}"))
    return story


def starts(turn: Turn) -> list[tuple[Entry, facts.SceneStart]]:
    """The scenes that may be shown here, newest first."""
    every = log.page(turn.db, turn.game, turn.here, log.Filter(Kind.SCENE), turn.last_number)
    return [(e, e.fact) for e in every if isinstance(e.fact, facts.SceneStart) and not e.void]


def number(turn: Turn, typed: str) -> int:
    """The scene with this number or title."""
    typed, last = text.name(typed, "scene"), turn.the(pieces.Scene).number
    if typed.isascii() and typed.isdigit() and 0 < int(typed) <= last:
        return int(typed)
    titles = {fact.title: fact.scene for _, fact in reversed(starts(turn))}
    for title, scene in titles.items():
        if text.fold(typed) in (text.fold(title), text.fold(f"{scene}: {title}")):
            return scene
    raise text.unknown("scene", typed, titles, "/scene list shows them.")
