import sys

import pytest

from tests.support.loopback import Discord
from tests.support.server import Server


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord
        assert not discord.faults


@pytest.fixture
async def server(discord):
    """Start the real process, on its default database."""
    await discord.start_bot(sys.executable)
    return Server(discord)
