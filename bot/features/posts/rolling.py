"""Rolling what a post asks for: all of it or none, and only once."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import limits, text
from bot.engine import held_commands
from bot.engine.held_commands import Command, Doubt
from bot.engine.records import Settings
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.characters.records import Character
from bot.features.posts import grammar, heard_posts
from bot.features.posts.heard_posts import NothingToDo
from bot.features.posts.records import IncomingPost
from bot.store import neighbours

# An older post may be edited for a typo, long after another bot rolled its brackets.
_FRESH_MS = 60 * 60 * 1000


class RollPost(Command, frozen=True):
    """The rolls of one post."""

    message: int
    typed: tuple[str, ...]
    # The JSON of the command that its author chose, for each roll that had to ask.
    chosen: dict[int, str] = {}
    # Whether everyone here would read a question or a refusal.
    is_public: bool = False

    def run(self, tx: Transaction) -> Story:
        """Make each roll, and return the first. The others' cards share its message."""
        heard = heard_posts.find_or_make(tx, self.message)
        if heard.roll:
            raise Refusal(f"That post has been rolled already, as #{heard.roll}.")
        first_number, stories, notes = tx.next_number, [], []
        for index in range(len(self.typed)):
            stories.append(self._roll(tx, index))
            notes.append(tx.note if len(self.typed) == 1 else _numbered(stories[-1], tx.note))
            # A void takes along all that has its time, so each roll is a millisecond later.
            tx.call, tx.note = with_fields(tx.call, at=tx.call.at + 1), ""
        tx.note, tx.withheld = "\n".join(filter(None, notes)), ""
        heard_posts.save(tx.db, heard._replace(game=heard.game or tx.game, roll=first_number))
        # A defence is a step of the attack, which has a card already.
        begun = [story for story in stories if story.root.number >= first_number] or stories[:1]
        if len(begun) > 1:
            neighbours.save(tx.db, tx.game, [story.root.number for story in begun])
            begun[0].neighbours = begun[1:]
        return begun[0]

    def _roll(self, tx: Transaction, index: int) -> Story:
        if index in self.chosen:
            roll = grammar.Roll(held_commands.decode(self.chosen[index]).run, "")
        elif found := grammar.read(tx, self.typed[index]):
            roll = found
        else:
            raise Refusal("The game has changed since that was posted. Post the roll again.")
        privately = replace(self, is_public=False)
        try:
            return roll.act(tx)
        except (Refusal, Doubt) as stopped:
            if self.is_public and roll.reads_sheets and _has_hidden_sheet(tx):
                question = "Nothing is rolled yet. The reason is for you alone."
                raise Doubt(question, {"Show me": privately}) from None
            if isinstance(stopped, Doubt):
                choices = {
                    label: replace(
                        privately, chosen=self.chosen | {index: held_commands.encode(command)}
                    )
                    for label, command in stopped.choices.items()
                }
                raise Doubt(stopped.question, choices) from None
            is_typed_rightly = roll.example in ("", f"[[{self.typed[index]}]]")
            advice = "" if is_typed_rightly else f" Edit your post, as in {roll.example}"
            raise Refusal(f"Nothing was rolled. {text.sentence(str(stopped))}{advice}") from None


def _numbered(story: Story, note: str) -> str:
    return note and f"#{story.root.number}: {note}"


def _has_hidden_sheet(tx: Transaction) -> bool:
    return any(sheet.hidden and ownership.controls(tx, sheet) for sheet in tx.get_all(Character))


def command_for(tx: Transaction, post: IncomingPost, *, is_public: bool) -> RollPost | None:
    """Return the command that rolls a post, or None if it holds no roll."""
    rolls = post.rolls(tx)
    if len(rolls) > limits.ROLLS_IN_A_POST:
        raise Refusal(f"Nothing was rolled. A post takes up to {limits.ROLLS_IN_A_POST} rolls.")
    if any(roll.in_spoiler for roll in rolls):
        raise Refusal(
            "Nothing was rolled, since the card would show what is under the spoiler. "
            "For a secret roll, use its command with secret:True."
        )
    typed = tuple(roll.typed for roll in rolls)
    return RollPost(post.original or post.id, typed, is_public=is_public) if typed else None


def roll_if_due(tx: Transaction, post: IncomingPost, refusal: str) -> Story:
    """Roll a post that the bot has heard. `refusal` is why its author can't act now, if so."""
    heard = heard_posts.find_or_make(tx, post.original or post.id)
    is_played = tx.game or tx.call.is_alone
    is_old = post.is_edit and not heard.failed_digest and tx.call.at - post.at > _FRESH_MS
    if heard.roll or heard.failed_digest == _digest(post) or is_old or post.is_overtaken(tx):
        raise NothingToDo
    if not (tx.get_single(Settings).post_rolls and (is_played or post.mentions_bot)):
        raise NothingToDo
    if not (command := command_for(tx, post, is_public=True)):
        raise NothingToDo
    if not is_played:
        raise Refusal(
            "No game is played here yet. Begin one with /setup, or hold that post and "
            "choose Apps, then Roll this post."
        )
    if refusal:
        raise Refusal(refusal)
    return command.run(tx)


def record_failure(tx: Transaction, post: IncomingPost, message: int) -> int:
    """Note which message says why a post isn't rolled, and return the one that last did, or 0."""
    if not (tx.game or tx.call.is_alone):
        raise NothingToDo
    tx.create_game()
    heard = heard_posts.find_or_make(tx, post.original or post.id)
    heard_posts.save(tx.db, heard._replace(failed_digest=_digest(post), error_message=message))
    return heard.error_message


def _digest(post: IncomingPost) -> str:
    return text.tag(repr([(found.typed, found.in_spoiler) for found in post.all_brackets]))
