"""Cards that are edited later, and those that Discord won't let the bot edit."""

import pytest

FAILS = {"skill": "0", "diff": "2", "dice": "0000"}
EDIT = "PATCH", "/channels/*/messages/*"


async def opened(player, number):
    return await player.press(await player("pending"), f"Open #{number}")


async def test_an_edit_keeps_the_mention_of_whoever_is_waited_on(sim, gm, rogue, scholar):
    shown = await rogue("roll4df", skill="2", vs=scholar)
    await rogue.fill(shown, "Invoke", text="Quick blade")
    assert shown.message.content == f"<@{scholar.id}>"
    copy = await opened(rogue, 1)
    await rogue.fill(copy, "Invoke", text="High ground")
    assert "High ground" in shown.text and shown.message.content == f"<@{scholar.id}>"
    edit = next(each.json for each in sim.env.http_requests if each.method == "PATCH")
    assert [int(each) for each in edit["allowed_mentions"]["users"]] == [scholar.id]
    assert copy.message.content == "" and sim.pings() == [scholar.id]
    await gm("entry void", number=1, reason="A slip")
    assert shown.message.content == ""


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (403, 50001), (404, 10008)])
async def test_a_card_that_cannot_be_edited_is_replaced_by_a_fresh_one(sim, rogue, status, code):
    old = await rogue("roll4df", **FAILS)
    copy = await opened(rogue, 1)
    sim.refuse(*EDIT, status=status, code=code)
    (fresh,) = (await rogue.fill(copy, "Invoke", text="Quick blade")).followups
    assert not fresh.ephemeral and "Quick blade" in fresh.embeds[0].description
    assert "Quick blade" not in old.text
    assert f"/{fresh.id}>" in (await rogue("pending")).text
    await rogue.press(copy, "Take a lesser result")
    assert "lesser" in fresh.embeds[0].title.lower() and "fail" not in str(fresh.components)


async def test_a_user_install_gets_a_fresh_card_without_trying_an_edit(sim, rogue):
    with sim.user_install():
        await rogue("roll4df", **FAILS)
        (fresh,) = (await rogue.press(await opened(rogue, 1), "Fail")).followups
    assert not fresh.ephemeral and fresh.embeds[0].title == "Failed"
    assert not [each for each in sim.env.http_requests if each.method == "PATCH"]


async def test_a_private_threads_card_is_never_posted_outside_it(sim, gm, rogue):
    await rogue.at(sim.thread(rogue, private=True))("roll4df", **FAILS, note="zebra")
    copy = await opened(gm, 1)
    sim.refuse(*EDIT, code=50001)
    (told,) = (await gm.press(copy, "Fail")).followups
    assert told.ephemeral and "/entry show number:1" in told.content
    assert not [each for each in sim.channel.history(viewer=sim.scholar.actor) if each.author.bot]


async def test_a_secret_card_that_cannot_be_updated_is_replaced_privately(sim, rogue):
    shown = await rogue("roll4df", **FAILS, secret=True)
    sim.refuse("POST", "/interactions/*/callback", status=400, code=50083)
    fresh = await rogue.press(shown, "Fail")
    assert fresh.private and fresh.title == "Failed"


async def test_no_card_repeats_its_title_as_its_body(sim, gm):
    for command, options in (
        ("gm add", {"who": gm}),
        ("game set", {"coop": True}),
        ("game set", {"fate": "Condensed"}),
        ("list add", {"kind": "Threads", "name": "Find the key"}),
        ("aspect add", {"name": "On fire"}),
        ("points spend", {"reason": "A handy rope"}),
    ):
        shown = await gm(command, **options)
        assert shown.text.count(shown.title) == 1
    assert "A handy rope" in shown.text
    hidden = await gm.at(sim.thread(gm, private=True))("game set", coop=False)
    assert hidden.embed.description == "*(private thread)*"


async def test_the_card_of_a_reveal_follows_its_story(gm, rogue):
    secret = await rogue("roll4df", **FAILS, secret=True)
    revealed = await rogue("entry reveal", number=1)
    await rogue.press(await opened(rogue, 1), "Fail")
    assert revealed.title == "Failed" and secret.private
    await gm("entry void", number=1, reason="A slip")
    assert revealed.title.startswith("Void")


async def test_a_scene_that_leaves_chaos_alone_ends_only_once(gm):
    await gm("scene start", title="The docks")
    shown = await gm("scene end", control="Mixed")
    assert shown.title == "Scene 1 ends" and shown.text.count("Chaos stays at 5.") == 1
