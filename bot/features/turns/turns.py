"""Taking turns in a conflict: by initiative if the system rolls it, or else as players pick."""

from collections.abc import Collection

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Option
from bot.engine.stories import CHOICE, Move, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.turns import roster
from bot.features.turns.records import Conflict, Effort, Fighter, TurnPassed
from bot.store.entry import Category
from bot.store.values import NOBODY, Person, Ref


def yet_to_act(tx: Transaction) -> list[Fighter]:
    """Return who has yet to act in this exchange, besides whoever is up."""
    now = tx.get_single(Conflict)
    return [f for f in roster.present(tx) if f.acted != now.exchange and f.id != now.up.id]


def picker(tx: Transaction) -> list[Move]:
    """Return the menu of who may go next, for a conflict's card or the present turn's roll."""
    now, waiting = tx.get_single(Conflict), yet_to_act(tx)
    about = "" if waiting else f"Begins exchange {now.exchange + 1}"
    options = [Option(str(each.id), each.name, about) for each in waiting or roster.present(tx)]
    if now.contest or not options:
        return []
    if first := _next_by_initiative(tx):
        label, code = f"Next: {text.label(first.name, 50)}", str(first.id)
        return [Move(PASS, label, _pickers(tx), "", True, _narrators(tx), code)]
    label = "Who goes first?" if now.since == now.origin else "Who goes next?"
    return [Move(PASS, label, _pickers(tx), narrators=_narrators(tx), options=options)]


def _next_by_initiative(tx: Transaction) -> Fighter | None:
    due = yet_to_act(tx) or roster.present(tx)
    return due[0] if due and due[0].initiative is not None else None


def pass_to(tx: Transaction, name: str | None) -> Story:
    """Pass the turn to the named fighter, or to the only one left, or else show the menu."""
    conflict, now, waiting = roster.conflict_story(tx), tx.get_single(Conflict), yet_to_act(tx)
    if all(picker.id != tx.person.id for picker in _pickers(tx)):
        tx.require_narrator(_narrators(tx))
    if now.contest:
        return _pass(tx, None, new_exchange=True)
    if not name and (first := _next_by_initiative(tx)):
        name = first.name
    if not name and len(waiting) != 1:
        tx.note = "Pick who goes next."
        return conflict
    fighter = roster.find(tx, name) if name else waiting[0]
    if roster.is_out(tx, fighter):
        raise Refusal(f"{fighter.name} has been taken out, and takes no turn.")
    if waiting and fighter.id == now.up.id:
        raise Refusal(f"It is already the turn of {fighter.name}. Nothing was changed.")
    if waiting and fighter.acted == now.exchange:
        left = ", ".join(fighter.name for fighter in waiting)
        if not tx.is_gm:
            raise Refusal(f"{fighter.name} has had a turn in this exchange. Still to act: {left}.")
        tx.note = f"That is a second turn. Still to act: {left}."
    return _pass(tx, fighter, new_exchange=not waiting)


def before_acting(tx: Transaction, fighter: Fighter) -> None:
    """Begin the next exchange if everyone has acted, even if nobody said so."""
    now = tx.get_single(Conflict)
    over = all(fighter.acted == now.exchange for fighter in roster.present(tx))
    if over and now.up.id != fighter.id:
        if now.contest and (won := roster.winners(tx)):
            raise Refusal(f"{won[0]} has won the contest. A GM closes it with /conflict end.")
        _pass(tx, fighter if now.up else None, new_exchange=True)


def skip(tx: Transaction, who: Ref) -> None:
    """Pass on the turn of someone who is about to be taken out, or to leave."""
    if is_up(tx, who):
        _pass_over(tx, [tx.get_single(Conflict).up])


def leave(tx: Transaction, who: Ref, *, conceded: bool = False) -> None:
    """Take someone out of the conflict, if they are in it, and pass on any turn of theirs."""
    if fighter := tx.find(Fighter, who):
        skip(tx, who)
        roster.leave(tx, fighter, conceded=conceded)


def skip_player(tx: Transaction, player: Person) -> None:
    """Pass on the turn if it waits on this player, before they are marked away."""
    if roster.running(tx) and player.id in roster.conflict_story(tx).waits_on:
        _pass_over(tx, roster.played_by(tx, player))


