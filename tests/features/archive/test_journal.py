import re

import pytest

from tests.features.archive.test_journal_text import VIEWER, Page
from tests.support import campaign
from tests.support.posts import add, exported, post

BOTH = pytest.mark.parametrize("form", ["Markdown", "HTML"])


def in_order(journal, *parts):
    places = [journal.rindex(part) for part in parts]
    return places == sorted(places)


async def test_the_journal_is_the_story(sim, gm):
    await campaign.play(sim)
    journal = await exported(gm, "Markdown")
    assert journal.startswith("# game\n")
    assert (
        "\n## Scene 1: Café of \\*stars\\*\n" in journal and "\n## Scene 2: The vault\n" in journal
    )
    (lock,) = [
        line for line in journal.splitlines() if "entered by hand" in line and "lock" in line
    ]
    assert "serious cost" in lock and "The alarm rings" in lock and "(Rogue, " in lock
    assert "Ajar" in journal and "Once hidden" in journal
    assert "Is it raining" not in journal and "Prologue" not in journal
    assert all(line.startswith("[#") for line in journal.splitlines() if "discord.com" in line)
    assert not re.search(r"\[#\d+\]", VIEWER.render(journal))


@BOTH
async def test_secrets_and_hidden_sheets_need_asking_for(sim, gm, form):
    await gm("fate", question="A zebra", d100=40, secret=True)
    await gm.at(sim.thread(gm, private=True))("oracle", question="Another zebra")
    await gm("note", text="A third zebra", secret=True)
    await gm("character set", name="Mira", aspects="A zebra at heart", hidden=True)
    assert "zebra" not in await exported(gm, form)
    assert (await exported(gm, form, secrets=True)).count("zebra") == 4


@BOTH
async def test_a_roll_is_one_aside_with_its_ending_whatever_came_between(gm, rogue, form):
    roll = await rogue("roll4df", skill="0", diff="1", dice="0000", note="Pick the lock")
    await gm("note", text="Boots on the stair.")
    await rogue.press(roll, "Succeed at a serious cost")
    journal = await exported(gm, form)
    assert journal.count("Pick the lock") == 1
    assert in_order(journal, "Pick the lock", "serious cost", "Boots on the stair.")


@BOTH
async def test_a_post_stands_where_it_was_written_not_where_it_was_added(sim, gm, rogue, form):
    posts = [await post(rogue, "Before it all.")]
    await gm("scene start", title="The quay")
    posts.append(await post(rogue, "I look about."))
    await rogue("oracle", question="Is it dark")
    await gm("scene end", control="In control")
    await gm("scene start", title="The vault", d10=10)
    posts.append(await post(rogue, "I go in."))
    for each in reversed(posts):
        await add(gm, each)
    assert in_order(
        await exported(gm, form),
        *[
            "Prologue",
            "Before it all",
            "The quay",
            "I look about",
            "Is it dark",
            "The vault",
            "I go",
        ],
    )


@BOTH
async def test_a_conflict_ends_after_its_rolls_and_readings_follow_their_question(gm, rogue, form):
    await gm("scene start", title="The quay")
    await gm("conflict start", title="The brawl")
    asked = await gm("fate", question="Is he armed", d100=40)
    await gm.fill(asked, "Narrate it", text="A zebra.")
    await rogue("roll4df", skill="1", diff="0", note="Duck")
    await gm.fill(asked, "Edit narration", text="A *very* long knife.")
    await gm("conflict end")
    await gm("scene end", control="In control", summary="Nobody drowned.")
    journal = await exported(gm, form)
    told = ["brawl begins", "armed? Yes", "What it means", "long knife", "Duck", "brawl is over"]
    assert in_order(journal, *told, "In summary", "Nobody drowned") and "zebra" not in journal


async def test_a_scene_begun_in_a_private_thread_keeps_its_title_hidden(sim, gm, rogue):
    await gm.at(sim.thread(gm, private=True))("scene start", title="The zebra")
    await rogue("note", text="I wait.")
    journal = await exported(gm, "Markdown")
    assert "\n## Scene 1\n" in journal and "zebra" not in journal + await exported(gm, "HTML")


async def test_spoilers_are_never_bare(gm):
    await gm("scene start", title="Who is ||zebra||")
    await gm("character set", name="Mira", skills="Good Will")
    await gm("fate", question="Is it ||zebra?||", d100=40)
    await gm("roll4df", skill="0", note="Find ||zebra||")
    await gm.submit(
        await gm("note"), text="It was ||**zebra\n\n> zebra**||!", **{"as": "||zebra||"}
    )
    assert "zebra" not in await exported(gm, "Markdown")
    page = await exported(gm, "HTML")
    assert page.count("zebra") >= 6 and "zebra" not in re.sub("<span hidden>.*?</span>", "", page)


async def test_the_page_stands_alone_and_users_text_stays_text(sim, gm):
    typed = '<script>x</script><img src=//a.example> [a](https://a.example) {{ 7*7 }} "&amp;'
    player = sim.join("<img src=x>")
    await gm("scene start", title=typed)
    await player("character set", name=typed, aspects=typed)
    await player("note", text=typed, as_=typed)
    await player("oracle", question=typed)
    await gm("scene end", control="Out of control")
    page = await exported(gm, "HTML")
    assert not re.search(r"<(script|img|link|iframe)|url\(|@import", page) and "7*7" in page
    for address in re.findall(r'href="([^"]*)"', page):
        assert address.startswith("https://discord.com/") or f'id="{address[1:]}"' in page
    assert in_order(page, "<h2>Contents", "The cast", "<svg", "began at 5", "stands at 6", "<main>")
    viewed = VIEWER.render(await exported(gm, "Markdown"))
    assert Page(viewed).tags <= {"h1", "h2", "p", "em", "strong", "ul", "li", "a", "hr"}
    assert 'href="https://a.example' not in viewed


@BOTH
async def test_a_game_of_nothing_but_secrets_has_an_empty_journal(gm, form):
    await gm("oracle", question="A zebra", secret=True)
    assert "Nothing has been played yet" in await exported(gm, form)


async def test_a_roll_is_its_players_and_a_compel_or_a_request_its_makers(gm, rogue):
    await gm("points compel", player=rogue, text="Greedy")
    await gm("request", player=rogue, skill="Good")
    await gm.press(await gm("request", player=rogue, skill="Good"), "Roll")
    by = re.findall(r"\*\((\w+), \[#\d+\]\)\*", await exported(gm, "Markdown"))
    assert by == ["GM", "GM", "Rogue"]
