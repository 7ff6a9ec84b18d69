"""A person is a reference: Forget me goes by the marks, and leaves other people's words alone."""

import json

import pytest

from tests.release.released import RELEASES
from tests.support.archives import export, forget, load, on_disk
from tests.support.posts import add, post


async def test_a_mention_goes_from_a_post_a_note_and_a_sheet(sim, gm, rogue):
    await add(gm, await post(gm, f"<@{rogue.id}>, what do you do?"))
    note = await gm("note", text="Somebody waits.")
    await gm.fill(note, "Correct", text=f"<@{rogue.id}> waits.")
    await gm("character set", name="Guard", notes=f"Hates <@{rogue.id}>")
    assert sim.lines()[:2] == ["Note: GM: @Rogue, what do you do?", "Note: @Rogue waits."]
    assert "gone from 1 game" in (await forget(rogue)).text
    assert sim.lines()[0] == "Note: GM: @Former player, what do you do?"
    assert b"rogue" not in on_disk(sim).lower() and str(rogue.id).encode() not in on_disk(sim)


async def test_a_mention_a_channel_and_an_emoji_show_their_names_and_ping_nobody(sim, gm, rogue):
    typed = f"Is <@{rogue.id}> in <#{sim.channel.id}> <:big_grin:123456789012345678> <@{'9' * 18}>"
    for command, option in (("fate", "question"), ("note", "text")):
        assert (
            "Is @Rogue in #game :big_grin: @someone" in (await gm(command, **{option: typed})).text
        )
    assert sim.pings() == []


async def play_with_will(sim, gm, will):
    await gm("character set", name="Monk", skills="Will +3", aspects="Iron Will")
    roll = await gm("roll4df", skill="Will", note="Will he yield? Ask Will", vs=will, dice="0000")
    await will.fill(roll, "Defend", text="2", dice="0000")
    await gm.fill(roll, "Invoke", aspect="Iron Will")
    await gm("points give", player=will, reason="Will spends well")
    await gm("note", text=f"<@{sim.join('Will Smith').id}> nods.")


def check_only_will_is_gone(before, after):
    people = "Against: Will.", "Defence: Will.", "Points: Will gains"
    expected = "\n".join(before)
    for each in people:
        assert each in expected
        expected = expected.replace(each, each.replace("Will", "Former player"))
    assert "\n".join(after) == expected


async def test_forgetting_will_leaves_the_word_the_skill_and_the_aspect(sim, gm):
    will = sim.join("Will")
    await play_with_will(sim, gm, will)
    before = sim.lines()
    await forget(will)
    check_only_will_is_gone(before, sim.lines())


async def test_so_it_does_in_entries_from_before_names_were_marked(sim, gm):
    will = sim.join("Will")
    await play_with_will(sim, gm, will)
    await sim.join("Will Smith")("oracle")
    game, before = json.loads(await export(gm)) | {"version": 2}, sim.lines()
    for entry in game["entries"]:
        entry.pop("mentions", None)
        # Format 2 knew characters by name, and its sheets don't matter here.
        entry["characters"] = [each["name"] for each in entry.get("characters", ())]
        entry["changes"], game["state"] = [], []
        if "character" in (throw := entry["fact"].get("throw", {})):
            throw["character"] = throw["character"]["name"]
    await load(gm.at(sim.new_channel()), json.dumps(game).encode())
    await forget(will)
    check_only_will_is_gone(before, sim.lines()[len(before) :])


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_a_player_goes_from_every_line_of_a_released_database(tmp_path, release):
    async with release.upgraded(tmp_path / "fatebot.db") as (sim, _):
        for player in (sim.rogue, sim.scholar):
            await forget(player)
        left = sim.sql(
            "SELECT line FROM entries WHERE line || fact GLOB '*Rogue*' OR line GLOB '*Scholar*'"
        )
        assert left == []


async def test_a_mention_goes_whatever_touches_it_or_is_in_the_nickname(sim, gm):
    qara = sim.join("Qara | she/her")
    await gm("note", text=f"hey<@{qara.id}>s sword, <@{qara.id}>さん")
    await add(gm, await post(gm, f"_<@{qara.id}>_ waits"))
    await gm("character set", name="Guard", aspects=f"Owes <@{qara.id}>; Tired")
    await forget(qara)
    assert b"Qara" not in on_disk(sim) and b"she/her" not in on_disk(sim)
