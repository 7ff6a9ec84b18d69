"""A game that holds most kinds of entry and piece. The format fixtures are made from it."""

from tests.support import duel


async def play(sim):
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    await gm("gm add", who=gm)
    await gm("game set", coop=True)
    await gm("scene start", title="Café of *stars*")
    await gm("list add", kind="Threads", name="Find the key")
    await gm("table upload", name="Weather", file=("weather.txt", b"Sun\nRain"))
    await gm("table use", name="Weather", as_="Descriptions")
    await gm("meaning", table="Descriptions")
    async for _ in duel.play(sim):
        pass
    await gm.fill(await rogue("fate", question="Is it ouvert", d100=1), "Narrate it", text="Ajar")
    await gm("scene end", control="Out of control")
    sim.dice.next(40, 1)
    await gm("scene start", title="The vault", d10=2)
    cost = await rogue("roll4df", skill="Good", diff="Fair", dice="+---", note="Pick the lock")
    await rogue.press(cost, "Succeed at a serious cost")
    await gm.fill(cost, "Name the cost", text="The alarm rings")
    await gm("points refresh")
    await scholar("oracle", question="Is it raining")
    await gm("entry void", number=len(sim.lines()), reason="Asked twice")
    await gm("oracle", question="Once hidden", secret=True)
    await gm("entry reveal", number=len(sim.lines()))
    await gm("fate", question="A zebra", d100=40, secret=True)
    await rogue.at(sim.thread(rogue, private=True))("oracle", question="Another zebra")
    await gm("points compel", player=scholar, text="Curious")
    await gm("request", player=scholar, skill="Lore")
    return await rogue("roll4df", skill="0", diff="1", dice="0000", note="Left open")


async def play_on(sim):
    """What format 2 added. It too ends on a failed check that is left open."""
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    await rogue("v20", pool="5", specialty=True, note="Climb")
    await rogue("roll", dice="4d6kh3+1dF", note="Strength")
    note = await rogue("note", text="The door **groans**. ||It is awake.||", as_="Fox")
    await rogue.fill(note, "Correct", text="The door **sighs**.\nNobody moves.")
    await gm.fill(await gm("event"), "Narrate it", text="The tide turns")
    await gm("table upload", name="Mood", file=("mood.csv", b"2d6,Mood\n2-6,Grim\n7-12,Glad"))
    await gm("table roll", name="Mood")
    await gm("table remove", name="Mood")
    await gm("game set", coop=False, fate="Condensed", remind=48)
    await gm("character set", name="Shade", skills="Will +5", stunts="Chill +2", hidden=True)
    await gm("character set", name="Thugs", mook="Fair", mob=3)
    await rogue("character set", name="Kit", skills="Stealth +1", notes="A lantern")
    for options in ({"shifts": 1}, {"boxes": 5}, {"clear": True}):
        await rogue("character stress", name="Kit", **options)
    for options in ({"text": "Singed"}, {"rename": "Bandaged"}, {"clear": True}):
        await rogue("character consequence", name="Kit", **options)
    await gm("character stress", name="Thugs", shifts=2)
    await gm("character stress", name="Thugs", bring_back=True)
    await gm("character set", name="Extra", skills="Fight +1")
    await gm("character set", name="Extra", notes="A walk-on part")
    await gm.press(await gm("character set", name="Extra", notes="none"), "Undo")
    await gm("character remove", name="Extra")
    await gm("aspect add", name="Fog", free_invokes=1)
    await gm("aspect remove", name="Fog")
    await gm("points give", player=rogue, character="Kit")
    await gm.press(await rogue("points compel", player=rogue, text="In debt"), "Approve")
    await rogue.press(await gm("request", skill="Good"), "Roll")
    await gm("conflict start", title="A scuffle")
    await gm("conflict end")
    await gm("conflict start", title="The stairs")
    await gm("conflict next", character="Fox")
    await rogue("roll4df", skill="Fight", target="Thugs", dice="++++")
    sim.dice.next("0000")
    blow = await gm("roll4df", skill="3", character="Warden", target="Owl", dice="1 1 1 0")
    await gm.fill(blow, "Invoke", aspect="Always wary")
    await scholar.press(blow, blow.buttons[0])
    await scholar.fill(blow, "Severe (6)", text="Broken wing")
    await rogue("points concede", character="Kit")
    made = await scholar("roll4df", skill="Lore", aspect="Loose step", dice="0000")
    await gm.fill(made, "Set difficulty (GM)", text="Fair")
    await scholar.press(made, "Accept")
    await scholar.press(made, "Keep my invokes to myself")
    await rogue("roll4df", skill="0", diff="1", dice="0000", note="Left open", secret=True)


