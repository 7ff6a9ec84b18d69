"""Secrecy follows the thing, and not the options of the latest command."""

import pytest

from tests.support.archives import erase, export, load


async def public(sim):
    """All that a player can read: the channel, and the record."""
    messages = sim.env.backend.messages[sim.channel.id].values()
    posted = " ".join(f"{m.content} {m.embeds}" for m in messages if not m.flags & 64)
    return f"{posted} {(await export(sim.scholar)).decode()}".lower()


@pytest.fixture
async def mira(gm):
    await gm("list add", kind="Characters", name="Mira", note="A zebra", secret=True)


async def test_a_new_note_is_as_secret_as_the_last(sim, gm, mira):
    assert (await gm("list add", kind="Characters", name="Mira", note="Zebra two")).private
    assert (await gm("character set", name="Mira", notes="Zebra three")).private
    assert "zebra" not in await public(sim)
    assert "**Secret:** Zebra three" in (await gm("character show", name="Mira")).text


async def test_with_both_kinds_of_note_it_asks_which(sim, gm, mira):
    await gm("list add", kind="Characters", name="Mira", note="A baker", secret=False)
    asked = await gm("list add", kind="Characters", name="Mira", note="Zebra two")
    await gm.press(asked, "The secret note")
    assert "zebra" not in await public(sim) and "a baker" in await public(sim)


async def test_it_asks_before_notes_go_on_the_public_sheet_of_someone_with_a_secret(sim, gm, mira):
    await gm("character set", name="Mira", skills="Lore +1")
    asked = await gm("character set", name="Mira", notes="Zebra two")
    await gm.press(asked, "Make them the secret note")
    assert "zebra" not in await public(sim)


@pytest.mark.parametrize("typed", ["Shaed", "Wraith", "shad", "Mria"])
async def test_a_near_miss_or_a_former_name_asks_first(sim, gm, mira, typed):
    await gm("character set", name="Wraith", hidden=True)
    await gm("character set", name="Wraith", rename="Shade")
    asked = await gm("character set", name=typed, notes="Secretly a zebra")
    assert asked.private and asked.buttons[1:] == ["Make a new character", "Cancel"]
    await gm.press(asked, asked.buttons[0])
    assert "zebra" not in await public(sim)
    meant = "Mira" if typed == "Mria" else "Shade"
    assert "Secretly a zebra" in (await gm("character show", name=meant)).text


async def test_a_numbered_name_is_no_near_miss(gm):
    await gm("character set", name="Guard 1")
    assert (await gm("character set", name="Guard 2")).title == "Created Guard 2"


async def test_an_attacker_is_not_told_a_hidden_mooks_skill(gm, rogue):
    await gm("character set", name="Wisp", skills="Zebra luring +2", mook="Fair", hidden=True)
    shown = await rogue("roll4df", skill="2", target="Wisp")
    assert not shown.private and "Zebra" not in shown.text


async def test_a_hidden_vampire_is_not_named_as_one(sim, gm, rogue):
    await gm("game set", system="V20")
    await gm("character set", name="Shade", skills="Stamina 2, Blood 5/10", hidden=True)
    hit = await rogue("v20", pool="3", dice="7 7 7", target="Shade", harm="Bashing")
    await gm.press(hit, "Take it all")
    assert hit.title == "Shade takes 1 bashing damage"
    assert "vampire" not in await public(sim) and "halved" not in await public(sim)


async def test_a_removed_gm_loses_the_secret_counter_that_they_made(gm, rogue):
    await gm("gm add", who=rogue)
    await rogue("counter", name="Zebra", value="1", secret=True)
    await gm("gm remove", who=rogue)
    await gm("counter", name="Zebra", value="+1")
    assert "no counter" in (await rogue("counter", name="Zebra")).refusal
    assert "Zebra" not in (await rogue("history", private=True)).text
    assert (await gm("counter", name="Zebra")).title == "Zebra 2"


async def test_a_coop_players_secret_counter_is_their_own(gm, rogue, scholar):
    await gm("game set", coop=True)
    await rogue("counter", name="Zebra", value="1", secret=True)
    assert (await rogue("counter", name="Zebra")).title == "Zebra 1"
    assert "no counter" in (await scholar("counter", name="Zebra")).refusal


