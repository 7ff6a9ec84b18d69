"""A new GM's first day, with a real process that is shut out of one channel at first."""

import asyncio
import signal

from tests.wire import payloads
from tests.wire.process import running
from tests.wire.server import FIRST_SERVER, LocalDiscord, error
from tests.wire.test_reminding import pass_an_hour

GM, PLAYER = 1, 7
VIEW_CHANNEL = 1024
STORY, DICE = (payloads.channel(FIRST_SERVER, index) for index in (0, 1))


class NewServer(LocalDiscord):
    """Commands come from the channel `here`. The bot can't view the story until it is let in."""

    here, is_shut_out = STORY, True

    async def let_in(self):
        self.is_shut_out = False
        manages = {"id": str(GM), "type": 1, "allow": str(payloads.MANAGE_CHANNELS), "deny": "0"}
        await self._dispatch("CHANNEL_UPDATE", STORY | {"permission_overwrites": [manages]})

    async def pick(self, asked, placeholder, label=None, channel=None):
        message = asked.messages[0]
        menus = (menu for row in message["components"] for menu in row["components"])
        menu = next(one for one in menus if one["placeholder"].startswith(placeholder))
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"]}
        if channel:
            allowed = {"permissions": str(VIEW_CHANNEL | payloads.MANAGE_CHANNELS)}
            data |= {"values": [channel["id"]]}
            data["resolved"] = {"channels": {channel["id"]: channel | allowed}}
        else:
            data["values"] = [one["value"] for one in menu["options"] if one["label"] == label]
        sent = self._interaction(3, data, GM, FIRST_SERVER) | {"message": message}
        return await (await self._ask(sent)).answered()

    def _interaction(self, kind, data, user, server):
        sent = super()._interaction(kind, data, user, server) | {"channel": self.here}
        sent["member"]["permissions"] = str(VIEW_CHANNEL | payloads.MANAGE_CHANNELS * (user == GM))
        if self.is_shut_out and self.here == STORY:
            sent["app_permissions"] = str(payloads.INVITED_WITH & ~VIEW_CHANNEL)
        return sent

    async def _dispatch(self, event, data):
        if event == "GUILD_CREATE":
            data["members"] = [{"user": payloads.BOT, "roles": [], "flags": 0}]
        if event == "GUILD_CREATE" and self.is_shut_out:
            nobody = {"id": data["id"], "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
            data["channels"][0] |= {"name": "___hidden___", "permission_overwrites": [nobody]}
        await super()._dispatch(event, data)

    async def _post(self, request):
        if self.is_shut_out and request.match_info["channel"] == STORY["id"]:
            return error(403, 50001, "Missing Access")
        return await super()._post(request)


async def test_from_a_first_start_to_two_linked_channels_with_reminders(tmp_path):
    async with NewServer(flags=payloads.MESSAGE_CONTENT) as discord:

        async def ask(name, **options):
            return await (await discord.command(name, **options)).answered()

        async with running(discord, tmp_path) as bot:
            card = await ask("setup")
            assert "I lack View Channel here" in card.text and "Edit Channel" in card.text
            await discord.pick(card, "Remind", "After 12 hours")

            discord.here = DICE
            assert "/setup can link it" in (await ask("fate", question="Oops", user=PLAYER)).text
            question = await discord.pick(await ask("setup"), "Link", channel=STORY)
            assert "set aside" in question.text
            await (await discord.click(question.messages[0], "Link this channel")).answered()
            card = await ask("setup")
            assert "You are a GM" in card.text and "after 12 hours" in card.text
            assert f"I lack View Channel in <#{STORY['id']}>" in card.text

            await discord.let_in()
            card = await ask("setup")
            assert "You are a GM" in card.text and "I lack" not in card.text
            assert (await (await discord.post("[[0 vs 9]]", user=PLAYER)).answered()).rolled
            assert "Waiting for player7" in (await ask("pending")).text
            status, output = await bot.stop(signal.SIGTERM)
        assert status == 0 and "ERROR" not in output and "type /setup" in output
        for _ in range(12):
            pass_an_hour(tmp_path)
        async with running(discord, tmp_path):
            reminder = await asyncio.wait_for(discord.posted.get(), 30)
        assert reminder["channel_id"] == STORY["id"] and f"<@{PLAYER}>" in reminder["content"]
