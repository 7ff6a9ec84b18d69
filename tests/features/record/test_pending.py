"""Whatever waits on someone reaches them."""

from bot.features.record import pending

FAILING = {"skill": "0", "diff": "1", "dice": "0000"}


def under(page, heading):
    """The entries listed under one heading."""
    section = page.embed.description.partition(f"### {heading}")[2].partition("###")[0]
    return [number for number in page.numbers if f"[#{number}]" in section]


async def test_what_waits_on_any_gm_or_narrator_is_their_own(gm, rogue, scholar):
    await rogue("fate", question="Q", d100=1)
    await scholar("roll4df", **FAILING)
    await rogue.press(await rogue("roll4df", **FAILING), "Succeed at a serious cost")
    page = await gm("pending")
    assert (under(page, "Yours"), under(page, "Other people's")) == ([3, 1], [2])
    assert under(await scholar("pending"), "Yours") == [2]
    await gm("game set", coop=True)
    assert 1 in under(await scholar("pending"), "Yours")


async def test_a_row_shows_the_present_total(rogue):
    shown = await rogue("roll4df", skill="0", diff="5", dice="0000", note="Pick the lock")
    await rogue.fill(shown, "Invoke", text="Nimble")
    row = (await rogue("pending")).text
    assert "Pick the lock" in row and "-3" in row and "-5" not in row


async def test_every_canon_check_is_paged_and_all_can_be_dismissed(sim, gm, rogue, monkeypatch):
    monkeypatch.setattr(pending, "_BATCH", 3)
    cards = [await rogue("fate", question="Q", d100=1) for _ in range(7)]
    assert "Dismiss…" not in (await rogue("pending")).buttons
    page = await gm("pending")
    await gm.press(page, "Next")
    assert page.numbers == [2, 1] and "Page 2, the last" in page.text
    await gm.press(page, "Dismiss…")
    assert page.buttons == ["Dismiss 7: check canon", "Back"]
    button = page.button_id(page.buttons[0])
    await rogue("fate", question="Asked meanwhile", d100=1)
    await sim.restart(days=1)
    await gm.press_id(page, button)
    assert "Dismissed 7." in page.text and page.numbers == [8]
    assert "Waiting" not in cards[-1].text
    await gm.press_id(page, button)
    assert sim.lines().count("Canon: Left unchecked.") == 7


async def test_a_pile_too_large_to_count_is_dismissed_whole(gm, rogue, monkeypatch):
    monkeypatch.setattr(pending, "_MOST_COUNTED", 2)
    for _ in range(3):
        await rogue("fate", question="Q", d100=1)
    page = await gm("pending")
    await gm.press(page, "Dismiss…")
    await gm.press(page, "Dismiss 2 or more: check canon")
    assert page.text == "Dismissed 3. Nothing is waiting on anyone."


async def test_a_gm_dismisses_costs_apart_from_canon_and_a_player_no_hit(sim, gm, rogue, scholar):
    await rogue("fate", question="Q", d100=1)
    await rogue.press(await rogue("roll4df", **FAILING), "Succeed at a serious cost")
    attack = await rogue("roll4df", skill="3", dice="0000", action="Attack", vs=scholar)
    await scholar.fill(attack, "Defend", text="0", dice="0000")
    await gm.press(attack, "Settle (GM)")
    for player in (rogue, scholar):
        assert "Dismiss…" not in (await player("pending")).buttons
    page = await gm("pending")
    await gm.press(page, "Dismiss…")
    await gm.press(page, "Dismiss 1: name the cost")
    assert page.numbers == [1, 4] and "to take the hit" in page.text


async def test_a_gm_who_has_stepped_down_dismisses_nothing(sim, gm, rogue):
    await rogue("fate", question="Q", d100=1)
    page = await gm("pending")
    await gm.press(page, "Dismiss…")
    await gm("gm add", who=rogue)
    await rogue("gm remove", who=gm)
    await gm.press(page, "Dismiss 1: check canon")
    assert page.numbers == [1] and not any("Canon" in line for line in sim.lines())


async def test_a_roller_finds_a_gms_answer_to_a_secret_until_they_open_it(sim, gm, rogue, scholar):
    for _ in range(3):
        await rogue("roll4df", note="zebra", secret=True, **FAILING)
    await gm.press(await gm("entry show", number=1), "Fail")
    for number in (2, 3):
        await gm("entry void", number=number, reason="Too soon")
    await sim.restart(days=2)
    page = await rogue("pending")
    assert under(page, "News of your secrets") == [3, 2, 1]
    assert "GM voided it" in page.text and "GM answered" in page.text
    for other in (gm, scholar):
        assert "Nothing is waiting" in (await other("pending")).text
    assert (await rogue.press(page, "Open #1")).title == "Failed"
    await rogue("entry show", number=2)
    page = await rogue("pending")
    assert page.numbers == [3]
    await rogue.press(page, "Dismiss…")
    await rogue.press(page, "Mark 1 as read")
    assert "Nothing is waiting" in page.text


async def test_a_prompt_from_before_a_split_is_still_pending_there(sim, gm, rogue, scholar):
    await scholar("roll4df", **FAILING)
    inside = rogue.at(sim.thread(rogue, private=True))
    before = await inside("roll4df", note="zebra", **FAILING)
    await inside("game split")
    await inside("roll4df", **FAILING)
    page = await inside("pending")
    assert page.buttons == ["Open #2", "Open #2 (earlier game)"]
    await inside.press(await inside.press(page, "Open #2 (earlier game)"), "Fail")
    assert before.title == "Failed" and (await inside("pending")).buttons == ["Open #2"]


async def test_a_writer_hears_that_a_gm_removed_their_secret_note(gm, rogue):
    await rogue("note", text="A plan", secret=True)
    await gm.fill(await gm("entry show", number=1), "Remove")
    assert "GM removed it" in (await rogue("pending")).text
