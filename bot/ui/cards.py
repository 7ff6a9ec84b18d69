"""One message for a whole story: the answer, its recorded lines, and the buttons that apply."""

from discord import ButtonStyle

from bot import text
from bot.play import moves
from bot.play.contest import Contest
from bot.play.moves import Move, Verb
from bot.play.story import Story
from bot.rules import dice, ladder
from bot.store import facts
from bot.store.entry import Entry
from bot.text import escape
from bot.ui import ids, reply
from bot.ui.headlines import headline
from bot.ui.reply import Button, Reply

_CANON = (
    "**Canon check.** Before narrating, the GM weighs this against what is established. "
    "If it clashes, find a version that fits and is just as strong."
)
_NEXT_STEPS = (Verb.ACCEPT, Verb.DEFEND, Verb.ROLL, Verb.YIELD, Verb.APPLY, *moves.CHOICES)
_SHORT_LINE = 300


def card(
    story: Story, *, private: bool = False, pings: tuple[str, ...] = (), note: str = ""
) -> Reply:
    contest, available = Contest.of(story), moves.moves(story)
    top = _dice(contest) if contest else _event(story)
    bottom = "\n".join(filter(None, [_prompt(contest, available), *map(escape, note.split("\n"))]))
    lines = _lines(story, reply.DESCRIPTION - len(top) - len(bottom) - 4)
    title, colour = headline(story, contest)
    body = f"{top}\n{lines}\n\n{bottom}".strip()
    footer = f"#{story.root.number} · {story.root.author.name}"
    buttons = [
        Button(
            move.label,
            ids.for_move(story, move.verb),
            ButtonStyle.primary if move.verb in _NEXT_STEPS else ButtonStyle.secondary,
        )
        for move in available
    ]
    return Reply("", reply.embed(title, body, colour, footer), buttons, private, pings)


def recorded(entry: Entry) -> str:
    """The line and its marks."""
    line = f"~~{escape(entry.line)}~~" if entry.void else escape(entry.line)
    return f"{line} *({', '.join(marks)})*" if (marks := entry.marks) else line


def link(entry: Entry) -> str:
    return f"[#{entry.number}](<{entry.place.link}>)"


def link_back(story: Story, written: list[Entry], pings: tuple[str, ...]) -> Reply:
    """A short new line, because nobody notices an edit far up the channel."""
    last = written[-1]
    said = escape(text.clip(last.line, _SHORT_LINE))
    marks = " *(entered by hand)*" if last.by_hand else ""
    return Reply(f"{escape(last.author.name)} on {link(story.root)}: {said}{marks}", pings=pings)


def _lines(story: Story, room: int) -> str:
    first = recorded(story.root)
    # A cost's latest wording replaces the others, which stay in history.
    costs = [entry for entry in story.standing if isinstance(entry.fact, facts.Cost)]
    current = (entry for entry in story.entries[1:] if entry not in costs[:-1])
    steps = [f"**#{entry.number}** {recorded(entry)}" for entry in current]
    left_out = "*Earlier steps are in /history.*"
    shown = reply.fitting(reversed(steps), 3, room - len(first) - len(left_out) - 6)[::-1]
    lines = [first, *([left_out] if len(shown) < len(steps) else []), *shown]
    return text.clip("\n".join(f"> {line}" for line in lines), room)


def _dice(contest: Contest) -> str:
    rows = []
    for side in contest.sides:
        name = f" {escape(side.name)}" if contest.check.opponent else ""
        rows.append(f"`{dice.show(side.faces)}` **{ladder.show(side.total)}**{name}")
    if contest.check.difficulty is not None:
        rows[0] += f" vs {ladder.show(contest.check.difficulty)}"
    if contest.result and not contest.result.choice:
        rows.append(f"**{escape(contest.result.summary)}**")
    return "\n".join(rows)


def _event(story: Story) -> str:
    """What a narrator needs from an event or an altered scene, without its dice."""
    root = story.root.fact
    if isinstance(root, facts.SceneStart) and root.adjustments and not story.root.void:
        changes = root.adjustments[1:] or root.adjustments
        return f"**{escape(' · '.join(each.text for each in changes))}**"
    event = story.last(facts.Event)
    if event is None:
        return ""
    words = escape(text.clip(" · ".join(each.text for each in event.words), _SHORT_LINE))
    if event is root:
        return f"**{words}**"
    focus = f"{event.focus}: {event.target.text}" if event.target else event.focus
    return f"**{escape(text.clip(focus, _SHORT_LINE))}**\n{words}"


def _prompt(contest: Contest | None, available: list[Move]) -> str:
    if any(move.verb is Verb.CANON for move in available):
        return _CANON
    parts = []
    if contest and any(move.verb is Verb.ACCEPT for move in available) and not contest.choices:
        parts.append(f"If accepted: {contest.gains(contest.alternative).summary}")
    elif contest and contest.hit_left:
        parts.append(f"{text.count(contest.hit_left, 'shift')} to absorb.")
    if waiting := waiting_for(available):
        parts.append(f"**{waiting}.**")
    return "\n".join(parts)


def waiting_for(available: list[Move]) -> str:
    move = next((move for move in available if move.waits), None)
    if move is None:
        return ""
    names = " and ".join(dict.fromkeys(escape(owner.name) for owner in move.owners))
    return f"Waiting for {names} to {move.waits}"
