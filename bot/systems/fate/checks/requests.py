"""A GM asks one player, or the whole party, for a check."""

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Field, Form, Option
from bot.engine.stories import Move, NeedsForm, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import ownership, party
from bot.features.characters.records import Answered
from bot.rules import ladder
from bot.rules.actions import Action
from bot.store.entry import Audience, Category
from bot.store.values import Person
from bot.systems.fate import skills
from bot.systems.fate.checks import new_checks, records, throws
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.checks.throws import Attempt
from bot.systems.fate.sheet import FateSheet

_Asked = records.Request | records.PartyRequest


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
    players = party.to_ask(tx, player)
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
    fact: _Asked = records.PartyRequest(tuple(players), skill, note, difficulty, action)
    if player:
        fact = records.Request(player, skill, note, difficulty, action)
    return tx.begin_story(Category.CHECK, fact, " ".join(filter(None, parts)), about=players)


def moves(owners: tuple[Person, ...]) -> list[Move]:
    """Return the buttons of a request that waits on these players."""
    return [
        Move(_ROLL, "Roll", owners, "roll", primary=True),
        Move(_ROLL_WITH, "Roll with a stunt or my dice", owners),
    ]


def asked_of(story: Story) -> _Asked:
    """Return the request that began a story."""
    assert isinstance(story.root.fact, _Asked)
    return story.root.fact


def _roller(tx: Transaction, story: Story, answers: Answers) -> Person | None:
    """Return who rolls, or None if a GM must say which of several absent players it is."""
    due, wanted = party.yet_to_roll(story), answers.get("player") or tx.person.id
    chosen = next((each for each in due if each.id == wanted), None)
    if answers.get("player") and not chosen:
        raise Refusal("That player has rolled already.")
    return chosen or (due[0] if isinstance(asked_of(story), records.Request) else None)


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    skill, roller = asked_of(story).skill, _roller(tx, story, answers)
    owned = ownership.owned_by(tx, roller, FateSheet) if roller else []
    sheets = [ownership.visible_sheet(tx, sheet) for sheet in owned]
    known = not roller or ladder.read(skill) is not None or any(sheet.skills for sheet in sheets)
    hint = (
        "Or a rating, such as Good or +3" if known else f"Give your rating in {skill}, such as +3"
    )
    fields = throws.fields(hint, sheets, skill if known else "")
    if roller is None:
        due = [Option(player.id, player.name) for player in party.yet_to_roll(story)]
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
    check = records.Check(throw, asked.note, asked.difficulty, asked.action)
    if story.audience == Audience():
        check = new_checks.for_contest(tx, roller, check)
    if isinstance(asked, records.PartyRequest):
        return _roll_apart(tx, story, roller, check, bool(attempt.dice))
    check = replace(check, throw=throws.finish(tx, roller, check.throw, bool(attempt.dice)))
    state = CheckState.start(check, roller)
    new_checks.apply_roll(tx, state, story.root.number, story.audience)
    line, named = throws.check_line(state), [check.throw.character]
    return tx.add_step(
        story, Category.CHECK, check, line, by_hand=bool(attempt.dice), characters=named
    )


def _roll_apart(
    tx: Transaction, story: Story, roller: Person, check: records.Check, by_hand: bool
) -> Story:
    """Roll for one of the party, on a card of their own to invoke and choose on."""
    party.require_same_readers(tx, story)
    rolled = new_checks.begin(tx, roller, check, by_hand=by_hand)
    party.record_answer(tx, story, roller, rolled)
    return rolled


def _party_headline(story: Story) -> str:
    skill = asked_of(story).skill
    return f"Everyone, roll {skill}" if party.yet_to_roll(story) else f"Everyone has rolled {skill}"


_ROLL = Verb("roll", _roll, _form, form_if_needed=True)
_ROLL_WITH = Verb("rollwith", _roll, _form)
PARTY = StoryKind(
    roots=(records.PartyRequest,),
    steps=(Answered,),
    asked=lambda story: story.first(records.PartyRequest).players,
    headline=_party_headline,
    moves=lambda story: moves(tuple(due)) if (due := party.yet_to_roll(story)) else [],
    # Another player's roll changes nothing for this one, and nobody can roll twice.
    outdates=lambda step, presser: False,
    journal=(records.PartyRequest,),
)
