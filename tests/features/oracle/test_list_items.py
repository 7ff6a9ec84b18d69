"""Notes, names and endings of threads and listed characters."""

from tests.support.archives import erase, export, forget, load

NPC_ACTION, CLOSE_A_THREAD = 20, 54


async def opened(player, name):
    return await player.pick(await player("list show"), name)


async def test_an_event_shows_the_note_and_keeps_the_secret(sim, gm, rogue):
    await gm("list add", kind="Characters", name="Mira", note="Runs the ferry")
    told = await gm("list add", kind="Characters", name="Mira", note="A zebra", secret=True)
    assert told.private and "Mira · *Runs the ferry*" in (await gm("list show")).text
    sim.dice.next(NPC_ACTION)
    event = await gm("event")
    await gm.fill(event, "Narrate it", text="She rows off")
    assert "Runs the ferry" in event.text and "zebra" not in event.text
    await sim.restart(days=3)
    mine, theirs = await gm.press(event, "Notes"), await rogue.press(event, "Notes")
    assert mine.private and "**Secret:** A zebra" in mine.text and "Weight 1" in mine.text
    assert "zebra" not in theirs.text and theirs.buttons == []
    for form in ("JSON", "CSV", "HTML"):
        file = await export(rogue, form)
        assert b"zebra" not in file and b"Runs the ferry" in file


async def test_a_new_items_secret_note_is_not_one_tap_away(gm):
    shown = await gm("list add", kind="Threads", name="The heir", note="zebra", secret=True)
    assert shown.card.title == "Added The heir to Threads" and "zebra" not in shown.card.text
    assert "by itself" in (await gm("list add", kind="Threads", name="A; B", note="x")).refusal
    assert "Only a note" in (await gm("list add", kind="Threads", name="A", secret=True)).refusal


async def test_a_private_threads_note_stays_there(sim, gm, rogue):
    await gm("list add", kind="Threads", name="The heir")
    inside = sim.thread(gm, rogue, private=True)
    await gm.at(inside)("list add", kind="Threads", name="The heir", note="zebra")
    assert "zebra" in (await opened(rogue.at(inside), "The heir")).text
    assert "zebra" not in (await opened(rogue, "The heir")).text + (await gm("list show")).text


async def test_a_form_saves_only_what_it_changed(sim, gm):
    await gm("list add", kind="Characters", name="The stranger", note="Tall")
    page = await opened(gm, "The stranger")
    form = await gm.press(page, "Edit")
    await gm.fill(page, "Edit", note="Short", secret="zebra")
    assert (await gm.submit(form, name="Mira", weight="3")).title.endswith("is now called Mira")
    now = await gm("character show", name="mira")
    assert now.private and all(each in now.text for each in ("Short", "zebra", "Weight 3"))
    assert "Added The stranger" in (await gm("history", character="Mira")).text
    assert "changes nothing" in (await gm.fill(page, "Edit")).refusal
    await gm("list add", kind="Characters", name="Tam")
    assert "You wrote: Long" in (await gm.fill(page, "Edit", name="tam", note="Long")).refusal


async def test_notes_on_a_listed_person_make_no_sheet(sim, gm, rogue):
    await gm("list add", kind="Characters", name="Mira")
    await gm("character set", name="Mira", notes="Runs the ferry")
    assert "Only a GM" in (await rogue("character set", name="Mira", notes="Mine")).refusal
    assert not sim.sql("SELECT 1 FROM pieces WHERE key LIKE 'character/%'")
    shown = await rogue("character show", name="Mira")
    assert not shown.private and "Runs the ferry" in shown.text
    assert await rogue.suggestions("character show", "name") == ["Mira"]
    assert b"**Mira**: Runs the ferry" in await export(rogue, "Markdown")


async def test_the_journal_tells_how_threads_opened_and_ended(sim, gm):
    await gm("list add", kind="Threads", name="The key", note="It is brass")
    await gm("list add", kind="Threads", name="The key")
    page = await opened(gm, "The key")
    form = await gm.press(page, "Resolve")
    assert (await gm.fill(page, "Resolve", text="It was in the well")).title == "Resolved: The key"
    assert "You wrote: Twice" in (await gm.submit(form, text="Twice")).refusal
    journal = (await export(gm, "Markdown")).decode()
    assert "New thread: The key. It is brass." in journal and "weight" not in journal
    assert "Resolved: The key. It was in the well." in journal
    await gm("entry void", number=4, reason="Not yet")
    assert "It is brass" in (await opened(gm, "The key")).text


async def test_an_old_event_closes_a_renamed_thread(sim, gm):
    await gm("list add", kind="Threads", name="The key")
    sim.dice.next(CLOSE_A_THREAD)
    event = await gm("event")
    await gm.fill(await opened(gm, "The key"), "Edit", name="The brass key")
    await gm("list add", kind="Threads", name="The key")
    await gm.fill(event, "Close the thread")
    assert sim.lines()[-1] == "List: Resolved: The brass key."


async def test_notes_are_imported_and_forgotten(sim, gm, rogue):
    await gm("game set", coop=True)
    await rogue("list add", kind="Threads", name="The key", note="A zebra has it", secret=True)
    file = await export(gm, secrets=True)
    await erase(gm)
    await load(gm, file)
    assert "zebra" in (await opened(rogue, "The key")).text
    assert "zebra" not in (await opened(sim.scholar, "The key")).text
    await forget(rogue)
    assert b"zebra" not in await export(gm, secrets=True)


async def test_each_keeps_their_own_secret_and_a_reveal_joins_the_note(sim, gm, rogue):
    await gm("game set", coop=True)
    await gm("list add", kind="Characters", name="Mira", note="Tall.")
    await rogue("list add", kind="Characters", name="Mira", note="A spy.", secret=True)
    await gm("list add", kind="Characters", name="Mira", note="A ghost.", secret=True)
    await rogue("entry reveal", number=4)
    await gm("character set", name="Mira", skills="Fight +2")
    page = await gm.press(await gm("character show", name="Mira"), "Notes")
    fields = (await gm.press(page, "Edit")).fields
    assert (fields["note"]["value"], fields["secret"]["value"]) == ("Tall. A spy.", "A ghost.")


async def test_lowering_several_weights_is_not_called_removal(gm):
    await gm("list add", kind="Threads", name="A; B; A; B")
    lowered = await gm("list remove", kind="Threads", name="A; B", one_weight=True)
    assert lowered.title == "Lowered 2 items in Threads"
