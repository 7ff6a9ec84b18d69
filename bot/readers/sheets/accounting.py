"""Find the words of a paste that reached neither the sheet nor the list of what was left."""

import re
from collections.abc import Iterable

from bot.readers.sheets.labels import SLOT_WORD
from bot.readers.sheets.parsed_sheet import Reading
from bot.rules import ladder

_WORD = re.compile(r"[^\W\d_]{3,}")
# Words that a sheet keeps as a figure or a place, or that say there is nothing to keep.
_SPENT = re.compile(
    rf"{ladder.WORDS}|{SLOT_WORD}|skilled|bad|physical|mental|stress|box(?:es)?|tracks?|slots?"
    r"|consequences?|high|concept|trouble|one|two|three|four|five|six|and|yes|none|empty|open|tbd"
    r"|[ox]+",
    re.IGNORECASE,
)


def name_the_lost(reading: Reading, pasted: Iterable[str]) -> None:
    """Add to `unread` any words that went nowhere. `pasted` is the text, less its labels."""
    kept = [
        reading.title,
        *reading.aspects,
        *reading.skills,
        *(f"{each.name} {each.text}" for each in reading.stunts),
        *(words for _, words in reading.consequences),
        *reading.notes,
        *reading.accounted,
    ]
    known = set(_WORD.findall(" ".join(kept).casefold()))
    whole = " ".join(pasted)
    new = (each for each in dict.fromkeys(_WORD.findall(whole)) if each.casefold() not in known)
    if lost := " ".join(each for each in new if not _SPENT.fullmatch(each)):
        # They may have come from under a spoiler.
        reading.leave(f"||{lost}||" if "||" in whole else lost, "I found no place for these words.")
