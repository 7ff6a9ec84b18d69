"""/v20 and /roll."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.calls import player
from bot.discord_io.context import context_of
from bot.discord_io.options import SECRET, OneOf, Sentence, SuggestGiven, Suggestions
from bot.engine.stories import Transaction
from bot.features.characters import named_rolls
from bot.features.characters.routes import AnyCharacter, OwnCharacter
from bot.features.dice import rolls
from bot.rules.health import Damage
from bot.systems.v20 import pool_rolls, pools, routes
from bot.systems.v20.attempts import Attempt
from bot.systems.v20.cards import POOL_OPTIONS


def _pools(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    sums = pools.completions(given.pool or "", pools.sheets_of(tx, tx.person, given.character))
    return named_rolls.suggestions(tx, given.character, dice=False) | {pool: pool for pool in sums}


def _named_dice(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    return named_rolls.suggestions(tx, given.character, dice=True)


class Dice(commands.Cog):
    """Other games' dice."""

    @app_commands.command(name="v20", description="Roll a V20 pool of d10s and count the successes")
    @app_commands.describe(
        **{**POOL_OPTIONS, "pool": "A number, traits such as dex+stealth+1, or a named roll"},
        diff="What a die must reach, 2 to 10. 6 if left out",
        note="What the roll is for",
        dice="Your own roll, one face for each die: 10 7 6 4 1",
        secret=SECRET,
        character="One of your characters, or any for a GM",
        need="The successes that an extended action needs. Its card gets Roll again",
        vs="Who resists it. They get a Resist button",
        target="The character who resists it, or with damage, soaks it",
        harm="The kind of damage that the target takes. Lethal if left out",
    )
    async def roll_pool(
        self,
        interaction: Interaction,
        pool: Annotated[str, SuggestGiven(_pools)],
        diff: int | None = None,
        specialty: bool = False,
        willpower: bool = False,
        damage: bool = False,
        note: Sentence | None = None,
        dice: str | None = None,
        secret: bool = False,
        character: OwnCharacter | None = None,
        need: int | None = None,
        vs: User | None = None,
        target: AnyCharacter | None = None,
        harm: Annotated[Damage | None, OneOf(Damage)] = None,
        auto: int = 0,
    ) -> None:
        attempt = Attempt(pool, diff, specialty, willpower, damage, dice, character, auto=auto)
        opponent = player(vs) if vs else None
        command = pool_rolls.RollPool(
            attempt, note, secret, need=need, opponent=opponent, target=target, harm=harm
        )
        await context_of(interaction).play(command.run)

    @app_commands.command(description="Roll any dice, such as d20, 2d6+3 or 4d6kh3")
    @app_commands.describe(
        dice="Such as 1d20+5 adv, 1d20+Might, 6x4d6kh3, 1d20; 2d6, 3d6!, 6d10>=8, or a named roll",
        character="Whose sheet to read, if you have several",
        note="What the roll is for",
        secret=SECRET,
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: Annotated[str, SuggestGiven(_named_dice)],
        note: Sentence | None = None,
        secret: bool = False,
        character: OwnCharacter | None = None,
    ) -> None:
        await context_of(interaction).play(rolls.RollDice(dice, note, secret, character).run)


async def setup(bot: FateBot) -> None:
    bot.router.add(wounds=routes.open_form, wounds_save=routes.submit)
    await bot.add_cog(Dice())
