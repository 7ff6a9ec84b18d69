"""Invoking an aspect on a check."""

from enum import StrEnum

from bot import text
from bot.engine.forms import Answers, Field, Form, Option, menu
from bot.engine.stories import Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.oracle.records import Scene
from bot.features.turns import roster
from bot.rules.actions import OPPONENT
from bot.store.values import Person, Ref
from bot.systems.fate import aspects, points
from bot.systems.fate.checks import hits, records, steps, throws
from bot.systems.fate.checks.state import CheckState, Side
from bot.systems.fate.records import ANYONE, OPPOSITION, Aspect, Owed
from bot.systems.fate.sheet import FateSheet

_PLUS_TWO, _REROLL = "+2", "Reroll"
# Close enough to be a slip of the thumb, where a new aspect would be allowed.
_TYPO = 0.8
_SHOWS_IT = "Hidden! Invoking it shows it to everyone who sees this roll"
_QUOTES = '"“”'


class Payment(StrEnum):
    """What an invoke is paid with."""

    EITHER = "Free if possible, or a point"
    FREE = "A free invoke"
    POINT = "A fate point"


def _sides(tx: Transaction, state: CheckState) -> dict[int, Side]:
    """Return the sides that this person may invoke for, the likeliest first."""
    every = dict(enumerate(state.sides))
    # Someone who plays both sides most likely roots for their player character.
    mine = (item for item in every.items() if item[1].person.id == tx.person.id)
    own = dict(sorted(mine, key=lambda each: each[1].throw.npc))
    if not own and tx.person.id in (person.id for person in state.people()):
        raise Refusal("Defend first. You can invoke once your own dice are down.")
    if not tx.is_gm:
        return own
    if state.base_difficulty is not None:
        # Nobody rolled for the difficulty, so it is the GM's, and so are the points.
        own[OPPONENT] = Side(tx.person, records.Throw(0, (0, 0, 0, 0), npc=True), ())
    return own | every


def _holder(tx: Transaction, state: CheckState, aspect: Aspect, side: Side) -> Person | None:
    """Return whose free invoke a side would use: its own, then anyone's, then an ally's."""
    ids = [side.person.id, ANYONE.id]
    if tx.is_gm and side.person.id == tx.person.id:
        ids.insert(1, OPPOSITION.id)
    if not side.throw.npc:
        rivals = [person.id for person in state.people()]
        ids += [each for each in aspect.shared if each not in rivals]
    return next((holder for each in ids for holder in aspect.free if holder.id == each), None)


def _usable(tx: Transaction, story: Story) -> list[Aspect]:
    """Return the aspects in play, without the boost that this very roll earned."""
    earned = steps.own_boost(tx, story)
    return [aspect for aspect in aspects.in_play(tx, story.audience) if aspect != earned]


def _who_rolled(tx: Transaction, side: Side) -> list[FateSheet]:
    """Return the character who made a side's roll, or else all who might have."""
    sheet = tx.find(FateSheet, side.throw.character)
    return [sheet] if sheet else ownership.owned_by(tx, side.person, FateSheet)


def _is_caused_by(state: CheckState, aspect: str) -> bool:
    """Return whether an aspect is a consequence of this very hit."""
    return any(harm.slot and text.fold(harm.name) == text.fold(aspect) for harm in state.applied)


def _offered(tx: Transaction, story: Story, index: int, side: Side) -> dict[str, str]:
    """Map each aspect that a side might invoke to where it is from, free ones first."""
    state, in_play = CheckState.rolled(story), _usable(tx, story)
    offered = {
        aspect.name: aspects.describe(aspect)
        for aspect in in_play
        if _holder(tx, state, aspect, side)
    }
    own = _who_rolled(tx, side) if side.faces else []
    theirs = hits.sheet_of(tx, state, 1 - index)
    for sheet in (ownership.visible_sheet(tx, each) for each in own):
        for name in (*sheet.aspects, *sheet.consequences.values()):
            offered.setdefault(name, sheet.name)
    for each in in_play:
        if not each.boost:
            offered.setdefault(each.name, aspects.describe(each))
    for sheet in [ownership.visible_sheet(tx, theirs)] if theirs else []:
        earns = ", who earns the point if you pay" if _earns(tx, sheet, side) else ""
        for name in (*sheet.consequences.values(), *sheet.aspects):
            offered.setdefault(name, f"On {sheet.name}{earns}")
    return {name: whose for name, whose in offered.items() if not _is_caused_by(state, name)}


