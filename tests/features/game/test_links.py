"""One game in several channels."""

import discord
import pytest

HINT = "/setup can link it"
FAILS = {"skill": "0", "diff": "2", "dice": "0000"}


@pytest.fixture
def dice(sim):
    return sim.new_channel("dice")


async def link(player, channel):
    return await player.press(await player("game link", channel=channel), "Link this channel")


async def test_a_linked_channel_and_its_threads_share_the_game(sim, gm, rogue, dice):
    await gm("chaos set", value=7)
    question = await gm.at(dice)("game link", channel=sim.channel)
    assert question.private and f"can see <#{dice.id}> can then read that game" in question.text
    assert f"can see <#{sim.channel.id}> can read what is played here" in question.text
    assert len(sim.lines()) == 1
    done = await gm.press(question, "Link this channel")
    assert not question.buttons and not done.followups[0].ephemeral
    await sim.restart()
    assert "CF: 7." in (await rogue.at(dice)("fate", question="Q", d100=40)).text
    await rogue.at(sim.thread(rogue, parent=dice))("points spend")
    assert "**2** Rogue" in (await rogue("points show")).text
    assert sim.lines()[1] == "Game: #dice now plays in this game."
    both = f"<#{sim.channel.id}> and <#{dice.id}>"
    for command in ("setup", "game erase"):
        assert both in (await gm(command)).text and both in (await gm.at(dice)(command)).text
    assert "can't be" in (await gm("entry void", number=2, reason="No")).refusal


async def test_a_forum_links_from_a_post_and_a_link_leads_to_the_home(sim, gm, dice):
    await link(gm.at(dice), sim.channel)
    forum = sim.guild.create_forum_channel("tales")
    one, two = (sim.thread(gm, parent=forum) for _ in range(2))
    await link(gm.at(one), sim.thread(gm, parent=dice))
    await gm.at(two)("chaos up")
    assert (await gm("chaos show")).title == "Chaos is 6"
    assert sim.lines()[1] == "Game: #tales now plays in this game."
    assert "already plays" in (await gm("game link", channel=forum)).refusal
    elsewhere = sim.new_channel()
    assert "/game unlink first" in (await gm.at(two)("game link", channel=elsewhere)).refusal


async def test_linking_needs_a_gm_of_both(sim, gm, rogue, dice):
    assert "Only a GM" in (await rogue.at(dice)("game link", channel=sim.channel)).refusal
    await gm.at(dice)("gm add", who=rogue)
    assert "GM of both" in (await rogue.at(dice)("game link", channel=sim.channel)).refusal
    cancelled, late = [await gm.at(dice)("game link", channel=sim.channel) for _ in range(2)]
    await gm.press(cancelled, "Cancel")
    assert cancelled.text == "Nothing was changed."
    await gm.press(late, "Link this channel")
    assert sim.lines()[-1] == "Game: #dice now plays in this game."
    assert "linked to this one" in (await gm("game link", channel=sim.new_channel())).refusal


async def test_what_is_hidden_stays_hidden_even_from_the_linked_channels_manager(sim, gm, rogue):
    manager = sim.join("Manager")
    theirs = {manager.actor: discord.PermissionOverwrite(manage_channels=True)}
    side = sim.guild.create_text_channel("side", overwrites=theirs)
    await gm("oracle", question="zebra", secret=True)
    await rogue.at(sim.thread(rogue, private=True))("oracle", question="zebra")
    manager = manager.at(side)
    assert "GM of both" in (await manager("game link", channel=sim.channel)).refusal
    await link(gm.at(side), sim.channel)
    await rogue.at(sim.thread(rogue, private=True, parent=side))("oracle", question="zebra")
    for player in (manager, rogue, rogue.at(side)):
        assert "zebra" not in (await player("history", private=True)).text
    assert (await gm.at(side)("history", private=True)).text.count("zebra") == 3
    assert "Only a GM" in (await manager("gm add", who=manager)).refusal
    assert "no longer plays" in (await manager("game unlink")).title


