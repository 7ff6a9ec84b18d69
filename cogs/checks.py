"""/roll4df and /request."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.play.engine.stories import Story, Transaction
from bot.play.fate import aspects
from bot.play.fate.characters import skills
from bot.play.fate.checks import requests
from bot.play.fate.checks.intent import RollCheck
from bot.play.fate.checks.throws import Attempt
from bot.play.fate.conflicts import roster
from bot.play.v20 import pool_requests
from bot.rules.actions import Action
from bot.rules.systems import System
from bot.store.pieces.game import Settings
from bot.ui.discord.calls import player
from bot.ui.discord.context import context_of
from bot.ui.discord.options import (
    DIFFICULTY,
    SECRET,
    Name,
    OneOf,
    Sentence,
    complete,
    complete_given,
)
from bot.ui.fate.options import SKILL, rated


class Checks(commands.Cog):
    """Fate dice."""

    @app_commands.command(description="Roll four Fate dice")
    @app_commands.describe(
        skill=SKILL,
        diff=DIFFICULTY,
        modifier="Added to the total, such as +1 for teamwork",
        note="What you are trying to do",
        dice="Your own dice: + - 0 0, or d6 faces 2 3 5 6",
        secret=SECRET,
        action="Overcome if left out, or Attack with a target",
        aspect="The aspect that you are creating an advantage with",
        vs="Who opposes you. They get a Defend button",
        character="One of your characters, or any for a GM",
        target="The character that you attack, or act against",
        stunt="One of your stunts, whose bonus is added",
        boost="If an attack succeeds with style, trade a shift of the hit for a boost",
    )
    @rated
    @app_commands.autocomplete(
        aspect=complete(aspects.names),
        character=complete(skills.actors),
        target=complete(roster.targets),
        stunt=complete_given(lambda tx, given: skills.stunt_labels(tx, given.character or "")),
    )
    async def roll4df(
        self,
        interaction: Interaction,
        skill: str,
        diff: str | None = None,
        modifier: int = 0,
        note: Sentence | None = None,
        dice: str | None = None,
        secret: bool = False,
        action: Annotated[Action | None, OneOf(Action)] = None,
        aspect: Name | None = None,
        vs: User | None = None,
        character: str | None = None,
        target: str | None = None,
        stunt: str | None = None,
        boost: bool = False,
    ) -> None:
        attempt = Attempt(skill, modifier, dice, character, stunt)
        opponent = player(vs) if vs else None
        command = RollCheck(
            attempt,
            diff=diff,
            note=note,
            secret=secret,
            action=action,
            aspect=aspect,
            opponent=opponent,
            target=target,
            trade=boost,
        )
        await context_of(interaction).play(command.run)

    @app_commands.command(description="Ask a player, or the whole party, for a roll (GM)")
    @app_commands.rename(who="player")
    @app_commands.describe(
        skill=SKILL,
        who="Who rolls. Leave it out to ask everyone with a character",
        diff=DIFFICULTY,
        note="What it is for",
        action="Overcome if left out",
    )
    @rated
    async def request(
        self,
        interaction: Interaction,
        skill: str,
        who: User | None = None,
        diff: str | None = None,
        note: Sentence | None = None,
        action: Annotated[Action, OneOf(Action)] = Action.OVERCOME,
    ) -> None:
        asked = player(who) if who else None

        def act(tx: Transaction) -> Story:
            if tx.get_single(Settings).system is System.V20 and action is Action.OVERCOME:
                return pool_requests.request(tx, asked, skill, diff, note)
            return requests.request(tx, asked, skill, diff, note, action)

        await context_of(interaction).play(act)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Checks())
