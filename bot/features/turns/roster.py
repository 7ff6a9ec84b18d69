"""Who is in the running conflict, and how they stand."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot import limits, text
from bot.engine.context import GameContext
from bot.engine.piece_kinds import Limit, Mentions, PieceKind, VoidRules
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import ownership, party, systems
from bot.features.characters.records import Character
from bot.features.turns.records import Conflict, ConflictStart, Fighter, Joined, Left
from bot.rules import contests
from bot.store import log
from bot.store.entry import Audience, Category
from bot.store.values import Person, Ref

PARTY = "The party"
# So that the score of the largest contest fits on a card.
_SHORT = 30


def running(tx: Transaction) -> Conflict | None:
    """Return the running conflict or contest, if there is one."""
    conflict = tx.get_single(Conflict)
    return conflict if conflict.origin else None


def conflict_story(tx: Transaction) -> Story:
    """Return the story of the running conflict, or refuse if there is none."""
    origin = tx.get_single(Conflict).origin
    root = log.get(tx.db, tx.game, origin) if origin else None
    if root is None or not isinstance(root.fact, ConflictStart):
        raise Refusal("No conflict is running. /conflict start begins one.")
    return tx.story_of(root)


def is_out(tx: Transaction, fighter: Fighter) -> bool:
    """Return whether a fighter has been taken out."""
    sheet = tx.get(Character, fighter.id)
    return sheet.is_out if sheet else fighter.taken_out


def is_mob(tx: Transaction, who: Ref) -> bool:
    """Return whether a character stands for several."""
    sheet = tx.find(Character, who)
    return bool(sheet and sheet.headcount > 1)


def standing(tx: Transaction) -> list[Fighter]:
    """Return the fighters who can still take a turn, highest initiative first."""
    able = (fighter for fighter in tx.get_all(Fighter) if not is_out(tx, fighter))
    return sorted(able, key=lambda fighter: sort_key(tx, fighter))


def sort_key(tx: Transaction, fighter: Fighter) -> tuple[int, int]:
    """Return what fighters are sorted by: initiative, and then the rating behind it.

    That rating is not stored, since it may be a hidden sheet's.
    """
    if fighter.initiative is None:
        return 0, 0
    rating = systems.of_game(tx).initiative_rating(tx.get(Character, fighter.id))
    return -fighter.initiative, -(rating + fighter.modifier)


def present(tx: Transaction) -> list[Fighter]:
    """Return the standing fighters whose players are not away, unless all of them are."""
    every, absent = standing(tx), party.absent(tx)
    here = [each for each in every if each.is_party or player_of(tx, each).id not in absent]
    return here or every


def nameless(tx: Transaction, who: Ref) -> Fighter | None:
    """Return the fighter, if this is an NPC who is in the conflict with no sheet."""
    fighter = tx.find(Fighter, who)
    return fighter if fighter and not (fighter.is_party or tx.get(Character, fighter.id)) else None


def runs_nameless(tx: Transaction, fighter: Fighter) -> bool:
    """Return whether this person may roll for an NPC who has no sheet."""
    return tx.is_gm or (tx.is_narrator and fighter.player.id == tx.person.id)


def side_of(tx: Transaction, who: Ref) -> Fighter | None:
    """Return the fighter that a character rolls as: themselves, or in a contest, their party."""
    if own := tx.find(Fighter, who):
        return own
    sheet = tx.find(Character, who)
    parties = (fighter for fighter in tx.get_all(Fighter) if fighter.is_party)
    return next(parties, None) if sheet and not sheet.npc else None


def played_by(tx: Transaction, player: Person) -> list[Ref]:
    """Return a player's characters who are standing in the conflict."""
    found = []
    for fighter in standing(tx):
        if fighter.is_party:
            members = ownership.player_characters(tx, Character)
            found += [sheet.ref for sheet in members if sheet.owner.id == player.id]
        elif player_of(tx, fighter).id == player.id:
            found.append(fighter.ref)
    return list(dict.fromkeys(found))


