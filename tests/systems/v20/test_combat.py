"""A V20 fight, from the attack to the wound. Each figure in a comment was worked out by hand."""

import pytest

from bot.rules import v20

MARA = """Mara
Clan: Gangrel
Strength 3, Dexterity 4, Stamina 2, Wits 2
Brawl (claws) 3, Athletics 1, Fortitude 1, Path of Blood 4
Willpower 6, Blood 9/12
Claws = dex+brawl+1
Claws damage = str+1, aggravated"""
SILAS = "Silas\nDomitor: Mara\nStr 3, Dex 3, Sta 3, Wits 2, Brawl 2, Melee 2, Potence 1, Blood 2/2"
HUNTER = """Hunter
Strength 2, Dexterity 3, Stamina 3, Wits 4, Athletics 2, Firearms 3
Pistol = dex+firearms
Pistol damage = 4, lethal"""


@pytest.fixture(autouse=True)
async def three(gm, rogue, scholar):
    """A vampire, a ghoul and a mortal."""
    await gm("game set", system="V20")
    for player, pasted in ((rogue, MARA), (scholar, SILAS)):
        await player.submit(await player("character edit"), sheet=pasted)
    await gm.submit(await gm("character edit"), sheet=HUNTER, ticks=["npc"])


async def test_a_fight_takes_one_post_and_then_taps(sim, gm, rogue, scholar, sheet):
    # Mara 4+2+4, Silas 3+2+5 and the Hunter 3+4+3 all make 10. Their ratings are 6, 5 and 7.
    sim.dice.next(4, 5, 3)
    await gm("conflict start")
    assert "Hunter 10, Mara 10, Silas 10" in (await gm("conflict add", character="Hunter")).text

    # 6 dice: 4 successes. Silas dodges with 3 + 0: 1. Net 3, so 4 + 2 dice of damage: 4.
    sim.dice.next(6, 7, 8, 9, 2, 3, 8, 2, 2, 6, 6, 7, 10, 1, 5)
    shot = await gm.post("He fires. [[Pistol vs Silas]]")
    await scholar.press(shot, "Dodge")
    assert shot.title == "Hunter wins by 3" and shot.buttons[:2] == ["Roll damage", "No damage"]
    form = await gm.press(shot, "Roll damage")
    assert form.fields["text"]["value"] == "Pistol damage + 2"
    damage = (await gm.submit(form)).follow_up
    assert damage.title == "4 lethal damage to Silas" and not shot.buttons
    # A ghoul soaks lethal with Stamina 3: 1 success, and a 1 cancels nothing.
    sim.dice.next(6, 1, 2)
    await scholar.press(damage, "Soak")
    assert "Silas is Injured (−1): 3 lethal" in damage.text

    # 3 + 2 − 1 for wounds: 2 successes, unresisted. Strength 3 + Potence 1 + 1 dice: 4 and 1 more.
    sim.dice.next(6, 6, 2, 2, 6, 6, 6, 6, 2)
    punch = await scholar.post("[[dex+brawl vs Mara]]")
    await rogue.press(punch, "Don't resist")
    damage = (await scholar.fill(punch, "Roll damage", auto="1")).follow_up
    assert damage.title == "5 bashing damage to Mara"
    # Stamina 2 + Fortitude 1: 2 successes. 3 are left, and a vampire halves them to 1.
    sim.dice.next(6, 7, 3)
    await rogue.press(damage, "Soak")
    assert "Mara is Bruised: 1 bashing" in damage.text

    # 8 dice, and a specialty's 10 is two: 5 − 1. He dodges with 5 dice: 2. Strength 3 + 1 + 1: 3.
    sim.dice.next(10, 6, 7, 8, 1, 2, 2, 2, 6, 6, 2, 2, 2, 6, 7, 8, 2, 2)
    claws = await rogue.post("[[Claws vs Hunter, specialty]]")
    await gm.press(claws, "Dodge")
    damage = (await rogue.fill(claws, "Roll damage")).follow_up
    assert damage.title == "3 aggravated damage to Hunter"
    assert damage.buttons[:2] == ["Take it all", "Soak another way"]
    await gm.press(damage, "Take it all")
    assert "Injured (−1): 3 aggravated" in await sheet("Hunter") and not sim.dice.queued
    assert len(sim.sql("SELECT * FROM waiting")) == 1


