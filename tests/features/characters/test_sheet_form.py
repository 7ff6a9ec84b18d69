"""/character edit."""

from bot import limits

BLOCK = """The Warden
High Concept: Keeper of the Salt Gate
Trouble: Owes the Crown
Skills: Great (+4) Fight, Good (+3) Will and Notice
Stunts:
- Shield Wall: +2 to defend a doorway.
Physical stress: [1][1][1][1]
Mental stress: [1][1]
Consequences: mild, moderate
Refresh: 2
Size: large
Extras: a ring of keys"""


def edited(form, old, new):
    assert old in form.fields["sheet"]["value"]
    return form.fields["sheet"]["value"].replace(old, new)


async def test_a_pasted_block_makes_a_character_and_is_answered_with_the_sheet(sim, rogue):
    form = await rogue("character edit")
    await sim.restart(days=2)
    card = await rogue.submit(form, sheet=BLOCK)
    assert card.title == "Created The Warden" and sim.points(rogue) == 2
    for said in (
        "**Aspects**\nKeeper of the Salt Gate\nOwes the Crown",
        "Good (+3): Will, Notice",
        "Shield Wall +2",
        "Physical: `[ ]` `[ ]` `[ ]` `[ ]`",
        "Free slots: mild, moderate\n",
        "they are in the notes:\n“Size: large”",
    ):
        assert said in card.text
    assert "Extras: a ring of keys" in (await rogue("character show")).text


async def test_the_form_is_prefilled_and_changes_only_what_was_typed(rogue):
    await rogue("character set", name="Fox", skills="Will +1", aspects="*Yawn*", notes="A bow")
    form = await rogue.press(await rogue("character show"), "Edit")
    assert form.fields["notes"]["value"] == "A bow"
    assert "changes nothing" in (await rogue.submit(form)).text
    form = await rogue("character edit")
    await rogue("character stress", shifts=1, track="Mental")
    await rogue("character set", name="Fox", aspects="Wide awake")
    card = await rogue.submit(form, sheet=edited(form, "Will +1", "Will +3"), notes="A bow\n\nRope")
    assert "Dropped" not in card.text
    sheet = (await rogue("character show")).text
    assert "*Yawn*\nWide awake" in sheet and "A bow\n\nRope" in sheet
    assert "Mental: `1[x]` `2[ ]` `3[ ]` `4[ ]`" in sheet


async def test_a_part_changed_meanwhile_is_not_overwritten_and_the_text_comes_back(gm, rogue):
    await rogue("character set", name="Fox", skills="Will +1")
    form = await rogue("character edit")
    await gm("character set", name="Fox", skills="Will +2")
    answer = await rogue.submit(form, sheet=edited(form, "Will +1", "Lore +4"))
    assert "Fox's skills changed while that form was open" in answer.text
    assert "Lore +4" in answer.text and all(each.ephemeral for each in answer.messages)
    assert "Fair (+2): Will" in (await rogue("character show")).text


async def test_a_form_is_checked_again_when_it_is_sent(gm, rogue, scholar):
    await rogue("character set", name="Fox")
    given, new = await rogue("character edit"), await rogue("character edit", name="Owl")
    await gm("character set", name="Fox", owner=scholar)
    await scholar("character set", name="Owl")
    assert "Fox is Scholar's" in (await rogue.submit(given, sheet=BLOCK)).text
    assert "already has a sheet" in (await rogue.submit(new, sheet=BLOCK)).text
    removed = await scholar("character edit", name="Owl")
    await gm("character remove", name="Owl")
    assert "no longer in this game" in (await scholar.submit(removed, sheet=BLOCK)).text


async def test_a_paste_over_a_sheet_can_be_undone(rogue):
    await rogue("character set", name="Fox", skills="Lore +1")
    before = (await rogue("character show")).text
    unreadable = await rogue.submit(await rogue("character edit"), sheet="Dear diary\nIt rained.")
    assert "no aspects, skills or stunts" in unreadable.text
    asked = await rogue.submit(await rogue("character edit"), sheet=BLOCK)
    card = (await rogue.press(asked, "Replace the sheet")).follow_up
    assert "The name stays Fox" in card.text and "**Dropped:** Lore +1" in card.text
    await rogue.press(card, "Undo")
    assert (await rogue("character show")).text == before


