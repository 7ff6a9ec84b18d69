"""Roll this post, in a message's Apps menu."""

from dataclasses import replace

import discord

from bot.discord_io import calls, codes
from bot.discord_io.context import InteractionContext
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import systems
from bot.features.posts import keeping, messages, rolling
from bot.features.posts.records import IncomingPost


async def roll_post(ctx: InteractionContext, message: discord.Message) -> None:
    """Roll a post's brackets for its author, who must be this person unless they are a GM."""
    post = messages.incoming(ctx.client, message)
    if message.author.bot and not post.proxy:
        raise Refusal("That is a bot's message. Pick a post that has a roll in [[brackets]].")
    post = replace(post, words=await codes.read_picked_post(ctx, message))
    user, original = await ctx.read(lambda tx: _author(tx, post, str(message.author.id)))
    post, is_own = replace(post, original=original), user == ctx.call.person.id
    if not is_own:
        member = await calls.member(ctx.interaction.guild, int(user)) if ctx.call.can_post else None
        if post.proxy and not member:
            raise Refusal("I can't find whoever wrote that post, so nothing was rolled.")
        ctx.call = calls.as_user(ctx.call, member or message.author)

    def act(tx: Transaction) -> Story:
        if command := rolling.command_for(tx, post, is_public=not is_own):
            return command.run(tx)
        example = systems.of_game(tx).posted_roll
        raise Refusal(f"That post has no roll. Write one like {example} or [[Is it locked?]]")

    await ctx.play(act, asks_in_private=is_own)


def _author(tx: Transaction, post: IncomingPost, sender: str) -> tuple[str, int]:
    """Return whose a post is, and the id of its original if it is a copy of a known one."""
    user, original = keeping.author_of_copy(tx, post) if post.proxy else (sender, 0)
    if user != tx.person.id:
        tx.require_gm("roll someone else's post")
    return user or tx.person.id, original
