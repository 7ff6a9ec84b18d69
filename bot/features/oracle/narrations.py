"""Narrate it: a narrator's interpretation of a question, an event or a scene test."""

from bot import limits
from bot.engine.forms import Answers, Field, Form
from bot.engine.stories import Move, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.oracle.records import Narration
from bot.text import prose


def _form(tx: Transaction, story: Story, answers: Answers) -> Form:
    before = story.last(Narration)
    field = Field(
        "text",
        "What happens in the story?",
        "It goes on the card, and into recaps and the journal.",
        before.text if before else "",
        required=True,
        limit=limits.PROSE,
    )
    return Form("Narrate it", [field])


def _narrate(tx: Transaction, story: Story, words: str) -> Story:
    told = Narration(prose.required(words, "reading"))
    if told == story.last(Narration):
        raise Refusal("That is what it already says. Nothing was changed.")
    return tx.add_step(
        story, story.root.category, told, f"What it means: {prose.excerpt(told.text)}"
    )


def _submit(tx: Transaction, story: Story, answers: Answers) -> Story:
    return _narrate(tx, story, answers["text"])


_NARRATE = Verb("means", _submit, _form, any_revision=True, reply=_narrate)


def move(story: Story) -> Move:
    """Return the button that adds an interpretation.

    Nobody waits for it: most are simply posted in the channel.
    """
    is_first = not story.last(Narration)
    label = "Narrate it" if is_first else "Edit narration"
    return Move(_NARRATE, label, narrators="narrate an answer", takes_reply=is_first)
