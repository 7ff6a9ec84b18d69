"""Who may act for an NPC who has no sheet."""


async def test_a_nameless_npc_is_run_by_whoever_added_it_while_the_game_is_coop(gm, rogue, scholar):
    await gm("game set", coop=True)
    await rogue("character set", name="Fox")
    await gm("conflict start")
    await rogue("conflict add", character="Rat")
    assert "Rat" in (await rogue("roll4df", skill="2", character="Rat")).text
    assert "Only a GM" in (await scholar("character stress", name="Rat", shifts=1)).refusal
    await gm("game set", coop=False)
    assert "Only a GM" in (await rogue("character stress", name="Rat", shifts=1)).refusal
    assert "Rat" in (await gm("character stress", name="Rat", shifts=1)).title
