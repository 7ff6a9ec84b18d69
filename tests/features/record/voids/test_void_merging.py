"""A void undoes what its entry did and nothing else, and its refusals can be followed."""

import json
import random
import re

from bot import limits
from bot.features.record.voids import plan

WEATHER = ("weather.csv", b"1,Sun\n2,Rain")
SEED, TURNS = 1, 120


async def void(gm, number):
    return await gm("entry void", number=number, reason="Oops")


def piece(sim, key):
    """Finds a piece by its key, with a name in place of any id."""
    for stored, value in sim.sql("SELECT key, value FROM pieces ORDER BY game DESC"):
        found = json.loads(value)
        named = found.get("character", found)
        if stored.replace(str(named.get("id")), named.get("name", "").lower()) == key:
            return found
    return None


def last(sim):
    return len(sim.lines())


def advice(refusal):
    first = re.search(r"First void (.*)", refusal)
    return [int(number) for number in re.findall(r"#(\d+)", first[1])] if first else []


async def export(gm):
    ((name, data),) = await (await gm("game export", format="JSON", secrets=True)).files()
    return name, data


async def test_other_parts_of_a_sheet_and_of_the_settings_stay(sim, gm, rogue):
    await rogue("character set", name="Fox", skills="Fight +1", aspects="Sly")
    await rogue("character set", name="Fox", skills="Fight +3")
    await rogue("character set", name="Fox", aspects="Sly; Hungry")
    await rogue("character stress", shifts=1)
    await rogue("character stress", shifts=2)
    await gm("game set", coop=True)
    await gm("game set", own_dice=False)
    await void(gm, 2)
    assert "Fox's physical stress box 1 is clear again." in (await void(gm, 4)).text
    assert "Only GMs run chaos" in (await void(gm, 6)).text
    fox = piece(sim, "character/fox")
    assert (fox["skills"], fox["aspects"]) == ({"Fight": 1}, ["Sly", "Hungry"])
    assert fox["stress"] == {"Physical": {"marked": [2]}}
    assert piece(sim, "settings") == {"type": "settings", "own_dice": False}


async def test_a_box_that_was_marked_later_keeps_its_track_long(sim, gm, rogue):
    await rogue("character set", name="Fox")
    await rogue("character stress", boxes=4)
    await rogue("character stress", shifts=1)
    await rogue("character stress", shifts=4)
    assert "depend on it: #4. First void #4." in (await void(gm, 2)).refusal
    await void(gm, 4)
    await void(gm, 2)
    assert piece(sim, "character/fox")["stress"] == {"Physical": {"marked": [1]}}


async def test_an_imported_gm_change_leaves_the_channels_gms_alone(sim, gm, rogue, scholar):
    for named in (rogue, scholar):
        await gm("gm add", who=named)
    await gm("gm remove", who=rogue)
    file, keeper = await export(gm), sim.join("Keeper", roles=[sim.role("Storyteller")])
    keeper = keeper.at(sim.new_channel())
    await keeper("gm add", who=keeper)
    await keeper("game import", file=file)
    for number in (3, 2, 1):
        assert "has been replaced since" in (await void(keeper, number)).text
        assert [each["name"] for each in piece(sim, "gms")["named"]] == ["Keeper"]


async def test_a_void_drops_one_gm_and_never_its_own_author(sim, gm, rogue, scholar):
    await gm("gm add", who=rogue)
    await gm("gm add", who=scholar)
    await gm("gm add", who=sim.join("Bard"))
    assert "Scholar is no longer named as a GM" in (await void(gm, 2)).text
    assert "no longer a GM here" in (await void(gm, 1)).refusal
    assert {each["name"] for each in piece(sim, "gms")["named"]} == {"GM", "Rogue", "Bard"}


async def test_table_use_is_undone_by_role_and_never_to_a_removed_table(sim, gm):
    for name in ("Old", "New"):
        await gm("table upload", name=name, file=WEATHER)
    await gm("table use", name="Old", as_="Actions")
    await gm("table use", name="New", as_="Actions")
    await gm("table use", name="New", as_="Subjects")
    await gm("table remove", name="Old")
    assert "Actions now uses the built-in table" in (await void(gm, 4)).text
    assert piece(sim, "uses")["tables"] == {"Subjects": "New"}
    await gm("table remove", name="New")
    assert "has been replaced since" in (await void(gm, 5)).text


