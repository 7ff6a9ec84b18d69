"""Naming a cost, and the Apply form, which lands a cost or a hit on any character."""

import re

from bot import limits, text
from bot.engine.forms import Answers, Field, Form, menu, one_text
from bot.engine.stories import Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.rules import ladder
from bot.rules.actions import OPPONENT, ROLLER
from bot.rules.harm import ABSORBS, Slot
from bot.store.entry import Audience, Category
from bot.systems.fate import aspects, skills
from bot.systems.fate.checks import hits, records
from bot.systems.fate.checks.hits import HARM_OF
from bot.systems.fate.checks.records import Choice, Harm
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.records import OPPOSITION
from bot.systems.fate.sheet import FateSheet
from bot.text import prose

# Each fits a form's hint.
EXAMPLES = {
    Choice.SERIOUS: "A serious cost makes things worse: a new foe, a consequence, or a bad aspect.",
    Choice.MINOR: "A minor cost doesn't stop you: some stress, lost time, or a boost for a foe.",
}
_YES = {"yes", "yep", "yeah", "ok", "okay", "sure", "agreed", "accepted", "deal", "fine", "👍"}
_YES |= {"good", "great", "perfect", "works"}
# Words that may go with a yes or a no, and still name no cost.
_FILLER = {"that", "it", "is", "s", "sounds", "go", "with", "for", "by", "me", "let", "do", "then"}
_NO = {"no", "nope", "nah", "hm", "hmm", "lol", "oof", "ouch"}
_WORD = re.compile(r"https?://\S+|(\w+|👍)")
_ON_A_SHEET = (Harm.PHYSICAL, Harm.MENTAL, Harm.CONSEQUENCE)
_FOR_A_HIT = (*_ON_A_SHEET, Harm.TAKEN_OUT)
_FOR_A_COST = (*_ON_A_SHEET, Harm.ASPECT, Harm.BOOST, Harm.INVOKE)


def describe_cost(cost: records.Cost) -> str:
    """Return a cost as a sentence."""
    return f"{'Proposed cost' if cost.proposed else 'Cost'}: {text.sentence(cost.text)}"


def _cost_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    state = CheckState.rolled(story)
    assert state.result and state.result.choice
    title = "Name the cost" if tx.is_narrator else "Propose a cost to the GM"
    wording = state.cost.text if state.cost else ""
    return one_text(title, "What does it cost?", EXAMPLES[state.result.choice], wording)


def _name_cost(tx: Transaction, story: Story, answers: Answers) -> Story:
    wording = text.required(answers["text"], "cost")
    cost = records.Cost(wording, by_gm=tx.is_gm, proposed=not tx.is_narrator)
    return tx.add_step(story, Category.CHECK, cost, describe_cost(cost))


def _accept_cost(tx: Transaction, story: Story, answers: Answers) -> Story:
    return tx.add_step(story, Category.CHECK, records.CostAccepted(), "Cost: Accepted.")


def _reply(tx: Transaction, story: Story, words: str) -> Story:
    """Take a reply as the cost, unless it only agrees, objects or asks something."""
    wording, cost = prose.excerpt(words), CheckState.rolled(story).cost
    said = set(_WORD.findall(prose.without_tag(wording).lower())) - {""}
    if said <= _YES | _FILLER and said & _YES and cost and cost.proposed and tx.is_narrator:
        return _accept_cost(tx, story, {})
    is_question = wording.endswith("?") and not any(mark in wording for mark in ".!")
    if said <= _YES | _NO | _FILLER or is_question or (cost and wording == cost.text):
        raise Refusal("That names no new cost.")
    return _name_cost(tx, story, {"text": wording})


def _shifts(state: CheckState) -> int:
    serious = state.result and state.result.choice is Choice.SERIOUS
    return state.hit_left or (2 if serious else 1)


def _victim(tx: Transaction, state: CheckState) -> str:
    sheet = hits.sheet_of(tx, state, OPPONENT if state.hit else ROLLER)
    return sheet.name if sheet else ""


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    state = CheckState.rolled(story)
    shifts, wording = _shifts(state), state.cost.text if state.cost else ""
    hint = "For a consequence, aspect or boost"
    if story.audience != Audience():
        hint, wording = "A consequence goes on a public sheet, so everyone will see its wording", ""
    elif len(wording) > limits.NAME:
        hint, wording = f"The cost is over {limits.NAME} characters. Give a shorter name", ""
    harms = menu(_FOR_A_HIT if state.hit else _FOR_A_COST)
    size = f"{text.count(shifts, 'shift')} to absorb" if state.hit else ""
    fields = [
        Field("harm", "Take it as", size, required=True, options=harms),
        Field("character", "Character", "For stress or a consequence", _victim(tx, state)),
        Field("text", "Wording", hint, wording),
        Field("slot", "Consequence slot", "If left out, the lowest that fits", options=menu(Slot)),
        *(
            []
            if state.hit
            else [Field("shifts", "Shifts of stress", "For stress only", str(shifts))]
        ),
    ]
    return Form("Apply", fields)


