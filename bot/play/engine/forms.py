"""What a button asks before it acts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot import limits

# Each field's text or chosen value, by the field's id.
Answers = Mapping[str, str]


class Option(NamedTuple):
    """One line of a menu."""

    value: str
    label: str
    about: str = ""


@dataclass(frozen=True)
class Field:
    """A text box, or a menu if it has options. Forms stay open for ever, so ids never change.

    The field with the id "text" is handed back to its writer if the form is refused.
    """

    id: str
    label: str
    hint: str = ""
    default: str = ""
    required: bool = False
    limit: int = limits.NAME
    options: Sequence[Option] = ()


@dataclass(frozen=True)
class Form:
    """Up to five fields."""

    title: str
    fields: Sequence[Field]


def menu(labels: Iterable[str]) -> list[Option]:
    """Make options whose values are their labels."""
    return [Option(str(label), str(label)) for label in labels]


def one_text(title: str, label: str, hint: str, default: str = "") -> Form:
    """Make a form that asks for a sentence or two."""
    return Form(title, [Field("text", label, hint, default, required=True, limit=limits.TEXT)])
