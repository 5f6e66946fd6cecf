"""The size of the process as commands go by, from a first start on an empty database."""

import asyncio
import itertools
from pathlib import Path

from tests.bench.measures import FLOOR_BOT, manager, plain_text_players, players, running, timed

STEP, AT_ONCE, MEMBERS = 10_000, 20, 200
MIX = (
    ("rage", {}),
    ("roll", {"dice": "4d6kh3"}),
    ("log", {}),
    ("sheet set", {"field": "tmr", "value": "9"}),
)


def megabytes(discord, field="VmRSS"):
    status = Path(f"/proc/{discord.bots[0].pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


async def _play(discord, who, command, options):
    reply = await timed(discord, who, command, **options)
    assert not reply.files, f"/{command} drew a picture"
    if "Fox" in reply.labels and not reply.private:  # A frenzy would refuse the next /rage.
        await timed(discord, who, "gm undo", action=reply.number)


async def _by_step(discord, plays, steps):
    turns, sizes = itertools.cycle(plays), []
    for _ in range(steps):
        for _ in range(STEP // AT_ONCE):
            batch = itertools.islice(turns, AT_ONCE)
            await asyncio.gather(*(_play(discord, *each) for each in batch))
        discord.forget_replies()
        sizes.append(megabytes(discord))
    return sizes


async def ours_by_step(steps):
    async with running() as discord:
        members = await players(discord, MEMBERS)
        plays = [(who, *each) for each in MIX for who in members]
        plays += [(who, "odds", {}) for who in await plain_text_players(discord, MEMBERS)]
        return await _by_step(discord, plays, steps)


async def floor_by_step(steps):
    async with running(FLOOR_BOT) as discord:
        return await _by_step(discord, [(manager(), "rage", {}) for _ in range(MEMBERS)], steps)
