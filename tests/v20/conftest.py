import pytest

from bot.host.demo import V20_CAST


@pytest.fixture
async def coterie(gm, rogue, scholar):
    """A V20 game, with Mara, Edmund and the GM's Hunter."""
    await gm("game set", system="V20")
    for who, sheet in V20_CAST:
        await {"GM": gm, "Rogue": rogue, "Scholar": scholar}[who]("character set", **sheet)
