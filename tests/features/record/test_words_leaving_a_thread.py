"""Words go no further than where they were typed, unless the person is told first."""

import pytest

from bot.store import schema
from tests.support.archives import export


async def seen_by_all(sim, player):
    """All that the channel's cards and a player's export hold."""
    cards = (
        str(each.embeds)
        for each in sim.env.backend.messages[sim.channel.id].values()
        if not each.flags & 64
    )
    return f"{' '.join(cards)} {await export(player)}".lower()


async def test_a_reveal_in_a_private_thread_is_for_that_thread_alone(sim, gm, rogue, scholar):
    thread, other = (sim.thread(gm, rogue, private=True) for _ in range(2))
    await gm("oracle", question="A zebra", secret=True)
    assert not (await gm.at(thread)("entry reveal", number=1)).private
    assert "zebra" in (await rogue.at(thread)("history")).text
    assert "another private thread" in (await gm.at(other)("entry reveal", number=1)).refusal
    assert "zebra" not in (await scholar("history")).text + await seen_by_all(sim, scholar)


async def test_a_voids_reason_stays_in_its_private_thread(sim, gm, rogue):
    await rogue("character set", name="Fox")
    conflict, thread = await gm("conflict start"), sim.thread(gm, rogue, private=True)
    conceded = await rogue.at(thread)("points concede")
    roll = await rogue("oracle")
    for number in (conceded.number, roll.number):
        assert "zebra" in (await gm.at(thread)("entry void", number=number, reason="A zebra")).text
    assert "given in private" in conflict.text and roll.title.startswith("Void")
    assert "zebra" not in await seen_by_all(sim, rogue)


async def test_a_form_in_a_private_thread_says_when_its_words_will_leave(sim, gm):
    inside = gm.at(sim.thread(gm, private=True))
    public, private = await gm("event"), await inside("event")
    copy = await inside("entry show", number=public.number)
    for card, warned in ((copy, True), (private, False)):
        form = await inside.press(card, card.buttons[-1])
        assert ("outside this private thread" in str(form.result.modal)) == warned


async def test_a_card_that_withholds_what_was_typed_is_a_follow_up(sim, gm, rogue):
    sheet = {"skills": "Zebracraft +3", "aspects": "Grey; Zebra heart", "stunts": "Zebra kick +2"}
    await gm("character set", name="Shade", hidden=True, **sheet)
    roll = await gm("roll4df", skill="Zebracraft", stunt="Zebra kick", diff="2")
    assert "Zebracraft with Zebra kick" in roll.message.content and "Shade" in roll.card.text
    hurt = await gm("character consequence", name="Shade", text="Maimed", replaces="Zebra heart")
    assert "Maimed" in hurt.card.text and (await gm("odds", skill="Zebracraft")).private
    await gm("entry void", number=roll.card.number, reason="A slip")
    assert roll.card.title.startswith("Void") and "zebra" not in await seen_by_all(sim, rogue)
    assert not (await rogue("roll4df", skill="3")).private


async def test_a_gms_new_npc_is_hidden_unless_they_clear_the_box(sim, gm, rogue):
    async def paste(player, name, **ticks):
        form = await player("character edit", name=name)
        return await player.submit(form, sheet=f"Skills: {name}craft +3", **ticks)

    assert (await paste(gm, "Zebra")).private and "zebracraft" not in await seen_by_all(sim, rogue)
    assert "Guardcraft" in (await paste(gm, "Guard", ticks=["npc"])).text
    await paste(gm, "Hero", ticks=[])
    assert "fate points" in (await rogue("character show", name="Hero")).text
    assert "ticks" not in (await rogue("character edit", name="Fox")).fields
    late = await gm("character edit", name="Guard")
    await gm("character set", name="Guard", hidden=True)
    await gm.submit(late, notes="A zebracraft tutor")
    assert "zebracraft" not in await seen_by_all(sim, rogue)


async def test_a_hidden_sheet_stays_out_of_an_export_once_it_is_removed(gm, rogue):
    await gm("character set", name="Shade", notes="A zebra")
    await gm("character stress", name="Shade", shifts=1)
    await gm("character set", name="Shade", hidden=True)
    await gm("character remove", name="Shade")
    assert b"zebra" not in await export(rogue)
    await gm("character set", name="Shade", notes="Another altogether")
    assert b"zebra" not in await export(rogue) and b"Another altogether" in await export(rogue)


async def test_voiding_the_hiding_of_a_sheet_shows_nothing_added_since(sim, gm, rogue):
    await gm("character set", name="Shade", notes="Grey")
    await gm(
        "entry void",
        number=(await gm("character set", name="Shade", hidden=True)).number,
        reason="A slip",
    )
    assert "Grey" in (await rogue("character show", name="Shade")).text
    hiding = await gm("character set", name="Shade", hidden=True)
    await gm("character set", name="Shade", notes="A zebra")
    assert "stays hidden" in (await gm("entry void", number=hiding.number, reason="A slip")).text
    await rogue("character show", name="Shade")
    assert "zebra" not in await seen_by_all(sim, rogue)


async def test_invoking_a_hidden_aspect_warns_first(sim, gm, rogue):
    await gm("character set", name="Shade", skills="Fight +1", aspects="Zebra heart", hidden=True)
    card = (await gm("roll4df", skill="Fight")).card
    form = await gm.press(card, "Invoke")
    assert form.fields["aspect"]["options"][0]["description"].startswith("Hidden!")
    assert "would show it" in (await gm.submit(form, text="zebra heart")).refusal
    assert "zebra" not in await seen_by_all(sim, rogue)
    await gm.fill(card, "Invoke", aspect="Zebra heart")
    assert "Zebra heart" in card.text


def test_a_start_removes_the_half_written_backup_of_a_killed_upgrade(tmp_path):
    schema.prepare(tmp_path / "fatebot.db")
    for name in (".fatebot.db.format-1.bak.77.part", ".fatebot.db.format-1.bak.77.part-journal"):
        (tmp_path / name).write_text("A zebra")
    schema.prepare(tmp_path / "fatebot.db")
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character set", {"name": "Spy", "notes": "A zebra"}),
        ("character consequence", {"name": "Guard", "text": "A zebra"}),
        ("list add", {"kind": "Threads", "name": "A zebra"}),
    ],
)
async def test_a_command_that_would_share_a_threads_words_asks_first(
    sim, gm, rogue, command, options
):
    await gm("character set", name="Guard")
    inside = gm.at(sim.thread(gm, private=True))
    cancelled, asked = await inside(command, **options), await inside(command, **options)
    assert "The whole game can read" in asked.refusal and len(sim.lines()) == 1
    await inside.press(cancelled, "Cancel")
    assert "zebra" not in await seen_by_all(sim, rogue)
    await sim.restart(days=30)
    save = asked.button_id("Save it for everyone")
    await inside.press_id(asked, save)
    assert "no longer open" in (await inside.press_id(asked, save)).refusal
    assert "zebra" in await seen_by_all(sim, rogue) and len(sim.lines()) == 2


async def test_a_reveal_takes_no_secret_into_a_thread_without_its_roller(sim, gm, rogue):
    thread = sim.thread(gm, rogue, private=True)
    await rogue("oracle", secret=True)
    assert "its reader may not be" in (await gm.at(thread)("entry reveal", number=1)).refusal
    assert "belongs to this thread" in (await rogue.at(thread)("entry reveal", number=1)).text
