"""Rolls in a post."""

import logging

import pytest

pytestmark = pytest.mark.usefixtures("game")


def card(shown):
    embed = shown.embed
    description = (embed.description or "").replace("#7", "#6")
    return embed.title, embed.author.name, description, shown.buttons


@pytest.mark.parametrize(
    ("typed", "command", "options", "faces"),
    [
        ("Is it locked? Likely", "fate", {"question": "Is it locked?", "odds": "Likely"}, [40]),
        ("Is it locked?", "fate", {"question": "Is it locked?"}, [3]),
        ("fate: Locked? (not likely)", "fate", {"question": "Locked?", "odds": "Unlikely"}, [40]),
        ("oracle: Rain? Not likely", "oracle", {"question": "Rain?", "odds": "Not Likely"}, [4]),
        ("oracle", "oracle", {}, [4]),
        ("Good vs Fair", "roll4df", {"skill": "Good", "diff": "Fair"}, ["--00"]),
        ("4dF+3 vs. 2", "roll4df", {"skill": "+3", "diff": "2"}, ["--00"]),
        ("Notice+1", "roll4df", {"skill": "Notice+1"}, ["+000"]),
        (
            "Burglary vs Great: is it trapped?",
            "roll4df",
            {"skill": "Burglary", "diff": "Great", "note": "is it trapped?"},
            ["0000"],
        ),
        ("Fight vs Warden", "roll4df", {"skill": "Fight", "target": "Warden"}, ["+000"]),
        (
            "Notice vs Superb, create Loose brick",
            "roll4df",
            {"skill": "Notice", "diff": "Superb", "aspect": "Loose brick"},
            ["0000"],
        ),
        ("Likely: Is it locked?", "fate", {"question": "Is it locked?", "odds": "Likely"}, [40]),
        ("Is it locked (likely)?", "fate", {"question": "Is it locked?", "odds": "Likely"}, [40]),
        ("Is it locked, likely", "fate", {"question": "Is it locked?", "odds": "Likely"}, [40]),
        ("*Is it locked?*", "fate", {"question": "Is it locked?"}, [40]),
        ("Is it man vs Fox?", "fate", {"question": "Is it man vs Fox?"}, [40]),
        ("roll **Burglary** check.", "roll4df", {"skill": "Burglary"}, ["0000"]),
        ("Burglary vs Great?", "roll4df", {"skill": "Burglary", "diff": "Great"}, ["0000"]),
        ("4dF+3 Burglary vs 4", "roll4df", {"skill": "Burglary", "diff": "Great"}, ["0000"]),
        ("Good vs 4, +2", "roll4df", {"skill": "Good", "diff": "4", "modifier": 2}, ["-000"]),
        (
            "Lunge: Fight vs the Warden",
            "roll4df",
            {"skill": "Fight", "target": "Warden", "note": "Lunge"},
            ["+000"],
        ),
        (
            "Notice vs Superb, create an advantage: Loose brick",
            "roll4df",
            {"skill": "Notice", "diff": "Superb", "aspect": "Loose brick"},
            ["0000"],
        ),
        ("Notice: 1d20+5", "roll", {"dice": "1d20+5", "note": "Notice"}, [7]),
        ("/roll 2d6!", "roll", {"dice": "2d6!"}, [1, 2]),
        ("2d6+3", "roll", {"dice": "2d6+3"}, [1, 2]),
        ("4dF+3", "roll", {"dice": "4dF+3"}, ["+000"]),
        ("d20: stealth", "roll", {"dice": "d20", "note": "stealth"}, [7]),
        ("meaning: Places", "meaning", {"table": "Places"}, [1, 2]),
    ],
)
async def test_a_roll_is_its_command(sim, rogue, typed, command, options, faces):
    sim.dice.next(*faces, *faces)
    posted = await rogue.post(f"Fox kneels. [[{typed}]] She waits.")
    commanded = await rogue(command, **options)
    assert len(posted.messages) == 1 and card(posted) == card(commanded)
    first, second = sim.sql("SELECT kind, user, line, fact, dice FROM entries WHERE number > 5")
    assert first == second
    reference = sim.env.backend.get_message(sim.channel.id, posted.message.id).reference
    assert reference["message_id"] == str(posted.post.id)


