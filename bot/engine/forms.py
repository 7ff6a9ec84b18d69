"""What a button asks before it acts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot import limits

# Each field's text or chosen value, by the field's id.
Answers = Mapping[str, str]
LEAVES_THREAD = "People outside this private thread will be able to read this"


class Option(NamedTuple):
    """One line of a menu."""

    value: str
    label: str
    about: str = ""


@dataclass(frozen=True)
class Field:
    """A text box, or a menu if it has options. Forms stay open for ever, so ids never change.

    A field whose id begins with "text" is handed back to its writer if the form is refused.
    """

    id: str
    label: str
    hint: str = ""
    default: str = ""
    required: bool = False
    limit: int = limits.NAME
    options: Sequence[Option] = ()
    # Shows the options as boxes to tick. Its default and its answer are values joined by commas.
    checkboxes: bool = False


@dataclass(frozen=True)
class Form:
    """Up to five fields."""

    title: str
    fields: Sequence[Field]

    def with_warning(self, warning: str) -> "Form":
        """Return the form with a warning as the hint of its main text box."""
        boxes = (field for field in self.fields if not field.options)
        main = max(boxes, key=lambda each: (each.id == "text", each.limit), default=None)
        return Form(
            self.title,
            [replace(field, hint=warning) if field is main else field for field in self.fields],
        )


def menu(labels: Iterable[str]) -> list[Option]:
    """Make options whose values are their labels."""
    return [Option(str(label), str(label)) for label in labels]


def one_text(title: str, label: str, hint: str, default: str = "") -> Form:
    """Make a form that asks for a sentence or two."""
    return Form(title, [Field("text", label, hint, default, required=True, limit=limits.TEXT)])
