"""V20, as the rest of the bot sees it."""

from collections.abc import Callable, Mapping
from functools import partial

from bot.engine.stories import Story, Transaction
from bot.features.characters import ownership, reader
from bot.features.characters.records import Character
from bot.features.characters.systems import PostedRoll, RollRequest, Standing
from bot.features.characters.trait_sheets import TraitSystem
from bot.rules import health, traits, v20
from bot.store.values import Person
from bot.systems.v20 import pool_requests, pools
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

    def sheet_saved(self, tx: Transaction, before: Character | None, after: V20Sheet | None) -> str:
        if not after or (before and before.rated == after.rated):
            return ""
        missing = ", ".join(traits.missing_attributes(after.traits))
        return missing and f"Not on the sheet, so a roll of one asks first: {missing}."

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

    def roll_initiative(self, tx: Transaction, character: Character | None) -> int:
        rated = character.rated if character else {}
        speed = traits.rating(rated, "Dexterity") + traits.rating(rated, "Wits")
        return speed - health.penalty(pools.wounds_of(character)) + tx.roller(v20.SIDES)
