"""/note, and Add to journal."""

from discord import Interaction, Message, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io import options
from bot.discord_io.context import context_of
from bot.discord_io.options import Prose
from bot.features.characters.routes import OwnCharacter
from bot.features.record import note_commands, notes


class Notes(commands.Cog):
    """The story's prose."""

    @app_commands.command(description="Write a piece of the story into the journal")
    @app_commands.rename(character="as")
    @app_commands.describe(
        text="What happens. Leave it out to write several lines in a form",
        character="The character whose voice it is",
        secret=options.SECRET,
    )
    async def note(
        self,
        interaction: Interaction,
        text: Prose | None = None,
        character: OwnCharacter | None = None,
        secret: bool = False,
    ) -> None:
        if text is None:
            await note_commands.ask(context_of(interaction), character, secret)
        else:
            await context_of(interaction).play(lambda tx: notes.write(tx, text, character, secret))


async def add_to_journal(interaction: Interaction, message: Message) -> None:
    """Answer the message command."""
    await note_commands.add_post(context_of(interaction), message)


async def setup(bot: FateBot) -> None:
    await bot.add_cog(Notes())
    bot.tree.add_command(app_commands.ContextMenu(name="Add to journal", callback=add_to_journal))
    bot.router.add(note=note_commands.submitted)
