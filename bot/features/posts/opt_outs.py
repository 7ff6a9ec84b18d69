"""The people whose posts are not kept, in any game.

They are stored by a digest of their id, so that the choice can outlast Forget me.
"""

from hashlib import sha256
from sqlite3 import Connection

from bot.discord_io.context import InteractionContext
from bot.engine import ids
from bot.engine.reply import Button, Reply
from bot.features.game.cards import OPT_OUT

OPT_IN = Button("Keep my posts again", ids.make("opt_in"))
_OUT = (
    "From now on I keep none of your posts, in any game. Your rolls and your answers to cards "
    "still count. To take out a post that I have kept, delete it. Forget me, in "
    "`/help topic:Privacy`, takes out all of them."
)
_IN = "From now on I keep your posts again, wherever a game keeps its posts."


def covers(db: Connection, user: str, message: int) -> bool:
    """Return whether a user had opted out when a message was posted."""
    query = "SELECT 1 FROM opt_outs WHERE person = ? AND coalesce(? < until, 1)"
    return bool(db.execute(query, (_digest(user), message)).fetchone())


async def opt_out(ctx: InteractionContext, arguments: list[str]) -> None:
    """Stop keeping the posts of whoever pressed the button."""
    query, person = "INSERT OR REPLACE INTO opt_outs VALUES (?, NULL)", _digest(ctx.call.person.id)
    await ctx.session.db.write(lambda db: db.execute(query, (person,)).rowcount)
    await ctx.send(Reply(_OUT, buttons=[OPT_IN], private=True))


async def opt_in(ctx: InteractionContext, arguments: list[str]) -> None:
    """Keep their posts again."""
    query = "UPDATE opt_outs SET until = ? WHERE person = ? AND until IS NULL"
    values = ctx.call.interaction, _digest(ctx.call.person.id)
    await ctx.session.db.write(lambda db: db.execute(query, values).rowcount)
    await ctx.send(Reply(_IN, buttons=[OPT_OUT], private=True))


def _digest(user: str) -> str:
    return sha256(user.encode()).hexdigest()
