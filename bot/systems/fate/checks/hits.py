"""Taking a hit: stress, a consequence, or being taken out."""

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Field, Form
from bot.engine.stories import CHOICE, Move, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.turns import roster, turns
from bot.features.turns.records import Fighter
from bot.rules import harm as rules
from bot.rules import skills
from bot.rules.actions import OPPONENT, ROLLER
from bot.rules.harm import ABSORBS, EXTRA_MILD, Slot, Track
from bot.store.entry import Audience, Category
from bot.store.values import Person, Ref
from bot.systems.fate import aspects, injuries, injury_entries
from bot.systems.fate.checks import records
from bot.systems.fate.checks.records import Harm
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.sheet import NAMELESS_FALLS_AT, FateSheet, Stress

HARM_OF = {Track.PHYSICAL: Harm.PHYSICAL, Track.MENTAL: Harm.MENTAL}
PUBLIC = "Sheets are public: everyone will see this wording, though the roll is hidden."


def sheet_of(tx: Transaction, state: CheckState, side: int) -> FateSheet | None:
    """Return a side's sheet: the one named, or a player's only one. It never guesses among NPCs."""
    if character := state.character(side):
        return tx.find(FateSheet, character)
    if side >= len(state.people()) or (side < len(state.sides) and state.sides[side].throw.npc):
        return None
    own = ownership.owned_by(tx, state.people()[side], FateSheet)
    return own[0] if len(own) == 1 and not own[0].npc else None


def buttons(tx: Transaction, state: CheckState, owners: tuple[Person, ...]) -> list[Move]:
    """Return a button for each way to absorb the rest of the hit, and for being taken out."""
    sheet, left = sheet_of(tx, state, OPPONENT), state.hit_left
    out = Move(_TAKEN_OUT, "Taken out", owners)
    if sheet is None:
        fighter = roster.nameless(tx, state.character(OPPONENT))
        if fighter and fighter.stress + left < NAMELESS_FALLS_AT:
            return [Move(_STRESS_NAMELESS, f"Stress: {text.count(left, 'shift')}", owners), out]
        return [out] if state.character(OPPONENT) else []
    if sheet.taken_out:
        return []
    if sheet.members:
        return [Move(_STRIKE_MOB, "Take the hit", owners, primary=True)]
    kinds = _kinds(state)
    slots = free_slots(sheet, kinds)
    tracks = dict.fromkeys(map(sheet.track_for, kinds))
    marks = {track: mark for track in tracks if (mark := _marking(state, sheet, track, left))}
    room = sum(ABSORBS[slot] for slot in slots)
    most = max((absorbed for _, absorbed in marks.values()), default=0)
    if room + most < left and Slot.SEVERE in sheet.slots and Slot.EXTREME not in sheet.consequences:
        slots, room = [*slots, Slot.EXTREME], room + ABSORBS[Slot.EXTREME]
    if room + most < left:
        return [out]
    moves = []
    for track, (boxes, absorbed) in marks.items():
        worth = rules.absorbed(boxes, sheet.one_point_boxes)
        which = text.count(worth, "box", "boxes") if sheet.one_point_boxes else f"box {worth}"
        label = f"{injury_entries.stress_name(track, sheet.one_track).capitalize()}: {which}"
        if absorbed + room >= left:
            label += f" ({left - absorbed} left)" if absorbed < left else ""
            # If another hit takes that box first, the button must not mark a different one.
            choice = f"{track.name}-{worth}"
            moves.append(Move(_STRESS, label, owners, primary=absorbed >= left, choice=choice))
    for slot in slots:
        label = f"{slot} ({ABSORBS[slot]})"
        moves.append(Move(_CONSEQUENCE, label, owners, choice=slot.name))
    return [*moves, out]


def free_slots(sheet: FateSheet, kinds: list[Track]) -> list[Slot]:
    """Return the free slots for these kinds of harm, lowest first, without the extreme one."""
    barred = [slot for track, slot in EXTRA_MILD.items() if track not in kinds]
    return [s for s in Slot if s in sheet.slots and s not in (*sheet.consequences, *barred)]


