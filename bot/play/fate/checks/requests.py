"""A GM asks one player, or the whole party, for a check."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.forms import Answers, Field, Form, Option
from bot.play.engine.stories import Move, NeedsForm, Story, StoryKind, Transaction, Verb, any_order
from bot.play.fate.characters import ownership, skills
from bot.play.fate.checks import new_checks, throws
from bot.play.fate.checks.state import CheckState
from bot.play.fate.checks.throws import Attempt
from bot.rules import ladder
from bot.rules.actions import Action
from bot.store import away
from bot.store.entry import Audience, Category
from bot.store.facts import checks as facts
from bot.store.values import Person

_Asked = facts.Request | facts.PartyRequest


def request(
    tx: Transaction,
    player: Person | None,
    skill: str,
    diff: str | None,
    note: str | None,
    action: Action,
) -> Story:
    """Ask for a check, for /request.

    With no player, everyone who has a player character is asked.
    """
    tx.require_gm("request a roll")
    players = [player] if player else party(tx)
    skill, note = skills.bare(text.name(skill, "skill")), text.optional(note, "note")
    difficulty, rating = new_checks.difficulty(diff), ladder.read(skill)
    if rating is None:
        skills.refuse_typo(tx, players, skill)
    else:
        skill = ladder.show(rating)
    who = player.marked if player else "Everyone"
    parts = (
        f"Request: {who} to roll {skill}.",
        text.sentence(note),
        "" if action is Action.OVERCOME else f"Action: {action}.",
        throws.difficulty_part(difficulty),
    )
    fact: _Asked = facts.PartyRequest(tuple(players), skill, note, difficulty, action)
    if player:
        fact = facts.Request(player, skill, note, difficulty, action)
    return tx.begin_story(Category.CHECK, fact, " ".join(filter(None, parts)), about=players)


def moves(owners: tuple[Person, ...]) -> list[Move]:
    """Return the buttons of a request that waits on these players."""
    return [
        Move(_ROLL, "Roll", owners, "roll", primary=True),
        Move(_ROLL_WITH, "Roll with a stunt or my dice", owners),
    ]


def party(tx: Transaction) -> list[Person]:
    """Return the players whom a request with no name asks."""
    if tx.channel_audience.thread:
        raise Refusal(
            "Asking everyone would ping them into this private thread. "
            "Name a player, or ask from the channel."
        )
    players = {each.owner.id: each.owner for each in ownership.player_characters(tx)}
    if not 0 < len(players) <= limits.IN_CONFLICT:
        raise Refusal(
            f"Name a player. To ask the party, 1 to {limits.IN_CONFLICT} players need a character: "
            "/character set makes one."
        )
    absent = away.players(tx.db, tx.game)
    if players.keys() <= absent.keys():
        raise Refusal("Every player is marked away. Name one to ask them anyway.")
    if passed := ", ".join(each.name for each in players.values() if each.id in absent):
        tx.note = f"Away, and not asked: {passed}."
    return [each for each in players.values() if each.id not in absent]


def asked_of(story: Story) -> _Asked:
    """Return the request that began a story."""
    assert isinstance(story.root.fact, _Asked)
    return story.root.fact


def _due(story: Story) -> list[Person]:
    asked = asked_of(story)
    if isinstance(asked, facts.Request):
        return [asked.player]
    return yet_to_roll(story, asked.players)


def yet_to_roll(story: Story, players: Iterable[Person]) -> list[Person]:
    """Return those of a request's players who have not answered it."""
    done = {each.player.id for each in story.every(facts.Answered)}
    return [each for each in players if each.id not in done]


def record_answer(tx: Transaction, request: Story, roller: Person, rolled: Story) -> None:
    """Record on a request that a player has answered it, with a roll on a card of its own."""
    fact = facts.Answered(roller, rolled.root.number)
    line = f"Rolled: {roller.marked}, in #{fact.roll}."
    tx.add_step(request, rolled.root.category, fact, line, about=[roller])


def _roller(tx: Transaction, story: Story, answers: Answers) -> Person | None:
    """Return who rolls, or None if a GM must say which of several absent players it is."""
    due, wanted = _due(story), answers.get("player") or tx.person.id
    chosen = next((each for each in due if each.id == wanted), None)
    if answers.get("player") and not chosen:
        raise Refusal("That player has rolled already.")
    return chosen or (due[0] if isinstance(asked_of(story), facts.Request) else None)


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    skill, roller = asked_of(story).skill, _roller(tx, story, answers)
    owned = ownership.owned_by(tx, roller) if roller else []
    sheets = [ownership.visible_sheet(tx, sheet) for sheet in owned]
    known = not roller or ladder.read(skill) is not None or any(each.skills for each in sheets)
    hint = (
        "Or a rating, such as Good or +3" if known else f"Give your rating in {skill}, such as +3"
    )
    fields = throws.fields(hint, sheets, skill if known else "")
    if roller is None:
        due = [Option(each.id, each.name) for each in _due(story)]
        fields.insert(0, Field("player", "For", required=True, options=due))
    return Form("Roll", fields)


def _roll(tx: Transaction, story: Story, answers: Answers) -> Story:
    """Answer a request. With no answers from a form, roll the skill that was asked for."""
    asked, roller = asked_of(story), _roller(tx, story, answers)
    if roller is None:
        raise Refusal("You have rolled already.") if answers else NeedsForm
    attempt = throws.attempt(answers) if answers else Attempt(asked.skill)
    try:
        throw = throws.prepare(tx, roller, attempt)
    except Refusal as refusal:
        raise refusal if answers else NeedsForm from None
    if not throw.skill_name and ladder.read(asked.skill) is None:
        throw = replace(throw, skill_name=asked.skill)
    check = facts.Check(throw, asked.note, asked.difficulty, asked.action)
    if story.audience == Audience():
        check = new_checks.for_contest(tx, roller, check)
    if isinstance(asked, facts.PartyRequest):
        return _roll_apart(tx, story, roller, check, bool(attempt.dice))
    check = replace(check, throw=throws.finish(tx, roller, check.throw, bool(attempt.dice)))
    state = CheckState.start(check, roller)
    new_checks.apply_roll(tx, state, story.root.number, story.audience)
    line, named = throws.check_line(state), [check.throw.character]
    return tx.add_step(
        story, Category.CHECK, check, line, by_hand=bool(attempt.dice), characters=named
    )


def _roll_apart(
    tx: Transaction, story: Story, roller: Person, check: facts.Check, by_hand: bool
) -> Story:
    """Roll for one of the party, on a card of their own to invoke and choose on."""
    if story.audience != tx.channel_audience:
        raise Refusal(
            f"Answer #{story.root.number} where it was asked, so that the same eyes see it."
        )
    rolled = new_checks.begin(tx, roller, check, by_hand=by_hand)
    record_answer(tx, story, roller, rolled)
    return rolled


def _party_headline(story: Story) -> str:
    skill = asked_of(story).skill
    return f"Everyone, roll {skill}" if _due(story) else f"Everyone has rolled {skill}"


_ROLL = Verb("roll", _roll, _form, form_if_needed=True)
_ROLL_WITH = Verb("rollwith", _roll, _form)
PARTY = StoryKind(
    roots=(facts.PartyRequest,),
    steps=(facts.Answered,),
    headline=_party_headline,
    moves=lambda story: moves(tuple(due)) if (due := _due(story)) else [],
    is_valid=any_order,
    # Another player's roll changes nothing for this one, and nobody can roll twice.
    outdates=lambda step, presser: False,
    journal=(facts.PartyRequest,),
)
