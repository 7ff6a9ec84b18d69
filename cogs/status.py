"""/status, and the reminders that chase what it lists."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.ui.discord.context import context_of
from bot.ui.record.reminders import wait_messages
from bot.ui.record.reminders.scheduler import ReminderScheduler
from bot.ui.record.status import page as status_page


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
