"""A game's own random tables, and rolling on any table."""

from collections.abc import Iterable

from bot import limits, text
from bot.errors import Refusal
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules import meaning
from bot.rules.meaning import Role
from bot.rules.mythic import events
from bot.rules.table import Row, Table
from bot.rules.table_file import Upload
from bot.store import facts, pieces
from bot.store.entry import Kind

BUILT_IN = "Built-in"
_PREVIEW = 5


def draw(turn: Turn, name: str, table: Table) -> facts.Draw:
    return facts.Draw(name, table.die, *table.roll(turn.roll))


def show(drawn: facts.Draw) -> str:
    return f"{drawn.text} (d{drawn.die}: {drawn.face})"


def draw_role(turn: Turn, role: Role) -> facts.Draw:
    own = turn.the(pieces.Uses).tables.get(role)
    if own and turn.get(pieces.Table, own):
        return draw(turn, *load(turn, own))
    if role is Role.FOCUS:
        return draw(turn, role.value, events.focus_table(turn.the(pieces.Settings).ruleset))
    return draw(turn, role.value, meaning.words(role))


def load(turn: Turn, name: str, also: Iterable[str] = ()) -> tuple[str, Table]:
    stored = turn.get(pieces.Rows, _find(turn, name, also).name)
    assert stored
    return stored.name, Table(tuple(Row(*row) for row in stored.rows))


def check_upload(turn: Turn, name: str) -> str:
    """Refuse what can be refused before the file is fetched. Returns the tidy name."""
    turn.need_narrator("change the tables")
    name = text.name(name)
    if text.fold(name) == text.fold(BUILT_IN):
        raise Refusal(f"“{BUILT_IN}” means the bot's own tables. Pick another name.")
    if not turn.get(pieces.Table, name) and len(turn.every(pieces.Table)) >= limits.TABLES:
        raise Refusal(f"A game has up to {limits.TABLES} tables. /table remove makes room.")
    return name


def upload(turn: Turn, name: str, read: Upload) -> Story:
    name, table = check_upload(turn, name), read.table
    verb = "Replaced" if turn.get(pieces.Table, name) else "Added"
    # Rows stay out of the log, so that removing a table really removes it.
    turn.change(None, pieces.Table(name, table.die, len(table.rows)), record=False)
    turn.change(None, pieces.Rows(name, table.rows), record=False)
    shown = [f"{row.faces}: {text.clip(row.text, 80)}" for row in table.rows[:_PREVIEW]]
    if len(table.rows) > _PREVIEW:
        shown.append(f"…and {len(table.rows) - _PREVIEW:,} more")
    if read.skipped:
        shown.append(f"Read as a title or header: {text.clip(' / '.join(read.skipped), 200)}")
    turn.note = "\n".join(shown)
    return turn.edit(
        Kind.TABLE, f"{verb} {name}: d{table.die}, {text.count(len(table.rows), 'row')}"
    )


def roll(turn: Turn, name: str, secret: bool) -> Story:
    drawn = draw(turn, *load(turn, name))
    line = f"Table: {text.sentence(drawn.table)} {show(drawn)}."
    return turn.begin(Kind.TABLE, facts.Drawn((drawn,)), line, secret=secret)


def remove(turn: Turn, name: str) -> Story:
    turn.need_narrator("change the tables")
    table, uses = _find(turn, name), turn.the(pieces.Uses)
    freed = [role for role, used in uses.tables.items() if text.fold(used) == text.fold(table.name)]
    kept = {role: used for role, used in uses.tables.items() if role not in freed}
    turn.change(table, None, record=False)
    turn.change(pieces.Rows(table.name, ()), None, record=False)
    turn.change(uses, pieces.Uses(kept), record=False)
    back = f"Back to the built-in table for {', '.join(freed)}" if freed else ""
    return turn.edit(Kind.TABLE, f"Removed {table.name}", back)


def use(turn: Turn, name: str, role: Role) -> Story:
    turn.need_narrator("change the tables")
    before = turn.the(pieces.Uses)
    after = {each: used for each, used in before.tables.items() if each is not role}
    if text.fold(text.name(name)) != text.fold(BUILT_IN):
        after[role] = _find(turn, name, [BUILT_IN]).name
    using = after.get(role, "the built-in table")
    if after == before.tables:
        raise Refusal(f"{role} already uses {using}. Nothing was changed.")
    turn.change(before, pieces.Uses(after))
    return turn.edit(Kind.TABLE, f"{role} now uses {using}")


def _find(turn: Turn, name: str, also: Iterable[str] = ()) -> pieces.Table:
    name = text.name(name)
    if table := turn.get(pieces.Table, name):
        return table
    names = [*also, *(each.name for each in turn.every(pieces.Table))]
    raise text.unknown("table", name, names, "/table list shows them, and /table upload adds one.")
