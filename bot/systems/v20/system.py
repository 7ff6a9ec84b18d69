"""V20, as the rest of the bot sees it."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from bot.engine.stories import Story, Transaction
from bot.features.characters import ownership, reader
from bot.features.characters.reader.parsed_sheet import ParsedSheet
from bot.features.characters.records import Character
from bot.features.characters.systems import PostedRoll, RollRequest, SheetOptions, Standing
from bot.features.characters.trait_sheets import TraitSystem
from bot.rules import health, traits, v20
from bot.rules.combat import Creature
from bot.store.values import Person
from bot.systems.v20 import creatures, pool_requests, pools
from bot.systems.v20 import posted as posted_pools
from bot.systems.v20.records import V20Sheet


class Vampire(TraitSystem[V20Sheet]):
    """Vampire: The Masquerade, 20th Anniversary Edition."""

    name = "V20"
    sheet_type = V20Sheet
    first_roll = "/v20 pool:Dexterity + Larceny diff:7 note:Pick the lock"
    posted_roll = "[[dex+larceny vs 7: pick the lock]]"
    advice = (
        "Roll and attack with /v20, mark damage with Health on their sheet, "
        "and leave a conflict with /conflict remove."
    )

    def recognises(self, typed: str) -> bool:
        found = reader.read_traits(typed).skills
        return 2 * len(traits.missing_attributes(found)) < len(traits.ATTRIBUTES)

    def read_form(
        self, tx: Transaction, sheet: V20Sheet, typed: str, *, is_new: bool
    ) -> tuple[V20Sheet, ParsedSheet]:
        rest, stated = creatures.take_from(typed)
        # A sheet's first line is its name, even if that is Ghoul.
        is_name = is_new and not rest.partition("\n")[0].strip() and ":" not in typed.split("\n")[0]
        sheet, read = super().read_form(tx, sheet, typed if is_name else rest, is_new=is_new)
        return _with_creature(sheet, read, stated, ""), read

    def read_options(
        self, tx: Transaction, sheet: V20Sheet, given: SheetOptions, *, is_new: bool
    ) -> tuple[V20Sheet, list[ParsedSheet]]:
        rest, stated = creatures.take_from(given.skills or "")
        others = dataclasses.replace(given, skills=rest.strip(" ,;"))
        sheet, readings = super().read_options(tx, sheet, others, is_new=is_new)
        if stated or is_new:
            sheet = _with_creature(sheet, (*readings, ParsedSheet())[0], stated, given.notes or "")
        return sheet, readings

    def sheet_saved(self, tx: Transaction, before: Character | None, after: V20Sheet | None) -> str:
        if not after or (before and before.rated == after.rated):
            return ""
        what = f"{after.name} soaks as a {after.what_they_are.lower()}. If not, edit their Type."
        missing = ", ".join(traits.missing_attributes(after.traits))
        said = [] if isinstance(before, V20Sheet) and before.traits else [what]
        said += [f"Not on the sheet, so a roll of one asks first: {missing}."] if missing else []
        return "\n".join(said)

    def standing(self, tx: Transaction, sheet: V20Sheet) -> Standing:
        hurt = [health.describe(sheet.wounds)] if sheet.wounds else []
        return Standing(harm=hurt, harm_in_brief=[words.partition(":")[0] for words in hurt])

    def request(self, tx: Transaction, asked: RollRequest) -> Story:
        return pool_requests.request(tx, *asked)

    def read_posted_roll(
        self, tx: Transaction, posted: PostedRoll
    ) -> Callable[[Transaction], Story] | None:
        return partial(posted_pools.roll, posted) if posted_pools.is_pool(tx, posted) else None

    def suggest_rolls(self, tx: Transaction, player: Person, typed: str) -> Mapping[str, str]:
        sheets = ownership.player_characters(tx, V20Sheet)
        theirs = [sheet for sheet in sheets if sheet.owner.id == player.id] or sheets
        shown = [ownership.visible_sheet(tx, sheet) for sheet in theirs]
        return {pool: pool for pool in pools.completions(typed, shown)}

    def suggest_difficulties(self) -> Mapping[str, str]:
        numbers = range(v20.LOWEST_DIFFICULTY, v20.HIGHEST_DIFFICULTY + 1)
        return {str(number): str(number) for number in numbers}

    def initiative_rating(self, character: Character | None) -> int:
        rated = character.rated if character else {}
        return traits.rating(rated, "Dexterity") + traits.rating(rated, "Wits")

    def roll_initiative(self, tx: Transaction, character: Character | None) -> int:
        penalty = health.penalty(pools.wounds_of(character))
        return self.initiative_rating(character) - penalty + tx.roller(v20.SIDES)


def _with_creature(
    sheet: V20Sheet, read: ParsedSheet, stated: Creature | None, notes: str
) -> V20Sheet:
    """Put on a sheet what it says that it is. A new one that doesn't say gets the likeliest."""
    words = "\n".join([sheet.notes, notes, *read.notes, *read.unplaced])
    has_blood = traits.BLOOD in read.counters or bool(sheet.counter_named(traits.BLOOD))
    likeliest = creatures.likeliest(sheet.name, words, has_blood=has_blood)
    # An empty sheet says nothing yet.
    guess = likeliest if sheet.traits or likeliest is not Creature.MORTAL else None
    return replace(sheet, creature=stated or sheet.creature or guess)
