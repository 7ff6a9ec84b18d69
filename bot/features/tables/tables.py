"""A game's own random tables, and rolling on any table."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from bot import limits, text
from bot.engine.context import GameContext
from bot.engine.piece_kinds import Mentions, PieceKind, VoidRules
from bot.engine.records import Settings
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.tables import records, table_rows
from bot.features.tables.records import Rows, SavedTable, Uses
from bot.rules import dice, expressions, meaning
from bot.rules.expressions.terms import Special
from bot.rules.meaning import Role
from bot.rules.mythic import events
from bot.rules.table import Table, dice_name
from bot.store.entry import Category

BUILT_IN = "Built-in"
# The characters of a line that its draws may fill, and of a summary or title that one may.
_ROOM, _BRIEF = 2_100, 200
_Fact = records.Drawn | records.TableRemoved | records.TableUse


def draw(tx: Transaction, name: str, table: Table) -> records.Draw:
    """Roll on a table that is in memory."""
    return records.Draw(name, table.die, *table.roll(tx.roller))


def draw_own(tx: Transaction, table: records.SavedTable) -> records.Draw:
    """Roll on one of the game's own, reading only the row that comes up."""
    shown = ""
    if table.dice:
        result = expressions.roll(expressions.parse(table.dice), tx.roller)
        face, shown = result.total, _each_die(result)
    else:
        lowest, _, _ = table_rows.row_at(tx.db, tx.game, table, 0)
        face = tx.roller(table.die) - 1 + lowest
    _, _, words = table_rows.row_at(tx.db, tx.game, table, face)
    return records.Draw(table.name, table.die, face, words, table.dice, shown)


def _each_die(result: expressions.Result) -> str:
    faces = tuple(die.face for part in result.parts for die in part.dice)
    groups = [part.term.of for part in result.parts if not isinstance(part.term.of, int)]
    if all(group.sides is Special.FATE for group in groups):
        return text.clip(dice.show(faces), limits.NAME)
    return text.clip(", ".join(map(str, faces)), limits.NAME) if len(faces) > 1 else ""


def rolled(drawn: records.Draw) -> str:
    """Return the dice and what they gave: `d6: 4`, or `2d6: 3, 4 → 7`."""
    each = f"{drawn.shown} → " if drawn.shown else ""
    return f"{dice_name(drawn.die, drawn.dice)}: {each}{drawn.face}"


def show(drawn: records.Draw, among: int = 1) -> str:
    """Return a draw for a recorded line, whose room it shares `among` several."""
    return f"{text.clip(drawn.text, _ROOM // among)} ({rolled(drawn)})"


def brief(draws: Iterable[records.Draw]) -> str:
    """Return what came up, short enough for a summary."""
    return " · ".join(text.clip(draw.text, _BRIEF) for draw in draws)


def draw_role(tx: Transaction, role: Role) -> records.Draw:
    """Roll on a built-in table, or on the game's own that stands in for it."""
    name = tx.get_single(records.Uses).tables.get(role)
    if name and (own := tx.get(records.SavedTable, name)):
        return draw_own(tx, own)
    if role is Role.FOCUS:
        return draw(tx, role.value, events.focus_table(tx.get_single(Settings).ruleset))
    return draw(tx, role.value, meaning.words(role))


def roll(tx: Transaction, name: str, secret: bool) -> Story:
    """Roll on one of the game's tables, for /table roll."""
    drawn = draw_own(tx, find(tx, name))
    line = f"Table: {text.sentence(drawn.table)} {show(drawn)}."
    return tx.begin_story(Category.TABLE, records.Drawn((drawn,)), line, secret=secret)


def remove(tx: Transaction, name: str) -> Story:
    """Remove a table. Its rows are left for `uploads.sweep`."""
    tx.require_narrator("change the tables")
    table, uses = find(tx, name), tx.get_single(records.Uses)
    freed = [role for role, used in uses.tables.items() if text.fold(used) == text.fold(table.name)]
    kept = {role: used for role, used in uses.tables.items() if role not in freed}
    tx.change(table, None)
    table_rows.attach(tx.db, tx.game, table, None)
    if freed:
        tx.change(uses, records.Uses(kept))
    back = f"Back to the built-in table for {', '.join(freed)}" if freed else ""
    return _record(tx, records.TableRemoved(table.name), back)


