"""The answer that a story's message leads with."""

from bot import text
from bot.play.contest import Contest
from bot.play.story import Story
from bot.rules import ladder
from bot.rules.actions import Outcome
from bot.store import facts
from bot.store.facts import Choice
from bot.ui.reply import BAD, GOOD, MIXED, NEUTRAL

_CHOSEN = {
    Choice.FAIL: ("Failed", BAD),
    Choice.SERIOUS: ("Success at a serious cost", MIXED),
    Choice.MINOR: ("Success at a minor cost", MIXED),
    Choice.LESSER: ("A lesser result", MIXED),
}


def headline(story: Story, contest: Contest | None) -> tuple[str, int]:
    """The title and its colour."""
    if story.root.void:
        return f"Void: #{story.root.number} no longer counts", NEUTRAL
    if contest:
        return _contest(contest)
    fact = story.root.fact
    if isinstance(fact, facts.Fate | facts.Oracle):
        event = ", and a Random Event" if story.last(facts.Event) else ""
        colour = MIXED if "but" in fact.answer else GOOD if "Yes" in fact.answer else BAD
        return f"{fact.answer}{event}", colour
    return _plain(story), NEUTRAL


def _contest(contest: Contest) -> tuple[str, int]:
    if contest.result and contest.result.choice:
        return _CHOSEN[contest.result.choice]
    shifts, total = contest.shifts, ladder.show(contest.roller.total)
    if shifts is None:
        opponent = contest.check.opponent
        return f"{total}: {opponent.name} to defend" if opponent else total, NEUTRAL
    title = f"{contest.outcome} ({shifts:+} shift{'' if abs(shifts) == 1 else 's'})"
    if contest.outcome is Outcome.TIE:
        title = Outcome.TIE.value
    if contest.opposed:
        title += f" for {contest.roller.name}" + ("" if contest.agreed else ", so far")
    return title, BAD if shifts < 0 else GOOD if shifts else MIXED


def _plain(story: Story) -> str:
    match story.root.fact:
        case facts.Chaos(before=before, after=after):
            return f"Chaos {'rises' if after > before else 'falls'} to {after}"
        case facts.Event(focus=focus, target=target):
            return f"{focus}: {target.text}" if target else focus
        case facts.Drawn(draws=draws):
            return " · ".join(drawn.text for drawn in draws)
        case facts.SceneStart(scene=scene, opening=opening, title=title, d10=d10):
            return f"{opening}: {title}" if d10 else f"Scene {scene}: {title}"
        case facts.SceneEnd(scene=scene):
            moved = story.last(facts.Chaos)
            return f"Scene {scene} ends" + (f": chaos is now {moved.after}" if moved else "")
        case facts.Request(player=player, skill=skill):
            return f"{player.name}, roll {skill}"
        case facts.Compel(player=player):
            answer = story.last(facts.Edit)
            return answer.headline if answer else f"A compel for {player.name}"
        case facts.Edit(headline=title):
            return title
        case facts.Refresh():
            return "Fate points refreshed"
    return text.clip(story.root.line, 100)
