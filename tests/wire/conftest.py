import pytest

from tests.wire.server import LocalDiscord


@pytest.fixture
async def discord():
    async with LocalDiscord() as local:
        yield local