@pytest.mark.parametrize(
    ("target", "harm", "dice", "levels"),
    [
        ("Mara", "Bashing", 3, 2),
        ("Mara", "Lethal", 3, 4),
        ("Mara", "Aggravated", 1, 4),
        ("Silas", "Bashing", 3, 4),
        ("Silas", "Lethal", 3, 4),
        ("Silas", "Aggravated", 0, 4),
        ("Hunter", "Bashing", 3, 4),
        ("Hunter", "Lethal", 0, 4),
    ],
)
async def test_who_soaks_and_halves_what(sim, gm, target, harm, dice, levels):
    await gm("character set", name=target, hidden=True)
    shown = await gm("v20", pool="4", dice="6 6 6 6", target=target, harm=harm)
    sim.dice.next(*[2] * dice)
    await gm.press(shown, "Soak")
    assert (
        sim.dice.rolled == dice and shown.title == f"{target} takes {levels} {harm.lower()} damage"
    )


async def test_what_someone_is_stands_on_their_sheet(sim, gm, rogue, scholar, sheet):
    for name, what in {"Mara": "Vampire", "Silas": "Ghoul", "Hunter": "Mortal"}.items():
        assert f"\n{what} · Unhurt" in await sheet(name)
    await gm("counter", name="Blood", value="10", character="Hunter")
    assert "Mortal" in await sheet("Hunter")
    assert "Type:** Ghoul" in (await gm("character set", name="Hunter", skills="ghoul")).text
    form = await scholar("character edit")
    await scholar.submit(form, sheet=form.fields["sheet"]["value"].replace("Ghoul", "Vampire"))
    assert "Vampire" in await sheet("Silas")
    await gm("character set", name="Hunter", hidden=True)
    assert (
        await rogue("character show", name="Hunter")
    ).embed.description == "Hidden sheet · Unhurt"


async def test_the_sheet_groups_its_traits(sheet):
    assert (
        "**Attributes**\nStrength 3, Dexterity 4, Stamina 2\nWits 2\n\n"
        "**Abilities**\nAthletics 1, Brawl (claws) 3\n\n"
        "**Other traits**\nFortitude 1, Path of Blood 4\n\n"
    ) in await sheet("Mara")


async def test_a_request_and_a_resistance_take_a_specialty_and_willpower(sim, gm, rogue):
    asked = await gm("request", player=rogue, skill="Wits")
    sim.dice.next(10, 2, 10, 2)
    rolled = await rogue.fill(asked, "Roll another way", willpower=["specialty", "yes"])
    assert "Successes: 3" in rolled.text and "Willpower 5/6" in rolled.text
    shown = await gm("v20", pool="1", dice="6", target="Mara")
    await rogue.fill(shown, "Resist", text="Wits", willpower=["specialty"])
    assert shown.title == "Mara wins by 1"
    asked = await gm("request", player=rogue, skill="Wits", diff="8")
    assert "is 8" in (await rogue.fill(asked, "Roll another way", text="Wits, diff 2")).refusal


@pytest.mark.parametrize("dice", ["1 2 2 2 2 2 2", "2 2 2 2 2 2 2"])
async def test_an_attack_that_fails_pings_nobody(sim, rogue, dice):
    shown = await rogue("v20", pool="dex+brawl", target="Silas", dice=dice)
    assert shown.buttons == ["Change difficulty"] and not sim.pings()


async def test_damage_is_rolled_once_by_the_attacker(sim, gm, rogue, scholar):
    shown = await rogue("v20", pool="dex+brawl", target="Silas", dice="6 2 2 2 2 2 2")
    await scholar.press(shown, "Don't resist")
    assert "is for Rogue" in (await scholar.press(shown, "Roll damage")).refusal
    forms = [await rogue.press(shown, "Roll damage") for _ in range(2)]
    assert forms[0].fields["text"]["value"] == "Strength"
    number = (await rogue.submit(forms[0])).follow_up.number
    assert "moved on" in (await rogue.submit(forms[1])).refusal
    assert f"#{number}" in (await gm("entry void", number=shown.number, reason="x")).refusal
    await gm("entry void", number=number, reason="Wrong weapon")
    await rogue.press(shown, "No damage")
    assert not sim.sql("SELECT * FROM waiting")


async def test_a_tie_or_a_social_roll_offers_no_damage(sim, rogue, scholar):
    shown = await rogue("v20", pool="dex+brawl", target="Silas", dice="6 2 2 2 2 2 2")
    sim.dice.next(6, 2, 2)
    await scholar.press(shown, "Dodge")
    social = await rogue("v20", pool="Wits", target="Silas", dice="6 6")
    await scholar.press(social, "Don't resist")
    assert shown.buttons == social.buttons == ["Change difficulty"]


