"""Keeps out replayed events and floods, in memory that does not grow."""

from collections import deque

from bot import limits

_REMEMBERED = 5_000


class Gate:
    """Remembers recent interactions.

    The log refuses a replayed roll anyway; this also spares the commands that log nothing.
    """

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._order: deque[int] = deque()
        self._recent: dict[int, list[float]] = {}
        self._swept = 0.0

    def is_replay(self, interaction: int) -> bool:
        """Return whether an interaction has been seen already, and remember it."""
        if interaction in self._seen:
            return True
        self._seen.add(interaction)
        self._order.append(interaction)
        if len(self._order) > _REMEMBERED:
            self._seen.remove(self._order.popleft())
        return False

    def must_wait(self, user: int, now: float, acts: int = 1) -> float:
        """Return the seconds until a user may act, or count their acts and return 0."""
        start = now - limits.ACTION_SECONDS
        if self._swept < start:
            self._recent = {each: at for each, at in self._recent.items() if at[-1] > start}
            self._swept = now
        times = self._recent[user] = [at for at in self._recent.get(user, ()) if at > start]
        if (excess := len(times) + acts - limits.ACTIONS) > 0:
            return times[excess - 1] - start
        times += [now] * acts
        return 0
