"""The card of a draw, and the list of tables."""

from bot import text
from bot.engine.paged_list import PagedList, row
from bot.engine.reply import CardBody
from bot.engine.stories import Story, Transaction
from bot.features.tables import records, tables


def table(story: Story) -> CardBody:
    """Draw a roll on a table, a list or the meaning words, or a change to the tables."""
    fact = story.root.fact
    if not isinstance(fact, records.Drawn) or story.headline != tables.brief(fact.draws):
        # The line holds what the headline has no room for.
        return CardBody()
    subject = " · ".join(dict.fromkeys(draw.table for draw in fact.draws))
    return CardBody(subject=subject, record=[story.root])


def _tables(tx: Transaction) -> list[str]:
    uses, rows = tx.get_single(records.Uses).tables, []
    for table in tx.get_all(records.SavedTable):
        roles = [role for role, name in uses.items() if text.fold(name) == text.fold(table.name)]
        used = f", used as {' and '.join(roles)}" if roles else ""
        rows.append(row(table.name, tables.size(table.die, table.dice, table.rows) + used))
    return rows or ["None. /table upload adds one."]


TABLES = PagedList("tables", "Tables", _tables)
