"""/game erase: the question, and its two answers."""

from bot import text
from bot.discord_io.context import InteractionContext
from bot.engine import ids, reply
from bot.engine.reply import Button, ButtonStyle, Embed, Reply
from bot.engine.stories import Transaction
from bot.features.archive import erase
from bot.features.game import cards
from bot.store import links

_UNSWEPT = (
    "The game is erased, and nobody can reach it. The bot's disk is full or busy, so its text "
    "is not yet deleted from the file. I'll keep trying until it is."
)


async def ask(ctx: InteractionContext) -> None:
    """Say exactly what would go, and what would stay."""
    await ctx.show(_question)


def _question(tx: Transaction) -> Reply:
    game, last = erase.check_erase(tx)
    left = erase.remains(tx)
    paragraphs = [
        f"This removes the whole game in {cards.where(tx)}: "
        f"{text.count(last, 'entry', 'entries')}, and its characters, lists, tables"
        f"{'' if left.gms.named else ', GMs'} and settings. It can't be undone.",
        "**Download a copy** first, and `/game import` can bring it all back."
        if tx.reads_secrets
        else "**Other people's secrets and hidden sheets will be lost**, even from your copy.",
    ]
    if tx.channel != tx.call.place.channel:
        paragraphs.insert(0, "**This game is not played here alone.**")
    if links.linked(tx.db, game):
        paragraphs.append("The channels will be unlinked.")
    stays = {"this thread stays a game of its own": left.own_game, "the GMs stay": left.gms.named}
    if kept := " and ".join(what for what, does in stays.items() if does):
        paragraphs.append(f"So that you can import here, {kept}. Erase again to remove that too.")
    buttons = [
        Button("Download a copy", ids.make("export"), ButtonStyle.PRIMARY),
        Button("Keep it", ids.make("keep")),
        Button("Erase this game", ids.make("erase", game, last), ButtonStyle.DANGER),
    ]
    card = Embed("Erase this game?", "\n\n".join(paragraphs), reply.BAD)
    return Reply("", card, buttons, private=True)


async def confirm(ctx: InteractionContext, arguments: list[str]) -> None:
    """Erase the game, when the Erase button is pressed."""
    game, last = map(int, arguments)
    swept = await erase.erase_game(ctx.session, ctx.call, (game, last))
    await ctx.update(Reply("The game is erased." if swept else _UNSWEPT))
    name = text.escape(ctx.call.person.name)
    await ctx.send(Reply(f"{name} erased this game. The next command starts a new one."))


async def keep(ctx: InteractionContext, arguments: list[str]) -> None:
    """Say that nothing was erased, when the Keep button is pressed."""
    await ctx.update(Reply("Nothing was erased."))
