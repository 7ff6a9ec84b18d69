"""/setup, and what the bot says when Discord keeps it from a channel."""

import pytest


async def test_its_menus_make_the_same_entries_as_the_commands(sim, gm, rogue):
    card = await gm("setup")
    assert card.private and "**System:** Fate Core" in card.text and "⚠️" not in card.text
    for label, row in {
        "Fate Accelerated": "System:** Fate Accelerated",
        "V20": "System:** V20",
        "Turn scene tests off": "Scene tests:** off",
        "Turn co-op on": "Co-op:** on",
        "Turn players' own dice off": "own dice:** off",
        "Turn rolls in posts off": "Rolls in posts:** off",
        "Turn kept posts on": "Kept posts here:** on",
        "Use the Mythic 2e chart": "Chart:** Mythic 2e",
        "After 2 days": "Reminders:** after 48 hours",
        "Never": "Reminders:** off",
    }.items():
        await sim.restart()
        told = (await gm.pick(card, label)).follow_up
        assert row in card.text and not told.private
    assert sim.lines()[1] == "Game: The game's system is V20." and len(sim.lines()) == 10
    theirs = await rogue("setup")
    assert "V20" in theirs.text and not theirs.message.components


async def test_the_gms_are_picked_and_the_menus_check_who_uses_them(sim, gm, rogue):
    card, helpers = await gm("setup"), sim.role("Helpers")
    for picked in (rogue.actor, helpers):
        await gm.pick_from(card, "setup_gm", picked)
    assert "GMs:** GM, Rogue, The Helpers role" in card.text
    assert (
        "is a bot" in (await gm.pick_from(card, "setup_gm", sim.join("B", bot=True).actor)).refusal
    )
    theirs = await rogue("setup")
    await gm.pick_from(card, "setup_gm", rogue.actor)
    assert "Only a GM" in (await rogue.pick(theirs, "V20")).refusal
    assert "Only a GM" in (await rogue.pick_from(theirs, "setup_gm", rogue.actor)).refusal


async def test_a_stray_game_is_set_aside_and_comes_back(sim, gm, rogue):
    first = await rogue("oracle")
    assert "This begins a game here. /setup" in first.text
    assert "/setup" not in (await rogue("oracle")).text
    chat = sim.new_channel("chat")
    stray = await rogue.at(chat)("roll4df", skill="0", diff="9", note="Stray")
    assert "a game of its own. /setup can link it" in stray.text
    here = gm.at(chat)
    await here("game set", remind=1)
    asked = await here.pick_from(await here("setup"), "setup_link", sim.channel)
    assert "own game (2 entries) is set aside" in asked.text
    await here.press(asked, "Link this channel")
    await sim.wait(7200)
    assert "Stray" not in (await here("history")).text and not sim.pings()
    assert "set aside" in (await rogue.at(chat).press(stray, "Fail")).refusal
    assert "Nothing is waiting on anyone" in (await rogue("pending")).text
    await here.pick(await here("setup"), "Unlink #chat")
    await rogue.at(chat).press(stray, "Fail")
    assert stray.title == "Failed"


async def test_a_dm_has_no_gms_or_links_to_pick(sim):
    card = await sim.dm()("setup")
    assert len(card.message.components) == 3 and "Kept posts here:** on" in card.text


async def test_it_names_what_is_missing_and_so_do_promises(sim, gm):
    await sim.shut_out(sim.channel, pin_messages=False, read_message_history=False)
    assert "I lack Read Message History and Pin Messages here" in (await gm("setup")).text
    assert "I lack" not in (await gm("game set", remind=2)).text
    assert "I lack Read Message History here" in (await gm("game set", keep_posts=True)).text
    await sim.shut_out(sim.channel, view_channel=False)
    for shown in (
        await gm("setup"),
        await gm("game set", remind=1),
        await gm("oracle"),
        await gm.press(await gm("status"), "Pin"),
    ):
        assert shown.text.count("I lack View Channel here") == 1 and "Edit Channel" in shown.text
    assert "I lack" not in (await gm("oracle")).text


