"""Saying which of Discord's permissions the bot lacks, and how to grant them."""

from collections.abc import Collection

from bot.engine.context import VIEW_CHANNEL
from bot.engine.stories import Transaction

NOT_A_MEMBER = (
    "I am not a member here, so I can't hear posts, send reminders or update old cards. In a "
    "server, whoever manages it can add me from my profile."
)
HISTORY = "Read Message History"
TO_POST = (VIEW_CHANNEL, "Send Messages", "Send Messages in Threads", "Embed Links")
_LOST = {
    VIEW_CHANNEL: "hear posts, send reminders or update cards",
    "Send Messages": "answer posts or send reminders",
    "Send Messages in Threads": "answer posts or send reminders in threads",
    "Embed Links": "answer posts with cards",
    "Attach Files": "send exports",
    HISTORY: "fetch the posts that I miss",
    "Pin Messages": "pin the status",
}


def advice(missing: Collection[str], where: str = "here") -> str:
    """Say what the bot can't do without these permissions, or nothing if none is missing."""
    if not missing:
        return ""
    lost = next(words for name, words in _LOST.items() if name in missing)
    them = "it" if len(missing) == 1 else "them"
    return (
        f"I lack {' and '.join(missing)} {where}, so I can't {lost}. To grant {them}, open Edit "
        f"Channel, then Permissions, add fatebot, and allow {them}."
    )


def warn(tx: Transaction, *needed: str) -> None:
    """Say under the card if what has just been promised can't be done here."""
    lacking = [name for name in tx.call.missing_permissions if name in needed]
    tx.add_note(advice(lacking) if tx.call.can_post else NOT_A_MEMBER)
