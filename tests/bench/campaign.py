"""One server with a long campaign, every action of it really played."""

import asyncio
import itertools
import os
import random
import re
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.catalog import RULEBOOK
from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.table.commands.characters import NewSheet
from bot.table.commands.combat import EndCombat, NextRound, StartCombat
from bot.table.commands.joining import JoinCombat
from bot.table.commands.play import Press, TypedCommand
from bot.table.commands.request import TableQuestion
from bot.table.commands.time import PassTime
from bot.table.history.recorder import PlayOptions
from bot.table.permissions import Caller
from bot.table.rewriting.override import Override
from bot.table.rewriting.undo import Undo
from bot.table.service import GameService
from tests.bench import ordinary
from tests.bench.measures import manager, running, timed
from tests.bench.memory import megabytes
from tests.support import loopback
from tests.support.characters import OPTIONS

GM = manager(id=720_000_000_000_000_000)
PLAYERS = [loopback.Member(GM.id + n, f"player {n}") for n in range(1, 7)]
SYSTEMS = ["bluemountain", "apocalypse", "larp", "dragonwarriors", "heroes", "bluemountain"]
SIZES = (1_000, 10_000, 100_000)
LARGE_ROUNDS = 500
KEPT = Path(_kept).absolute() if (_kept := os.environ.get("BENCH_CAMPAIGN")) else None


class Campaign:
    """Fights and scenes, with buttons, overrides and undos. No night passes: that is the worst."""

    def __init__(self, database):
        self.random = random.Random(0)
        self.service = GameService(database, lambda sides: self.random.randint(1, sides))
        self.interactions, self.actions = itertools.count(1), 0

    async def do(self, who, request, channel=loopback.TABLE):
        places, gm = (loopback.GUILD + channel,), who is GM
        for _ in range(2):
            caller = Caller(
                loopback.GUILD, who.id, places, next(self.interactions), manager=gm, name=who.name
            )
            try:
                action = (await self.service.submit(caller, request)).value.receipt.action
            except TableQuestion as question:
                if not question.answers:
                    return None
                request = question.answers[0].request
            except Refusal:
                return None
            else:
                self.actions = action.entry.number
                return action
        return None

    async def begin(self):
        for n, (who, system) in enumerate(zip(PLAYERS, SYSTEMS, strict=True)):
            sheet = RULEBOOK.playable[system].sheet.new(OPTIONS[system])
            await self.do(who, NewSheet(name=f"Wolf {n}", sheet=sheet))
        await self.do(PLAYERS[0], TypedCommand(command="wound", typed={"amount": 1}))

    async def turn(self, who):
        command, typed = self.random.choice(
            [
                *[(name, {}) for name in ("rage", "frenzy", "berserk", "control")],
                ("attack", {"target": "Orc 1"}),
                ("wound", {"amount": 1}),
                ("heal", {"amount": 3}),
                ("pool", {"size": 6}),
                ("roll", {"dice": "2d6+1 to sneak"}),
            ]
        )
        options = PlayOptions(note="a note of a few words", secret=self.random.random() < 0.05)
        action = await self.do(who, TypedCommand(command=command, typed=typed, options=options))
        for character in filter(None, action.after.values() if action else ()):
            for prompt in [p for p in character.prompts if p.owed][:1]:
                await self.do(
                    GM, Press(who=character.id, offered_in=prompt.action, key=prompt.key, index=0)
                )
        if action and self.random.random() < 0.05:
            await self.do(
                GM, self.random.choice([Undo(), Override(options=PlayOptions(faces="1"))])
            )

    async def fight(self):
        await self.do(GM, StartCombat())
        await self.do(GM, JoinCombat(who="Orc", count=4, figures={"attack": 6}))
        for who in PLAYERS:
            await self.do(who, JoinCombat())
        for _ in range(5):
            for who in PLAYERS * 2:
                await self.turn(who)
            await self.do(GM, NextRound())
        await self.do(GM, EndCombat())
        await self.do(GM, PassTime(span=Span.SCENE))

    async def large_rounds(self):
        side = loopback.SIDE_ROOM
        sheet = RULEBOOK.playable["bluemountain"].sheet.new(OPTIONS["bluemountain"])
        await self.do(GM, NewSheet(name="Dancer", sheet=sheet, npc=True), side)
        await self.do(GM, StartCombat(), side)
        await self.do(GM, JoinCombat(who="Dancer", count=60), side)
        for _ in range(LARGE_ROUNDS):
            await self.do(GM, NextRound(), side)


