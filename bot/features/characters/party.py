"""Whom rolls are asked of, and what becomes of a wait when its player or character changes."""

from collections.abc import Iterator

from bot import limits, text
from bot.engine.records import Excused
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.characters.records import Answered, Character, HandedOver
from bot.features.game import away
from bot.store import log, values, wait_index
from bot.store.entry import Audience, Category
from bot.store.values import Person, Ref

# Only a player's newest prompts are looked at. A GM can end any older ones.
_RECENT = 100


def absent(tx: Transaction) -> dict[str, str]:
    """Return the id and name of each player who is away, or who has been forgotten."""
    owners = (sheet.owner for sheet in ownership.player_characters(tx, Character))
    forgotten = {owner.id: owner.name for owner in owners if int(owner.id) in values.ALIASES}
    return away.players(tx.db, tx.game) | forgotten


def to_ask(tx: Transaction, player: Person | None) -> list[Person]:
    """Return whom a GM's request is for: one player, or else all who are here."""
    tx.require_gm("request a roll")
    if player:
        return [player]
    if tx.channel_audience.thread:
        raise Refusal(
            "Asking everyone would ping them into this private thread. "
            "Name a player, or ask from the channel."
        )
    players = {sheet.owner.id: sheet.owner for sheet in ownership.player_characters(tx, Character)}
    if not 0 < len(players) <= limits.IN_CONFLICT:
        raise Refusal(
            f"Name a player. To ask the party, 1 to {limits.IN_CONFLICT} players need a character: "
            "/character set makes one."
        )
    gone = absent(tx)
    if players.keys() <= gone.keys():
        raise Refusal("Every player is marked away. Name one to ask them anyway.")
    if passed := ", ".join(player.name for player in players.values() if player.id in gone):
        tx.note = f"Away, and not asked: {passed}."
    return [player for player in players.values() if player.id not in gone]


def yet_to_roll(request: Story) -> list[Person]:
    """Return those of a request's players who have not answered it."""
    done = {answer.player.id for answer in request.every(Answered)}
    return [player for player in request.kind.asked(request) if player.id not in done]


def require_same_readers(tx: Transaction, request: Story) -> None:
    """Refuse to answer a request with a roll that other people would see."""
    if request.audience != tx.channel_audience:
        number = request.root.number
        raise Refusal(f"Answer #{number} where it was asked, so that the same eyes see it.")


def record_answer(tx: Transaction, request: Story, roller: Person, rolled: Story) -> None:
    """Record on a request that a player has answered it, with a roll on a card of its own."""
    fact = Answered(roller, rolled.root.number)
    line = f"Rolled: {roller.marked}, in #{fact.roll}."
    tx.add_step(request, rolled.root.category, fact, line, about=[roller])


def describe_answers(request: Story) -> str:
    """Say who has rolled, as Markdown for a request's card."""
    answers = request.every(Answered)
    rolled = ", ".join(f"{text.escape(one.player.name)} (#{one.roll})" for one in answers)
    return rolled and f"Rolled: {rolled}"


def excuse_player(tx: Transaction, player: Person) -> None:
    """Let the party's requests go on without a player."""
    for story in _waiting_on(tx, player):
        if len(story.kind.asked(story)) > 1:
            _excuse(tx, story, player)


def excuse_character(tx: Transaction, sheet: Character) -> None:
    """Stop waiting for a character who is about to be removed."""
    player = ownership.player_of(tx, sheet)
    played = ownership.player_characters(tx, Character)
    is_their_last = [other for other in played if other.owner.id == player.id] == [sheet]
    for story in _waiting_on(tx, player):
        involved = (ref for entry in story.entries for ref in entry.characters)
        if any(map(sheet.ref.is_same, involved)) or (is_their_last and story.kind.asked(story)):
            _excuse(tx, story, player)


def tell_features(tx: Transaction, character: Ref) -> None:
    """Tell each feature that a character has a new name or a new player."""
    for feature in tx.kinds.features:
        feature.character_changed(tx, character)


def hand_over(tx: Transaction, sheet: Character, former: Person, new: Person) -> None:
    """Make all that waits on a character's former player wait on the new one."""
    tell_features(tx, sheet.ref)
    for story in filter(lambda one: tx.channel_audience.sees(one.root), _waiting_on(tx, former)):
        for side, (person, character) in enumerate(story.kind.sides(story)):
            if person.id == former.id and sheet.ref.is_same(character):
                line = f"Handed over: {new.marked} now plays {text.sentence(sheet.name)}"
                tx.add_step(story, story.root.category, HandedOver(side, new), line, about=[new])


def follow_gms(tx: Transaction, change: Story) -> Story:
    """After a change of GMs, give the turns and rolls of a former GM's NPCs to a present one."""
    awaited = wait_index.people(tx.db, tx.game)
    for sheet in tx.get_all(Character):
        new = ownership.player_of(tx, sheet)
        if sheet.owner.id in awaited and new.id != sheet.owner.id:
            hand_over(tx, sheet, sheet.owner, new)
    return change


def require_own_side(tx: Transaction, story: Story) -> None:
    """Refuse someone whose only part in a roll was to run an NPC, if they are a GM no longer."""
    if tx.is_gm:
        return
    own = [ref for person, ref in story.kind.sides(story) if person.id == tx.person.id]
    sheets = [tx.find(Character, ref) for ref in own]
    if sheets and all(sheet and ownership.belongs_to_gms(sheet) for sheet in sheets):
        tx.require_gm("act for an NPC")


def _waiting_on(tx: Transaction, player: Person) -> Iterator[Story]:
    """Yield the rolls and requests that wait on a player, hidden ones too."""
    for number in wait_index.roots_waiting_on(
        tx.db, tx.game, player.id, Audience(gm=True), _RECENT
    ):
        root = log.get(tx.db, tx.game, number)
        if root and root.category is not Category.CONFLICT:
            yield tx.story_of(root)


def _excuse(tx: Transaction, story: Story, player: Person) -> None:
    line = f"No longer waiting for {player.marked}."
    tx.add_step(story, story.root.category, Excused(player), line, about=[player])
