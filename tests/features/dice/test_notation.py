"""Dice as people type them, and the rolls that a sheet names."""

import pytest

from bot.features.characters import named_rolls


@pytest.mark.parametrize(
    ("typed", "faces", "title", "subject"),
    [
        ("2d6 ! Damage roll", [6, 1], "Rolled 7", "Damage roll · 2d6"),
        ("2d6! Damage", [6, 1, 1], "Rolled 8", "Damage · 2d6!"),
        ("2d6 ! kh2", [6, 1, 2], "Rolled 8", "2d6!kh2"),
        ("2d6 !", [6, 1, 2], "Rolled 9", "2d6!"),
        ("2x2d6", [1, 2, 3, 4], "Rolled 3, 7", "2 × 2d6"),
        ("3x 1d20+4 attacks", [1, 2, 3], "Rolled 5, 6, 7", "attacks · 3 × 1d20+4"),
        ("2#d6 # keep watch", [1, 2], "Rolled 1, 2", "keep watch · 2 × d6"),
        ("2 2d6kh1", [1, 2, 4, 3], "Rolled 2, 4", "2 × 2d6kh1"),
        ("2 d6", [1, 2], "Rolled 3", "2d6"),
        ("2*1d6", [2], "Rolled 4", "1d6*2"),
        ("1d6 x 10", [2], "Rolled 20", "1d6*10"),
        ("1d20+4 hit; 2d6 harm", [9, 1, 2], "Rolled 13, 3", "hit; harm · 1d20+4; 2d6"),
        ("d20 hit; then run", [9], "Rolled 9", "hit; then run · d20"),
        ("1d20+5 adv", [3, 9], "Rolled 14", "2d20kh1+5"),
        ("1d4+d20 with disadvantage", [1, 3, 9], "Rolled 4", "1d4+2d20kl1"),
        ("dis d20 stealth", [3, 9], "Rolled 3", "stealth · 2d20kl1"),
        ("d20 stealth adv", [3, 9], "Rolled 9", "stealth · 2d20kh1"),
        ("2d6 gain advantage", [3, 1], "Rolled 4", "gain advantage · 2d6"),
        ("1d20 adv +5", [3, 9], "Rolled 14", "2d20kh1+5"),
        ("1d10 dc 6", [3], "Rolled 3", "dc 6 · d10"),
        ("d20 # adv", [3], "Rolled 3", "adv · d20"),
        ("d20 disarm", [3], "Rolled 3", "disarm · d20"),
        ("3d10 t7 f1", [7, 9, 1], "1 success", "3d10>=7f1"),
        ("1d8[fire]+2", [3], "Rolled 5", "1d8 fire · 1d8+2"),
        ("2d10!>=8", [8, 9], "2 successes", "2d10!>=8"),
        ("1d20+5 vs 15", [3], "Rolled 8", "vs 15 · 1d20+5"),
    ],
)
async def test_what_is_plainly_meant(sim, rogue, typed, faces, title, subject):
    sim.dice.next(*faces, *faces)
    for shown in (await rogue("roll", dice=typed), await rogue.post(f"[[{typed}]]")):
        assert shown.title == title and subject.endswith(shown.embed.author.name.split(" · ")[-1])
    assert (await rogue("entry show", number=1)).embed.author.name == subject
    assert sim.dice.rolled == 2 * len(faces)


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("3d6!>4", ["3d6ie4", "3d6ie5", "3d6!>=5"]),
        ("+2d20", ["2d20kh1", "2d20"]),
        ("d6; -d20+3 sneak", ["2d20kl1+3", "0-1d20+3"]),
        ("3d6 ie", ["3d6!"]),
        ("3d6e6", ["3d6 e6", "3d6!"]),
        ("4d6r2", ["4d6 r2"]),
        ("1d20+4 x3", ["3 × 1d20+4", "1d20*3+4*3"]),
        ("4d6 d1", ["4d6dl1", "4d6+1d1"]),
        ("d20 stealth advantage", ["2d20kh1", "d20"]),
        ("2x d20+1 no dis", ["2 × 2d20kl1+1", "2 × 1d20+1"]),
        ("+d%", ["2d100kh1", "d100"]),
    ],
)
async def test_where_bots_disagree_it_asks(sim, rogue, typed, spellings):
    asked = await rogue("roll", dice=typed)
    assert asked.private and not sim.dice.rolled and len(asked.buttons[:-1]) == len(spellings)
    for index, spelling in enumerate(spellings):
        asked = await rogue("roll", dice=typed)
        shown = (await rogue.press(asked, asked.buttons[index])).follow_up
        assert shown.embed.author.name.endswith(spelling)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("5d10 diff 6", "/v20 pool:5 diff:6. Just to count the dice that reach it, type 5d10>=6"),
        ("5d10 target 7", "/v20 pool:5 diff:7"),
        ("4d6k>3", "kept by how many"),
        ("d20 ea", "Say that in the dice"),
        ("1d20+5, 1d8+3", "a ; goes between"),
        ("21xd6", "up to 20 rolls"),
        ("999999999xd6", "up to 20 rolls"),
        ("0xd6", "no rolls"),
        ("10x11d6", "110 dice"),
        ("60d6; 41d6", "101 dice"),
        ("2x26d2!", "extra dice"),
        ("2d6 adv", "needs a d20"),
        ("d20 adv dis", "Say that in the dice"),
        ("4d6 ro", "Say that in the dice"),
    ],
)
async def test_what_is_refused(sim, rogue, typed, said):
    assert said in (await rogue("roll", dice=typed)).refusal and not sim.dice.rolled


