"""/roll4df, /request and /odds."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.play import checks, suggestions
from bot.play.turn import Turn
from bot.rules.actions import Action
from bot.store.values import Person
from bot.ui import summaries
from bot.ui.exchange import exchange, player
from bot.ui.options import DIFFICULTY, SECRET, OneOf, complete, complete_given

_SKILL = "A ladder name, a number or a character's skill: Good, +3, Notice"


def _skills(turn: Turn, given: app_commands.Namespace) -> suggestions.Suggestions:
    whose = Person(str(given.player.id), "") if given.player else turn.person
    return suggestions.skills(turn, whose, given.character or "")


_rated = app_commands.autocomplete(
    skill=complete_given(_skills), diff=complete(lambda _: suggestions.ratings())
)


class Checks(commands.Cog):
    """Fate dice."""

    @app_commands.command(description="Roll four Fate dice")
    @app_commands.describe(
        skill=_SKILL,
        diff=DIFFICULTY,
        modifier="Added to the total, such as a stunt's +2",
        note="What you are trying to do",
        dice="Your own dice: + - 0 0, or d6 faces 2 3 5 6",
        secret=SECRET,
        action="Overcome if left out",
        aspect="The aspect that you are creating an advantage with",
        vs="Who opposes you. They get a Defend button",
        character="One of your characters, or any for a GM",
    )
    @_rated
    @app_commands.autocomplete(
        aspect=complete(suggestions.aspects_in_play),
        character=complete(suggestions.controlled_characters),
    )
    async def roll4df(
        self,
        interaction: Interaction,
        skill: str,
        diff: str | None = None,
        modifier: int = 0,
        note: str | None = None,
        dice: str | None = None,
        secret: bool = False,
        action: Annotated[Action | None, OneOf(Action)] = None,
        aspect: str | None = None,
        vs: User | None = None,
        character: str | None = None,
    ) -> None:
        attempt = checks.Attempt(skill, modifier, dice, character)
        opponent = player(vs) if vs else None
        await exchange(interaction).play(
            lambda turn: checks.roll_check(
                turn,
                attempt,
                diff=diff,
                note=note,
                secret=secret,
                action=action,
                aspect=aspect,
                opponent=opponent,
            ),
            secret=secret,
        )

    @app_commands.command(description="Ask a player for a roll (GM)")
    @app_commands.rename(who="player")
    @app_commands.describe(who="Who rolls", skill=_SKILL, diff=DIFFICULTY, note="What it is for")
    @_rated
    async def request(
        self,
        interaction: Interaction,
        who: User,
        skill: str,
        diff: str | None = None,
        note: str | None = None,
    ) -> None:
        asked = player(who)
        await exchange(interaction).play(
            lambda turn: checks.request(turn, asked, skill, diff, note)
        )

    @app_commands.command(description="The chart at this game's chaos, or the chances of a check")
    @app_commands.describe(skill=_SKILL, diff=DIFFICULTY)
    @_rated
    async def odds(
        self, interaction: Interaction, skill: str | None = None, diff: str | None = None
    ) -> None:
        await exchange(interaction).show(lambda turn: summaries.odds(turn, skill, diff))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Checks())
