"""The card of a note."""

from bot.engine import reply
from bot.engine.reply import CardBody
from bot.engine.stories import Story
from bot.features.record import notes
from bot.features.record.records import Note, NoteCorrected
from bot.text import prose

_CUT = "too long to show whole, but it is all in the journal"


def draw(story: Story) -> CardBody:
    """Draw a note's prose, and under it whatever a reader should know about it."""
    root, note = story.root, story.first(Note)
    if not note.text:
        return CardBody(top="*Its words have been erased.*", record=())
    marks = [*root.marks, *(["corrected"] if story.last(NoteCorrected) else [])]
    if note.post:
        marks.insert(0, f"[posted](<{notes.link(root)}>) {reply.ago(note.post.at)}")
    # Escapes make prose longer, and the card puts line breaks between its parts.
    first, *rest = prose.pages(note.text, reply.DESCRIPTION - len(_in_italics([*marks, _CUT])) - 5)
    if rest:
        return CardBody(top=f"{first}…", prompt=_in_italics([*marks, _CUT]), record=())
    return CardBody(top=first, prompt=_in_italics(marks), record=())


def _in_italics(marks: list[str]) -> str:
    return f"*({', '.join(marks)})*" if marks else ""
