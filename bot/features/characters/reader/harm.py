"""Read a stat block's stress boxes and consequences."""

import re
from dataclasses import dataclass, field

from bot import limits, text
from bot.features.characters.reader.labels import SLOT_WORD
from bot.features.characters.reader.lines import Exact
from bot.features.characters.reader.parsed_sheet import Boxes, ParsedSheet
from bot.rules.harm import EXTRA_MILD, Slot, Track

_STRESS = re.compile(
    r"(?P<track>physical|mental)\b"
    r"|(?P<box>\[ ?[x✓]? ?\](?: [0-9]\b(?!\[))?|[0-9] ?\[[ x]?\]|[\[(][0-9][\])]"
    r"|[0-9]?[☐□▢○◯❏❑◻⬜☒☑■⬛]\ufe0f?|[ox](?![a-np-wyz]))"
    r"|[0-9]{1,2} ?(?:/|of) ?(?P<total>[0-9]{1,2})\b"
    r"|(?P<number>[0-9]{1,3}\b|(?:none|no|one|two|three|four|five|six)\b)(?!-| (?:mild )?cons)"
    r"|(?:stress|box(?:es)?|tracks?|and)\b|[ \t,;:/.|•]",
    re.IGNORECASE,
)
_TRACK_LAST = re.compile(
    r"(?!physical|mental).{0,99}\b(?:physical|mental)[ a-z.]*+(?:$|[;,] ?[a-z])",
    re.IGNORECASE,
)
# Fate's books set their boxes in a font whose boxes are copied as digits.
_BOX_FONT = re.compile(r"(?<![\w/])(?:12(?:3(?:4(?:56?)?)?)?|1{3,10})(?![\w/]| box| of)")
_TRACKS = {"p": Track.PHYSICAL, "m": Track.MENTAL}
_CONSEQUENCES = re.compile(rf"(?:\w{{1,3}} )?(?:{SLOT_WORD}|consequence)", re.IGNORECASE)
_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
_MARKS = re.compile("[xX✓☒☑■⬛]")
_SLOT = re.compile(
    rf"(?:(?P<count>[12]|one|two) (?=mild)|(?:[12468]|one) )?(?P<slot>{SLOT_WORD})\b"
    r"(?: consequences?)?"
    r"(?: ?\((?:[-−0-9 ]|physical|mental|shifts?|only){1,9}\))?"
    r"(?: ?[☐□▢○❏]| \[ \])?|[\[(]?-?(?P<worth>[2468])\b[\])]?"
    r"|(?P<none>none|no consequences)\b|(?:and|slots?|consequences?)\b|[ \t,;:/.|•]",
    re.IGNORECASE,
)
_EMPTY = re.compile(r"[-_–—☐□▢○❏\[\]()/,;.• ]*+(?:(?:none|empty|open|n/a)\W*)?", re.IGNORECASE)


@dataclass
class _Track:
    """A track as it is written: a count, or box by box with any worth that each shows."""

    numbers: list[int] = field(default_factory=list)
    boxes: list[str] = field(default_factory=list)