def use(tx: Transaction, name: str, role: Role) -> Story:
    """Put a table in the place of a built-in one, for /table use."""
    tx.require_narrator("change the tables")
    before = tx.get_single(records.Uses)
    after = {each: used for each, used in before.tables.items() if each is not role}
    if text.fold(text.name(name)) != text.fold(BUILT_IN):
        after[role] = find(tx, name, [BUILT_IN]).name
    using = after.get(role, "the built-in table")
    if after == before.tables:
        raise Refusal(f"{role} already uses {using}. Nothing was changed.")
    tx.change(before, records.Uses(after))
    return _record(tx, records.TableUse(role, after.get(role, "")))


def names(tx: Transaction) -> list[str]:
    """Return the names of the game's own tables."""
    return [table.name for table in tx.get_all(records.SavedTable)]


def find(tx: Transaction, name: str, also: Iterable[str] = ()) -> records.SavedTable:
    """Return the game's table of that name. A refusal may suggest one of `also`."""
    name = text.name(name)
    if table := tx.get(records.SavedTable, name):
        return table
    way_out = "/table list shows them, and /table upload adds one."
    raise text.unknown("table", name, [*also, *names(tx)], way_out)


def _record(tx: Transaction, fact: _Fact, detail: str = "") -> Story:
    """Record a change to the tables."""
    return tx.record(Category.TABLE, fact, _describe(fact), detail)


def size(die: int, dice: str, rows: int) -> str:
    """Return a table's dice and rows, in words."""
    return f"{dice_name(die, dice)}, {text.count(rows, 'row')}"


def size_of(table: Table) -> str:
    """Return the `size` of a table that has just been read."""
    return size(table.die, table.dice, len(table.rows))


def _describe(fact: _Fact) -> str:
    """Say in a few words what was drawn, or what was done to a table."""
    match fact:
        case records.Drawn():
            return brief(fact.draws)
        case records.TableRemoved():
            return f"Removed {fact.name}"
        case records.TableUse():
            return f"{fact.role} now uses {fact.name or 'the built-in table'}"


def _headline(story: Story) -> str:
    fact = story.root.fact
    assert isinstance(fact, _Fact)
    # A title has no room for a long row, and the card's line has all of it.
    if isinstance(fact, records.Drawn) and len(" · ".join(d.text for d in fact.draws)) > _BRIEF:
        return fact.draws[0].table
    return _describe(fact)


def _summary(story: Story) -> str:
    fact = story.root.fact
    if not isinstance(fact, records.Drawn):
        return text.sentence(_headline(story))
    source = "Meaning" if story.root.category is Category.MEANING else fact.draws[0].table
    return text.sentence(f"{source}: {_describe(fact)}")


def _is_valid(story: Story) -> bool:
    fact = story.root.fact
    return not isinstance(fact, records.Drawn) or bool(fact.draws)


KIND = StoryKind(
    roots=get_args(_Fact),
    headline=_headline,
    is_valid=_is_valid,
    summary=_summary,
    journal=(records.Drawn,),
)


def _describe_uses(was: Uses | None, now: Uses | None, mentions: Mentions) -> Iterator[str]:
    if was and now:
        for role in was.tables | now.tables:
            if was.tables.get(role) != now.tables.get(role):
                yield f"{role} now uses {now.tables.get(role, 'the built-in table')}"


def _drop_removed_tables(game: GameContext, uses: Uses, voided: Collection[int]) -> Uses:
    kept = {role: name for role, name in uses.tables.items() if game.get(SavedTable, name)}
    return replace(uses, tables=kept)


USES = PieceKind(
    type=Uses,
    describe_void=_describe_uses,
    repair=_drop_removed_tables,
)
# A table's rows are not in the log, so a void has nothing to put back.
TABLE = PieceKind(
    type=SavedTable,
    voids=VoidRules(reversible=False),
)
ROWS = PieceKind(
    type=Rows,
    voids=VoidRules(reversible=False),
)
