async def test_pages_fit_a_phone_and_turn_after_a_restart(sim, rogue, scholar):
    assert "Nothing here yet" in (await rogue("history")).text
    sim.dice.next(*[50] * 17)
    for _ in range(17):
        await rogue("fate", question="Is it far")
    page = await rogue("history")
    assert not page.private and (page.numbers, page.buttons) == ([*range(17, 10, -1)], ["Older"])
    await sim.restart(days=40)
    await scholar.press(page, "Older")
    assert (page.numbers, page.buttons) == ([*range(10, 3, -1)], ["Older", "Newer"])
    await scholar.press(page, "Older")
    assert (page.numbers, page.buttons) == ([3, 2, 1], ["Newer"])
    await scholar.press(page, "Newer")
    await scholar.press(page, "Newer")
    assert (page.numbers, page.buttons) == ([*range(17, 10, -1)], ["Older"])


async def test_an_empty_page_names_the_kinds_that_match(gm, rogue):
    await rogue("roll4df", skill="1")
    await gm("fate", question="Q", d100=40, secret=True)
    page = await rogue("history", kind="Roll")
    assert "These kinds do: `Check` (/roll4df)." in page.text


async def test_an_entry_links_to_its_message(sim, rogue):
    rolled = await rogue("oracle")
    link = f"https://discord.com/channels/{sim.guild.id}/{sim.channel.id}/{rolled.message.id}"
    assert f"[#1](<{link}>)** Rogue · <t:" in (await rogue("history")).text


async def test_filters_and_search(gm, rogue):
    await rogue("oracle", question="Is the CAFÉ 100% open")
    await gm("fate", question="Is the cafe shut", d100=40)
    await gm("chaos up")
    assert (await gm("history", search="Café")).numbers == [2, 1]
    assert (await gm("history", search="%")).numbers == [1]
    assert (await gm("history", kind="Chaos")).numbers == [3]
    assert (await gm("history", player=gm)).numbers == [3, 2]
    assert (await gm("history", player=gm, kind="Fate", search="cafe")).numbers == [2]
    assert "No entries match" in (await gm("history", search="' OR 1=1 --")).text


async def test_long_questions_fit_whole_and_paging_keeps_the_search(rogue):
    question = "a:b " + "*" * 496
    for _ in range(8):
        await rogue("fate", question=question, d100=40)
        await rogue("oracle")
    page, seen = await rogue("history", search=question), []
    while True:
        seen += page.numbers
        assert page.text.count(f"Fate: {question}?") == len(page.numbers)
        if "Older" not in page.buttons:
            break
        await rogue.press(page, "Older")
    assert seen == [*range(15, 0, -2)]


async def test_pending_puts_mine_first_and_answers_from_there(sim, gm, rogue, scholar):
    prompt = await rogue("roll4df", skill="0", diff="1", dice="0000")
    await gm("points compel", player=scholar, text="Curious")
    await gm("request", player=scholar, skill="Good")
    await gm("roll4df", skill="1", action="Attack", vs=rogue)
    await gm("fate", question="Q", d100=1)
    await sim.restart(days=3)
    page = await rogue("pending")
    assert page.private and page.numbers == [4, 1, 3, 2, 5]
    assert "Waiting for Rogue to defend** · <t:" in page.text and "check canon" in page.text
    opened = await rogue.press(page, "Open #1")
    clicked = await rogue.press(opened, "Fail")
    assert opened.private and opened.title == prompt.title == "Failed"
    assert not clicked.followups[0].ephemeral and "Chose: Fail." in clicked.followups[0].content
    assert 1 not in (await rogue("pending")).numbers


async def test_pending_is_paged(rogue):
    for _ in range(7):
        await rogue("roll4df", skill="0", diff="1", dice="0000")
    page = await rogue("pending")
    await rogue.press(page, "Next")
    assert page.numbers == [2, 1] and "Next" not in page.buttons
    await rogue.press(page, "Previous")
    assert page.numbers == [7, 6, 5, 4, 3]


async def test_entry_show_reposts_with_live_buttons(rogue, scholar):
    original = await rogue("roll4df", skill="0", diff="1", dice="0000")
    copy = await scholar("entry show", number=1)
    await rogue.press(copy, "Fail")
    assert copy.title == original.title == "Failed"
    for number in (0, 3, 2**50):
        assert "no entry" in (await rogue("entry show", number=number)).refusal


async def test_stats_count_only_the_bots_open_dice(sim, gm, rogue):
    assert (await rogue("stats")).title == "No rolls yet"
    sim.dice.next("++++", "0000", 40)
    await rogue("roll4df", skill="1")
    await gm("roll4df", skill="1")
    await gm("fate", question="Q")
    await rogue("roll4df", skill="1", dice="----")
    await rogue("roll4df", skill="1", secret=True)
    await gm("chaos up")
    shown = await rogue("stats")
    assert shown.title == "Too few rolls to tell"
    assert "4dF, 2 throws" in shown.text and "d100, 1 die." in shown.text
    assert "█" not in shown.text and "Chaos" in shown.text
    assert "4dF, 1 throw." in (await rogue("stats", player=rogue)).text
    sim.dice.next(*["++++", "0000"] * 4)
    for _ in range(8):
        await gm("roll4df", skill="1")
    shown = await rogue("stats")
    assert "+4 ██████████  50%   1%" in shown.text
    charts = shown.embed.description.split("```")[1::2]
    assert max(len(row) for chart in charts for row in chart.splitlines()) <= 28


async def test_the_verdict_tells_fair_dice_from_loaded_ones(sim, gm, rogue):
    for face in [*range(1, 11)] * 3:
        sim.dice.next(face, 1)
        await rogue("oracle")
        await gm("oracle")
    assert (await gm("stats", player=rogue)).title == "No sign of a curse (Rogue)"
    assert (await gm("stats", player=gm)).title == "An unusual run (GM)"


async def test_only_the_present_narration_is_shown(gm):
    question = await gm("oracle")
    await gm.fill(question, "Narrate it", text="A wolf")
    await gm.fill(question, "Edit narration", text="A dog")
    page = (await gm("history")).text
    assert "A dog" in page and "wolf" not in page
    assert "A wolf *(since reworded)*" in (await gm("history", search="wolf")).text


async def test_an_unfinished_extended_action_is_no_success_yet(rogue):
    card = await rogue("v20", pool="3", need=10, dice="7 7 7")
    page = (await rogue("history")).text
    assert "3 of 10 after 1 roll" in page and "Complete" not in page + card.text