async def test_repeats_share_the_limit_on_explosions(sim, rogue):
    sim.dice.next(*[6] * 60, 1, *[6] * 41)
    assert "nothing was recorded" in (await rogue("roll", dice="2xd6!")).refusal
    assert not sim.lines()


async def test_repeats_are_one_story(sim, gm):
    shown = await gm("roll", dice="20x5d10000", note="*" * 500)
    assert (await gm("history")).numbers == [1] and len(sim.lines()) == 20
    (file,) = await (await gm("game export", format="JSON")).files()
    solo = sim.dm()
    await solo("game import", file=file)
    assert (await solo("entry show", number=1)).title == shown.title
    await gm("entry void", number=1, reason="Oops")
    assert shown.title.startswith("Void")


@pytest.fixture
async def kit(gm, rogue):
    await gm("game set", system="Other")
    sheet = "Kit\nMight 3\nAnimal Lore 2\nSword = 1d8+Might\nClan = None of them\nLuck = 1"
    return await rogue.submit(await rogue("character edit"), sheet=sheet)


@pytest.mark.parametrize(
    ("typed", "subject"),
    [
        ("1d20+Might", "Kit, Might 3 · 1d20+3"),
        ("d20 + animal lore - 1 calm it", "Kit, Animal Lore 2, calm it · 1d20+2-1"),
        ("d20-mig adv", "Kit, Might 3 · 2d20kh1-3"),
        ("Sword", "Kit, Sword, Might 3 · 1d8+3"),
        ("d20+Luck; 2x sword+1", "Kit, Luck 1, Sword, Might 3 · 1d20+1; 1d8+3+1; 1d8+3+1"),
        ("d20 might work", "might work · d20"),
        ("d20 half-might blow", "half-might blow · d20"),
        ("d20 ! half-might blow", "half-might blow · d20"),
        ("d20 # hit; d6+Might", "Kit, Might 3, hit · d20; 1d6+3"),
        ("(d6+Might)*2", "Kit, Might 3 · 1d6*2+3*2"),
        ("Aim+2 adv", "Kit, Aim, to hit · 2d20kh1+5+2"),
        ("2x Sword", "Kit, Sword, Might 3 · 2 × 1d8+3"),
    ],
)
async def test_a_sheet_fills_in_its_rolls_and_traits(kit, rogue, typed, subject):
    await rogue("character set", name="Kit", skills="Aim = 1d20+5 # to hit")
    assert (await rogue("roll", dice=typed)).embed.author.name == subject
    assert (await rogue.post(f"[[{typed}]]")).embed.author.name == subject