def _submit(tx: Transaction, story: Story, answers: Answers) -> Story:
    state = CheckState.rolled(story)
    given = {key: text.one_line(value) for key, value in answers.items()}
    harm, wording = Harm(given["harm"]), given.get("text", "")
    if harm not in (_FOR_A_HIT if state.hit else _FOR_A_COST):
        raise Refusal("A hit is taken as stress or a consequence, or it takes its target out.")
    if harm not in _FOR_A_HIT:
        return _put_in_play(tx, story, harm, wording or (state.cost.text if state.cost else ""))
    shifts = (
        ladder.read(given["shifts"]) if given.get("shifts") and not state.hit else _shifts(state)
    )
    if shifts is None or shifts < 1:
        raise Refusal("Shifts of stress should be a number from 1 up, such as 2.")
    if shifts < _shifts(state) and state.cost and state.cost.by_gm:
        tx.require_gm("lighten a cost that a GM named")
    if not (name := given.get("character") or _victim(tx, state)):
        raise Refusal("Name the character who takes it. /character set makes one.")
    if harm is Harm.TAKEN_OUT:
        return hits.record(tx, story, hits.take_out(tx, skills.acting_as(tx, name), shifts))
    sheet = lookup.find_controlled(tx, name, FateSheet)
    if harm is Harm.CONSEQUENCE:
        slot = Slot(given["slot"]) if given.get("slot") else _fitting_slot(sheet, shifts)
        fact = hits.take_consequence(tx, story, sheet, wording, slot)
    elif sheet.members:
        if sheet.taken_out:
            raise Refusal(f"{sheet.name} has already been taken out.")
        fact = hits.mob_struck(tx, sheet, shifts)
    else:
        track = next(track for track, each in HARM_OF.items() if each is harm)
        fact = hits.mark_stress(tx, state, sheet, track, shifts)
    over = 0 if state.hit else max(shifts - fact.absorbed, 0)
    unabsorbed = f"{text.count(over, 'shift')} of the cost did not fit" if over else ""
    tx.note = f"{text.sentence(unabsorbed)} {tx.note}".strip()
    return hits.record(tx, story, fact, unabsorbed)


def _fitting_slot(sheet: FateSheet, shifts: int) -> Slot | None:
    """Return the lowest free slot that takes every shift, or else the one that takes the most."""
    free = hits.free_slots(sheet, [])
    return next((slot for slot in free if ABSORBS[slot] >= shifts), free[-1] if free else None)


def _put_in_play(tx: Transaction, story: Story, harm: Harm, name: str) -> Story:
    state = CheckState.rolled(story)
    rival = state.check.opponent or OPPOSITION
    if harm is Harm.BOOST:
        name = text.name(name or f"Boost from the cost of #{story.root.number}", "boost's name")
        made = aspects.add_boost(tx, story.audience, name, rival)
    else:
        name, holders = text.name(name, "aspect's name"), [rival] if harm is Harm.INVOKE else []
        made = aspects.grant(tx, story.audience, name, holders)
    return hits.record(
        tx, story, records.Applied(harm, name=made.name), aspects.describe(made, marked=True)
    )


def _leave(tx: Transaction, story: Story) -> Story:
    return hits.record(tx, story, records.Applied(Harm.STORY))


def _lapse(tx: Transaction, story: Story) -> Story:
    return tx.add_step(story, Category.CHECK, records.CostLapsed(), "Cost: Not named in its scene.")


NAME_COST = Verb(
    "cost", _name_cost, _cost_form, any_revision=True, dismiss=_leave, lapse=_lapse, reply=_reply
)
ACCEPT = Verb("accept_cost", _accept_cost, dismiss=_leave, reply=_reply)
APPLY = Verb("apply", _submit, _form, dismiss=_leave)
LEAVE = Verb("leave", lambda tx, story, answers: _leave(tx, story))
