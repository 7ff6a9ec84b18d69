import pytest


async def test_chaos(sim, gm, rogue):
    assert "Nobody has changed it" in (await rogue("chaos show")).text
    assert "Only a GM" in (await rogue("chaos up")).refusal
    assert (await gm("chaos up", reason="The ambush worked")).title == "Chaos rises to 6"
    assert (await gm("chaos down")).title == "Chaos falls to 5"
    assert sim.lines() == ["Chaos: 5 → 6. The ambush worked.", "Chaos: 6 → 5."]
    assert "Last changed by GM <t:" in (await rogue("chaos show")).text
    assert "1 to 9, not 12" in (await gm("chaos set", value=12)).refusal


@pytest.mark.parametrize(("cf", "way"), [(9, "up"), (1, "down")])
async def test_chaos_stops_at_its_ends_and_logs_nothing(sim, gm, cf, way):
    await gm("chaos set", value=cf)
    assert f"already {cf}" in (await gm(f"chaos {way}")).refusal
    assert len(sim.lines()) == 1


async def test_changes_at_once_all_count(sim, gm):
    async with sim.at_once():
        for _ in range(6):
            await gm("chaos up")
    assert sim.lines() == [f"Chaos: {cf} → {cf + 1}." for cf in range(5, 9)]


async def test_threads_and_forum_posts_play_in_their_parents_game(sim, gm, rogue):
    await gm("chaos set", value=7)
    assert "CF: 7." in (await rogue.at(sim.thread(rogue))("fate", question="Q")).text
    forum = sim.guild.create_forum_channel("forum")
    one, two = (sim.thread(gm, parent=forum) for _ in range(2))
    await gm.at(one)("chaos set", value=2)
    assert "CF: 2." in (await rogue.at(two)("fate", question="Q")).text
    assert "CF: 5." in (await rogue.at(sim.new_channel())("fate", question="Q")).text


async def test_a_split_thread_is_its_creators_game_and_old_buttons_still_work(
    sim, gm, rogue, scholar
):
    await gm("chaos set", value=7)
    thread = sim.thread(rogue)
    prompt = await scholar.at(thread)("roll4df", skill="0", diff="1", dice="0000")
    assert "inside the thread" in (await gm("game split")).refusal
    assert "whoever started" in (await scholar.at(thread)("game split")).refusal
    await rogue.at(thread)("game split")
    assert "already a game" in (await rogue.at(thread)("game split")).refusal
    assert (await rogue.at(thread)("chaos up")).title == "Chaos rises to 6"
    assert "Only a GM" in (await gm.at(thread)("chaos up")).refusal
    await scholar.press(prompt, "Fail")
    assert "Failed" in (await gm("history")).text
    assert (await gm("chaos show")).title == "Chaos is 7"


async def test_a_dm_is_a_game_and_its_user_the_gm(sim):
    solo = sim.dm()
    await solo("chaos up")
    assert "CF: 6." in (await solo("fate", question="Q")).text
    assert "/channels/@me/" in (await solo("history")).text
    assert "everyone in this DM" in (await solo("setup")).text
    assert (await sim.dm("Another")("chaos show")).title == "Chaos is 5"


async def test_a_user_install_works_in_a_server_that_the_bot_is_not_in(sim, rogue):
    def elsewhere(payload):
        payload["guild_id"] = payload["channel"]["guild_id"] = "4242"
        payload["channel"]["id"] = payload["channel_id"] = "4243"
        payload["authorizing_integration_owners"] = {"1": str(rogue.id)}

    with sim.tampering(elsewhere):
        shown = await rogue("roll4df", skill="0", diff="1", dice="0000")
        await rogue.press(shown, "Fail")
        assert "Only a GM" in (await rogue("chaos up")).refusal
    assert sim.sql("SELECT guild, channel, name FROM entries") == [("4242", "4243", "Rogue")] * 2


async def test_named_gms_replace_the_defaults_and_survive_a_restart(sim, gm, rogue, scholar):
    admin = sim.join("Admin", roles=[sim.role("Mods", manage_channels=True)])
    helper = sim.join("Helper", roles=[role := sim.role("Helpers")])
    assert "anyone with Manage Channels" in (await rogue("setup")).text
    assert "Only a GM" in (await rogue("gm add", who=rogue)).refusal
    await admin("chaos up")
    named = await admin("gm add", who=rogue)
    assert "only the GMs named" in named.text and "You are not one" in named.text
    await admin("gm add", who=role)
    assert "already a GM" in (await admin("gm add", who=role)).refusal
    await sim.restart()
    assert "Rogue, The Helpers role" in (await scholar("setup")).text
    for ousted in (gm, admin):
        assert "Only a GM" in (await ousted("chaos up")).refusal
    await rogue("chaos up")
    assert (await helper("chaos up")).title == "Chaos rises to 8"
    assert "not a named GM" in (await rogue("gm remove", who=scholar)).refusal
    await rogue("gm remove", who=role)
    await rogue("gm remove", who=rogue)
    assert (await gm("chaos up")).title == "Chaos rises to 9"


async def test_a_gm_by_role_who_names_another_stays_a_gm(sim, gm, rogue, scholar):
    assert (await gm("gm add", who=rogue)).title == "Rogue is now a GM"
    await gm("gm add", who=scholar)
    assert sim.lines() == ["Game: Rogue is now a GM. GM stays a GM.", "Game: Scholar is now a GM."]
    assert "GM, Rogue, Scholar" in (await rogue("setup")).text
    for number in (2, 1):
        await gm("entry void", number=number, reason="A slip")
    assert "anyone with Manage Channels" in (await rogue("setup")).text
    await gm("gm add", who=(role := sim.role("Storyteller")))
    narrator = sim.join("Narrator", roles=[role]).at(sim.new_channel())
    await narrator("gm add", who=role)
    assert sim.lines()[-1] == "Game: The Storyteller role is now a GM."


async def test_settings_are_said_in_words(sim, gm):
    assert (await gm("game set", own_dice=False)).title == "Only GMs may enter dice by hand"
    await gm(
        "game set", ruleset="Mythic 2e", coop=True, own_dice=False, fate="Condensed", remind=48
    )
    assert sim.lines()[-1] == (
        "Game: Questions and events use the Mythic 2e rules. New sheets follow Fate Condensed. "
        "Every player runs chaos, scenes, lists and tables. "
        "Whoever is waited on is reminded after 48 hours."
    )
    shown = (await gm("setup")).text
    assert "Fate Condensed" in shown and "after 48 hours" in shown
    assert "New sheets follow Fate Condensed" in (await gm("game set", fate="Condensed")).refusal
    for hours in (-1, 721):
        assert "1 to 720 hours" in (await gm("game set", remind=hours)).refusal
    assert (await gm("game set", remind=0)).title == "Reminders are off"
    assert "send reminders" not in (await gm("game set", remind=1)).text
    await gm("gm add", who=gm)
    with sim.user_install():
        assert "send reminders" in (await gm("game set", remind=2)).text


async def test_coop_shares_the_story_but_not_secrets(gm, rogue):
    assert "Only a GM" in (await rogue("game set", coop=True)).refusal
    assert "changes nothing" in (await gm("game set")).refusal
    await gm("game set", coop=True)
    await gm("oracle", question="Hidden", secret=True)
    assert not (await rogue("chaos up")).private
    assert not (await rogue("scene start", title="One")).private
    assert not (await rogue("list add", kind="Threads", name="Escape")).private
    assert "Hidden" not in (await rogue("history", private=True)).text
    assert "**Co-op:** on" in (await rogue("setup")).text
