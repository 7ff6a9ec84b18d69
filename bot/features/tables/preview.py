"""The card that shows an upload, with the menus that say how to take it.

What has been picked so far is in the ids of its buttons and menus, so it outlives a restart.
"""

from enum import StrEnum
from typing import NamedTuple

from bot import text
from bot.engine import ids, reply
from bot.engine.forms import Option
from bot.engine.reply import Button, ButtonStyle, Embed, Menu, Reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.tables import tables, uploads
from bot.features.tables.reader import picks
from bot.features.tables.reader.grids import Grid
from bot.features.tables.reader.picks import Odds, Pick
from bot.features.tables.records import SavedTable
from bot.features.tables.table_offers import Offer
from bot.rules.table import Table, dice_name
from bot.text import escape

_SAMPLE_ROWS, _SAMPLE_LETTERS, _HEADING = 4, 80, 30
# A menu of tables keeps two of its options for the tables before and after these.
_TABLES_AT_ONCE = reply.OPTIONS - 2


class Action(StrEnum):
    """What a button or a menu of the card does."""

    TABLE = "table"
    ODDS = "odds"
    TEXT = "text"
    DICE = "dice"
    HEADER = "header"
    SAVE = "save"
    SAVE_COLUMNS = "columns"
    SAVE_ALL = "all"
    CANCEL = "cancel"


class Shown(NamedTuple):
    """Which of an offer's tables is shown, and how it is taken."""

    offer: Offer
    place: int
    grid: Grid
    pick: Pick

    def id_for(self, action: Action) -> str:
        """Return the id of one of the card's buttons or menus."""
        pick, columns = self.pick, sum(1 << column for column in self.pick.text)
        state = self.place, int(pick.has_header), pick.odds, pick.column, columns, pick.dice
        return ids.make("upload", self.offer.id, action, *state)

    def heading(self, column: int) -> str:
        """Return what to call a column."""
        named = picks.header_of(self.grid, self.pick.has_header).cell(column)
        return text.clip(named, _HEADING) or f"Column {column + 1}"


def first(tx: Transaction, offer: Offer, index: int = 0) -> Shown:
    """Return one of an offer's tables, taken in its likeliest way."""
    choice = offer.choices[index]
    return Shown(offer, index, uploads.grid_of(tx, choice), choice.pick)


def after(tx: Transaction, arguments: list[str], values: list[str]) -> Shown:
    """Return what is shown once a button or a menu with these arguments has been used."""
    offer, action, index, header, odds, column, columns, dice = arguments
    picked = values[0] if values else ""
    shown = first(
        tx, uploads.find(tx, int(offer)), int(picked if action == Action.TABLE else index)
    )
    grid, has_header = shown.grid, header == "1"
    texts = tuple(at for at in range(grid.width) if int(columns) >> at & 1)
    pick = Pick(has_header, Odds(odds), int(column), texts, int(dice))
    match action:
        case Action.TABLE:
            pick = shown.pick
        case Action.HEADER:
            pick = picks.guess(grid, not has_header)
        case Action.ODDS:
            pick = picks.with_odds(grid, has_header, Odds(picked[0]), int(picked[1:]))
        case Action.TEXT:
            pick = pick._replace(text=tuple(sorted(map(int, values))))
        case Action.DICE:
            pick = pick._replace(dice=int(picked))
    return shown._replace(pick=pick)


def to_save(tx: Transaction, shown: Shown, action: Action) -> dict[str, Table]:
    """Return the tables that one of the buttons that save stands for, by name."""
    offer, grid, pick = shown.offer, shown.grid, shown.pick
    if action is Action.SAVE:
        return {offer.name: picks.build(grid, pick)}
    if action is Action.SAVE_COLUMNS:
        titles = [shown.heading(column) for column in pick.text]
        built = [picks.build(grid, pick._replace(text=(column,))) for column in pick.text]
    else:
        every = [shown if at == shown.place else first(tx, offer, at) for at in _sound(shown)]
        titles, built = [_title(one) for one in every], [picks.build(*one[2:]) for one in every]
    return dict(zip(uploads.names_among_all(offer, titles), built, strict=True))


def _sound(shown: Shown) -> list[int]:
    """Return the tables that Save all would save. The menus may have mended the one shown."""
    choices = enumerate(shown.offer.choices)
    return [
        at for at, one in choices if (one.is_sound or at == shown.place) and not one.grid.is_whole
    ]


def _title(shown: Shown) -> str:
    return shown.grid.title or (shown.heading(shown.pick.text[0]) if shown.pick.has_header else "")


def rows(table: Table, grid: Grid, pick: Pick) -> str:
    """Return the first rows, the last one and what was passed over, as plain lines."""
    # A total or a credit that was taken for a row is usually the last.
    sample = (*table.rows[:-1][:_SAMPLE_ROWS], table.rows[-1])
    lines = [f"{row.faces}: {text.clip(row.text, _SAMPLE_LETTERS)}" for row in sample]
    if more := len(table.rows) - len(sample):
        lines.insert(-1, f"…{more:,} more…")
    header = grid.joint.join(picks.header_of(grid, pick.has_header).filled)
    if passed := " / ".join(filter(None, [*grid.skipped, header])):
        lines.append(f"Not read as rows: {text.clip(passed, 130)}")
    return "\n".join(lines)


