"""The ids of buttons and forms. Old messages keep theirs, so a route's arguments never change.

An id is the format's version, a route, and the route's arguments, joined by colons.
"""

from bot.engine.presses import Press
from bot.engine.stories import Move, Story

_VERSION = "f1"


def make(route: str, *arguments: object) -> str:
    """Make the id of a button, menu or form."""
    return ":".join(
        [_VERSION, route, *("" if argument is None else str(argument) for argument in arguments)]
    )


def parse(custom_id: str) -> tuple[str, list[str]]:
    """Split an id into its route and arguments.

    The route is empty if the id is in a format that this program doesn't know.
    """
    version, route, *arguments = [*custom_id.split(":"), ""]
    return route if version == _VERSION else "", arguments[:-1]


def for_move(story: Story, move: Move) -> str:
    """Return the id of a move's button, and of its form."""
    root, choice = story.root, [move.choice] if move.choice else []
    return make("move", move.verb.id, root.number, root.at, story.revision, *choice)


def to_press(arguments: list[str]) -> Press:
    """Read the arguments of an id that `for_move` made."""
    verb, root, stamp, revision, *choice = arguments
    return Press(verb, int(root), int(stamp), int(revision), *choice)
