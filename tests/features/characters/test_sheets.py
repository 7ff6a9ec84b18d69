"""What a sheet holds, who may see it, and how its tracks follow the game's edition."""

import pytest

from bot import limits

SECRETS = {"skills": "Venom +4", "aspects": "Twin; Heir", "stunts": "Coil +2", "notes": "Moonfang"}


def leaks(words):
    return [each for each in ("Venom", "Twin", "Heir", "Coil", "Moonfang") if each in words]


async def test_stunts_and_notes(rogue):
    stunts = "Dead eye +2: from cover; Quiet step"
    made = await rogue("character set", name="Fox", stunts=stunts, notes="A *fine* bow")
    assert made.text.count("Created Fox") == 1 and "Dead eye +2" in made.text
    sheet = (await rogue("character show")).text
    assert "__Dead eye +2__: from cover\n__Quiet step__" in sheet and "A *fine* bow" in sheet
    await rogue("character set", name="Fox", stunts="none", notes="none")
    sheet = (await rogue("character show")).text
    assert "Stunts" not in sheet and "Notes" not in sheet


async def test_what_was_left_or_chosen_is_said(rogue):
    made = await rogue("character set", name="Fox", skills="Fair (+2) Street Lore Stress: 2 boxes")
    assert "in the notes:\n“Stress: 2 boxes”" in made.text
    assert "Street Lore +2" in made.text


async def test_replacing_skills_names_the_dropped_and_offers_undo(sim, rogue, scholar):
    first = await rogue("character set", name="Fox", skills="Physique +3, Will +1")
    card = await rogue.submit(await rogue("character edit"), sheet="Skills: Will +2")
    assert not first.buttons and "**Dropped:** Physique +3" in card.text
    await rogue("character stress", shifts=1)
    await sim.restart(days=3)
    assert "is for Rogue" in (await scholar.press(card, "Undo")).refusal
    await rogue.press(card, "Undo")
    assert (card.title, card.buttons) == ("Undid the change to Fox", [])
    assert card.embed.description == "**Put back:** Physique +3"
    sheet = (await rogue("character show")).text
    assert "Good (+3): Physique\nAverage (+1): Will" in sheet
    assert "Physical: `1[x]` `2[ ]` `3[ ]` `4[ ]`" in sheet


async def test_undo_keeps_a_later_change_and_never_overwrites_one(rogue):
    await rogue("character set", name="Fox", skills="Lore +3")
    card = await rogue.submit(await rogue("character edit"), sheet="Skills: Will +2")
    assert not (await rogue("character set", name="Fox", skills="Will +1, Fight +1")).buttons
    assert "changed again" in (await rogue.press(card, "Undo")).refusal
    await rogue("character set", name="Fox", skills="Will +2")
    await rogue.press(card, "Undo")
    shown = (await rogue("character show")).text
    assert "Lore" in shown and "Fight" in shown and "Will" not in shown


@pytest.mark.parametrize(
    ("fate", "skills", "boxes", "slots"),
    [
        ("Core", "Fight +4", [2, 2], "mild, moderate"),
        ("Core", "Physique +2, will +3", [3, 4], "mild, moderate"),
        ("Core", "Physique +5, Will +1", [4, 3], "mild, mild (physical), moderate"),
        ("Condensed", "Physique +1", [4, 3], "mild, moderate"),
        ("Condensed", "Physique +3, Will +6", [6, 6], "mild, mild (mental), moderate"),
        ("Accelerated", "Physique +5", [3], "mild, moderate"),
    ],
)
async def test_a_new_sheets_tracks(gm, rogue, fate, skills, boxes, slots):
    await gm("game set", fate=fate, coop=True)
    await rogue("character set", name="Fox", skills=skills)
    sheet = (await rogue("character show")).text
    assert [row.count("[ ]") for row in sheet.splitlines() if "[ ]" in row] == boxes
    assert f"Free slots: {slots}, severe" in sheet


async def test_a_sheet_keeps_its_edition_and_a_size_set_by_hand(gm, rogue):
    await rogue("character set", name="Fox")
    await rogue("character stress", track="Mental", boxes=5)
    await gm("game set", fate="Condensed")
    card = await rogue("character set", name="Fox", skills="Physique +1, Will +1")
    assert "3 physical boxes, 5 mental boxes" in card.text
    assert "box 2" in (await rogue("character stress", shifts=2)).title