def mark_stress(
    tx: Transaction, state: CheckState, sheet: FateSheet, track: Track, shifts: int
) -> records.Applied:
    """Mark what takes the most of these shifts."""
    track, mark = sheet.track_for(track), _marking(state, sheet, track, shifts)
    if mark is None:
        if _earlier_stress(state, sheet) and not sheet.one_point_boxes:
            raise Refusal("One hit marks one stress box. Take a consequence for the rest.")
        raise Refusal(f"{sheet.name} has no {track.lower()} stress box free. Take a consequence.")
    now, earlier = sheet.track(track), _earlier_stress(state, sheet)
    freed = earlier.boxes if earlier and not sheet.one_point_boxes else ()
    marked = Stress(now.boxes, tuple(sorted({*now.marked, *mark[0]} - set(freed))))
    tx.change(sheet, replace(sheet, stress=sheet.stress | {track: marked}))
    boxes, absorbed = tuple(mark[0]), mark[1]
    return records.Applied(
        HARM_OF[track],
        character=sheet.ref,
        absorbed=absorbed,
        boxes=boxes,
        one_track=sheet.one_track,
    )


def take_consequence(
    tx: Transaction, story: Story, sheet: FateSheet, wording: str, slot: Slot | None
) -> records.Applied:
    """Put a consequence on a sheet, with a free invoke for whoever inflicted it."""
    taken = injuries.take_consequence(tx, sheet.name, wording, slot)
    state = CheckState.rolled(story)
    tx.note = injuries.extreme_note(sheet, taken.slot)
    if state.hit:
        attacker, shared = [state.roller.person], not state.roller.throw.npc
        on = sheet.ref
        aspects.grant(
            tx, story.audience, taken.text, attacker, shared=shared, on=on, consequence=True
        )
    return records.Applied(
        Harm.CONSEQUENCE,
        character=sheet.ref,
        absorbed=ABSORBS[taken.slot],
        slot=taken.slot,
        name=taken.text,
    )


def take_out(tx: Transaction, who: Ref, shifts: int) -> records.Applied:
    """Take someone out, whether or not they have a sheet or a place in the conflict."""
    turns.skip(tx, who)
    if sheet := tx.find(FateSheet, who):
        tx.change(sheet, replace(sheet, taken_out=True, fallen=sheet.members))
    elif fighter := tx.find(Fighter, who):
        tx.change(fighter, replace(fighter, taken_out=True))
    return records.Applied(Harm.TAKEN_OUT, character=who, absorbed=shifts)


def strike_mob(tx: Transaction, story: Story) -> Story:
    """Land the hit at once if the target is a mook or a mob, which has no choice to make."""
    state = CheckState.rolled(story)
    sheet = sheet_of(tx, state, OPPONENT)
    if not sheet or not sheet.members:
        return story
    if sheet.taken_out:
        return record(tx, story, records.Applied(Harm.STORY), f"{sheet.name} had already fallen")
    return record(tx, story, mob_struck(tx, sheet, state.hit_left))


def mob_struck(tx: Transaction, sheet: FateSheet, shifts: int) -> records.Applied:
    """Land all the shifts on a mob, however many of them fall."""
    after = sheet.after_hit(shifts)
    if after.taken_out:
        turns.skip(tx, sheet.ref)
    tx.change(sheet, after)
    harm, fallen = Harm.TAKEN_OUT if after.taken_out else Harm.PHYSICAL, after.fallen - sheet.fallen
    boxes = after.track(Track.PHYSICAL).marked
    return records.Applied(
        harm, character=sheet.ref, absorbed=shifts, boxes=boxes, fallen=fallen, mob=sheet.is_mob
    )


def record(tx: Transaction, story: Story, fact: records.Applied, *more: str) -> Story:
    """Write what has landed, and how much of a hit has not."""
    state = CheckState.rolled(story)
    if state.hit and fact.harm is not Harm.STORY:
        fact = replace(fact, left=max(state.hit_left - fact.absorbed, 0))
    left = f"{text.count(fact.left, 'shift')} left" if fact.left else ""
    line = " ".join(
        ["Applied:", *(text.sentence(each) for each in (describe(fact), *more, left) if each)]
    )
    about = state.people(OPPONENT if state.hit else ROLLER)
    both = [fact.character, state.character(ROLLER)]
    return tx.add_step(story, Category.CHECK, fact, line, about=about, characters=both)


def describe(fact: records.Applied) -> str:
    """Say in a few words what has landed."""
    return text.pluralise_verb(_describe_singular(fact), fact.character.name, fact.mob)


