"""Tupperbox and PluralKit delete a post, and send a copy by webhook. This pairs the two."""

import re
from collections import deque

import discord

_SECONDS, _REMEMBERED = 30, 200
# Tupperbox begins the copy of a reply by quoting what it replies to.
_REPLY_QUOTE = re.compile(r"\A(?:> [^\n]*\n)+")


class RecentPosts:
    """The last few posts that mattered, in all channels."""

    def __init__(self) -> None:
        self._posts: deque[discord.Message] = deque(maxlen=_REMEMBERED)

    def add(self, message: discord.Message) -> None:
        """Remember a person's post, and forget those that are too old to be copied."""
        while self._posts and not _is_just_before(self._posts[0], message):
            self._posts.popleft()
        self._posts.append(message)

    def original_of(self, copy: discord.Message) -> discord.Message | None:
        """Return the latest post that is a copy's words, with at most a proxy's tags round them."""
        wanted = _REPLY_QUOTE.sub("", copy.content).strip()
        for post in reversed(self._posts) if wanted else ():
            if post.channel.id == copy.channel.id and _is_just_before(post, copy):
                before, found, after = post.content.rpartition(wanted)
                # Its other lines may have gone to other characters.
                tags = before.rpartition("\n")[2], after.partition("\n")[0]
                if found and all(len(tag.split()) <= 1 for tag in tags):
                    return post
        return None


def without_reply_quote(words: str) -> str:
    """Return a copy's words without the quote that stands for a reply. It links to a message."""
    quote = _REPLY_QUOTE.match(words)
    return words[quote.end() :] if quote and "discord.com/channels/" in quote[0] else words


def _is_just_before(post: discord.Message, later: discord.Message) -> bool:
    return (later.created_at - post.created_at).total_seconds() < _SECONDS
