"""Two players and a GM's NPC trade blows with `vs`, and both sides accept each."""


async def play(sim):
    """Yields each stage's name, who is looking, and the message."""
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    await rogue(
        "character set", name="Fox", skills="Fight Good, Athletics +2", aspects="Quick blade"
    )
    await scholar("character set", name="Owl", skills="Great (+4): Lore", aspects="Always wary")
    await gm("character set", name="Warden", skills="Fight +3, Athletics +2")

    async def tomorrow():
        await sim.restart(days=1)

    sim.dice.next("+-00")
    advantage = await scholar("roll4df", skill="Lore", diff="Fair", aspect="Weak hinge")
    await tomorrow()
    await scholar.press(advantage, "Accept")
    yield "advantage", scholar, advantage

    sim.dice.next("+000")
    blow = await gm(
        "roll4df", skill="Fight", action="Attack", vs=scholar, note="The halberd swings"
    )
    yield "attack", scholar, blow
    await tomorrow()
    yield "pending", scholar, await scholar("pending")
    sim.dice.next("++00")
    await scholar.fill(blow, "Defend", text="Average")
    assert blow.title == "Success (+1 shift) for Warden, so far"
    await tomorrow()
    await scholar.fill(blow, "Invoke", aspect="Always wary")
    assert blow.title == "Failure (-1 shift) for Warden, so far"
    yield "invoke", scholar, blow
    for player in (scholar, gm):
        await tomorrow()
        await player.press(blow, "Accept")

    sim.dice.next("+000", "+-00")
    riposte = await rogue("roll4df", skill="Fight", action="Attack", vs=gm, note="Under the arm")
    await tomorrow()
    await gm.fill(riposte, "Defend", text="Athletics")
    await tomorrow()
    await rogue.fill(riposte, "Invoke", aspect="Quick blade")
    yield "style", rogue, riposte
    for player in (rogue, gm):
        await tomorrow()
        await player.press(riposte, "Accept")
    await gm.fill(riposte, "Apply the hit", harm="Physical stress")
    await tomorrow()
    await gm.fill(riposte, "Apply the hit", harm="A consequence", text="Cracked visor")
    yield "hit", gm, riposte
    yield "sheet", gm, await gm("character show", name="Warden")
