"""/recap."""

from tests.support.archives import export
from tests.support.posts import add, post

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


async def test_posts_are_told_where_they_were_written_as_in_the_journal(sim, gm, rogue, scholar):
    await gm("scene start", title="The docks")
    written = [await post(rogue, f"[Post {n}]") for n in range(15)]
    await gm("oracle", question="Is it dark")
    written.append(await post(rogue, "[Late]"))
    await gm("scene end", control="Mixed")
    await gm("scene start", title="The vault", test=False)
    await scholar("oracle")
    for each in reversed(written):
        await add(rogue, each)
    order = [*(f"Post {n}]" for n in range(15)), "Is it dark", "Late]"]

    async def read(page, label):
        pages = [page.text]
        while label in page.buttons:
            await scholar.press(page, label)
            pages.append(page.text)
        return "".join(pages if label == "Next" else pages[::-1])

    scene, journal = await scholar("recap", scene="1"), await export(gm, "HTML")
    for told in (await read(scene, "Next"), await read(scene, "Earlier"), journal.decode()):
        assert sorted(order, key=told.index) == order and told.count("[Post") == 15
    assert "Post" not in (await scholar("recap", scene="2")).text
    # They were written before Scholar's last roll, but added since.
    assert (await read(await scholar("recap"), "Next")).count("[Post") == 15


async def test_a_corrected_note_is_told_again(gm, rogue):
    note = await gm("note", text="The door is red")
    await rogue("oracle")
    await gm.fill(note, "Correct", text="The door is blue")
    told = (await rogue("recap")).text
    assert "*(corrected)*\nThe door is blue" in told and "is red" not in told
    assert "/entry show" in (await gm.fill(note, "Remove")).text
    assert "Nothing new" in (await rogue("recap")).text


async def test_answering_the_ping_first_loses_nothing(sim, gm, rogue, scholar):
    await rogue("oracle", question="Seen already")
    await gm("note", text="The tower falls")
    asked = await gm("request", player=rogue, skill="Good")
    await sim.restart(days=3)
    await rogue.press(asked, "Roll")
    await scholar("oracle")
    told = (await rogue("recap")).text
    assert "Before this visit" in told and "tower falls" in told and "Seen already" not in told
    assert "tower falls" in (await scholar("recap")).text
    await sim.wait(2 * 60 * 60)
    assert "tower falls" not in (await rogue("recap")).text
