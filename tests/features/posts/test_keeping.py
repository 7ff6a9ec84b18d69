"""A channel whose posts are kept."""

import json

import pytest

from tests.support.posts import add, exported


@pytest.fixture
async def kept(game, gm):
    return await gm("game set", keep_posts=True)


def notes(sim):
    rows = sim.sql("SELECT fact FROM entries WHERE kind = 'Note' AND root = number ORDER BY number")
    facts = (json.loads(fact) for (fact,) in rows)
    return [(fact.get("character", ""), fact["text"]) for fact in facts if fact["text"]]


def on_disk(sim, words):
    return any(words.encode() in path.read_bytes() for path in sim.path.parent.glob("fatebot.db*"))


async def test_nothing_is_kept_until_a_gm_says_so(sim, game, gm, rogue):
    await rogue.post("Before the zebra")
    assert "Only a GM" in (await rogue("game set", keep_posts=True)).refusal
    announced = await gm("game set", keep_posts=True, coop=True)
    assert not announced.private and announced.title == "Posts here are kept in the journal"
    assert "Every player runs" in announced.text and announced.buttons == ["Don't keep my posts"]
    assert not (await rogue.post("During")).messages
    await rogue.post("((another zebra))")
    await rogue.at(sim.new_channel()).post("A third zebra")
    await gm("game set", keep_posts=False)
    await rogue.post("After the zebra")
    await gm("game set", keep_posts=True)
    await sim.restart()
    assert notes(sim) == [("Fox", "During")] and not on_disk(sim, "zebra")


async def test_the_story_is_told_in_order(sim, kept, gm, rogue, scholar):
    await gm.post("The door is iron.")
    sim.dice.next(2)
    asked = await rogue.post("Fox kneels. [[Do I know this lock?]]")
    await gm.post("Your father made it.", asked)
    await scholar.post("Owl counts [[1d4]] guards.")
    await gm.post("They slip in. [[end scene: mixed]]")
    sim.dice.next(9)
    await gm.post("[[scene: The crypt]] Cold air rises.")
    journal = await exported(gm, "Markdown")
    told = ["is iron", "Fox kneels.", "Do I know", "Your father", "Owl counts", "Rolled"]
    told += ["They slip in", "Scene 1 ends", "## Scene 2", "Cold air"]
    assert sorted(told, key=journal.rindex) == told and journal.count("Your father") == 1
    assert notes(sim)[:2] == [("", "The door is iron."), ("Fox", "Fox kneels.")]
    assert "Cold air" in (await rogue("recap", scene="2")).text
    assert "Fox kneels" in (await gm("history", search="kneels", character="Fox")).text


async def test_edits_and_deletions_follow_even_once_it_is_off(sim, kept, gm, rogue):
    first, second = await rogue.post("A zebra"), await rogue.post("((not yet))")
    await rogue.edit(second, "A horse")
    await gm("game set", keep_posts=False)
    await sim.restart()
    await rogue.edit(second, "A mule")
    await rogue.delete(first)
    assert notes(sim) == [("Fox", "A mule")] and not on_disk(sim, "zebra")
    await rogue.edit(second, "OOC never mind")
    assert not notes(sim)


async def test_an_edit_does_not_bring_back_what_was_removed(sim, kept, gm, rogue):
    shown = await rogue.post("Rude")
    await gm.fill(await gm("entry show", number=7), "Remove")
    await rogue.edit(shown, "Ruder")
    assert not notes(sim)


async def test_a_post_added_by_hand_is_kept_once_and_outlasts_its_deletion(sim, game, gm, rogue):
    earlier = await rogue.post("Earlier")
    await add(rogue, earlier.post)
    await gm("game set", keep_posts=True)
    await add(rogue, (await rogue.post("Later [[d6]]")).post)
    await rogue.delete(earlier)
    assert [words for _, words in notes(sim)] == ["Earlier", "Later"]


async def test_a_private_threads_posts_stay_there(sim, kept, gm, rogue, scholar):
    inside = rogue.at(sim.thread(gm, rogue, private=True))
    await inside.post("I am the traitor")
    assert "traitor" in (await inside("history")).text
    assert "traitor" not in (await scholar("recap")).text + await exported(scholar, "Markdown")
    chat = sim.thread(gm)
    await gm.at(chat)("game set", keep_posts=False)
    await rogue.at(chat).post("Pizza?")
    assert len(notes(sim)) == 1


@pytest.mark.parametrize("delete_first", [False, True])
async def test_a_proxied_post_is_kept_once(sim, kept, rogue, delete_first):
    shown = await rogue.proxy("Vixen", "She kneels. [[d6]]", delete_first=delete_first)
    await rogue.proxy("Vixen", "[[d6]]", delete_first=delete_first)
    await sim.restart()
    assert notes(sim) == [("Vixen", "She kneels.")] and len(sim.lines()) == 9
    assert "**Vixen** (Rogue)" in (await rogue("recap", scene="1")).text
    sim.env.backend.delete_message(sim.channel.id, shown.post.id)
    await sim.env.settle()
    assert not notes(sim)


