"""From format 1 to format 2.

Format 1 kept no record of dice or of whom an entry was about, and stored bookkeeping as a
sentence, in a fact called "edit". All that is worked out here, once. Lines stay as they were.
"""

import re
from typing import Any

from bot.text import fold

Json = dict[str, Any]

_EFFECTS = {fold(effect): effect for effect in ("New NPC", "Close A Thread")}
_SETTINGS = {"ruleset": "House", "coop": False, "own_dice": True}
# The sentences that an edit could hold, by its entry's kind, and the fact that each stands for.
_SENTENCES = {
    "Game": {"This thread is now a game of its own": "split"},
    "Aspect": {"Added (?P<name>.*)": "aspect_added", "Removed (?P<name>.*)": "aspect_removed"},
    "Table": {
        r"(?:Added|Replaced) (?P<name>.*): d(?P<die>\d+), (?P<rows>[\d,]+) rows?": "table_saved",
        "(?P<role>.*?) now uses (?:the built-in table|(?P<name>.*))": "table_use",
        "Removed (?P<name>.*)": "table_removed",
    },
    "Character": {
        r".* marks (?P<track>physical|mental) stress box (?P<box>\d+)": "stress_marked",
        ".* clears (?:all|(?P<track>physical|mental)) stress": "stress_cleared",
        r".* has (?P<boxes>\d+) (?:(?P<track>physical|mental) )?box(?:es)?": "track_resized",
        r".* takes an? (?P<slot>[a-z]+) consequence: (?P<text>.*)": "consequence_taken",
    },
}


def upgrade(entry: Json, root: Json) -> None:
    """Add to an entry what format 2 records. `root` is its story's first entry."""
    fact = entry["fact"]
    if fact["type"] == "event":
        fact["effect"] = _EFFECTS.get(fold(fact["focus"]))
    sheets = (after or before for before, after in _changes_to("character", entry))
    names = [fact.get("throw", {}).get("character"), *(sheet["name"] for sheet in sheets)]
    entry["characters"] = list(dict.fromkeys(filter(None, names)))
    entry["about"], entry["dice"] = _about(entry, root), _dice(entry)


def _changes_to(kind: str, entry: Json) -> list[tuple[Json, Json]]:
    """Return each piece of a kind before and after an entry. One that doesn't exist is empty."""
    pairs = ((one["before"] or {}, one["after"] or {}) for one in entry.get("changes", ()))
    return [(before, after) for before, after in pairs if (after or before)["type"] == kind]


def _about(entry: Json, root: Json) -> list[Json]:
    first, fact = root["fact"], entry["fact"]
    if first["type"] in ("request", "compel"):
        return [first["player"]]
    if first["type"] == "check" and first.get("opponent"):
        defends = fact.get("side") == 1 or fact["type"] in ("defence", "applied")
        return [root["author"], first["opponent"]][:: -1 if defends else 1]
    if root is not entry:
        return list(root["about"])
    people = [after["player"] for _, after in _changes_to("points", entry) if after]
    people += [(after or before)["owner"] for before, after in _changes_to("character", entry)]
    people += [gm for gm in _gms_moved(entry) if not gm.get("role")]
    changed_for = {person["id"]: person for person in people if entry["kind"] != "Check"}
    return list(changed_for.values()) or [entry["author"]]


def _gms_moved(entry: Json) -> list[Json]:
    for before, after in _changes_to("gms", entry):
        was, now = before.get("named", []), after.get("named", [])
        return [gm for gm in (*was, *now) if (gm in was) != (gm in now)]
    return []


def _dice(entry: Json) -> list[Json]:
    fact = entry["fact"]
    typed = [{"sides": n, "faces": [fact[f"d{n}"]]} for n in (100, 10) if fact.get(f"d{n}")]
    if faces := fact.get("throw", fact).get("faces"):
        typed = [{"sides": 3, "faces": faces, "fate": True}]
    # Only a scene's first adjustment: the later dice were rerolled until they fitted, unrecorded.
    draws = [*fact.get("adjustments", [])[:1], fact.get("rolled"), fact.get("target")]
    draws += [*fact.get("words", ()), *fact.get("draws", ())]
    # A table numbered from 0 shows 0 for one of its die's faces.
    on_tables = [
        {"sides": draw["die"], "faces": [draw["face"] or draw["die"]]}
        for draw in draws
        if draw and draw["die"]
    ]
    return on_tables if entry.get("by_hand") else typed + on_tables


