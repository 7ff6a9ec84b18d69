"""Every kind of button, menu and form of release 0.2.0 still does what it did in that release."""

import logging

import pytest

from tests.release.released import V0_2, effect, holds

POSTED, EFFECTS = V0_2.load("posted.json"), V0_2.load("effects.json")
VERBS = (
    "fail serious minor lesser accept alternative settle invoke defend parry cost apply leave"
    " stress consequence out strike difficulty share roll rollwith approve decline yield refuse"
    " next undo_sheet canon means npc close correct erase"
)
ROUTES = (
    "move page history pending open piles dismiss recap status nudge help note table link unlink"
    " unchanged sheet sheet_edit sheet_save sheet_back erase keep forget forgotten"
)
# What is shown by each of those that neither write an entry nor open a form.
SHOWS = {
    "sheet page": "Ink and quills",
    "cancel upload": "Nothing was saved",
    "upload page": "Sun 11",
    "cancel link": "Nothing was changed",
    "history": "[#195]",
    "narrowed history": "[#199]",
    "search": "[#53]",
    "long search": "[#53]",
    "pending": "Page 2",
    "open": "#153",
    "page": "Villager 25",
    "recap": "[#53]",
    "status": "The stairs",
    "nudge": "A nudge from GM",
    "help": "Legendary",
    "piles": "Dismiss which?",
    "keep": "Nothing was erased",
    "forget": "Forget you?",
    "forgotten": "You are forgotten",
    # The earlier clicks have added to that game.
    "erase": "The game has changed",
}


@pytest.fixture
async def opened(tmp_path, caplog):
    async with V0_2.upgraded(tmp_path / "fatebot.db") as both:
        yield both
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


def test_every_verb_and_route_of_the_release_was_recorded():
    ids = [each["data"]["custom_id"].split(":") for each in POSTED.values()]
    assert {each[1] for each in ids} == set(ROUTES.split())
    assert {each[2] for each in ids if each[1] == "move"} == set(VERBS.split())


async def test_each_writes_the_same_facts_or_opens_its_form_or_shows_its_page(opened):
    for name, then in EFFECTS.items():
        wrote, fields, shown = await effect(*opened, POSTED[name])
        assert holds(wrote, then["wrote"]), (name, wrote, shown)
        assert set(fields) >= set(then["fields"]), (name, shown)
        assert then["wrote"] or then["fields"] or SHOWS[name] in shown, (name, shown)


async def test_an_open_question_about_erasing_can_still_be_answered(opened):
    sim, people = opened
    await effect(sim, people, POSTED["erase"])
    assert sim.lines() == [each["line"] for each in V0_2.load("export.json")["entries"]]
