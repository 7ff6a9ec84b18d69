"""Whatever holds the word "zebra" is hidden, and must reach no one else."""

import pytest

from tests.support.sim import unescape


async def hide_things(sim, author, **how):
    await author("fate", question="zebra", d100=11, **how)
    await author("fate", question="zebra", d100=1, **how)
    await author("oracle", question="zebra", **how)
    await author("roll4df", skill="0", diff="9", note="zebra", **how)
    made = await author("roll4df", skill="9", diff="0", aspect="zebra", **how)
    await author.press(made, "Accept")
    return made


async def everything_seen_by(player):
    shown = [
        await player("history", private=private, **options)
        for private in (False, True)
        for options in ({}, {"search": "ZEB"}, {"kind": "Event"}, {"kind": "Check"})
    ]
    shown += [
        await player(name) for name in ("pending", "recap", "stats", "aspect list", "scene list")
    ]
    shown += [await player("entry show", number=number) for number in range(1, 8)]
    seen = [each.text for each in shown]
    for form in ("Markdown", "CSV", "JSON"):
        seen += [
            data.decode() for _, data in await (await player("game export", format=form)).files()
        ]
    seen += await player.suggestions("aspect remove", "name")
    seen += await player.suggestions("roll4df", "aspect")
    seen += await player.suggestions("history", "scene")
    seen.append((await player("aspect remove", name="zebr")).text)
    form = await player.press(await player("roll4df", skill="1"), "Invoke")
    return "\n".join([*seen, str(form.fields)])


@pytest.mark.parametrize("where", ["secret", "private thread"])
async def test_nothing_leaks_to_another_player(sim, gm, rogue, scholar, where):
    if where == "secret":
        assert (await hide_things(sim, rogue, secret=True)).private
    else:
        thread = sim.thread(gm, rogue, private=True)
        await hide_things(sim, rogue.at(thread))
        await gm.at(thread)("scene start", title="zebra")
    seen = await everything_seen_by(scholar)
    assert "zebra" not in seen and "Event:" not in seen
    assert "No rolls yet" in seen and "Nothing is waiting" in seen


async def test_a_gm_sees_secrets_only_privately(sim, gm, rogue):
    await hide_things(sim, rogue, secret=True)
    assert "zebra" in await everything_seen_by(gm)
    assert "zebra" in (await rogue("history", private=True)).text
    for message in sim.channel.history(viewer=sim.scholar.actor):
        assert "zebra" not in message.content + str([e.to_dict() for e in message.embeds])


async def test_a_private_thread_shows_its_rolls_only_there(sim, gm, rogue):
    thread, other = (sim.thread(rogue, gm, private=True) for _ in range(2))
    await rogue.at(thread)("oracle", question="zebra")
    assert "zebra" in (await rogue.at(thread)("history")).text
    assert "zebra" not in (await rogue.at(other)("history", private=True)).text
    assert "zebra" not in (await gm("history")).text
    assert "zebra" in (await gm("history", private=True)).text


async def test_paging_a_public_page_never_adds_the_pressers_secrets(gm, rogue):
    await gm("oracle", question="zebra", secret=True)
    for _ in range(11):
        await rogue("oracle")
    page = await rogue("history")
    await gm.press(page, "Older")
    assert (page.numbers[-1], page.buttons) == (2, ["Newer"])
    own = await gm("history", private=True)
    await gm.press(own, "Older")
    assert own.numbers[-2:] == [2, 1]


async def test_hidden_entries_leave_no_paging_button_behind(gm, rogue):
    for _ in range(11):
        await gm("oracle", secret=True)
    await rogue("oracle")
    assert (await rogue("history")).buttons == []


async def test_answering_a_hidden_prompt_posts_nothing_in_the_channel(sim, gm, rogue):
    await rogue("roll4df", skill="0", diff="9", note="zebra", secret=True)
    await rogue.at(sim.thread(rogue, private=True))("roll4df", skill="0", diff="9", note="zebra")
    await sim.restart(days=1)
    for number in (1, 2):
        await gm.press(await gm.press(await gm("pending"), f"Open #{number}"), "Fail")
        assert (await gm("entry void", number=number, reason="zebra")).private
    assert not any(each.author.bot for each in sim.channel.history(viewer=sim.scholar.actor))


async def test_reveal_brings_the_story_and_its_aspect_into_the_open(sim, gm, rogue, scholar):
    await hide_things(sim, rogue, secret=True)
    assert "no entry #6" in (await scholar("entry reveal", number=6)).refusal
    shown = await rogue("entry reveal", number=6)
    assert not shown.private and "Reveal: #6." in shown.text
    assert (await scholar("history")).numbers == [8, 6]
    assert "zebra" in (await scholar("aspect list")).text
    assert "not hidden" in (await gm("entry reveal", number=6)).refusal


async def test_a_secret_revealed_in_its_private_thread_stays_there(sim, gm, rogue, scholar):
    inside = rogue.at(sim.thread(rogue, private=True))
    await inside("oracle", question="zebra", secret=True)
    assert not (await inside("entry reveal", number=1)).private
    assert "zebra" not in (await scholar("history")).text
    await gm("entry reveal", number=1)
    assert "zebra" in (await scholar("history")).text


async def test_a_secret_advantage_does_not_show_on_a_public_aspect(gm, rogue):
    await gm("aspect add", name="Fog")
    made = await rogue("roll4df", skill="9", diff="0", aspect="Fog", secret=True)
    await rogue.press(made, "Accept")
    assert unescape((await gm("aspect list")).embed.description) == "**Fog** · No free invokes"
