import pytest


@pytest.fixture
async def scene(gm):
    await gm("scene start", title="The vault")


@pytest.fixture
def game(scene, cast):
    """A game in its first scene, whose next entry is #6."""
