"""The card of a check: who did what to whom, how it stands, and what is needed next."""

from collections import Counter

from msgspec.structs import replace

from bot import text
from bot.engine.reply import BAD, GOOD, MIXED, NEUTRAL, CardBody
from bot.engine.stories import Story
from bot.features.characters import party
from bot.rules import dice, ladder
from bot.rules.actions import OPPONENT, ROLLER
from bot.store import mentions
from bot.systems.fate.checks import costs, records, requests, results, summaries, throws
from bot.systems.fate.checks.state import INVOKE_BONUS, CheckState
from bot.text import escape

_INVOKES_ROOM = 250
_AFTERMATH_ROOM = 600


def draw(story: Story) -> CardBody:
    """Draw a check. The steps are folded into the present totals. History has each of them."""
    state = CheckState.of(story)
    if state is None:
        return draw_request(story)
    rows = []
    for side in range(len(state.sides)):
        rows += _side(story, state, side)
    if state.bonus(OPPONENT) and not state.opposed:
        rows.append(f"↳ Against: {_invokes(state, OPPONENT)}")
    if state.changed_from is not None:
        rows.append(f"*The difficulty was changed from {ladder.show(state.changed_from)}.*")
    if state.result and not state.result.choice:
        rows.append(f"**{escape(state.result.summary)}**")
    if after := summaries.aftermath(story):
        rows.append(escape(text.clip(" ".join(after), _AFTERMATH_ROOM)))
    roll = next(entry for entry in story.standing if isinstance(entry.fact, records.Check))
    if roll is not story.entries[-1]:
        roll = replace(roll, line=mentions.unmarked(throws.check_line(state)))
    top = "\n".join(rows)
    return CardBody(_colour(state), top, _prompt(story, state), _subject(state), [roll])


def draw_request(story: Story) -> CardBody:
    """Draw a request to a player or to the party, with what it is for and who has rolled."""
    asked = requests.asked_of(story)
    against = "" if asked.difficulty is None else f"Against {ladder.show(asked.difficulty)}"
    top = "\n".join(filter(None, [against, party.describe_answers(story)]))
    return CardBody(top=top, subject=asked.note, record=[story.root])


def _subject(state: CheckState) -> str:
    """Say what is being tried, unless the headline does."""
    check = state.check
    if state.is_targeted_attack:
        return check.note
    if check.opponent or check.aspect:
        return " · ".join(filter(None, [summaries.deed(state), check.note]))
    skill = check.throw.skill_name or ladder.show(check.throw.skill)
    rolls = state.pluralise(ROLLER, f"{state.name(ROLLER)} rolls {skill}")
    return (
        f"{check.note} · {rolls}" if check.note and check.throw.character else check.note or rolls
    )


def _colour(state: CheckState) -> int:
    if state.result and state.result.choice:
        return BAD if state.result.choice is records.Choice.FAIL else MIXED
    if state.shifts is None:
        return NEUTRAL
    return BAD if state.shifts < 0 else GOOD if state.shifts else MIXED


def _side(story: Story, state: CheckState, index: int) -> list[str]:
    side, throw, total = state.sides[index], state.sides[index].throw, state.total(index)
    # The dice open the line, where they can't be broken.
    row, behind = f"`{dice.show(side.faces)}` ", [_invokes(state, index)]
    if state.check.opponent:
        skill = escape(f"{throw.skill_name or 'skill'} {throw.skill:+}")
        row += f"**{total:+} {escape(side.name)}**, {skill}"
        typed = any(
            entry.by_hand and isinstance(entry.fact, records.Defence) for entry in story.standing
        )
        behind = [
            escape(f"{throw.stunt} {throw.stunt_bonus:+}") if throw.stunt else "",
            f"teamwork {throw.teamwork:+}" if throw.teamwork else "",
            f"modifier {throw.modifier:+}" if throw.modifier else "",
            *behind,
            "*entered by hand*" if index == OPPONENT and typed else "",
        ]
    else:
        against = "" if state.difficulty is None else f" vs {ladder.show(state.difficulty)}"
        row += f"**{ladder.show(total)}**{against}"
    if index == ROLLER and state.helpers:
        helpers = escape(text.clip(", ".join(map(str, state.helpers)), _INVOKES_ROOM))
        behind.append(f"help from {helpers} +{len(state.helpers)}")
    rows = [row, f"↳ {', '.join(filter(None, behind))}"] if any(behind) else [row]
    return [*rows, f"*{throw.reading.explained}*"] if throw.reading else rows


def _invokes(state: CheckState, side: int) -> str:
    if not state.invokes:
        return ""
    counted = Counter(
        (invoke.aspect, bool(invoke.faces)) for invoke in state.invokes if invoke.side == side
    )
    parts = [
        f"{name} {'reroll' if reroll else f'+{INVOKE_BONUS * times}'}"
        for (name, reroll), times in counted.items()
    ]
    return escape(text.clip(", ".join(parts), _INVOKES_ROOM))


def _prompt(story: Story, state: CheckState) -> str:
    if state.hit_left:
        return f"{text.count(state.hit_left, 'shift')} to absorb."
    for choice, example in costs.EXAMPLES.items():
        if any(move.verb is results.CHOOSE[choice] for move in story.moves):
            return f"*{example}*"
    accepts = any(move.verb is results.ACCEPT for move in story.moves)
    if accepts and not state.choices and not state.is_targeted_attack:
        return f"If accepted: {state.gains(state.alternative).summary}"
    return ""
