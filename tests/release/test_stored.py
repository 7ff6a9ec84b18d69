"""A database and the exports that each release wrote open whole."""

import json
import re

import pytest

from bot.store.entry import GMS_ONLY
from tests.release.released import RELEASES, V0_1, V0_2, V0_3, all_pending, by_name, exported, holds
from tests.support.archives import export

# A later format may type these differently. Everything else about an entry stays as it is.
RETYPED = ("fact", "changes", "characters")
MARKS = ("secret_to", "private_thread", "by_hand", "void")
# The GM's secret entry, and the first of the rogue's.
SECRETS = {V0_1: (41, 138), V0_2: (43, 146), V0_3: (43, 148)}
# A word of an entry that moved points, whose they were, and what its void does to them.
POINTS = {V0_1: ("concedes", "scholar", -1), V0_2: ("spends", "rogue", 1)}
POINTS[V0_3] = POINTS[V0_2]


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(params=["database", "export"])
async def opened(request, release, tmp_path):
    async with release.upgraded(tmp_path / "fatebot.db", request.param) as both:
        yield both


def as_format_3(piece, state):
    """Spells a piece as the releases did, which had one type of sheet and no ids."""
    old = by_name(piece)
    if piece["type"].endswith("sheet"):
        system = piece["type"].removesuffix("sheet").title()
        old = {"npc": False, "run_by_owner": False, "skills": old.get("traits", {})} | old
        return old | {"type": "character", "system": system}
    item = next((each for each in state if each.get("id") == piece.get("item", 0)), None)
    return old | {"list": item["list"], "name": item["name"]} if item else old


async def test_every_line_mark_and_piece_is_kept(opened, release):
    _, people = opened
    for name, who in (("export", "gm"), ("export-thread", "scholar in the split thread")):
        then, now = (
            release.load(f"{name}.json"),
            json.loads(await exported(people[who], secrets=True)),
        )
        for new, old in zip(now["entries"], then["entries"], strict=True):
            if "secret_to" in old and re.search("Zebracraft|Zebra doom", str(old.get("changes"))):
                # A hidden NPC or a counter is no longer its typist's secret, but the GMs'.
                old["secret_to"] = GMS_ONLY
            assert holds(new, {key: old[key] for key in old if key not in RETYPED}), old
            assert [new.get(mark) for mark in MARKS] == [old.get(mark) for mark in MARKS], old
            names = [each["name"] for each in new.get("characters", ())]
            assert names == old.get("characters", names), old
        state = [as_format_3(piece, now["state"]) for piece in now["state"]]
        for piece in then["state"]:
            piece.pop("former_names", None)
            if piece.get("system") == "V20":
                piece.pop("slots", None)
                if piece.pop("stress", None) and piece.pop("consequences"):
                    # A vampire who was given Fate's harm keeps it in their notes.
                    piece["notes"] += "\nPhysical stress boxes marked: 1\nMild consequence: Singed"
            assert any(holds(each, piece) for each in state), piece


async def test_what_was_hidden_is_still_hidden(opened, release):
    _, people = opened
    public = await exported(people["scholar"], secrets=False)
    assert [each["number"] for each in json.loads(public)["entries"]] == release.load("seen.json")[
        "public"
    ]
    assert b"zebra" not in public.lower()
    for command in ("history", "aspect list"):
        assert "zebra" not in (await people["gm"](command)).text.lower()

    async def found(who):
        page = await people[who]("history", search="zebra", private=True)
        numbers = set(page.numbers)
        while "Older" in page.buttons:
            await people[who].press(page, "Older")
            numbers.update(page.numbers)
        return numbers

    assert await found("scholar") == set()
    gms, first = SECRETS[release]
    secrets = {first, first + 2, first + 5}
    assert secrets <= await found("rogue") <= set(range(first, first + 6))
    assert {gms, *secrets} <= await found("gm")
    assert first + 6 in await found("rogue in the private thread")


async def test_what_was_pending_is_still_pending(opened, release):
    _, people = opened
    seen = release.load("seen.json")
    # Naming a cost now ends its wait. Its buttons are pinned with the other old cards.
    entries = release.load("export.json")["entries"]
    named = {each["root"] for each in entries if each["fact"]["type"] == "cost"}
    # An export holds no links.
    for name in seen.keys() - {"public", "gm in the linked channel"}:
        assert set(seen[name]) - named <= set(await all_pending(people[name])), name


async def test_every_story_shows_and_old_entries_can_be_voided(tmp_path, release):
    async with release.upgraded(tmp_path / "fatebot.db") as (sim, people):
        entries, gm = release.load("export.json")["entries"], people["gm"]
        for entry in entries:
            if entry["number"] == entry["root"] and "private_thread" not in entry:
                shown = await gm("entry show", number=entry["number"])
                assert f"#{entry['number']}" in shown.text and shown.message.embeds
        word, whose, change = POINTS[release]
        moved = next(each for each in entries if word in each["line"])
        before = sim.points(people[whose])
        await gm("entry void", number=moved["number"], reason="A slip")
        assert sim.points(people[whose]) == before + change


@pytest.mark.parametrize("source", ["database", "export"])
async def test_posts_that_were_added_are_still_in_the_journal(tmp_path, source):
    facts = (each["fact"] for each in V0_2.load("export.json")["entries"])
    posted = [each["text"] for each in facts if "post" in each and each["text"]]
    async with V0_2.upgraded(tmp_path / "fatebot.db", source) as (_, people):
        journal = (await export(people["gm"], "Markdown", secrets=True)).decode()
    assert posted and all(each in journal for each in posted)
