"""The ids of buttons and forms. Old messages keep theirs for ever, so a format never changes.

An id is the format's version, a route, and the route's arguments, joined by colons.
"""

from bot.play.moves import Press, Verb
from bot.play.story import Story

_VERSION = "f1"


def make(route: str, *arguments: object) -> str:
    return ":".join([_VERSION, route, *("" if each is None else str(each) for each in arguments)])


def parse(custom_id: str) -> tuple[str, list[str]]:
    """The route is empty if the id is in a format that this program doesn't know."""
    version, route, *arguments = [*custom_id.split(":"), ""]
    return route if version == _VERSION else "", arguments[:-1]


def for_move(story: Story, verb: Verb) -> str:
    return make("move", verb, story.root.number, story.root.at, story.revision)


def to_press(arguments: list[str]) -> Press:
    return Press(Verb(arguments[0]), *map(int, arguments[1:]))
