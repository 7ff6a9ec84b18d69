"""Write the fixtures of the present formats: python -m tests.tools.record_fixtures

Run it only for a format that has not been released.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.features.archive import export
from bot.store import schema
from tests.support import campaign
from tests.support.sim import running

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder, "fatebot.db")) as sim:
            await campaign.play(sim)
            await campaign.play_on(sim)
            await campaign.play_format_3(sim)
            await campaign.play_format_4(sim)
            await campaign.play_format_5(sim)
            ((_, data),) = await (await sim.gm("game export", format="JSON", secrets=True)).files()
        with closing(sqlite3.connect(sim.path)) as db:
            marks = [
                f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
                for name in ("application_id", "user_version")
            ]
            dump = "\n".join([*db.iterdump(), *marks, ""])
    (FIXTURES / f"export-{export.JSON_VERSION}.json").write_bytes(data)
    (FIXTURES / f"database-{len(schema.migrations())}.sql").write_text(dump, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
