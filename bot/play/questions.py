"""Fate Questions, their canon checks, and the quick oracle."""

from bot import text
from bot.play import events
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules import oracle
from bot.rules.mythic import chart
from bot.rules.mythic.chart import Mode, Odds
from bot.rules.oracle import OracleOdds
from bot.store import facts, pieces
from bot.store.entry import Kind


def ask_fate(
    turn: Turn, question: str, odds: Odds, mode: Mode, d100: int | None, secret: bool
) -> Story:
    question = text.question(question)
    ruleset, face = turn.the(pieces.Settings).ruleset, turn.die(100, d100)
    read = chart.ask(ruleset, odds, turn.the(pieces.Chaos).cf, face, mode)
    fact = facts.Fate(question, odds, mode, ruleset, read.cf, read.threshold, face, read.answer)
    line = (
        f"Fate: {question} Odds: {odds}. CF: {read.cf}. Threshold: {read.threshold or '—'}. "
        f"d100: {face}. {read.answer}.{' +Random Event.' if read.event else ''}"
    )
    story = turn.begin(Kind.FATE, fact, line, secret=secret, by_hand=d100 is not None)
    return turn.add(story, Kind.EVENT, *events.roll_event(turn)) if read.event else story


def check_canon(turn: Turn, story: Story, how: str) -> Story:
    how = text.required(how, "canon note")
    return turn.add(story, Kind.FATE, facts.Canon(how), f"Canon: {text.sentence(how)}")


def ask_oracle(
    turn: Turn, question: str | None, odds: OracleOdds, d10: int | None, secret: bool
) -> Story:
    question = text.question(question) if question and text.one_line(question) else ""
    face, modifier = turn.die(10, d10), oracle.MODIFIERS[odds]
    answer = oracle.answer(face + modifier)
    line = (
        f"Oracle: {question}{question and ' '}Odds: {odds} ({modifier:+}). d10: {face}. "
        f"Total: {face + modifier}. {text.sentence(answer)}"
    )
    fact = facts.Oracle(question, odds, face, answer)
    return turn.begin(Kind.ORACLE, fact, line, secret=secret, by_hand=d10 is not None)
