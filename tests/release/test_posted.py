"""Every kind of button, menu and form of a release still does what it did in that release."""

import logging

import pytest

from tests.release.released import V0_2, V0_3, by_name, effect, holds

# What is shown by each of those that neither write an entry nor open a form.
SHOWS = {
    "sheet page": "Ink and quills",
    "cancel upload": "Nothing was saved",
    "upload page": "Sun 11",
    "cancel link": "Nothing was changed",
    "held and cancelled": "Nothing was changed",
    "item": "It gathers",
    "history": "Page 2",
    "narrowed history": "Check",
    "search": "Climb",
    "long search": "Climb",
    "pending": "Page 2",
    "open": "Waiting for",
    "page": "Villager 25",
    "recap": "Recap of scene 2",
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


# It now asks how the thread ended.
CHANGED = {"close": {"wrote": [], "fields": ["text"]}}

OUTDATED = {"ally form": "can no longer help", "dismiss": "Pending"}

# These bring their card up to date instead.
REDRAWN = ("keep the others", "canon button", "canon form", "first turn")
# What it sets the counter from depended on a retired button.
CHANGED_IN_0_3 = {"held": {"wrote": [{"type": "counter_set", "name": "Alarm"}], "fields": []}}

# These knew a character or an item by name. CHANGELOG.md says how to get fresh ones.
RETIRED = ("sheet", "sheet_edit", "sheet_save", "sheet_back", "counter", "health", "health_save")
RETIRED += ("item", "item_edit", "item_save", "item_end", "item_ended", "table")


def last_said(sim):
    return str([request.json for request in sim.env.http_requests[-2:]])


@pytest.fixture(params=[V0_2, V0_3], ids=str)
def release(request):
    return request.param


@pytest.fixture
async def opened(release, tmp_path, caplog):
    async with release.upgraded(tmp_path / "fatebot.db") as both:
        yield both
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


async def test_each_writes_the_same_facts_or_opens_its_form_or_shows_its_page(opened, release):
    posted = release.load("posted.json")
    for name, then in release.load("effects.json").items():
        wrote, fields, shown = await effect(*opened, posted[name])
        then = (CHANGED | (CHANGED_IN_0_3 if release is V0_3 else {})).get(name, then)
        route = posted[name]["data"]["custom_id"].split(":")[1]
        if route in RETIRED or (route, release) == ("recap", V0_2):
            assert not wrote and "another release" in last_said(opened[0]), name
            continue
        if name in OUTDATED:
            assert not wrote and OUTDATED[name] in shown
            continue
        if name in REDRAWN:
            assert not wrote and "where things stand" in last_said(opened[0]), name
            continue
        if name == "update lists form":
            assert wrote.pop()["type"] == "lists_updated"
        for fact in then["wrote"]:
            # Entry numbers shift where an earlier press now writes more or less.
            fact.pop("roll", None)
        assert holds(by_name(wrote), then["wrote"]), (name, wrote, shown)
        assert set(fields) >= set(then["fields"]), (name, shown)
        assert then["wrote"] or then["fields"] or SHOWS[name] in shown, (name, shown)


async def test_an_open_question_about_erasing_can_still_be_answered(opened, release):
    sim, people = opened
    await effect(sim, people, release.load("posted.json")["erase"])
    assert sim.lines() == [each["line"] for each in release.load("export.json")["entries"]]
