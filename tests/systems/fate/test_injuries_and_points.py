async def test_a_sheet_is_set_in_parts_and_rolled_from(sim, rogue):
    await rogue("character set", name="Fox", skills="Good (+3): Sneaky Fair: Quick, Clever")
    await rogue("character set", name="fox", aspects="In debt; Nimble", refresh=2)
    sheet = await rogue("character show")
    assert sheet.title == "Fox" and "Fair (+2): Quick, Clever" in sheet.text
    assert "In debt\nNimble" in sheet.text and "refresh 2" in sheet.text
    assert "Skill: Sneaky, Good (+3)" in (await rogue("roll4df", skill="sneaky")).text
    assert "Did you mean Sneaky?" in (await rogue("roll4df", skill="sneky")).refusal


async def test_unreadable_skills_name_the_fault_and_change_nothing(rogue):
    await rogue("character set", name="Fox", skills="Fight +1")
    assert (
        "Will has no rating"
        in (await rogue("character set", name="Fox", skills="Lore +2, Will")).refusal
    )
    assert "Average (+1): Fight" in (await rogue("character show")).text


async def test_only_the_owner_or_a_gm_controls_a_character(gm, rogue, scholar):
    await rogue("character set", name="Fox", skills="Fight +1")
    for command, options in (
        ("character set", {"name": "Fox", "refresh": 9}),
        ("character stress", {"name": "Fox", "shifts": 1}),
        ("character remove", {"name": "Fox"}),
        ("roll4df", {"skill": "Fight", "character": "Fox"}),
    ):
        assert "Fox is Rogue's" in (await scholar(command, **options)).refusal
    assert "Character: Fox." in (await gm("roll4df", skill="Fight", character="Fox")).text
    assert await scholar.suggestions("character remove", "name") == []
    await gm("character remove", name="Fox")
    assert "None." in (await rogue("character show")).text


async def test_two_characters_with_one_skill_must_be_told_apart(gm):
    for name in ("Warden", "Hound"):
        await gm("character set", name=name, skills="Fight +1")
    assert "Who is rolling?" in (await gm("roll4df", skill="Fight")).text
    assert "Say which" in (await gm("character stress", shifts=1)).refusal
    assert (await gm("character show")).title == "Characters"


async def test_stress(rogue):
    await rogue("character set", name="Fox")
    assert "Give one of" in (await rogue("character stress")).refusal
    for box in (1, 2):
        assert f"box {box}" in (await rogue("character stress", shifts=1)).title
    assert "no physical stress box free" in (await rogue("character stress", shifts=1)).refusal
    await rogue("character stress", boxes=3)
    assert "`1[x]` `2[x]` `3[ ]`" in (await rogue("character show")).text
    await rogue("character stress", clear=True)
    assert "[x]" not in (await rogue("character show")).text


async def test_consequences_take_the_lowest_free_slot(rogue):
    await rogue("character set", name="Fox")
    for slot in ("mild", "moderate", "severe"):
        assert slot in (await rogue("character consequence", text="x" * 100)).title
    assert "taken out" in (await rogue("character consequence", text="More")).refusal
    assert "Give a slot" in (await rogue("character consequence", clear=True)).refusal
    await rogue("character consequence", slot="Moderate", clear=True)
    assert "moderate" in (await rogue("character consequence", text="Again")).title


async def test_clear_and_rename_honour_the_text(rogue):
    await rogue("character set", name="Fox")
    await rogue("character consequence", text="Winded")
    wrong = await rogue("character consequence", text="Broken arm", clear=True)
    assert "no such consequence" in wrong.refusal and "Mild: Winded" in wrong.refusal
    await rogue("character consequence", text="Broken arm")
    assert await rogue.suggestions("character consequence", "text") == ["Winded", "Broken arm"]
    renamed = await rogue("character consequence", text="broken arm", rename="Arm in a sling")
    assert renamed.title == "Fox's Broken arm is now Arm in a sling"
    await rogue("character consequence", text="winded", clear=True)
    sheet = (await rogue("character show")).text
    assert "Moderate: Arm in a sling" in sheet and "Winded" not in sheet


async def test_an_extreme_consequence_replaces_an_aspect_for_good(rogue):
    await rogue("character set", name="Fox", aspects="Thief; Nimble")
    assert await rogue.suggestions("character consequence", "replaces") == ["Nimble"]
    refused = await rogue("character consequence", text="Lame", replaces="Thief")
    assert "high concept" in refused.refusal
    taken = await rogue("character consequence", text="Lame", slot="Extreme", replaces="nimble")
    assert "an extreme consequence: Lame" in taken.title and "replaces Nimble" in taken.text
    assert "is taken" in (await rogue("character consequence", text="x", slot="Extreme")).refusal
    await rogue("character consequence", clear=True)
    assert "**Aspects**\nThief\nLame\n" in (await rogue("character show")).text


async def test_a_mob_falls_to_hits_by_hand_and_a_gm_brings_it_back(gm, rogue):
    await gm("character set", name="Rats", mook="Fair", mob=3)
    assert "not taken out" in (await gm("character stress", bring_back=True)).refusal
    assert "2 of 3 left" in (await gm("character stress", shifts=3)).text
    assert "Taken out" in (await gm("character stress", shifts=3)).text
    assert "already taken out" in (await gm("character stress", shifts=1)).refusal
    sheet = await rogue("character show", name="Rats")
    assert "Taken out" in sheet.text and (await rogue.press(sheet, "Bring back")).refusal
    assert (await gm.press(sheet, "Bring back")).title == "Rats are back"
    assert "\nMob of 3\n" in (await gm("character show")).text


async def test_a_player_does_not_bring_themselves_back(sim, gm, rogue):
    await rogue("character set", name="Fox")
    await gm("character set", name="Ogre", skills="Fight +8")
    sim.dice.next("++++", "----")
    attack = await gm("roll4df", skill="Fight", target="Fox")
    await rogue.press(attack, attack.buttons[0])
    await rogue.press(attack, next(each for each in attack.buttons if each.startswith("Taken")))
    assert "Only a GM" in (await rogue("character stress", bring_back=True)).refusal
    await gm("character stress", name="Fox", bring_back=True)
    assert "Taken out" not in (await rogue("character show")).text


async def test_the_free_invoke_on_a_consequence_follows_it(sim, gm, rogue):
    await rogue("character set", name="Fox")
    await gm("character set", name="Ogre", skills="Fight +2")
    sim.dice.next("0000", "0000")
    attack = await gm("roll4df", skill="Fight", target="Fox")
    await rogue.press(attack, attack.buttons[0])
    mild = next(each for each in attack.buttons if each.startswith("Mild"))
    await rogue.fill(attack, mild, text="Cut")
    await rogue("character consequence", rename="Bandaged")
    assert "Bandaged" in (await gm("aspect list")).text
    await rogue("character consequence", clear=True)
    assert "Bandaged" not in (await gm("aspect list")).text


async def test_a_removed_character_leaves_the_conflict(sim, gm, rogue):
    await rogue("character set", name="Fox")
    await gm("conflict start")
    await rogue("character remove", name="Fox")
    assert sim.lines()[-2].endswith("Fox leaves.")