async def play_format_3(sim):
    """The records that format 3 added."""
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    await gm.press(await rogue("fate", question="Is it true", d100=1), "Fits canon")
    await gm("game set", system="V20")
    await rogue.submit(await rogue("character edit", name="Mara"), sheet="Wits 3\nBlood 9/12")
    await rogue("character set", name="Mara", rename="Mara Voss")
    await rogue("counter", name="Blood", value="-1")
    await gm("counter", name="Alarm", value="1", max=4)
    await gm("counter", name="Doom", value="2", secret=True)
    await rogue.press(await rogue("v20", pool="Wits", need=30, dice="7 7 2"), "Give up")
    hit = await gm("v20", pool="2", dice="7 7", target="Mara Voss", damage=True)
    await rogue.press(hit, "Take it all")
    await rogue.press(await gm("request", skill="Wits", player=rogue), "Roll")
    await gm("game set", system="Fate")
    await gm("list add", kind="Threads", name="The heir", note="She lives", secret=True)
    item = await gm.pick(await gm("list show", kind="Threads"), "The heir")
    await gm.fill(item, "Edit", name="The lost heir", note="Last seen at sea")
    await gm("list add", kind="Threads", name="The storm")
    item = await gm.pick(await gm("list show", kind="Threads"), "The storm")
    await gm.fill(item, "Resolve", text="It blew over")
    await scholar("away")
    await rogue("roll4df", skill="0", diff="1", dice="0000", note="Left open")


async def play_format_4(sim):
    """The records that format 4 added."""
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    cost = await rogue("roll4df", skill="0", diff="1", dice="0000")
    await rogue.press(cost, "Succeed at a serious cost")
    await rogue.fill(cost, "Name the cost", text="A lost boot")
    await gm.press(cost, "Accept the cost")
    await scholar("roll", dice="d6")
    await gm("conflict next", character="Owl")
    await gm("request", skill="Fair")
    await scholar("away")
    await gm.fill(await gm("scene end", control="Mixed"), "Update lists", text_threads="Go home")
    await rogue("roll4df", skill="0", diff="1", dice="0000", note="Left open")


async def play_format_5(sim):
    """The records that format 5 added."""
    gm, rogue = sim.gm, sim.rogue
    await gm("game set", keep_posts=True)
    await rogue.post("Fox waits. [[d6]] [[oracle]]")
    await gm.press(await gm("status"), "Pin")
    exceptional = await rogue("fate", question="Unread?", d100=2)
    sim.message_content = False
    await sim.restart()
    await gm.post("It is", exceptional)
    await gm("game set", post_rolls=False, system="V20")
    await rogue("character set", name="Ash", skills="Ghoul; Dexterity 2, Brawl 1; Jab = dex+brawl")
    jab = await rogue("v20", pool="Jab", dice="5 5 2", target="Ash", character="Ash", auto=1)
    await gm.fill(jab, "Change difficulty", text="5")
    await rogue.press(jab, "Don't resist")
    await rogue.press(jab, "No damage")
    await rogue("roll", dice="2x(d6r1+Brawl)*2")
    await gm("counter", name="Luck", value="1", character="party")
    await rogue("roll4df", skill="0", diff="1", dice="0000", note="Left open")
