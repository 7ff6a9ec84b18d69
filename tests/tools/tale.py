"""Play a short campaign, and picture its journal for the README: python -m tests.tools.tale"""

import asyncio
import tempfile
from html import escape
from pathlib import Path

from playwright.async_api import async_playwright

from tests.support.browser import LAUNCH
from tests.support.posts import add, exported, post
from tests.support.sim import DAY, running

PICTURE = Path("docs/images/journal.png")


async def play(sim, channel):
    gm, rogue, scholar = (each.at(channel) for each in (sim.gm, sim.rogue, sim.scholar))

    async def later(player, words, **options):
        await sim.wait(DAY * 0.41)
        await player("note", text=words, **options)

    await rogue(
        "character set",
        name="Wren",
        skills="Great Fight, Good Burglary, Fair Athletics",
        aspects="Wrecker's daughter; I owe the ferryman",
    )
    await scholar(
        "character set",
        name="Odile",
        skills="Great Lore, Good Will",
        aspects="Disgraced tide-reader; Must know how it ends",
    )
    await gm("scene start", title="Low water")
    opening = (
        "Once in nineteen years the sea goes out far enough to show the steeple of Old Marrow. "
        "Tonight it has gone further, and **the bell is sending.**"
    )
    await add(gm, await post(gm, opening))
    sim.dice.next(30)
    await scholar("fate", question="Has anyone gone out ahead of us", odds="Likely")
    await later(scholar, "One set of footprints, going out. *Bare* feet.", as_="Odile")
    sim.dice.next("+---")
    lock = await rogue("roll4df", skill="Burglary", diff="Fair", note="Force the belfry door")
    await later(rogue, "“Give me a minute,” Wren says, and takes five.", as_="Wren")
    await rogue.press(lock, "Succeed at a serious cost")
    await gm.fill(lock, "Name the cost", text="The tide has turned")
    await gm("scene end", control="Out of control")

    await sim.wait(2 * DAY)
    sim.dice.next(9)
    await gm("scene start", title="The ringer")
    await later(
        gm,
        "The rope is wet to the height of a man, and a man has hold of it. He turns, "
        "and Wren knows the coat: it is ||her father's||.",
    )
    sim.dice.next("++0-")
    await scholar("roll4df", skill="Lore", diff="Good", note="Read the bell's rim")
    await later(scholar, "> While I ring, the water waits.", as_="Odile")
    await gm("conflict start", title="The fight for the rope")
    await gm("character set", name="The drowned", mob=2, skills="Average Fight")
    sim.dice.next("+000", "-000")
    await rogue("roll4df", skill="Fight", target="The drowned", note="With the boathook")
    await gm("conflict end")
    await gm("scene end", control="Out of control", summary="Wren cuts the rope.")

    for title, words, control in (
        ("What the water waits for", "The bell stops. For a moment, so does the sea.", "Out of"),
        ("A mile of wet sand", "They run, with the clapper slung between them.", "In"),
        ("The ferryman is paid", "He weighs it in one hand, and tears up the debt.", "In"),
    ):
        await sim.wait(3 * DAY)
        sim.dice.next(10)
        await gm("scene start", title=title)
        await later(gm, words)
        sim.dice.next(8)
        await rogue("oracle", question="Are we still ahead of the tide")
        await gm("scene end", control=f"{control} control")
    return gm


async def picture(journal):
    """Three phones side by side: the front of the journal, and its first two scenes."""
    phone = f'<iframe width="390" height="830" srcdoc="{escape(journal)}"></iframe>'
    style = "body { display: flex; gap: 12px; margin: 12px; background: #4a443b; }"
    style += "iframe { border: 0; border-radius: 10px; }"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**LAUNCH)
        page = await browser.new_page(viewport={"width": 1218, "height": 854})
        await page.set_content(f"<style>{style}</style>{phone * 3}")
        for scene, frame in enumerate(page.main_frame.child_frames[1:]):
            heading = frame.locator("main h2").nth(scene)
            await heading.evaluate("it => { it.scrollIntoView(); scrollBy(0, -24) }")
        await page.screenshot(path=PICTURE)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder, "fatebot.db")) as sim:
            gm = await play(sim, sim.new_channel("The Drowned Bell"))
            journal = await exported(gm, "HTML")
    await picture(journal)


if __name__ == "__main__":
    asyncio.run(main())
