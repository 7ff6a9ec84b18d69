"""A compel: a fate point for a complication."""

from functools import partial

from bot import text
from bot.engine.forms import Answers
from bot.engine.stories import Move, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.store.entry import Category
from bot.store.values import Person
from bot.systems.fate import ledger, points
from bot.systems.fate.records import Compel, CompelAnswer, CompelRuling
from bot.systems.fate.sheet import FateSheet


def offer(tx: Transaction, player: Person, wording: str, character: str | None) -> Story:
    """Offer a compel. From anyone but a GM, it is a proposal."""
    wording, who = text.required(wording, "compel"), ledger.character_of(tx, player, character)
    fact = Compel(player, wording, who, proposed=not tx.is_gm)
    if fact.proposed and player.id != tx.person.id and not points.pool_of(tx, tx.person).points:
        raise Refusal("Compelling someone else costs you a fate point, and you have none.")
    line = f"Compel: {text.sentence(_who(fact))} {text.sentence(wording)}"
    about = [player, *([tx.person] if fact.proposed else [])]
    return tx.begin_story(Category.POINTS, fact, line, about=about, characters=[who])


def _approve(tx: Transaction, story: Story, answers: Answers) -> Story:
    proposer, compel = story.root.author, story.first(Compel)
    if proposer.id != compel.player.id:
        paid = f"{proposer.marked} pays a fate point ({points.adjust(tx, proposer, -1)} left)"
        return tx.record(Category.POINTS, CompelRuling(True), "Approved", paid, on=story)
    # They asked for it themselves, so there is no need to ask them again.
    tx.record(Category.POINTS, CompelRuling(True), "Approved", on=story)
    return _answer(True, tx, story, answers)


def _decline(tx: Transaction, story: Story) -> Story:
    return tx.record(Category.POINTS, CompelRuling(False), "Declined", on=story)


def _answer(accepted: bool, tx: Transaction, story: Story, answers: Answers) -> Story:
    compel, by = story.first(Compel), 1 if accepted else -1
    if compel.character.id:
        # Or else the point would go to the pool of their player's other character.
        lookup.by_id(tx, compel.character.id, FateSheet)
    after = points.adjust(tx, compel.player, by, compel.character)
    answer = CompelAnswer(accepted, after - by, after)
    return tx.record(Category.POINTS, answer, _describe(compel, answer), on=story)


_APPROVE = Verb("approve", _approve)
_DECLINE = Verb("decline", lambda tx, story, answers: _decline(tx, story))
_ACCEPT = Verb("yield", partial(_answer, True))
_REFUSE = Verb("refuse", partial(_answer, False))


def _moves(story: Story) -> list[Move]:
    compel, ruling = story.first(Compel), story.last(CompelRuling)
    if story.last(CompelAnswer) or (ruling and not ruling.approved):
        return []
    if compel.proposed and not ruling:
        rules = "rule on a compel"
        return [
            Move(_APPROVE, "Approve", (), "approve it", primary=True, narrators=rules),
            Move(_DECLINE, "Decline", narrators=rules),
        ]
    return [
        Move(_ACCEPT, "Accept", (compel.player,), "accept or refuse", primary=True),
        Move(_REFUSE, "Refuse", (compel.player,)),
    ]


def _who(compel: Compel) -> str:
    return compel.character.name or compel.player.marked


def _describe(compel: Compel, answer: CompelAnswer) -> str:
    verb = "accepts" if answer.accepted else "refuses"
    return f"{_who(compel)} {verb} the compel: {answer.before} → {answer.after}"


def _headline(story: Story) -> str:
    compel, ruling = story.first(Compel), story.last(CompelRuling)
    if answer := story.last(CompelAnswer):
        return _describe(compel, answer)
    if ruling and not ruling.approved:
        return f"The compel for {_who(compel)} is declined"
    return f"A {'proposed ' if compel.proposed and not ruling else ''}compel for {_who(compel)}"


def _summary(story: Story) -> str:
    compel, said = story.first(Compel), _headline(story)
    if answer := story.last(CompelAnswer):
        said = f"{_who(compel)} {'accepts' if answer.accepted else 'refuses'} a compel"
    return f"{said}: {text.sentence(compel.text)}"


KIND = StoryKind(
    roots=(Compel,),
    steps=(CompelRuling, CompelAnswer),
    headline=_headline,
    moves=_moves,
    summary=_summary,
    journal=(Compel,),
)
