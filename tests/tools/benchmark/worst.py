"""The worst files and text that we can make, within the limits and past them."""

import io
import json
import zipfile

from bot.rules.mythic.scenes import Opening
from tests.support.worst_tables import WORST

MIB = 2**20
HEAD = b'{"format":"fatebot","version":1,'
# Each is repeated to the most that Discord lets anyone type.
TYPED = ["a", "a ", "( ", "\ufdfa", "\u0301\u0316", "1d6+", "||*[", "good +1 a,"]


def zipped(*pieces):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("game.json", "w", force_zip64=True) as member,
    ):
        for piece in pieces:
            member.write(piece)
    return packed.getvalue()


def _entries(count, line, root=None):
    for number in range(1, count + 1):
        entry = {
            "number": number,
            "root": root or number,
            "kind": "Oracle",
            "at": 0,
            "author": {"id": "7", "name": "Player"},
            "place": {"guild": "2", "channel": "3"},
            "line": line,
            "fact": {
                "type": "oracle",
                "question": "?",
                "odds": "Likely",
                "d10": 1,
                "answer": "Yes",
            },
        }
        yield (b"," if number > 1 else b"") + json.dumps(entry, ensure_ascii=False).encode()


def _tables(count):
    rows = [[face, face, "龍" * 500] for face in range(1, 5_001)]
    for number in range(count):
        table = {"type": "table", "name": f"T{number}", "die": 5_000, "rows": 5_000}
        both = [table, {"type": "rows", "name": f"T{number}", "rows": rows}]
        yield (b"," if number else b"") + json.dumps(both, ensure_ascii=False)[1:-1].encode()


def _crowded_zip():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(100_000):
            archive.writestr(f"{number:x}", b"")
    return packed.getvalue()


def refused_imports():
    log = HEAD + b'"state":[],"entries":['
    return [
        zipped(log, *[b'{"number":1},' * 100_000] * 200, b"{}]}"),
        zipped(log, *[b" " * MIB] * 1_025, b"]}"),
        zipped(log, b'"', *[b"\\\\" * MIB] * 20, b'"]}'),
        zipped(HEAD, b'"entries":[],"state":[{"type":"gms","named":[', b"0," * 15 * MIB, b"0]}]}"),
        zipped(log, *_entries(20_000, "One story", root=1), b"]}"),
        log + b"[" * (9 * MIB),
        _crowded_zip(),
    ]


def long_lines():
    """A game whose every line is as long as may be, and grows the most when folded for search."""
    return zipped(HEAD, b'"state":[],"entries":[', *_entries(1_000, "\ufdfa" * 3_000), b"]}")


def full_tables():
    """More than the 256 MiB of a game that release 0.1.0 could export and not import."""
    return zipped(HEAD, b'"entries":[],"state":[', *_tables(36), b"]}")


def _sheets(count):
    sheet = {
        "type": "character",
        "owner": {"id": "7", "name": "Player"},
        "skills": {f"{number:a>100}": 1 for number in range(50)},
        "stunts": [{"name": f"{number:a>100}", "text": "龍" * 500} for number in range(20)],
        "notes": "龍" * 4_000,
    }
    return [sheet | {"name": f"{number:a>100}"} for number in range(count)]


def fat_entries():
    """Each has changed as many of the fullest sheets as an import allows."""
    changes = json.dumps([{"before": s, "after": s} for s in _sheets(10)], ensure_ascii=False)
    entries = (each[:-1] + f',"changes":{changes}}}'.encode() for each in _entries(11, "Fat"))
    return zipped(HEAD, b'"state":[],"entries":[', *entries, b"]}")


def heavy_game():
    """The fullest sheets, all the aspects that an import takes, and a roll's most steps."""
    sheets = _sheets(200)
    aspects = [{"type": "aspect", "name": f"{n:a>100}", "origin": n} for n in range(1, 2_301)]
    entries = [json.loads(each.lstrip(b",")) for each in _entries(3_300, "x" * 500)]
    for step in entries[2_300:]:
        step |= {"root": 1, "kind": "Reveal", "fact": {"type": "reveal"}}
    return _game(sheets + aspects, entries)


def _game(state, entries):
    game = {"format": "fatebot", "version": 2, "state": state, "entries": entries}
    return zipped(json.dumps(game, ensure_ascii=False, separators=(",", ":")).encode())


def _story(number, root, kind, fact):
    entry = json.loads(next(_entries(1, "An entry")))
    return entry | {"number": number, "root": root, "kind": kind, "fact": fact}


def foreign_skills():
    """The fullest sheets, whose skills are the slowest to fold."""
    skills = {f"{number:\ufdfa>70}": 1 for number in range(50)}
    sheets = [each | {"name": str(n), "skills": skills} for n, each in enumerate(_sheets(200))]
    return _game(sheets, [])


def open_conflicts():
    """300 conflicts of 200 steps, which wait on 50 people, and 10,000 scenes."""
    entries = []
    for each in range(300):
        root, player = len(entries) + 1, {"id": str(10**17 + each % 50), "name": "Player"}
        turn = {"type": "turn_passed", "exchange": 1, "name": "Fox", "player": player}
        entries.append(_story(root, root, "Conflict", {"type": "conflict_start"}))
        entries += [_story(root + step, root, "Conflict", turn) for step in range(1, 201)]
    for scene in range(1, 10_001):
        start = {"type": "scene_start", "scene": scene, "title": "\ufdfa" * 90, "cf": 5}
        number, start["opening"] = len(entries) + 1, Opening.UNTESTED
        entries.append(_story(number, number, "Scene", start) | {"scene": scene})
    return _game([{"type": "scene", "number": 10_000}], entries)


def tables():
    dearest = ["open quote, then line breaks", "lines of spaces", "hashes", "longest wide rows"]
    dearest += ["bullets", "longest rows"]
    return [WORST[name](9_900_000).encode()[: 10 * MIB] for name in dearest]


def long_table():
    return "".join(f"{number} {'x' * 490}\n" for number in range(1, 5_001)).encode()
