"""A GM asks one player, or the whole party, for a V20 roll."""

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play.engine.forms import Answers, Field, Form, Option
from bot.play.engine.stories import Move, NeedsForm, Story, StoryKind, Transaction, Verb, any_order
from bot.play.fate.checks import requests
from bot.play.v20 import pool_rolls, pool_steps, pools
from bot.rules import traits, v20
from bot.store.entry import Category
from bot.store.facts.checks import Answered
from bot.store.facts.dice import PoolRequest
from bot.store.values import Person


def request(
    tx: Transaction, player: Person | None, pool: str, diff: str | None, note: str | None
) -> Story:
    """Ask for a roll, for /request in a V20 game."""
    tx.require_gm("request a roll")
    players, pool = [player] if player else requests.party(tx), text.name(pool, "pool")
    # Both are refused now, if they could never be rolled.
    traits.split(pool)
    difficulty = v20.Pool(1, v20.parse_difficulty(diff)).difficulty
    fact = PoolRequest(tuple(players), pool, difficulty, text.optional(note, "note"))
    who = player.marked if player else "Everyone"
    parts = [
        f"Request: {who} to roll {pool}.",
        text.sentence(fact.note),
        f"Difficulty: {difficulty}.",
    ]
    return tx.begin_story(Category.V20, fact, " ".join(filter(None, parts)), about=players)


def _due(story: Story) -> list[Person]:
    return requests.yet_to_roll(story, story.first(PoolRequest).players)


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    asked, due = story.first(PoolRequest), _due(story)
    # The GM has set the difficulty, so the form doesn't ask for it.
    fields = [
        f for f in pool_steps.fields(asked.pool, asked.difficulty, who=True) if f.id != "diff"
    ]
    if all(each.id != tx.person.id for each in due):
        options = [Option(each.id, each.name) for each in due]
        fields.insert(0, Field("player", "For", required=True, options=options))
    return Form("Roll", fields)


def _roll(tx: Transaction, story: Story, answers: Answers) -> Story:
    asked, wanted = story.first(PoolRequest), answers.get("player") or tx.person.id
    if not (roller := next((each for each in _due(story) if each.id == wanted), None)):
        raise Refusal("That player has rolled already.") if answers else NeedsForm
    if story.audience != tx.channel_audience:
        raise Refusal(f"Answer #{story.root.number} where it was asked, so the same eyes see it.")
    attempt = pool_steps.attempt({"text": asked.pool, **answers, "diff": str(asked.difficulty)})
    try:
        fact = replace(pools.roll(tx, roller, attempt), note=asked.note)
    except Refusal as refusal:
        raise refusal if answers else NeedsForm(str(refusal)) from None
    rolled = pool_rolls.begin(tx, roller, fact, secret=False, by_hand=attempt.dice is not None)
    requests.record_answer(tx, story, roller, rolled)
    return rolled


def _moves(story: Story) -> list[Move]:
    due = tuple(_due(story))
    moves = [
        Move(_ROLL, "Roll", due, "roll", primary=True),
        Move(_ROLL_WITH, "Roll another way", due),
    ]
    return moves if due else []


def _headline(story: Story) -> str:
    asked = story.first(PoolRequest)
    who = asked.players[0].name if len(asked.players) == 1 else "Everyone"
    return f"{who}{', roll' if _due(story) else ' has rolled'} {asked.pool}"


_ROLL = Verb("roll", _roll, _form, form_if_needed=True)
_ROLL_WITH = Verb("rollwith", _roll, _form)
KIND = StoryKind(
    roots=(PoolRequest,),
    steps=(Answered,),
    headline=_headline,
    moves=_moves,
    is_valid=any_order,
    # Another player's roll changes nothing for this one, and nobody can roll twice.
    outdates=lambda step, presser: False,
)
