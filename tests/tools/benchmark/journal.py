"""The journal's time must grow no faster than the game, and its memory hardly at all."""

import re
import time
from pathlib import Path

from bot import app
from bot.features.archive import export
from bot.store.entry import Audience
from bot.worker import process
from tests.tools.benchmark.report import heading, row

SIZES = (10_000, 100_000)
# Ten times the entries, with room for a noisy machine.
MOST_GROWTH = 12
# It is written as it is read, so its memory must stay flat.
MOST_MEMORY_GROWTH = 1.2


def _write(database, form):
    """In the child, where the bot does it too: processor seconds, peak MiB, and the file's MiB."""
    path, start = database.with_suffix(form.suffix), time.process_time()
    request = export.ExportRequest(app.registry(), 1, form, Audience())
    export.write_to_fit(database, request, path, 2**40)
    peak = re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    return time.process_time() - start, int(peak[1]) / 1024, path.stat().st_size / 2**20


async def journal(folder):
    # Not at the top, or the child's figures would count all that seeding imports.
    from tests.tools.benchmark.seed import seed

    for size in SIZES:
        seed(folder / f"{size}.db", size, size)
    heading("Journal", *(f"{size:,} entries" for size in SIZES), "Ratio", "Target")
    for form in (export.Format.MARKDOWN, export.Format.HTML):
        async with process.take_turn(0, "The journal", long=True) as worker:
            figures = [await worker.run(_write, folder / f"{size}.db", form) for size in SIZES]
        for (what, unit), (a, b) in zip(
            [("processor time", "s"), ("peak memory", "MiB"), ("file", "MiB")],
            zip(*figures, strict=True),
            strict=True,
        ):
            most = MOST_MEMORY_GROWTH if what == "peak memory" else MOST_GROWTH
            cells = f"{a:.1f} {unit}", f"{b:.1f} {unit}", f"{b / a:.1f}", f"at most {most}"
            row(f"{form}, {what}", *cells, met=b / a <= most)
