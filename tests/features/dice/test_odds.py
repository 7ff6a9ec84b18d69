import re


def widest(shown):
    return max(map(len, shown.embed.description.split("```")[1].splitlines()))


async def test_a_pools_exact_chances(rogue):
    shown = await rogue("odds", pool=2)
    assert shown.title == "65.0% to succeed" and "2 dice at difficulty 6" in shown.text
    for row in ("Botch +9.0%", "Failure +26.0%", "1 ✓ +40.0% +65.0%", "3 ✓ +0% +0%"):
        assert re.search(row, shown.text)
    shown = await rogue("odds", pool=1, diff="10", specialty=True, willpower=True)
    assert shown.title == "100% to succeed" and re.search("3 ✓ +10.0%", shown.text)
    shown = await rogue("odds", pool=50, diff="2")
    assert shown.title == ">99.9% to succeed" and re.search("Botch +<0.1%", shown.text)
    assert widest(shown) <= 21


async def test_options_that_dont_go_together_are_refused(rogue):
    assert "not both" in (await rogue("odds", pool=5, skill="Good")).refusal
    assert "pool:5" in (await rogue("odds", willpower=True)).refusal
    assert "not “Fair”" in (await rogue("odds", pool=5, diff="Fair")).refusal
    assert "not 11" in (await rogue("odds", pool=5, diff="11")).refusal
    assert "not 0" in (await rogue("odds", pool=0)).refusal


async def test_difficulties_are_suggested_to_suit_the_roll(rogue):
    assert await rogue.suggestions("odds", "diff", pool=5) == [str(n) for n in range(2, 11)]
    assert "Fair" in (await rogue.suggestions("odds", "diff", "fair"))[0]


async def test_the_chart_fits_the_narrowest_phone(gm):
    for ruleset in ("Mythic 2e", "House"):
        await gm("game set", ruleset=ruleset)
        for chaos in (1, 9):
            await gm("chaos set", value=chaos)
            shown = await gm("odds")
            assert widest(shown) <= 21 and "Nearly\n Impossible" in shown.text
