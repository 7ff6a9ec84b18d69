"""A small Discord on loopback: the gateway, and the REST routes that the bot uses."""

import asyncio
import itertools
import json
import time
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.wire import payloads
from tests.wire.registry import Registry

TOKEN = "a.local.token"
FIRST_SERVER = 1_000
FOLLOW_UPS_FOR_A_USER_INSTALL = 5
_CHOICES, _FORM = 8, 9
_EPOCH_MS = 1_420_070_400_000


@dataclass
class Asked:
    """An interaction or a post that was sent, and what has come back for it."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    deferred: bool = False
    follow_ups: int = 0
    form: dict | None = None
    messages: list = field(default_factory=list)
    files: list = field(default_factory=list)
    answer: asyncio.Future = field(default_factory=asyncio.Future)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def user_installed(self):
        return list(self.payload["authorizing_integration_owners"]) == [str(payloads.USER_INSTALL)]

    @property
    def text(self):
        return json.dumps(
            [[each["content"], each["embeds"]] for each in self.messages], ensure_ascii=False
        )

    @property
    def rolled(self):
        return any(message["embeds"] for message in self.messages)

    async def answered(self, seconds=20):
        async with asyncio.timeout(seconds):
            await asyncio.shield(self.answer)
        return self


def reply(body, status=200, **headers):
    # discord.py takes a content type with a charset for plain text.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code, message):
    return reply({"message": message, "code": code}, status)


def _event(payload):
    return "INTERACTION_CREATE" if "token" in payload else "MESSAGE_CREATE"


def _can_be_sent(label):
    """Stricter than Discord, which shows such a select, but may not let it be left empty."""
    field = label.get("component", {})
    return "options" not in field or field.get("required", True) or field.get("min_values") == 0


class LocalDiscord:
    def __init__(self, servers=1, flags=0):
        self.servers, self.shards, self.flags = servers, 1, flags
        self.asked, self.identified, self.resumes = {}, [], 0
        self.registry = Registry()
        # How the app was installed where the next interactions come from.
        self.install = payloads.SERVER_INSTALL
        # Edits made outside an interaction, and the channels that are archived threads.
        self.edits, self.archived = [], set()
        # The messages that answer nothing, such as reminders.
        self.posted = asyncio.Queue()
        # Each is used for one callback: a status, a code, and whether it arrives all the same.
        self.faults = deque()
        self.on_message = lambda asked: None
        self.ready = asyncio.Event()
        self._socket, self._sequence, self._sent = None, 0, deque(maxlen=200)
        self._uploads, self._counter = {}, itertools.count()

    async def __aenter__(self):
        app = web.Application(client_max_size=26 * 2**20)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{app}/{token}{rest:.*}", self._webhook)
        app.router.add_route("*", "/api/applications/{app}/commands", self._commands)
        app.router.add_route("*", "/api/applications/{app}/guilds/{id}/commands", self._commands)
        app.router.add_patch("/api/channels/{channel}/messages/{id}", self._edit)
        app.router.add_post("/api/channels/{channel}/messages", self._post)
        app.router.add_get("/gateway{slash:/?}", self._gateway)
        app.router.add_route("*", "/{path:.*}", self._other)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def snowflake(self):
        return (int(time.time() * 1000) - _EPOCH_MS << 22) + next(self._counter) % 2**22

    async def command(self, name, /, user=1, server=FIRST_SERVER, **options):
        data = payloads.command(name, options)
        if self.registry.commands.get(str(server)):
            data["guild_id"] = str(server)
        return await self._ask(self._interaction(2, data, user, server))

    async def post(self, words, user=1, server=FIRST_SERVER):
        return await self._ask(payloads.post(self.snowflake(), user, server, words))

    async def chatter(self, count):
        """Send posts that nothing will answer."""
        for number in range(count):
            server = FIRST_SERVER + number % self.servers
            words = f"Post {number}, about [the weather] and whether anyone is free on Friday?"
            sent = payloads.post(self.snowflake(), 1_000 + number % 500, server, words)
            await self._dispatch("MESSAGE_CREATE", sent)

    async def click(self, message, label, user=1):
        buttons = (button for row in message["components"] for button in row["components"])
        custom_id = next(button["custom_id"] for button in buttons if button.get("label") == label)
        data, server = (
            {"custom_id": custom_id, "component_type": 2},
            int(message["channel_id"]) // 100,
        )
        return await self._ask(self._interaction(3, data, user, server) | {"message": message})

    async def keystroke(self, name, option, typed, /, user=1, server=FIRST_SERVER):
        data = payloads.command(name, {option: typed})
        given = data["options"][0]
        given.get("options", [given])[0]["focused"] = True
        return await self._ask(self._interaction(4, data, user, server))

    async def submit(self, message, form, user=1):
        """Send a form back with its defaults, and a 1 wherever something is required."""
        answers = []
        for box in (label["component"] for label in form["components"]):
            answer = {"type": box["type"], "custom_id": box["custom_id"]}
            if "options" in box:
                answer["values"] = [box["options"][0]["value"]]
            else:
                answer["value"] = box.get("value") or "1" * box["required"]
            answers.append({"type": 18, "component": answer})
        data = {"custom_id": form["custom_id"], "components": answers}
        server = int(message["channel_id"]) // 100
        return await self._ask(self._interaction(5, data, user, server) | {"message": message})

    def attachment(self, name, data):
        number = str(self.snowflake())
        self._uploads[f"cdn/{number}"] = data
        url = f"http://127.0.0.1:{self.port}/cdn/{number}"
        return {"id": number, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    async def replay(self, payloads):
        for payload in payloads:
            await self._dispatch(_event(payload), payload)

    async def drop(self):
        """Break the gateway. On resuming, every recent event is sent again."""
        self.ready.clear()
        socket, self._socket = self._socket, None
        await socket.close(code=4000)

    def _interaction(self, kind, data, user, server):
        return payloads.interaction(self.snowflake(), kind, data, user, server, self.install)

    async def _ask(self, payload):
        asked = self.asked[payload["id"]] = Asked(payload)
        self._sent.append(payload)
        await self._dispatch(_event(payload), payload)
        return asked

    async def _dispatch(self, event, data):
        self._sequence += 1
        if self._socket is not None:
            await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] in (2, 6):
                self._socket = socket
                await (self._identify(sent["d"]) if sent["op"] == 2 else self._resume())
                self.ready.set()
        return socket

    async def _identify(self, data):
        self.identified.append(data)
        numbers = range(FIRST_SERVER, FIRST_SERVER + self.servers)
        ready = {
            "user": payloads.BOT,
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": data.get("shard", [0, 1]),
            "guilds": [{"id": str(number), "unavailable": True} for number in numbers],
        }
        await self._dispatch("READY", ready)
        for number in numbers:
            await self._dispatch("GUILD_CREATE", payloads.guild(number))

    async def _resume(self):
        self.resumes += 1
        await self.replay(list(self._sent))
        await self._dispatch("RESUMED", {})

    async def _other(self, request):
        path = request.match_info["path"]
        if path in self._uploads:
            return web.Response(body=self._uploads[path])
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": self.shards}
        known = {
            "api/users/@me": payloads.BOT,
            "api/oauth2/applications/@me": payloads.application(self.registry.installs, self.flags),
            "api/gateway/bot": gateway | {"session_start_limit": limit},
        }
        return (
            reply(known[path]) if path in known else reply({"message": "Unknown", "code": 0}, 404)
        )

    async def _commands(self, request):
        server = request.match_info.get("id")
        if server and not 0 <= int(server) - FIRST_SERVER < self.servers:
            return error(403, 50001, "Missing Access")
        if request.method == "GET":
            return reply(self.registry.commands.get(server, []))
        status, body = self.registry.overwrite(server, await request.json())
        return reply(body, status, Via="local")

    async def _post(self, request):
        body = await request.json()
        if replied := body.get("message_reference"):
            # The post may be from before a kill, and forgotten since.
            asked = self.asked.get(str(replied["message_id"]))
            if asked:
                asked.acknowledged = time.perf_counter()
                return reply(self._show(asked, body))
        message = payloads.message(self.snowflake(), request.match_info["channel"], body)
        self.posted.put_nowait(message)
        return reply(message)

    async def _edit(self, request):
        channel = request.match_info["channel"]
        if self.install == payloads.USER_INSTALL:
            return error(403, 50001, "Missing Access")
        if channel in self.archived:
            return error(400, 50083, "Thread is archived")
        self.edits.append(payloads.message(request.match_info["id"], channel, await request.json()))
        return reply(self.edits[-1])

    async def _callback(self, request):
        asked = self.asked[request.match_info["id"]]
        body = await self._body(request, asked)
        status, code, arrives = self.faults.popleft() if self.faults else (200, 0, True)
        if asked.acknowledged:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        if body["type"] == _FORM and not all(map(_can_be_sent, body["data"]["components"])):
            return error(400, 50035, "An optional select must have min_values 0")
        answer = {"interaction": {"id": asked.payload["id"], "type": asked.payload["type"]}}
        if arrives:
            asked.acknowledged, asked.deferred = time.perf_counter(), body["type"] in (5, 6)
            if body["type"] in (_CHOICES, _FORM):
                asked.form = body["data"] if body["type"] == _FORM else None
                asked.answer.set_result(time.perf_counter())
            elif not asked.deferred:
                message = self._show(asked, body["data"])
                answer["interaction"]["response_message_id"] = message["id"]
                answer["resource"] = {"type": body["type"], "message": message}
        if status != 200:
            fault = {"message": "A fault", "code": code, "retry_after": 0.05}
            return reply(fault, status, Via="local")
        return reply(answer)

    async def _webhook(self, request):
        asked = self.asked[request.match_info["token"]]
        if not asked.acknowledged:
            return reply({"message": "Unknown Webhook", "code": 10015}, 404)
        if request.method == "DELETE":
            return web.Response(status=204)
        if request.method == "POST":
            asked.follow_ups += 1
            if asked.user_installed and asked.follow_ups > FOLLOW_UPS_FOR_A_USER_INSTALL:
                return error(400, 40094, "This interaction has hit the maximum of follow-ups")
        return reply(self._show(asked, await self._body(request, asked)))

    async def _body(self, request, asked):
        if request.content_type != "multipart/form-data":
            return json.loads(await request.read())
        form = await request.post()
        uploads = (value for key, value in form.items() if key.startswith("files["))
        asked.files += [(each.filename, each.file.read()) for each in uploads]
        return json.loads(form["payload_json"])

    def _show(self, asked, body):
        channel = asked.payload.get("channel_id") or asked.payload["channel"]["id"]
        message = payloads.message(self.snowflake(), channel, body)
        asked.messages.append(message)
        self.on_message(asked)
        # A placeholder or a progress report is not yet the answer.
        waiting = message["content"] == "Done." or "…" in message["content"]
        if not asked.answer.done() and not waiting:
            asked.answer.set_result(time.perf_counter())
        return message