async def test_a_mob_is_pasted_by_a_gm_alone(gm, rogue):
    block = "Rats\nSkilled (+2) at: Biting\nStress: O\nMob: 4"
    assert "Mob of 4" in (await gm.submit(await gm("character edit"), sheet=block)).text
    card = await rogue.submit(await rogue("character edit", name="Pets"), sheet=block)
    assert "Only a GM" in card.text and "Mob of" not in card.text


async def test_a_hidden_sheet_is_edited_privately(sim, gm):
    await gm("character set", name="The Warden", hidden=True)
    card = await gm.submit(await gm("character edit"), sheet=BLOCK)
    assert card.private and "Salt Gate" in card.text and "Salt Gate" not in str(sim.lines())


async def test_a_long_sheet_takes_several_boxes(gm):
    stunts = ";".join(f"Trick {n}: {'so ' * 90}on." for n in range(limits.STUNTS))
    await gm("character set", name="Asp", stunts=stunts)
    form = await gm("character edit")
    assert list(form.fields) == ["sheet", "sheet2", "notes", "ticks"]
    card = await gm.submit(form, notes="Short")
    assert "Trick 0" in card.text and "has the rest" in card.text


async def test_a_line_with_no_place_moves_from_the_notes_and_the_paste_can_be_undone(sim, rogue):
    block = "Ferryman\nOwes Mo a Boat\nOar Sweep: hits two\nSkills: Fight +2"
    card = await rogue.submit(await rogue("character edit"), sheet=block)
    assert {"Undo", "Edit"} <= set(card.buttons)
    await sim.restart(days=3)
    await rogue.pick(card, "Aspect: Owes Mo a Boat")
    await rogue.pick(card, "Stunt: Oar Sweep: hits two")
    assert "**Aspects**\nOwes Mo a Boat" in card.text and "__Oar Sweep__: hits two" in card.text
    assert "Notes" not in (await rogue("character show")).text
    await rogue.press(card, "Undo")
    assert "None." in (await rogue("character show")).text


async def test_an_old_card_neither_shows_a_sheet_hidden_since_nor_undoes_later_work(gm, rogue):
    block = "Ferryman\nOwes Mo a Boat\nSkills: Fight +2"
    card = await rogue.submit(await rogue("character edit"), sheet=block)
    await gm("character set", name="Ferryman", hidden=True, aspects="Zebra heart")
    moved = await rogue.pick(card, "Aspect: Owes Mo a Boat")
    assert "Zebra" not in card.text and moved.private
    assert "changed again" in (await rogue.press(moved, "Undo")).refusal


async def test_each_paste_makes_another_npc(gm, rogue, sheet):
    await gm.submit(await gm("character edit"), sheet="Warden\nFight +3")
    asked = await gm.submit(await gm("character edit"), sheet="Spy\nZebra +1")
    await gm.press(asked, "Make a new character")
    assert "Hidden sheet" in (await rogue("character show", name="Spy")).text
    await gm.submit(await gm("character edit"), sheet="Guard (Fair)")
    assert "Fight" in await sheet("Warden") and "2-shift hit" in await sheet("Guard (Fair)")


async def test_a_paste_under_another_name_asks_first(sim, sheet):
    solo = sim.dm()
    await solo("character set", name="Kit", skills="Lore 1")
    asked = await solo.submit(await solo("character edit"), sheet="Warden\nFight +3")
    await solo.press(asked, "Make a new character")
    assert "Lore" in (await solo("character show", name="Kit")).text
    assert "Fight" in (await solo("character show", name="Warden")).text


async def test_a_pool_of_traits_is_no_fate_skill(cast, rogue):
    assert "pick V20" in (await rogue.post("[[dex+stealth vs 7]]")).text