async def test_whoever_manages_the_home_is_a_gm_in_a_linked_channel(sim, dice):
    admin = sim.join("Admin", roles=[sim.role("Mods", manage_channels=True)]).at(dice)
    await link(admin, sim.channel)
    assert (await admin("chaos up")).title == "Chaos rises to 6"


async def test_a_user_install_links_by_what_discord_says_of_the_channel(sim, dice):
    admin = sim.join("Admin", roles=[sim.role("Mods", manage_channels=True)]).at(dice)
    with sim.user_install():
        await link(admin, sim.channel)
        assert f"<#{sim.channel.id}> and <#{dice.id}>" in (await admin("setup")).text
        assert "no longer plays" in (await admin("game unlink")).title


async def test_unlinking_restores_the_channels_own_settings_and_old_buttons_work(
    sim, gm, rogue, dice
):
    assert "No channels are linked" in (await gm("game unlink")).refusal
    await gm.at(dice)("game set", ruleset="Mythic 2e")
    await link(gm.at(dice), sim.channel)
    assert "House" in (await gm.at(dice)("setup")).text
    prompt = await rogue.at(dice)("roll4df", **FAILS)
    assert "Only a GM" in (await rogue.at(dice)("game unlink")).refusal
    await gm.at(dice)("game unlink")
    assert "Mythic 2e" in (await gm.at(dice)("setup")).text
    assert "Check:" not in (await rogue.at(dice)("history")).text
    assert (await rogue.at(dice)("pending")).numbers == [2]
    await rogue.press(prompt, "Fail")
    assert "Failed" in (await rogue("history")).text


async def test_the_home_unlinks_by_a_button_and_an_erase_ends_every_link(sim, gm, dice):
    other = sim.new_channel()
    for channel in (dice, other):
        await link(gm.at(channel), sim.channel)
    question = await gm("game unlink")
    assert question.buttons == ["Unlink #dice", "Unlink #other", "Cancel"]
    again = question.button_id("Unlink #dice")
    await gm.press(question, "Unlink #dice")
    assert "no longer linked" in (await gm.press_id(question, again)).refusal
    await gm.press(await gm.at(other)("game erase"), "Erase this game")
    await gm("chaos up")
    assert (await gm.at(other)("chaos show")).title == "Chaos is 5"


async def test_a_split_thread_can_be_linked_and_unlinked(sim, gm, dice):
    thread = sim.thread(gm, private=True, parent=dice)
    await gm.at(thread)("game split")
    await link(gm.at(thread), sim.channel)
    assert "This thread is linked" in (await gm.at(thread)("game split")).refusal
    await gm.at(thread)("oracle", question="zebra")
    assert "zebra" not in (await gm("history")).text
    assert f"<#{sim.channel.id}>" not in (await gm.at(dice)("setup")).text


async def test_a_servers_second_game_mentions_linking_once(sim, gm, dice):
    assert HINT not in (await gm("oracle")).text + (await sim.dm()("oracle")).text
    assert HINT not in (await gm.at(sim.thread(gm))("game split")).text
    assert HINT in (await gm.at(dice)("oracle")).text
    assert HINT not in (await gm.at(dice)("oracle")).text


async def test_an_export_names_every_channel_and_an_import_keeps_the_links(sim, gm, dice):
    solo = sim.dm()
    await solo("chaos set", value=8)
    (file,) = await (await solo("game export", format="JSON")).files()
    await link(gm.at(dice), sim.channel)
    await gm.at(dice)("game import", file=file)
    for channel in (sim.channel, dice):
        assert (await gm.at(channel)("chaos show")).title == "Chaos is 8"
    exported = await gm("game export", format="JSON")
    assert f"<#{sim.channel.id}> and <#{dice.id}>" in exported.text
