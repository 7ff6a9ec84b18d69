"""An ally's Help +1 on an open roll."""

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.forms import Answers, Field, Form, Option
from bot.play.engine.stories import Move, NeedsForm, Story, Transaction, Verb
from bot.play.fate.characters import lookup, ownership
from bot.play.fate.checks import steps
from bot.play.fate.checks.state import CheckState
from bot.play.fate.conflicts import roster, turns
from bot.rules import teamwork
from bot.rules.actions import ROLLER
from bot.rules.systems import System
from bot.store.entry import Audience
from bot.store.facts import checks as facts
from bot.store.pieces.conflicts import Conflict, Fighter
from bot.store.pieces.fate import Character


def button(tx: Transaction, story: Story) -> list[Move]:
    """Return the button, if any player character could help."""
    players = tuple(dict.fromkeys(each.owner for each in _allies(tx, story)))
    return [Move(_HELP, "Help +1", players)] if players else []


def _allies(tx: Transaction, story: Story) -> list[Character]:
    """Return the player characters who could help, under the roller's edition."""
    state = CheckState.rolled(story)
    throw = state.roller.throw
    sheet = tx.get(Character, throw.character) if throw.character and not throw.npc else None
    if not sheet or sheet.system is not System.FATE or story.root.secret_to or state.applied:
        return []
    if not teamwork.has_room(sheet.edition, throw.skill, len(state.helpers)):
        return []
    at, counts = story.root.number, _counts_in_conflict(tx, story)
    busy = {sheet.name, state.check.target}
    busy |= {lookup.name_now(tx, name, at) for name in state.helpers}
    return [
        each
        for each in ownership.player_characters(tx)
        if each.name not in busy
        and not each.taken_out
        and (not counts or _has_a_turn(tx, each))
        # A roll of a bare rating doesn't say which skill is wanted, so the table decides.
        and (not throw.skill_name or teamwork.can_help(sheet.edition, _rating(each, throw)))
    ][: limits.IN_CONFLICT]


def _counts_in_conflict(tx: Transaction, story: Story) -> bool:
    """Return whether the roll was made in the open during the running conflict."""
    began = tx.get_single(Conflict).origin
    return began is not None and began < story.root.number and story.audience == Audience()


def _has_a_turn(tx: Transaction, ally: Character) -> bool:
    side = roster.side_of(tx, ally.name)
    return side is not None and (side.is_party or side.acted != tx.get_single(Conflict).exchange)


def _rating(ally: Character, throw: facts.Throw) -> int:
    # The button must not show what a hidden sheet holds.
    skills = {text.fold(name): rating for name, rating in ally.for_players().skills.items()}
    return skills.get(text.fold(throw.skill_name), 0)


def _choices(tx: Transaction, story: Story) -> list[Character]:
    """Return the presser's own characters who could help, or for a GM with none, everyone's."""
    allies = _allies(tx, story)
    return [each for each in allies if each.owner.id == tx.person.id] or allies


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    options = [Option(turns.button_code(each.name), each.name) for each in _choices(tx, story)]
    return Form("Help +1", [Field("ally", "Who helps", required=True, options=options)])


def _help(tx: Transaction, story: Story, answers: Answers) -> Story:
    allies = _choices(tx, story)
    if answers:
        allies = [each for each in allies if turns.button_code(each.name) == answers["ally"]]
    elif len(allies) > 1 or allies[0].owner.id != tx.person.id:
        raise NeedsForm
    if not allies:
        raise Refusal("They can no longer help with this roll.")
    name = allies[0].name
    is_turn = _counts_in_conflict(tx, story) and tx.get(Fighter, name)
    if is_turn:
        turns.act(tx, name, story.root.number, None)
    said = f"Help: {name} adds +1{', which takes their turn' if is_turn else ''}."
    return steps.add(tx, story, facts.Helped(name), ROLLER, said)


_HELP = Verb("help", _help, _form, form_if_needed=True)