async def test_in_a_group_dm_a_secret_is_its_authors_alone(sim, rogue, scholar):
    with sim.group_dm():
        secret = await rogue("oracle", question="A zebra", secret=True)
        await rogue("character set", name="Shade", skills="Zebracraft +2", hidden=True)
        await rogue("counter", name="Zebra", value="1", secret=True)
        await rogue("list add", kind="Threads", name="The heir", note="Zebra", secret=True)
        await scholar("character set", name="Owl")
        attack = await scholar("roll4df", skill="2", target="Shade")
        seen = [
            await scholar("history", private=True),
            await scholar("recap"),
            await scholar("character show", name="Shade"),
            await scholar("character set", name="Shade", hidden=False),
            await scholar("character edit", name="Shade"),
            await scholar("entry reveal", number=secret.number),
            await scholar.pick(await scholar("list show"), "The heir"),
        ]
        form = (await scholar.press(attack, "Defend another way")).result.modal
        seen.append(await scholar.press(attack, "Defend with their best"))
        text = "".join(each.text for each in seen) + str(form)
        assert "zebra" not in text.lower() and "Played by Scholar" not in text
        assert b"zebra" not in (await export(scholar, secrets=True)).lower()
        assert b"Zebracraft" in await export(rogue, secrets=True)
        assert (
            "In a group DM, only" in (await rogue("character set", name="Owl", hidden=True)).refusal
        )
        assert "Zebracraft" in (await rogue("character show", name="Shade")).text
        assert "Played by" in (await scholar("character show", name="Owl")).text


async def test_in_a_group_dm_only_whoever_began_the_game_erases_it(sim, rogue, scholar):
    with sim.group_dm():
        await rogue("oracle")
        copy = await export(rogue)
        assert "whoever began" in (await scholar("game erase")).refusal
        await erase(rogue)
        await load(scholar, copy)
        assert "whoever began" in (await rogue("game erase")).refusal
        await erase(scholar)
    assert not sim.lines()


@pytest.fixture
async def shade(gm):
    await gm("character set", name="Shade", skills="Zebracraft +2", hidden=True)


def responded_in_public(shown):
    return [
        each for each in (shown.result.response, *shown.followups) if each and not each.ephemeral
    ]


async def test_hidden_options_get_no_public_response_when_the_private_notice_fails(sim, gm, shade):
    sim.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=0, times=2)
    shown = await gm("roll4df", skill="Zebracraft", diff="0")
    assert not responded_in_public(shown) and "shade rolls" in await public(sim)


async def test_where_the_bot_cannot_post_a_button_shows_the_card(sim, gm, rogue):
    with sim.user_install():
        manager = sim.join("Manager", roles=[sim.role("Mod", manage_channels=True)])
        await manager("character set", name="Shade", skills="Zebracraft +2", hidden=True)
        shown = await manager("roll4df", skill="Zebracraft", vs=rogue)
        assert not responded_in_public(shown) and not shown.posted
        card = (await manager.press(shown.follow_up, "Show it")).followups[0]
    assert not card.ephemeral and sim.pings() == [rogue.id]


async def test_a_gms_json_is_whole_and_private_and_erase_offers_it(sim, gm, rogue, shade):
    assert b"Zebra" not in (await (await rogue("game export", format="JSON")).files())[0][1]
    for shown in (
        await gm("game export", format="JSON"),
        await gm.press(await gm("game erase"), "Download a copy"),
    ):
        assert shown.messages[-1].ephemeral and not responded_in_public(shown)
        ((_, data),) = await shown.files()
        await erase(gm)
        await load(gm, data)
        assert "Zebracraft" in (await gm("character show", name="Shade")).text


@pytest.mark.parametrize("name", ["Shade", "Mria"])
async def test_a_new_items_note_asks_first_if_it_may_be_about_a_secret(sim, gm, mira, shade, name):
    asked = await gm("list add", kind="Characters", name=name, note="Zebra two")
    await gm.press(asked, asked.buttons[0])
    await gm("list add", kind="Characters", name=name.replace("Mria", "Mira"), note="Zebra three")
    assert "zebra" not in await public(sim)


async def test_a_late_answer_never_makes_a_removed_hidden_sheet_afresh(gm, shade):
    asked = await gm("character set", name="Shaed", aspects="A zebra")
    await gm("character remove", name="Shade")
    assert "removed or renamed" in (await gm.press(asked, "Change Shade")).refusal
