"""A GM asks one player, or the whole party, for a V20 roll."""

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Field, Form, Option
from bot.engine.stories import Move, NeedsForm, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import party
from bot.features.characters.records import Answered
from bot.rules import traits, v20
from bot.store.entry import Category
from bot.store.values import Person
from bot.systems.v20 import pool_steps, pools
from bot.systems.v20.records import PoolRequest


def request(
    tx: Transaction, player: Person | None, pool: str, diff: str | None, note: str | None
) -> Story:
    """Ask for a roll, for /request in a V20 game."""
    players, pool = party.to_ask(tx, player), text.name(pool, "pool")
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


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    asked, due = story.first(PoolRequest), party.yet_to_roll(story)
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
    if not (
        roller := next((player for player in party.yet_to_roll(story) if player.id == wanted), None)
    ):
        raise Refusal("That player has rolled already.") if answers else NeedsForm
    party.require_same_readers(tx, story)
    attempt = pool_steps.attempt({"text": asked.pool, **answers, "diff": str(asked.difficulty)})
    try:
        fact = replace(pools.roll(tx, roller, attempt), note=asked.note)
    except Refusal as refusal:
        raise refusal if answers else NeedsForm(str(refusal)) from None
    rolled = pools.begin(tx, roller, fact, secret=False, by_hand=attempt.dice is not None)
    party.record_answer(tx, story, roller, rolled)
    return rolled


def _moves(story: Story) -> list[Move]:
    due = tuple(party.yet_to_roll(story))
    moves = [
        Move(_ROLL, "Roll", due, "roll", primary=True),
        Move(_ROLL_WITH, "Roll another way", due),
    ]
    return moves if due else []


def _headline(story: Story) -> str:
    asked = story.first(PoolRequest)
    who = asked.players[0].name if len(asked.players) == 1 else "Everyone"
    return f"{who}{', roll' if party.yet_to_roll(story) else ' has rolled'} {asked.pool}"


_ROLL = Verb("roll", _roll, _form, form_if_needed=True)
_ROLL_WITH = Verb("rollwith", _roll, _form)
KIND = StoryKind(
    roots=(PoolRequest,),
    steps=(Answered,),
    asked=lambda story: story.first(PoolRequest).players,
    headline=_headline,
    moves=_moves,
    # Another player's roll changes nothing for this one, and nobody can roll twice.
    outdates=lambda step, presser: False,
)
