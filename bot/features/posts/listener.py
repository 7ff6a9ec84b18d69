"""Hears posts, edits and deletions, and does what each asks for, one at a time in each channel."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot import limits
from bot.discord_io import calls, codes, posted_cards, threads
from bot.discord_io.post_context import PostContext
from bot.discord_io.responder import UNDELIVERED
from bot.engine import reply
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
from bot.store.entry import Place

_KEPT_IN_DM = (
    "I keep what you post here as your story, for `/recap` and the journal. A post that begins "
    "with `((`, `//` or `OOC` is skipped, and `/game set keep_posts:False` stops it."
)


class Listener:
    """Turns posts into play.

    `turn_away` counts so many acts by a user, or says why they can't act now.
    """

    def __init__(
        self,
        client: discord.Client,
        session: Session,
        clock: Callable[[], float],
        turn_away: Callable[[int, int], str],
    ) -> None:
        self.client, self.session, self._clock, self._turn_away = client, session, clock, turn_away
        # Every channel that is kept or has been, so that the rest cost no query.
        self._kept: set[int] = set()
        self._recent = proxies.RecentPosts()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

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

    def turn_in(self, channel: int) -> asyncio.Lock:
        """Return the lock that keeps a channel's posts, copies and edits in order."""
        return self._turns.setdefault(channel, asyncio.Lock())

    async def hear(self, message: discord.Message, *, is_edit: bool = False) -> None:
        """Act on a post or an edit that `wants` has let through."""
        if not (is_edit or message.webhook_id):
            self._recent.add(message)
        async with self.turn_in(message.channel.id):
            await self.handle(message, is_edit=is_edit)

    async def hear_deletion(self, channel: int, deleted: Collection[int]) -> None:
        """Erase what was kept of these posts."""
        # Its post may still be waiting to be kept.
        if channel in self._kept or channel in self._turns:
            async with self.turn_in(channel):
                await self.erase(deleted)

    async def erase(self, deleted: Collection[int]) -> None:
        """Erase what was kept of these posts, on a turn that the caller holds."""
        if await self.session.db.write(partial(keeping.follow_deletions, deleted)):
            await self.session.db.truncate_wal()

    async def handle(
        self, message: discord.Message, *, is_edit: bool = False, is_late: bool = False
    ) -> None:
        """Act on a message, on a turn that the caller holds."""
        if message.is_system():
            return
        if message.guild and isinstance(message.channel, discord.PartialMessageable):
            # Only a known thread says whose game it is in, and whether it is private.
            message.channel = await self.client.fetch_channel(message.channel.id)  # type: ignore[assignment]
        post = replace(messages.incoming(self.client, message), is_edit=is_edit, is_late=is_late)
        author, original = await self._author(message, post)
        if author is None:
            return
        post = replace(post, original=original)
        call = calls.describe_post(message, author, self._clock())
        call = replace(call, mentioned=codes.mentioned_in(message))
        ctx = PostContext(self.client, message, self.session, call)
        steps = [self._answer, self._keep]
        # What follows a roll, such as the opening of a scene, comes after it in the story.
        opens_with_roll = (post.words or "").lstrip().startswith(brackets.OPENING)
        steps.insert(0 if opens_with_roll else len(steps), self._roll)
        for step in steps:
            with suppress(NothingToDo):
                await step(ctx, post)

    async def _author(
        self, message: discord.Message, post: IncomingPost
    ) -> tuple[discord.abc.User | None, int]:
        """Return who wrote a post, and the id of its original if it is a copy of a known one."""
        if not post.proxy:
            is_whole = isinstance(message.author, discord.Member) or not message.guild
            member = None if is_whole else await calls.member(message.guild, message.author.id)
            return member or message.author, 0
        heard = await self.session.db.read(lambda db: heard_posts.find(db, message.id))
        if heard:
            return await calls.member(message.guild, int(heard.user)), heard.original
        if not post.is_late and (original := self._recent.original_of(message)):
            await self.session.db.write(partial(heard_posts.note_copy, message.id, original.id))
            return original.author, original.id
        call = calls.describe_post(message, message.author, self._clock())
        player = await self.session.read(call, lambda tx: keeping.player_behind(tx, post.proxy))
        return await calls.member(message.guild, int(player.id)) if player else None, 0

    async def _answer(self, ctx: PostContext, post: IncomingPost) -> None:
        if not (post.replied_to or post.original):
            return
        # A copy only rewords what its original said.
        if not (post.is_late or post.proxy) and self._turn_away(int(ctx.call.person.id), 1):
            return
        played = await self.session.play(ctx.call, lambda tx: answers.answer(tx, post))
        story, card = played.story, messages.replied_card(self.client, ctx.message)
        await ctx.refresh(story, skip=card.id if card else None)
        if card and card.embeds:
            draw = ctx.with_neighbours if len(card.embeds) > 1 else ctx.card
            pings = () if threads.is_visiting(ctx.call, story) else posted_cards.mentions(story)
            place = Place(ctx.call.place.guild, ctx.call.place.channel, str(card.id))
            await ctx.edit(place, draw(story, pings=pings))

    async def _keep(self, ctx: PostContext, post: IncomingPost) -> None:
        if not self._may_be_kept(ctx.message):
            return
        is_first_in_dm = await self.session.write(ctx.call, lambda tx: keeping.keep(tx, post))
        self._kept.add(ctx.message.channel.id)
        if is_first_in_dm:
            with suppress(*UNDELIVERED):
                await ctx.send(Reply(_KEPT_IN_DM))

    async def _roll(self, ctx: PostContext, post: IncomingPost) -> None:
        # A copy's original has rolled. Anyone could send a webhook in a GM's name.
        is_copy = post.proxy and not (post.is_edit and post.original)
        if is_copy or not post.all_brackets or not ctx.can_show_cards:
            return
        count = min(len(post.all_brackets), limits.ROLLS_IN_A_POST)
        refusal = "" if post.is_late else self._turn_away(int(ctx.call.person.id), count)
        complaint = None
        try:
            act = partial(rolling.roll_if_due, post=post, refusal=refusal)
            await ctx.present(await self.session.play(ctx.call, act))
        except Doubt as doubt:
            complaint = await ctx.ask(doubt, private=False)
        except Refusal as mistake:
            complaint = await ctx.send(reply.notice(str(mistake)))
        if complaint or post.is_edit:
            note = partial(rolling.note_complaint, post=post, complaint=complaint or 0)
            if outdated := await self.session.write(ctx.call, note):
                await ctx.delete(outdated)
