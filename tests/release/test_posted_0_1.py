"""Every kind of button that release 0.1.0 posted, and every form that it opened, still acts."""

import copy
import logging

import pytest

from tests.release.released import V0_1, replay

POSTED = V0_1.load("posted.json")
VERBS = (
    "fail serious minor lesser accept alternative settle invoke defend cost apply leave roll"
    " yield refuse canon npc close"
)
# Each click or form, the opening of a line that it records, and other words in that line.
RECORDS = {
    "fail": ("Chose: Fail.",),
    "serious": ("Chose: Succeed at a serious cost.",),
    "minor": ("Chose: Succeed at a minor cost.",),
    "lesser": ("Chose: Take a lesser result.",),
    "accept a boost": ("Result:", "Boost from"),
    "accept an advantage": ("Result:", "High ground", "Rogue"),
    "create for the opponent": ("Result:", "Loose rail", "opposition"),
    "invoke form": ("Invoke: Quick blade.", "+2"),
    "reroll form": ("Invoke: Slick tiles.", "Reroll"),
    "invoke for a side form": ("Invoke: Dim light.", "+2"),
    "player's cost form": (
        ("Cost:", "Proposed cost:"),
        "The rope frays.",
    ),
    "cost form": ("Cost: The rope frays.",),
    "cost as stress form": ("Applied:", "Fox"),
    "cost as aspect form": ("Applied:", "A torn sleeve"),
    "leave a cost": ("Applied: Left as story.",),
    "defend form": ("Defence: Owl.", "Lore", "Modifier: +1", "[+][ ][ ][ ]"),
    "accept first": (("Accepted:", "Result:"),),
    "accept second": ("Result:",),
    "settle": ("Result:",),
    "trade": (("Accepted:", "Result:"),),
    "hit as stress form": ("Applied:", "Owl"),
    "hit as consequence form": ("Applied:", "Bruised wing"),
    "leave a hit": ("Applied: Left as story.",),
    "opposed choice": ("Chose: Fail.",),
    "roll": ("Check:", "Lore, Great (+4)"),
    "roll form": ("Check:", "Sailing, Good (+3)", "[+][+][ ][ ]"),
    "yield": ("Points:", "accepts the compel"),
    "refuse": ("Points:", "refuses the compel"),
    "npc form": ("List: Added Lamplighter",),
    "secret": ("Chose: Fail.",),
    "private thread": ("Chose: Fail.",),
    "before the split": ("Chose: Fail.",),
    "after the split": ("Chose: Fail.",),
}
# What each does to the rogue's points, and to the scholar's.
POINTS = {
    "invoke form": (-1, 0),
    "reroll form": (-1, 0),
    "invoke for a side form": (0, -1),
    "yield": (0, 1),
    "refuse": (0, -1),
}
# A request for a skill that is on none of the player's sheets.
UNKNOWN_SKILL = "roll button"
# Their card is brought up to date instead, or they say which command gives a fresh one.
RETIRED = ("canon button", "canon form", "history", "narrowed history", "search")
OPEN_A_FORM = [n for n in POSTED if n.endswith(" button") and n not in (UNKNOWN_SKILL, *RETIRED)]
OPEN_A_FORM.append("close")
PAGES = ("pending", "open", "page", "keep", "erase")
LISTINGS = {
    "points": "Scholar",
    "aspects": "On fire",
    "sheets": "Warden",
    "scenes": "The vault",
    "tables": "Weather",
    "lists": "Villager 25",
    "Threads": "Pay the debt",
    "Characters": "Villager 25",
}


@pytest.fixture
async def opened(request, tmp_path, caplog):
    async with V0_1.upgraded(
        tmp_path / "fatebot.db", getattr(request, "param", "database")
    ) as both:
        yield both
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


def test_everything_that_was_recorded_is_tested():
    assert set(POSTED) == {*RECORDS, *OPEN_A_FORM, UNKNOWN_SKILL, *PAGES, *RETIRED}
    ids = [each["data"]["custom_id"].split(":") for each in POSTED.values()]
    assert {each[2] for each in ids if each[1] == "move"} == set(VERBS.split())


@pytest.mark.parametrize("opened", ["database", "export"], indirect=True)
async def test_every_move_and_form_acts_once(opened):
    sim, people = opened

    def steps(posted):
        _, _, _, root, stamp, _ = posted["data"]["custom_id"].split(":")
        game = "SELECT game FROM entries WHERE number = ?1 AND at = ?2"
        query = f"SELECT line FROM entries WHERE root = ?1 AND game = ({game}) ORDER BY number"
        return [line for (line,) in sim.sql(query, int(root), int(stamp))]

    for name in OPEN_A_FORM:
        _, form = await replay(sim, people, POSTED[name])
        assert form.fields, name
    for name, (opening, *words) in RECORDS.items():
        before = steps(POSTED[name])
        rogue, scholar = sim.points(sim.rogue), sim.points(sim.scholar)
        _, answer = await replay(sim, people, POSTED[name])
        after = steps(POSTED[name])
        assert any(
            line.startswith(opening) and all(word in line for word in words)
            for line in after[len(before) :]
        ), (name, after, answer.text)
        change = sim.points(sim.rogue) - rogue, sim.points(sim.scholar) - scholar
        assert change == POINTS.get(name, (0, 0)), name
        if "cost form" not in name:
            await replay(sim, people, POSTED[name])
            assert steps(POSTED[name]) == after, name
    assert "Bruised wing" in (await sim.gm("character show", name="Owl")).text
    assert "Lamplighter" in (await sim.gm("list show", kind="Characters")).text


async def test_a_request_for_an_unknown_skill_is_still_answered(opened):
    sim, people = opened
    card, _ = await replay(sim, people, POSTED[UNKNOWN_SKILL])
    assert "Sailing, Mediocre (+0)" in card.text


async def test_old_pages_still_turn(opened):
    sim, people = opened
    before = sim.lines()
    for name in RETIRED:
        _, answer = await replay(sim, people, POSTED[name])
        assert "another release" in answer.text or "where things stand" in answer.text, name
    assert sim.lines() == before

    first = (await sim.rogue("pending")).numbers
    second, _ = await replay(sim, people, POSTED["pending"])
    assert second.numbers and not set(second.numbers) & set(first)
    _, card = await replay(sim, people, POSTED["open"])
    assert card.private and "Voided" in card.text and "Fail" in card.buttons

    for name, expected in LISTINGS.items():
        posted = copy.deepcopy(POSTED["page"])
        posted["data"]["custom_id"] = posted["data"]["custom_id"].replace("Characters", name)
        page, _ = await replay(sim, people, posted)
        assert expected in page.text, name


async def test_an_open_question_about_erasing_can_still_be_answered(opened):
    sim, people = opened
    lines = sim.lines()
    question, _ = await replay(sim, people, POSTED["keep"])
    assert sim.lines() == lines and not question.buttons
    await replay(sim, people, POSTED["erase"])
    assert sim.lines() == [each["line"] for each in V0_1.load("export-thread.json")["entries"]]
