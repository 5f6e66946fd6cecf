"""Play the same seeded sessions on two checkouts, and report where they differ.

    python -m tests.compare OLD_CHECKOUT [NEW_CHECKOUT] --seeds 16 --steps 300

The exit status is 1 if a fact differs or a step fails. Wording is only reported.
"""

import argparse
import asyncio
import re
import sys
import time
from pathlib import Path

from tests.compare.report import Report
from tests.compare.script import Script
from tests.compare.sides import Seat, Side
from tests.support import loopback

# These parts of an export are left out, since they differ between its formats.
IGNORED = re.compile(r"\.format$|\.effects\.\d+\.(dice|kind|id|audience|by|timer|changes|source)")


def flattened(value, path):
    """An export as a fact for each of its values, so that a difference names its key."""
    if not (value and isinstance(value, dict | list)):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    leaves = (flattened(part, f"{path}.{key}") for key, part in parts)
    return {
        name: leaf for each in leaves for name, leaf in each.items() if not IGNORED.search(name)
    }


def differences(old, new):
    pairs = {name: (old.get(name, "absent"), new.get(name, "absent")) for name in old | new}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def guild_of(seed):
    return (400_000_000_000 + seed) << 22


class Session:
    def __init__(self, seed, sides, options, report):
        self.seed, self.options, self.report = seed, options, report
        self.seats = [Seat(side, guild_of(seed)) for side in sides]
        self.script = Script(seed, self.seats[0], overruling=not options.no_undo)
        self.steps, self.ended = [], False

    async def play_to(self, last):
        first = len(self.steps) + 1
        for number in range(first, last + 1):
            if not self.ended:
                await self._step(number, number in (first, last))
        for seat in self.seats:
            seat.discord.messages = {}
            seat.discord.forget_replies()

    async def _step(self, number, at_an_end):
        step, where = await self.script.next_step(), f"seed {self.seed}, step {number}"
        self.steps.append(step)
        old, new = both = await asyncio.gather(*(seat.take(step, where) for seat in self.seats))
        for seat, seen in zip(self.seats, both, strict=True):
            seat.read(seen, old.changed | new.changed)
        names = self.script.saw(step, old)
        if at_an_end or number % self.options.sweep == 0:
            names = self.script.names
        exports = await asyncio.gather(*(seat.sheets(names) for seat in self.seats))
        for seen, sheets in zip(both, exports, strict=True):
            seen.facts |= flattened(sheets, "sheets")
        self.report.sheets += len(names)
        self.report.count(step, old.facts)
        if self.options.trace:
            print(f"\n{where}: {step}{' REFUSED' * old.facts.get('refused', False)}")
            print(*(f"    | {line}" for line in old.wording), sep="\n")
        if found := differences(old.facts, new.facts):
            self.report.facts_differ(where, self.steps, found, old, new)
            self.ended = True
        elif old.facts.get("crashed", True) or old.facts["rejected by Discord"]:
            self.report.both_failed(where, step)
        else:
            self.report.compare_wording(where, old.wording, new.wording)


async def compare(options):
    report, began = Report(), time.monotonic()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    guilds = tuple(map(guild_of, seeds))
    loopback.DEADLINE_S = float("inf")  # A busy machine must not make a difference.
    async with (
        loopback.Discord(guilds, strict=False) as one,
        loopback.Discord(guilds, strict=False) as other,
    ):
        old, new = sides = Side(one), Side(other)
        sessions = [Session(seed, sides, options, report) for seed in seeds]
        stages = [(options.old, options.upgrade_at)] if options.upgrade_at else []
        for checkout, last in (*stages, (options.new, options.steps)):
            await asyncio.gather(old.start(options.old), new.start(checkout))
            for session in sessions:
                await session.play_to(last)
                session.script.forget_questions()
                print(f"Seed {session.seed} has played {len(session.steps)} steps.", flush=True)
            await asyncio.gather(old.stop(), new.stop())
        for name, discord in (("old", one), ("new", other)):
            if errors := discord.log.read_text().strip():
                print(f"\nThe {name} side logged:\n{errors[-4000:]}")
    report.print_wording()
    report.print_totals(time.monotonic() - began)
    return bool(report.ended or report.trouble)


def checkout(text):
    if not (Path(text) / "bot" / "client.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout of Ragebot")
    return Path(text).resolve()


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.compare",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, here = parser.add_argument, str(Path(__file__).parents[2])
    add("old", type=checkout, help="the checkout whose replies steer the play")
    add("new", type=checkout, nargs="?", default=here, help="default: this checkout")
    add("--seeds", type=int, default=8, help="how many sessions to play")
    add("--first-seed", type=int, default=0, help="with --seeds 1, this repeats one session")
    add("--steps", type=int, default=300, help="how many steps each session has")
    add("--upgrade-at", type=int, metavar="N", help="the old checkout plays both sides to step N")
    add("--no-undo", action="store_true", help="leave out undo and override")
    add("--sweep", type=int, default=10, metavar="N", help="export every sheet each N steps")
    add("--trace", action="store_true", help="print every step, and the old side's reply")
    options = parser.parse_args()
    if min(options.seeds, options.steps, options.sweep) < 1:
        parser.error("--seeds, --steps and --sweep must be at least 1")
    if options.upgrade_at is not None and not 0 < options.upgrade_at < options.steps:
        parser.error("--upgrade-at must be at least 1, and less than --steps")
    return asyncio.run(compare(options))


if __name__ == "__main__":
    sys.exit(main())
