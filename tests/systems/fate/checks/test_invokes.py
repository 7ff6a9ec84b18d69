FAILURE = {"skill": "Good", "diff": "Fair", "dice": "+---"}


async def test_invoking_out_of_a_failure_with_no_character(sim, rogue):
    shown = await rogue("roll4df", **FAILURE)
    old_button = shown.button_id("Fail")
    await rogue.fill(shown, "Invoke", text="Nimble")
    assert sim.lines()[-1] == (
        "Invoke: Nimble. Fate point (2 left). +2. Total: Good (+3). Shifts: +1 (Average). Success."
    )
    assert (shown.title, shown.buttons) == ("Success (+1 shift)", ["Invoke", "Change difficulty"])
    assert "[+][-][-][-] (-2)" in shown.text and "Nothing is" in (await rogue("pending")).text
    assert "already moved on" in (await rogue.press_id(shown, old_button)).refusal
    assert len(sim.lines()) == 2 and sim.points(rogue) == 2


async def test_a_reroll_keeps_earlier_bonuses(sim, rogue):
    shown = await rogue("roll4df", **FAILURE)
    await rogue.fill(shown, "Invoke", text="Nimble")
    sim.dice.next("++00")
    await rogue.fill(shown, "Invoke", text="Lucky", effect="Reroll")
    assert "Reroll. 4dF: [+][+][ ][ ] (+2). Total: Epic (+7)." in sim.lines()[-1]
    assert "`[+][+][ ][ ]` **Epic (+7)**" in shown.text and "Nimble +2, Lucky reroll" in shown.text


async def test_an_aspect_is_paid_for_once_and_points_run_out(sim, rogue):
    shown = await rogue("roll4df", skill="0", dice="0000")
    await rogue.fill(shown, "Invoke", text="Élan")
    assert "paid for on this roll" in (await rogue.fill(shown, "Invoke", text="elan")).refusal
    assert (
        "no free invoke"
        in (await rogue.fill(shown, "Invoke", text="B", pay="A free invoke")).refusal
    )
    for name in "BC":
        await rogue.fill(shown, "Invoke", text=name)
    assert "has 0 fate points" in (await rogue.fill(shown, "Invoke", text="D")).refusal
    assert shown.title == "Fantastic (+6)" and sim.points(rogue) == 0


async def test_the_menu_free_invokes_and_boosts(sim, gm, rogue):
    await rogue("character set", name="Fox", aspects="Nimble, mostly; In debt")
    await gm("aspect add", name="Fog", free_invokes=2)
    await gm("aspect add", name="Off balance", boost=True)
    shown = await rogue("roll4df", skill="0", dice="0000")
    form = await rogue.press(shown, "Invoke")
    assert form.options("aspect") == ["Off balance", "Fog", "Nimble, mostly", "In debt"]
    assert "Either pick" in (await rogue.submit(form)).refusal
    for name in ("Off balance", "Fog", "Fog", "Fog"):
        await rogue.fill(shown, "Invoke", aspect=name)
    assert shown.title == "Legendary (+8)" and sim.points(rogue) == 2
    listed = (await rogue("aspect list")).text
    assert "**Fog** · No free invokes" in listed and "Off balance" not in listed


async def test_the_same_form_sent_twice_spends_once(sim, rogue):
    shown = await rogue("roll4df", **FAILURE)
    forms = [await rogue.press(shown, "Invoke") for _ in range(2)]
    async with sim.at_once():
        for form, name in zip(forms, "AB", strict=True):
            await rogue.submit(form, text=name)
    assert sim.points(rogue) == 2 and len(sim.lines()) == 2


async def test_twenty_invokes_is_the_limit_and_still_fits(gm):
    name = "*" * 100
    await gm("aspect add", name=name, free_invokes=20)
    shown = await gm("roll4df", skill="0", dice="0000", note="_" * 500)
    for _ in range(20):
        await gm.fill(shown, "Invoke", aspect=name)
    assert (shown.title, shown.buttons) == ("+40", ["Set difficulty (GM)"])
    assert "_" * 500 in shown.text and f"{name} +40" in shown.text


async def test_points(sim, gm, rogue, scholar):
    await rogue("points spend", reason="I know the guard")
    assert sim.lines() == ["Points: Rogue spends 1: 3 → 2. I know the guard."]
    assert "Only a GM" in (await rogue("points give", player=rogue)).refusal
    assert "too few" in (await gm("points give", player=rogue, amount=-3)).refusal
    await gm("points give", player=scholar, amount=2)
    await rogue("character set", name="Fox", refresh=4)
    assert "Rogue 2 → 4." in (await gm("points refresh")).text
    for wording in ("Winded", "Limping"):
        await rogue("character consequence", text=wording)
    await rogue("points concede", consequences=2)
    shown = (await rogue("points show")).text
    assert "**7** Rogue" in shown and "**5** Scholar" in shown


async def test_compels(sim, gm, rogue, scholar):
    first, second, third = [await gm("points compel", player=rogue, text="In debt") for _ in "123"]
    assert first.buttons == ["Accept", "Refuse"] and sim.pings() == [rogue.id] * 3
    assert "is for Rogue" in (await scholar.press(first, "Accept")).refusal
    await rogue.press(first, "Accept")
    assert (first.title, first.buttons) == ("Rogue accepts the compel: 3 → 4", [])
    assert first.text.count("accepts the compel") == 1
    await rogue.press(second, "Refuse")
    await gm("points give", player=rogue, amount=-3)
    assert "has 0 fate points" in (await rogue.press(third, "Refuse")).refusal
    assert (await rogue("pending")).numbers == [3]


async def test_aspects_are_added_listed_in_pages_and_removed(gm, rogue):
    for number in range(30):
        await gm("aspect add", name=f"Aspect {number}")
    assert "already in play" in (await gm("aspect add", name="ASPECT 1")).refusal
    assert "0 to 20" in (await gm("aspect add", name="Fog", free_invokes=21)).refusal
    page = await rogue("aspect list")
    await rogue.press(page, "Next")
    assert "Aspect 0" in page.text and page.buttons == ["Previous"]
    await gm("aspect remove", name="aspect 0")
    assert "Did you mean" in (await rogue("aspect remove", name="aspect 0")).refusal
    assert len(await rogue.suggestions("aspect remove", "name")) == 25
    form = await rogue.press(await rogue("roll4df", skill="0"), "Invoke")
    assert len(form.options("aspect")) == 25
