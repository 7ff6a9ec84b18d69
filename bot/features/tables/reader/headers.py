"""What a header or title says: which dice to roll, and what a column is for."""

import re

from bot import text

_LONGEST = 200

LONGEST_TITLE = 80
# German books write W6.
_DICE = re.compile(
    r"(?<![^\W_])[0-9]{0,3}[dw](?:[0-9]{1,5}|%|f)(?:k[hl]?[0-9]{1,2})?"
    r"(?:(?: ?\+ ?|-| - (?=[0-9]{1,2}\W{0,3}$))"
    r"(?:[0-9]{0,3}[dw])?[0-9]{1,5}(?![^\W_])){0,5}(?![^\W_])",
    re.IGNORECASE,
)
# Other languages' letters for a die are trusted only as a whole cell.
_OTHER_DIE = re.compile(r"^([0-9]?)(?:[ktкдק]|d )(?=(?:[468]|1[02]|20|66|100)$)")
_ROLLED = re.compile(r"\b(?:roll|dice:|throw|würfle|lance[zr]?|tira)[^.\n]{0,30}", re.IGNORECASE)
_BEFORE_TITLE_DICE = re.compile(r"(?:|.*(?:roll(?: an?)?|dice|die|[-–—:(\[,]))", re.IGNORECASE)

FACES = frozenset(
    {"roll", "rolls", "range", "die", "dice", "number", "no", "nr", "n", "#", "d", "face", "faces"}
    | {"die roll", "dice roll", "roll range", "total", "id", "index", "wurf", "tirada", "de"}
)
FROM = frozenset({"from", "min", "minimum", "low", "start", "floor", "von", "roll min", "min roll"})
TO = frozenset({"to", "max", "maximum", "high", "end", "ceiling", "bis", "roll max", "max roll"})
WEIGHTS = frozenset(
    {"weight", "weights", "weighting", "odds", "chance", "chances", "probability", "prob"}
    | {"frequency", "freq", "likelihood", "percent", "percentage", "%"}
    | {"gewicht", "gewichtung", "poids", "peso", "waga", "вес"}
)
AMOUNTS = frozenset(
    {"qty", "quantity", "amount", "count", "cost", "price", "value", "level", "cr", "hp", "year"}
)
RESULTS = frozenset({"result", "results", "entry", "entries", "text", "outcome", "outcomes"})
TEXTS = RESULTS | {"name", "names", "item", "items", "word", "words", "description"}


def word(cell: str) -> str:
    """A header cell without its case, accents and decoration, for looking up above."""
    if len(cell) > _LONGEST:
        return ""
    bare = text.fold(cell).replace("_", " ").replace("(%)", "")
    return " ".join(bare.strip(" \t*`'\".:()[]").split())


def mentioned(words: str) -> str:
    """The dice that the words mention, if they mention just one set."""
    found = {each.lower().replace("w", "d") for each in _DICE.findall(words[-_LONGEST:])}
    found.discard("df")
    return found.pop().replace(" ", "") if len(found) == 1 else ""


def in_header(cell: str) -> str:
    """The dice that head a column, as in `dice: 1d100` or `Roll (2d6)`."""
    return mentioned(_OTHER_DIE.sub(r"\1d", word(cell))) if len(cell) <= _LONGEST // 4 else ""


def told(prose: list[str]) -> str:
    """The dice that prose says to roll, if it names just one set."""
    orders = (each for line in prose[-50:] for each in _ROLLED.findall(line[: 5 * _LONGEST]))
    found = set(map(mentioned, orders)) - {""}
    return found.pop() if len(found) == 1 else ""


def only_dice(cell: str) -> bool:
    """Whether the cell is dice and nothing more, but for words such as Roll."""
    rest = word(_DICE.sub("", cell)).removesuffix(" a") if in_header(cell) else "?"
    return not rest or rest in FACES or bool(_OTHER_DIE.match(word(cell)))


def in_title(title: str) -> str:
    """The dice that a title is rolled on: `d6 Omens` or `Omens (d6)`, but not `Loot (d4 each)`."""
    bare = title.strip("#*_`: ")
    if len(bare) > _LONGEST or not mentioned(bare) or not (found := _DICE.search(bare)):
        return ""
    before, after = bare[: found.start()].strip(" *_`"), bare[found.end() :].strip(" *_`")
    leads = not before and not after[:1].islower()
    closes = after in ("", ")", "]") and _BEFORE_TITLE_DICE.fullmatch(before)
    return mentioned(bare) if leads or closes else ""


def names_faces(cell: str) -> bool:
    """Return whether the cell heads a column of faces."""
    return bool(in_header(cell)) or word(cell) in FACES


def is_heading(cell: str) -> bool:
    """Return whether the cell can only be the heading of a column, and not an entry."""
    return word(cell) in TEXTS | {"roll", "range", "weight"} or only_dice(cell)


def without_dice(title: str) -> str:
    """A title as a table's name."""
    if not in_title(title):
        return title
    return " ".join(_DICE.sub("", title).replace("()", "").replace("[]", "").split()).strip(
        " -–—:,"
    )
