"""A reply to a card is its answer."""

import pytest

from tests.support.posts import exported

pytestmark = pytest.mark.usefixtures("game")


@pytest.fixture
async def costly(sim, game, rogue):
    sim.dice.next("0000")
    shown = await rogue("roll4df", skill="Fair", diff="Great")
    await rogue.press(shown, "Succeed at a serious cost")
    assert "Waiting for the GM to name the cost.** Reply to this card." in shown.text
    return shown


@pytest.fixture
async def exceptional(game, rogue):
    return await rogue("fate", question="Do I know her?", d100=2)


def waiting(sim):
    return sim.sql("SELECT user FROM waiting")


async def test_a_gms_reply_is_the_cost(sim, gm, costly):
    await sim.restart(days=6)
    reply = await gm.post("The *pick* snaps.", costly)
    assert not reply.messages and "Cost: The pick snaps." in costly.text and not waiting(sim)
    assert not (await gm.edit(reply, "The pick bends.")).messages
    await gm.post("Anyway, who is next?", costly)
    await gm.delete(reply)
    assert "bends" in costly.text and "snaps" not in costly.text and "next" not in costly.text


async def test_the_rollers_reply_is_a_proposal(sim, gm, rogue, costly):
    reply = await rogue.post("I lose my pick", costly)
    assert "Proposed cost: I lose my pick" in costly.text and waiting(sim)
    await rogue.post("Any thoughts?", costly)
    await gm.post("Yes, sounds good!", costly)
    await rogue.edit(reply, "I lose nothing")
    assert "Cost: I lose my pick" in costly.text and not waiting(sim)


@pytest.mark.parametrize("words", ["That works", "Sure, go with that", "n: yes ((late))", "👍"])
async def test_agreement_accepts_a_proposal(sim, gm, rogue, costly, words):
    await rogue.post("I lose my pick", costly)
    await gm.post(words, costly)
    assert "Cost: I lose my pick" in costly.text and not waiting(sim)


@pytest.mark.parametrize("words", ["ok", "No", "What do you mean?", "https://example.com/a.gif"])
async def test_chatter_is_no_cost(sim, gm, costly, words):
    await gm.post(words, costly)
    assert waiting(sim)


async def test_a_long_cost_is_whole_in_the_journal(gm, costly):
    await gm.post("The wards scream. " * 40 + "You lose your pick.", costly)
    assert "You lose your pick." in await exported(gm, "Markdown")


async def test_a_gm_changes_a_proposal(gm, rogue, costly):
    proposal = await rogue.post("I lose my pick", costly)
    await gm.post("You lose a finger", costly)
    await rogue.edit(proposal, "I lose my hat")
    assert "Cost: You lose a finger" in costly.text and "hat" not in costly.text


async def test_an_edit_leaves_a_later_wording_alone(gm, costly):
    reply = await gm.post("The pick snaps", costly)
    await gm.fill(costly, "Change the cost", text="A guard comes")
    await gm.edit(reply, "The pick snaps!")
    assert "A guard comes" in costly.text


@pytest.mark.parametrize(
    "words", ["((back soon))", "// hm", "OOC: which lock?", "*ooc* no", "n: ((wait))"]
)
async def test_other_replies_change_nothing(sim, gm, scholar, costly, exceptional, words):
    before = sim.lines()
    for shown in (costly, exceptional):
        assert not (await gm.post(words, shown)).messages
        assert not (await scholar.post("It costs your soul", shown)).messages
    assert sim.lines() == before and not sim.sql("SELECT * FROM heard_posts")


async def test_a_narration_settles_the_canon_check(sim, gm, rogue, exceptional):
    await rogue.post("Surely not", exceptional)
    reply = await gm.post("It is your **sister**.", exceptional)
    assert "your **sister**" in exceptional.text and not waiting(sim)
    await gm.edit(reply, "It is your mother.")
    assert "It is your mother." in (await rogue("recap", scene="1")).text
    assert "sister" not in await exported(gm, "Markdown")


async def test_an_event_and_a_tested_scene(sim, gm):
    event = await gm("event")
    await gm("scene end", control="Mixed")
    scene = await gm("scene start", title="Below", d10=9)
    for shown in (event, scene):
        await gm.post("A bell tolls", shown)
        assert "A bell tolls" in shown.text


async def test_a_reply_can_roll_too(gm, costly):
    reply = await gm.post("The alarm rings. [[chaos up]]", costly)
    assert reply.title == "Chaos rises to 6" and "Cost: The alarm rings.\n" in costly.text


async def test_a_reply_to_a_copy_or_to_the_line_about_a_step(sim, gm, rogue, exceptional):
    copy, newer = await gm("entry show", number=6), await gm("entry show", number=6)
    await gm.post("It is your sister", copy)
    assert all("sister" in shown.text for shown in (exceptional, copy, newer))
    sim.dice.next("0000")
    check = await rogue("roll4df", skill="Fair", diff="Great")
    await sim.wait(3600)
    line = (await rogue.press(check, "Succeed at a serious cost")).follow_up
    await gm.post("The pick snaps", line)
    assert "Cost: The pick snaps" in check.text


async def test_among_several_cards_the_one_that_waits_is_answered(sim, gm, rogue):
    sim.dice.next(40, 2)
    shown = await rogue.post("[[Is it dark?]] [[Do I know her?]]")
    await gm.post("Your sister", shown)
    await gm.post("Who is next", shown)
    assert "Who is next" not in shown.text
    assert ["sister" in (embed.description or "") for embed in shown.message.embeds] == [0, 1]


async def test_a_proxied_reply_loses_its_tag(gm, exceptional):
    await gm.proxy("Narrator", "It is your sister", exceptional)
    assert "\nIt is your sister" in exceptional.text and "n: It" not in exceptional.text


async def test_words_do_not_leave_a_private_thread(sim, gm, exceptional):
    inside = gm.at(sim.thread(gm, private=True))
    await inside.post("Owl is the traitor", await inside("entry show", number=6))
    assert "traitor" not in "".join(sim.lines())


async def test_an_erased_games_card_answers_nothing(sim, gm, rogue, exceptional):
    asked = await gm("game erase")
    await gm.press(asked, asked.buttons[-1])
    for _ in range(6):
        await rogue("fate", question="Again?", d100=40)
    await gm.post("It is your sister", exceptional)
    assert len(sim.lines()) == 6


async def test_without_message_content(sim, gm, rogue, scholar, costly, exceptional):
    sim.message_content = False
    await sim.restart()
    assert not (await rogue.post("[[d6]]")).messages
    assert (await rogue.post(f"<@{sim.bot.user.id}> [[d6]]")).embed
    assert (await rogue.roll_this_post(await rogue.post("[[d6]]"))).embed
    assert (await sim.dm().post("[[d6]]")).embed
    await rogue.post("I lose my pick", costly)
    await scholar.post("Wow", exceptional)
    assert len(waiting(sim)) == 2
    for shown in (costly, exceptional):
        reply = await gm.post("Unreadable", shown)
        assert not reply.messages and f"/{reply.post.id}>)" in shown.text
    assert not waiting(sim) and "Left as story" in costly.text
    await gm.post(f"<@{sim.bot.user.id}> Your sister", exceptional)
    assert "\nYour sister" in exceptional.text
