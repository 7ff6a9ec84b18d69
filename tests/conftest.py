import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot import app
from tests.support.sim import running

app.registry()
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Each test starts a whole bot, and the usual threshold would have the collector run all the time.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the survival tests at full length")


@pytest.fixture
async def sim(tmp_path, caplog):
    async with running(tmp_path / "fatebot.db") as started:
        yield started
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, "the bot logged an error; a test that expects one clears caplog"


@pytest.fixture
def gm(sim):
    return sim.gm


@pytest.fixture
def rogue(sim):
    return sim.rogue


@pytest.fixture
def scholar(sim):
    return sim.scholar
