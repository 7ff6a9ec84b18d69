"""/v20: a pool, rolled and recorded, and how its story stands."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import limits, text
from bot.engine import stories
from bot.engine.held_commands import NAME_ON_BUTTON, Command, Doubt, who_is_rolling
from bot.engine.stories import Move, Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership, party
from bot.features.characters.records import Answered, HandedOver
from bot.rules import v20
from bot.rules.health import Damage
from bot.rules.v20 import Outcome
from bot.store import log
from bot.store.entry import Entry
from bot.store.values import NOBODY, Person, Ref
from bot.systems.v20 import damage, pool_state, pool_steps, pools, wounds
from bot.systems.v20.attempts import Attempt
from bot.systems.v20.pools import outcome_name
from bot.systems.v20.records import V20, DifficultyChanged, GaveUp, NoDamage, V20Sheet, Wounded


class RollPool(Command, frozen=True):
    """/v20 with all its options."""

    attempt: Attempt
    note: str | None = None
    secret: bool = False
    need: int | None = None
    opponent: Person | None = None
    target: str | None = None
    harm: Damage | None = None

    def run(self, tx: Transaction) -> Story:
        """Roll the pool, unless there is a question to ask first."""
        note, (opponent, target) = text.optional(self.note, "note"), self._aim(tx)
        harm = self.harm or self.attempt.harm
        asked = with_fields(self.attempt, damage=self.attempt.damage or bool(harm), harm=harm)
        try:
            fact = pools.roll(tx, tx.person, asked)
        except pools.SeveralCouldRoll as several:
            by_name = {
                name: self._with(with_fields(asked, character=name)) for name in several.names
            }
            raise who_is_rolling(by_name) from None
        except pools.NearMiss as miss:
            meant = text.one_line(asked.pool).replace(miss.term.trait, miss.term.near, 1)
            use = f"Use {text.label(miss.term.near, NAME_ON_BUTTON)}"
            is_mended = miss.term.near and meant != text.one_line(asked.pool)
            choices = {use: self._with(with_fields(asked, pool=meant))} if is_mended else {}
            choices["Count it as 0"] = self._with(with_fields(asked, insists=True))
            raise Doubt(str(miss), choices) from None
        if fact.attack and opponent and not target:
            # An attack on a player is an attack on their character, if they have just one.
            theirs = ownership.owned_by(tx, opponent, V20Sheet)
            target = theirs[0].ref if len(theirs) == 1 and not theirs[0].npc else NOBODY
        harm = (fact.harm or Damage.LETHAL) if fact.damage else None
        fact = replace(
            fact, note=note, need=self.need or 0, opponent=opponent, target=target, harm=harm
        )
        return pools.begin(tx, tx.person, fact, secret=self.secret, by_hand=asked.dice is not None)

    def _with(self, attempt: Attempt) -> "RollPool":
        return replace(self, attempt=attempt)

    def _aim(self, tx: Transaction) -> tuple[Person | None, Ref]:
        """Return who answers the roll, and as which character."""
        if self.need is not None and not 1 <= self.need <= limits.COUNTER:
            raise Refusal(f"need is 1 to {limits.COUNTER:,} successes, not {self.need}.")
        if self.harm and not self.target:
            raise Refusal("harm is the kind of damage that a target takes. Give a target too.")
        if not (self.target or self.opponent):
            return None, NOBODY
        if self.need or self.secret:
            raise Refusal("A roll that someone answers can't be secret, nor have a need.")
        if not self.target:
            return self.opponent, NOBODY
        sheet = lookup.find_character(tx, self.target, V20Sheet)
        player = ownership.player_of(tx, sheet)
        if self.opponent and self.opponent.id != player.id:
            raise Refusal(
                "Give target or vs, not both: the target's player is the one who answers."
            )
        if not self.opponent and stories.may_be_outside(tx, player.id):
            raise Refusal(
                f"A ping would bring {player.name} into this private thread. "
                f"If that is fine, add vs:@{player.name}."
            )
        return player, sheet.ref


def _moves(story: Story) -> list[Move]:
    first = story.first(V20)
    if first.need:
        moves = pool_steps.extended_moves(story)
    elif first.harm:
        moves = damage.soak_moves(story)
    elif first.opponent and pool_state.net_successes(story) is None:
        moves = pool_steps.resisting_moves(story)
    else:
        moves = damage.attack_moves(story)
    # Once damage has been rolled or marked, that must be voided first.
    if story.last(Answered) or story.last(Wounded):
        return moves
    return [*moves, Move(pool_steps.CHANGE_DIFFICULTY, "Change difficulty")]


def _damage_rolls(tx: Transaction, story: Story) -> list[Entry]:
    found = (log.get(tx.db, tx.game, answer.roll) for answer in story.every(Answered))
    return [entry for entry in found if entry and not entry.void]


def _headline(story: Story) -> str:
    first, *later = pool_state.rolls(story)
    if first.need:
        return _extended(story, first, later)
    if first.harm and (marked := story.last(Wounded)):
        return f"{marked.name} takes {marked.levels or 'no'} {first.harm.lower()} damage"
    if first.harm:
        return f"{first.successes or 'No'} {first.harm.lower()} damage to {first.target}"
    if first.opponent and later:
        net = first.successes - later[0].successes
        mine = first.character or pool_state.roller(story).name
        winner = mine if net > 0 else later[0].character or first.opponent.name
        is_botched = any(each.outcome is Outcome.BOTCH for each in (first, *later))
        botch = ", and a botch" if is_botched else ""
        return f"{winner} wins by {abs(net)}{botch}" if net else f"A tie: no net successes{botch}"
    name = outcome_name(first.outcome)
    return f"{name} ({first.successes})" if first.successes else name


def _extended(story: Story, first: V20, later: list[V20]) -> str:
    total, tries = pool_state.total(story), text.count(len(later) + 1, "roll")
    if any(roll.outcome is Outcome.BOTCH for roll in (first, *later)):
        return f"Botch: {total} of {first.need} are lost"
    if total >= first.need:
        return f"Done: {total} of {first.need} in {tries}"
    return f"{'Given up at ' if story.last(GaveUp) else ''}{total} of {first.need} after {tries}"


def _summary(story: Story) -> str:
    fact, marked = pool_state.rolls(story)[0], story.last(Wounded)
    pool = f"{text.count(len(fact.faces), 'die', 'dice')} at difficulty {fact.difficulty}"
    pool += " (changed)" if story.last(DifficultyChanged) else ""
    who = fact.character.name and f"{fact.character}, "
    hurt = f" {wounds.describe(marked)}." if marked else ""
    return f"{text.sentence(fact.note)} {who}{pool}: {_headline(story)}.{hurt}".lstrip()


def _is_valid(story: Story) -> bool:
    first = story.first(V20)
    every = [entry.fact for entry in story.entries if isinstance(entry.fact, V20)]
    results = [(v20.judge(each.pool, each.faces), each) for each in every]
    is_true = all((a.successes, a.outcome) == (b.successes, b.outcome) for a, b in results)
    return is_true and (not first.harm or bool(first.opponent and first.target))


def _voided_together(story: Story, step: Entry) -> list[Entry]:
    """Return the steps that are voided with this one. A soak and what it left are one act."""
    steps = [entry for entry in story.standing[1:] if isinstance(entry.fact, V20 | Wounded)]
    return steps if story.first(V20).harm and step in steps else [step]


KIND = StoryKind(
    roots=(V20,),
    steps=(V20, GaveUp, Wounded, HandedOver, DifficultyChanged, Answered, NoDamage),
    headline=_headline,
    moves=_moves,
    resolve_moves=damage.resolve_moves,
    dependants=_damage_rolls,
    is_valid=_is_valid,
    summary=_summary,
    sides=pool_state.sides,
    check_presser=party.require_own_side,
    is_summed_up=lambda story: bool(story.first(V20).need or story.standing[1:]),
    voided_together=_voided_together,
    journal=(V20,),
)
