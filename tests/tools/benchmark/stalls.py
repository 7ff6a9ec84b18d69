"""One game does its worst, while another rolls."""

import asyncio
import itertools
import re
import time
from statistics import median

from tests.tools.benchmark import patterns, worst
from tests.tools.benchmark.load import target
from tests.tools.benchmark.report import heading, ms, row
from tests.tools.benchmark.seed import seed
from tests.wire.server import FIRST_SERVER

SLOWEST, MEGABYTES = 100, 400
_STRING, _GROUPS, _TYPED_LENGTH = 3, (1, 2), 6_000
_PLAIN = {_STRING: "1", 4: 1}
_WHOLE_GAME = ("game export", "game erase")
_PROGRESS_LENGTH, _PATIENCE = 40, 120
# Server 0 holds the large game, and server 1 the rolls that are timed.
_servers, _pressers = itertools.count(2), itertools.count(10_000)
_SHEETS_OWNER = 7


async def answer(bot, name, server, /, **options):
    """Whatever comes back, as long as it is no apology."""
    asked = await (await bot.send(name, server, **options)).answered(_PATIENCE)
    assert "Sorry" not in asked.text, (name, asked.text)
    return asked


def _take_clipped_answers(asked):
    """The local Discord takes any ellipsis for a report of progress, but those are short."""
    if len(asked.messages[-1]["content"]) > _PROGRESS_LENGTH and not asked.answer.done():
        asked.answer.set_result(time.perf_counter())


async def imports(bot, files, server=None):
    for data in files:
        file = bot.discord.attachment("game.zip", data)
        asked = await answer(bot, "game import", server or next(_servers), file=file)
    return asked


async def there_and_back(bot, data):
    server = next(_servers)
    asked = await imports(bot, [data], server)
    assert "Imported" in asked.text, asked.text
    await answer(bot, "history", server, search="unicorn")
    await answer(bot, "game export", server, format="JSON")
    asked = await answer(bot, "game erase", server)
    await (await bot.discord.click(asked.messages[0], "Erase this game")).answered(_PATIENCE)


async def uploads(bot, files):
    for data in files:
        file = bot.discord.attachment("table.txt", data)
        await answer(bot, "table upload", next(_servers), name="Worst", file=file)


async def events(bot):
    server, file = next(_servers), bot.discord.attachment("table.txt", worst.long_table())
    await answer(bot, "table upload", server, name="Long", file=file)
    for role in _choices(bot, "table use"):
        await answer(bot, "table use", server, name="Long", **{"as": role})
    await asyncio.gather(*(answer(bot, "event", server) for _ in range(30)))


def _commands(bot):
    """Each slash command's full name and options, as the bot gave them to Discord."""
    for command in bot.discord.registry.commands[None]:
        options = command.get("options", [])
        if options and options[0]["type"] in _GROUPS:
            for each in options:
                yield f"{command['name']} {each['name']}", each.get("options", [])
        elif command["type"] == 1:
            yield command["name"], options


def _choices(bot, name):
    options = dict(_commands(bot))[name]
    return [choice["value"] for option in options for choice in option.get("choices", [])]


def _filled(options):
    """A value for each option that needs one, or None if one needs a file or a person."""
    needed = [option for option in options if option.get("required")]
    if any(option["type"] not in _PLAIN for option in needed):
        return None
    return {
        each["name"]: each["choices"][0]["value"] if each.get("choices") else _PLAIN[each["type"]]
        for each in needed
    }


async def long_text(bot):
    """Each option that takes text, in a game full of names that are nearly what is typed."""
    server = next(_servers)
    for number in range(200):
        name = f"{number}{'a' * 97}"
        await answer(bot, "character set", server, name=name)
        await answer(bot, "aspect add", server, name=name)
    for name, options in _commands(bot):
        if (filled := _filled(options)) is None:
            continue
        for option in options:
            if option["type"] == _STRING and not option.get("choices"):
                length = option.get("max_length", _TYPED_LENGTH)
                for typed in ["a" * 99, *((unit * length)[:length] for unit in worst.TYPED)]:
                    await answer(bot, name, server, **filled | {option["name"]: typed})


async def every_command(bot, server, times):
    """Each that needs no file or person, several times at once. Numbers point at entry 1."""
    for name, options in _commands(bot):
        if (filled := _filled(options)) is not None and name not in _WHOLE_GAME:
            await asyncio.gather(*(answer(bot, name, server, **filled) for _ in range(times)))


async def heavy_game(bot, data):
    server = next(_servers)
    asked = await imports(bot, [data], server)
    assert "Imported" in asked.text, asked.text
    await every_command(bot, server, 2)


