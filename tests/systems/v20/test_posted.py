"""A pool in a post."""

import pytest

pytestmark = pytest.mark.usefixtures("coterie")


async def test_it_is_the_command(sim, rogue):
    sim.dice.next(*[7, 6, 10, 2, 2, 2, 2] * 2)
    posted = await rogue.post("[[dex+stealth vs 7, spec: sneak]]")
    commanded = await rogue("v20", pool="dex+stealth", diff=7, specialty=True, note="sneak")
    assert posted.title == commanded.title == "Complete success (3)"
    assert sim.lines()[-1] == sim.lines()[-2]


async def test_its_other_forms(rogue):
    shown = await rogue.post("[[dex vs Hunter, diff 8, wp]]")
    assert "Against: Hunter" in shown.text and "Difficulty: 8. Willpower." in shown.text
    assert (await rogue.post("[[5 vs 6]]")).embed and (await rogue.post("[[Willpower]]")).embed
    assert "[[dex+larceny vs 7" in (await rogue.post("[[dex+brawl, quickly]]")).text
    assert not (await rogue.post("[[man]] [[the old house]] [[3]]")).messages
