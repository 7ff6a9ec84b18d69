"""From format 3 to format 4.

Format 3 knew characters and the lists' items by name, and had one type of sheet for every system.
An old sheet might not say whether it was an NPC. A GM's secret counter stayed that person's, even
once they were a GM no longer. A DM's hidden sheets were "the GMs'", who in a group DM are everyone.
"""

from collections.abc import Iterator

from bot.store.entry import GMS_ONLY
from bot.store.upgrades.format1 import Json
from bot.text import fold

# The fields that named a character, by the type of their fact or piece.
_NAMING = {
    "check": ("target",),
    "v20": ("character", "target"),
    "aspect": ("on",),
    "conflict": ("up",),
    **dict.fromkeys(("helped", "applied", "compel", "points", "owed", "conceded"), ("character",)),
}
_ON_EVERY_SHEET = ("name", "owner", "npc", "run_by_owner", "hidden", "notes", "counters")
# Outside a co-op game, only a GM could write these.
_GMS_FACTS = ("chaos", "scene_start", "scene_end", "list_change", "request", "refresh", "void")
_PEOPLE = "Characters"


class Upgrader:
    """Upgrades one game's entries, which it must be given in order, and then its state."""

    def __init__(self) -> None:
        self._is_coop = self._is_dm = False
        self._named_gms: set[str] = set()
        self._seen_as_gms: set[str] = set()
        # The entries that made the GMs' secret counters.
        self._gms_counters: set[int] = set()
        # By list and folded name. Sheets and fighters count as being on the Characters list.
        self._ids: dict[tuple[str, str], int] = {}
        self._last_id = 0
        self._sheets: set[str] = set()

    def upgrade(self, entry: Json, root: Json) -> None:
        """Change an entry as format 4 has it. `root` is its story's first entry."""
        self._last_id = max(self._last_id, entry["at"] * 1000 + entry["number"] % 1000 - 1)
        self._note_who_runs_it(entry)
        if entry.get("secret_to"):
            is_step = root is not entry and root.get("secret_to")
            entry["secret_to"] = root["secret_to"] if is_step else self._keeper(entry)
        # A step is about whom its story began with, even if their name is now another's.
        known = {} if root is entry else {fold(ref["name"]): ref for ref in root["characters"]}
        names = entry.get("characters", [])
        earlier = {fold(name): self._ref(name) for name in names}
        entry["changes"] = self._changes(entry.get("changes", []))

        def ref(name: str) -> Json:
            found = (known.get(fold(name)), self._ref(name), earlier.get(fold(name)))
            return {
                "id": next((one["id"] for one in found if one and one.get("id")), 0),
                "name": name,
            }

        entry["characters"], fact = list(map(ref, names)), entry["fact"]
        fact.pop("kept", None)
        fact |= {
            field: ref(fact[field]) for field in _NAMING.get(fact["type"], ()) if field in fact
        }
        if rolled_by := fact.get("throw", {}).get("character"):
            fact["throw"]["character"] = ref(rolled_by)
        if fact["type"] == "event" and (target := fact.get("target")):
            among = "Threads" if target["table"] == "Threads" else _PEOPLE
            fact["falls_on"] = {"id": self._id(target["text"], among), "name": target["text"]}

    def piece(self, old: Json) -> Json:
        """Return a piece as format 4 has it."""
        piece, kind = {key: old[key] for key in old if key != "former_names"}, old["type"]
        if kind == "character":
            piece = _as_own_system(self._with_owner_settled(piece))
        if kind in ("character", "fighter", "item"):
            piece["id"] = self._id(old["name"], old.get("list", _PEOPLE))
        if kind == "itemnote":
            piece["item"] = self._id(piece.pop("name"), piece.pop("list"))
        for field in _NAMING.get(kind, ()):
            if name := piece.pop(field, ""):
                piece[field] = {"id": self._id(name), "name": name}
        return piece

    def _note_who_runs_it(self, entry: Json) -> None:
        self._is_dm = not entry["place"]["guild"]
        if entry["fact"]["type"] in _GMS_FACTS and not self._is_coop:
            self._seen_as_gms.add(entry["author"]["id"])
        for piece in filter(None, (change["after"] for change in entry.get("changes", ()))):
            if piece["type"] == "settings":
                self._is_coop = piece.get("coop", False)
            elif piece["type"] == "gms":
                self._named_gms = {gm["id"] for gm in piece.get("named", ())}
                self._seen_as_gms.clear()

    def _keeper(self, root: Json) -> str:
        """Return who may read a secret story."""
        author: str = root["author"]["id"]
        keeper: str = root["secret_to"]
        if self._is_dm:
            return author if keeper == GMS_ONLY else keeper
        pieces = (change["after"] or change["before"] for change in root.get("changes", ()))
        origins = {piece["origin"] for piece in pieces if piece["type"] == "counter"}
        # In a co-op game, whoever made it may have been a player.
        if root["number"] in origins and (not self._is_coop or author in self._named_gms):
            self._gms_counters.add(root["number"])
        return GMS_ONLY if origins & self._gms_counters else keeper

    def _with_owner_settled(self, sheet: Json) -> Json:
        is_gms = sheet["owner"]["id"] in self._named_gms | self._seen_as_gms and not self._is_dm
        npc = is_gms if sheet.get("npc") is None else sheet["npc"]
        # Until this was recorded, the only NPC that a player could have was a mook or a mob.
        is_players = bool(npc and sheet.get("members") and not sheet.get("hidden"))
        recorded = sheet.get("run_by_owner")
        return sheet | {"npc": npc, "run_by_owner": is_players if recorded is None else recorded}

    def _id(self, name: str, among: str = _PEOPLE) -> int:
        if (among, fold(name)) not in self._ids:
            self._ids[among, fold(name)] = self._last_id = self._last_id + 1
        return self._ids[among, fold(name)]

    def _ref(self, name: str) -> Json:
        return {"id": self._ids.get((_PEOPLE, fold(name)), 0), "name": name}

    def _changes(self, changes: list[Json]) -> list[Json]:
        befores = [change["before"] and self.piece(change["before"]) for change in changes]
        gone = [change["before"] for change in changes if not change["after"]]
        made = [change["after"] for change in changes if not change["before"]]
        self._follow_renames(gone, made)
        afters = [change["after"] and self.piece(change["after"]) for change in changes]
        # A rename removed each piece whose key held the name, and made it again.
        merged: dict[object, Json] = {}
        for index, (before, after) in enumerate(zip(befores, afters, strict=True)):
            piece = after or before
            whose = piece.get("id") or (
                piece["type"] != "owed" and piece.get("character", {}).get("id")
            )
            key = (piece["type"], whose) if whose and not (before and after) else index
            change = merged.setdefault(key, {"before": before, "after": after})
            change["before"], change["after"] = change["before"] or before, change["after"] or after
        return list(merged.values())

    def _follow_renames(self, gone: list[Json], made: list[Json]) -> None:
        """Move the id of whatever was renamed, or whose renaming was voided, to its new name."""
        for old, new in _renames(gone, made):
            among, was, now = old.get("list", _PEOPLE), fold(old["name"]), fold(new["name"])
            # An item on the Characters list is whoever has a sheet of its name.
            if old["type"] == "character" or among != _PEOPLE or not self._sheets & {was, now}:
                self._ids[among, now] = self._ids.pop((among, was))
        self._sheets -= {fold(piece["name"]) for piece in gone if piece["type"] == "character"}
        self._sheets |= {fold(piece["name"]) for piece in made if piece["type"] == "character"}