async def test_what_happened_while_the_bot_was_down(sim, kept, gm, rogue, scholar):
    edited, deleted = await rogue.post("One"), await rogue.post("Gone")
    await rogue.proxy("Vixen", "Two")
    thread = sim.thread(gm)
    await sim.wait(60)
    with sim.deaf():
        await rogue.edit(edited, "One!")
        await rogue.delete(deleted)
        rolled = await scholar.post("Three [[d6]]")
        await rogue.proxy("Vixen", "Four")
        await sim.guild.create_webhook(sim.channel).send("Build passed", username="GitHub")
        await gm.at(thread).post("Five")
    for _ in range(2):
        await sim.wait(60)
        await sim.restart()
    assert [words for _, words in notes(sim)] == ["One!", "Two", "Three", "Four", "Five"]
    assert len(sim.since(rolled.post).messages) == 1


@pytest.mark.parametrize("blind", ["content", "history"])
async def test_what_the_bot_cannot_read_is_not_taken_for_deleted(sim, kept, rogue, blind):
    shown = await rogue.post("One")
    sim.message_content = blind != "content"
    await sim.shut_out(sim.channel, read_message_history=blind != "history")
    await sim.restart()
    await rogue.edit(shown, "One")
    assert notes(sim) == [("Fox", "One")]


async def test_a_restart_leaves_alone_what_was_heard_and_ignored(sim, kept, gm, rogue):
    await rogue.press(kept, "Don't keep my posts")
    await gm("game set", post_rolls=False)
    shown = await rogue.post("[[d20]]")
    await gm("game set", post_rolls=True)
    await sim.wait(3600)
    await sim.restart()
    assert len(sim.since(shown.post).messages) == 1 and "d20" not in "".join(sim.lines())


async def test_a_copy_takes_only_its_own_original(sim, kept, rogue, scholar):
    await scholar.post("No.")
    await rogue.proxy("Vixen", "No.")
    await scholar.post("Owl nods and opens the door.")
    await sim.guild.create_webhook(sim.channel).send("nods", username="Stranger")
    assert notes(sim) == [("Owl", "No."), ("Vixen", "No."), ("Owl", "Owl nods and opens the door.")]


async def test_a_post_is_kept_though_its_reply_is_refused(sim, kept, rogue):
    sim.refuse("POST", "*/messages")
    await rogue.post("[[2d0]] Fox talks. ((brb))")
    assert notes(sim) == [("Fox", "Fox talks.")]


async def test_opting_out(sim, kept, rogue, scholar):
    answer = await rogue.press(kept, "Don't keep my posts")
    assert answer.private and (await rogue.post("A zebra [[d6]]")).embed
    await rogue.proxy("Fox", "Another zebra")
    await rogue.post("A third zebra")
    await scholar.post("Owl speaks")
    await rogue.press(answer, "Keep my posts again")
    await rogue.post("Back")
    await sim.restart()
    assert [words for _, words in notes(sim)] == ["Owl speaks", "Back"]
    assert not on_disk(sim, "zebra")


async def test_forget_me_reaches_kept_posts_for_good(sim, kept, rogue):
    shown = await rogue.post("A zebra [[d6]]")
    await rogue.proxy("Vixen", "Another zebra")
    page = await rogue("help", topic="Privacy")
    await rogue.press(page, "Don't keep my posts")
    await rogue.press(await rogue.press(page, "Forget me"), "Forget me for good")
    count = len(sim.lines())
    await rogue.edit(shown, "A zebra again [[d6]]")
    await rogue.post("One more zebra")
    await sim.restart()
    assert len(sim.lines()) == count
    assert not on_disk(sim, "zebra") and not on_disk(sim, str(rogue.id))


async def test_a_dm_is_kept_and_says_so_once(sim):
    solo = sim.dm()
    assert "I keep what you post here" in (await solo.post("It was night.")).text
    with sim.deaf():
        await solo.post("And cold.")
    await sim.restart()
    assert not (await solo.post("And wet.")).messages
    await solo("game set", keep_posts=False)
    await solo.post("Shopping list")
    assert [words for _, words in notes(sim)] == ["It was night.", "And cold.", "And wet."]


async def test_an_import_has_the_posts_but_keeps_no_more(sim, kept, gm, rogue):
    await rogue.post("Fox kneels. [[d6]]")
    other = sim.new_channel()
    await gm.at(other)("game import", file=("game.json", (await exported(gm, "JSON")).encode()))
    await rogue.at(other).post("Chat")
    journal = await exported(gm.at(other), "Markdown")
    assert journal.index("Fox kneels") < journal.index("Rolled") and "Chat" not in journal


async def test_linking_stops_it(sim, game, gm, rogue):
    side = sim.new_channel()
    await gm.at(side)("game set", keep_posts=True)
    await gm.at(side).press(
        await gm.at(side)("game link", channel=sim.channel), "Link this channel"
    )
    await rogue.at(side).post("Linked")
    await gm.at(side)("game unlink")
    await sim.restart()
    assert not notes(sim)
