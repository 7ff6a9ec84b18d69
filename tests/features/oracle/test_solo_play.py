"""What a run of questions, and the lists that it points at, need with no notebook."""

import pytest

from bot.rules import meaning


@pytest.mark.parametrize("topic", meaning.TOPICS)
def test_each_word_list_has_a_hundred_different_entries(topic):
    assert len({row.text for row in meaning.words(topic).rows}) == 100


async def test_a_games_own_table_wins_over_a_word_list(sim, gm):
    sim.dice.next(1, 100)
    assert (await gm("meaning", table="places")).title == "Abandoned camp · Wreck"
    await gm("table upload", name="Places", file=("p.txt", b"1-2 Moon"))
    assert (await gm("meaning", table="Places")).title == "Moon · Moon"


async def test_where_everyone_narrates_an_answer_leads_to_the_next(sim, gm):
    assert "Ask another" not in (await gm("fate", question="Q", d100=40)).buttons
    solo = sim.dm()
    shown = await solo("fate", question="Is it dark", d100=40)
    await sim.restart(days=2)
    sim.dice.next(40)
    await solo.fill(shown, "Ask another", text="Is it cold", odds="Likely")
    await solo.press(shown, "Meaning")
    assert sim.lines()[-2].startswith("Fate: Is it cold? Odds: Likely.")
    assert sim.lines()[-1].startswith("Meaning: Actions.")


async def test_threads_are_on_the_status_card_and_go_several_at_a_time(gm):
    await gm("list add", kind="Threads", name="Find the key; Pay the debt; Get home")
    gone = await gm("list remove", kind="Threads", name="Find the key; Get home")
    assert gone.title == "Removed 2 items from Threads"
    assert "Open threads\nPay the debt" in (await gm("status")).text


async def test_the_recap_names_an_added_npc_and_whoever_wrote_as_another(sim, gm, rogue, scholar):
    sim.dice.next(30)
    await gm.fill(await gm("event"), "Add the NPC", text="Mira; Tam")
    await rogue("note", text="The door opens.", as_="GM")
    told = (await scholar("recap")).text
    assert "New characters: Mira; Tam." in told and "**GM** (Rogue)" in told
