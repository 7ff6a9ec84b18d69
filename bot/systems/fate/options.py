"""The options that several commands take for a skill and a difficulty."""

from typing import Annotated

from discord import app_commands

from bot.discord_io.options import Suggest, SuggestGiven, Suggestions
from bot.engine.stories import Transaction
from bot.store.values import Person
from bot.systems.fate import skills

SKILL = "A ladder name, a number or a character's skill: Good, +3, Notice"


def suggest_skills(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    """Return the skills of whoever is to roll, and the ladder."""
    whose = Person(str(given.player.id), "") if given.player else tx.person
    return skills.labels(tx, whose, given.character or "")


Skill = Annotated[str, SuggestGiven(suggest_skills)]
Difficulty = Annotated[str, Suggest(lambda _: skills.rating_labels())]