async def play(folder, sizes=SIZES):
    """A database for each size, as the campaign stood when it reached it."""
    database = Database(f"sqlite:///{folder}/playing.db")
    await migrate(database)
    campaign = Campaign(database)
    await campaign.begin()
    for size in sizes:
        if size == SIZES[-1]:
            await campaign.large_rounds()
        while campaign.actions < size:
            await campaign.fight()
        await back_up(database, folder / f"{size}.db")
    await database.close()


async def put_in(folder, sizes=SIZES):
    """Link to the campaign's databases, playing them first unless BENCH_CAMPAIGN has them."""
    kept = KEPT or folder / "played"
    names = [f"{size}.db" for size in sizes]
    if not all((kept / name).exists() for name in names):
        kept.mkdir(parents=True, exist_ok=True)
        # A run that is cut short must leave nothing that the next would take for a whole campaign.
        with tempfile.TemporaryDirectory(dir=kept) as playing:
            await play(Path(playing), sizes)
            for name in names:
                shutil.move(Path(playing, name), kept / name)
    for name in names:
        (folder / name).symlink_to(kept / name)


def on_a_copy(folder, size):
    copy = shutil.copy(folder / f"{size}.db", folder / f"{size}-{time.monotonic_ns()}.db")
    return running(env={"DATABASE_URL": f"sqlite:///{copy}"})


async def long_against_short(folder, samples=50):
    """For each command, its median time in the longest campaign and in the shortest."""
    async with on_a_copy(folder, SIZES[-1]) as long, on_a_copy(folder, SIZES[0]) as short:
        runs = [
            [await ordinary.one_of_each(each, PLAYERS) for each in (long, short)]
            for _ in range(samples)
        ]
    return {name: [median(run[n][name] for run in runs) for n in (0, 1)] for name in runs[0][0]}


def _reset_peak_memory(discord):
    Path(f"/proc/{discord.bots[0].pid}/clear_refs").write_text("5")


def _processor_seconds(discord):
    fields = Path(f"/proc/{discord.bots[0].pid}/stat").read_text().rpartition(")")[2].split()
    user, system = map(int, fields[11:13])
    return (user + system) / os.sysconf("SC_CLK_TCK")


class Work(NamedTuple):
    seconds: float
    # Long work rests for a larger share of its time than brief work, and this leaves the rests out.
    processor_s: float
    added_mb: float  # This is at its peak.
    wait: float  # This is the other server's slowest /roll.
    reply: loopback.Reply


async def while_another_server_rolls(discord, event):
    _reset_peak_memory(discord)
    before, slowest = megabytes(discord, "VmRSS"), 0
    used = _processor_seconds(discord)
    reply = await discord.send(event)
    while not reply.messages:
        rolled = await timed(discord, manager(loopback.OTHER_GUILD), "roll", dice="d20")
        slowest = max(slowest, rolled.answered_s)
        await asyncio.sleep(0.05)
    assert reply.files or re.search("is erased|rolled|stand as|Took back", reply.text), reply.text
    used, added = _processor_seconds(discord) - used, megabytes(discord, "VmHWM") - before
    return Work(reply.answered_s, used, added, slowest, reply)


async def heavy_work(folder, size):
    async with on_a_copy(folder, size) as discord:
        await ordinary.one_of_each(discord, PLAYERS)
        # Loading the drawing library is paid for once, whatever the length of the log.
        assert (await timed(discord, manager(), "odds", size=5)).files
        events = {
            "`/gm export`": lambda: discord.slash_event(GM, "gm export"),
            "`/privacy export`": lambda: discord.slash_event(PLAYERS[0], "privacy export"),
            "A night's download": lambda: discord.slash_event(GM, "log", view="tonight"),
            "A night of large rounds": lambda: discord.slash_event(
                GM.at(loopback.SIDE_ROOM), "log", view="tonight"
            ),
            "The count of the dice": lambda: discord.slash_event(GM, "log", view="dice"),
            "`/privacy delete`": lambda: discord.click_event(PLAYERS[0], asked, "Confirm"),
        }
        asked = await timed(discord, PLAYERS[0], "privacy delete")
        return {
            name: await while_another_server_rolls(discord, event())
            for name, event in events.items()
        }