async def test_a_gms_brackets(sim, gm, rogue):
    await gm("table upload", name="Weather", file=("weather.txt", b"Rain\nRain again\n"))
    assert "Rain" in (await rogue.post("[[table: Weather]]")).text
    assert (await gm.post("[[chaos up: the alarm]]")).title == "Chaos rises to 6"
    assert (await gm.post("[[Chaos 3]]")).title == "Chaos falls to 3"
    assert "Only a GM can change chaos" in (await rogue.post("[[chaos up]]")).text
    assert "Warden" in (await gm.post("[[Warden: Fight vs Owl]]")).text
    assert "Warden is the GMs'" in (await rogue.post("[[Warden: Fight vs Owl]]")).text
    assert "In control, Out of control" in (await gm.post("[[end scene]]")).text
    assert (await gm.post("[[end scene: in control]]")).title == "Scene 1 ends: chaos is now 2"
    sim.dice.next(9)
    assert "The crypt" in (await gm.post("[[scene: The crypt]]")).title


async def test_against_a_mentioned_player_and_with_a_stunt(sim, rogue, scholar):
    shown = await scholar.post(f"[[Shoot vs <@{rogue.id}>, Dead eye]]")
    assert "Stunt: Dead eye (+2)" in shown.text and sim.pings() == [rogue.id]


@pytest.mark.parametrize(
    "words",
    [
        "[[OOC: back soon]]",
        "[[OOC: are we playing tonight?]]",
        "[[Waterdeep]] and [[Chaos Marines]], [[1]] [[???]] [[Cats vs dogs]] [[Fox: hello]]",
        "Type `[[2d6]]` or ``[[d4]]``\n```\n[[Is it?]]\n```",
        "> [[2d6]]\nno",
        "[[Weather: Fair]]",
        "pk;edit She kneels. [[2d6]]",
        "Quoth:\n>>> one\n[[2d6]]",
        "\\[[2d6]] [2d6] [[]]",
    ],
)
async def test_what_is_no_roll_is_left_alone(sim, rogue, words, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    assert not (await rogue.post(words)).messages
    assert len(sim.lines()) == 5 and not sim.sql("SELECT * FROM heard_posts") and not caplog.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("[[Is it locked? Probly]]", "[[Is the door locked? Likely]]"),
        ("[[Burglry vs Great]]", "Did you mean Burglary?"),
        ("[[Good vs Fiar]]", "[[Good vs Fair: pick the lock]]"),
        ("[[2d0]]", "[[2d6+3: damage]]"),
        ("[[table: Wether]]", "[[table: Weather]]"),
        ("[[d4]] " * 5, "up to 5 rolls"),
        ("||[[Is it the butler?]]||", "under the spoiler"),
        ("[[||Is it the butler?||]]", "under the spoiler"),
        ("[[secret: Is it the butler?]]", "secret:True"),
        ("[[Wardn: Fight vs Owl]]", "Did you mean Warden?"),
        ("[[Fight vs Goblin]]", "no difficulty or character"),
    ],
)
async def test_a_mistake_rolls_nothing(sim, rogue, typed, said):
    shown = await rogue.post(f"[[d6]] {typed}")
    assert len(shown.messages) == 1 and said in shown.text and "Nothing was rolled" in shown.text
    assert len(sim.lines()) == 5


async def test_a_corrected_mistake_rolls_once(sim, rogue):
    shown = await rogue.post("[[Good vs Fiar]]")
    complaint = shown.message.id
    assert (await rogue.edit(shown, "Oops [[Good vs Fiar]]")).message.id == complaint
    await sim.restart(days=2)
    assert len((await rogue.edit(shown, "[[Good vs Fairr]]")).messages) == 1
    fixed = await rogue.edit(shown, "[[Good vs Fair]]")
    assert [len(message.embeds) for message in fixed.messages] == [1]
    await rogue.edit(shown, "[[Superb vs Fair]] [[d6]]")
    await rogue.delete(shown)
    assert sim.sql("SELECT count(*), max(void) FROM entries") == [(6, 0)]


