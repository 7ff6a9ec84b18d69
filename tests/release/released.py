"""What each release stored and posted, and how to put it back in front of the bot."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from tests.support.sim import DAY, running

EPHEMERAL = 64


@dataclass(frozen=True)
class Release:
    version: str

    def __str__(self):
        return self.version

    @property
    def folder(self):
        return Path(__file__).parent.parent / "fixtures" / f"release-{self.version}"

    def load(self, name):
        return json.loads((self.folder / name).read_bytes())

    @asynccontextmanager
    async def upgraded(self, path, source="database"):
        """Today's bot, a month later, on the release's database or on an import of its exports."""
        if source == "database":
            with closing(sqlite3.connect(path)) as db:
                db.executescript((self.folder / "database.sql").read_text(encoding="utf-8"))
        async with running(path) as sim:
            people = seat(sim)
            await sim.wait(30 * DAY)
            if source == "export":
                in_thread = people["scholar in the split thread"]
                await sim.gm("game import", file=self._upload("export.json"))
                await in_thread("game split")
                await in_thread("game import", file=self._upload("export-thread.json"))
            yield sim, people

    def _upload(self, name):
        return name, (self.folder / name).read_bytes()


RELEASES = V0_1, V0_2, V0_3 = Release("0.1.0"), Release("0.2.0"), Release("0.3.0")


def seat(sim):
    """Everyone, by name and place. The simulator gives them the same ids in every run."""
    hidden = sim.thread(sim.rogue, sim.gm, private=True)
    split = sim.thread(sim.scholar, sim.gm)
    return {
        "gm": sim.gm,
        "rogue": sim.rogue,
        "scholar": sim.scholar,
        "rogue in the private thread": sim.rogue.at(hidden),
        "gm in the private thread": sim.gm.at(hidden),
        "scholar in the split thread": sim.scholar.at(split),
        "gm in the linked channel": sim.gm.at(sim.new_channel("dice")),
        "gm in the spare channel": sim.gm.at(sim.new_channel("spare")),
    }


async def replay(sim, people, posted):
    """Send a recorded click or form, from a message that looks as it did then."""
    player, message = people[posted["by"]], posted["message"]
    carrier = await player("pending" if message and message["flags"] & EPHEMERAL else "chaos show")

    def as_it_was(payload):
        payload.update(type=posted["type"], data=posted["data"])
        if message:
            payload["message"] = payload["message"] | message
        else:
            # A command opened this form.
            del payload["message"]

    with sim.tampering(as_it_was):
        return carrier, await player.press_id(carrier, posted["data"]["custom_id"])


async def effect(sim, people, posted):
    """Replay a click or form. Give the facts that it wrote, its form's fields, and its words."""
    facts = "SELECT game, number, fact FROM entries ORDER BY game, number"
    before = {row[:2] for row in sim.sql(facts)}
    carrier, answer = await replay(sim, people, posted)
    wrote = [json.loads(row[2]) for row in sim.sql(facts) if row[:2] not in before]
    fields = list(answer.fields) if answer.result.modal else []
    return wrote, fields, f"{carrier.text}\n{answer.text}"


def holds(now, then):
    """Whether all of `then` is in `now`, which may have gained fields."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(holds(now.get(key), then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def all_pending(player):
    page = await player("pending")
    numbers = page.numbers if page.message.embeds else []
    while "Next" in page.buttons:
        await player.press(page, "Next")
        numbers += page.numbers
    return numbers


async def exported(player, secrets):
    ((_, data),) = await (await player("game export", format="JSON", secrets=secrets)).files()
    return data


def by_name(value):
    """Puts its name in place of each reference to a character, as the releases stored them."""
    if isinstance(value, list):
        return [by_name(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"id", "name"} and isinstance(value["id"], int):
        return value["name"]
    return {key: by_name(each) for key, each in value.items()}
