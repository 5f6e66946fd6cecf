"""What drawing costs the real process: time, memory, and other servers' waits."""

import asyncio
from statistics import median
from typing import NamedTuple

from tests.bench.measures import manager, running, timed, whole_characters
from tests.bench.memory import megabytes
from tests.support import loopback
from tests.support.characters import OPTIONS

SAMPLES = 15  # One member may print only 20 sheets a minute.


class Drawn(NamedTuple):
    first: float  # This includes loading Typst and its fonts.
    median: float
    wait: float  # This is the other server's slowest /roll meanwhile.
    added_mb: float


async def _repeated(discord, ask):
    """`ask` must draw something new each time, since Typst remembers what it has laid out."""
    times, waits = [], []

    async def roll_elsewhere():
        while len(times) < SAMPLES:
            rolled = await timed(discord, manager(loopback.OTHER_GUILD), "roll", dice="d20")
            waits.append(rolled.answered_s)
            await asyncio.sleep(0.02)

    async def draw():
        for n in range(SAMPLES):
            reply = await ask(n)
            assert reply.files, reply.text
            times.append(reply.answered_s)

    await timed(discord, manager(loopback.OTHER_GUILD), "roll", dice="d20")
    before = megabytes(discord)
    await asyncio.gather(draw(), roll_elsewhere())
    return Drawn(times[0], median(times[1:]), max(waits), megabytes(discord) - before)


async def usual_chart():
    async with running() as discord:
        return await _repeated(
            discord,
            lambda n: timed(discord, manager(), "odds", size=6 + n % 3, difficulty=4 + n // 3),
        )


async def heaviest_chart():
    """The longest table of DEFENCE trades has 67 rows of two bars, in five pictures."""
    async with running() as discord:
        who = manager()
        options = OPTIONS["dragonwarriors"] | {"name": "Bran", "rank": 50, "defence": 99}
        asked = await timed(discord, who, "sheet new dragonwarriors", **options)
        await discord.click(who, asked, "Confirm")
        return await _repeated(
            discord, lambda n: timed(discord, who, "odds", attack=70 + n, defence=40 + n)
        )


async def printed_sheet():
    async with running() as discord:
        members = await whole_characters(discord, SAMPLES)
        return await _repeated(
            discord, lambda n: timed(discord, members[n], "sheet export", format="pdf")
        )
