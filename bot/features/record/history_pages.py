"""Pages of history."""

import re
import textwrap
from collections.abc import Callable

from msgspec.structs import replace

from bot import limits, text
from bot.discord_io.context import InteractionContext
from bot.engine import cards, reply
from bot.engine.reply import Button, Embed, Reply
from bot.engine.stories import Story, Transaction
from bot.features.oracle import events
from bot.features.oracle.records import Event
from bot.features.record import history, history_buttons
from bot.features.record.history import History, HistoryQuery
from bot.store.entry import Category, Entry
from bot.store.values import Person
from bot.text import escape, prose, spoilers

# Under a story that a search has found.
_STEPS, _STEP_LENGTH, _WORDS_AROUND = 3, 200, 10
# A phone shows about this many lines of a card at once, with this many characters on each.
_SCREEN_LINES, _LINE_WIDTH = 28, 42
_LINK = re.compile(r"\(<https.*?>\)|<t:\d+|[*\\~]")
_SUMMARY_LENGTH = 600
_COMMANDS = {Category.CHECK: "/roll4df", Category.ROLL: "/roll", Category.FATE: "/fate"}


async def turn_page(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show another page, when Older or Newer is pressed."""
    message = ctx.interaction.message
    assert message
    long = history_buttons.has_words(arguments)
    await ctx.update(
        await draw(ctx, lambda tx: history_buttons.query(tx, arguments, message), long=long)
    )


async def draw(
    ctx: InteractionContext,
    ask: Callable[[Transaction], HistoryQuery],
    *,
    long: bool,
    player: Person | None = None,
) -> Reply:
    """Draw the page that `ask` describes, with buttons that will always work."""
    page = await ctx.read(lambda tx: history.history(tx, ask(tx)), long=long)
    shown, wanted = _show(page, player), page.query.wanted
    if shown.buttons and not history_buttons.fits(wanted):
        await ctx.session.write(ctx.call, lambda tx: history_buttons.keep(tx, wanted))
    return shown


def _show(page: History, player: Person | None) -> Reply:
    query, wanted = page.query, page.query.wanted
    filters, terms = _filters(page, player), wanted.terms
    name = "Private history" if query.private else "History"
    title = " · ".join([name, *filters.values()])
    if not page.entries:
        return Reply("", Embed(name, _nothing(page, filters)), private=query.private)
    blocks = _one_screen([_block(entry, page.stories[entry.root], terms) for entry in page.entries])
    shown, further = page.entries[: len(blocks)], page.more or len(blocks) < len(page.entries)
    older, newer = further, query.beyond is not None
    if query.newer:
        blocks, shown, older, newer = blocks[::-1], shown[::-1], True, further
    # New entries may have come since the first page was drawn.
    number = max(query.page, 2) if newer else 1
    buttons = [
        Button(
            label,
            history_buttons.make(wanted, way < 0, edge.number, number + way),
            disabled=not exists,
        )
        for label, way, edge, exists in (
            ("Older", 1, shown[-1], older),
            ("Newer", -1, shown[0], newer),
        )
        if older or newer
    ]
    where = f"Page {number}" + ("" if older else f" of {number}")
    span = " to ".join(dict.fromkeys(f"#{each.number}" for each in (shown[0], shown[-1])))
    made = Embed(title, "\n\n".join(blocks), footer=f"{where} · {span}")
    return Reply("", made, buttons, query.private)


def _filters(page: History, player: Person | None) -> dict[str, str]:
    """Return how each option that was given reads in the title."""
    wanted = page.query.wanted
    people = [player, *(who for entry in page.entries for who in (entry.author, *entry.about))]
    name = next((who.name for who in people if who and who.id == wanted.user), "one player")
    given = {
        "kind": wanted.category or "",
        "player": name if wanted.user else "",
        "character": wanted.character.name,
        "scene": f"scene {wanted.scene}" if wanted.scene else "",
        "search": f"“{wanted.search}”" if wanted.search else "",
    }
    return {option: said for option, said in given.items() if said}


def _nothing(page: History, filters: dict[str, str]) -> str:
    query = page.query
    if not filters:
        return "Nothing here yet. Try /fate."
    given = filters | ({"scene": str(query.wanted.scene)} if query.wanted.scene else {})
    rows = [f"- {option}: {escape(said)}" for option, said in given.items()]
    kinds = [
        f"`{category}`" + (f" ({_COMMANDS[category]})" if category in _COMMANDS else "")
        for category in page.other_categories
    ]
    hints = [
        f"These kinds do: {', '.join(kinds)}." if kinds else "",
        "Every word must be in the same roll, so try fewer." if query.wanted.terms[1:] else "",
        "" if query.private else "`private:True` adds the secrets that you may see.",
    ]
    return "\n".join(["No entries match:", *rows, "", " ".join(filter(None, hints))]).strip()


def _one_screen(blocks: list[str]) -> list[str]:
    """Return as many blocks as fit a phone's screen, and always the first."""
    lines = 0
    for count, block in enumerate(blocks):
        seen = _LINK.sub("", block).split("\n")
        # A blank line parts it from the next.
        lines += sum(len(textwrap.wrap(line, _LINE_WIDTH)) for line in seen) + 1
        if count and lines > _SCREEN_LINES:
            return reply.fitting(blocks[:count], 2)
    return reply.fitting(blocks, 2)


def _block(entry: Entry, story: Story, terms: list[str]) -> str:
    is_root = entry.root == entry.number
    whose = entry.about[0] if is_root and entry.about else entry.author
    for_whom = f" for {escape(whose.name)}" if whose.id != entry.author.id else ""
    on = "" if is_root else f" · on #{entry.root}"
    who = f"{escape(entry.author.name)}{for_whom}"
    lines = [f"**{cards.link(entry)}** {who} · {reply.ago(entry.at)}{on}"]
    if is_root:
        lines.append(_folded(story) + _snippet(entry, terms))
        lines += (_step(story, step, terms) for step in _matching_steps(story, terms))
    else:
        # A search shows a step only in place of its root, which the other filters have left out.
        summary = text.clip(escape(story.summary), _STEP_LENGTH) if terms else ""
        lines += [f"~~{summary}~~" if summary and story.root.void else summary]
        lines.append(
            cards.recorded_line(entry) + _if_reworded(story, entry) + _snippet(entry, terms)
        )
    return "\n".join(filter(None, lines))


def _folded(story: Story) -> str:
    """Return a story with its steps folded in. A check, or a pool that goes on, is summed up."""
    root = story.root
    if root.void:
        return cards.recorded_line(root)
    if story.kind.is_summed_up(story):
        by_hand = any(entry.by_hand for entry in story.standing)
        summary = text.clip(story.summary, _SUMMARY_LENGTH)
        return cards.recorded_line(replace(root, line=summary, by_hand=by_hand))
    steps = [
        entry
        for entry in story.standing[1:]
        if entry.fact.voidable and not story.is_reworded(entry)
    ]
    if root.category is Category.CONFLICT:
        steps = steps[-1:]
    after = text.clip(" ".join(_step_in_brief(step) for step in steps), _STEP_LENGTH)
    return f"{cards.recorded_line(root)}{after and ' '}{escape(after)}"


def _step_in_brief(step: Entry) -> str:
    if isinstance(step.fact, Event):
        return events.summary(step.fact)
    return (
        step.line.removeprefix(f"{step.category}: ")
        if step.category is not Category.CHAOS
        else step.line
    )


def _matching_steps(story: Story, terms: list[str]) -> list[Entry]:
    """Return the first few steps that hold a word of the search which the root lacks."""
    sought = _lacking(story.root.line, terms)
    steps = story.entries[1:] if sought else []
    return [step for step in steps if _lacking(f"{step.line} {step.fact.prose}", sought) != sought][
        :_STEPS
    ]


def _step(story: Story, entry: Entry, terms: list[str]) -> str:
    line = text.clip(escape(entry.line), _STEP_LENGTH)
    line = f"~~{line}~~" if entry.void else line + _if_reworded(story, entry)
    return f"> **#{entry.number}** {line}{_snippet(entry, terms)}"


def _if_reworded(story: Story, entry: Entry) -> str:
    return " *(since reworded)*" if story.is_reworded(entry) else ""


def _snippet(entry: Entry, terms: list[str]) -> str:
    """Return where a word was found in prose that the line holds only the start of."""
    sought = [term.split()[0] for term in _lacking(entry.line, terms)] if entry.fact.prose else []
    words = spoilers.hide(prose.excerpt(entry.fact.prose, limits.PROSE)).split() if sought else []
    for index, word in enumerate(words):
        if _lacking(word, sought) != sought:
            near = " ".join(words[max(index - _WORDS_AROUND, 0) : index + _WORDS_AROUND])
            return f"\n> …{text.clip(escape(near), _STEP_LENGTH)}…"
    return ""


def _lacking(words: str, terms: list[str]) -> list[str]:
    held = text.searchable(words) if terms else ""
    return [term for term in terms if term not in held]