def _hidden_aspects(tx: Transaction, story: Story) -> dict[str, str]:
    """Map each folded aspect that a sheet hides from this roll's readers to the sheet's name."""
    if story.root.secret_to:
        return {}
    public = set(map(text.fold, aspects.known(tx, story.audience)))
    sheets = (
        sheet for sheet in tx.get_all(FateSheet) if sheet.hidden and ownership.controls(tx, sheet)
    )
    found = {text.fold(name): sheet.name for sheet in sheets for name in sheet.aspects}
    return {name: whose for name, whose in found.items() if name not in public}


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    state = CheckState.rolled(story)
    sides = _sides(tx, state)
    index, side = next(iter(sides.items()))
    hidden = _hidden_aspects(tx, story)
    known = [
        Option(name, name, _SHOWS_IT if text.fold(name) in hidden else about)
        for name, about in _offered(tx, story, index, side).items()
    ]
    pool = points.pool_of(tx, side.person, side.throw.character)
    held = f"{text.count(pool.points, 'fate point')} left for {side.name}"
    whom = [
        Option(str(at), one.name if one.faces else "The difficulty", f"{one.person.name} pays")
        for at, one in sides.items()
    ]
    # Nobody spends another's points without being shown so.
    asks = len(whom) > 1 or side.person.id != tx.person.id
    effects = [_PLUS_TWO] if state.applied else [_PLUS_TWO, _REROLL]
    fields = [
        *([Field("aspect", "Aspect", options=known)] if known else []),
        Field("text", "Or type an aspect" if known else "Aspect", required=not known),
        Field("effect", "Effect", "", _PLUS_TWO, True, options=menu(effects)),
        Field("pay", "Pay with", held, Payment.EITHER.value, True, options=menu(Payment)),
        *([Field("side", "For", "", str(index), True, options=whom)] if asks else []),
    ]
    return Form("Invoke", fields)


def _submit(tx: Transaction, story: Story, answers: Answers) -> Story:
    state = CheckState.rolled(story)
    picked, typed = answers.get("aspect", ""), text.one_line(answers.get("text", ""))
    if bool(picked) == bool(typed) and text.fold(picked or "-") != text.fold(typed):
        raise Refusal("Either pick an aspect or type one. Press Invoke again.")
    sides, reroll = _sides(tx, state), answers.get("effect") == _REROLL
    index = int(answers["side"]) if answers.get("side") else next(iter(sides))
    if index not in sides:
        raise Refusal("You can only invoke for your own side.")
    side = sides[index]
    if index == OPPONENT and state.applied and not state.hit_left:
        landed = next(
            entry for entry in reversed(story.standing) if isinstance(entry.fact, records.Applied)
        )
        raise Refusal(
            f"{side.name} has taken the hit, so an invoke would change nothing. "
            f"A GM can reopen it with /entry void number:{landed.number}."
        )
    if reroll and state.applied:
        raise Refusal("Harm has landed already, so these dice stand. Take +2.")
    if reroll and not side.faces:
        raise Refusal("A difficulty has no dice to reroll. Take +2, or invoke for the player.")
    name = text.name(picked or _typed_name(tx, story, typed), "aspect's name")
    if _is_caused_by(state, name):
        raise Refusal(f"“{name}” comes from this hit, so it can be invoked from the next roll on.")
    payment = Payment(answers.get("pay") or Payment.EITHER)
    name, paid, how = _pay(tx, story, index, side, name, payment)
    fact = records.Invoke(index, name, paid, tx.roller.fate(4) if reroll else None)
    who = f" for {side.marked}" if state.opposed or side.person.id != tx.person.id else ""
    effect = f"Reroll{who}. {throws.dice_part(fact.faces)}" if fact.faces else f"+2{who}."
    return steps.add(tx, story, fact, index, f"Invoke: {text.sentence(name)} {how}. {effect}")


