"""The conversations that make a note: its form, and taking a post."""

import discord

from bot import text
from bot.discord_io import calls, codes, forms
from bot.discord_io.context import InteractionContext
from bot.engine import ids, reply
from bot.engine.reply import Embed, Reply
from bot.errors import Refusal
from bot.features.record import notes
from bot.features.record.records import Post
from bot.text import prose


async def ask(ctx: InteractionContext, character: str | None, secret: bool) -> None:
    """Open the form, unless what is typed in it would be refused."""
    name = await ctx.read(lambda tx: notes.voice(tx, character)) if character else ""
    form = notes.form("A secret note" if secret else "A note", "", name)
    await ctx.open_form(form, ids.make("note", int(secret)))


async def submitted(ctx: InteractionContext, arguments: list[str]) -> None:
    """Save the note that was typed in the form."""
    answers, secret = forms.submitted(ctx.data), arguments[0] == "1"
    try:
        await ctx.play(lambda tx: notes.write(tx, answers["text"], answers["as"], secret))
    except Refusal:
        # A form closes when it is sent, so hand back what would have to be typed again.
        for page in filter(None, prose.pages(prose.tidy(answers["text"]), reply.DESCRIPTION)):
            await ctx.send(Reply("", Embed("Not saved. You wrote", page), private=True))
        raise


async def add_post(ctx: InteractionContext, message: discord.Message) -> None:
    """Add a post to the journal.

    It is answered privately, since everyone here can already read the post.
    """
    if message.author == ctx.interaction.client.user:
        raise Refusal("That is one of my own messages. What I record is in the journal already.")
    if message.flags.ephemeral:
        raise Refusal("Only you can see that message. To keep its words, put them in a /note.")
    if message.is_system() or not prose.tidy(message.content):
        raise Refusal("That post has no words of its own, and the journal keeps only words.")
    proxied = calls.is_proxied(message)
    member = None if proxied else await codes.member(ctx, message.author.id)
    author = member or calls.person(message.author)
    at = int(message.created_at.timestamp() * 1000)
    post = Post(str(message.id), at, None if proxied else author)
    edited_at = int(message.edited_at.timestamp() * 1000) if message.edited_at else at
    words = await codes.read_picked_post(ctx, message)
    played = await ctx.session.play(
        ctx.call,
        lambda tx: notes.add_post(tx, post, words, edited_at, author.name if proxied else ""),
    )
    left_out = " Its attachments are left out." if message.attachments else ""
    card = ctx.card(played.story)
    await ctx.send(
        Reply(text.escape(played.note + left_out), card.embed, card.buttons, private=True)
    )
