"""The real bot and a real SQLite file on a simulated Discord. Only this module knows simcord."""

import json
import random
import re
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from types import SimpleNamespace

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from bot.client import FateBot
from bot.rules import dice

DAY = 24 * 60 * 60
UPDATE = discord.InteractionResponseType.message_update.value
FIRST_ID = 1456074443980800023


class Dice:
    """Rolls what a test has queued, and after that from a seed."""

    def __init__(self, seed=1):
        self.queued, self.rolled, self._random = deque(), 0, random.Random(seed)

    def next(self, *faces):
        """Numbers are faces of any die. Text such as "+-00" is a throw of Fate dice."""
        for face in faces:
            fate = isinstance(face, str)
            self.queued.append(dice.THROWS.index(dice.parse(face)) + 1 if fate else face)

    def __call__(self, sides):
        self.rolled += 1
        face = self.queued.popleft() if self.queued else self._random.randint(1, sides)
        assert 1 <= face <= sides, f"the test queued {face} for a d{sides}"
        return face


def unescape(markdown):
    return re.sub(r"\\(\W|_)", r"\1", markdown or "")


def pressable(component):
    return "label" in component and not component.get("disabled")


class Shown:
    """What one command or click put on the screen. It follows later edits."""

    def __init__(self, result, deferred, posted=()):
        self.result, self.deferred, self.posted = result, deferred, posted

    @property
    def messages(self):
        return [*filter(None, [self.result.response]), *self.result.followups, *self.posted]

    @property
    def message(self):
        return self.messages[0]

    @property
    def card(self):
        """The ordinary message that the table got, when the command was answered in private."""
        assert self.private and all(each.ephemeral for each in self.followups)
        return Shown(SimpleNamespace(response=self.posted[0], followups=[], modal=None), False)

    @property
    def follow_up(self):
        """The message that followed the answer to a private question."""
        message = self.messages[1]
        return Shown(SimpleNamespace(response=message, followups=[], modal=None), False)

    @property
    def followups(self):
        return self.result.followups

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def embed(self):
        assert self.message.embeds, f"no embed, but: {self.message.content}"
        return self.message.embeds[0]

    @property
    def title(self):
        return unescape(self.embed.title)

    @property
    def text(self):
        """Everything that a reader sees, with Markdown's escapes undone."""
        parts = []
        for message in self.messages:
            parts.append(message.content)
            for embed in message.embeds:
                fields = (part for each in embed.fields for part in (each.name, each.value))
                parts += [embed.author.name, embed.title, embed.description, *fields]
                parts.append(embed.footer.text)
        return "\n".join(unescape(part) for part in parts if part)

    @property
    def buttons(self):
        rows = self.message.components
        return [b["label"] for row in rows for b in row["components"] if pressable(b)]

    @property
    def menu(self):
        """The labels of the message's drop-down list, and their values."""
        parts = (part for row in self.message.components for part in row["components"])
        return {o["label"]: o["value"] for part in parts for o in part.get("options", ())}

    def button_id(self, label):
        rows = self.message.components
        return next(
            b["custom_id"] for r in rows for b in r["components"] if b.get("label") == label
        )

    @property
    def refusal(self):
        last = self.messages[-1]
        assert last.ephemeral and not last.embeds, f"not refused: {self.text}"
        return unescape(last.content)

    @property
    def number(self):
        """The entry that a card shows."""
        return int(re.search(r"^#(\d+) ·", self.embed.footer.text, re.M)[1])

    @property
    def numbers(self):
        """The entries that a page lists."""
        return [int(n) for n in re.findall(r"^\*\*\[#(\d+)\]", self.embed.description, re.M)]

    @property
    def fields(self):
        assert self.result.modal, f"no form, but: {self.text}"
        return {
            c["component"]["custom_id"]: c["component"] for c in self.result.modal["components"]
        }

    def options(self, field):
        return [option["label"] for option in self.fields[field]["options"]]

    async def files(self):
        return [(a.filename, await a.read()) for m in self.messages for a in m.attachments]