def _renames(gone: list[Json], made: list[Json]) -> Iterator[tuple[Json, Json]]:
    for old in (piece for piece in gone if piece["type"] in ("character", "item")):
        for new in (piece for piece in made if piece["type"] == old["type"]):
            if old["name"] in new.get("former_names", ()) or new["name"] in old.get(
                "former_names", ()
            ):
                yield old, new
                break


def _as_own_system(old: Json) -> Json:
    """Return a sheet as its system's own type. What has no place there goes to its notes."""
    system, wounds = old.pop("system", "Fate"), old.pop("wounds", {})
    sheet, left_over = old, []
    if system != "Fate":
        sheet = {field: old[field] for field in _ON_EVERY_SHEET if field in old}
        sheet["traits"], left_over = old.get("skills", {}), list(_fate_lines(old))
    if system == "V20":
        sheet["wounds"] = wounds
    else:
        left_over += [f"{kind} damage: {levels}" for kind, levels in wounds.items()]
    notes = "\n".join(filter(None, [old.get("notes"), *left_over]))
    return sheet | {"type": f"{system.lower()}sheet", "notes": notes}


def _fate_lines(sheet: Json) -> Iterator[str]:
    yield from (f"Aspect: {aspect}" for aspect in sheet.get("aspects", ()))
    for stunt in sheet.get("stunts", ()):
        yield f"Stunt: {stunt['name']} {stunt.get('bonus', 0):+} {stunt.get('text', '')}".strip()
    for track, stress in sheet.get("stress", {}).items():
        if marked := stress.get("marked"):
            yield f"{track} stress boxes marked: {', '.join(map(str, marked))}"
    for slot, wording in sheet.get("consequences", {}).items():
        yield f"{slot} consequence: {wording}"
    if members := sheet.get("members"):
        yield f"Mooks: {members}, of whom {sheet.get('fallen', 0)} have fallen"
    if sheet.get("taken_out"):
        yield "Taken out"
