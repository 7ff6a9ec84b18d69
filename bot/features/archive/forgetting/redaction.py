"""One entry or piece without a person: their id, their names and their own words."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot import limits, text
from bot.engine.records import Void
from bot.features.archive.forgetting import user_data
from bot.features.archive.forgetting.authorship import Authorship
from bot.features.characters import ownership
from bot.features.characters.records import Character
from bot.features.record import notes
from bot.features.record.records import Note
from bot.store import mentions, record_fields
from bot.store.entry import Change, Entry
from bot.store.record_fields import Sort, Text
from bot.store.records import BasePiece
from bot.store.values import Mention, Person
from bot.text import prose

S = TypeVar("S", bound=Struct)
P = TypeVar("P", bound=BasePiece)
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
    others_names: set[str] = field(default_factory=set)
    was_mentioned: bool = False
    # What they wrote on pieces, which may have passed to others since.
    authorship: Authorship = field(default_factory=Authorship)

    def learn_names(self, record: object) -> None:
        """Note what a record calls them, and what it calls other people."""
        for person in record_fields.people(record):
            (self.names if person.id == self.id else self.others_names).add(person.name)
            self.was_mentioned |= person == Mention(self.id, person.name)

    def words_in(self, entry: Entry) -> set[str]:
        """Return what they wrote, of all that an entry's fact holds."""
        return _words(entry.fact) - {REMOVED} if notes.is_written_by(entry, self.id) else set()

    def words_in_story(self, entries: Iterable[Entry]) -> Iterator[dict[str, str]]:
        """Yield for each entry its texts that hold their words, each with what is left without.

        Someone else's narration or cost may be an edit of theirs, or theirs of someone else's.
        """
        authorship, latest = Authorship(), dict[type, str]()
        for entry in entries:
            kind, own = type(entry.fact), self.words_in(entry)
            if not kind.replaces_earlier:
                yield dict.fromkeys(own, REMOVED)
                continue
            wording = _only_text(entry.fact)
            authorship.follow(kind, wording, (kind, latest.get(kind, "")), by_them=bool(own))
            latest[kind], left = wording, authorship.without_theirs(kind, wording)
            yield {} if left == wording else {wording: left or REMOVED}

    def learn_writing(self, entry: Entry) -> None:
        """Note whose words an entry put on pieces. A void only puts some back."""
        by_them = entry.author.id == self.id and not isinstance(entry.fact, Void)
        removed = [change.before for change in entry.changes if not change.after]
        for change in entry.changes:
            # A note that is rewritten is removed, and made again under a new key.
            alike = (piece for piece in removed if type(piece) is type(change.after))
            before = change.before or next(alike, None)
            earlier = before.key if before else "", _only_text(before)
            for wording in _words(change.after):
                self.authorship.follow(change.key, wording, earlier, by_them=by_them)

    def piece_without_their_words(self, piece: P) -> P:
        """Return a piece without the words that they wrote on it."""

        def change(each: Text) -> str:
            if each.sort is Sort.WORDS:
                return self.authorship.without_theirs(piece.key, each.value)
            return each.value

        return record_fields.rewritten(piece, change)

    def changes_without_their_words(self, entry: Entry) -> Entry:
        """Return an entry without the words that they wrote on pieces, which its fact may quote."""
        quoted = {
            wording: left or REMOVED
            for change in entry.changes
            for wording in _words(change.after) & _words(entry.fact)
            if (left := self.authorship.without_theirs(change.key, wording)) != wording
        }
        changes = tuple(
            Change(
                *(
                    piece and self.piece_without_their_words(piece)
                    for piece in (change.before, change.after)
                )
            )
            for change in entry.changes
        )
        entry = replace(entry, changes=changes)
        return self._without_words(entry, quoted) if quoted else entry

    def _without_words(self, entry: Entry, words: Mapping[str, str]) -> Entry:
        """Replace each of these texts, in an entry's fact and its line, with what is left of it."""
        line, people = mentions.take_out(entry)
        for each in sorted(words, key=len, reverse=True):
            if len(each) >= _DISTINCT or each in _words(entry.fact) or each in astuple(entry.fact):
                line = _cut(line, each, prose.excerpt(words[each]))

        def change(each: Text) -> str:
            return words.get(each.value, each.value) if each.sort is Sort.WORDS else each.value

        cleaned = replace(entry, fact=record_fields.rewritten(entry.fact, change))
        return mentions.with_line(cleaned, mentions.put_back(line, people))

    def without_mentions(self, record: S, marked: Sequence[Mention] = ()) -> S:
        """Return a record without the @mentions of them that anyone typed.

        A name that is someone else's too is theirs only if the record has `marked` it so.
        """
        only_theirs = self.names - self.others_names
        marked_theirs = {each.name for each in marked if each.id == self.id}
        marked_others = {each.name for each in marked if each.id != self.id}
        theirs = (only_theirs | marked_theirs) - marked_others - {"", NAME}
        # Of "@Will" and "@Will Smith", the longer is meant.
        rivals = {name for name in self.others_names if name.startswith(tuple(theirs))}
        spellings = {f"@{name}": name in theirs for name in rivals | theirs}
        spellings |= {text.literal(name): is_theirs for name, is_theirs in spellings.items()}
        spellings |= {f"<@{self.id}>": True, f"<@!{self.id}>": True}
        # A real mention may touch other letters. Without one, "@Willow" is not "@Will".
        pattern = _any_of(spellings, whole_words=not self.was_mentioned)

        def change(each: Text) -> str:
            new = pattern.sub(lambda it: f"@{NAME}" if spellings[it[0]] else it[0], each.value)
            if len(self.id) >= user_data.ID_DIGITS and each.sort is not Sort.ID:
                new = new.replace(self.id, self.alias)
            is_typed = not isinstance(each.holder, Person)
            return text.clip(new, each.limit or len(new)) if is_typed else each.value

        return record_fields.rewritten(record, change)

    def entry_without_mentions(self, entry: Entry) -> Entry:
        """Return an entry as `without_mentions` does, keeping its names' places."""
        line, people = mentions.take_out(entry)
        typed = [mention for mention in entry.mentions if mention.start is None]
        cleaned = self.without_mentions(replace(entry, line=line), typed)
        return mentions.with_line(cleaned, mentions.put_back(cleaned.line, people))

    def piece(self, record: S) -> S:
        """Return a piece, or any record, without the person's id and name.

        A piece keeps its names, by which the game finds it. Its owner's prose goes.
        """

        def change(each: Text) -> str:
            holder = each.holder
            if each.sort is Sort.ID:
                return self.alias if each.value == self.id else each.value
            if isinstance(holder, Person):
                return NAME if holder.id == self.id else each.value
            if each.sort is Sort.WORDS and isinstance(holder, BasePiece) and self._owns(holder):
                return ""
            return each.value

        return record_fields.rewritten(record, change)

    def entry(self, entry: Entry, words: Mapping[str, str]) -> Entry:
        """Return an entry without the person. `words` are from `words_in_story`."""
        if isinstance(entry.fact, Note) and notes.is_written_by(entry, self.id):
            entry = notes.emptied(entry)
        entry = self._without_words(entry, words)
        line, people = mentions.take_out(entry)
        cleaned = self.piece(replace(entry, line="-"))
        if entry.author.id == self.id:
            # The message shows who they were.
            cleaned = replace(cleaned, place=replace(entry.place, message=None))
        return mentions.with_line(cleaned, mentions.put_back(line, map(self.piece, people)))

    def _owns(self, piece: BasePiece) -> bool:
        if isinstance(piece, Character) and ownership.belongs_to_gms(piece):
            # It is the GMs', and its notes may be another's.
            return False
        return any(isinstance(each, Person) and each.id == self.id for each in astuple(piece))


