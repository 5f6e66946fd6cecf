"""Runs one checkout's bot with seeded dice and a fixed clock. Only this file imports the bot.

Each line on the control socket is a seed. The answer comes once the bot has nothing left to do,
and lists the dice that were drawn since the last line. Closing the socket stops the bot.
"""

import asyncio
import gc
import json
import logging
import random
import sys
from datetime import UTC, datetime
from pathlib import Path

from bot.client import Ragebot
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.table.service import GameService

NOW = datetime(2026, 1, 3, 10, 3, tzinfo=UTC)
# These would make a reply depend on how fast the machine is.
LIFTED = ("PER_MINUTE", "DEFER_AFTER_S", "SUGGEST_WITHIN_S", "TOKEN_LIFE_S")


class Dice:
    def __init__(self):
        self.random, self.drawn = random.Random(0), []

    def __call__(self, sides):
        face = self.random.randint(1, sides)
        self.drawn.append(f"d{sides}:{face}")
        return face

    def reseed(self, seed):
        drawn, self.drawn = self.drawn, []
        self.random.seed(seed)
        return drawn


def take_out_the_waits(checkout):
    """They are found by name, so that either checkout can keep them wherever it likes."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("bot", "cogs", "migrations"):
            file = Path(module.__file__ or checkout)
            assert file.is_relative_to(checkout), f"{name} came from {file}"
            vars(module).update({limit: 10**9 for limit in LIFTED if limit in vars(module)})
    for each in gc.get_objects():
        if type(each).__name__ == "EditQueue":
            each.paced = False


async def serve(checkout, socket):
    database, dice = Database("sqlite:///ragebot.db"), Dice()
    await migrate(database)
    async with Ragebot(GameService(database, dice, lambda: NOW), guild_ready_timeout=0.05) as bot:
        take_out_the_waits(checkout)
        await bot.login("loopback")
        connected = asyncio.create_task(bot.connect())
        await bot.wait_until_ready()
        await asyncio.sleep(0.3)  # The tasks that are left after this last as long as the bot.
        lasting = asyncio.all_tasks()
        gc.freeze()
        reader, writer = await asyncio.open_unix_connection(socket)
        async for seed in reader:
            while busy := asyncio.all_tasks() - lasting:
                await asyncio.wait(busy)
            writer.write(json.dumps(dice.reseed(seed)).encode() + b"\n")
    await connected
    await database.close()


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    asyncio.run(serve(Path(sys.argv[1]), sys.argv[2]))