def _pass_over(tx: Transaction, leaving: Collection[Ref]) -> None:
    """Give the turn to whoever must be next, or if there is a choice, ask them to pick."""
    gone = {who.id for who in leaving}
    waiting = [fighter for fighter in yet_to_act(tx) if fighter.id not in gone]
    due = waiting or [fighter for fighter in roster.present(tx) if fighter.id not in gone]
    if due and (len(waiting) == 1 or due[0].initiative is not None):
        _pass(tx, due[0], new_exchange=not waiting, is_skip=True)
        tx.add_note(f"The turn passes to {due[0].name}.")
    else:
        pickers = tuple(dict.fromkeys(roster.player_of(tx, fighter) for fighter in due))
        _pass(tx, None, new_exchange=False, pickers=pickers)
        tx.add_note("Nobody is up now. Pick who goes with /conflict next.")


def announce_again(tx: Transaction, who: Ref) -> None:
    """Say again whose turn it is, if it is that of someone with a new player or name."""
    if is_up(tx, who):
        _pass(tx, tx.find(Fighter, who), new_exchange=False)


def is_up(tx: Transaction, who: Ref) -> bool:
    """Return whether it is this character's turn."""
    return tx.get_single(Conflict).up.is_same(who)


def act(tx: Transaction, who: Ref, roll: int, effort: Effort | None) -> None:
    """Mark someone as having acted, on the entry that is written next."""
    if before := tx.find(Fighter, who):
        exchange = tx.get_single(Conflict).exchange
        tx.change(before, replace(before, acted=exchange, roll=roll, effort=effort))
        is_over = all(fighter.acted == exchange for fighter in roster.present(tx))
        # Whoever is away sits the exchange out, so that their return can't reopen it.
        for each in roster.standing(tx) if is_over else ():
            if each.acted != exchange:
                tx.change(each, replace(each, acted=exchange, effort=None))


def _pickers(tx: Transaction) -> tuple[Person, ...]:
    now = tx.get_single(Conflict)
    if now.contest:
        return ()
    up = tx.find(Fighter, now.up)
    return tuple(roster.player_of(tx, each) for each in ([up] if up else roster.standing(tx)))


def _narrators(tx: Transaction) -> str:
    up = tx.get_single(Conflict).up
    return f"pass the turn for {up}" if up else "pick who goes"


def _pass(
    tx: Transaction,
    to: Fighter | None,
    *,
    new_exchange: bool,
    is_skip: bool = False,
    pickers: tuple[Person, ...] = (),
) -> Story:
    conflict, before, details = roster.conflict_story(tx), tx.get_single(Conflict), []
    up = tx.find(Fighter, before.up)
    if before.contest:
        details.append(_bank_victories(tx))
    elif (
        up
        and to not in (None, up)
        and up.acted != before.exchange
        and not (new_exchange or is_skip)
    ):
        tx.change(up, replace(up, acted=before.exchange))
    exchange, player = before.exchange + new_exchange, roster.player_of(tx, to) if to else None
    fact = TurnPassed(exchange, to.name if to else "", player, pickers)
    now_up = to.ref if to else NOBODY
    tx.change(before, replace(before, exchange=exchange, up=now_up, since=tx.next_number))
    about = [player] if player else []
    return tx.record(
        Category.CONFLICT,
        fact,
        describe(fact),
        *details,
        on=conflict,
        about=about,
        characters=[now_up],
    )


def _bank_victories(tx: Transaction) -> str:
    exchange = tx.get_single(Conflict).exchange
    # Whoever has not rolled by now sits the exchange out.
    for fighter in roster.standing(tx):
        if fighter.acted != exchange:
            tx.change(fighter, replace(fighter, acted=exchange, effort=None))
    score, marked = roster.score(tx), roster.victories(tx)
    for each in roster.standing(tx):
        tx.change(each, replace(each, victories=marked[each.name], effort=None))
    return score


def describe(fact: TurnPassed) -> str:
    """Say in a few words whose turn it is."""
    return f"Exchange {fact.exchange}" + (f": over to {fact.name}" if fact.name else "")


def _pick(tx: Transaction, story: Story, answers: Answers) -> Story:
    picked = tx.get(Fighter, answers[CHOICE])
    assert picked, "only those in the conflict are offered"
    # A second press on the last one left must not begin the next exchange in their stead.
    if is_up(tx, picked.ref) and picked.acted != tx.get_single(Conflict).exchange:
        said = f"It is already the turn of {picked.name}."
        raise Refusal(f"{said} /conflict next passes it unplayed.")
    conflict = pass_to(tx, picked.name)
    return conflict if conflict.root.number == story.root.number else story


# It is offered only while the turn lasts, so later steps of a roll don't outdate it.
PASS = Verb("next", _pick, any_revision=True)