def _describe_singular(fact: records.Applied) -> str:
    who = fact.character
    if fact.harm is Harm.TAKEN_OUT:
        return f"{who}: the last {fact.fallen} fall" if fact.fallen > 1 else f"{who} is taken out"
    if fact.fallen:
        return f"{who}: {fact.fallen} {'falls' if fact.fallen == 1 else 'fall'}"
    if fact.boxes:
        boxes = f"box{'es' if len(fact.boxes) > 1 else ''} {', '.join(map(str, fact.boxes))}"
        return f"{who} marks {'stress' if fact.one_track else fact.harm.lower()} {boxes}"
    if fact.slot:
        article = "an" if fact.slot is Slot.EXTREME else "a"
        return f"{who} takes {article} {fact.slot.lower()} consequence: {fact.name}"
    return f"{fact.harm}: {fact.name}" if fact.name else fact.harm.value


def _kinds(state: CheckState) -> list[Track]:
    """Return the kind of harm that the first telling skill points to, or else both."""
    for throw in (side.throw for side in state.sides):
        if len(kinds := [throw.harm] if throw.harm else skills.harm(throw.skill_name)) == 1:
            return kinds
    return list(Track)


def _earlier_stress(state: CheckState, sheet: FateSheet) -> records.Applied | None:
    theirs = (harm for harm in reversed(state.applied) if harm.character.is_same(sheet.ref))
    return next((each for each in theirs if each.harm in HARM_OF.values()), None)


def _marking(
    state: CheckState, sheet: FateSheet, track: Track, shifts: int
) -> tuple[list[int], int] | None:
    """Return the boxes to mark and the shifts that they take.

    A hit that grew may move to a larger box.
    """
    now, earlier, flat = sheet.track(track), _earlier_stress(state, sheet), sheet.one_point_boxes
    if earlier and (earlier.harm is not HARM_OF[sheet.track_for(track)] or not earlier.boxes):
        return None
    had = earlier.boxes[0] if earlier and not flat else 0
    boxes = rules.boxes_for(shifts + had, now.boxes, now.marked, flat)
    absorbed = rules.absorbed(boxes, flat) - had
    return (boxes, absorbed) if absorbed > 0 else None


def _defender(tx: Transaction, story: Story) -> tuple[CheckState, FateSheet]:
    state = CheckState.rolled(story)
    sheet = sheet_of(tx, state, OPPONENT)
    assert sheet
    return state, sheet


def _stress(tx: Transaction, story: Story, answers: Answers) -> Story:
    state, sheet = _defender(tx, story)
    track = Track[answers[CHOICE].partition("-")[0]]
    return record(tx, story, mark_stress(tx, state, sheet, track, state.hit_left))


def _stress_nameless(tx: Transaction, story: Story, answers: Answers) -> Story:
    state = CheckState.rolled(story)
    fighter, shifts = tx.find(Fighter, state.character(OPPONENT)), state.hit_left
    assert fighter
    tx.change(fighter, replace(fighter, stress=fighter.stress + shifts))
    boxes = tuple(range(fighter.stress + 1, fighter.stress + shifts + 1))
    marked = records.Applied(
        Harm.PHYSICAL, character=fighter.ref, absorbed=shifts, boxes=boxes, one_track=True
    )
    return record(tx, story, marked)


def _consequence_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    hint = PUBLIC if story.audience != Audience() else "A few words, such as Cracked ribs"
    title = f"{Slot[answers[CHOICE]]} consequence"
    return Form(title, [Field("text", "What is it?", hint, required=True)])


def _consequence(tx: Transaction, story: Story, answers: Answers) -> Story:
    sheet, slot = _defender(tx, story)[1], Slot[answers[CHOICE]]
    return record(tx, story, take_consequence(tx, story, sheet, answers["text"], slot))


def _taken_out(tx: Transaction, story: Story, answers: Answers) -> Story:
    state = CheckState.rolled(story)
    sheet = sheet_of(tx, state, OPPONENT)
    who = sheet.ref if sheet else state.character(OPPONENT)
    return record(tx, story, take_out(tx, who, state.hit_left))


_STRESS = Verb("stress", _stress)
_STRESS_NAMELESS = Verb("scratch", _stress_nameless)
_CONSEQUENCE = Verb("consequence", _consequence, _consequence_form)
_TAKEN_OUT = Verb("out", _taken_out)
_STRIKE_MOB = Verb("strike", lambda tx, story, answers: strike_mob(tx, story))