async def test_wounds_follow_a_hidden_sheet_but_spare_a_path(sim, gm, rogue):
    await gm("character set", name="Hunter", hidden=True)
    sim.dice.next(*[2] * 6)
    shown = (await gm("v20", pool="Pistol", need=9)).card
    for name, player in (("Hunter", gm), ("Mara", rogue)):
        await player.fill(await player("character show", name=name), "Health", LETHAL="4")
    await gm.press(shown, "Roll again")
    assert "Again: Character: Hunter. Pool: 4." in sim.lines()[-1]
    assert "Pool: 4 (Path of Blood 4)." in (await rogue("v20", pool="Path")).text


@pytest.mark.parametrize(("faces", "successes"), [("6 2", 3), ("2 2", 2), ("1 2", 1), ("1 1", 0)])
async def test_automatic_successes(rogue, faces, successes):
    shown = await rogue("v20", pool="2", dice=faces, auto=2)
    assert f"Successes: {successes}." in shown.text and "Botch" not in shown.text
    assert "0 to 20" in (await rogue("v20", pool="2", auto=21)).refusal


def test_the_chances_count_automatic_successes():
    chances = v20.chances(v20.Pool(1, auto=1))
    assert [float(chance) for chance in chances.values()][:4] == [0, 0.1, 0.4, 0.5]


async def test_initiative_takes_a_modifier(sim, gm, rogue, scholar):
    sim.dice.next(1, 3, 1)
    await gm("conflict start")
    assert "Hunter 11, Silas 8" in (await gm("conflict add", character="Hunter", initiative=3)).text
    await rogue("conflict add", character="Mara", initiative=9)
    shown = await rogue("conflict add", character="Mara", initiative=1)
    assert shown.title == "Mara is now on initiative 8" and "Mara 8, Silas 8" in shown.text
    assert "Only a GM" in (await scholar("conflict add", character="Mara", initiative=-5)).refusal


async def test_counters_for_several(sim, gm, rogue, sheet):
    refused = await gm("counter", name="Blood", value="-3", character="Mara; Silas")
    assert "Silas's Blood 2/2 is not enough" in refused.refusal and "9/12" in await sheet("Mara")
    assert (
        "Only a GM" in (await rogue("counter", name="Blood", value="-1", character="party")).refusal
    )
    shown = await gm("counter", name="Blood", value="-1", character="party")
    assert "Mara: 9/12 → **8/12**\nSilas: 2/2 → **1/2**" in shown.text
    await gm("entry void", number=shown.number, reason="Not yet dawn")
    assert "Blood 9/12" in await sheet("Mara") and "Blood 2/2" in await sheet("Silas")
    shown = await gm("counter", name="Blood", value="-2", character="Hunter; Mara; Silas")
    assert "Unchanged, with no such counter or no room in it: Hunter." in shown.text
    await gm("character set", name="Silas", hidden=True)
    assert "Silas's Blood" not in (await rogue("history")).text
    assert "hidden" in (await gm("counter", name="Blood", value="1", character="party")).refusal


async def test_a_players_first_counter_is_their_own(rogue):
    assert (await rogue("counter", name="Experience", value="3")).title == "Mara's Experience 3"


async def test_a_gm_changes_a_pools_difficulty(sim, gm, rogue, scholar):
    shown = await rogue("v20", pool="dex+brawl", diff=9, target="Silas", dice="8 7 1 2 2 2 2")
    assert (
        shown.title == "Botch"
        and "Only a GM" in (await rogue.press(shown, shown.buttons[0])).refusal
    )
    assert "2 to 10" in (await gm.fill(shown, "Change difficulty", text="11")).refusal
    await gm.fill(shown, "Change difficulty", text="7")
    assert shown.title == "Marginal success (1)" and sim.pings() == [scholar.id]
    assert "Difficulty: 7, changed from 9." in shown.text and not sim.dice.rolled
    assert "difficulty 7 (changed)" in (await gm("history")).text
    (file,) = await (await gm("game export", format="JSON")).files()
    solo = sim.dm()
    await solo("game import", file=file)
    assert (await solo("entry show", number=shown.number)).title == shown.title
    await gm("entry void", number=shown.number + 1, reason="It was 9")
    assert shown.title == "Botch"


