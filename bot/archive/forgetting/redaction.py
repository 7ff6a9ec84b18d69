"""One entry or piece without a person: their id, their names and their own words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot import limits, text
from bot.archive.forgetting import fields
from bot.archive.forgetting.fields import Sort, Text
from bot.play.record import notes
from bot.store import user_data, values
from bot.store.entry import Category, Entry
from bot.store.facts.notes import Note
from bot.store.facts.record import Edit, Void
from bot.store.pieces.base import BasePiece
from bot.store.pieces.game import Gm
from bot.store.values import Person
from bot.text import prose

S = TypeVar("S", bound=Struct)
NAME, REMOVED = "Former player", "(removed)"
# Words this long are not in a line by chance.
_DISTINCT = 12


@dataclass
class Redactor:
    """Removes one person from the records of one game.

    `alias` is the id that stands for them in one game, so that its records still add up.
    """

    id: str
    alias: str
    names: set[str] = field(default_factory=set)
    # What they wrote on pieces, which may have passed to others since.
    written: set[str] = field(default_factory=set)

    def learn_names(self, record: object) -> bool:
        """Note what a record calls them, and say whether it names them at all."""
        found = {each.name for each in fields.people(record) if each.id == self.id}
        self.names |= found - {"", NAME}
        return bool(found)

    def words_in(self, entry: Entry) -> set[str]:
        """Return what they wrote, of all that an entry's fact holds."""
        return _words(entry.fact) - {REMOVED} if notes.writer(entry).id == self.id else set()

    def learn_writing(self, entry: Entry) -> None:
        """Note the words that an entry of theirs put on a piece. A void only puts some back."""
        if entry.author.id == self.id and not isinstance(entry.fact, Void):
            for change in entry.changes:
                self.written |= _words(change.after) - _words(change.before)

    def unwritten(self, record: S) -> S:
        """Return a piece, or a change of one, without the words that they wrote on it."""

        def change(each: Text) -> str:
            return "" if each.sort is Sort.WORDS and each.value in self.written else each.value

        return fields.rewritten(record, change)

    def piece(self, piece: S) -> S:
        """Return a piece without the person.

        A piece keeps its names, by which the game finds it. Its owner's prose goes.
        """
        return self._record(piece, set(), named=False)

    def entry(self, entry: Entry, words: set[str], named: bool) -> Entry:
        """Return an entry without the person.

        `words` are theirs from anywhere in its story, and `named` is whether they are in it.
        """
        wrote = notes.writer(entry).id == self.id
        if wrote and isinstance(entry.fact, Note):
            entry = notes.emptied(entry)
        line, place = entry.line, entry.place
        if wrote and isinstance(entry.fact, Edit) and entry.category is Category.POINTS:
            # Format 1 kept the reason for fate points in the line alone, after the headline.
            line = f"{entry.category}: {text.sentence(entry.fact.headline)}"
        own = self.words_in(entry)
        for each in sorted(words, key=len, reverse=True):
            if each in own or len(each) >= _DISTINCT or each in astuple(entry.fact):
                line = _cut(line, each)
        if entry.author.id == self.id:
            # The message shows who they were.
            place = replace(place, message=None)
        label, colon, rest = line.partition(": ")
        line = label + colon + self._unnamed(rest, named) if colon else self._unnamed(line, named)
        bare = replace(entry, line="-", changes=())
        return replace(
            self._record(bare, words, named),
            line=text.clip(self._unnamed(line, named=False), values.LINE),
            changes=tuple(map(self.piece, entry.changes)),
            place=place,
        )

    def _record(self, record: S, words: set[str], named: bool) -> S:
        def change(each: Text) -> str:
            holder = each.holder
            if each.sort is Sort.ID:
                return self.alias if each.value == self.id else each.value
            if isinstance(holder, Person | Gm):
                return NAME if holder.id == self.id else each.value
            if each.sort is Sort.WORDS and isinstance(holder, BasePiece) and self._owns(holder):
                return ""
            if each.sort is Sort.WORDS and each.value in words:
                return REMOVED
            changed = self._unnamed(each.value, named and each.sort is not Sort.NAME)
            return text.clip(changed, each.limit or len(changed))

        return fields.rewritten(record, change)

    def _owns(self, piece: BasePiece) -> bool:
        return any(isinstance(each, Person) and each.id == self.id for each in astuple(piece))

    def _unnamed(self, said: str, named: bool) -> str:
        """Replace their id in a text, and if they are `named`, their names too.

        Typing @someone puts their id in the text.
        """
        if len(self.id) >= user_data.ID_DIGITS:
            said = said.replace(self.id, self.alias)
        present = [name for name in self.names if name in said] if named else []
        return _whole_words([NAME, *present]).sub(NAME, said) if present else said


def _words(record: Struct | None) -> set[str]:
    found: set[str] = set()

    def collect(each: Text) -> str:
        if each.sort is Sort.WORDS:
            found.add(each.value)
        return each.value

    if record:
        fields.rewritten(record, collect)
    return found


def _whole_words(choices: Iterable[str]) -> re.Pattern[str]:
    longest_first = map(re.escape, sorted(choices, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)")


def _cut(line: str, words: str) -> str:
    """Take words out of a line, and leave the dice and the outcome round them."""
    for shown in (words, text.one_line(words), prose.excerpt(words, limits.PROSE)):
        if len(shown) >= _DISTINCT:
            cut = _cut_long(line, shown)
        else:
            cut = _cut_short(line, shown) if shown else line
        if cut != line:
            return cut
    return line


def _cut_long(line: str, words: str) -> str:
    """Replace long words in a line.

    The line may hold only their beginning, which then ends in an ellipsis.
    """
    if words in line:
        return line.replace(words, REMOVED)
    start = line.find(words[:_DISTINCT])
    end = line.find("…", start)
    while start >= 0 and end >= 0:
        if not words.startswith(line[start : end + 1]):
            shown = line[start:end].partition("||")[0].rstrip()
            return line[:start] + REMOVED + line[end + 1 :] if words.startswith(shown) else line
        end = line.find("…", end + 1)
    return line


def _cut_short(line: str, words: str) -> str:
    """Replace short words in a line, once.

    A word such as "4" or "Yes" may be among the dice too. A sentence of its own is theirs.
    """
    said = re.escape(words)
    ending = r"(?= |$)" if text.sentence(words) == words else r"(?=\.(?: |$))"
    for pattern in (rf"(?<=[:.] ){said}{ending}", rf"(?<= ){said}(?!\w)", said):
        cut, count = re.subn(pattern, REMOVED, line, count=1)
        if count:
            return cut
    return line