def conceded(tx: Transaction) -> list[Ref]:
    """Return who has conceded the running conflict, and has not been brought back in."""
    steps = conflict_story(tx).standing if running(tx) else []
    left = {
        ref: step.fact for step in steps if isinstance(step.fact, Left) for ref in step.characters
    }
    return [ref for ref, fact in left.items() if fact.conceded and not tx.find(Fighter, ref)]


def player_of(tx: Transaction, fighter: Fighter) -> Person:
    """Return who plays a fighter now. A sheet may have changed hands since they joined."""
    sheet = tx.get(Character, fighter.id)
    return ownership.player_of(tx, sheet) if sheet else fighter.player


def names(tx: Transaction) -> list[str]:
    """Return the name of everyone in the conflict."""
    return [fighter.name for fighter in tx.get_all(Fighter)]


def targets(tx: Transaction) -> list[str]:
    """Return whom this person might aim at: the conflict first, and their own characters last."""
    sheets = [sheet for sheet in tx.get_all(Character) if not sheet.is_out]
    owners = {fighter.name: fighter.player for fighter in standing(tx) if not fighter.is_party}
    owners |= {sheet.name: ownership.player_of(tx, sheet) for sheet in sheets}
    return sorted(owners, key=lambda name: owners[name].id == tx.person.id)


def find(tx: Transaction, name: str) -> Fighter:
    """Return the fighter with this name, or refuse."""
    name = text.name(name)
    if fighter := tx.named(Fighter, name):
        return fighter
    raise text.unknown("one in the conflict", name, names(tx), "/conflict add brings them in.")


def enter(tx: Transaction, who: Ref, zone: str = "") -> Fighter:
    """Put a character, or a name with no sheet, in the conflict. The caller writes the entry."""
    if len(tx.get_all(Fighter)) >= limits.IN_CONFLICT:
        raise Refusal(f"A conflict holds up to {limits.IN_CONFLICT}. Make some of them a mob.")
    fighter = Fighter(who.id or tx.new_id(), who.name, tx.person, zone)
    if sheet := tx.find(Character, who):
        fighter = Fighter(sheet.id, sheet.name, sheet.owner, zone, came_with=sheet.lasting_harm)
    if not tx.get_single(Conflict).contest:
        fighter = replace(fighter, initiative=systems.of_game(tx).roll_initiative(tx, sheet))
    tx.change(None, fighter)
    return fighter


def initiatives(tx: Transaction) -> str:
    """Return the order of initiative as a sentence, or nothing if none was rolled."""
    rolled = (fighter for fighter in standing(tx) if fighter.initiative is not None)
    order = ", ".join(f"{text.clip(each.name, _SHORT)} {each.initiative}" for each in rolled)
    return order and f"Initiative: {order}."


def join(tx: Transaction, who: Ref, zone: str = "", modifier: int | None = None) -> Story:
    """Bring someone in, or move one who is in already. `modifier` is for their initiative."""
    conflict, before = conflict_story(tx), tx.find(Fighter, who)
    entered = before or enter(tx, who, zone)
    fighter = replace(entered, zone=zone or entered.zone)
    if modifier is not None:
        if fighter.initiative is None:
            raise Refusal("No initiative is rolled here, so leave that option out.")
        initiative = fighter.initiative - fighter.modifier + modifier
        fighter = replace(fighter, initiative=initiative, modifier=modifier)
    if fighter != entered:
        tx.change(entered, fighter)
    shown = None if modifier is None else fighter.initiative
    fact = Joined(fighter.name, zone, before is not None, is_mob(tx, who), shown)
    return _record(tx, conflict, fighter, fact)


def leave(tx: Transaction, fighter: Fighter, *, conceded: bool = False) -> Story:
    """Take someone out of the turn order. The caller has passed on any turn of theirs."""
    conflict = conflict_story(tx)
    tx.change(fighter, None)
    return _record(tx, conflict, fighter, Left(fighter.name, conceded, is_mob(tx, fighter.ref)))


