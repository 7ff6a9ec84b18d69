"""One message for a whole story: the answer, its recorded lines, and the buttons that apply."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import text
from bot.engine import ids, reply
from bot.engine.records import Replied
from bot.engine.reply import Button, ButtonStyle, CardBody, Embed, Menu, Reply
from bot.engine.stories import Move, Story
from bot.store.entry import Entry
from bot.text import escape, spoilers

SHORT_LINE = 300
# What is left of an embed's 6,000 characters by a full description, title and subject.
_FOOTER_ROOM = 1_300


def draw_plain(story: Story) -> CardBody:
    """Draw nothing more, for a story whose headline and lines say it all."""
    return CardBody()


def _steps_in_words(story: Story) -> str:
    """Return the lines that no kind of card draws for itself: a last void or reveal, and upkeep."""
    latest = story.entries[-1]
    shown = [entry for entry in story.standing[1:] if entry.fact.anywhere and entry.fact.voidable]
    shown += [latest] if latest.fact.anywhere and not latest.fact.voidable else []
    return "\n".join(map(_numbered, shown))


def build(
    story: Story,
    body: CardBody,
    *,
    private: bool = False,
    pings: Sequence[str] = (),
    note: str = "",
) -> Reply:
    """Build a story's message round the body that its kind has drawn."""
    root, waiting = story.root, waiting_for(story.available_moves)
    by_reply = " Reply to this card." if story.invites_reply and not private else ""
    under = [body.prompt, waiting and f"**{waiting}.**{by_reply}", *map(escape, note.split("\n"))]
    bottom = "\n".join(filter(None, under))
    room = reply.DESCRIPTION - len(body.top) - len(bottom) - 4
    footer = f"#{root.number} · {root.author.name}"
    if body.record is None:
        parts = [body.top, _all_lines(story, room), bottom]
    else:
        steps = text.clip(_steps_in_words(story), room // 2) if len(story.entries) > 1 else ""
        parts = [body.top, steps, bottom]
        small = "\n".join([*map(_plain_line, body.record), footer])
        if len(small) <= _FOOTER_ROOM and spoilers.BARS not in small:
            footer = small
        else:
            # A footer can't hold it, or can't cover its spoiler.
            quoted = "\n".join(f"> {recorded_line(each)}" for each in body.record)
            parts.append(text.clip(quoted, room - len(steps)))
    made = Embed(story.headline, "\n".join(filter(None, parts)), body.colour, footer, body.subject)
    buttons = [_button(story, move) for move in story.available_moves if not move.hidden]
    return Reply("", made, [*buttons, *body.buttons], private, pings)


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
    names = " and ".join(dict.fromkeys(escape(owner.name) for owner in move.awaited))
    return f"Waiting for {names or 'the GM'} to {move.waits}"


def _button(story: Story, move: Move) -> Button | Menu:
    custom_id = ids.for_move(story, move)
    if move.options:
        return Menu(move.label, custom_id, move.options, move.several)
    style = ButtonStyle.PRIMARY if move.primary else ButtonStyle.PLAIN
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


def _plain_line(entry: Entry) -> str:
    return f"{entry.line} ({', '.join(marks)})" if (marks := entry.marks) else entry.line


def _numbered(entry: Entry) -> str:
    if isinstance(entry.fact, Replied):
        return f"[Answered in a post](<{replace(entry.place, message=entry.fact.message).link}>)"
    return f"**#{entry.number}** {recorded_line(entry)}"


def _all_lines(story: Story, room: int) -> str:
    first, title = _first_line(story), text.sentence(story.headline)
    news = (
        entry
        for entry in story.entries[1:]
        if entry.marks or entry.line != f"{entry.category}: {title}"
    )
    rest = list(map(_numbered, news))
    left_out = "*Earlier steps are left out.*"
    shown = reply.fitting(reversed(rest), 1, room - len(first) - len(left_out) - 2)[::-1]
    lines = [first, *([left_out] if len(shown) < len(rest) else []), *shown]
    return text.clip("\n".join(filter(None, lines)), room)
