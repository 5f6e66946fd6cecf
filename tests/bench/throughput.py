"""How many commands a second each way of hosting the bot keeps up, over many servers."""

import asyncio
import itertools
import sys
import time
from contextlib import asynccontextmanager
from statistics import median
from typing import NamedTuple

from tests.bench.measures import manager, timed
from tests.support.characters import OPTIONS
from tests.support.databases import scratch_url
from tests.support.loopback import Discord
from tests.support.server import new_guild_id

SERVERS, UNDER_WAY, SECONDS = 500, 50, 20
# The heal mends the wound, so these can go on for ever with none refused.
TURN = (
    ("pool", {"size": "strength + brawl"}),
    ("wound", {"amount": 1}),
    ("roll", {"dice": "4d6kh3"}),
    ("heal", {"amount": 1}),
    ("log", {}),
)


class Load(NamedTuple):
    alone_s: float  # This is the median time of an action when nothing else is under way.
    a_second: float
    slowest_s: float  # This is the slowest first response under load.


@asynccontextmanager
async def on_postgres(processes):
    async with Discord() as discord, scratch_url(discord.folder) as url:
        for shard in range(processes):
            env = {"DATABASE_URL": url, "SHARD_COUNT": str(processes), "SHARD_IDS": str(shard)}
            await discord.start_bot(sys.executable, env=env)
        yield discord
        await discord.stop_bots()
        assert not discord.faults, discord.faults[:3]


async def _playing(discord, who):
    """Play one server's next command each time that a reply is asked for."""
    for command, options in itertools.cycle(TURN):
        reply = await timed(discord, who, command, **options)
        assert reply.private == (command == "log") and "#" in reply.text, reply.text
        yield reply


async def sustained(hosted, servers=SERVERS, seconds=SECONDS):
    """Each answer lets another server's command go, so no backlog can flatter the rate."""
    async with hosted as discord:
        idle, alone = asyncio.Queue(), []
        for n in range(servers):
            who = manager(new_guild_id())  # These ids fall on each shard in turn.
            await timed(discord, who, "sheet new apocalypse", name="Mara", **OPTIONS["apocalypse"])
            server = _playing(discord, who)
            # The servers begin at different points of the turn, so that the mix is steady.
            alone += [(await anext(server)).answered_s for _ in range(n % len(TURN))]
            idle.put_nowait(server)
        first_responses, began = [], time.perf_counter()

        async def keep_one_under_way():
            while time.perf_counter() - began < seconds:
                server = await idle.get()
                first_responses.append((await anext(server)).acknowledged_s)
                idle.put_nowait(server)

        await asyncio.gather(*(keep_one_under_way() for _ in range(UNDER_WAY)))
        rate = len(first_responses) / (time.perf_counter() - began)
    return Load(median(alone), rate, max(first_responses))
