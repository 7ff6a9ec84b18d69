"""The aspects and boosts in play."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot import limits, text
from bot.engine.context import GameContext
from bot.engine.piece_kinds import Limit, Mentions, PieceKind
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.store import log
from bot.store.entry import Audience, Category, Entry
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate.checks.records import Applied
from bot.systems.fate.records import ANYONE, OPPOSITION, Aspect, AspectAdded, AspectRemoved
from bot.systems.fate.sheet import FateSheet


def in_play(tx: GameContext, audience: Audience) -> list[Aspect]:
    """Return the aspects and boosts that an audience can see, newest first."""
    every = tx.get_all(Aspect)
    seen = log.visible_pieces(tx.db, tx.game, every, audience)
    # One that this transaction has made has no entry yet.
    seen += [each for each in every if each.origin == tx.next_number]
    return sorted(seen, key=lambda each: -each.origin)


def names(tx: Transaction) -> list[str]:
    """Return the names of the aspects and boosts that this person may know of."""
    return [aspect.name for aspect in in_play(tx, tx.user_audience)]


def named(tx: Transaction, audience: Audience, name: str) -> list[Aspect]:
    """Return the aspects and boosts of one name that an audience can see."""
    wanted = text.fold(name)
    return [aspect for aspect in in_play(tx, audience) if text.fold(aspect.name) == wanted]


def exists(tx: Transaction, audience: Audience, name: str) -> bool:
    """Return whether an aspect of this name is in play or on a character's sheet."""
    return text.fold(name) in map(text.fold, known(tx, audience))


def known(tx: Transaction, audience: Audience) -> list[str]:
    """Return the lasting aspects that an audience can see, in play and on sheets."""
    found = [aspect.name for aspect in in_play(tx, audience) if not aspect.boost]
    for character in map(FateSheet.for_players, tx.get_all(FateSheet)):
        found += [*character.aspects, *character.consequences.values()]
    return found


def grant(
    tx: Transaction,
    audience: Audience,
    name: str,
    holders: Sequence[Person],
    *,
    shared: bool = False,
    on: Ref = NOBODY,
    consequence: bool = False,
) -> Aspect:
    """Put free invokes on an aspect, creating it if need be. Allies may use `shared` ones."""
    # Invokes earned in secret go on a secret aspect, not on a public one of the same name.
    matches = (each for each in named(tx, audience, name) if not each.boost)
    before = next((match for match in matches if _origin(tx, match).audience == audience), None)
    if before and consequence and not before.on.is_same(on):
        before = None
    after = before or replace(_new(tx, audience, name), on=on, consequence=consequence)
    free = (*after.free, *holders)[: limits.FREE_INVOKES]
    sharing = {*after.shared, *(holder.id for holder in holders if shared)}
    after = replace(
        after, free=free, shared=tuple(sorted(sharing & {holder.id for holder in free}))
    )
    tx.change(before, after)
    return after


def add_boost(tx: Transaction, audience: Audience, name: str, holder: Person) -> Aspect:
    """Put a boost in play for its holder. The caller writes the entry."""
    held = in_play(tx, audience)
    # A group that ignores its boosts must never have a roll refused for lack of room.
    if len(held) >= limits.ASPECTS_IN_PLAY and (boosts := [one for one in held if one.boost]):
        tx.change(boosts[-1], None)
    boost = replace(_new(tx, audience, name), boost=True, free=(holder,))
    tx.change(None, boost)
    return boost


def spend(tx: Transaction, aspect: Aspect, holder: Person) -> None:
    """Use one of a holder's free invokes."""
    free = list(aspect.free)
    free.remove(holder)
    gone = aspect.boost or (aspect.consequence and not free)
    shared = tuple(each for each in aspect.shared if each in {one.id for one in free})
    tx.change(aspect, None if gone else replace(aspect, free=tuple(free), shared=shared))


def add(tx: Transaction, name: str, free_invokes: int, boost: bool) -> Story:
    """Put an aspect, a boost or more free invokes in play, for /aspect add."""
    name = text.name(name)
    if boost or free_invokes:
        _require_sheet_owner(tx, name)
    if boost:
        if free_invokes > 1:
            raise Refusal("A boost is exactly one free invoke. Leave out free_invokes or boost.")
        add_boost(tx, tx.channel_audience, name, ANYONE)
        return _record(tx, AspectAdded(name, boost=True))
    same = [each for each in named(tx, tx.channel_audience, name) if not each.boost]
    if same and not free_invokes:
        raise Refusal(f"{same[0].name} is already in play. Give free_invokes to add some to it.")
    if not 0 <= free_invokes <= limits.FREE_INVOKES - sum(len(each.free) for each in same):
        raise Refusal(f"An aspect holds 0 to {limits.FREE_INVOKES} free invokes.")
    if same:
        _require_owner(tx, same[0], "add invokes to")
    aspect = grant(tx, tx.channel_audience, name, [ANYONE] * free_invokes)
    return _record(tx, AspectAdded(aspect.name), describe(aspect, marked=True))