class Harm:
    """Gathers stress and consequences, which often share a label."""

    def __init__(self, reading: ParsedSheet, exact: Exact) -> None:
        self._reading, self._exact = reading, exact
        self._tracks: dict[Track | None, _Track] = {}
        self._track: Track | None = None

    def stress(self, label: str, words: str) -> None:
        """Read boxes, under a label or going on from the line before."""
        if label:
            self._track = _TRACKS.get(label[0].lower())
        position, loose = 0, _Track()
        words = _BOX_FONT.sub(lambda digits: " ".join(digits[0]), words)
        # In “3 physical, 4 mental” each count comes before its track.
        counts_first = bool(_TRACK_LAST.match(words)) and not (label and self._track)
        while found := _STRESS.match(words, position):
            position = found.end()
            if found["track"]:
                track = Track(found["track"].title())
                self._track = track if counts_first else self._track
                self._keep(loose)
                self._track, loose = track, _Track()
            elif found["box"]:
                loose.boxes.append(found["box"])
            elif found["total"]:
                loose.numbers.append(int(found["total"]))
                self._reading.leave(f"{label} {found[0]}", "I left its boxes clear.")
            elif number := (found["number"] or "").lower():
                word = _COUNTS.index(number) if number in _COUNTS else 0
                loose.numbers.append(int(number) if number.isdigit() else word)
        rest = words[position:]
        drawn = loose.boxes and not loose.numbers
        if rest and not (drawn or rest.startswith("(") or _CONSEQUENCES.match(rest)):
            self._reading.leave(self._exact.restore(f"{label} {words}"))
            return
        self._keep(loose)
        if _CONSEQUENCES.match(rest):
            self.slots(rest)
        else:
            self._reading.leave(self._exact.restore(rest))

    def _keep(self, loose: _Track) -> None:
        if loose.numbers or loose.boxes:
            track = self._tracks.setdefault(self._track, _Track())
            track.numbers += loose.numbers
            track.boxes += loose.boxes

    def slots(self, words: str) -> None:
        """Read a list of slots, such as “mild, moderate” or “[2] [4]”."""
        position, slots, stated = 0, [], False
        while found := _SLOT.match(words, position):
            position, stated = found.end(), stated or bool(found["none"])
            if found["slot"]:
                # “2 Mild” gives a slot's worth, and “2 mild consequences” a number of slots.
                count = (found["count"] or "").lower()
                twice = count == "two" or (count == "2" and "consequences" in found[0])
                slots += [_slot(found["slot"], found[0])] * (1 + twice)
            elif found["worth"]:
                slots.append(_slot(("mil", "mod", "sev", "ext")[int(found["worth"]) // 2 - 1]))
        rest = words[position:]
        understood = not rest or rest.startswith("(")
        self._reading.leave(self._exact.restore(rest if understood else words))
        if understood and (slots or stated):
            self._reading.slots = [*(self._reading.slots or []), *slots[:8]][:8]

    def consequence(self, label: str, words: str) -> None:
        """Read one slot, and what is written in it."""
        named = re.search(SLOT_WORD, label, re.IGNORECASE)
        assert named
        if re.match(rf"[,;/ ]*{SLOT_WORD} ?(?:[,;/(]|$)", words, re.IGNORECASE):
            self.slots(f"{label} {words}")
            return
        self.slots(label.rstrip(" \t:=-–—"))
        if not _EMPTY.fullmatch(words):
            wording = text.name(self._exact.restore(words), "consequence")
            self._reading.consequences.append((_slot(named[0], label), wording))

    def finish(self) -> None:
        """Settle each track, now that all its lines are in."""
        for track, written in self._tracks.items():
            worths = [int(n) for box in written.boxes for n in re.findall("[0-9]", box)]
            count = len(written.boxes)
            if written.numbers and not written.boxes:
                worths = written.numbers if len(written.numbers) > 1 else []
                count = len(worths) or written.numbers[0]
            elif len(written.numbers) == count:
                worths = written.numbers if count > 1 else []
            elif written.numbers not in ([], [count]):
                worths = [0]
            flat, rising = set(worths) <= {1}, worths == list(range(1, count + 1))
            if count > limits.STRESS_BOXES or not (flat or rising):
                why = f"A track has up to {limits.STRESS_BOXES} boxes, worth 1, 2, 3… or 1 each."
                shown = " ".join([*map(str, written.numbers), *written.boxes])
                self._reading.leave(f"{track or 'Stress'}: {shown}", why)
                continue
            marked = [at for at, box in enumerate(written.boxes, 1) if _MARKS.search(box)]
            self._reading.stress[track] = Boxes(count, tuple(marked))
            if len(worths) > 1:
                self._reading.one_point = flat


def _slot(word: str, whole: str = "") -> Slot:
    """A mild slot may be for one kind of harm, as in “Mild (physical)”."""
    slot = next(slot for slot in Slot if slot.lower().startswith(word.lower()[:3]))
    only = (extra for track, extra in EXTRA_MILD.items() if track.lower() in whole.lower())
    return next(only, slot) if slot is Slot.MILD else slot


def lone_track(words: str) -> Boxes | None:
    """Return the boxes of a track that is neither physical nor mental, if that is all they are."""
    reading = ParsedSheet()
    gathered = Harm(reading, Exact())
    gathered.stress("Stress", words)
    gathered.finish()
    return None if reading.unplaced else reading.stress.get(None)
