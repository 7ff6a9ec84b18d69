"""Read a whole stat block, with its line breaks or without."""

import re
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.features.characters.reader import harm, labels, lines, skill_names
from bot.features.characters.reader.harm import Harm
from bot.features.characters.reader.labels import Part, Stretch
from bot.features.characters.reader.lines import Exact, unwrap
from bot.features.characters.reader.listed import Aspects, Stunts
from bot.features.characters.reader.parsed_sheet import ParsedSheet
from bot.features.characters.reader.skills import Found, Skills

_ASPECTS = (Part.CONCEPT, Part.TROUBLE, Part.ASPECT, Part.ASPECTS)
_LISTS = (Part.STUNTS, Part.NOTES, *_ASPECTS)
_ASPECT_HEADINGS = {"aspects", "high concept"}
_QUALITY = re.compile(r"\((?:average|fair|good)\)$", re.IGNORECASE)
_NO_TITLE = re.compile(r"(?<!\w)[-+][0-9]|: .*[:,]")
_TRACK = re.compile(r"(\w+) stress ?:?", re.IGNORECASE)
# Words in a label's brackets, as in “Refresh (was 5):”. A track's own skill says nothing new.
_REMARK = re.compile(r"\((?!will\)|physique\))[^()]{0,20}[^\W\d]{3}", re.IGNORECASE)
_COUNT = re.compile(r"\(?([0-9]{1,4})\b[\]). ]*")


def read_block(typed: str) -> ParsedSheet:
    """Read all that has a place on a sheet. The rest is kept in `unplaced`, and stops nothing."""
    exact = Exact()
    block = _Block(exact)
    for line in unwrap(lines.split(exact.set_aside(typed))):
        for stretch in labels.divide(line, block.part):
            block.read(stretch)
    return block.finish()


def _is_title(words: str) -> bool:
    """Return whether it could be a character's name, and holds none of the sheet."""
    return len(words) <= limits.NAME and not _NO_TITLE.search(words)