async def test_what_cannot_be_voided_or_changed_nothing_blocks_nothing(sim, gm, rogue):
    await gm("points give", player=rogue)
    await gm("scene start", title="One")
    await gm("table upload", name="Weather", file=WEATHER)
    await gm("points refresh")
    await gm("game set", coop=True)
    assert (await void(gm, 2)).title == "Void: #2 no longer counts"
    assert "Rogue gives back 1 fate point: 4 → 3." in (await void(gm, 1)).text


async def test_a_void_does_not_pass_a_limit(sim, gm, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    await gm("character set", name="Fox")
    await gm("character remove", name="Fox")
    await gm("character set", name="Owl")
    assert "bring back Fox, past the limit of 1" in (await void(gm, 2)).refusal
    assert piece(sim, "character/fox") is None
    await gm("character remove", name="Owl")
    assert "Fox's sheet is back" in (await void(gm, 2)).text


async def test_a_pool_goes_and_comes_with_its_character(sim, gm, rogue):
    await rogue("character set", name="Fox")
    await rogue("character set", name="Owl")
    await rogue("points spend", character="Owl")
    await gm("points refresh")
    await rogue("character remove", name="Owl")
    assert advice((await void(gm, 2)).refusal) == [5, 4, 3]
    await void(gm, 5)
    assert piece(sim, "points/of/owl")["points"] == 3
    await void(gm, 4)
    assert "Owl gets back 1 fate point" in (await void(gm, 3)).text
    await void(gm, 2)
    assert piece(sim, "points/of/owl") is None and sim.points(rogue) == 3


async def test_a_sheet_that_is_made_again_starts_at_its_refresh(sim, gm, rogue):
    await rogue("character set", name="Fxo", refresh=1)
    await void(gm, 1)
    assert sim.points(rogue) == 3
    await rogue("character set", name="Fox", refresh=1)
    assert sim.points(rogue) == 1


async def test_only_the_spending_that_is_in_the_way_must_go(gm, rogue):
    await gm("points give", player=rogue)
    for _ in range(4):
        await rogue("points spend")
    assert advice((await void(gm, 1)).refusal) == [5]


async def test_a_scene_that_refilled_the_gms_points_is_in_the_way_of_an_earlier_spend(
    sim, gm, rogue
):
    await rogue("character set", name="Fox")
    await gm("points spend")
    await rogue("points spend")
    await gm("scene start", title="One")
    assert sim.points(gm) == 1 and advice((await void(gm, 2)).refusal) == [5]
    assert "Rogue gets back 1 fate point" in (await void(gm, 3)).text


async def test_an_entry_with_too_much_after_it_is_refused(gm, rogue, monkeypatch):
    monkeypatch.setattr(plan, "MOST_READ", 2)
    for _ in range(4):
        await gm("points give", player=rogue)
    assert "Too much has changed since #1" in (await void(gm, 1)).refusal
    assert (await void(gm, 2)).title == "Void: #2 no longer counts"


async def test_a_void_tells_nothing_of_hidden_sheets_or_aspects(sim, gm, rogue):
    await gm("character set", name="Warden", aspects="zebra", hidden=True)
    await gm("scene start", title="One")
    made = await rogue("roll4df", skill="0", diff="0", dice="0000", aspect="zebra", secret=True)
    await rogue.press(made, "Accept")
    await gm("character stress", name="Warden", shifts=1)
    end = last(sim) + 1
    await gm("scene end", control="In control")
    shown = await void(gm, end)
    assert "Warden's physical stress box 1 is marked again" in shown.text
    assert "zebra" not in shown.text + (await rogue("history")).text
    assert "zebra is back in play" in (await rogue("history", private=True)).text


async def test_a_void_updates_the_card_of_a_reveal(sim, gm, rogue):
    await rogue("roll4df", skill="0", diff="9", secret=True)
    revealed = await rogue("entry reveal", number=1)
    await void(gm, 1)
    assert (revealed.title, revealed.buttons) == ("Void: #1 no longer counts", [])


async def start_a_fight(gm, rogue):
    await rogue("character set", name="Fox", skills="Fight +2")
    await gm("character set", name="Warden", skills="Fight +2")
    await gm("scene start", title="One")
    await gm("conflict start")
    await gm("conflict add", character="Warden")


async def test_an_attack_gives_back_its_turn_unless_the_conflict_has_moved_on(sim, gm, rogue):
    await start_a_fight(gm, rogue)
    attacks = []
    for _ in range(2):
        await rogue("roll4df", skill="Fight", action="Attack", target="Warden")
        attacks.append(piece(sim, "fighter/fox")["roll"])
    await void(gm, attacks[0])
    assert piece(sim, "fighter/fox")["roll"] == attacks[1]
    assert "Fox has yet to act" in (await void(gm, attacks[1])).text
    assert not {"acted", "roll"} & piece(sim, "fighter/fox").keys()


async def test_a_concession_and_a_scenes_end_take_their_part_of_the_conflict(sim, gm, rogue):
    await start_a_fight(gm, rogue)
    conceded = last(sim) + 1
    await rogue("points concede")
    assert "Fox is back in the conflict" in (await void(gm, conceded)).text
    assert piece(sim, "fighter/fox") and sim.points(rogue) == 3
    ended = last(sim) + 1
    await gm("scene end", control="In control")
    assert piece(sim, "fighter/fox") is None
    await void(gm, ended)
    assert piece(sim, "fighter/warden") and piece(sim, "conflict")["origin"]


async def test_a_sheet_is_not_voided_from_under_its_fighter(sim, gm, rogue):
    await start_a_fight(gm, rogue)
    assert advice((await void(gm, 2)).refusal) == [last(sim)]


async def test_a_roll_takes_along_the_joining_that_it_brought_about(sim, gm, rogue):
    await start_a_fight(gm, rogue)
    await rogue("character set", name="Owl", skills="Fight +1")
    joined = last(sim) + 1
    await rogue("roll4df", skill="Fight", character="Owl", action="Attack", target="Warden")
    assert f"Void #{joined + 1}, and it goes too." in (await void(gm, joined)).refusal
    assert "Owl is out of the conflict" in (await void(gm, joined + 1)).text
    assert piece(sim, "fighter/owl") is None


def errands(gm, rogue, pick):
    name, role = pick(["Fox", "Owl"]), pick(["Actions", "Subjects"])
    return [
        (rogue, "character set", {"name": name, "skills": f"Fight +{pick([1, 2, 3])}"}),
        (rogue, "character set", {"name": name, "aspects": pick(["Sly", "Sly; Old", "Old"])}),
        (rogue, "character stress", {"name": name, "shifts": pick([1, 2, 3])}),
        (rogue, "character stress", {"name": name, "boxes": pick([1, 3])}),
        (rogue, "character consequence", {"name": name, "text": "Cut"}),
        (rogue, "character remove", {"name": name}),
        (rogue, "points spend", {"character": name}),
        (rogue, "points concede", {"character": name}),
        (rogue, "roll4df", {"skill": "1", "character": name, "action": "Attack", "diff": "0"}),
        (gm, "points refresh", {}),
        (gm, "aspect add", {"name": "Fog", "free_invokes": 1}),
        (gm, "scene start", {"title": "One"}),
        (gm, "scene end", {"control": "Out of control"}),
        (gm, "conflict start", {}),
        (gm, "conflict next", {"character": name}),
        (gm, "conflict end", {}),
        (gm, "table upload", {"name": name, "file": WEATHER}),
        (gm, "table use", {"name": name, "as_": role}),
        (gm, "table remove", {"name": name}),
    ]


async def test_following_a_refusal_always_works_and_leaves_a_game_that_imports(sim, gm, rogue):
    luck, followed = random.Random(SEED), 0
    for name in ("Fox", "Owl"):
        await rogue("character set", name=name)
    for turn in range(1, TURNS):
        who, command, options = luck.choice(errands(gm, rogue, luck.choice))
        await who(command, **options)
        if turn % 5:
            continue
        number = luck.randint(max(last(sim) - 12, 1), last(sim))
        shown = await void(gm, number)
        first = [] if shown.message.embeds else advice(shown.refusal)
        for each in [*first, number] if first else []:
            assert (done := await void(gm, each)).message.embeds, (shown.text, done.text)
            followed += 1
    assert followed > 5
    before = last(sim)
    await sim.dm()("game import", file=await export(gm))
    assert last(sim) >= 2 * before
    # Voiding all that is left, newest first, must lead back to an empty table.
    standing = "SELECT number FROM entries WHERE game = 1 AND NOT void AND kind != 'Void'"
    for (number,) in reversed(sim.sql(f"{standing} ORDER BY number")):
        shown = await void(gm, number)
        assert shown.message.embeds or re.search("already void|can't be undone", shown.refusal)
    left = dict(sim.sql("SELECT key, value FROM pieces WHERE game = 1"))
    assert not [key for key in left if "/" in key and not re.match(r"table/|points/\d", key)]
    assert (sim.points(gm), sim.points(rogue)) == (3, 3)
    singles = {key: json.loads(left[key]) for key in left if "/" not in key}
    assert singles == {key: {"type": key} for key in singles}
