"""Landing a named cost or a hit."""

from dataclasses import dataclass

from bot import text
from bot.errors import Refusal
from bot.play import aspects, characters
from bot.play.contest import Contest, Side
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.harm import ABSORBS, Track
from bot.store import facts, pieces
from bot.store.entry import Kind
from bot.store.facts import Choice, Harm

_TRACKS = {Harm.PHYSICAL: Track.PHYSICAL, Harm.MENTAL: Track.MENTAL}


@dataclass(frozen=True)
class Blow:
    """What is about to land, and the likeliest answers to how."""

    is_hit: bool
    shifts: int
    character: str
    wording: str


def blow(turn: Turn, story: Story) -> Blow:
    contest = Contest.of(story)
    assert contest and contest.result
    victim = _victim(contest)
    theirs = characters.behind(turn, victim.person, victim.throw.character) if victim else []
    character = theirs[0].name if len(theirs) == 1 else ""
    if contest.hit_left:
        return Blow(True, contest.hit_left, character, "")
    shifts = 2 if contest.result.choice is Choice.SERIOUS else 1
    return Blow(False, shifts, character, contest.cost.text if contest.cost else "")


def apply(
    turn: Turn,
    story: Story,
    harm: Harm,
    character: str = "",
    wording: str = "",
    shifts: int | None = None,
) -> Story:
    """`shifts` sets the stress that a cost is worth. A hit has its own."""
    contest, landing = Contest.of(story), blow(turn, story)
    assert contest
    character = character or landing.character
    if landing.is_hit or shifts is None:
        shifts = landing.shifts
    absorbed, said = shifts, "Left as story."
    if harm in (*_TRACKS, Harm.CONSEQUENCE) and not character:
        raise Refusal("Name the character who takes it. /character set makes one.")
    if harm in _TRACKS:
        if contest.took_stress:
            raise Refusal("One hit marks one stress box. Take a consequence for the rest.")
        absorbed, said = characters.mark_stress(turn, character, _TRACKS[harm], shifts)
    elif harm is Harm.CONSEQUENCE:
        slot, said = characters.take_consequence(turn, character, wording)
        absorbed = ABSORBS[slot]
    elif harm is not Harm.STORY:
        said = f"{harm}: {aspects.summary(_aspect(turn, story, contest, harm, wording))}."
    left = max(shifts - absorbed, 0) if landing.is_hit else 0
    rest = f" {text.count(left, 'shift')} left." if left else ""
    return turn.add(story, Kind.CHECK, facts.Applied(harm, left), f"Applied: {said}{rest}")


def _victim(contest: Contest) -> Side | None:
    if contest.hit_left:
        return contest.sides[-1] if contest.opposed else None
    return contest.roller


def _aspect(turn: Turn, story: Story, contest: Contest, harm: Harm, name: str) -> pieces.Aspect:
    victim = _victim(contest)
    rival = next((side.person for side in contest.sides if side is not victim), pieces.OPPOSITION)
    if harm is Harm.BOOST:
        name = text.name(name or f"Boost from #{story.root.number}", "boost's name")
        return aspects.add_boost(turn, story.audience, name, rival)
    holders = [rival] if harm is Harm.INVOKE else []
    return aspects.grant(turn, story.audience, text.name(name, "aspect's name"), holders)
