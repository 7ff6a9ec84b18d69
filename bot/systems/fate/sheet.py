"""A Fate character's sheet: what it holds, and how it reads."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from bot import limits, text
from bot.engine import reply
from bot.errors import Refusal
from bot.features.characters import reader
from bot.features.characters.reader import Boxes, ParsedSheet
from bot.features.characters.records import Character
from bot.rules import ladder
from bot.rules.harm import USUAL_SLOTS, Edition, Slot, Track
from bot.store.values import Name, Rating, Record, Text
from bot.systems.fate.records import STARTING_POINTS
from bot.text import escape, fold

# What a nameless NPC is likely to have, by Fate Core's three qualities, and what fells the best.
NAMELESS_RATINGS, NAMELESS_FALLS_AT = (1, 2, 3), 3
_Box = Annotated[int, Meta(ge=0, le=limits.STRESS_BOXES)]


class Stress(Record, frozen=True):
    """One stress track."""

    boxes: _Box = 2
    marked: Annotated[tuple[_Box, ...], Meta(max_length=limits.STRESS_BOXES)] = ()


class Stunt(Record, frozen=True):
    """A stunt on a sheet. `text` says when it applies."""

    name: Name
    bonus: Rating = 0
    text: Text = ""

    def __str__(self) -> str:
        """Return its name with any bonus."""
        return f"{self.name} {self.bonus:+}" if self.bonus else self.name


class FateSheet(Character, frozen=True):
    """A Fate character, a mook, or a mob of mooks who fight as one and fall one by one."""

    missing_values: ClassVar[Mapping[str, object]] = {"stress": Stress()}
    places: ClassVar[tuple[str, ...]] = ("Aspect", "Stunt")

    skills: Annotated[dict[Name, Rating], Meta(max_length=limits.TRAITS)] = {}
    aspects: Annotated[tuple[Name, ...], Meta(max_length=limits.CHARACTER_ASPECTS)] = ()
    refresh: Annotated[int, Meta(ge=0, le=limits.RATING)] = STARTING_POINTS
    stress: dict[Track, Stress] = {}
    consequences: dict[Slot, Name] = {}
    stunts: Annotated[tuple[Stunt, ...], Meta(max_length=limits.STUNTS)] = ()
    edition: Edition = Edition.CORE
    # Both kinds of harm land on the Physical track.
    one_track: bool = False
    # Besides the extreme one, which comes with the severe.
    slots: tuple[Slot, ...] = USUAL_SLOTS
    # 1 for a mook and more for a mob, of whom `fallen` are out. `stress` is the next one's.
    members: Annotated[int, Meta(ge=0, le=limits.MOB)] = 0
    fallen: Annotated[int, Meta(ge=0, le=limits.MOB)] = 0
    taken_out: bool = False

    # Stress.

    def track(self, track: Track) -> Stress:
        """Return the stress track that takes this kind of harm."""
        return self.stress.get(self.track_for(track), Stress())

    def track_for(self, harm: Track) -> Track:
        """Return which track takes this kind of harm."""
        return Track.PHYSICAL if self.one_track else harm

    @property
    def tracks(self) -> list[Track]:
        """Return the stress tracks that the sheet has."""
        return [Track.PHYSICAL] if self.one_track else list(Track)

    @property
    def one_point_boxes(self) -> bool:
        """Return whether each stress box takes one shift."""
        return self.edition is Edition.CONDENSED or self.members > 0

    @property
    def marked_boxes(self) -> int:
        """Return how many stress boxes are marked."""
        return sum(len(self.track(track).marked) for track in self.tracks)

    # Mobs.

    @property
    def is_mob(self) -> bool:
        """Return whether the sheet stands for several mooks."""
        return self.members > 1

    @property
    def standing(self) -> int:
        """Return how many of a mob are still fighting."""
        return max(self.members - self.fallen, 0)

    def teamwork(self, rating: int) -> int:
        """Return a mob's bonus: +1 for each beyond the first, in a skill that they have."""
        helpers = max(self.standing - 1, 0) if rating > 0 else 0
        caps = {Edition.CORE: helpers, Edition.CONDENSED: max(rating, 0), Edition.ACCELERATED: 0}
        return min(helpers, caps[self.edition])

    def after_hit(self, shifts: int) -> Self:
        """Return a mob after a hit. Each falls to one shift more than their boxes."""
        track = self.track(Track.PHYSICAL)
        felled, marked = divmod(len(track.marked) + shifts, track.boxes + 1)
        fallen = min(self.fallen + felled, self.members)
        out = fallen == self.members
        stress = Stress(track.boxes, () if out else tuple(range(1, marked + 1)))
        return replace(self, stress={Track.PHYSICAL: stress}, fallen=fallen, taken_out=out)

    # What the rest of the bot asks of any character.

    def without_secrets(self) -> Self:
        """Leave only the name and the harm."""
        bare = Character.without_secrets(self)
        return replace(bare, skills={}, aspects=(), stunts=(), refresh=STARTING_POINTS)

    @property
    def rated(self) -> Mapping[str, int]:
        """Return the skills."""
        return self.skills

    @property
    def is_valid(self) -> bool:
        """Return whether all the harm has a place."""
        return (
            super().is_valid
            and all(box <= track.boxes for track in self.stress.values() for box in track.marked)
            and self.consequences.keys() <= {*self.slots, Slot.EXTREME}
            and self.fallen <= self.members
        )

    @property
    def is_out(self) -> bool:
        """Return whether they are taken out."""
        return self.taken_out

    @property
    def headcount(self) -> int:
        """Return the size of a mob, or 1 for a mook."""
        return self.members

    @property
    def lasting_harm(self) -> tuple[str, ...]:
        """Return the slots that hold a consequence."""
        return tuple(slot.value for slot in self.consequences)

    @property
    def epithets(self) -> tuple[str, ...]:
        """Return the aspects."""
        return self.aspects

    @property
    def labels(self) -> list[str]:
        """Say whether they are taken out, and whether they are a mook or a mob."""
        left = f", {self.standing} left" if self.standing and self.fallen else ""
        return [*filter(None, ["Taken out" if self.taken_out else "", self._mook_label + left])]

    @property
    def _mook_label(self) -> str:
        return f"Mob of {self.members}" if self.is_mob else "Mook" if self.members else ""

    @property
    def buttons(self) -> dict[str, str]:
        """Offer to bring back whoever has fallen."""
        return {"Bring back": "bring_back"} if self.taken_out or self.fallen else {}

    def as_reading(self) -> ParsedSheet:
        """Return the sheet as its form's text would be read."""
        return ParsedSheet(
            aspects=list(self.aspects),
            skills=self.skills,
            stunts=[
                reader.ParsedStunt(stunt.name, stunt.bonus, stunt.text) for stunt in self.stunts
            ],
            refresh=self.refresh,
            stress={
                None if self.one_track else track: Boxes(self.track(track).boxes)
                for track in self.tracks
            },
            slots=list(self.slots),
            mook=bool(self.members) or None,
            mob=self.members if self.is_mob else None,
        )

    def write(self) -> str:
        """Write it as a stat block."""
        return reader.write_block(self.as_reading())

    def sections(self, holdings: str) -> dict[str, list[str]]:
        """Show the aspects, the harm, the skills by rung, and the stunts."""
        has_refresh = self.refresh != STARTING_POINTS or not (self.npc or self.hidden)
        points = ", ".join(filter(None, [holdings, f"refresh {self.refresh}"]))
        ranked = sorted(self.skills.items(), key=lambda skill: -skill[1])
        return {
            "": [points] if holdings or has_refresh else [],
            "Aspects": [escape(aspect) for aspect in self.aspects],
            "Stress" if self.members else "Stress and consequences": self._harm_rows(),
            "Skills": [
                f"{ladder.show(rating)}: {names}"
                for rating, group in groupby(ranked, key=lambda skill: skill[1])
                for names in reply.in_rows([escape(name) for name, _ in group])
            ],
            "Stunts": [
                f"__{escape(str(stunt))}__{stunt.text and ': '}{escape(stunt.text)}"
                for stunt in self.stunts
            ],
        }

    def _harm_rows(self) -> list[str]:
        if self.members:
            hit = f"A {self.track(Track.PHYSICAL).boxes + 1}-shift hit"
            whom = "one" if self.is_mob else "it"
            return [f"{self._drawn(Track.PHYSICAL)} · {hit} takes {whom} out"]
        held = self.consequences
        rows = [f"{'Stress' if self.one_track else t}: {self._drawn(t)}" for t in self.tracks]
        rows += [f"{slot}: {escape(held[slot])}" for slot in Slot if slot in held]
        free = ", ".join(slot.lower() for slot in self.slots if slot not in held)
        return [*rows, f"Free slots: {free or 'none'}"]

    def _drawn(self, track: Track) -> str:
        """Draw a track, box by box. A numbered box shows what it is worth."""
        stress = self.track(track)
        boxes = (
            f"`{'' if self.one_point_boxes else box}[{'x' if box in stress.marked else ' '}]`"
            for box in range(1, stress.boxes + 1)
        )
        return " ".join(boxes) or "no boxes"

    def parts(self) -> dict[str, str]:
        """Give a few words for each part."""
        box = "one-point box" if self.one_point_boxes and not self.members else "box"
        nouns = {
            track: box if self.one_track else f"{track.lower()} {box}" for track in self.tracks
        }
        sizes = (text.count(self.track(t).boxes, noun, f"{noun}es") for t, noun in nouns.items())
        held = self.consequences
        slots = (f"{s.lower()}: {held[s]}" if s in held else s.lower() for s in self.slots)
        return {
            **({"Kind": self._mook_label} if self.members else {}),
            "Edition": self.edition.value,
            "Aspects": "; ".join(self.aspects) or "none",
            "Skills": ", ".join(f"{k} {v:+}" for k, v in self.skills.items()) or "none",
            "Stunts": "; ".join(map(str, self.stunts)) or "none",
            "Stress": ", ".join(sizes),
            "Consequences": ", ".join(slots) or "none",
            "Refresh": str(self.refresh),
        }

    def lost_in(self, after: Character) -> list[str]:
        """Name the skills, aspects, stunts and marks that an edit took off."""
        assert isinstance(after, FateSheet)
        aspects, stunts = {*map(fold, after.aspects)}, {fold(stunt.name) for stunt in after.stunts}
        return [
            *super().lost_in(after),
            *(aspect for aspect in self.aspects if fold(aspect) not in aspects),
            *(str(stunt) for stunt in self.stunts if fold(stunt.name) not in stunts),
            *(["marked stress"] if after.marked_boxes < self.marked_boxes else []),
        ]

    def unrated_lines(self) -> list[str]:
        """Give the aspects, the stunts and the harm."""
        return [
            *(f"Aspect: {aspect}" for aspect in self.aspects),
            *(f"Stunt: {stunt}{stunt.text and ': '}{stunt.text}" for stunt in self.stunts),
            *(f"{slot} consequence: {wording}" for slot, wording in self.consequences.items()),
            *([f"Stress boxes marked: {self.marked_boxes}"] if self.marked_boxes else []),
            *([f"Refresh: {self.refresh}"] if self.refresh != STARTING_POINTS else []),
            *self.labels,
        ]

    def with_line(self, place: str, line: str) -> Self:
        """Add a line to the aspects or to the stunts."""
        if place == "Aspect":
            aspects = tuple(dict.fromkeys([*self.aspects, line]))
            reader.refuse_excess("aspects", len(aspects), limits.CHARACTER_ASPECTS)
            return replace(self, aspects=aspects)
        stunts = (*self.stunts, *(Stunt(*stunt) for stunt in reader.read_stunts(line).stunts))
        reader.refuse_excess("stunts", len(stunts), limits.STUNTS)
        if len({fold(stunt.name) for stunt in stunts}) < len(stunts):
            raise Refusal(f"{self.name} has a stunt of that name already.")
        return replace(self, stunts=stunts)

    def describe_harm_since(self, was: Self) -> Iterator[str]:
        """Say which boxes, consequences and members a void has changed."""
        for track in Track:
            had, has = (set(sheet.stress.get(track, Stress()).marked) for sheet in (was, self))
            stress = "stress" if self.one_track else f"{track.lower()} stress"
            for boxes, state in ((had - has, "clear"), (has - had, "marked")):
                if boxes:
                    which = " and ".join(map(str, sorted(boxes)))
                    noun, verb = ("box", "is") if len(boxes) == 1 else ("boxes", "are")
                    yield f"{self.name}'s {stress} {noun} {which} {verb} {state} again"
        for slot, wording in was.consequences.items():
            if self.consequences.get(slot) != wording:
                yield f"{self.name} no longer has {wording}"
        for slot, wording in self.consequences.items():
            if was.consequences.get(slot) != wording:
                yield f"{self.name} has {wording} again"
        if was.fallen != self.fallen and self.is_mob:
            yield f"{self.name} has {self.standing} of {self.members} standing"
        if was.taken_out != self.taken_out:
            yield f"{self.name} is {'again' if self.taken_out else 'no longer'} taken out"
