"""/status, and the reminders that chase what it lists."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.features.record import status_page
from bot.features.record.reminders import wait_messages
from bot.features.record.reminders.scheduler import ReminderScheduler


class Status(commands.Cog):
    """How the game stands."""

    def __init__(self, bot: FateBot) -> None:
        self._watchers, self._scheduler = (
            bot.session.watchers,
            ReminderScheduler(bot, bot.session, bot.clock),
        )

    async def cog_load(self) -> None:
        self._watchers.append(self._scheduler.watch)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._scheduler.start()

    async def cog_unload(self) -> None:
        await self._scheduler.stop()

    @app_commands.command(description="Whose turn it is, who is hurt, and who is waited on")
    async def status(self, interaction: Interaction) -> None:
        await context_of(interaction).show(status_page.show)


async def setup(bot: FateBot) -> None:
    bot.router.add(status=status_page.refresh, nudge=wait_messages.nudge)
    await bot.add_cog(Status(bot))