def typed_fact(entry: Json) -> Json:
    """Return the fact that an edit stands for, going by its sentence and its changes."""
    said = entry["fact"]["headline"]
    # A sheet's or an aspect's own name is surer than the one in a sentence.
    pieces = [*_changes_to("character", entry), *_changes_to("aspect", entry)]
    named = next(({"name": (after or before)["name"]} for before, after in pieces), {})
    for pattern, kind in _SENTENCES.get(entry["kind"], {}).items():
        if found := re.fullmatch(pattern, said):
            return {"type": kind, **_fields(kind, found), **named}
    # Only an edited file can hold one that says nothing known.
    is_root = entry["root"] == entry["number"]
    return _from_changes(entry) or (
        {"type": "note", "text": said} if is_root else {"type": "upkeep"}
    )


def _fields(kind: str, found: re.Match[str]) -> Json:
    fields: Json = {"track": "Physical"} if kind == "track_resized" else {}
    for name, value in found.groupdict().items():
        if value and name in ("die", "rows", "box", "boxes"):
            fields[name] = int(value.replace(",", ""))
        elif value:
            fields[name] = value.capitalize() if name in ("track", "slot") else value[:100]
    return fields | ({"replaced": True} if found.string.startswith("Replaced") else {})


def _from_changes(entry: Json) -> Json | None:
    for before, after in _changes_to("character", entry):
        for slot, wording in before.get("consequences", {}).items():
            if after and slot not in after.get("consequences", {}):
                return {"type": "recovered", "name": after["name"], "slot": slot, "text": wording}
        if after:
            return {"type": "sheet_saved", "name": after["name"], "created": not before}
        return {"type": "sheet_removed", "name": before["name"]}
    for before, after in _changes_to("item", entry):
        item, weight = after or before, after.get("weight", 1) if after else 0
        return {"type": "list_change", "list": item["list"], "name": item["name"], "weight": weight}
    for before, after in _changes_to("points", entry):
        return _points_fact(entry, after["player"], before["points"], after["points"])
    for before, after in _changes_to("settings", entry):
        was, now = _SETTINGS | before, _SETTINGS | after
        return {"type": "settings_change"} | {key: now[key] for key in now if now[key] != was[key]}
    for gm in _gms_moved(entry):
        is_added = entry["fact"]["headline"].endswith("is now a GM")
        return {"type": "gm_change", "gm": gm, "added": is_added}
    return None


def _points_fact(entry: Json, player: Json, before: int, after: int) -> Json:
    moved = {"before": before, "after": after}
    if entry["root"] != entry["number"]:
        return {"type": "compel_answer", "accepted": after > before, **moved}
    opening, _, reason = entry["line"].partition(f": {before} → {after}.")
    verbs = {"spends 1": "Spent", "concedes": "Conceded"}
    why = next((why for verb, why in verbs.items() if opening.endswith(verb)), "Given")
    return {
        "type": "points_change",
        "player": player,
        "why": why,
        "reason": reason.strip(),
        **moved,
    }


def harm_details(entry: Json) -> Json:
    """Return who took a cost or a hit, and how, which only the entry's line said."""
    details: Json = {}
    for before, after in _changes_to("aspect", entry):
        details["name"] = (after or before)["name"]
    for before, after in _changes_to("character", entry):
        details["character"] = after["name"]
        for slot, wording in after.get("consequences", {}).items():
            if slot not in before.get("consequences", {}):
                details |= {"slot": slot, "name": wording}
        for track, stress in after.get("stress", {}).items():
            had = before.get("stress", {}).get(track, {}).get("marked", ())
            if boxes := [box for box in stress.get("marked", ()) if box not in had]:
                details |= {"boxes": boxes, "absorbed": sum(boxes)}
    return details