@pytest.mark.parametrize(
    ("lines", "what"),
    [
        ("Type: Ghoul (Mara's)\nBlood 2/2", "Ghoul"),
        ("**Type:** Mortal (hunter)\nBlood 10/10", "Mortal"),
        ("Type: Vampire (Caitiff)", "Vampire"),
        ("Nature: Survivor   Type: Ghoul   Clan: Brujah", "Ghoul"),
        ("Concept: ghoul wrangler\nClan: Tzimisce", "Vampire"),
        ("Retainers: Igor, ghoul\nType: Vampire", "Vampire"),
        ("Clan: Ventrue, keeps a ghoul", "Vampire"),
        ("Clan: Ventrue (ghoul)", "Ghoul"),
        ("Concept: hunts the clan that killed her\nClan: none", "Mortal"),
    ],
)
async def test_a_paste_says_what_they_are(gm, sheet, lines, what):
    await gm.submit(await gm("character edit", name="Ann"), sheet=f"Strength 2\n{lines}")
    assert f"{what} · Unhurt" in await sheet("Ann")


async def won(attacker, defender, **options):
    """Return an attack that has won by 3."""
    shown = await attacker("v20", **options)
    shown = shown.card if shown.private else shown
    await defender.press(shown, "Don't resist")
    return shown


async def test_damage_is_that_of_the_weapon_that_was_used(sim, gm, rogue):
    zap = "Zap = dex+firearms; Zap damage = 5A"
    await gm("character set", name="Hunter", skills=zap, hidden=True)
    attack = {"target": "Mara", "dice": "6 6 6 2 2 2"}
    form = await gm.press(await won(gm, rogue, pool="Zap", **attack), "Roll damage")
    assert form.fields["text"]["value"] == "Zap damage + 2"
    await gm.submit(form)
    assert "Pool: 7." in sim.lines()[-2] and "Aggravated." in sim.lines()[-2]
    await gm.fill(await won(gm, rogue, pool="dex+firearms", **attack), "Roll damage", weapon="4")
    assert "Pool: 6." in sim.lines()[-2] and "Lethal." in sim.lines()[-2]
    ((_, data),) = await (await rogue("game export", format="JSON")).files()
    assert b"Zap" not in data


@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        ({"text": "str+1, aggravated"}, "aggravated"),
        ({"text": "Claws damage"}, "aggravated"),
        ({"text": "Claws damage", "harm": ["Lethal"]}, "lethal"),
    ],
)
async def test_the_kind_of_damage_is_the_one_that_was_changed(rogue, scholar, answers, kind):
    shown = await won(rogue, scholar, pool="dex+brawl", vs=scholar, dice="6 2 2 2 2 2 2")
    damage = (await rogue.fill(shown, "Roll damage", **answers)).follow_up
    assert damage.title.endswith(f"{kind} damage to Silas")


async def test_an_attack_is_never_taken_for_damage(sim, rogue):
    assert "That is an attack" in (await rogue.post("[[dex+brawl vs Silas, lethal]]")).text
    assert not sim.dice.rolled
    assert "2 automatic" in (await rogue.post("[[dex+brawl, auto:2]]")).text


async def test_dodge_and_soak_are_the_sheets_own_if_it_names_them(sim, rogue, scholar):
    await scholar("character set", name="Silas", skills="Dodge = dex+4; Soak = sta+5")
    await scholar.press(await rogue("v20", pool="Claws", target="Silas", auto=9), "Dodge")
    assert "Resist: Character: Silas. Pool: 7" in sim.lines()[-1]
    shown = await rogue("v20", pool="1", dice="6", target="Silas", harm="Lethal")
    await scholar.press(shown, "Soak")
    assert "Soak: Character: Silas. Pool: 8" in sim.lines()[-2]


async def test_a_new_difficulty_can_botch_an_extended_action(sim, gm, rogue):
    shown = await rogue("v20", pool="3", need=10, dice="6 1 2")
    sim.dice.next(9, 9, 9)
    await rogue.press(shown, "Roll again")
    await gm.fill(shown, "Change difficulty", text="8")
    assert shown.title.startswith("Botch")


async def test_a_counter_is_shown_for_several(gm):
    assert "Mara: 9/12\nSilas: 2/2" in (await gm("counter", name="Blood", character="party")).text
    await gm("character set", name="Silas", hidden=True)
    assert "2/2" not in (await gm("counter", name="Blood", character="Mara, Silas")).text
