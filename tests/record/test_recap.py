"""/recap."""

FAILING = {"skill": "0", "diff": "1", "dice": "0000"}


async def test_it_tells_what_was_missed_and_ends_with_what_waits(sim, gm, rogue, scholar):
    await gm("scene start", title="The docks")
    await rogue("oracle", question="Seen already")
    lock = await scholar("roll4df", note="Pick the lock", **FAILING)
    await gm("note", text="Rain **falls**.\n\n||A bell rings.||", as_="The ferryman")
    await scholar.fill(lock, "Invoke", text="Nimble")
    await gm("oracle", question="zebra", secret=True)
    await gm("oracle", question="Struck out")
    await gm("entry void", number=7, reason="Oops")
    await gm("scene end", control="In control", summary="They got away.")
    await gm("scene start", title="The vault", test=False)
    await gm("points compel", player=rogue, text="Greedy")
    await sim.restart(days=7)
    page = await rogue("recap")
    told = [
        "The docks",
        "Pick the lock",
        "Success",
        "Rain **falls**.\n\n||A bell rings.||",
        "They got away.",
        "Scene 2: The vault",
        "Waiting for you",
    ]
    assert page.private and sorted(told, key=page.text.index) == told
    assert page.text.count("Pick the lock") == 1
    assert not any(each in page.text for each in ("Seen already", "zebra", "Struck", "Failure"))
    await rogue.press(await rogue.press(page, page.buttons[0]), "Accept")
    assert sim.points(rogue) == 4


async def test_it_tells_what_became_of_older_rolls(gm, rogue, scholar):
    await gm("note", text="Once hidden", secret=True)
    attack = await rogue("roll4df", skill="1", dice="0000", action="Attack", vs=scholar)
    await rogue("oracle", question="Is it open")
    await scholar.fill(attack, "Defend", text="3", dice="0000")
    await gm.press(attack, "Settle (GM)")
    await gm("entry void", number=3, reason="Oops")
    await gm("entry reveal", number=1)
    page = await rogue("recap")
    assert page.numbers == [2, 3, 1] and "Once hidden" in page.text
    assert "begun earlier" in page.text and "~~ *(void)*" in page.text


async def test_with_nothing_new_it_offers_what_came_before(gm, rogue):
    assert "Nothing here yet" in (await rogue("recap")).text
    await gm("oracle", question="First")
    assert "from the beginning" in (await rogue("recap")).text
    await rogue("oracle", question="Second")
    page = await rogue("recap")
    assert "Nothing new since" in page.text and page.buttons == ["Earlier"]
    await rogue.press(page, "Earlier")
    assert page.numbers == [1, 2] and page.buttons == []


async def test_pages_lose_nothing_in_either_direction(sim, gm, rogue):
    await gm("request", player=rogue, skill="Good")
    words = [f"[w{n}]" for n in range(560)]
    for number in range(26):
        await gm("oracle")
        if number == 3:
            await gm("note", text=" ".join(words))

    async def read(label):
        pages = [(page.numbers, page.text)]
        while label in page.buttons:
            await rogue.press(page, label)
            pages.append((page.numbers, page.text))
        return pages

    page = await rogue("recap")
    assert "Something waits for you at the end" in page.text
    await sim.restart(days=1)
    forwards = await read("Next")
    assert ["Waiting for you" in text for _, text in forwards][-2:] == [False, True]
    for pages in (forwards, (await read("Earlier"))[::-1]):
        assert [n for numbers, _ in pages for n in numbers] == [*range(1, 29)]
        assert [w for _, text in pages for w in text.split() if w.startswith("[w")] == words
    await rogue.press(page, "Skip to the end")
    assert page.numbers[-1] == 28 and page.buttons == ["Open #1", "Earlier"]


async def test_it_tells_one_scene_without_removed_notes(gm, rogue):
    await gm("scene start", title="The sunken vault")
    asked = await rogue("oracle", question="Is it open")
    await gm.fill(asked, "Narrate it", text="It is ajar")
    await gm.fill(asked, "Edit narration", text="It swings wide")
    await rogue.fill(await rogue("note", text="Never mind"), "Remove")
    await gm("scene end", control="Mixed")
    await gm("scene start", title="Elsewhere", test=False)
    await rogue("oracle", question="Later")
    page = await rogue("recap", scene="vault")
    assert page.title == "Recap of scene 1" and "It swings wide" in page.text
    assert not any(each in page.text for each in ("ajar", "emoved", "Never", "Elsewhere", "Later"))


async def test_a_conflict_ends_after_its_rolls(gm, rogue, scholar):
    await gm("conflict start", title="The brawl")
    await rogue("roll", dice="d6", note="Seen already")
    await gm("conflict add", character="Thug")
    await gm("roll", dice="d6", note="A punch")
    await gm("conflict end")
    whole, missed = await scholar("recap"), await rogue("recap")
    assert (whole.numbers, missed.numbers) == ([1, 2, 4, 5], [4, 5])
    told = ["The brawl begins.", "A punch", "The brawl is over"]
    assert sorted(told, key=whole.text.index) == told and whole.text.count("is over") == 1
    await gm("entry void", number=5, reason="Not yet")
    assert "is over" not in (await scholar("recap")).text + (await rogue("recap")).text
