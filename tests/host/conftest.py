import pytest

from bot.__main__ import main

SETTINGS = "DISCORD_TOKEN DATABASE_PATH DISCORD_GUILD_ID LOG_LEVEL BACKUP_DIR BACKUP_KEEP DYNO"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS.split():
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def fatebot(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["fatebot", *map(str, arguments)])
        status = main()
        return status, "".join(capsys.readouterr())

    return run