def draw(tx: Transaction, shown: Shown) -> Reply:
    """Draw the table as it would be saved, or its fault, with the ways to change that."""
    offer, grid, pick = shown.offer, shown.grid, shown.pick
    said, controls = picks.doubts(grid, pick), list[Button | Menu](_menus(shown))
    try:
        fits = picks.fit(grid, pick)
    except Refusal as fault:
        body = [f"**It can't be saved like this.** {escape(str(fault))}"]
    else:
        table = fits.tables[pick.dice % len(fits.tables)]
        said += [] if fits.is_sure else ["Check the dice. To name them, put them in a header"]
        body = [f"**{tables.size_of(table)}**"]
        body += [f"> {escape(line)}" for line in rows(table, grid, pick).split("\n")]
        dice = [Option(str(at), dice_name(one.die, one.dice)) for at, one in enumerate(fits.tables)]
        if len(dice) > 1:
            label = f"Dice: {dice_name(table.die, table.dice)}"
            controls.append(Menu(label, shown.id_for(Action.DICE), dice))
        controls += _save_buttons(shown)
    if len(grid.lines) > 1:
        label = "First line is a row" if pick.has_header else "First line is a header"
        controls.append(Button(label, shown.id_for(Action.HEADER)))
    controls.append(Button("Cancel", shown.id_for(Action.CANCEL)))
    fate = "replaces" if tx.get(SavedTable, offer.name) else "becomes"
    body += [f"*{escape(text.sentence(doubt))}*" for doubt in said]
    body += ["", f"Nothing is saved yet. It {fate} **{escape(offer.name)}**.", *_others(tx, shown)]
    place = f"Table {shown.place + 1} of {len(offer.choices)}"
    title = (
        ": ".join(filter(None, [place, _title(shown)]))
        if offer.choices[1:]
        else "Is this the table?"
    )
    return Reply("", Embed(title, "\n".join(body), reply.MIXED), controls, private=True)


def _others(tx: Transaction, shown: Shown) -> list[str]:
    """Say what Save all would do, and name any table that can't be read."""
    offer, lines, prefix = shown.offer, [], text.fold(shown.offer.name)
    if len(_sound(shown)) > 1:
        has_some = any(text.fold(one.name).startswith(prefix) for one in tx.get_all(SavedTable))
        warning = ", and replaces any of the same name" if has_some else ""
        lines.append(f"**Save all** names each “{escape(offer.name)}: its title”{warning}.")
    faulty = [at for at, one in enumerate(offer.choices) if not one.is_sound and at != shown.place]
    for at in faulty[:3]:
        lines.append(f"Table {at + 1} has a fault: {escape(offer.choices[at].summary)}")
    return lines


def _save_buttons(shown: Shown) -> list[Button]:
    buttons = [Button("Save", shown.id_for(Action.SAVE), ButtonStyle.PRIMARY)]
    if (count := len(_sound(shown))) > 1:
        buttons.append(Button(f"Save all {count}", shown.id_for(Action.SAVE_ALL)))
    if len(shown.pick.text) > 1 and shown.pick.has_header:
        buttons.append(Button("Save each column", shown.id_for(Action.SAVE_COLUMNS)))
    return buttons


def _menus(shown: Shown) -> list[Menu]:
    grid, pick, menus = shown.grid, shown.pick, []
    if shown.offer.choices[1:]:
        menus.append(Menu("Show another table", shown.id_for(Action.TABLE), _table_options(shown)))
    odds = {f"{Odds.EVEN}0": "No faces: every row is equally likely"}
    numbers = picks.number_columns(grid, pick.has_header)
    for kind, words in ((Odds.FACES, "Faces"), (Odds.WEIGHTS, "Weights")):
        odds |= {f"{kind}{at}": f"{words}: {shown.heading(at)}" for at in numbers}
    for at in (at for at in numbers if at + 1 in numbers and grid.width > 2):
        odds[f"{Odds.FROM_TO}{at}"] = f"Faces: from {shown.heading(at)} to {shown.heading(at + 1)}"
    if numbers:
        options = [Option(value, label) for value, label in odds.items()]
        menus.append(Menu(odds[f"{pick.odds}{pick.column}"], shown.id_for(Action.ODDS), options))
    rest = [at for at in range(grid.width) if at not in pick.used]
    if len(rest) > 1:
        options = [Option(str(at), shown.heading(at), grid.lines[-1].cell(at)) for at in rest]
        label = f"Text: {', '.join(map(shown.heading, pick.text))}"
        menus.append(Menu(label, shown.id_for(Action.TEXT), options, several=True))
    return menus


def _table_options(shown: Shown) -> list[Option]:
    choices, start = shown.offer.choices, shown.place - shown.place % _TABLES_AT_ONCE
    end = start + _TABLES_AT_ONCE
    options = [
        Option(str(at), f"{at + 1} · {choice.grid.title}".rstrip(" ·"), choice.summary)
        for at, choice in enumerate(choices[start:end], start)
    ]
    earlier = [Option(str(start - 1), "Earlier tables…")] if start else []
    return [*earlier, *options, *([Option(str(end), "Later tables…")] if choices[end:] else [])]
