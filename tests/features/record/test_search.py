"""Finding a roll in /history."""

FAILING = {"skill": "0", "diff": "1", "dice": "0000"}


async def found(player, /, **options):
    return (await player("history", **options)).numbers


async def test_words_match_in_any_order_anywhere_in_a_roll_which_shows_its_ending(rogue):
    shown = await rogue("roll4df", note="Pick the lock", **FAILING)
    await rogue("roll4df", note="Pick a pocket", **FAILING)
    await rogue.fill(shown, "Invoke", text="Nimble fingers")
    for words in ("pick lock", "LOCK, pick?", "nimble lock", "fingers", "“the lock”"):
        assert await found(rogue, search=words) == [1], words
    assert await found(rogue, search='"pick lock"') == []
    page = await rogue("history", search="pick lock")
    assert "Success" in page.text and "Failure" not in page.text
    assert "Invoke: Nimble fingers" in (await rogue("history", search="nimble")).text
    assert await found(rogue, search="lock", player=rogue) == [1]
    assert await found(rogue, search="lock", kind="Points") == [3]


async def test_all_of_a_note_is_searched_but_its_spoilers(rogue):
    note = await rogue("note", text="The road is long. " * 30 + "A **heron** waits. ||A zebra.||")
    page = await rogue("history", search="heron road")
    assert page.numbers == [1] and "A heron waits" in page.text and "zebra" not in page.text
    assert await found(rogue, search="zebra") == []
    await rogue.fill(note, "Correct", text="A crane waits")
    assert (await found(rogue, search="heron"), await found(rogue, search="crane")) == ([], [1])


async def test_a_player_covers_what_was_done_for_or_to_them(gm, rogue, scholar):
    await gm.press(await gm("request", player=rogue, skill="Good", diff="0"), "Roll")
    await gm("points compel", player=rogue, text="Greedy")
    await gm("points give", player=rogue)
    await gm("points give", player=scholar)
    await scholar("roll4df", skill="1", action="Attack", vs=rogue)
    assert await found(gm, player=rogue) == [6, 4, 3, 1]
    assert await found(gm, player=rogue, kind="Points") == [4, 3]
    assert await found(gm, player=gm) == [5, 4, 3, 1]


async def test_a_character_is_found_by_part_of_a_name_and_after_removal(gm, rogue, scholar):
    await rogue("character set", name="Zoë the Fox", skills="Fight +1")
    await scholar("character set", name="Owl", skills="Lore +1")
    await rogue("roll4df", skill="Fight")
    await gm("character stress", name="Zoë the Fox", shifts=1)
    await gm("note", text="Hoot", as_="zebra", secret=True)
    assert await found(gm, character="fox") == [4, 3, 1]
    assert await found(gm, character="fox", player=gm) == [4]
    await rogue("character remove", name="Zoë the Fox")
    page = await gm("history", character="zoe the fox", kind="Check")
    assert (page.title, page.numbers) == ("History · Check · Zoë the Fox", [3])
    assert "no character called" in (await rogue("history", character="zebra")).refusal
    assert await found(gm, character="zebra", private=True) == [5]


async def test_points_include_invokes_and_refunds(gm, rogue):
    await gm("aspect add", name="Fog", free_invokes=1)
    shown = await rogue("roll4df", skill="0", diff="9", dice="0000")
    await rogue.fill(shown, "Invoke", text="Fog")
    await rogue.fill(shown, "Invoke", text="Nimble")
    await gm("entry void", number=4, reason="Oops")
    await gm("points give", player=rogue)
    assert (
        await found(gm, kind="Points") == await found(gm, kind="Points", player=rogue) == [6, 5, 4]
    )
    assert await found(gm, player=rogue) == [6, 5, 2]


async def test_a_page_says_where_it_is_and_an_empty_one_what_was_asked(gm, rogue):
    await gm("scene start", title="The sunken vault")
    for _ in range(11):
        await gm("fate", question="Is it far", d100=40, mode="Rule")
    page, footers = await gm("history", scene="vault"), []
    for label in ("Older", "Older", "Newer", "Newer", "Older"):
        footers.append(page.embed.footer.text)
        await gm.press(page, label)
    first, second = "Page 1 · #12 to #8", "Page 2 · #7 to #3"
    assert footers == [first, second, "Page 3 of 3 · #2 to #1", second, first]
    empty = await gm("history", kind="Check", player=rogue, scene="1", search="lock")
    assert "- kind: Check\n- player: Rogue\n- scene: 1\n- search: “lock”" in empty.text


async def test_filters_survive_a_restart_and_only_a_long_search_is_stored(sim, rogue):
    long = "the " + "très " * 20 + "old: gate"
    for _ in range(11):
        await rogue("note", text=long, as_="3: Fox")
        await rogue("note", text=long)
    short_page = await rogue("history", search="old: gate", character="3: Fox")
    assert sim.sql("SELECT * FROM searches") == []
    long_page = await rogue("history", search=long, character="3: Fox", player=rogue)
    await sim.restart(days=9)
    for page in (short_page, long_page):
        title = page.title
        assert "gate" not in page.embed.footer.text
        await rogue.press(page, "Older")
        assert page.title == title and page.numbers and all(number % 2 for number in page.numbers)
    sim.sql("DELETE FROM searches")
    assert "no longer stored" in (await rogue.press(long_page, "Newer")).refusal


async def test_a_character_with_no_sheet_is_found_by_part_of_a_name(gm, rogue):
    await rogue("note", text="Evening", as_="Old Tom")
    await gm("note", text="Boo", as_="Tom's ghost", secret=True)
    assert await found(rogue, character="tom") == [1]
    assert "no character called" in (await rogue("history", character="ghost")).refusal
    refusal = (await gm("history", character="tom", private=True)).refusal
    assert "fits 2 characters, such as Old Tom; Tom's ghost" in refusal


async def test_a_page_says_each_thing_once(gm, rogue):
    await gm("scene start", title="The docks")
    await rogue.fill(await rogue("roll4df", note="Pick the lock", **FAILING), "Invoke", text="Deft")
    await gm("scene end", control="Out of control")
    page = (await gm("history")).text
    assert page.count("Scene 1 ends") == page.count("Pick the lock") == 1
    assert "Pick the lock" in (await gm("history", search="lock", kind="Points")).text
    await gm("entry void", number=2, reason="Oops")
    assert "\n~~Check: Pick the lock" in (await gm("history", search="lock", kind="Void")).text