async def test_how_each_edition_marks_a_hit(gm):
    await gm("game set", fate="Condensed")
    await gm("character set", name="Owl")
    marked = await gm("character stress", name="Owl", shifts=4)
    assert marked.title == "Owl marks 3 physical stress boxes" and "1 shift left" in marked.text
    await gm("game set", fate="Accelerated")
    await gm("character set", name="Ant")
    marked = await gm("character stress", name="Ant", shifts=3, track="Mental")
    assert marked.title == "Ant marks stress box 3"
    assert "Stress: `1[ ]` `2[ ]` `3[x]`" in (await gm("character show", name="Ant")).text


async def test_a_first_character_has_its_refresh_and_a_second_its_own_pool(sim, rogue):
    assert "starts with 2 fate points" in (await rogue("character set", name="Fox", refresh=2)).text
    assert "pool of their own" in (await rogue("character set", name="Owl", refresh=5)).text
    assert sim.points(rogue) == 2
    assert "5 fate points" in (await rogue("character show", name="Owl")).text


async def test_a_gm_gives_a_character_to_a_player(sim, gm, rogue, scholar):
    assert "**Kind:** NPC" in (await gm("character set", name="Fox", refresh=1)).text
    assert "Run by GM" in (await gm("character show", name="Fox")).text
    await gm("character set", name="Fox", owner=rogue)
    assert "Played by Rogue" in (await rogue("character show")).text and sim.points(rogue) == 1
    for options in ({"owner": scholar}, {"hidden": True}, {"mook": "Fair"}):
        assert "Only a GM" in (await rogue("character set", name="Fox", **options)).refusal


async def test_mooks_and_mobs(gm):
    async def made(name, **options):
        await gm("character set", name=name, **options)
        return (await gm("character show", name=name)).text

    assert "A 3-shift hit takes it out" in await made("Guard", mook="Good")
    assert "Good (+3): Fight" in await made("Pikemen", mook="Good", mob=2)
    rats = await made("Rats", mob=4, skills="Bite +1")
    assert "Mob of 4" in rats and "A 1-shift hit takes one out" in rats
    assert "Mook" in await made("Shark", skills="Skilled (+2) at: Biting")
    assert (
        "no consequence slot" in (await gm("character consequence", name="Rats", text="x")).refusal
    )
    assert "Free slots: mild" in await made("Rats", mook="No")
    assert "1 to 50" in (await gm("character set", name="Rats", mob=51)).refusal


@pytest.mark.parametrize("hidden_late", [False, True])
async def test_players_see_only_a_hidden_sheets_name_and_harm(gm, rogue, hidden_late):
    made = await gm("character set", name="Asp", hidden=not hidden_late, **SECRETS)
    await gm("character stress", name="Asp", shifts=2)
    if hidden_late:
        made = await gm("character set", name="Asp", hidden=True)
    changed = await gm("character set", name="Asp", skills="Venom +5")
    whole = await gm("character show", name="Asp")
    assert made.private and changed.private and whole.private and len(leaks(whole.text)) == 5
    seen = [
        (await gm("character consequence", name="Asp", text="Blinded", replaces="Heir")).card,
        await gm("entry reveal", number=3 + hidden_late),
        await rogue("character edit", name="Asp"),
        await rogue("character show"),
        await rogue("history"),
        await rogue("history", search="venom"),
        await rogue("entry show", number=1),
        sheet := await rogue("character show", name="Asp"),
    ]
    assert "`2[x]`" in sheet.text and "Extreme: Blinded" in sheet.text and not sheet.buttons
    assert [leaks(each.text) for each in seen] == [[]] * len(seen)
    assert await rogue.suggestions("character consequence", "replaces", name="Asp") == []
    assert await rogue.suggestions("character show", "name") == ["Asp"]
    await gm("character set", name="Asp", hidden=False)
    assert "Venom" in (await rogue("character show", name="Asp")).text


async def test_a_long_sheet_is_paged_whole_and_a_page_minds_who_is_looking(sim, gm, rogue):
    skills = [f"{'*a' * 45}{a}{b}".replace("*", "~") for a in "abcde" for b in "abcdefghij"]
    stunts = [f"Trick {n}: {'so ' * 90}end{n}." for n in range(limits.STUNTS)]
    await gm("character set", name="Asp", skills=",".join(f"{each} +1" for each in skills))
    await gm("character set", name="Asp", stunts=";".join(stunts), notes="la " * 1300 + "fin")
    sheet, seen = await rogue("character show", name="Asp"), ""
    await sim.restart()
    while "Next" in sheet.buttons:
        seen += sheet.text
        await rogue.press(sheet, "Next")
    seen += sheet.text
    assert all(each in seen for each in [*skills, *(f"end{n}." for n in range(20)), "fin"])
    await gm("character set", name="Asp", hidden=True)
    await gm.press(sheet, "Previous")
    assert "Hidden sheet" in sheet.text and "la la" not in sheet.text and not sheet.buttons


