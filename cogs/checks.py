"""/roll4df and /request."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot import limits
from bot.discord_io.calls import player
from bot.discord_io.context import context_of
from bot.discord_io.options import (
    DIFFICULTY,
    SECRET,
    OneOf,
    Sentence,
    Suggest,
    SuggestGiven,
    Suggestions,
)
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import systems
from bot.features.characters.systems import RollRequest
from bot.features.turns import roster
from bot.rules.actions import Action
from bot.store.values import Person
from bot.systems.fate import aspects, skills
from bot.systems.fate.checks import requests
from bot.systems.fate.checks.intent import RollCheck
from bot.systems.fate.checks.throws import Attempt
from bot.systems.fate.options import SKILL, Difficulty, Skill, suggest_skills


def _rolls(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    asked = Person(str(given.player.id), "") if given.player else tx.person
    own = systems.of_game(tx).suggest_rolls(tx, asked, given.skill or "")
    return suggest_skills(tx, given) if own is None else own


def _difficulties(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    return systems.of_game(tx).suggest_difficulties() or skills.rating_labels()


class Checks(commands.Cog):
    """Fate dice."""

    @app_commands.command(
        description="Roll Fate dice for a character's action: a check or an attack"
    )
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
    async def roll4df(
        self,
        interaction: Interaction,
        skill: Skill,
        diff: Difficulty | None = None,
        modifier: int = 0,
        note: Sentence | None = None,
        dice: str | None = None,
        secret: bool = False,
        action: Annotated[Action | None, OneOf(Action)] = None,
        aspect: Annotated[str | None, Suggest(aspects.names, limits.NAME)] = None,
        vs: User | None = None,
        character: Annotated[str | None, Suggest(skills.actors)] = None,
        target: Annotated[str | None, Suggest(roster.targets)] = None,
        stunt: Annotated[
            str | None,
            SuggestGiven(lambda tx, given: skills.stunt_labels(tx, given.character or "")),
        ] = None,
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
    @app_commands.allowed_contexts(dms=False)
    @app_commands.rename(who="player")
    @app_commands.describe(
        skill=SKILL,
        who="Who rolls. Leave it out to ask everyone with a character",
        diff=DIFFICULTY,
        note="What it is for",
        action="Overcome if left out",
    )
    async def request(
        self,
        interaction: Interaction,
        skill: Annotated[str, SuggestGiven(_rolls)],
        who: User | None = None,
        diff: Annotated[str | None, SuggestGiven(_difficulties)] = None,
        note: Sentence | None = None,
        action: Annotated[Action, OneOf(Action)] = Action.OVERCOME,
    ) -> None:
        asked = player(who) if who else None

        def act(tx: Transaction) -> Story:
            given, system = RollRequest(asked, skill, diff, note), systems.of_game(tx)
            own = system.request(tx, given)
            if own and action is not Action.OVERCOME:
                raise Refusal(f"A {system.name} request has no action. Leave that option out.")
            return own or requests.request(tx, *given, action)

        await context_of(interaction).play(act)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Checks())
