"""What autocomplete offers. Each function maps a label to the value that it fills in."""

from collections.abc import Iterable

from bot.play import aspects, characters, lists, scenes, tables
from bot.play.turn import Turn
from bot.rules import ladder
from bot.rules.meaning import PAIRS
from bot.rules.mythic.events import ListKind
from bot.store import pieces
from bot.store.values import Person

Suggestions = dict[str, str]


def plain(names: Iterable[str]) -> Suggestions:
    return {name: name for name in names}


def ratings() -> Suggestions:
    return {ladder.show(rating): name for rating, name in ladder.NAMES.items()}


def skills(turn: Turn, player: Person, character: str) -> Suggestions:
    sheets = characters.behind(turn, player, character)
    own = {
        f"{skill} ({rating:+}), {sheet.name}": skill
        for sheet in sheets
        for skill, rating in sheet.skills.items()
    }
    return own | ratings()


def controlled_characters(turn: Turn) -> Suggestions:
    sheets = characters.owned(turn, turn.person)
    return plain(each.name for each in sheets) | (all_characters(turn) if turn.is_gm else {})


def all_characters(turn: Turn) -> Suggestions:
    return plain(each.name for each in turn.every(pieces.Character))


def aspects_in_play(turn: Turn) -> Suggestions:
    return plain(each.name for each in aspects.in_play(turn, turn.privately))


def list_items(turn: Turn, kind: str | None) -> Suggestions:
    kinds = [each for each in ListKind if kind in (None, each)]
    return plain(item.name for each in kinds for item in lists.items(turn, each))


def own_tables(turn: Turn) -> Suggestions:
    return plain(each.name for each in turn.every(pieces.Table))


def scene_numbers(turn: Turn) -> Suggestions:
    return {f"{fact.scene}: {fact.title}": str(fact.scene) for _, fact in scenes.starts(turn)}


def meaning_tables(turn: Turn) -> Suggestions:
    return plain(role.value for role in PAIRS) | own_tables(turn)


def usable_tables(turn: Turn) -> Suggestions:
    return plain([tables.BUILT_IN]) | own_tables(turn)