class _Block:
    """Hands each stretch to the reader of the part that it falls under."""

    def __init__(self, exact: Exact) -> None:
        self.part: Part | None = None
        self._reading, self._exact = ParsedSheet(), exact
        self._aspects, self._stunts = Aspects(self._reading, exact), Stunts(self._reading, exact)
        self._skills, self._harm = Skills(self._reading, exact), Harm(self._reading, exact)
        self._seen: set[str] = set()
        # The unlabelled lines before any part, and everything from a second character on.
        self._opening: list[str] = []
        self._surplus: list[str] = []
        # A label whose value should be on the next line.
        self._awaiting: Stretch | None = None
        self._last_skills = ""
        # The level of the heading that opened this part, if one did.
        self._level = 0

    def read(self, stretch: Stretch) -> None:
        if self._surplus or self._is_another_character(stretch):
            self._surplus.append(stretch.whole)
            return
        awaiting, self._awaiting = self._awaiting, None
        if awaiting and not stretch.part:
            stretch = replace(awaiting, words=stretch.words)
        elif awaiting and awaiting.part is Part.MOOK:
            self._reading.mook = True
        if self._is_aspect(stretch):
            # A line in italics may hold several.
            stretch = replace(stretch, part=Part.ASPECT if stretch.part else Part.ASPECTS)
        if stretch.part and stretch.words.startswith("# "):
            # A comment after a heading is no item under it.
            self._reading.leave(self._exact.restore(stretch.words))
            stretch = replace(stretch, words="")
        try:
            if stretch.part:
                self._enter(stretch.part)
                self._level = stretch.line.heading
                self._labelled(stretch)
            else:
                self._bare(stretch)
        except Refusal as fault:
            self._skills.heading = None
            self._leave(stretch, str(fault))

    def _is_another_character(self, stretch: Stretch) -> bool:
        label = stretch.label.lower().rstrip(" :")
        again = label == "high concept" and label in self._seen and self.part not in _ASPECTS
        self._seen.add(label)
        return again

    def _is_aspect(self, stretch: Stretch) -> bool:
        """Return whether a line in italics, or one with a note's label among aspects, is one."""
        line, words = stretch.line, stretch.words
        if not 0 < len(words) <= limits.NAME:
            return False
        if not stretch.part:
            is_name = not (self._opening or self._reading.title or self.part)
            is_loose = self.part in (None, Part.OTHER) and not self._seen & _ASPECT_HEADINGS
            return line.italic and not is_name and (is_loose or self.part is Part.ASPECTS)
        if self.part not in _ASPECTS or line.after_gap or stretch.part is not Part.NOTES:
            return False
        return line.bullet

    def _enter(self, part: Part) -> None:
        if part not in _ASPECTS:
            self._aspects.close()
        self._skills.heading, self._last_skills, self.part = None, "", part

    def _labelled(self, stretch: Stretch) -> None:
        if stretch.part not in (Part.SLOT, Part.OTHER) and _REMARK.search(stretch.label):
            self._reading.leave(stretch.label.rstrip(" :"))
        match stretch.part:
            case Part.CONCEPT | Part.TROUBLE | Part.ASPECT | Part.ASPECTS:
                self._aspects.add(stretch)
            case Part.SKILLS:
                self._take_skills(self._skills.examine(stretch.words), stretch)
            case Part.STUNTS:
                self._stunts.add(stretch)
            case Part.STRESS:
                self._harm.stress(stretch.label, stretch.words)
            case Part.CONSEQUENCES:
                self._harm.slots(stretch.words)
            case Part.SLOT:
                self._harm.consequence(stretch.label, stretch.words)
            case Part.NOTES:
                plain = stretch.label.lower().startswith("note")
                if stretch.words:
                    self._note(stretch.words if plain else stretch.whole)
            case _:
                self._single(stretch)

    def _single(self, stretch: Stretch) -> None:
        """A label with one value, after which the block goes on as before it."""
        reading, words = self._reading, stretch.words
        count = _COUNT.match(words)
        if not words:
            self._awaiting = stretch
        elif stretch.part is Part.NAME and not reading.title:
            reading.title = self._exact.restore(words)
        elif stretch.part is Part.MOOK and words.lower() in ("yes", "no"):
            reading.mook = words.lower() == "yes"
        elif count and stretch.part is Part.REFRESH:
            if int(count[1]) > limits.RATING:
                raise Refusal(f"Refresh runs from 0 to {limits.RATING}.")
            reading.refresh = int(count[1])
            reading.leave(self._exact.restore(words[count.end() :]))
        elif count and stretch.part is Part.MOB:
            if not 1 <= int(count[1]) <= limits.MOB:
                raise Refusal(f"A mob has 1 to {limits.MOB} members.")
            reading.mob, reading.mook = int(count[1]), True
            reading.leave(self._exact.restore(words[count.end() :]))
        elif (track := _TRACK.fullmatch(stretch.label)) and (found := harm.lone_track(words)):
            reading.counters[track[1]] = len(found.marked), found.boxes
        else:
            self._leave(stretch)
        # As in “Stunts [Refresh: 3]”.
        if stretch.line.text.lower().startswith("stunts"):
            self.part = Part.STUNTS
        elif stretch.part is Part.NAME:
            self.part = None

    def _bare(self, stretch: Stretch) -> None:
        line = stretch.line
        if self.part is Part.STUNTS and 0 < line.heading <= self._level:
            self._enter(Part.OTHER)
        if self.part is Part.SKILLS:
            self._more_skills(stretch)
        elif self.part is Part.NOTES and (line.bullet or not self._skills_in(stretch)):
            self._note(stretch.words)
        elif not (self.part is Part.STUNTS and line.bullet) and (found := self._skills_in(stretch)):
            self._enter(Part.SKILLS)
            self._take_skills(found, stretch)
        elif self.part is None:
            self._opening.append(stretch.words)
        elif self.part is Part.STRESS:
            self._harm.stress("", stretch.words)
        elif self.part in (Part.CONSEQUENCES, Part.SLOT):
            self._harm.slots(stretch.words)
        elif not (
            self._aspects.add(stretch)
            if self.part in _ASPECTS
            else self.part is Part.STUNTS and self._stunts.add(stretch)
        ):
            self._leave(stretch)
            if line.heading or (line.after_gap and self.part is not Part.STUNTS):
                self._enter(Part.OTHER)

    def _skills_in(self, stretch: Stretch) -> Found | None:
        """Return a line's skills, if that is plainly what it holds."""
        try:
            found = self._skills.examine(stretch.words)
        except Refusal:
            return None
        ratings, known = found.ratings, [skill_names.is_known(name) for name, _ in found.skills]
        # A sentence may hold a rating too.
        is_prose = found.prose or any(name[0].islower() for name, _ in found.skills)
        if not ratings or (is_prose and not any(known) and not ratings[0].knack):
            return None
        is_ladder = all(one.worded and (one.numbered or one.heading) for one in ratings)
        is_signed = "+" in stretch.words and len(known) > (self.part in _LISTS)
        is_numbered = all(one.numbered for one in ratings) and (any(known) or is_signed)
        return found if is_ladder or is_numbered or sum(known) > (self.part in _LISTS) else None

    def _more_skills(self, stretch: Stretch) -> None:
        line, before = stretch.line, self._last_skills
        found = self._skills.examine(stretch.words)
        rated = any(rating is not self._skills.heading for rating in found.ratings)
        known = all(skill_names.is_known(name) for name, _ in found.skills)
        # A bare name falls under the rating above only while that rating's list is open.
        listing = not before or before.endswith((",", " and")) or line.bullet
        close = not line.after_gap and "," in stretch.words
        if found.prose or (line.heading and not rated) or not (rated or known or listing or close):
            self._leave(stretch)
            self._skills.heading = None
            return
        self._take_skills(found, stretch)

    def _take_skills(self, found: Found, stretch: Stretch) -> None:
        self._skills.take(found)
        waiting = found.heading is not None and found.open
        self._last_skills = "" if waiting else stretch.words

    def _note(self, words: str) -> None:
        self._reading.notes.append(self._exact.restore(words))

    def _leave(self, stretch: Stretch, why: str = "") -> None:
        self._reading.leave(self._exact.restore(stretch.whole), why)

    def finish(self) -> ParsedSheet:
        reading, opening = self._reading, self._opening
        if self._awaiting and self._awaiting.part is Part.MOOK:
            reading.mook = True
        if opening and not reading.title and _is_title(opening[0]):
            reading.title = self._exact.restore(opening.pop(0))
        if reading.mook and len(opening) == 1 and not self._seen & _ASPECT_HEADINGS:
            self._aspects.add_unlabelled(opening.pop())
        reading.unplaced = dict.fromkeys(map(self._exact.restore, opening), "") | reading.unplaced
        self._aspects.finish()
        self._stunts.finish()
        self._harm.finish()
        if _QUALITY.search(reading.title) and reading.mook is None and not reading.slots:
            reading.mook = True
        why = "That looks like a second character. Paste one at a time."
        reading.leave(self._exact.restore(" ".join(self._surplus)), why)
        return reading.within_limits()
