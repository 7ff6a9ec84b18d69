"""One game in several channels. A game's home is the channel that the others are linked to."""

from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.game import kept_channels, permissions, records, settings
from bot.store import links
from bot.store.entry import Category

MOST_LINKS = 20


def channel_ids(tx: Transaction) -> list[str]:
    """Return the ids of all the channels that play in this game, its home first."""
    return [tx.channel, *links.linked(tx.db, tx.game)]


def linked_here(tx: Transaction) -> str | None:
    """Return this channel, or this thread's parent, if it plays here through a link."""
    linked = links.linked(tx.db, tx.game)
    return next((each for each in (tx.call.place.channel, tx.call.parent) if each in linked), None)


def check_link(tx: Transaction, other: Transaction) -> None:
    """Refuse, unless this person may make this channel play in the other game."""
    if tx.channel == other.channel:
        raise Refusal("This channel already plays in that game. /setup names its channels.")
    tx.require_gm("link this channel")
    if linked_here(tx):
        raise Refusal("This channel is linked to another game. Use /game unlink first.")
    if not other.is_gm:
        raise Refusal("Only a GM of both games can link them, and you are not a GM of that one.")
    if links.linked(tx.db, tx.game):
        raise Refusal("Other channels are linked to this one. Use /game unlink here first.")
    if len(links.linked(tx.db, other.game)) >= MOST_LINKS:
        raise Refusal(f"That game has {MOST_LINKS} linked channels, the limit. Unlink one first.")


def link(tx: Transaction, asked: tuple[str, str], name: str) -> Story:
    """Link this channel to another game.

    `asked` is the channel and the home that the confirmation named.
    """
    other = tx.elsewhere(asked[1])
    check_link(tx, other)
    if (tx.channel, other.channel) != asked:
        raise Refusal("The games have changed since I asked. Nothing was linked; ask again.")
    # People agreed to have their posts kept for this game's readers, and not for the other's.
    was_kept = kept_channels.since(tx)
    kept_channels.stop(tx.db, tx.game)
    tx.enter(other.channel)
    story = settings.record(tx, records.Link(asked[0], name, linked=True))
    links.link(tx.db, tx.game, asked[0], name)
    tx.note = "Its threads follow it. /game unlink ends this."
    tx.add_note("Posts here are no longer kept. /setup turns that on again." if was_kept else "")
    permissions.warn(tx, *permissions.TO_POST)
    return story


def check_unlink(tx: Transaction) -> dict[str, str]:
    """Return the channels that this person may unlink from here, with their names."""
    linked, here = links.linked(tx.db, tx.game), linked_here(tx)
    if not linked:
        raise Refusal("No channels are linked here. /game link joins this one to another's game.")
    # Whoever manages a channel may always take it back.
    if not (here and tx.call.manages_channel):
        tx.require_gm("unlink a channel")
    return {here: linked[here]} if here else linked


def unlink(tx: Transaction, channel: str) -> Story:
    """Stop a linked channel from playing in this game."""
    name = check_unlink(tx).get(channel)
    if name is None:
        raise Refusal("That channel is no longer linked. /setup names those that are.")
    links.unlink(tx.db, tx.game, channel)
    kept_channels.stop(tx.db, tx.game, channel)
    tx.note = (
        "What was played there stays in the game, and its buttons still work. "
        "New commands there go back to that channel's own game."
    )
    return settings.record(tx, records.Link(channel, name, linked=False))


def point_to_setup(tx: Transaction) -> None:
    """Add a line about /setup to a game's first card.

    Groups often roll in a side channel, and don't expect it to be another game.
    """
    if not tx.written or tx.written[0].number > 1 or tx.written[0].category is Category.GAME:
        return
    guild = tx.call.place.guild
    if guild and links.count_games(tx.db, guild) > 1:
        tx.add_note("This channel is now a game of its own. /setup can link it to another.")
    else:
        tx.add_note("This begins a game here. /setup picks its system, reminders and more.")