async def exported(player, form="JSON", **options):
    ((_, data),) = await (await player("game export", format=form, **options)).files()
    return data


@pytest.mark.parametrize("hidden_late", [False, True])
async def test_only_a_gms_export_holds_a_hidden_sheet(sim, gm, rogue, hidden_late):
    await gm("character set", name="Asp", hidden=not hidden_late, **SECRETS)
    await gm("character stress", name="Asp", shifts=2)
    if hidden_late:
        await gm("character set", name="Asp", hidden=True)
    for form in ("CSV", "Markdown", "JSON"):
        data = await exported(rogue, form)
        assert leaks(data.decode()) == []
    for file, parts in ((data, 0), (await exported(gm, secrets=True), 5)):
        there = gm.at(sim.new_channel())
        assert "Imported" in (await there("game import", file=("game.json", file))).title
        sheet = (await there("character show", name="Asp")).text
        assert "`2[x]`" in sheet and len(leaks(sheet)) == parts


async def test_a_game_that_an_old_void_left_over_the_limit_still_imports(sim, gm):
    await gm("character set", name="N0")
    sim.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        " INSERT INTO pieces (game, key, value) SELECT game, 'character/' || i,"
        " json_set(value, '$.name', 'N' || i, '$.id', i) FROM pieces, n"
        " WHERE key LIKE 'character/%'",
        limits.CHARACTERS,
    )
    assert "up to 200" in (await gm("character set", name="More")).refusal
    file, there = ("game.json", await exported(gm, secrets=True)), gm.at(sim.new_channel())
    assert "Imported" in (await there("game import", file=file)).title
    for name in ("N0", "N200"):
        assert (await there("character show", name=name)).title == name


async def test_skills_aspects_and_stunts_are_added_or_changed_and_the_rest_stays(sim, rogue):
    first = {"skills": "Physique +3, Will +1", "aspects": "Pirate; In debt"}
    await rogue("character set", name="Fox", stunts="Dead eye +2: from cover; Quiet", **first)
    await rogue("character stress", shifts=4)
    more = {"skills": "Brawl 4, will 2", "aspects": "Scarred; in debt", "stunts": "Dead eye +3"}
    assert not (await rogue("character set", name="Fox", **more)).buttons
    sheet = (await rogue("character show")).text
    assert "Great (+4): Brawl\nGood (+3): Physique\nFair (+2): Will" in sheet and "`4[x]`" in sheet
    assert "Pirate\nin debt\nScarred" in sheet and "Dead eye +3__: from cover\n__Quiet" in sheet
    await rogue(
        "character set", name="Fox", aspects="High Concept: Admiral Trouble: Vain", stunts="none"
    )
    sheet = (await rogue("character show")).text
    assert "Admiral\nVain\nScarred" in sheet and "Pirate" not in sheet and "Stunts" not in sheet
    too_many = "; ".join(f"Aspect {letter}" for letter in "ABCDEFGH")
    assert "11 aspects" in (await rogue("character set", name="Fox", aspects=too_many)).refusal


async def test_a_trait_keeps_its_specialty_and_its_neighbours(gm, rogue):
    await gm("game set", system="V20")
    await rogue("character set", name="Mara", skills="Wits 2, Brawl (claws) 3, Crafts (wood) 1")
    await rogue("character set", name="Mara", skills="Brawl 4, Crafts (iron) 2")
    traits = "Brawl (claws) 4\nCrafts (wood) 1, Crafts (iron) 2"
    assert traits in (await rogue("character show")).text


async def test_undo_brings_back_stress_that_a_shorter_track_dropped(rogue):
    await rogue("character set", name="Fox", skills="Physique +3")
    await rogue("character stress", shifts=4)
    card = await rogue("character set", name="Fox", skills="Physique +1")
    assert "**Dropped:** marked stress" in card.text
    await rogue.press(card, "Undo")
    assert "`4[x]`" in (await rogue("character show")).text


async def test_a_fourth_stunt_is_said_to_cost_refresh(rogue):
    assert "costs" not in (await rogue("character set", name="Fox", stunts="A; B; C")).text
    assert (
        "refresh would be 2" in (await rogue("character set", name="Fox", stunts="A; B; C; D")).text
    )


async def test_a_sheet_moves_to_the_games_edition(gm, rogue, cast):
    await gm("game set", fate="Condensed")
    shown = await rogue("character set", name="Fox", convert=True)
    assert "Condensed" in shown.text and "4 physical one-point boxes" in shown.text
