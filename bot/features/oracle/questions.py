"""Fate Questions, their canon checks, and the quick oracle."""

from bot import limits, text
from bot.engine.forms import Answers, Field, Form, menu
from bot.engine.records import Settings
from bot.engine.stories import Move, Story, StoryKind, Transaction, Verb
from bot.features.oracle import events, narrations, records
from bot.rules import oracle
from bot.rules.mythic import chart
from bot.rules.mythic.chart import Mode, Odds
from bot.rules.oracle import OracleOdds
from bot.store.entry import Category


def ask_fate(
    tx: Transaction, question: str, odds: Odds, mode: Mode, d100: int | None, secret: bool
) -> Story:
    """Ask a Fate Question, for /fate."""
    question = text.question(question)
    ruleset, face = tx.get_single(Settings).ruleset, tx.die(100, d100)
    read = chart.ask(ruleset, odds, tx.get_single(records.Chaos).cf, face, mode)
    fact = records.Fate(question, odds, mode, ruleset, read.cf, read.threshold, face, read.answer)
    line = (
        f"Fate: {question} Odds: {odds}. CF: {read.cf}. Threshold: {read.threshold or '—'}. "
        f"d100: {face}. {read.answer}.{' +Random Event.' if read.event else ''}"
    )
    story = tx.begin_story(Category.FATE, fact, line, secret=secret, by_hand=d100 is not None)
    return events.add(tx, story) if read.event else story


def ask_oracle(
    tx: Transaction, question: str | None, odds: OracleOdds, d10: int | None, secret: bool
) -> Story:
    """Ask the quick oracle, for /oracle."""
    question = text.question(question) if question and text.one_line(question) else ""
    face, modifier = tx.die(10, d10), oracle.MODIFIERS[odds]
    answer = oracle.answer(face + modifier)
    line = (
        f"Oracle: {question}{question and ' '}Odds: {odds} ({modifier:+}). d10: {face}. "
        f"Total: {face + modifier}. {text.sentence(answer)}"
    )
    fact = records.Oracle(question, odds, face, answer)
    return tx.begin_story(Category.ORACLE, fact, line, secret=secret, by_hand=d10 is not None)


def asked(story: Story) -> records.Fate | records.Oracle:
    """Return the question that began a story of this kind."""
    fact = story.root.fact
    assert isinstance(fact, records.Fate | records.Oracle)
    return fact


def needs_canon(story: Story) -> bool:
    """Return whether a story has an Exceptional answer that nobody has settled or dismissed."""
    return _is_unsettled(story) and not story.last(records.CanonDismissed)


def _is_unsettled(story: Story) -> bool:
    fact = story.root.fact
    if not isinstance(fact, records.Fate) or not fact.answer.exceptional or story.root.void:
        return False
    return not any(map(story.last, (records.Canon, records.CanonFits, records.Narration)))


def _dismiss_canon(tx: Transaction, story: Story) -> Story:
    return tx.add_step(story, Category.FATE, records.CanonDismissed(), "Canon: Left unchecked.")


def _fits_canon(tx: Transaction, story: Story, answers: Answers) -> Story:
    return tx.add_step(story, Category.FATE, records.CanonFits(), "Canon: It fits.")


_FITS = Verb("fits", _fits_canon, any_revision=True, dismiss=_dismiss_canon, lapse=_dismiss_canon)


def _moves(story: Story) -> list[Move]:
    others = [*events.moves(story), narrations.move(story)]
    if not _is_unsettled(story):
        return others
    # In a DM, whoever asked is the narrator, and is looking at the card.
    waits = "check canon" if needs_canon(story) and story.root.place.guild else ""
    fits = Move(_FITS, "Fits canon", waits=waits, primary=bool(waits), narrators="check canon")
    return [fits, *others]


def _another_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    last = asked(story)
    odds = menu(Odds if isinstance(last, records.Fate) else OracleOdds)
    usual = Odds.EVEN if isinstance(last, records.Fate) else OracleOdds.DONT_KNOW
    question = Field("text", "Question", required=True, limit=limits.TEXT)
    return Form(
        "Ask another", [question, Field("odds", "Odds", "", usual.value, True, options=odds)]
    )


def _ask_another(tx: Transaction, story: Story, answers: Answers) -> Story:
    question, odds, secret = answers["text"], answers["odds"], bool(story.root.secret_to)
    if isinstance(asked(story), records.Fate):
        return ask_fate(tx, question, Odds(odds), Mode.STORY, None, secret)
    return ask_oracle(tx, question, OracleOdds(odds), None, secret)


def _roll_meaning(tx: Transaction, story: Story, answers: Answers) -> Story:
    return events.meaning(tx, None, bool(story.root.secret_to))


_ANOTHER = Verb("ask", _ask_another, _another_form, any_revision=True)
_MEANING = Verb("meaning", _roll_meaning, any_revision=True)


def _resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    """Return the moves, and where everyone narrates, those that go on with a run of questions."""
    moves = events.resolve_moves(tx, story)
    if tx.call.place.guild is None or tx.get_single(Settings).coop:
        moves.append(Move(_ANOTHER, "Ask another", narrators="ask from this card"))
        moves.append(Move(_MEANING, "Meaning", narrators="roll from this card"))
    return moves


def _headline(story: Story) -> str:
    return f"{asked(story).answer}{', and a Random Event' if story.last(records.Event) else ''}"


def _summary(story: Story) -> str:
    fact, canon = asked(story), story.last(records.Canon)
    ruled = isinstance(fact, records.Fate) and fact.mode is not Mode.STORY
    answer = f"{fact.answer}{' (as a rule)' if ruled else ''}"
    parts = (fact.question or "Oracle:", text.sentence(answer), canon.text if canon else "")
    said = " ".join(filter(None, parts))
    return f"{text.sentence(said)} {events.summary_in(story)}".rstrip()


KIND = StoryKind(
    roots=(records.Fate, records.Oracle),
    steps=(records.Canon, records.CanonFits, records.CanonDismissed, *events.STEPS),
    headline=_headline,
    moves=_moves,
    summary=_summary,
    resolve_moves=_resolve_moves,
    background=events.background,
    journal=(records.Fate, records.Oracle),
)
