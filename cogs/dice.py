"""/v20 and /roll."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.play.dice import expression_rolls
from bot.play.fate.characters import lookup
from bot.play.v20 import pool_rolls, pools
from bot.rules import v20
from bot.rules.health import Damage
from bot.ui.discord.calls import player
from bot.ui.discord.context import context_of
from bot.ui.discord.options import SECRET, OneOf, Sentence, complete, complete_given
from bot.ui.v20 import health_form
from bot.ui.v20.options import POOL_OPTIONS


class Dice(commands.Cog):
    """Other games' dice."""

    @app_commands.command(name="v20", description="Roll a V20 pool of d10s and count the successes")
    @app_commands.describe(
        **{**POOL_OPTIONS, "pool": "A number, or traits: Dexterity + Stealth, dex+stealth+1"},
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
    @app_commands.autocomplete(
        pool=complete_given(
            lambda tx, given: pools.suggestions(tx, given.pool or "", given.character)
        ),
        character=complete(lookup.controlled_names),
        target=complete(lookup.character_names),
    )
    async def roll_pool(
        self,
        interaction: Interaction,
        pool: str,
        diff: int = v20.USUAL_DIFFICULTY,
        specialty: bool = False,
        willpower: bool = False,
        damage: bool = False,
        note: Sentence | None = None,
        dice: str | None = None,
        secret: bool = False,
        character: str | None = None,
        need: int | None = None,
        vs: User | None = None,
        target: str | None = None,
        harm: Annotated[Damage | None, OneOf(Damage)] = None,
    ) -> None:
        # A client that still has the old command sends the pool as a number.
        attempt = pools.Attempt(str(pool), diff, specialty, willpower, damage, dice, character)
        opponent = player(vs) if vs else None
        command = pool_rolls.RollPool(
            attempt, note, secret, need=need, opponent=opponent, target=target, harm=harm
        )
        await context_of(interaction).play(command.run)

    @app_commands.command(description="Roll any dice, such as d20, 2d6+3 or 4d6kh3")
    @app_commands.describe(
        dice="Such as 1d20+5 stealth, 1d8+2d4-1, d%, d66, 4dF+2, 4d6kh3, 2d20kl1, 3d6! or 6d10>=8",
        note="What the roll is for",
        secret=SECRET,
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        note: Sentence | None = None,
        secret: bool = False,
    ) -> None:
        asked, words = expression_rolls.read(dice)
        note = " ".join(filter(None, [words, note]))
        await context_of(interaction).play(
            lambda tx: expression_rolls.roll(tx, asked, note, secret)
        )


async def setup(bot: FateBot) -> None:
    bot.router.add(health=health_form.open_form, health_save=health_form.submit)
    await bot.add_cog(Dice())