async def test_only_a_fresh_post_gains_a_roll_by_an_edit(sim, rogue):
    old, _ = await rogue.post("[[d6]"), await sim.wait(3700)
    assert not (await rogue.edit(old, "[[d6]]")).messages
    assert (await rogue.edit(await rogue.post("[[d6]"), "[[d6]]")).embed


@pytest.mark.parametrize("words", ["[[d6]]", "[[d0]]"])
async def test_a_replay_does_nothing(sim, rogue, words):
    sent = []
    with sim.tampering(lambda payload: sent.append(payload), ["MESSAGE_CREATE"]):
        shown = await rogue.post(words)
    await sim.deliver(sent[0], event="MESSAGE_CREATE")
    await sim.restart()
    await sim.deliver(sent[0], event="MESSAGE_CREATE")
    assert len(sim.since(shown.post).messages) == 1


async def test_several_rolls_share_a_reply_that_keeps_them_all(sim, gm, rogue):
    sim.dice.next("0000", 3, "0000")
    shown = await rogue.post("[[Fair vs Great]] then [[d6]] and [[Average vs Great]]")
    assert len(shown.messages) == 1 and len(shown.message.embeds) == 3
    assert {"#6 Fail", "#8 Fail"} <= {*shown.buttons}
    await sim.restart()
    await rogue.press(shown, "#8 Fail")
    assert "#6 Fail" in shown.buttons and "#8 Fail" not in shown.buttons
    await gm("entry void", number=7, reason="Stray")
    titles = [embed.title for embed in shown.message.embeds]
    assert len(titles) == 3 and "Void" in titles[1] and "Void" not in titles[0] + titles[2]
    assert len((await gm("entry show", number=6)).message.embeds) == 1


async def test_five_long_rolls_fit_a_message(sim, gm, rogue):
    await gm("conflict start")
    shown = await rogue.post(f"[[Fight vs Warden: {'*long* ' * 50}]] " * 5)
    assert len(shown.message.embeds) == 5
    label = next(label for label in shown.buttons if label.startswith("Open"))
    assert "Defend another way" in (await gm.press(shown, label)).buttons
    sim.dice.next(*[9999] * 500)
    assert len((await rogue.post(f"[[100d9999: {'x' * 300}]] " * 5)).message.embeds) == 5


async def test_a_question_is_for_the_author_alone(sim, gm, rogue, scholar):
    await rogue("character set", name="Vixen", skills="Fight +1")
    shown = await rogue.post("[[d6]] [[Fight vs Fair]]")
    assert shown.buttons == ["Fox", "Vixen", "Cancel"] and len(sim.lines()) == 6
    for other in (gm, scholar):
        assert "isn't yours" in (await other.press(shown, "Fox")).refusal
    await sim.restart()
    answer = shown.button_id("Fox")
    await rogue.press(shown, "Vixen")
    assert len(shown.message.embeds) == 2 and "Character: Vixen" in shown.text
    assert "no longer open" in (await rogue.press_id(shown, answer)).refusal
    assert len(sim.lines()) == 8


async def test_a_mistake_gives_no_hidden_sheet_away(gm, rogue):
    await gm("character set", name="Spy", skills="Poison +4", hidden=True)
    shown = await gm.post("[[Poisn vs Fair]]")
    assert "Poison" not in shown.text and shown.buttons == ["Show me", "Cancel"]
    assert "Poison" not in (await rogue.press(shown, "Show me")).refusal
    assert "Did you mean Poison?" in (await gm.press(shown, "Show me")).refusal


@pytest.mark.parametrize("delete_first", [False, True])
async def test_a_proxied_post_rolls_once_for_the_person(sim, rogue, delete_first):
    shown = await rogue.proxy("Vixen", "She kneels. [[Burglary]]", delete_first=delete_first)
    assert len(shown.messages) == 1 and "Character: Fox" in shown.text
    assert "rolled already, as #6" in (await rogue.roll_this_post(shown)).refusal
    assert sim.sql("SELECT user FROM entries WHERE number > 5") == [(str(rogue.id),)]