class Player:
    """A member in a channel, or with no channel, a user in a DM with the bot."""

    def __init__(self, sim, actor, channel):
        self.sim, self.actor, self.channel, self.id = sim, actor, channel, actor.id

    def at(self, channel):
        return Player(self.sim, self.actor, channel)

    @property
    def _where(self):
        return [self.channel] if self.channel else []

    async def __call__(self, command, /, **options):
        options = {k.rstrip("_"): getattr(v, "actor", v) for k, v in options.items()}
        return self.sim.saw(await self.actor.slash(*self._where, command, **options))

    async def suggestions(self, command, option, typed="", **filled):
        return [value for _, value in await self.choices(command, option, typed, **filled)]

    async def choices(self, command, option, typed="", **filled):
        """Each suggestion's label and value."""
        filled = {k: getattr(v, "actor", v) for k, v in filled.items()}
        found = await self.actor.autocomplete(*self._where, command, option, typed, **filled)
        assert len(found) <= 25 and all(0 < len(c["name"]) <= 100 >= len(c["value"]) for c in found)
        # The bot looks a label up only if it is more than plain words.
        assert all(c["name"] == c["value"] or re.search(r"[^\w +-]", c["name"]) for c in found)
        return [(choice["name"], choice["value"]) for choice in found]

    async def press(self, shown, label):
        return self.sim.saw(await self.actor.click(shown.message, label=label))

    async def pick(self, shown, *labels):
        parts = (part for row in shown.message.components for part in row["components"])
        menu = next(p for p in parts if labels[0] in (o["label"] for o in p.get("options", ())))
        values = [shown.menu[each] for each in labels]
        picked = await self.actor.select(shown.message, values, custom_id=menu["custom_id"])
        return self.sim.saw(picked)

    async def pick_from(self, shown, route, picked):
        """Pick a person, a role or a channel."""
        chosen = await self.actor.select(shown.message, [picked], custom_id=f"f1:{route}")
        return self.sim.saw(chosen)

    async def press_id(self, shown, custom_id):
        """Press a button that the message had earlier, as a lagging phone would."""
        stored = self.sim.env.backend.get_message(shown.message.channel_id, shown.message.id)
        data = {"custom_id": custom_id, "component_type": 2}
        return self.sim.saw(await _component_interaction(self.actor, stored, data))

    async def pick_id(self, shown, custom_id, value):
        """Pick from a menu that the message had earlier."""
        stored = self.sim.env.backend.get_message(shown.message.channel_id, shown.message.id)
        data = {"custom_id": custom_id, "component_type": 3, "values": [value]}
        return self.sim.saw(await _component_interaction(self.actor, stored, data))

    async def submit(self, form, **values):
        """Fields that are not given keep their defaults."""
        answers = {}
        for name, field in form.fields.items():
            if "options" in field:
                chosen = [o["value"] for o in field["options"] if o.get("default")]
                given = values.pop(name, chosen)
                answers[name] = given if isinstance(given, list) else [given]
            else:
                answers[name] = values.pop(name, field.get("value", ""))
        assert not values, f"the form has no {values}"
        return self.sim.saw(await self.actor.submit_modal(form.result, answers))

    async def fill(self, shown, label, **values):
        return await self.submit(await self.press(shown, label), **values)

    async def post(self, words, to=None):
        """Post, perhaps in reply to a message of the bot's, and return what the bot sent back."""
        send = partial(self.actor.send, self.channel) if self.channel else self.actor.send_dm
        return self.sim.since(await send(words, **({"reply_to": to.message} if to else {})))

    async def edit(self, shown, words):
        await self.actor.edit(shown.post, words)
        return self.sim.since(shown.post)

    async def delete(self, shown):
        await self.actor.delete(shown.post)

    async def proxy(self, name, words, to=None, *, delete_first=False):
        """Post through Tupperbox or PluralKit. What it returns has the copy as `post`."""
        shown = await self.post(f"{name[0].lower()}: {words}", to)
        if delete_first:
            await self.delete(shown)
        copy = await self.sim.guild.create_webhook(self.channel).send(words, username=name)
        if not delete_first:
            await self.delete(shown)
        shown = self.sim.since(shown.post)
        shown.post = copy
        return shown

    async def roll_this_post(self, shown):
        picked = await self.actor.context_menu(self.channel, "Roll this post", shown.post)
        return self.sim.saw(picked)


