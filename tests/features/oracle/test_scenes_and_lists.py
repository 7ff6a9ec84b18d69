import pytest

WEATHER = ("weather.csv", b'd6,Weather\n1-3,Sun\n4-5,"Rain, heavy"\n6,Snow\n')


async def test_an_event_falls_on_a_list_by_weight_and_shows_its_dice(sim, gm):
    for name in ("Captain", "Smuggler", "smuggler"):
        await gm("list add", kind="Characters", name=name)
    sim.dice.next(10, 2, 1, 100)
    shown = await gm("event")
    assert shown.title == "NPC Action: Smuggler"
    assert "Event: NPC Action (d100: 10). Character: Smuggler (d3: 2). Meaning: " in shown.text
    assert "(d100: 1), " in shown.text and "(d100: 100)." in shown.text


async def test_an_empty_list_makes_it_current_context(sim, gm):
    sim.dice.next(40)
    shown = await gm("event", secret=True)
    assert shown.private and shown.title == "Current Context" and "Threads is empty" in shown.text


async def test_the_focus_table_follows_the_ruleset(sim, gm):
    await gm("game set", ruleset="Mythic 2e")
    sim.dice.next(10)
    assert (await gm("event")).title == "Ambiguous Event"


async def test_a_three_scene_solo_game_in_a_dm(sim):
    solo = sim.dm()
    assert "No scene is running" in (await solo("scene end", control="Mixed")).refusal
    await solo("list add", kind="Threads", name="Find the key")
    first = await solo("scene start", title="The docks")
    assert "not tested" in first.text and sim.dice.rolled == 0
    assert "still running" in (await solo("scene start", title="Too soon")).refusal
    sim.dice.next(22, 30)
    await solo.fill(await solo("fate", question="Is anyone here"), "Add the NPC", text="Ferryman")
    assert (await solo("scene end", control="Out of control")).title.endswith("chaos is now 6")

    await sim.restart(days=2)
    sim.dice.next(5, 8, 1, 2, 9, 6)
    second = await solo("scene start", title="The ferry")
    assert second.title == "Altered: The ferry"
    assert "**Remove a character · Add an object**" in second.text
    await solo.press(await solo("roll4df", skill="0", diff="9", note="Row"), "Fail")
    assert "Chaos stays at 6" in (await solo("scene end", control="Mixed")).text

    sim.dice.next(54, 1)
    third = await solo("scene start", title="The vault", d10=6)
    assert third.title == "Interrupt: The vault" and "Close A Thread: Find the key" in third.text
    await solo.fill(third, "Close the thread")
    await solo("scene end", control="In control")

    assert (await solo("chaos show")).title == "Chaos is 5" and "Narrate it" in third.buttons
    lists = (await solo("list show")).text
    assert "Ferryman" in lists and "Find the key" not in lists
    assert await solo.suggestions("history", "scene") == ["3", "2", "1"]
    for scene in ("2", "the FERRY"):
        assert (await solo("history", scene=scene)).numbers == [11, 9, 8]
    assert "no scene called" in (await solo("history", scene="4")).refusal
    assert (await solo("scene start", title="Home", d10=6)).title == "As expected: Home"


async def test_two_gms_ending_a_scene_move_chaos_once(sim, gm):
    other = sim.join("Other GM", roles=[sim.role("Storyteller")])
    await gm("scene start", title="One")
    async with sim.at_once():
        await gm("scene end", control="Out of control")
        late = await other("scene end", control="Out of control")
    assert "already ended" in late.refusal and (await gm("chaos show")).title == "Chaos is 6"


