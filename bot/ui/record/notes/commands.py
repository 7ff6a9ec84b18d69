"""The conversations that make a note: its form, and taking a post."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot import text
from bot.errors import Refusal
from bot.play.record import notes
from bot.store.facts.notes import Post
from bot.store.values import Person
from bot.text import prose
from bot.ui.discord import calls, forms, ids, reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Reply
from bot.ui.discord.responder import UNDELIVERED

_LOOKED_UP = 5
# What Discord sends in place of a mention, an emoji, a command or a time.
_CODE = re.compile(
    r"<(?:(?P<sign>@[!&]?|#)(?P<id>[0-9]{1,20})|a?(?P<emoji>:\w{1,32}:)[0-9]{1,20}"
    r"|(?P<command>/[-\w ]{1,100}):[0-9]{1,20}|t:(?P<time>[0-9]{1,10})(?::[a-zA-Z])?)>"
)


async def ask(ctx: InteractionContext, character: str | None, secret: bool) -> None:
    """Open the form, unless what is typed in it would be refused."""
    name = await ctx.read(lambda tx: notes.voice(tx, character)) if character else ""
    form = notes.form("A secret note" if secret else "A note", "", name)
    await ctx.open_form(form, ids.make("note", int(secret)))


async def submitted(ctx: InteractionContext, arguments: list[str]) -> None:
    """Save the note that was typed in the form."""
    answers, secret = forms.submitted(ctx.data), arguments[0] == "1"
    try:
        await ctx.play(
            lambda tx: notes.write(tx, answers["text"], answers["as"], secret), secret=secret
        )
    except Refusal:
        # A form closes when it is sent, so hand back what would have to be typed again.
        for page in filter(None, prose.pages(prose.tidy(answers["text"]), reply.DESCRIPTION)):
            await ctx.send(Reply("", reply.embed("Not saved. You wrote", page), private=True))
        raise


async def add_post(ctx: InteractionContext, message: discord.Message) -> None:
    """Add a post to the journal.

    It is answered privately, since everyone here can already read the post.
    """
    ctx.private = True
    if message.author == ctx.interaction.client.user:
        raise Refusal("That is one of my own messages. What I record is in the journal already.")
    if message.flags.ephemeral:
        raise Refusal("Only you can see that message. To keep its words, put them in a /note.")
    if message.is_system() or not prose.tidy(message.content):
        raise Refusal("That post has no words of its own, and the journal keeps only words.")
    # Another bot's answer to a command comes by a webhook too, which has that bot's own id.
    proxied = message.webhook_id not in (None, message.application_id)
    author = calls.person(message.author) if proxied else await _member(ctx, message.author)
    at = int(message.created_at.timestamp() * 1000)
    post = Post(str(message.id), at, None if proxied else author)
    words = await _words(ctx, message)
    played = await ctx.session.play(
        ctx.call, lambda tx: notes.add_post(tx, post, words, author.name if proxied else "")
    )
    left_out = " Its attachments are left out." if message.attachments else ""
    card = ctx.card(played.story)
    await ctx.send(
        Reply(text.escape(played.note + left_out), card.embed, card.buttons, private=True)
    )


async def _member(ctx: InteractionContext, user: discord.abc.User) -> Person:
    """Return a user by their name in this server, which doesn't come with a message."""
    if user.id == ctx.interaction.user.id:
        return ctx.call.person
    if guild := ctx.interaction.guild:
        # They may have left, or the bot may not be a member itself.
        with suppress(*UNDELIVERED):
            return calls.person(await guild.fetch_member(user.id))
    return calls.person(user)


async def _words(ctx: InteractionContext, message: discord.Message) -> str:
    """Return the post as its readers saw it."""
    names = {each.id: each.display_name for each in message.mentions}
    names |= {role.id: role.name for role in message.role_mentions}
    for user in message.mentions[:_LOOKED_UP]:
        names[user.id] = (await _member(ctx, user)).name
    return _CODE.sub(lambda found: _as_read(found, names), message.content)


def _as_read(found: re.Match[str], names: dict[int, str]) -> str:
    if found["time"]:
        moment = datetime.fromtimestamp(int(found["time"]), UTC)
        return f"{moment.day} {moment:%B %Y, %H:%M} UTC"
    if not found["sign"]:
        return text.literal(found["emoji"] or found["command"])
    # A channel's name is hidden from those who can't open it, and they may read the journal.
    if found["sign"] == "#":
        return "#channel"
    return "@" + text.literal(text.one_line(names.get(int(found["id"]), "someone")))