class Sim:
    """A server with one channel, a GM by role, and two players."""

    def __init__(self, path):
        self.path, self.dice, self.env, self._skew = path, Dice(), None, 0.0
        self._held, self._checked, self.message_content = None, 0, True

    def new_bot(self):
        self.bot = FateBot(
            self.path,
            roll=self.dice,
            clock=self.clock,
            stopwatch=self.stopwatch,
            shard_count=1,
            message_content=self.message_content,
        )
        return self.bot

    def clock(self):
        # The simulator's clock stands still. A real one is a little later for each command.
        return self.env.now().timestamp() + self._skew / 250

    def stopwatch(self):
        return self.env.now().timestamp() + self._skew

    def seat(self, env):
        env.backend.bot_user.name = "fatebot"
        restart_ids(env.backend)
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("game")
        self.gm = self.join("GM", roles=[self.role("game MASTER")])
        self.rogue, self.scholar = self.join("Rogue"), self.join("Scholar")

    def role(self, name, **permissions):
        return self.guild.create_role(name, permissions=discord.Permissions(**permissions))

    def join(self, nick, roles=(), bot=False):
        user = self.env.create_user(f"account{len(self.guild.member_ids())}", bot=bot)
        return Player(self, self.guild.add_member(user, roles=roles, nick=nick), self.channel)

    def dm(self, name="Solo"):
        return Player(self, self.env.create_user(name), None)

    def new_channel(self, name="other"):
        return self.guild.create_text_channel(name)

    def thread(self, owner, *members, private=False, parent=None):
        backend, parent = self.env.backend, parent or self.channel
        made = backend.create_thread(parent.id, "thread", owner.id, type=12 if private else 11)
        made.thread_members.update({member.id: backend.now_iso() for member in members})
        return ChannelHandle(self.env, self.guild, made)

    async def shut_out(self, channel, **permissions):
        await self.overwrite(channel, self.env.backend.bot_user.id, **permissions)

    async def overwrite(self, channel, user, **permissions):
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        self.env.backend.set_overwrite(channel.id, Overwrite(user, 1, allow.value, deny.value))
        await self.env.settle()

    async def hide(self, channel):
        """Shut the bot out, and send it the channel as Discord then does."""

        def obfuscate(payload):
            everyone = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": "1024"}
            payload.update(name="___hidden___", flags=1 << 17, permission_overwrites=[everyone])

        with self.tampering(obfuscate, ["CHANNEL_UPDATE"]):
            await self.shut_out(channel, view_channel=False)

    def keep_bot_out_of_threads(self):
        """simcord tells the bot about every private thread, but Discord only about its own."""
        self.bot.get_guild(self.guild.id)._threads.clear()

    def saw(self, result):
        bodies = self._check_requests()
        assert self._held is not None or result.acknowledged or self.env.backend.faults
        deferred = any(isinstance(b, dict) and b.get("type") in (5, 6) for b in bodies)
        return Shown(result, deferred, self._posted_apart(result))

    def _check_requests(self):
        # Half a second passes, so that a quick test is no flood.
        self._skew += 0.5 if self._held is None else 0
        bodies = [request.json for request in self.env.http_requests[self._checked :]]
        self._checked += len(bodies)
        for body in bodies:
            check_limits(body)
        return bodies

    def since(self, post):
        """What the bot has sent to a post's channel since then. It has the post as `post`."""
        self._check_requests()
        backend = self.env.backend
        sent = [
            ResponseMessage(self.env, message)
            for message in backend.messages[post.channel.id].values()
            if message.id > post.id and message.author_id == backend.bot_user.id
        ]
        shown = Shown(SimpleNamespace(response=None, followups=[], modal=None), False, sent)
        shown.post = post
        return shown

    def _posted_apart(self, result):
        """The ordinary messages that the bot has put in the channel since a private response."""
        backend, response = self.env.backend, result.response
        if not (response and response.ephemeral):
            return []
        return [
            ResponseMessage(self.env, message)
            for message in backend.messages[response.channel_id].values()
            if message.id > max(response.id, result._interaction.id)
            and not message.interaction_metadata
        ]

    async def restart(self, days=0):
        await self.bot.session.db.close()
        await self.env.restart_bot(self.new_bot())
        await self.wait(days * DAY)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    @contextmanager
    def tampering(self, change, events=("INTERACTION_CREATE",)):
        """Alter interactions on their way to the bot. Returning True holds one back."""
        backend, emit = self.env.backend, self.env.backend.emit

        def intercept(event, payload, *args, **kwargs):
            if event not in events or not change(payload):
                emit(event, payload, *args, **kwargs)

        backend.emit = intercept
        try:
            yield
        finally:
            backend.emit = emit

    def deaf(self):
        """Inside, the bot hears no post, as if it were down."""
        events = "MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_DELETE"
        return self.tampering(lambda payload: True, events)

    def user_install(self):
        """Inside, interactions come from a server that the bot is not in."""

        def elsewhere(payload):
            payload["guild_id"] = payload["channel"]["guild_id"] = "4242"
            payload["authorizing_integration_owners"] = {"1": payload["member"]["user"]["id"]}

        return self.tampering(elsewhere)

    def group_dm(self):
        """Inside, the server's channel is a DM between its members, who have installed the bot."""

        def privately(payload):
            del payload["guild_id"]
            payload.pop("guild", None)
            payload["user"] = payload.pop("member")["user"]
            payload["channel"] = {"id": payload["channel"]["id"], "type": 1, "recipients": []}
            payload.get("data", {}).get("resolved", {}).pop("members", None)
            payload["context"] = 2
            payload["authorizing_integration_owners"] = {"1": payload["user"]["id"]}

        return self.tampering(privately)

    @asynccontextmanager
    async def at_once(self):
        """Whatever is done inside reaches the bot in the same instant, at the end."""
        held = self._held = []
        with self.tampering(lambda payload: held.append(payload) or True):
            yield held
        self._held = None
        await self.deliver(*held)

    async def deliver(self, *payloads, event="INTERACTION_CREATE"):
        for payload in payloads:
            self.env.backend.emit(event, payload)
        await self.env.settle()

    def refuse(self, method, path, status=403, code=50013):
        self.env.inject_error(method, path, status=status, code=code, times=1)

    def pings(self):
        """Everyone whom the bot has notified, in order. An edit notifies nobody."""
        sent = (each.json for each in self.env.http_requests if each.method == "POST")
        new = (body for body in sent if isinstance(body, dict) and body.get("type") != UPDATE)
        bodies = (body.get("data", body) for body in new)
        return [int(u) for b in bodies for u in b.get("allowed_mentions", {}).get("users", [])]

    async def screenshot(self, viewer, shown, widths):
        async with self.env.preview(self.channel, viewers=[viewer.actor]) as preview:
            target = shown.result if shown.result.modal else shown.message
            for path, width in widths.items():
                await preview.screenshot(path, target=target, viewport=(width, 1400))

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(query, values).fetchall()

    def lines(self):
        return [line for (line,) in self.sql("SELECT line FROM entries ORDER BY game, number")]

    def points(self, player):
        rows = self.sql("SELECT value FROM pieces WHERE key = ?", f"points/{player.id}")
        return json.loads(rows[0][0])["points"] if rows else 3


