"""The games that a table may play."""

from enum import StrEnum


class System(StrEnum):
    """What a new sheet is, and what a request asks for. The values are stored."""

    FATE = "Fate"
    V20 = "V20"
    OTHER = "Other"
