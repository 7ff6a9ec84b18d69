"""Everything derived from the Mythic Game Master Emulator. Non-commercial use only.

By Tana Pigeon, Word Mill Games (www.wordmillgames.com), CC BY-NC 4.0. The House chart is
modified. See NOTICE.
"""

import csv
from importlib import resources


def read_data(name: str) -> list[dict[str, str]]:
    """Read one of this package's CSV files."""
    source = resources.files(__name__) / name
    return list(csv.DictReader(source.read_text(encoding="utf-8").splitlines()))
