"""An ally's Help +1 on an open roll."""

from bot import limits, text
from bot.engine.forms import Answers, Field, Form, Option
from bot.engine.stories import Move, NeedsForm, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.turns import roster, turns
from bot.features.turns.records import Conflict, Fighter
from bot.rules import teamwork
from bot.rules.actions import ROLLER
from bot.store.entry import Audience
from bot.systems.fate.checks import records, steps
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.sheet import FateSheet


def button(tx: Transaction, story: Story) -> list[Move]:
    """Return the button, if any player character could help."""
    players = tuple(dict.fromkeys(ally.owner for ally in _allies(tx, story)))
    return [Move(_HELP, "Help +1", players)] if players else []


def _allies(tx: Transaction, story: Story) -> list[FateSheet]:
    """Return the player characters who could help, under the roller's edition."""
    state = CheckState.rolled(story)
    throw = state.roller.throw
    sheet = None if throw.npc else tx.find(FateSheet, throw.character)
    if not sheet or story.root.secret_to or state.applied:
        return []
    if not teamwork.has_room(sheet.edition, throw.skill, len(state.helpers)):
        return []
    counts = _counts_in_conflict(tx, story)
    busy = {sheet.id, state.check.target.id, *(helper.id for helper in state.helpers)}
    return [
        each
        for each in ownership.player_characters(tx, FateSheet)
        if each.id not in busy
        and not each.taken_out
        and (not counts or _has_a_turn(tx, each))
        # A roll of a bare rating doesn't say which skill is wanted, so the table decides.
        and (not throw.skill_name or teamwork.can_help(sheet.edition, _rating(each, throw)))
    ][: limits.IN_CONFLICT]


def _counts_in_conflict(tx: Transaction, story: Story) -> bool:
    """Return whether the roll was made in the open during the running conflict."""
    began = tx.get_single(Conflict).origin
    return began is not None and began < story.root.number and story.audience == Audience()


def _has_a_turn(tx: Transaction, ally: FateSheet) -> bool:
    side = roster.side_of(tx, ally.ref)
    return side is not None and (side.is_party or side.acted != tx.get_single(Conflict).exchange)


def _rating(ally: FateSheet, throw: records.Throw) -> int:
    # The button must not show what a hidden sheet holds.
    skills = {text.fold(name): rating for name, rating in ally.for_players().skills.items()}
    return skills.get(text.fold(throw.skill_name), 0)


def _choices(tx: Transaction, story: Story) -> list[FateSheet]:
    """Return the presser's own characters who could help, or for a GM with none, everyone's."""
    allies = _allies(tx, story)
    return [ally for ally in allies if ally.owner.id == tx.person.id] or allies


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    options = [Option(str(ally.id), ally.name) for ally in _choices(tx, story)]
    return Form("Help +1", [Field("ally", "Who helps", required=True, options=options)])


def _help(tx: Transaction, story: Story, answers: Answers) -> Story:
    allies = _choices(tx, story)
    if answers:
        allies = [ally for ally in allies if str(ally.id) == answers["ally"]]
    elif len(allies) > 1 or allies[0].owner.id != tx.person.id:
        raise NeedsForm
    if not allies:
        raise Refusal("They can no longer help with this roll.")
    ally = allies[0].ref
    is_turn = _counts_in_conflict(tx, story) and tx.find(Fighter, ally)
    if is_turn:
        turns.act(tx, ally, story.root.number, None)
    said = f"Help: {ally} adds +1{', which takes their turn' if is_turn else ''}."
    return steps.add(tx, story, records.Helped(ally), ROLLER, said)


_HELP = Verb("help", _help, _form, form_if_needed=True)
