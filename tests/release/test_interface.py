"""The commands, flags and settings of every release are all still there."""

import json
import math
import runpy
import sys

import pytest

from tests.release.released import RELEASES, V0_1, V0_2

SETTINGS = "DISCORD_TOKEN DATABASE_PATH DISCORD_GUILD_ID LOG_LEVEL BACKUP_DIR BACKUP_KEEP DYNO"
# The length past which the releases refused an option's text, so that Discord may stop it sooner.
ALREADY_REFUSED = {
    f"/{option}": length
    for length, options in {
        100: "aspect add name, aspect remove name, character set name, character edit name, "
        "character show name, character stress name, character consequence name, "
        "character consequence text, character consequence rename, character remove name, "
        "roll4df aspect, conflict start title, conflict add zone, scene start title, "
        "table upload name, table roll name, table remove name, table use name",
        500: "chaos up reason, chaos down reason, chaos set reason, roll4df note, request note, "
        "v20 note, roll note, entry void reason, history search, points spend reason, "
        "points give reason, points compel text",
        501: "fate question, oracle question",
        4000: "character set notes, note text, scene end summary",
    }.items()
    for option in options.split(", ")
}


# CHANGELOG.md says what to use instead of each.
NOT_IN_DMS = {"/gm", "/request"}
REMOVED = {
    "/game show",
    "/gm list",
    "/game set away",
    *(f"/game import part{number}" for number in range(2, 11)),
}


def still_offers(now, then, path):
    # A pool was once only a number, and can still be typed as one.
    assert now["type"] == then["type"] or path == "/v20 pool", path
    assert then.get("required") or not now.get("required"), f"{path} became required"
    for key in ("contexts", "integration_types", "default_member_permissions", "nsfw"):
        assert now.get(key) == then.get(key) or (key == "contexts" and path in NOT_IN_DMS), (
            f"{path}: {key}"
        )
    assert now.get("autocomplete") or not then.get("autocomplete"), f"{path} lost its suggestions"
    if now.get("choices"):
        pairs = [(each["name"], each["value"]) for each in now["choices"]]
        assert then.get("choices"), f"{path} took any value"
        assert all((each["name"], each["value"]) in pairs for each in then["choices"]), path
    else:
        assert not then.get("choices"), f"{path} lost its choices"
    for unit in ("value", "length"):
        assert now.get(f"min_{unit}", -math.inf) <= then.get(f"min_{unit}", -math.inf), path
        most = ALREADY_REFUSED.get(path, math.inf) if unit == "length" else math.inf
        assert now.get(f"max_{unit}", math.inf) >= then.get(f"max_{unit}", most), path
    options = {each["name"]: each for each in now.get("options", ())}
    for old in then.get("options", ()):
        if f"{path} {old['name']}" in REMOVED:
            continue
        assert old["name"] in options, f"{path} lost {old['name']}"
        still_offers(options.pop(old["name"]), old, f"{path} {old['name']}")
    assert not [name for name, new in options.items() if new.get("required")], path


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_every_command_option_and_choice_is_still_registered(sim, release):
    tree = sim.bot.tree
    registered = {each.name: each.to_dict(tree) for each in tree.get_commands()}
    for name, then in release.load("commands.json").items():
        assert name in registered
        still_offers(registered[name], then, f"/{name}")


@pytest.fixture
async def fatebot(tmp_path, monkeypatch, capsys):
    """Runs the command line beside the release's database, and gives its status and output."""
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS.split():
        monkeypatch.delenv(name, raising=False)
    # The bot is started once after an upgrade, which brings the file up to date.
    async with V0_1.upgraded(tmp_path / "fatebot.db"):
        pass

    def run(*arguments, **settings):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(sys, "argv", ["fatebot", *arguments])
            patch.delitem(sys.modules, "bot.__main__", raising=False)
            for name, value in settings.items():
                patch.setenv(name, value)
            runpy.run_module("bot", run_name="__main__")
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_every_flag_still_works_on_the_releases_database(fatebot, tmp_path):
    entries = V0_1.load("export.json")["entries"]
    channel = entries[0]["place"]["channel"]
    assert fatebot("--version")[1].startswith("fatebot ")
    assert fatebot("demo", "--port", "1", "--no-browser", "--help")[0] == 0
    assert all(flag in fatebot("demo", "--help")[1] for flag in ("--port PORT", "--no-browser"))
    assert channel in fatebot("export")[1]
    assert fatebot("export", channel)[0] == 0
    assert "zebra" not in (tmp_path / f"fatebot-{channel}.json").read_text("utf-8").lower()
    for form in ("markdown", "csv"):
        assert fatebot("export", channel, "--format", form, "-o", form)[0] == 0
        assert "Pick the lock" in (tmp_path / form).read_text("utf-8")
    assert fatebot("backup", "copy.db")[0] == 0
    assert fatebot("restore", "copy.db", DATABASE_PATH="other.db")[0] == 0
    whole = ("export", channel, "--format", "json", "--secrets", "--output", "all.json")
    assert fatebot(*whole, DATABASE_PATH="other.db")[0] == 0
    written = json.loads((tmp_path / "all.json").read_bytes())["entries"]
    assert [each["line"] for each in written] == [each["line"] for each in entries]


def test_the_flags_that_release_0_2_added_still_work(fatebot, tmp_path):
    entries = V0_2.load("export.json")["entries"]
    assert fatebot("import", "77", str(V0_2.folder / "export.json"), "--server", "88")[0] == 0
    assert fatebot("export", "77", "--format", "html", "-o", "page")[0] == 0
    assert "Pick the lock" in (tmp_path / "page").read_text("utf-8")
    assert fatebot("forget", entries[0]["author"]["id"])[1].startswith("Forgot")
    assert "88" in fatebot("prune")[1]
    assert fatebot("prune", "--erase", "88")[1].startswith("Erased 1 game")
    assert "me@example.org" in fatebot("doctor", CONTACT="me@example.org")[1]


def test_every_setting_is_still_read(fatebot, tmp_path):
    assert fatebot("doctor")[0] == 1
    (tmp_path / ".env").write_text(
        "DISCORD_TOKEN=abc\nDATABASE_PATH=games.db\nDISCORD_GUILD_ID=4321\n"
        "LOG_LEVEL=debug\nBACKUP_DIR=copies\nBACKUP_KEEP=12\n"
    )
    _, said = fatebot("doctor")
    for value in ("DISCORD_TOKEN is set", "games.db", "4321", "copies", "12 days"):
        assert value in said
    status, said = fatebot("doctor", LOG_LEVEL="loud")
    assert status == 1 and "LOG_LEVEL" in said
