"""Brings the entries of format 3 up to date, in a database or from an export.

Format 3 kept a GM's secret counter secret to that person, even once they were a GM no longer. It
also gave a DM's hidden sheets to "the GMs", who in a group DM are everyone.
"""

from msgspec.structs import replace

from bot.store.entry import GMS_ONLY, Entry
from bot.store.pieces.counters import Counter
from bot.store.pieces.game import Gms, Settings


class Format3Upgrader:
    """Upgrades one game's entries, which it must be given in order."""

    def __init__(self) -> None:
        self._is_coop = False
        self._named_gms: set[str] = set()
        # The entries that made the GMs' secret counters.
        self._gms_counters: set[int] = set()

    def upgraded(self, entry: Entry, root: Entry) -> Entry:
        """Return an entry as format 4 has it. `root` is its story's first, upgraded or not."""
        for change in entry.changes:
            if isinstance(change.after, Settings):
                self._is_coop = change.after.coop
            elif isinstance(change.after, Gms):
                self._named_gms = {gm.id for gm in change.after.named}
        if not entry.secret_to:
            return entry
        if not root.place.guild:
            is_gms = entry.secret_to == GMS_ONLY
            return replace(entry, secret_to=root.author.id) if is_gms else entry
        origins = {each.piece.origin for each in root.changes if isinstance(each.piece, Counter)}
        # In a co-op game, whoever made it may have been a player.
        if entry.number in origins and (not self._is_coop or entry.author.id in self._named_gms):
            self._gms_counters.add(entry.number)
        return replace(entry, secret_to=GMS_ONLY) if origins & self._gms_counters else entry
