"""Where a check stands, worked out from its story."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot import text
from bot.engine.stories import Story, Transaction
from bot.features.characters.records import HandedOver
from bot.rules import actions, dice, ladder
from bot.rules.actions import OPPONENT, ROLLER, Action, Gains, Outcome
from bot.store import log, wait_index
from bot.store.entry import Audience
from bot.store.records import BaseFact
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate.checks import records
from bot.systems.fate.checks.records import Check, Choice, Harm, Request

INVOKE_BONUS = 2
_SHORT = 50
_ATTEMPTS = {
    Action.OVERCOME: "overcoming",
    Action.ADVANTAGE: "creating an advantage",
    Action.DEFEND: "defending",
}
CHOSEN = {
    Choice.FAIL: "Failed",
    Choice.SERIOUS: "Success at a serious cost",
    Choice.MINOR: "Success at a minor cost",
    Choice.LESSER: "A lesser result",
}
_CHOICES: dict[Outcome | None, tuple[Choice, ...]] = {
    Outcome.FAILURE: (Choice.FAIL, Choice.SERIOUS),
    Outcome.TIE: (Choice.MINOR, Choice.LESSER),
}

# Only this many of the newest prompts are looked at.
_RECENT = 100


@dataclass
class Side:
    """One side's dice as they now lie."""

    person: Person
    throw: records.Throw
    faces: dice.Faces
    accepted: bool = False

    @property
    def name(self) -> str:
        """Return the side's character, or else its player's name."""
        return self.throw.character.name or self.person.name

    @property
    def marked(self) -> str:
        """Return `name` as an entry's line needs it."""
        return self.throw.character.name or self.person.marked


