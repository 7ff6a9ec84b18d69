"""Nothing is destroyed unasked, and an import says what it could not bring back."""

from tests.support.archives import erase, export, load
from tests.support.posts import add, post


async def test_adding_a_post_again_keeps_a_later_correction(sim, gm, rogue):
    message = await post(rogue, "I opne the door.")
    note = await add(rogue, message)
    await rogue.fill(note, "Correct", text="I open the door.")
    for player in (gm, rogue):
        assert "stays as it is" in (await add(player, message)).text
        assert sim.lines()[0] == "Note: Rogue: I open the door."
    await sim.wait(600)
    edited = await rogue.actor.edit(message, "I kick the door.")
    await add(gm, edited or message)
    assert sim.lines()[0] == "Note: Rogue: I kick the door."


async def upload(gm, rows):
    return await gm("table upload", name="Sky", file=("sky.txt", rows))


async def test_an_upload_over_a_table_can_be_undone_after_a_restart(sim, gm, rogue):
    assert not (await upload(gm, b"Sun\nSunny")).buttons
    await upload(gm, b"Rain\nRainy\nRaining")
    await sim.restart(days=30)
    card = await gm("entry show", number=2)
    undo = card.button_id("Undo")
    assert "Only a GM" in (await rogue.press(card, "Undo")).refusal
    await gm.press(card, "Undo")
    assert card.title == "Put back the earlier Sky" and not card.buttons
    assert (await gm("table roll", name="Sky")).title.startswith("Sun")
    assert "moved on" in (await gm.press_id(card, undo)).refusal
    assert "Imported" in (await load(gm.at(sim.new_channel()), await export(gm))).text


async def test_an_older_undo_does_not_destroy_a_newer_upload(sim, gm):
    await upload(gm, b"Sun\nSunny")
    second = await upload(gm, b"Rain\nRainy")
    await upload(gm, b"Fog\nFoggy")
    assert "moved on" in (await gm.press(second, "Undo")).refusal
    assert (await gm("table roll", name="Sky")).title.startswith("Fog")
    await gm("table remove", name="Sky")
    assert sim.sql("SELECT * FROM table_rows") == []


async def test_an_import_names_the_channels_to_link_again_and_a_lack_of_secrets(sim, gm):
    await gm("oracle", secret=True)
    for name in ("dice", "gone"):
        side = gm.at(sim.new_channel(name))
        await side.press(await side("game link", channel=gm.channel), "Link this channel")
    await side("game unlink")
    public, whole = await export(gm), await export(gm, secrets=True)
    for data, lacks_secrets in ((public, True), (whole, False)):
        await erase(gm)
        said = (await load(gm, data)).text
        assert "not linked now: #dice." in said and ("no secrets" in said) == lacks_secrets
