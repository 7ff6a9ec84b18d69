import pytest

from bot.host.demo import CAST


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
