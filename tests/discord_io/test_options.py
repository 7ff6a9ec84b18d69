"""Every label that autocomplete shows works as input."""

import pytest

from bot import internals
from bot.errors import HostError


async def test_a_scenes_label_finds_it_even_when_cut_short(gm):
    for title in ("The docks", "The ||sunken|| vault", "x" * 100):
        await gm("scene start", title=title)
        await gm("scene end", control="Mixed")
    choices = await gm.choices("history", "scene")
    assert len(choices) == 3 and "sunken" not in str(choices)
    assert await gm.choices("history", "scene", "sunken") == []
    for label, value in choices:
        by_value = (await gm("history", scene=value)).numbers
        assert by_value and (await gm("history", scene=label)).numbers == by_value


async def test_every_label_of_a_roll_rolls_as_its_value_does(sim, rogue):
    await rogue("character set", name="Zird", skills="Notice +2, Lore +4")
    for option in ("skill", "diff"):
        for pair in await rogue.choices("roll4df", option):
            for typed in pair:
                await rogue("roll4df", **{"skill": "0", option: typed}, dice="0000")
            by_label, by_value = sim.lines()[-2:]
            assert by_label == by_value and by_label.startswith("Check:")


async def test_a_label_works_in_a_subcommand_and_is_never_guessed(sim, gm):
    for name in ("Fears ||cats||", "Hides ||gold||", "Hides ||keys||"):
        await gm("aspect add", name=name)
    labels = {value: label for label, value in await gm.choices("aspect remove", "name")}
    assert "no aspect" in (await gm("aspect remove", name=labels["Hides ||gold||"])).refusal
    await gm("aspect remove", name=labels["Fears ||cats||"])
    assert len(await gm.choices("aspect remove", "name")) == 2


def test_a_missing_private_name_stops_the_start():
    with pytest.raises(HostError, match="upgrade fatebot"):
        internals.command_reader(object())