@pytest.fixture
async def hidden_home(sim):
    """A side channel is linked to a home that the bot can't view."""
    side = sim.new_channel("side")
    admin = sim.join("Admin", roles=[sim.role("Mods", manage_channels=True)])
    owner = sim.join("Owner")
    for channel in (sim.channel, side):
        await sim.overwrite(channel, owner.id, manage_channels=True)
    await sim.hide(sim.channel)
    await owner.at(side).press(
        await owner.at(side)("game link", channel=sim.channel), "Link this channel"
    )
    return side, admin, owner


async def test_a_hidden_channel_is_unknown_and_not_forbidden(sim, hidden_home, rogue):
    side, admin, owner = hidden_home
    for manager in (admin, owner):
        assert (await manager.at(side)("chaos up")).embed
    assert f"I lack View Channel in <#{sim.channel.id}>" in (await owner.at(side)("setup")).text
    await rogue("roll4df", skill="0", diff="9")
    assert f"<#{sim.channel.id}> has 1" in (await rogue.at(sim.new_channel())("pending")).text
    ((name, data),) = await (await owner("game export", format="Markdown")).files()
    assert "hidden___" not in name + data.decode()


async def test_managing_the_side_channel_alone_is_not_enough(sim, hidden_home, rogue):
    side, _, owner = hidden_home
    await sim.overwrite(side, rogue.id, manage_channels=True)
    assert "Only a GM" in (await rogue.at(side)("chaos up")).refusal
    await sim.overwrite(side, owner.id)
    assert "Only a GM" in (await owner.at(side)("chaos up")).refusal


async def test_where_the_home_is_hidden_its_secrets_need_a_known_gm(sim, hidden_home, gm, rogue):
    side, admin, owner = hidden_home
    await rogue("note", text="Zebra", secret=True)
    await gm("character set", name="Spy", skills="Zebra 2", hidden=True)
    # Either may have lost Manage Channels in the home, for all that the bot can see.
    for presumed in (admin.at(side), owner.at(side)):
        assert "Zebra" not in (await presumed("history", private=True)).text
        assert "Zebra" not in (await presumed("character show", name="Spy")).text
        assert b"Zebra" not in (await (await presumed("game export", format="JSON")).files())[0][1]
        assert "from there" in (await presumed("gm add", who=presumed)).refusal
        assert "from there" in (await presumed("game erase")).refusal
    for known in (owner, gm.at(side)):
        assert "Zebra" in (await known("history", private=True)).text


async def test_a_moderator_who_is_denied_in_a_hidden_channel_cannot_link_to_it(sim):
    moderator = sim.join("Mod", roles=[sim.role("Mods", manage_channels=True)])
    await sim.overwrite(sim.channel, moderator.id, manage_channels=False)
    await sim.hide(sim.channel)
    asked = await moderator.at(sim.new_channel())("game link", channel=sim.channel)
    assert "GM of both" in asked.refusal


async def test_a_gms_first_card_begins_the_game(sim, gm, rogue):
    assert "I hear posts here once" in (await rogue("setup")).text
    await rogue.post("[[2d6]]")
    assert not sim.lines()
    await gm("setup")
    assert (await rogue.post("[[2d6]]")).title.startswith("Rolled")


async def test_linking_says_that_posts_are_no_longer_kept(sim, gm):
    here = gm.at(sim.new_channel())
    await here("game set", keep_posts=True)
    linked = await here.press(await here("game link", channel=sim.channel), "Link this channel")
    assert "no longer kept" in linked.text


async def test_a_reminder_waits_until_the_bot_is_let_in(sim, gm, rogue):
    await gm("game set", remind=1)
    await rogue("roll4df", skill="0", diff="9")
    await sim.hide(sim.channel)
    await sim.wait(4 * 3600)
    assert not sim.pings() and sim.sql("SELECT times FROM reminded") == [(0,)]
    assert sim.sql("SELECT * FROM timers")
