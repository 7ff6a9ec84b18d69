"""Picture every kind of message at phone and desktop width: python -m tests.tools.screenshots

They go in screenshots/. The few that the docs show are also copied to docs/images/.
"""

import asyncio
import shutil
import tempfile
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType

from tests.support import walkthrough
from tests.support.browser import LAUNCH
from tests.support.sim import running

WIDTHS = {"phone": 390, "desktop": 900}
IN_DOCS = ["post", "answer", "attack", "absorb", "mob", "status", "setup"]


async def gallery(sim):
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    async for stage in walkthrough.play(sim):
        yield stage
    sim.dice.next(27, "+---")
    yield "answer", rogue, await rogue("fate", question="Is the door locked", odds="Likely")
    check = await rogue.post("Fox kneels at the lock. [[Burglary vs Fair]]")
    number = len(sim.lines())
    yield "post", rogue, check
    yield "invoke-form", rogue, await rogue.press(check, "Invoke")
    await rogue.press(check, "Succeed at a serious cost")
    await gm.fill(check, "Name the cost", text="The alarm rings")
    yield "cost", rogue, check
    yield "apply-form", rogue, await rogue.press(check, "Apply the cost")
    await gm("list add", kind="Characters", name="The ferryman", note="Owes Fox a crossing")
    yield "item", gm, await gm("character show", name="The ferryman")
    sim.dice.next(33, 10)
    yield "event", gm, await gm("fate", question="Is the door locked", odds="Likely")
    yield "canon", gm, await gm("fate", question="Does *she* know, @everyone", d100=90)
    yield "oracle", gm, await gm("oracle", question="Is it raining", secret=True)
    yield "scene-end", gm, await gm("scene end", control="Out of control")
    yield "altered", gm, await gm("scene start", title="The ferry", d10=3)
    yield "compel", gm, await gm("points compel", player=scholar, text="Always wary: you hang back")
    yield "request", gm, await gm("request", player=rogue, skill="Athletics", diff="Good")
    file = ("weather.csv", b"d6,Weather\n1-2,Sun\n3,Fog\n4-5,Rain\n6,Snow")
    yield "table", gm, await gm("table upload", name="Weather", file=file)
    yield "void", gm, await gm("entry void", number=number, reason="Wrong skill")
    yield "history", gm, await gm("history")
    yield "refusal", rogue, await rogue("roll4df", skill="Godo")
    sim.dice.next(10, 7, 6, 4, 1)
    yield "v20", rogue, await rogue("v20", pool="5", note="Pick the lock")
    yield "roll", rogue, await rogue("roll", dice="4d6kh3+2", note="Strength")
    yield "note", rogue, await rogue("note", text="The door *sighs* open.", as_="Fox")
    yield "recap", scholar, await scholar("recap")
    yield "sheet", rogue, await rogue("character show")
    yield "party", gm, await gm("request", skill="Notice", diff="Fair")
    yield "pool-chances", rogue, await rogue("odds", pool=5)
    for _ in range(40):
        await rogue("roll4df", skill="1")
    yield "chances", gm, await gm("odds", skill="Good", diff="Fair")
    for name in ("stats", "odds", "help", "meaning", "aspect list", "game erase"):
        yield name.replace(" ", "-"), gm, await gm(name)
    setup = await gm("setup")
    # Discord shows a channel's name in an embed, but the simulator shows its id.
    (embed,) = sim.env.backend.get_message(sim.channel.id, setup.message.id).embeds
    embed["description"] = embed["description"].replace(sim.channel.mention, "#the-sunken-vault")
    yield "setup", gm, setup


async def main():
    BrowserType.launch = partialmethod(BrowserType.launch, **LAUNCH)
    Path("screenshots").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder, "fatebot.db")) as sim:
            async for name, viewer, shown in gallery(sim):
                await sim.screenshot(
                    viewer, shown, {f"screenshots/{name}-{k}.png": w for k, w in WIDTHS.items()}
                )
    for name in IN_DOCS:
        shutil.copy(f"screenshots/{name}-phone.png", "docs/images")


if __name__ == "__main__":
    asyncio.run(main())
