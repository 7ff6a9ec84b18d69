"""The opponent's roll."""

from bot import text
from bot.engine.forms import Answers, Form
from bot.engine.stories import CHOICE, Move, Story, Transaction, Verb
from bot.features.characters import ownership
from bot.rules import ladder, skills
from bot.rules.actions import OPPONENT
from bot.store.values import Person
from bot.systems.fate.checks import records, steps, throws
from bot.systems.fate.checks.hits import sheet_of
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.sheet import NAMELESS_RATINGS, FateSheet

_NAMELESS = [("", rating) for rating in NAMELESS_RATINGS]
_BEST = "best"


def defend_if_mob(tx: Transaction, story: Story) -> Story:
    """Roll the defence at once if the target is a mook or a mob, which needs no GM."""
    state = CheckState.rolled(story)
    sheet = sheet_of(tx, state, OPPONENT)
    if not sheet or not sheet.members:
        return story
    return _roll(tx, story, _throw(state, sheet, *_likely(state, sheet)[0]), at_once=True)


def buttons(tx: Transaction, state: CheckState, owners: tuple[Person, ...]) -> list[Move]:
    """Return a button for each likely defence."""
    sheet = sheet_of(tx, state, OPPONENT)
    if sheet and sheet.hidden:
        return [Move(_DEFEND_WITH, "Defend with their best", owners, primary=True, choice=_BEST)]
    return [
        Move(
            _DEFEND_WITH, f"Defend with {_label(*pair)}", owners, primary=True, choice=_code(*pair)
        )
        for pair in _likely(state, sheet)
    ]


def _likely(state: CheckState, sheet: FateSheet | None) -> list[tuple[str, int]]:
    if sheet:
        attack = state.check.throw
        return skills.likely(attack.skill_name, sheet.skills, attack.met_with)
    return _NAMELESS if state.check.target else []


def _label(skill: str, rating: int) -> str:
    return f"{text.label(skill, 50)} ({rating:+})" if skill else ladder.show(rating)


def _code(skill: str, rating: int) -> str:
    return text.tag(text.fold(f"{skill}{rating}"))


def _throw(state: CheckState, sheet: FateSheet | None, skill: str, rating: int) -> records.Throw:
    return records.Throw(rating, (0, 0, 0, 0), 0, skill, sheet.ref if sheet else state.check.target)


def _defend_with(tx: Transaction, story: Story, answers: Answers) -> Story:
    state = CheckState.rolled(story)
    sheet = sheet_of(tx, state, OPPONENT)
    pair = next(pair for pair in _likely(state, sheet) if answers[CHOICE] in (_BEST, _code(*pair)))
    return _roll(tx, story, _throw(state, sheet, *pair), at_once=bool(sheet and sheet.members))


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    state = CheckState.rolled(story)
    target, defender = state.check.target, state.people(OPPONENT)[0]
    found = [tx.find(FateSheet, target)] if target else ownership.owned_by(tx, defender, FateSheet)
    sheets = [ownership.visible_sheet(tx, sheet) for sheet in found if sheet]
    known = ", ".join(dict.fromkeys(skill for sheet in sheets for skill in sheet.skills))
    hint = f"A rating such as Good or +3{known and ', or ' + known}"
    return Form("Defend", throws.fields(hint, sheets, who=not target))


def _submit(tx: Transaction, story: Story, answers: Answers) -> Story:
    return defend(tx, story, throws.attempt(answers))


def defend(tx: Transaction, story: Story, attempt: throws.Attempt) -> Story:
    """Roll a defence that was typed."""
    state = CheckState.rolled(story)
    throw = throws.prepare(tx, state.people(OPPONENT)[0], attempt, who=state.check.target)
    sheet = tx.find(FateSheet, state.check.target)
    return _roll(
        tx, story, throw, at_once=bool(sheet and sheet.members), by_hand=bool(attempt.dice)
    )


def _roll(
    tx: Transaction, story: Story, throw: records.Throw, *, at_once: bool, by_hand: bool = False
) -> Story:
    defender = CheckState.rolled(story).people(OPPONENT)[0]
    throw = throws.finish(tx, defender, throw, by_hand)
    said = (
        f"Defence: {text.sentence(throw.character.name or defender.marked)} "
        f"{throws.skill_part(throw)} {throws.dice_part(throw.faces)}"
    )
    return steps.add(tx, story, records.Defence(throw, at_once), OPPONENT, said, by_hand=by_hand)


DEFEND = Verb("defend", _submit, _form)
_DEFEND_WITH = Verb("parry", _defend_with)
