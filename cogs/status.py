"""/status, its pinned card, and the reminders that chase what it lists."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.features.record import status_page
from bot.features.record.pinned_status import PinnedStatus
from bot.features.record.reminders import wait_messages
from bot.features.record.reminders.scheduler import ReminderScheduler


class Status(commands.Cog):
    """How the game stands."""

    def __init__(self, bot: FateBot) -> None:
        self._reminders = ReminderScheduler(bot, bot.session, bot.clock)
        self._pinned = PinnedStatus(bot, bot.session)
        bot.session.watchers.extend([self._reminders.watch, self._pinned.watch])
        bot.router.add(pin=self._pinned.pin, unpin=self._pinned.unpin)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._reminders.start()
        await self._pinned.check_all()

    @commands.Cog.listener()
    async def on_person_forgotten(self) -> None:
        await self._pinned.check_all()

    async def cog_unload(self) -> None:
        self._pinned.stop()
        await self._reminders.stop()

    @app_commands.command(description="Whose turn it is, who is hurt, and who is waited on")
    async def status(self, interaction: Interaction) -> None:
        await context_of(interaction).show(status_page.show)


async def setup(bot: FateBot) -> None:
    bot.router.add(status=status_page.refresh, nudge=wait_messages.nudge)
    await bot.add_cog(Status(bot))
