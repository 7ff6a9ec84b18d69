import json

import pytest
from simcord.backend.errors import OptionError

from tests.support.archives import export
from tests.support.posts import add, exported, post, proxy_post


def stored(sim):
    return repr(sim.sql("SELECT * FROM entries"))


async def test_a_note_is_prose_that_pings_nobody(sim, rogue, scholar):
    await rogue("oracle")  # A game's first card also points to /setup.
    typed = f"**Night** falls on ||Mira||. @everyone <@{scholar.id}> [a](https://example.com)"
    shown = await rogue("note", text=typed)
    assert not shown.private and shown.title == "Rogue" and shown.buttons == ["Correct", "Remove"]
    assert shown.embed.description == (
        r"**Night** falls on ||Mira||. \@everyone @Scholar \[a\](https\://example.com)"
    )
    assert sim.pings() == [] and "Night falls on ||Mira||" in (await scholar("history")).text


async def test_the_form_keeps_paragraphs_and_outlives_a_restart(sim, rogue, scholar):
    await rogue("character set", name="Wren", skills="Good Stealth")
    form = await rogue("note", as_="wren", secret=True)
    assert form.fields["text"]["max_length"] == 4000 and form.fields["as"]["value"] == "Wren"
    await sim.restart(days=2)
    shown = await rogue.submit(form, text="One zebra.\r\n\r\n\r\n> Two.")
    assert shown.private and shown.title == "Wren"
    assert shown.embed.description.startswith("One zebra.\n\n> Two.") and "secret" in shown.text
    assert "zebra" not in (await scholar("history", private=True)).text


async def test_whose_voice_a_note_may_take(sim, gm, rogue, scholar):
    await rogue("character set", name="Wren", skills="Good Stealth")
    assert await rogue.suggestions("note", "as") == ["Wren"]
    assert "Rogue's" in (await scholar("note", text="Hello", as_="Wren")).refusal
    assert "Rogue's" in (await scholar("note", as_="Wren")).refusal
    assert (await gm("note", text="Hello", as_="Wren")).title == "Wren"
    assert (await scholar("note", text="Ale?", as_="The innkeeper")).title == "The innkeeper"
    slip = await rogue("note", text="Hello", as_="Wrenn")
    assert "If you meant Wren" in slip.text
    await rogue.fill(slip, "Correct", **{"as": "Wren"})
    assert slip.title == "Wren"


async def test_a_refused_form_hands_its_words_back(sim, rogue, scholar):
    await rogue("character set", name="Wren", skills="Good Stealth")
    refused = await scholar.submit(await scholar("note"), text="word " * 799, **{"as": "Wren"})
    assert "Rogue's" in refused.refusal and refused.private and refused.text.count("word") == 799


async def test_the_limit_is_4000_however_much_must_be_escaped(sim, rogue):
    with pytest.raises(OptionError, match="at most 4000"):
        await rogue("note", text="a" * 4001)
    assert "empty" in (await rogue("note", text="\u200b")).refusal and sim.lines() == []
    assert (await rogue("note", text="a" * 4000)).embed.description.startswith("a" * 4000)
    shown = await rogue("note", text="[" * 4000, secret=True)
    assert shown.embed.description.endswith("it is all in the journal)*")
    await rogue("entry reveal", number=2)
    assert "\\[" * 4000 in await exported(rogue, "Markdown")


async def test_only_its_author_corrects_a_note_and_the_old_words_go(sim, gm, rogue, scholar):
    shown = await rogue("note", text="A *zebra* waits")
    assert "is for Rogue" in (await scholar.press(shown, "Correct")).refusal
    assert "Only Rogue" in (await gm.press(shown, "Correct")).refusal
    form = await rogue.press(shown, "Correct")
    assert form.fields["text"]["value"] == "A *zebra* waits"
    await sim.restart(days=3)
    await rogue.submit(form, text="A horse waits")
    assert "A horse waits" in shown.text and "corrected" in shown.text
    assert "zebra" not in stored(sim)
    assert 1 in (await gm("history", search="horse")).numbers
    assert "already says" in (await rogue.fill(shown, "Correct")).refusal


async def test_a_correction_is_kept_even_if_its_character_is_refused(rogue, scholar):
    await rogue("character set", name="Wren", skills="Good Stealth")
    shown = await scholar("note", text="Hello")
    await scholar.fill(shown, "Correct", text="Goodbye", **{"as": "Wren"})
    assert shown.title == "Scholar" and "Goodbye" in shown.text and "Rogue's" in shown.text


