"""What the oracle's cards say and offer: readings, canon, scenes and the lists."""

from contextlib import closing

import pytest

from bot import app
from bot.features.oracle import cards
from bot.rules.mythic import events
from bot.rules.mythic.chart import Ruleset
from bot.store import log, schema, wait_index
from bot.text import fold


def story(sim, number):
    """The kind's view of a story, as history and the journal get it."""
    with closing(schema.connect(sim.path)) as db:
        return app.registry().story([log.get(db, 1, number), *log.steps(db, 1, number)])


async def test_a_narrator_says_what_it_means_and_can_reword_it(sim, gm, rogue):
    await gm("scene start", title="One")
    await gm("scene end", control="Mixed")
    cards = [
        await rogue("fate", question="Locked", d100=40),
        await rogue("oracle"),
        await rogue("event"),
        await gm("scene start", title="Two", d10=9),
    ]
    for card in cards:
        assert "Only a GM" in (await rogue.press(card, "Narrate it")).refusal
        await gm.fill(card, "Narrate it", text="It is **rusted**.\n\n||A trap|| @everyone")
        assert "It is **rusted**.\n\n||A trap||" in card.embed.description
    form = await gm.press(card, "Edit narration")
    assert form.fields["text"]["value"].startswith("It is **rusted**.\n\n")
    await gm.submit(form, text="_" * 4000)
    assert "rusted" not in card.text and "Scene 2: Two." in card.text
    assert sim.pings() == [] and "Nothing is waiting" in (await gm("pending")).text


async def test_a_secret_questions_reading_is_as_secret(gm, rogue):
    card = await gm("fate", question="Spy", d100=40, secret=True)
    told = await gm.fill(card, "Narrate it", text="The zebra did it")
    assert all(message.ephemeral for message in told.messages)
    assert "zebra" not in (await rogue("history", private=True)).text


async def test_in_a_coop_game_anyone_checks_canon(sim, gm, rogue):
    card = await rogue("fate", question="Q", d100=1)
    assert sim.sql("SELECT user FROM waiting") == [(wait_index.NARRATORS,)]
    await gm("game set", coop=True)
    await rogue.press(card, "Fits canon")
    assert sim.lines()[-1] == "Canon: It fits." and sim.sql("SELECT * FROM waiting") == []


async def test_a_rule_answer_says_so(gm):
    assert "Rule mode" in (await gm("fate", question="Q", mode="Rule", d100=40)).text
    assert "Rule mode" in (await gm("history")).text
    assert "Rule" not in (await gm("fate", question="Q", d100=40)).text


@pytest.mark.parametrize("typed", ['Did she say "go?"', "هل الباب مغلق؟", "Is it ||Mira?||"])
async def test_a_question_gets_no_second_mark(sim, gm, typed):
    await gm("fate", question=typed, d100=40)
    assert sim.lines()[0].startswith(f"Fate: {typed} Odds")


def test_every_focus_has_its_meaning():
    focuses = {fold(row.text) for each in Ruleset for row in events.focus_table(each).rows}
    assert focuses == set(cards.FOCUSES)


async def test_a_scene_can_skip_its_test_and_end_with_a_summary(sim, gm):
    await gm("scene start", title="One")
    ended = await gm("scene end", control="In control", summary="We **fled** ||to Ys||")
    assert "We **fled** ||to Ys||" in ended.embed.description
    assert story(sim, 2).root.fact.prose == "We **fled** ||to Ys||"
    assert "no d10" in (await gm("scene start", title="Two", test=False, d10=3)).refusal
    await gm("scene start", title="Two", test=False)
    assert sim.lines()[-1] == "Scene 2: Two. Not tested." and sim.dice.rolled == 0