def _words(record: Struct | None) -> set[str]:
    found: set[str] = set()

    def collect(each: Text) -> str:
        if each.sort is Sort.WORDS:
            found.add(each.value)
        return each.value

    if record:
        record_fields.rewritten(record, collect)
    return found


def _only_text(record: Struct | None) -> str:
    """Return what someone wrote in a piece or a wording, none of which has two such fields."""
    return min(_words(record), default="")


def _any_of(choices: Iterable[str], *, whole_words: bool = True) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))
    return re.compile(
        rf"(?<![^\W_])(?:{longest_first})(?![^\W_])" if whole_words else longest_first
    )


def _cut(line: str, words: str, left: str) -> str:
    """Replace words in a line with what is `left` of them, and keep the dice and the outcome."""
    for shown in (words, text.one_line(words), prose.excerpt(words, limits.PROSE)):
        if len(shown) >= _DISTINCT:
            cut = _cut_long(line, shown, left)
        else:
            cut = _cut_short(line, shown, left) if shown else line
        if cut != line:
            return cut
    return line


def _cut_long(line: str, words: str, left: str) -> str:
    """Replace long words in a line.

    The line may hold only their beginning, which then ends in an ellipsis.
    """
    if words in line:
        return line.replace(words, left)
    start = line.find(words[:_DISTINCT])
    end = line.find("…", start)
    while start >= 0 and end >= 0:
        if not words.startswith(line[start : end + 1]):
            shown = line[start:end].partition("||")[0].rstrip()
            return line[:start] + left + line[end + 1 :] if words.startswith(shown) else line
        end = line.find("…", end + 1)
    return line


def _cut_short(line: str, words: str, left: str) -> str:
    """Replace short words in a line, once.

    A word such as "4" or "Yes" may be among the dice too. A sentence of its own is theirs.
    """
    said = re.escape(words)
    ending = r"(?= |$)" if text.sentence(words) == words else r"(?=\.(?: |$))"
    for pattern in (rf"(?<=[:.] ){said}{ending}", rf"(?<= ){said}(?!\w)", said):
        cut, count = re.subn(pattern, lambda _: left, line, count=1)
        if count:
            return cut
    return line