async def test_a_removed_note_leaves_no_words(sim, gm, rogue, scholar):
    for remover in (rogue, gm):
        shown = await rogue("note", text="A zebra waits")
        late = await rogue.press(shown, "Correct")
        assert "is for Rogue" in (await scholar.press(shown, "Remove")).refusal
        await remover.fill(shown, "Remove")
        assert shown.title == "A removed note" and "zebra" not in shown.text and not shown.buttons
        await rogue.submit(late, text="A zebra returns")
    assert "A removed" not in await exported(gm, "Markdown")
    assert "zebra" not in stored(sim) + (await scholar("recap")).text
    assert (await gm("history", search="zebra")).numbers == []


async def test_a_removed_notes_words_leave_the_disk(sim, rogue):
    await rogue.fill(await rogue("note", text="A zebra waits. " * 200), "Remove")
    assert not [path for path in sim.path.parent.iterdir() if b"zebra" in path.read_bytes()]


async def test_a_void_note_leaves_the_journal_and_can_still_be_erased(sim, gm, rogue):
    shown = await rogue("note", text="A zebra waits")
    await gm("entry void", number=1, reason="Wrong game")
    assert "zebra" not in await exported(gm, "Markdown") and shown.buttons == ["Remove"]
    await rogue.fill(shown, "Remove")
    assert "zebra" not in stored(sim)


async def test_a_post_is_taken_with_its_author_time_and_link(sim, gm, rogue, scholar):
    message = await post(rogue, f"*Hello* <@{gm.id}> <:wave:123> <#{sim.channel.id}>\n\nAt <t:0:R>")
    await sim.wait(3600)
    assert "Only Rogue" in (await add(scholar, message)).refusal
    shown = await add(gm, message)
    assert shown.private and shown.title == "Rogue" and message.jump_url in shown.text
    assert "*Hello* @GM :wave: #channel\n\nAt 1 January 1970, 00:00 UTC" in shown.text
    (entry,) = json.loads(await exported(gm, "JSON"))["entries"]
    assert entry["fact"]["post"]["at"] == int(message.created_at.timestamp() * 1000)
    assert entry["fact"]["post"]["author"]["name"] == "Rogue" and entry["author"]["name"] == "GM"
    assert message.jump_url in await exported(gm, "Markdown") and sim.pings() == []


async def test_adding_a_post_again_updates_it_even_after_an_import(sim, gm, rogue):
    message = await post(rogue, "A zebra")
    await add(rogue, message)
    assert "hasn't changed" in (await add(rogue, message)).text and len(sim.lines()) == 1
    file = ("game.json", (await exported(gm, "JSON")).encode())
    await gm.press(await gm("game erase"), "Erase this game")
    await gm("game import", file=file)
    await rogue.actor.edit(message, "A horse")
    assert "#1 now says" in (await add(gm, message)).text
    assert "zebra" not in stored(sim) and (await exported(gm, "Markdown")).count("A horse") == 1


async def test_a_post_that_its_author_removed_is_theirs_to_add_again(gm, rogue):
    message = await post(rogue, "A zebra")
    await rogue.fill(await add(rogue, message), "Remove")
    assert "took that post out" in (await add(gm, message)).refusal
    assert "Added" in (await add(rogue, message)).text


async def test_anyone_adds_a_proxys_post(sim, rogue, scholar):
    message = await proxy_post(sim, "Wren", "I was never here.")
    assert (await add(scholar, message)).title == "Wren"
    assert "already in the journal" in (await add(rogue, message)).text


async def test_what_is_not_a_post(sim, gm, rogue):
    picture = await post(rogue, "", attachments=[("map.png", b"map")])
    assert "no words" in (await add(rogue, picture)).refusal
    assert "my own" in (await add(gm, (await gm("oracle")).message)).refusal
    captioned = await post(rogue, "The map", attachments=[("map.png", b"map")])
    assert "attachments are left out" in (await add(rogue, captioned)).text


async def test_a_post_in_a_private_thread_stays_there(sim, gm, rogue, scholar):
    inside = rogue.at(sim.thread(rogue, private=True))
    await add(inside, await post(inside, "A zebra"))
    assert "zebra" in (await inside("history")).text
    assert "zebra" not in (await scholar("history", private=True)).text
    assert "zebra" not in await exported(gm, "Markdown") + (await export(gm)).decode()
    assert "zebra" in await exported(gm, "Markdown", secrets=True)
