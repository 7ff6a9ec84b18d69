"""Three exchanges against a named NPC and a mob. A test checks them, and the docs picture them."""

from bot.host.demo import CAST


async def play(sim):
    """Yields each stage's name, who is looking, and the message. Each hand-off takes a day."""
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    for who, sheet in CAST:
        await {"GM": gm, "Rogue": rogue, "Scholar": scholar}[who]("character set", **sheet)
    await gm("scene start", title="The sunken vault")

    async def tomorrow():
        await sim.restart(days=1)

    await gm("conflict start", title="The vault door")
    fight = await gm("conflict add", character="Warden; Thugs", zone="At the door")
    yield "start", gm, fight
    await gm.pick(fight, "Warden")

    # Exchange 1.
    sim.dice.next("+000")
    halberd = await gm("roll4df", skill="Fight", target="Owl", note="The halberd swings")
    await gm.pick(halberd, "Owl")
    yield "attack", scholar, halberd
    await tomorrow()
    yield "pending", scholar, await scholar("pending")
    sim.dice.next("+-00")
    await scholar.press(halberd, "Defend with Athletics (+2)")
    yield "absorb", scholar, halberd
    await scholar.press(halberd, "Physical stress: box 2")
    sim.dice.next("+000")
    hinge = await scholar("roll4df", skill="Lore", diff="Fair", aspect="Rusted armour")
    await scholar.press(hinge, "Accept")
    yield "advantage", scholar, hinge
    await scholar.pick(hinge, "Fox")
    await tomorrow()
    sim.dice.next("+000", "-000")
    sweep = await rogue("roll4df", skill="Fight", target="Thugs")
    yield "mob", rogue, sweep
    await rogue.pick(sweep, "Thugs")
    await tomorrow()
    sim.dice.next("-000")
    clubs = await gm("roll4df", skill="Fight", target="Fox")
    await gm.pick(clubs, "Fox")

    # Exchange 2.
    await tomorrow()
    sim.dice.next("0000")
    await rogue.press(clubs, "Defend with Fight (+4)")
    sim.dice.next("+000")
    thrust = await rogue("roll4df", skill="Fight", target="Warden", note="Under the arm")
    await rogue.fill(thrust, "Invoke", aspect="Rusted armour")
    await rogue.fill(thrust, "Invoke", aspect="Quick blade")
    await rogue.pick(thrust, "Warden")
    await tomorrow()
    sim.dice.next("+000")
    await gm.press(thrust, "Defend with Fight (+3)")
    await gm.fill(thrust, "Moderate (4)", text="Cracked visor")
    await gm.press(thrust, "Physical stress: box 1")
    yield "hit", gm, thrust
    sim.dice.next("--00")
    threat = await gm("roll4df", skill="Provoke", target="Owl")
    await gm.pick(threat, "Owl")
    yield "status", gm, await gm("status")
    await tomorrow()
    sim.dice.next("0000", "+000", "-000")
    await scholar.press(threat, "Defend with Will (+3)")
    bolt = await scholar("roll4df", skill="Shoot", target="Thugs", stunt="Dead eye")
    await scholar.pick(bolt, "Fox")

    # Exchange 3.
    await tomorrow()
    sim.dice.next("++00")
    finish = await rogue("roll4df", skill="Fight", target="Warden")
    await rogue.fill(finish, "Invoke", aspect="Cracked visor")
    await tomorrow()
    sim.dice.next("--00")
    await gm.press(finish, "Defend with Fight (+3)")
    await gm.press(finish, "Taken out")
    yield "out", gm, finish
    yield "end", gm, await gm("conflict end")
