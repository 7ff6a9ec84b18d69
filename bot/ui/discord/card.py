"""One message for a whole story: the answer, its recorded lines, and the buttons that apply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from discord import ButtonStyle
from msgspec.structs import replace

from bot import text
from bot.play.engine.stories import Move, Story
from bot.store.entry import Entry
from bot.text import escape
from bot.ui.discord import ids, reply
from bot.ui.discord.reply import Button, Menu, Reply

SHORT_LINE = 300


@dataclass(frozen=True)
class CardBody:
    """What a kind of story puts on its card, under the story's headline. Text is Markdown."""

    colour: int = reply.NEUTRAL
    # Above the record.
    top: str = ""
    # Below it, before whom the story waits for.
    prompt: str = ""
    # The steps to quote under the first line, if not all.
    steps: Sequence[Entry] | None = None
    # Markdown to show in place of the quoted record, where a kind lays that out itself.
    record: str | None = None


Draw = Callable[[Story], CardBody]


def draw_plain(story: Story) -> CardBody:
    """Draw nothing more, for a story whose headline and record say it all."""
    return CardBody()


def build(
    story: Story,
    body: CardBody,
    *,
    private: bool = False,
    pings: Sequence[str] = (),
    note: str = "",
) -> Reply:
    """Build a story's message round the body that its kind has drawn."""
    waiting = waiting_for(story.available_moves)
    under = [body.prompt, waiting and f"**{waiting}.**", *map(escape, note.split("\n"))]
    bottom = "\n".join(filter(None, under))
    steps = story.entries[1:] if body.steps is None else body.steps
    room = reply.DESCRIPTION - len(body.top) - len(bottom) - 4
    lines = _lines(story, steps, room) if body.record is None else text.clip(body.record, room)
    description = "\n\n".join(filter(None, [f"{body.top}\n{lines}".strip(), bottom]))
    colour = reply.NEUTRAL if story.root.void else body.colour
    footer = f"#{story.root.number} · {story.root.author.name}"
    buttons = [_button(story, move) for move in story.available_moves if not move.hidden]
    return Reply(
        "", reply.embed(story.headline, description, colour, footer), buttons, private, pings
    )


def recorded_line(entry: Entry) -> str:
    """Return an entry's line and its marks, as Markdown."""
    line = f"~~{escape(entry.line)}~~" if entry.void else escape(entry.line)
    return f"{line} *({', '.join(marks)})*" if (marks := entry.marks) else line


def link(entry: Entry) -> str:
    """Return an entry's number as a link to its message."""
    return f"[#{entry.number}](<{entry.place.link}>)"


def link_back(story: Story, written: list[Entry], pings: tuple[str, ...]) -> Reply:
    """Make a short new message about a step, because nobody notices an edit far up the channel."""
    last = written[-1]
    said = escape(text.clip(last.line, SHORT_LINE))
    marks = " *(entered by hand)*" if last.by_hand else ""
    return Reply(f"{escape(last.author.name)} on {link(story.root)}: {said}{marks}", pings=pings)


def waiting_for(moves: list[Move]) -> str:
    """Say who must do what, or nothing if nobody must."""
    move = next((move for move in moves if move.waits), None)
    if move is None:
        return ""
    names = " and ".join(dict.fromkeys(escape(owner.name) for owner in move.owners))
    return f"Waiting for {names or 'the GM'} to {move.waits}"


def _button(story: Story, move: Move) -> Button | Menu:
    custom_id = ids.for_move(story, move)
    if move.options:
        return Menu(move.label, custom_id, move.options)
    style = ButtonStyle.primary if move.primary else ButtonStyle.secondary
    return Button(move.label, custom_id, style)


def _first_line(story: Story) -> str:
    """Return the root's line without its opening, if the title has just said that."""
    root, title = story.root, text.sentence(story.headline)
    for opening in (f"{root.category}: {title}", title, f"{story.headline}:"):
        if f"{root.line} ".startswith(f"{opening} "):
            return recorded_line(
                replace(root, line=root.line.removeprefix(opening).lstrip())
            ).strip()
    return recorded_line(root)


def _lines(story: Story, steps: Sequence[Entry], room: int) -> str:
    first = _first_line(story)
    title = text.sentence(story.headline)
    news = (each for each in steps if each.marks or each.line != f"{each.category}: {title}")
    rest = [f"**#{entry.number}** {recorded_line(entry)}" for entry in news]
    left_out = "*Earlier steps are in /history.*"
    shown = reply.fitting(reversed(rest), 3, room - len(first) - len(left_out) - 6)[::-1]
    lines = [first, *([left_out] if len(shown) < len(rest) else []), *shown]
    return text.clip("\n".join(f"> {line}" for line in lines if line), room)
