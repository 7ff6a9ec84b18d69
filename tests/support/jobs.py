"""Work for tests/worker/test_process.py to send to a child, which has to import it."""

import os
import re
import sys
from pathlib import Path

from bot.errors import Refusal


def refuse():
    raise Refusal("No.")


def spin(path):
    """Say who we are, and then never let go of the interpreter's lock."""
    path.write_text(str(os.getpid()))
    re.fullmatch("(a+)+", "a" * 99 + "b")


if __name__ == "__main__":
    import asyncio

    from bot.worker import process
    from tests.support import jobs

    asyncio.run(process.Worker("It", 100).run(jobs.spin, Path(sys.argv[1])))
