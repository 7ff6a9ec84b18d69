"""Hears posts, edits and deletions, and does what each asks for, one at a time in each channel."""

import asyncio
import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot import limits
from bot.discord_io import calls, codes, posted_cards
from bot.discord_io.post_context import PostContext
from bot.discord_io.responder import UNDELIVERED
from bot.engine import reply
from bot.engine.context import Call
from bot.engine.held_commands import Doubt
from bot.engine.reply import Reply
from bot.engine.session import Session
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.game import kept_channels
from bot.features.game.records import PostsKept
from bot.features.posts import answers, brackets, heard_posts, keeping, messages, proxies, rolling
from bot.features.posts.heard_posts import NothingToDo
from bot.features.posts.records import IncomingPost

_logger = logging.getLogger(__name__)
_KEPT_IN_DM = (
    "I keep what you post here as your story, for `/recap` and the journal. A post that begins "
    "with `((`, `//` or `OOC` is skipped, and `/game set keep_posts:False` stops it."
)


class Listener:
    """Turns posts into play.

    `why_refused` counts so many acts by a user, or says why they can't act now.
    """

    def __init__(
        self,
        client: discord.Client,
        session: Session,
        clock: Callable[[], float],
        why_refused: Callable[[int, int], str],
    ) -> None:
        self.client, self.session, self.clock = client, session, clock
        self._why_refused = why_refused
        # Every channel that is kept or has been, so that the rest cost no query.
        self._kept: set[int] = set()
        self._recent = proxies.RecentPosts()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        """Learn which channels are kept, and watch for more."""
        self._kept.update(await self.session.db.read(kept_channels.every))
        self._kept.update(await self.session.db.read(heard_posts.channels))
        self.session.watchers.append(self._watch)

    def _watch(self, tx: Transaction) -> Callable[[], None] | None:
        if any(isinstance(entry.fact, PostsKept) for entry in tx.written):
            return partial(self._kept.add, int(tx.call.place.channel))
        return None

    def wants(self, message: discord.Message) -> bool:
        """Return whether a message may be our business. Nearly none is, so this must be quick."""
        if message.author.bot and not calls.is_proxied(message):
            return False
        return bool(
            brackets.OPENING in message.content
            or self._may_be_kept(message)
            or (message.reference and messages.replied_card(self.client, message))
            or (message.webhook_id and self._recent.original_of(message))
        )

    def _may_be_kept(self, message: discord.Message) -> bool:
        channel = message.channel
        is_kept = channel.id in self._kept or getattr(channel, "parent_id", 0) in self._kept
        return is_kept or not message.guild

    def lock(self, channel: int) -> asyncio.Lock:
        """Return the lock that keeps a channel's posts, copies and edits in order."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def hear(self, message: discord.Message, *, is_edit: bool = False) -> None:
        """Act on a post or an edit that `wants` has let through."""
        if not (is_edit or message.webhook_id):
            self._recent.add(message)
        async with self.lock(message.channel.id):
            await self.handle(message, is_edit=is_edit)

    async def hear_deletion(self, channel: int, deleted: Collection[int]) -> None:
        """Erase what was kept of these posts."""
        # Its post may still be waiting to be kept.
        if channel in self._kept or channel in self._locks:
            async with self.lock(channel):
                await self.erase(deleted)

    async def erase(self, deleted: Collection[int]) -> None:
        """Erase what was kept of these posts, while the caller holds the lock."""
        if await self.session.db.write(partial(keeping.follow_deletions, deleted)):
            await self.session.db.truncate_wal()

    async def handle(
        self, message: discord.Message, *, is_edit: bool = False, missed_until: int = 0
    ) -> None:
        """Act on a message, while the caller holds the lock."""
        if message.is_system():
            return
        if message.guild and isinstance(message.channel, discord.PartialMessageable):
            # Only a known thread says whose game it is in, and whether it is private.
            message.channel = await self.client.fetch_channel(message.channel.id)  # type: ignore[assignment]
        post = messages.incoming(self.client, message)
        post = replace(post, is_edit=is_edit, missed_until=missed_until)
        author, original = await self._author(message, post)
        if author is None:
            return
        post, call = replace(post, original=original), self._call(message, author)
        ctx = PostContext(self.client, message, self.session, call)
        steps = [self._answer, self._keep]
        # What follows a roll, such as the opening of a scene, comes after it in the story.
        opens_with_roll = (post.words or "").lstrip().startswith(brackets.OPENING)
        steps.insert(0 if opens_with_roll else len(steps), self._roll)
        for step in steps:
            try:
                await step(ctx, post)
            except NothingToDo:
                continue
            except UNDELIVERED as error:
                _logger.info("Could not answer post %s: %s", post.id, error)
            except Exception as error:
                await ctx.fail(error)

    def _call(self, message: discord.Message, author: discord.abc.User) -> Call:
        call = calls.describe_post(message, author, self.clock())
        return replace(call, mentioned=codes.mentioned_in(message))

    async def _author(
        self, message: discord.Message, post: IncomingPost
    ) -> tuple[discord.abc.User | None, int]:
        """Return who wrote a post, and the id of its original if it is a copy of a known one."""
        guild, author = message.guild, message.author
        if not post.proxy:
            # A fetched post comes without its author's roles.
            needs_roles = guild and not isinstance(author, discord.Member)
            return (await calls.member(guild, author.id) if needs_roles else None) or author, 0
        is_new = not (post.is_edit or post.missed_until)
        if is_new and (original := self._recent.original_of(message)):
            await self.session.db.write(partial(heard_posts.record_copy, message.id, original.id))
            return original.author, original.id
        user, original_id = await self.session.read(
            self._call(message, author), lambda tx: keeping.author_of_copy(tx, post)
        )
        return await calls.member(guild, int(user)) if user else None, original_id

    async def _answer(self, ctx: PostContext, post: IncomingPost) -> None:
        if not (post.replied_to or post.original):
            return
        played = await self.session.play(ctx.call, lambda tx: answers.answer(tx, post))
        self.session.save_message_id(played, post.id)
        story, card = played.story, messages.replied_card(self.client, ctx.message)
        await ctx.refresh(story, skip=card.id if card else None)
        if card and card.embeds:
            await ctx.edit(ctx.place_of(card.id), ctx.redrawn(card, story))

    async def _keep(self, ctx: PostContext, post: IncomingPost) -> None:
        if not (self._may_be_kept(ctx.message) or post.replied_to):
            return
        keep = partial(keeping.keep_or_update, post=post)
        is_first_in_dm = await self.session.write(ctx.call, keep)
        # A deletion names only its own thread or DM.
        self._kept.add(ctx.message.channel.id)
        if is_first_in_dm:
            await ctx.send(Reply(_KEPT_IN_DM))

    async def _roll(self, ctx: PostContext, post: IncomingPost) -> None:
        # A copy's original has rolled. Anyone could send a webhook in a GM's name.
        is_copy = post.proxy and not (post.is_edit and post.original)
        if is_copy or not post.all_brackets or not ctx.can_show_cards:
            return
        user, count = int(ctx.call.person.id), min(len(post.all_brackets), limits.ROLLS_IN_A_POST)
        refusal, failure = "" if post.missed_until else self._why_refused(user, count), None
        try:
            act = partial(rolling.roll_if_due, post=post, refusal=refusal)
            await ctx.present(await self.session.play(ctx.call, act))
        except Doubt as doubt:
            failure = await ctx.ask(doubt, private=False)
        except Refusal as mistake:
            failure = await ctx.send(reply.notice(str(mistake)))
        # A flood or a restart is no fault of the post's, so any edit may try again.
        if (failure or post.is_edit) and not refusal:
            record = partial(rolling.record_failure, post=post, message=failure or 0)
            if outdated := await self.session.write(ctx.call, record):
                await posted_cards.message_at(self.client, ctx.place_of(outdated)).delete()
