from pathlib import Path

import pytest

from bot import config
from bot.errors import HostError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "value", ["a.b-c", '"a.b-c"', " ' a.b-c ' ", "Bot a.b-c", '"Bot a.b-c"', "“a.b-c”"]
)
def test_an_env_file_as_people_save_it(encoding, value):
    Path(".env").write_bytes(f"DISCORD_TOKEN ={value}\r\nLOG_LEVEL=debug\r\n".encode(encoding))
    settings = config.load()
    assert (settings.token, settings.log_level) == ("a.b-c", 10) and "a.b-c" not in repr(settings)


def test_the_example_gives_the_defaults():
    defaults = config.load()
    Path(".env").write_bytes((Path(__file__).parents[2] / ".env.example").read_bytes())
    assert config.load() == defaults and defaults.database == Path("fatebot.db")


def test_the_environment_wins_and_windows_paths_survive(monkeypatch):
    Path(".env").write_text('DISCORD_TOKEN=file\nDATABASE_PATH="C:\\new\\fatebot.db"\n')
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    settings = config.load()
    assert (settings.token, str(settings.database)) == ("environment", "C:\\new\\fatebot.db")


@pytest.mark.parametrize("name", ["LOG_LEVEL", "DISCORD_GUILD_ID", "BACKUP_KEEP"])
def test_a_bad_setting_is_named(monkeypatch, name):
    monkeypatch.setenv(name, "many")
    with pytest.raises(HostError, match=name):
        config.load()


def test_saving_a_token_keeps_the_rest_and_is_private():
    Path(".env").write_text("DISCORD_TOKEN=\r\nBACKUP_KEEP=2", encoding="utf-16")
    config.save_token("a.b")
    assert (config.load().token, config.load().backup_keep) == ("a.b", 2)
    assert Path(".env").stat().st_mode & 0o777 == 0o600