async def test_lists(sim, gm, rogue):
    thread = {"kind": "Threads", "name": "Escape"}
    assert "Only a GM" in (await rogue("list add", **thread)).refusal
    assert "is empty" in (await rogue("list roll", kind="Threads")).refusal
    for _ in range(3):
        await gm("list add", **thread)
    assert "already has weight 3" in (await gm("list add", **thread)).refusal
    assert "Escape (weight 3)" in (await rogue("list show", kind="Threads")).text
    assert (await rogue("list roll", kind="Threads")).title == "Escape"
    assert await gm.suggestions("list remove", "name", kind="Characters") == []
    assert await gm.suggestions("list remove", "name", kind="Threads") == ["Escape"]
    assert "Did you mean Escape" in (await gm("list remove", kind="Threads", name="Escap")).refusal
    await gm("list remove", **thread)
    assert "Empty" in (await rogue("list show", kind="Threads")).text


async def test_a_full_list_refuses_more_and_shows_in_pages(gm):
    for number in range(200):
        await gm("list add", kind="Threads", name=f"{number:*>100}")
    assert "200 items" in (await gm("list add", kind="Threads", name="More")).refusal
    assert (await gm("list show")).buttons == ["Next"]


async def test_meaning(sim, rogue):
    shown = await rogue("meaning")
    assert len(shown.title.split(" · ")) == 2 and "Meaning: Actions." in shown.text
    assert (await rogue("meaning", table="descriptions", secret=True)).private
    assert "Did you mean Subjects" in (await rogue("meaning", table="Subject")).refusal


async def test_an_own_table_from_upload_to_removal(sim, gm, rogue):
    assert "Only a GM" in (await rogue("table upload", name="Weather", file=WEATHER)).refusal
    shown = await gm("table upload", name="Weather", file=WEATHER)
    assert shown.title == "Added Weather: d6, 3 rows" and "4-5: Rain, heavy" in shown.text
    sim.dice.next(6)
    assert "Table: Weather. Snow (d6: 6)." in (await rogue("table roll", name="weather")).text
    for role in ("Event focus", "Actions"):
        await gm("table use", name="Weather", as_=role)
    assert "used as Event focus and Actions" in (await rogue("table list")).text
    sim.dice.next(1, 4)
    assert "Event: Sun (d6: 1). Meaning: Rain, heavy (d6: 4), " in (await gm("event")).text
    assert await gm.suggestions("table use", "name") == ["Built-in", "Weather"]
    assert (await gm.suggestions("meaning", "table"))[-1] == "Weather"
    sim.dice.next(1, 6)
    assert (await gm("meaning", table="Weather")).title == "Sun · Snow"
    await gm("table use", name="built-in", as_="Actions")
    assert (
        "Back to the built-in table for Event focus."
        in (await gm("table remove", name="Weather")).text
    )
    assert "(d100: " in (await gm("event")).text
    assert "no table called" in (await rogue("table roll", name="Weather")).refusal


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"1. Sun\n3. Rain\n", "Row 2"), (b"\x89PNG\r\n\x1a\n", "a picture"), (None, "over 10 MiB")],
)
async def test_a_bad_upload_leaves_the_old_table(gm, data, cause):
    await gm("table upload", name="Weather", file=WEATHER)
    file = ("new.csv", data or b"x" * (10 * 2**20 + 1))
    assert cause in (await gm("table upload", name="Weather", file=file)).refusal
    assert "d6, 3 rows" in (await gm("table list")).text


async def test_the_longest_event_still_fits(gm):
    await gm("table upload", name="*" * 100, file=("long.txt", b"*x" * 250))
    for role in ("Event focus", "Actions", "Subjects"):
        await gm("table use", name="*" * 100, as_=role)
    shown = await gm("fate", question="_" * 500, d100=11)
    assert "_" * 500 in shown.text and (await gm("history")).numbers[0] == 5


async def test_fifty_tables_is_the_limit(gm):
    many = "".join(f"## T{number}\n1. Sun\n2. Rain\n" for number in range(50)).encode()
    await gm.press(await gm("table upload", name="T", file=("many.md", many)), "Save all 50")
    assert "up to 50 tables" in (await gm("table upload", name="More", file=WEATHER)).refusal
    assert (await gm("table upload", name="T1", file=WEATHER)).title.startswith("Replaced")
