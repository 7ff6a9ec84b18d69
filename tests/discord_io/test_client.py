import re
import secrets

import discord
import pytest
from discord import app_commands

from bot import client
from bot.discord_io.responder import Responder
from bot.features.help import Topic
from tests.tools import reference


def leaves(sim):
    return [each for each in sim.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def characters(node):
    """Checks one node against Discord's limits, and counts it towards its command's 8,000."""
    options, choices = node.get("options", []), node.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 < len(node["description"]) <= 100 and "…" not in node["description"]
    assert len(options) <= 25 and len(choices) <= 25 and not (choices and node.get("autocomplete"))
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    assert all(len(choice["name"]) <= 100 for choice in choices)
    own = len(node["name"] + node["description"]) + sum(
        len(c["name"] + c["value"]) for c in choices
    )
    return own + sum(map(characters, options))


async def test_the_command_tree_is_within_discords_limits_and_works_everywhere(sim):
    tree = [command.to_dict(sim.bot.tree) for command in sim.bot.tree.get_commands()]
    assert 0 < len(tree) <= 100
    for command in tree:
        # A message command has only a name, which may hold spaces.
        assert len(command["name"]) <= 32 if command["type"] == 3 else characters(command) <= 8000
        contexts = {"gm": [0], "away": [0, 2], "request": [0, 2]}.get(command["name"], [0, 1, 2])
        assert (command["contexts"], command["integration_types"]) == (contexts, [0, 1])
    assert sim.bot.intents == discord.Intents(guilds=True, messages=True, message_content=True)


async def test_the_reference_is_current(sim):
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(sim.bot.tree), "Run python -m tests.tools.reference"


async def test_help_names_only_real_commands_and_gives_the_credits(sim, rogue):
    names = {each.qualified_name for each in sim.bot.tree.walk_commands()}
    for topic in Topic:
        shown = await rogue("help", topic=topic.value)
        assert shown.private and set(re.findall(r"`/(\w+(?: \w+(?=[` ]))?)", shown.text)) <= names
    assert all(
        part in shown.text for part in ("Tana Pigeon", "CC BY-NC 4.0", "Evil Hat", "unofficial")
    )


async def test_help_teaches_the_oracles_words_and_turns_by_its_menu(sim, rogue):
    shown, read = await rogue("help"), ""
    assert shown.text.index("`/fate question:") < shown.text.index("`/roll4df skill:Good")
    await sim.restart()
    for topic in ("When to ask", "Running the story", "Privacy"):
        await rogue.pick(shown, topic)
        read += shown.text
    for word in ("Odds", "Chaos", "CF", "Threshold", "Altered", "Interrupt", "focus"):
        assert f"**{word}**" in read
    assert shown.buttons == ["Don't keep my posts", "Forget me"]


def test_dice_come_from_the_operating_system(monkeypatch):
    assert {client.system_roll(6) for _ in range(500)} == {1, 2, 3, 4, 5, 6}
    monkeypatch.setattr(secrets, "randbelow", lambda sides: sides - 1)
    assert client.system_roll(100) == 100


async def test_an_unexpected_error_is_logged_and_apologised_for(sim, rogue, monkeypatch, caplog):
    prompt = await rogue("roll4df", skill="0", diff="9")
    monkeypatch.setattr("bot.store.wait_index.update", lambda *_, **__: 1 / 0)
    assert "Sorry" in (await rogue("oracle")).refusal
    assert "Sorry" in (await rogue.press(prompt, "Fail")).refusal
    assert caplog.text.count("ZeroDivisionError: division by zero") == 2 and len(sim.lines()) == 1
    caplog.clear()


async def test_an_unknown_button_brings_its_card_up_to_date_or_says_how_to(sim, rogue):
    check = await rogue("roll4df", skill="0", diff="4", dice="0000")
    assert "buttons that work" in (await rogue.press_id(check, "f9:move")).refusal
    await rogue.press(check, "Fail")
    assert sim.lines()[-1] == "Chose: Fail."
    again = await rogue("entry show", number=check.number)
    assert "/entry show number:1" in (await rogue.press_id(again, "f1:gone:1")).refusal
    page = await rogue("chaos show")
    assert "command again" in (await rogue.press_id(page, "f1:gone")).refusal


async def test_a_replayed_interaction_does_not_roll_again_even_after_a_restart(sim, rogue):
    async with sim.at_once() as payloads:
        await rogue("oracle")
    await sim.deliver(*payloads)
    await sim.restart()
    await sim.deliver(*payloads)
    assert len(sim.lines()) == sim.dice.rolled == 1


async def test_a_flood_is_refused_and_others_are_served(sim, rogue, scholar):
    async with sim.at_once():
        flood = [await rogue("oracle") for _ in range(33)]
        other = await scholar("oracle")
    assert [shown.private for shown in flood] == [False] * 30 + [True] * 3 and not other.private
    assert "30 rolls, commands or clicks in 10 seconds" in flood[-1].refusal
    await sim.wait(11)
    assert not (await rogue("oracle")).private


@pytest.fixture
def slowly(monkeypatch):
    """Defer every interaction at once. The wire tests cover the timer, with a locked database."""
    begin = Responder.__init__

    def begin_deferred(self, interaction):
        begin(self, interaction)
        self.defer()

    monkeypatch.setattr(Responder, "__init__", begin_deferred)


@pytest.mark.parametrize("secret", [False, True])
async def test_a_deferred_reply_is_finished(rogue, slowly, secret):
    shown = await rogue("oracle", d10=2, secret=secret)
    assert shown.deferred and (shown.title, shown.private) == ("No", secret)


async def test_a_deferred_command_with_hidden_options_gets_no_public_response(gm, slowly):
    await gm("character set", name="Shade", skills="Zebracraft +2", hidden=True)
    shown = await gm("roll4df", skill="Zebracraft", diff="0")
    assert shown.deferred and shown.result.ephemeral
    assert "Shade" in shown.card.text and "Zebra" not in shown.card.text


async def test_what_is_private_stays_so_after_a_public_deferral(sim, gm, rogue, slowly):
    await gm("oracle", question="zebra", secret=True)
    secret = await gm("entry show", number=1)
    refused = await rogue("chaos up")
    assert secret.deferred and secret.private and "zebra" in secret.text
    assert "Only a GM" in refused.refusal and sim.channel.history(viewer=sim.scholar.actor) == []


async def test_a_deferred_ping_and_a_deferred_click_still_arrive(sim, gm, rogue, slowly):
    compel = await gm("points compel", player=rogue, text="Trouble")
    assert compel.followups[0].content == f"<@{rogue.id}>" and len(compel.messages) == 1
    clicked = await rogue.press(compel, "Accept")
    assert clicked.deferred and "accepts the compel" in compel.title


async def test_a_roll_that_cannot_be_delivered_stands(sim, rogue):
    sim.refuse("POST", "/interactions/*/callback", status=404, code=10062)
    await rogue("oracle", question="Lost")
    assert "Lost" in (await rogue("history")).text and sim.dice.rolled == 1


async def test_nothing_is_kept_in_memory_for_a_message(sim, rogue):
    await rogue.press(await rogue("roll4df", skill="0", diff="9"), "Invoke")
    store = sim.bot._connection._view_store
    assert not (store._views or store._modals or store._synced_message_views or sim.bot._in_flight)


async def test_a_form_that_comes_too_late_asks_for_another_press(rogue, slowly):
    shown = await rogue("roll4df", skill="0")
    assert "Press the button again" in (await rogue.press(shown, "Invoke")).refusal


async def test_a_start_clears_what_a_crash_left_half_erased(sim, rogue):
    await rogue("roll4df", skill="0", diff="9")
    sim.sql("UPDATE games SET channel = NULL")
    await sim.restart()
    assert [sim.sql(f"SELECT * FROM {name}") for name in ("games", "entries", "waiting")] == [
        []
    ] * 3