@dataclass
class CheckState:
    """A check, opposed or not. The second side exists once it has rolled."""

    check: records.Check
    sides: list[Side]
    base_difficulty: int | None
    alternative: bool
    invokes: list[records.Invoke] = field(default_factory=list)
    helpers: list[Ref] = field(default_factory=list)
    # The defender is a mook or a mob.
    at_once: bool = False
    # The defender has invoked, and the attacker has yet to answer that.
    answer_due: bool = False
    result: records.Result | None = None
    cost: records.Cost | None = None
    lapsed: bool = False
    # The difficulty before a GM last changed it.
    changed_from: int | None = None
    applied: list[records.Applied] = field(default_factory=list)
    # None until there is something to beat. A card asks for these often, so each step sets them.
    shifts: int | None = None
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        self._score()

    @classmethod
    def start(cls, check: records.Check, roller: Person) -> "CheckState":
        """Return the state of a check as its dice first fell."""
        side = Side(roller, check.throw, check.throw.faces)
        return cls(check, [side], check.difficulty, check.trade)

    @classmethod
    def of(cls, story: Story) -> "CheckState | None":
        """Return a story's state, or None if it is an unrolled request or no check at all."""
        return story.derive(cls._replay)

    @classmethod
    def rolled(cls, story: Story) -> "CheckState":
        """Return the state of a story whose dice are known to be down."""
        state = cls.of(story)
        assert state
        return state

    @classmethod
    def _replay(cls, story: Story) -> "CheckState | None":
        state, root = None, story.root
        for entry in story.standing:
            if isinstance(entry.fact, records.Check):
                asked = root.fact.player if isinstance(root.fact, records.Request) else None
                state = cls.start(entry.fact, asked or (*entry.about, entry.author)[0])
            elif state:
                state.take(entry.fact)
        return state

    def take(self, fact: BaseFact) -> None:
        """Move on by one step."""
        match fact:
            case records.Difficulty():
                outcome, self.changed_from = self.outcome, self.base_difficulty
                self.base_difficulty = fact.rating
                self._score()
                if self.outcome is not outcome:
                    # What was chosen was for another outcome.
                    self.result, self.cost, self.lapsed = None, None, False
            case records.Defence(throw=throw) if self.check.opponent:
                self.sides.append(Side(self.check.opponent, throw, throw.faces))
                self.at_once = fact.at_once
            case records.Invoke():
                self._invoke(fact)
            case records.Helped():
                self.helpers.append(fact.character)
                self._reopen()
            case records.Accept(side=index):
                for side in self.sides if index is None else [self.sides[index]]:
                    side.accepted = True
                self.alternative |= fact.alternative
                self.answer_due = False
            case HandedOver(side=index, player=player):
                for side in self.sides[index : index + 1]:
                    side.person = player
                if index == OPPONENT and self.check.opponent:
                    self.check = replace(self.check, opponent=player)
            case records.Result():
                self.result = fact
            case records.Cost():
                if self.cost is None:
                    # A cost that was left as story, and is named after all, can be applied.
                    self.applied.clear()
                self.cost = fact
            case records.CostAccepted() if self.cost:
                self.cost = replace(self.cost, by_gm=True, proposed=False)
            case records.CostLapsed():
                self.lapsed = True
            case records.Applied():
                self.applied.append(fact)
                if self.cost and self.cost.proposed:
                    # The GM told the cost in a post instead.
                    self.cost = None
        self._score()

    def _invoke(self, invoke: records.Invoke) -> None:
        if invoke.faces or self.base_difficulty is None:
            side = self.sides[invoke.side]
            side.faces = invoke.faces or side.faces
        self.invokes.append(invoke)
        two_people = len({side.person.id for side in self.sides}) > 1
        self.answer_due = invoke.side == OPPONENT and two_people
        self._reopen()

    def _reopen(self) -> None:
        """Forget what was accepted, since it is no longer the result."""
        self.alternative &= self.is_targeted_attack
        for side in self.sides:
            side.accepted = False

    # Who is in it.

    @property
    def roller(self) -> Side:
        """Return the side that made the check."""
        return self.sides[ROLLER]

    @property
    def opposed(self) -> bool:
        """Return whether an opponent has rolled against it."""
        return len(self.sides) > OPPONENT

    @property
    def is_targeted_attack(self) -> bool:
        """Return whether it is an attack on a `target`.

        Nobody has to accept one: its result follows the dice.
        """
        return bool(self.check.target) and self.check.action is Action.ATTACK

    def character(self, side: int) -> Ref:
        """Return a side's character, where one is known."""
        rolled = self.sides[side].throw.character if side < len(self.sides) else NOBODY
        return rolled or (self.check.target if side == OPPONENT else NOBODY)

    def may_be(self, side: int, character: Ref) -> bool:
        """Return whether a side is this character, or names none."""
        return not self.character(side) or self.character(side).is_same(character)

    def name(self, side: int) -> str:
        """Return a side's character, or else its player."""
        opponent = self.check.opponent.name if self.check.opponent else "the opposition"
        return self.character(side).name or (
            opponent if side == OPPONENT else self.roller.person.name
        )

    def pluralise(self, side: int, sentence: str) -> str:
        """Fit the verb of a sentence that begins with a side's name, which may be a mob's."""
        is_mob = side < len(self.sides) and self.sides[side].throw.mob
        return text.pluralise_verb(sentence, self.name(side), is_mob)

    def boost_name(self, holder: int, number: int) -> str:
        """Name a side's boost for what earned it, in words that are nobody's own."""
        roller, opponent = (
            text.clip(self.character(side).name, _SHORT) for side in (ROLLER, OPPONENT)
        )
        if holder == OPPONENT:
            what = f"holding off {roller}" if roller else "a strong defence"
        elif self.check.action is Action.ATTACK:
            what = f"attacking {opponent}" if opponent else "an attack"
        else:
            skill = text.clip(self.check.throw.skill_name, _SHORT) or _ATTEMPTS[self.check.action]
            what = f"{skill} with style" if self.outcome is Outcome.STYLE else f"a tie on {skill}"
        return f"Boost from {what} (#{number})"

    def people(self, first: int = ROLLER) -> list[Person]:
        """Return whom a step by one side is about: that side, and then the other."""
        both = [self.roller.person, *filter(None, [self.check.opponent])]
        return both if first == ROLLER else both[::-1]

    @property
    def undecided(self) -> list[int]:
        """Return the sides that have yet to accept.

        Against a `target`, only the one behind is asked.
        """
        asked = list(range(len(self.sides)))
        if self.check.target and self.opposed:
            asked = [OPPONENT if (self.shifts or 0) > 0 and not self.at_once else ROLLER]
        return [index for index in asked if not self.sides[index].accepted]

    # How it stands.

    def bonus(self, side: int) -> int:
        """Return what a side's invokes add."""
        if not self.invokes:
            return 0
        return INVOKE_BONUS * sum(
            invoke.side == side and not invoke.faces for invoke in self.invokes
        )

    def total(self, side: int) -> int:
        """Return a side's dice plus all that is added to them."""
        rolled, helped = self.sides[side], len(self.helpers) if side == ROLLER else 0
        return sum(rolled.faces) + rolled.throw.bonus + self.bonus(side) + helped

    @property
    def difficulty(self) -> int | None:
        """Return the number to beat, where nobody rolls against it."""
        base = self.base_difficulty
        return None if base is None else base + self.bonus(OPPONENT)

    def _score(self) -> None:
        against = self.total(OPPONENT) if self.opposed else self.difficulty
        self.shifts = None if against is None else self.total(ROLLER) - against
        self.outcome = None if self.shifts is None else actions.outcome(self.shifts)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Return the choices that a failed or tied overcome offers, if it is one."""
        if self.check.action is not Action.OVERCOME or self.check.contest:
            return ()
        return _CHOICES.get(self.outcome, ())

    def gains(self, alternative: bool = False) -> Gains:
        """Return what the action earns as it stands."""
        assert self.shifts is not None
        return actions.gains(
            self.check.action,
            self.shifts,
            existing=self.check.existing,
            opposed=self.opposed,
            alternative=alternative,
            accelerated=self.check.accelerated,
        )

    @property
    def boost_for(self) -> int | None:
        """Return the side that has a boost as things stand, where nobody need accept the result."""
        if self.is_targeted_attack and self.opposed:
            return self.gains(self.alternative).boost_for
        check = self.check
        is_plain = check.action is Action.OVERCOME and not (check.opponent or check.contest)
        return ROLLER if is_plain and self.outcome is Outcome.STYLE and not self.result else None

    @property
    def has_cost(self) -> bool:
        """Return whether the roller chose to succeed at a cost."""
        return bool(self.result and self.result.choice in (Choice.SERIOUS, Choice.MINOR))

    @property
    def hit(self) -> int:
        """Return the whole size of the hit, in shifts."""
        if self.is_targeted_attack and self.opposed:
            return self.gains(self.alternative).hit
        return self.result.hit if self.result else 0

    @property
    def closed(self) -> bool:
        """Return whether the harm has ended in a way that no more shifts can add to."""
        return any(harm.harm in (Harm.STORY, Harm.TAKEN_OUT) for harm in self.applied)

    @property
    def hit_left(self) -> int:
        """Return how many shifts of the hit have yet to be absorbed."""
        if self.is_targeted_attack:
            return (
                0 if self.closed else max(self.hit - sum(harm.absorbed for harm in self.applied), 0)
            )
        return self.applied[-1].left if self.applied and self.hit else self.hit

    def describe(self, side: int) -> str:
        """Return the end of a recorded line: one side's total, and where that leaves the roll."""
        if side < len(self.sides):
            total = f"Total: {ladder.show(self.total(side))}."
        else:
            total = f"Difficulty: {ladder.show(self.difficulty or 0)}."
        if self.shifts is None:
            return total
        whose = f" for {self.roller.marked}" if self.opposed and self.shifts else ""
        choice = self.result.choice if self.result else None
        outcome = CHOSEN[choice] if choice and choice is not Choice.FAIL else self.outcome
        return f"{total} Shifts: {ladder.show_shifts(self.shifts)}. {outcome}{whose}."


def checks_among(tx: Transaction, roots: Iterable[int]) -> Iterator[Story]:
    """Yield the stories that are checks. Others can be very long, so they are never loaded."""
    for root in roots:
        entry = log.get(tx.db, tx.game, root)
        if entry and isinstance(entry.fact, Check | Request):
            yield tx.story_of(entry)


def open_attacks(tx: Transaction, audience: Audience) -> dict[int, CheckState]:
    """Return the attacks that still wait on either side, by entry number, newest first."""
    roots = wait_index.roots(tx.db, tx.game, audience, wait_index.people(tx.db, tx.game), _RECENT)
    states = {story.root.number: CheckState.of(story) for story in checks_among(tx, roots)}
    return {
        root: state
        for root, state in states.items()
        if state and state.check.action is Action.ATTACK and state.check.opponent
    }