async def test_a_scene_is_found_by_words_of_its_title(gm):
    for title in ("The sunken vault", "The road", "The long road to ||Ys||"):
        await gm("scene start", title=title, test=False)
        await gm("scene end", control="Mixed")
    for typed, first in (("vault", 1), ("the road", 3), ("road long", 5)):
        assert min((await gm("history", scene=typed)).numbers) == first
    assert min((await gm("history", scene="3: The long road to (spoiler)")).numbers) == 5
    assert "fits 2 scenes" in (await gm("history", scene="road")).refusal
    assert "no scene called" in (await gm("history", scene="Ys")).refusal


async def test_several_items_at_once_and_one_weight_off(sim, gm):
    added = await gm("list add", kind="Characters", name="Bren; Ada, the smith;Bren;")
    assert added.title == "Added 3 items to Characters"
    assert "Ada, the smith\nBren (weight 2)" in (await gm("list show")).text
    bren = {"kind": "Characters", "name": "bren", "one_weight": True}
    assert (await gm("list remove", **bren)).title == "Bren has weight 1 in Characters"
    assert (await gm("list remove", **bren)).title == "Removed Bren from Characters"
    assert "as one item" in (await gm("list add", kind="Threads", name="Run, hide")).text
    assert "weight 3" in (await gm("list add", kind="Threads", name="A;A;A;A")).refusal
    assert await gm.suggestions("list remove", "name", kind="Threads") == ["Run, hide"]


async def test_a_pc_focus_names_a_players_character(sim, gm, rogue, scholar):
    await rogue("character set", name="Zird", skills="Lore +4")
    await scholar("character set", name="Ada", skills="Will +4")
    await gm("character set", name="Warden", skills="Fight +4")
    sim.dice.next(60, 1, 1, 2)
    shown = await gm("event")
    assert shown.title == "PC Negative: Zird" and "PC: Zird (d2: 2)" in shown.text


async def test_close_the_thread_goes_when_its_thread_has(sim, gm):
    await gm("list add", kind="Threads", name="Escape")
    sim.dice.next(54)
    card = await gm("event")
    old = card.button_id("Close the thread")
    await gm("list remove", kind="Threads", name="Escape")
    assert card.buttons == ["Narrate it", "Notes"] == (await gm("entry show", number=2)).buttons
    assert "moved on" in (await gm.press_id(card, old)).refusal


async def test_meaning_says_when_an_own_table_has_a_built_in_name(gm):
    await gm("table upload", name="actions", file=("a.txt", b"Run\nHide"))
    assert "not your own table actions" in (await gm("meaning", table="Actions")).text
    await gm("table use", name="actions", as_="Actions")
    assert "not your own" not in (await gm("meaning", table="Actions")).text


async def test_summaries_tell_the_story_without_dice(sim, gm):
    await gm("table upload", name="Words", file=("a.txt", b"Betray"))
    for role in ("Actions", "Subjects"):
        await gm("table use", name="Words", as_=role)
    sim.dice.next(1)
    await gm.fill(await gm("fate", question="Guarded", d100=11), "Narrate it", text="Ogres")
    await gm.fill(await gm("fate", question="Open", d100=1), "Narrate it", text="Wide")
    await gm("chaos up", reason="Alarm")
    await gm("table roll", name="Words")
    assert [story(sim, number).summary for number in (4, 7, 9, 10)] == [
        "Guarded? Yes. Random Event: Remote Event (Betray · Betray).",
        "Open? Exceptional Yes.",
        "Chaos rises to 6. Alarm.",
        "Words: Betray.",
    ]


async def test_dismissed_canon_checks_stop_waiting_and_can_still_be_made(sim, gm):
    cards = [await gm("fate", question="Q", d100=face) for face in (1, 100)]
    page = await gm("pending")
    await gm.press(page, "Dismiss…")
    await gm.press(page, next(label for label in page.buttons if "canon" in label))
    assert sim.lines()[-2:] == ["Canon: Left unchecked."] * 2
    assert sim.sql("SELECT * FROM waiting") == []
    shown = await gm("entry show", number=1)
    await gm.press(shown, "Fits canon")
    assert sim.lines()[-1] == "Canon: It fits." and "Fits canon" not in cards[0].buttons