def remove(tx: Transaction, name: str) -> Story:
    """Take an aspect or a boost out of play, for /aspect remove."""
    name = text.name(name)
    matches = named(tx, tx.channel_audience, name) or named(tx, tx.user_audience, name)
    if not matches:
        raise text.unknown("aspect in play", name, names(tx), "/aspect list shows them.")
    _require_owner(tx, matches[0], "remove")
    return take_out_of_play(tx, matches[0])


def take_out_of_play(tx: Transaction, aspect: Aspect, on: Story | None = None) -> Story:
    """Remove an aspect, and record that.

    Naming a hidden aspect in a public entry would give it away, so that goes on its story.
    """
    origin = _origin(tx, aspect)
    tx.change(aspect, None)
    hidden = tx.story_of(origin) if origin.audience != Audience() else None
    return _record(tx, AspectRemoved(aspect.name), on=hidden or on)


def _require_owner(tx: Transaction, aspect: Aspect, to: str) -> None:
    """Refuse unless the aspect is this person's, or they are a narrator.

    It is its holders', or with none, its maker's. What a cost put in play is the GM's.
    """
    origin = _origin(tx, aspect)
    maker = () if isinstance(origin.fact, Applied) else tx.story_of(origin).root.about[:1]
    owners = {holder.id for holder in aspect.free} - {ANYONE.id} or {each.id for each in maker}
    if owners != {tx.person.id}:
        tx.require_narrator(f"{to} an aspect that is someone else's")


def _require_sheet_owner(tx: Transaction, name: str) -> None:
    for sheet in map(FateSheet.for_players, tx.get_all(FateSheet)):
        theirs = map(text.fold, (*sheet.aspects, *sheet.consequences.values()))
        if not ownership.controls(tx, sheet) and text.fold(name) in theirs:
            tx.require_narrator(f"add invokes to an aspect of {sheet.name}")


def describe(aspect: Aspect, *, marked: bool = False) -> str:
    """Say who holds an aspect's free invokes. An entry's line needs their names `marked`."""
    stand_ins = ANYONE.id, OPPOSITION.id
    held = Counter(
        holder.marked if marked and holder.id not in stand_ins else holder.name
        for holder in aspect.free
    )
    if aspect.boost:
        return f"Boost for {next(iter(held))}"
    parts = [f"{text.count(number, 'free invoke')} for {name}" for name, number in held.items()]
    return ", ".join(parts) + (", shared" if aspect.shared else "") if parts else "No free invokes"


def summary(aspect: Aspect, *, marked: bool = False) -> str:
    """Return an aspect's name, with its free invokes in brackets."""
    details = describe(aspect, marked=marked)
    return f"{aspect.name} ({details[0].lower()}{details[1:]})"


def _origin(tx: Transaction, aspect: Aspect) -> Entry:
    origin = log.get(tx.db, tx.game, aspect.origin)
    assert origin
    return origin


def _new(tx: Transaction, audience: Audience, name: str) -> Aspect:
    if len(in_play(tx, audience)) >= limits.ASPECTS_IN_PLAY:
        raise Refusal(
            f"There are {limits.ASPECTS_IN_PLAY} aspects in play. Clear some with /aspect remove."
        )
    return Aspect(name, tx.next_number)


def _record(
    tx: Transaction, fact: AspectAdded | AspectRemoved, detail: str = "", on: Story | None = None
) -> Story:
    return tx.record(Category.ASPECT, fact, _describe(fact), detail, on=on)


def _describe(fact: AspectAdded | AspectRemoved) -> str:
    if isinstance(fact, AspectRemoved):
        return f"Removed {fact.name}"
    return f"Added {fact.name}{' (boost for anyone)' if fact.boost else ''}"


def _headline(story: Story) -> str:
    assert isinstance(story.root.fact, AspectAdded | AspectRemoved)
    return _describe(story.root.fact)


def _summary(story: Story) -> str:
    fact = story.root.fact
    if isinstance(fact, AspectRemoved):
        return f"The aspect {fact.name} is gone"
    added = story.first(AspectAdded)
    return f"{'A boost' if added.boost else 'An aspect'} in play: {added.name}"


KIND = StoryKind(
    roots=(AspectAdded, AspectRemoved),
    headline=_headline,
    summary=_summary,
    journal=(AspectAdded, AspectRemoved),
)


def _describe_void(was: Aspect | None, now: Aspect | None, mentions: Mentions) -> Iterator[str]:
    if was and now:
        if by := len(now.free) - len(was.free):
            verb = "gets back" if by > 0 else "loses"
            yield f"{now.name} {verb} {text.count(abs(by), 'free invoke')}"
    elif was:
        yield f"{was.name} leaves play"
    elif now:
        yield f"{now.name} is back in play"


def _limit(game: GameContext, aspect: Aspect, audience: Audience) -> Limit:
    count = len(in_play(game, audience))
    return Limit(count, limits.ASPECTS_IN_PLAY, aspect.name, "/aspect remove")


PIECE_KIND = PieceKind(
    type=Aspect,
    describe_void=_describe_void,
    parent_key=lambda aspect: FateSheet.key_for(aspect.on.id),
    limit=_limit,
)