def describe(fact: Joined | Left) -> str:
    """Say in a few words who joined, moved or left."""
    if isinstance(fact, Left):
        does = "concedes" if fact.conceded else "leaves"
    else:
        does = ("moves" if fact.moved else "joins") + (fact.zone and f" ({fact.zone})")
        if fact.initiative is not None:
            does = "is now" if fact.moved and not fact.zone else does
            does += f" on initiative {fact.initiative}"
    return text.pluralise_verb(f"{fact.name} {does}", fact.name, fact.mob)


def victories(tx: Transaction) -> dict[str, int]:
    """Return each side's victories in a contest.

    An exchange counts as soon as everyone has rolled, and follows invokes.
    """
    fighters, exchange = standing(tx), tx.get_single(Conflict).exchange
    score = {fighter.name: fighter.victories for fighter in fighters}
    if all(fighter.acted == exchange for fighter in present(tx)):
        efforts = {f.name: (f.effort.total, f.effort.difficulty) for f in fighters if f.effort}
        if won := contests.victor(efforts):
            score[won[0]] += won[1]
    return score


def winners(tx: Transaction) -> list[str]:
    """Return whoever has won the contest."""
    return _winners(victories(tx))


def score(tx: Transaction) -> str:
    """Return a contest's victories, as a sentence."""
    tally = victories(tx)
    marked = ", ".join(f"{text.clip(name, _SHORT)} {won}" for name, won in tally.items())
    return " ".join([f"Victories: {marked}.", *(f"{name} wins." for name in _winners(tally))])


def _winners(tally: dict[str, int]) -> list[str]:
    return [name for name, marked in tally.items() if marked >= contests.VICTORIES]


def _record(tx: Transaction, conflict: Story, fighter: Fighter, fact: Joined | Left) -> Story:
    about, named = [fighter.player], [fighter.ref]
    is_new = isinstance(fact, Joined) and not fact.moved and fact.initiative is None
    rolled = f"Initiative {fighter.initiative}" if is_new and fighter.initiative is not None else ""
    return tx.record(
        Category.CONFLICT, fact, describe(fact), rolled, on=conflict, about=about, characters=named
    )


def _describe_conflict(
    was: Conflict | None, now: Conflict | None, mentions: Mentions
) -> Iterator[str]:
    if was and now and now.up and now.up.id != was.up.id:
        yield f"{now.up} is up again"


def _describe_fighter(
    was: Fighter | None, now: Fighter | None, mentions: Mentions
) -> Iterator[str]:
    if was and now:
        if now.acted < was.acted:
            yield f"{now.name} has yet to act"
        if was.taken_out and not now.taken_out:
            yield f"{now.name} is no longer taken out"
    elif was:
        yield f"{was.name} is out of the conflict"
    elif now:
        yield f"{now.name} is back in the conflict"


def _drop_void_roll(game: GameContext, fighter: Fighter, voided: Collection[int]) -> Fighter:
    """Give back a turn whose roll was voided earlier, while a later roll stood for that turn."""
    roll = log.get(game.db, game.game, fighter.roll)
    if fighter.roll and (roll is None or roll.void or roll.number in voided):
        return replace(fighter, acted=max(fighter.acted - 1, 0), roll=0, effort=None)
    return fighter


def _limit(game: GameContext, fighter: Fighter, audience: Audience) -> Limit:
    return Limit(len(game.get_all(Fighter)), limits.IN_CONFLICT, fighter.name, "/conflict remove")


CONFLICT = PieceKind(
    type=Conflict,
    describe_void=_describe_conflict,
)
FIGHTER = PieceKind(
    type=Fighter,
    # There is no giving back a turn of an exchange that is over.
    voids=VoidRules(expiring={"acted", "roll"}),
    describe_void=_describe_fighter,
    parent_key=lambda fighter: Character.key_for(fighter.id),
    repair=_drop_void_roll,
    limit=_limit,
)
