"""The options that several commands take for a skill and a difficulty."""

from discord import app_commands

from bot.play.engine.stories import Transaction
from bot.play.fate.characters import skills
from bot.store.values import Person
from bot.ui.discord.options import Suggestions, complete, complete_given

SKILL = "A ladder name, a number or a character's skill: Good, +3, Notice"


def _skills(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    whose = Person(str(given.player.id), "") if given.player else tx.person
    return skills.labels(tx, whose, given.character or "")


rated = app_commands.autocomplete(
    skill=complete_given(_skills), diff=complete(lambda _: skills.rating_labels())
)
