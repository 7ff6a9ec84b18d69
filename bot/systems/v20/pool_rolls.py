"""/v20: a pool, rolled and recorded, and how its story stands."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import limits, text
from bot.engine import stories
from bot.engine.held_commands import Command, Doubt
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership, party
from bot.features.characters.records import HandedOver
from bot.rules import v20
from bot.rules.health import Damage
from bot.rules.v20 import Outcome
from bot.store.entry import Category, Entry
from bot.store.values import NOBODY, Person, Ref
from bot.systems.v20 import pool_steps, pools, wounds
from bot.systems.v20.pools import Attempt, outcome_name
from bot.systems.v20.records import V20, GaveUp, V20Sheet, Wounded

_OFFERED, _NAME_ON_BUTTON = 10, 50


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
        asked = with_fields(self.attempt, damage=self.attempt.damage or bool(self.harm))
        try:
            fact = pools.roll(tx, tx.person, asked)
        except pools.SeveralCouldRoll as several:
            who = {text.label(name, _NAME_ON_BUTTON): name for name in several.names[:_OFFERED]}
            choices = {
                label: self._with(with_fields(asked, character=name)) for label, name in who.items()
            }
            raise Doubt("Who is rolling? Nothing has been rolled yet.", choices) from None
        except pools.NearMiss as miss:
            meant = text.one_line(asked.pool).replace(miss.term.trait, miss.term.near, 1)
            use = f"Use {text.label(miss.term.near, _NAME_ON_BUTTON)}"
            choices = {use: self._with(with_fields(asked, pool=meant))} if miss.term.near else {}
            choices["Count it as 0"] = self._with(with_fields(asked, insists=True))
            raise Doubt(str(miss), choices) from None
        harm = (self.harm or Damage.LETHAL) if target and asked.damage else None
        fact = replace(
            fact, note=note, need=self.need or 0, opponent=opponent, target=target, harm=harm
        )
        return begin(tx, tx.person, fact, secret=self.secret, by_hand=asked.dice is not None)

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


def begin(tx: Transaction, roller: Person, fact: V20, *, secret: bool, by_hand: bool) -> Story:
    """Write a roll as a story of its own."""
    return tx.begin_story(
        Category.V20,
        fact,
        pools.line(fact),
        secret=secret,
        by_hand=by_hand,
        about=[roller, *filter(None, [fact.opponent])],
        characters=[fact.character, fact.target],
    )


def _headline(story: Story) -> str:
    first, *later = story.every(V20)
    if first.need:
        return _extended(story, first, later)
    if first.harm and (marked := story.last(Wounded)):
        return f"{marked.name} takes {marked.levels or 'no'} {first.harm.lower()} damage"
    if first.harm:
        return f"{first.successes or 'No'} {first.harm.lower()} damage to {first.target}"
    if first.opponent and later:
        net = first.successes - later[0].successes
        mine = first.character or pool_steps.roller(story).name
        winner = mine if net > 0 else later[0].character or first.opponent.name
        is_botched = any(each.outcome is Outcome.BOTCH for each in (first, *later))
        botch = ", and a botch" if is_botched else ""
        return f"{winner} wins by {abs(net)}{botch}" if net else f"A tie: no net successes{botch}"
    name = outcome_name(first.outcome)
    return f"{name} ({first.successes})" if first.successes else name


def _extended(story: Story, first: V20, later: list[V20]) -> str:
    total, tries = pool_steps.total(story), text.count(len(later) + 1, "roll")
    if (later or [first])[-1].outcome is Outcome.BOTCH:
        return f"Botch: {total} of {first.need} are lost"
    if total >= first.need:
        return f"Done: {total} of {first.need} in {tries}"
    return f"{'Given up at ' if story.last(GaveUp) else ''}{total} of {first.need} after {tries}"


def _summary(story: Story) -> str:
    fact, marked = story.first(V20), story.last(Wounded)
    pool = f"{text.count(len(fact.faces), 'die', 'dice')} at difficulty {fact.difficulty}"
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
    steps=(V20, GaveUp, Wounded, HandedOver),
    headline=_headline,
    moves=pool_steps.moves,
    is_valid=_is_valid,
    summary=_summary,
    sides=pool_steps.sides,
    check_presser=party.require_own_side,
    is_summed_up=lambda story: bool(story.first(V20).need or story.standing[1:]),
    voided_together=_voided_together,
    journal=(V20,),
)
