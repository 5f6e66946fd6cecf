"""Serve the demo on seeded dice, since a result's height on the page depends on its rolls."""

import asyncio
import random
import sys

from bot.demo.serving import demo
from bot.host.signals import stop_requested

if __name__ == "__main__":
    dice = random.Random(int(sys.argv[1]))
    asyncio.run(demo(None, stop_requested, lambda sides: dice.randint(1, sides)))