def _typed_name(tx: Transaction, story: Story, typed: str) -> str:
    """Ask before a name that is probably another's is paid for as a new aspect."""
    known = [*aspects.known(tx, story.audience), *(each.name for each in _usable(tx, story))]
    if text.fold(typed) in map(text.fold, known):
        return typed
    if len(typed) > 2 and typed[0] in _QUOTES and typed[-1] in _QUOTES:
        return typed[1:-1]
    if whose := _hidden_aspects(tx, story).get(text.fold(typed)):
        raise Refusal(
            f"“{typed}” is on {whose}'s hidden sheet, and this roll would show it. "
            "To invoke it anyway, type it in quotes."
        )
    for hidden in aspects.named(tx, tx.user_audience, typed):
        if hidden not in aspects.in_play(tx, story.audience):
            raise Refusal(
                f"“{hidden.name}” is hidden, and this roll would show it. "
                f"Reveal it first with /entry reveal number:{hidden.origin}."
            )
    if close := text.nearest(typed, known, _TYPO):
        raise Refusal(
            f"There is no aspect called “{typed}”. Did you mean {close}? "
            "To pay for it as a new one, type it in quotes."
        )
    return typed


def _pay(
    tx: Transaction, story: Story, index: int, side: Side, name: str, payment: Payment
) -> tuple[str, bool, str]:
    """Pay for an invoke, and return the aspect's name, whether it cost a point, and the words."""
    state, wanted = CheckState.rolled(story), text.fold(name)
    matches = [each for each in _usable(tx, story) if text.fold(each.name) == wanted]
    for aspect in matches if payment is not Payment.POINT else ():
        if holder := _holder(tx, state, aspect, side):
            aspects.spend(tx, aspect, holder)
            lent = holder.id != side.person.id and holder.id in aspect.shared
            free = "Free invoke, from an ally" if lent else "Free invoke"
            return aspect.name, False, "Boost used up" if aspect.boost else free
    if payment is Payment.FREE:
        raise Refusal(f"{side.name} has no free invoke on “{name}”. Pay a fate point instead.")
    lasting = next((aspect for aspect in matches if not aspect.boost), None)
    if aspects.named(tx, story.audience, name) and not lasting:
        raise Refusal(f"“{name}” is a boost: only its holder can use it, and on another roll.")
    if any(
        invoke.paid and invoke.side == index and text.fold(invoke.aspect) == wanted
        for invoke in state.invokes
    ):
        raise Refusal(f"“{name}” has been paid for on this roll already. Pick another aspect.")
    if lasting:
        # So that voiding the aspect knows that this roll relied on it.
        tx.change(lasting, lasting)
    payer = _payer(tx, side, wanted)
    left = points.adjust(tx, side.person, -1, payer)
    whose = f"{payer} has " if payer is not side.throw.character else ""
    rival = hits.sheet_of(tx, state, 1 - index)
    earned = _reward(tx, rival, wanted, lasting) if rival and _earns(tx, rival, side) else ""
    return lasting.name if lasting else name, True, f"Fate point ({whose}{left} left){earned}"


def _payer(tx: Transaction, side: Side, aspect: str) -> Ref:
    """Return the character whose points pay: the one who rolled, or else the aspect's own."""
    for sheet in () if side.throw.character else ownership.owned_by(tx, side.person, FateSheet):
        own = map(text.fold, (*sheet.aspects, *sheet.consequences.values()))
        if aspect in own and points.pool_of(tx, side.person, sheet.ref).character:
            return sheet.ref
    return side.throw.character


def _earns(tx: Transaction, rival: FateSheet, payer: Side) -> bool:
    """Return whether the rival would earn the point that is paid against them.

    Not where one pool serves both sides, as in a solo game: the invoke would cost nothing.
    """
    paying = points.pool_of(tx, payer.person, payer.throw.character)
    return points.pool_of(tx, rival.owner, rival.ref).key != paying.key


def _reward(tx: Transaction, rival: FateSheet, wanted: str, in_play: Aspect | None) -> str:
    """Give the point to the rival if the aspect is theirs, and return the words for that."""
    theirs = (*ownership.visible_sheet(tx, rival).aspects, *rival.consequences.values())
    if wanted not in map(text.fold, theirs) and not (in_play and in_play.on.is_same(rival.ref)):
        return ""
    player = ownership.player_of(tx, rival)
    if not tx.get_single(Scene).open and not roster.running(tx):
        points.adjust(tx, player, 1, rival.ref)
        return f", which {rival.name} gains"
    tx.change(None, Owed(tx.next_number, player, rival.ref))
    return f", which {rival.name} gains at the scene's end"


INVOKE = Verb("invoke", _submit, _form)
