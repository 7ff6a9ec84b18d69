"""What the recipes in docs/hosting.md rely on."""

import os
import ssl
import tomllib
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import aiohttp
import pytest

from bot import config
from bot.errors import HostError
from bot.host import run
from bot.store import schema

SERVICE_USER = 54_321


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root")
@pytest.mark.parametrize("owned", ["state", "state/fatebot.db"])
def test_what_root_restores_belongs_to_the_bots_user(fatebot, monkeypatch, owned):
    schema.prepare(Path("saved.db"))
    Path("state").mkdir()
    if owned.endswith(".db"):
        schema.prepare(Path(owned))
    os.chown(owned, SERVICE_USER, SERVICE_USER)
    monkeypatch.setenv("DATABASE_PATH", "state/fatebot.db")
    assert fatebot("restore", "saved.db")[0] == 0
    assert {path.stat().st_uid for path in Path("state").iterdir()} == {SERVICE_USER}


def test_only_a_dyno_with_no_volume_is_warned(fatebot, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.setenv("DATABASE_PATH", "/data/fatebot.db")
    assert config.load().disk_is_wiped
    monkeypatch.setattr(os.path, "ismount", lambda path: path == Path("/data"))
    assert not config.load().disk_is_wiped


async def test_a_certificate_failure_is_named():
    failure = aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError())
    with pytest.raises(HostError, match="Install Certificates"):
        await run._play(Mock(login=AsyncMock(side_effect=failure)), "token")


def test_the_fly_recipe_has_a_volume_and_no_web_service():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    recipe = tomllib.loads(manual.split("```toml")[1].split("```")[0])
    image = (Path(__file__).parents[2] / "Dockerfile").read_text()
    assert f"DATABASE_PATH={recipe['mounts']['destination']}/" in image
    assert not recipe.keys() & {"http_service", "services"}