async def test_named_rolls_are_part_of_the_sheet(sim, kit, gm, rogue, scholar, sheet):
    assert "**Rolls**\nSword = 1d8+Might\n\n" in kit.text
    assert await rogue.choices("roll", "dice") == [("Sword: 1d8+Might", "Sword")]
    assert (
        not await scholar.choices("roll", "dice") and (await scholar("roll", dice="Sword")).refusal
    )
    await rogue("character set", name="Kit", skills="Bow = 1d6; Might 4; sword = none")
    form = await rogue("character edit")
    assert form.fields["sheet"]["value"].endswith("\n\nBow = 1d6") and "Might 4" in await sheet(
        "Kit"
    )
    assert "Luck +1, Bow = 1d6" in (await rogue.submit(form, sheet="Might 4")).text
    many = "; ".join(f"Roll {'a' * n} = d6" for n in range(1, 27))
    assert "up to 25 named" in (await rogue("character set", name="Kit", skills=many)).refusal


async def test_it_asks_whose_sheet(kit, rogue):
    await rogue("character set", name="Sam", skills="Might 1")
    asked = await rogue("roll", dice="d20+Might")
    assert "1d20+1" in (await rogue.press(asked, "Sam")).follow_up.text
    assert "Kit" in (await rogue("roll", dice="Sword")).text


async def test_a_hidden_sheets_rolls_stay_hidden(sim, kit, gm, rogue):
    await gm(
        "character set", name="Spy", skills="Zebra 3; Zebra kick = d6+Zebra of Zebra", hidden=True
    )
    assert "Spy" not in (await gm.post("[[d20 anti-zeb ward]]")).text
    shown = await gm("roll", dice="Zebra kick")
    assert "Zebra" in shown.message.content and "Zebra" not in shown.card.text
    assert not await rogue.choices("roll", "dice", character="Spy")
    assert "the GMs'" in (await rogue("roll", dice="Zebra kick", character="Spy")).refusal
    ((_, data),) = await (await rogue("game export", format="JSON")).files()
    assert b"Zebra" not in data and "Zebra" not in (await rogue("character show", name="Spy")).text


async def test_a_fate_sheet_names_rolls_too(sim, cast, rogue):
    await rogue("character set", name="Fox", skills="Sneak = Burglary+2; Dagger = 1d4+Fight")
    assert "Sneak" in await rogue.suggestions("roll4df", "skill", "sne")
    shown = await rogue("roll4df", skill="Sneak-1")
    assert "Skill: Burglary, Good (+3). Modifier: +1." in shown.text
    assert "Modifier: +2. Difficulty: Fair" in (await rogue.post("[[Sneak vs Fair]]")).text
    assert "1d4+4" in (await rogue.post("[[Dagger]]")).text
    assert "use /roll" in (await rogue("roll4df", skill="Dagger")).refusal
    assert "no dice of its own" in (await rogue("roll", dice="Sneak")).refusal


@pytest.mark.parametrize(
    ("line", "rest", "rolls"),
    [
        ("Brawl 2, Punch = dex+brawl, Melee 3", "Brawl 2, Melee 3", {"Punch": "dex+brawl"}),
        ("A = dex+brawl, diff 7; B = d20; d6", "", {"A": "dex+brawl, diff 7", "B": "d20; d6"}),
        (".38 Special = dex+firearms", "", {".38 Special": "dex+firearms"}),
        ("Axe dmg = 5L", "", {"Axe damage": "5L"}),
        *(
            (line, line, {})
            for line in (
                "Mood = Rebel, aggressive",
                "Clan = Tremere, specialist in blood",
                "Aggravated damage = 2",
                "Trouble = Love + Hate",
                "Sire = None",
            )
        ),
    ],
)
def test_which_lines_are_named_rolls(line, rest, rolls):
    assert named_rolls.take_from(line) == (rest, rolls)