def restart_ids(backend):
    """Each command takes an id. Give the rest the ids that they have in the fixtures."""
    backend._reserved_ids = {each for each in backend._reserved_ids if each < FIRST_ID}
    backend._sequences[FIRST_ID >> 22] = FIRST_ID % 2**22


def check_limits(body):
    """Every message of every test must fit Discord's limits and ping only whom it names."""
    body = body.get("data", body) if isinstance(body, dict) else {}
    if body.get("content") or body.get("embeds"):
        assert body["allowed_mentions"]["parse"] == []
    assert len(body.get("content") or "") <= 2000
    assert sum(len(discord.Embed.from_dict(embed)) for embed in body.get("embeds") or ()) <= 6000
    for embed in map(discord.Embed.from_dict, body.get("embeds") or ()):
        assert 0 < len(embed.title) <= 256 and len(embed.description or "") <= 4096
        assert (
            len(embed) <= 6000 and len(embed.fields) <= 25 and len(embed.author.name or "") <= 256
        )
        assert all(0 < len(e.name) <= 256 and 0 < len(e.value) <= 1024 for e in embed.fields)
    assert len(body.get("title", "")) <= 45 and len(body.get("components") or ()) <= 5
    for row in body.get("components") or ():
        assert len(row.get("label", "")) <= 45 and len(row.get("description") or "") <= 100
        assert len(row.get("components", ())) <= 5
        if "options" in (field := row.get("component", {})):
            assert field["min_values"] == field["required"]
        for button in row.get("components", ()):
            assert len(button["custom_id"]) <= 100 and len(button.get("label", "")) <= 80
            assert len(button.get("options", ())) <= 25


@asynccontextmanager
async def running(path):
    sim = Sim(path)
    # simcord would count refusals as errors. Real ones are logged, and the fixture checks that.
    env = sim.env = simcord.Env(sim.new_bot(), shard_count=1, check_errors=False)
    await env.start()
    try:
        sim.seat(env)
        yield sim
    finally:
        await sim.bot.session.db.close()
        await env.shutdown()