async def keystrokes_and_presses(bot, data):
    """Eight keystrokes in each option that suggests, and each button and form of each command."""
    server = next(_servers)
    assert "Imported" in (await imports(bot, [data], server)).text
    for name, options in _commands(bot):
        for option in (each["name"] for each in options if each.get("autocomplete")):
            where = {"user": _SHEETS_OWNER, "server": FIRST_SERVER + server}
            sent = [await bot.discord.keystroke(name, option, "z" * n, **where) for n in range(8)]
            await asyncio.gather(*(each.answered(_PATIENCE) for each in sent))
        if (filled := _filled(options)) is not None and name not in (*_WHOLE_GAME, "help"):
            filled |= {"recap": {"scene": "no such, title"}, "character show": {"name": "1"}}.get(
                name, {}
            )
            for message in (await answer(bot, name, server, **filled)).messages[:1]:
                await _press_all(bot, message)


async def _press_all(bot, message):
    for button in (each for line in message["components"] for each in line["components"]):
        if button.get("label") and not button.get("disabled"):
            user = next(_pressers)
            asked = await (await bot.discord.click(message, button["label"], user)).answered(
                _PATIENCE
            )
            if asked.form:
                asked = await (await bot.discord.submit(message, asked.form, user)).answered(
                    _PATIENCE
                )
            assert "Sorry" not in asked.text, (button, asked.text)


async def forget(bot):
    """The player who made a fifth of the large game."""
    page = await answer(bot, "help", 0, topic="Privacy", user=2)
    asked = await (await bot.discord.click(page.messages[0], "Forget me", 2)).answered()
    done = await bot.discord.click(asked.messages[0], "Forget me for good", 2)
    assert "You are forgotten" in (await done.answered(_PATIENCE)).text


def searches(bot, times):
    asked = [("history", {"search": "unicorn"}), ("stats", {})] * (times // 2)
    return asyncio.gather(*(answer(bot, name, 0, **options) for name, options in asked))


def exports(bot):
    forms = _choices(bot, "game export")
    return asyncio.gather(*(answer(bot, "game export", 0, format=form) for form in forms))


async def stalls(folder, wanted=""):
    """`wanted` is a pattern for the cases to run."""
    bad, tables = worst.refused_imports(), worst.tables()
    lines, full = worst.long_lines(), worst.full_tables()
    heavy, fat = worst.heavy_game(), worst.fat_entries()
    skills, conflicts = worst.foreign_skills(), worst.open_conflicts()
    seed(folder / "fatebot" / "fatebot.db", 20_000, 20_000)
    async with target(folder / "fatebot", 200) as bot:
        bot.discord.on_message = _take_clipped_answers
        idle = median([await bot.paced_roll() for _ in range(200)])
        cases = {
            "Imports past each limit": lambda: imports(bot, bad),
            "The longest lines: import, search, export, erase": lambda: there_and_back(bot, lines),
            "36 full tables: import, export, erase": lambda: there_and_back(bot, full),
            "Table files made to be slow": lambda: uploads(bot, tables),
            "30 events at once on the longest table": lambda: events(bot),
            "6,000 characters in each option": lambda: long_text(bot),
            "30 searches and `/stats` at once, 20,000 entries": lambda: searches(bot, 30),
            "Every export at once, 20,000 entries": lambda: exports(bot),
            "Every command, 20,000 entries": lambda: every_command(bot, 0, 5),
            "Every command, with the fullest sheets": lambda: heavy_game(bot, heavy),
            "Every command, with the largest entries": lambda: heavy_game(bot, fat),
            "Keystrokes, buttons and forms, with 10,000 foreign skills": lambda: (
                keystrokes_and_presses(bot, skills)
            ),
            "The same, with 300 open conflicts and 10,000 scenes": lambda: keystrokes_and_presses(
                bot, conflicts
            ),
            "Forget me, 4,000 entries": lambda: forget(bot),
            "30 imports, uploads and searches at once": lambda: asyncio.gather(
                *(imports(bot, [data]) for data in bad[2:] * 2),
                *(uploads(bot, [data]) for data in tables[:5] * 2),
                searches(bot, 10),
            ),
        }
        heading(
            f"An idle roll takes {ms(idle)}",
            "Takes",
            "Another game's slowest roll",
            f"Times idle, under {SLOWEST}",
            f"MiB with children, under {MEGABYTES}",
        )
        for label, work in cases.items():
            if not re.search(wanted, label):
                continue
            seen = await bot.watch(work())
            ratio = seen.slowest / idle
            cells = ms(seen.took), ms(seen.slowest), f"{ratio:.0f}", f"{seen.megabytes:.0f}"
            row(label, *cells, met=ratio < SLOWEST and seen.megabytes < MEGABYTES)
    if not wanted:
        _hunt_patterns()


def _hunt_patterns():
    tried, slow = patterns.hunt()
    heading("Patterns", "Tried", "Slower than linear", "Target")
    row("In the bot's source", str(tried), "; ".join(slow) or "0", "0", met=not slow)