async def test_a_card_appears_though_its_post_is_gone(sim, rogue):
    sent = []
    with sim.tampering(lambda payload: sent.append(payload) or True, ["MESSAGE_CREATE"]):
        shown = await rogue.post("[[d6]]")
    await rogue.delete(shown)
    await sim.deliver(sent[0], event="MESSAGE_CREATE")
    assert sim.since(shown.post).embed


async def test_a_webhook_or_a_bot_cannot_roll(sim):
    await sim.guild.create_webhook(sim.channel).send("[[chaos up]]", username="Warden")
    await sim.join("Avrae", bot=True).post("[[d20]]")
    assert len(sim.lines()) == 5


async def test_a_copy_rolls_its_correction_but_a_strangers_does_not(sim, gm, rogue):
    async def edit(copy, words):
        sim.env.backend.edit_message(sim.channel.id, copy.id, {"content": words})
        await sim.env.settle()

    await gm("game set", keep_posts=True)
    await edit(
        await sim.guild.create_webhook(sim.channel).send("Hi", username="Warden"), "[[chaos 9]]"
    )
    await edit((await rogue.proxy("Fox", "[[Burglry vs Great]]")).post, "[[Burglary vs Great]]")
    assert sim.sql("SELECT kind, user FROM entries WHERE number > 7") == [("Check", str(rogue.id))]


async def test_only_where_a_game_is_played_and_it_is_on(sim, gm, rogue):
    elsewhere = rogue.at(sim.new_channel())
    assert not (await elsewhere.post("[[d6]]")).messages
    assert "No game" in (await elsewhere.post(f"<@{sim.bot.user.id}> [[d6]]")).text
    assert sim.sql("SELECT count(*) FROM games") == [(1,)]
    assert (await rogue.at(sim.thread(gm)).post("[[d6]]")).embed
    assert "Only a GM" in (await rogue("game set", post_rolls=False)).refusal
    await gm("game set", post_rolls=False)
    shown = await rogue.post("[[d6]]")
    assert not shown.messages and (await rogue.roll_this_post(shown)).embed
    assert (await elsewhere.roll_this_post(await elsewhere.post("[[d6]]"))).embed


async def test_roll_this_post_is_for_its_author_or_a_gm(sim, gm, rogue, scholar):
    with sim.deaf():
        shown, chaos = await rogue.post("[[Burglary]]"), await rogue.post("[[chaos up]]")
    assert "Only a GM" in (await scholar.roll_this_post(shown)).refusal
    assert "Character: Fox" in (await gm.roll_this_post(shown)).text
    assert "rolled already" in (await rogue.roll_this_post(shown)).refusal
    assert "Only a GM can change chaos" in (await gm.roll_this_post(chaos)).refusal
    assert "has no roll" in (await rogue.roll_this_post(await rogue.post("Hi"))).refusal


async def test_a_private_threads_roll_stays_there(sim, gm, rogue, scholar):
    await rogue.at(sim.thread(gm, rogue, private=True)).post("[[Is Owl a traitor?]]")
    assert "traitor" not in (await scholar("history")).text


async def test_each_roll_counts_towards_a_flood(sim, rogue):
    await sim.wait(11)
    answers = [await rogue.post("[[d6]] " * 5) for _ in range(7)]
    assert "Try again in" in answers[-1].text and len(sim.lines()) == 5 + 30
    await sim.wait(11)
    await rogue.edit(answers[-1], "Again " + "[[d6]] " * 5)
    assert len(sim.lines()) == 5 + 35


async def test_with_the_old_permissions(sim, gm, rogue):
    def allow(**permissions):
        return sim.shut_out(sim.channel, **permissions)

    await allow(read_message_history=False)
    assert (await rogue.post("[[d6]]")).embed
    await allow(send_messages=False)
    assert not (await rogue.post("[[d6]]")).messages and len(sim.lines()) == 6
