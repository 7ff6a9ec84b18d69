import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot import app
from bot.host.demo import CAST, V20_CAST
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


@pytest.fixture
async def cast(gm, rogue, scholar):
    """Fox, Owl, the Warden and a mob of four Thugs."""
    for who, sheet in CAST:
        await {"GM": gm, "Rogue": rogue, "Scholar": scholar}[who]("character set", **sheet)


@pytest.fixture
async def fight(cast, gm):
    await gm("conflict start", title="The door")
    return await gm("conflict add", character="Warden; Thugs")


@pytest.fixture
def sheet(gm):
    async def text(name):
        return (await gm("character show", name=name)).text

    return text


@pytest.fixture
def hit(sim, gm, scholar):
    """The Warden attacks Owl, who defends with Athletics, for this many shifts."""

    async def land(shifts, skill="Fight"):
        sim.dice.next("0000", "0000")
        shown = await gm(
            "roll4df", skill=skill, character="Warden", target="Owl", modifier=shifts - 1
        )
        await scholar.press(shown, shown.buttons[0])
        return shown

    return land


@pytest.fixture
async def coterie(gm, rogue, scholar):
    """A V20 game, with Mara, Edmund and the GM's Hunter."""
    await gm("game set", system="V20")
    for who, sheet in V20_CAST:
        await {"GM": gm, "Rogue": rogue, "Scholar": scholar}[who]("character set", **sheet)
