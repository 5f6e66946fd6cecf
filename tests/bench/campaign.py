"""One server with a long campaign, every action of it really played."""

import asyncio
import itertools
import random
import re
import shutil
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
from tests.bench.measures import manager, running, timed
from tests.support import loopback
from tests.support.characters import OPTIONS

GM = manager(id=720_000_000_000_000_000)
PLAYERS = [loopback.Member(GM.id + n, f"player {n}") for n in range(1, 7)]
SYSTEMS = ["bluemountain", "apocalypse", "larp", "dragonwarriors", "heroes", "bluemountain"]
SIZES = (1_000, 10_000, 100_000)
LARGE_ROUNDS = 500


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


def on_a_copy(folder, size):
    copy = shutil.copy(folder / f"{size}.db", folder / f"{size}-{time.monotonic_ns()}.db")
    return running(env={"DATABASE_URL": f"sqlite:///{copy}"})


async def _ordinary(discord, gm):
    """One of each, leaving the sheets as they were but for their XP."""
    player = PLAYERS[0]
    own = {"character": "Wolf 0"}
    asked = {
        "`/roll`": (player, "roll", {"dice": "d20"}),
        "`/gm override`": (gm, "gm override", {"outcome": "7"}),
        "`/wound`": (player, "wound", {"amount": 1}),
        "`/gm undo`": (gm, "gm undo", {}),
        "`/gm time scene`": (gm, "gm time", {"passed": "scene"}),
        "undoing a scene": (gm, "gm undo", {}),
        "`/log`": (player, "log", {}),
        "`/log character`": (player, "log", own),
        "another's `/log character`": (PLAYERS[1], "log", own),
        "`/sheet show`": (player, "sheet show", {}),
        "`/gm scene`": (gm, "gm scene", {}),
        "`/gm scene remove`": (gm, "gm scene", {"remove": "Wolf 1"}),
        "`/gm scene add`": (gm, "gm scene", {"add": "Wolf 1"}),
        "`/gm call`": (gm, "gm call", {"pool": "1d6"}),
        "`/gm award`": (gm, "gm award", {"xp": 1}),
        "`/xp spend`": (PLAYERS[1], "xp spend", {"trait": "wits", "price": 1}),
        "`/xp log`": (player, "xp log", {}),
        "`/sheet check`": (PLAYERS[1], "sheet check", {}),
        "`/sheet submit`": (player, "sheet submit", {}),
        "`/gm review`": (gm, "gm review", {}),
        "`/log view:recap`": (PLAYERS[2], "log", {"view": "recap"}),
        "`/gm time days:7`": (gm, "gm time", {"passed": "night", "days": 7}),
        "undoing a night": (gm, "gm undo", {}),
        "`/combat start`": (gm, "combat start", {}),
        "`/combat join`": (player, "combat join", {}),
        "`/round`": (gm, "round", {}),
        "`/combat end`": (gm, "combat end", {}),
    }
    return {
        name: (await timed(discord, who, command, **options)).answered_s
        for name, (who, command, options) in asked.items()
    }


async def long_against_short(folder, samples=50):
    """For each command, its median time in the longest campaign and in the shortest."""
    async with on_a_copy(folder, SIZES[-1]) as long, on_a_copy(folder, SIZES[0]) as short:
        runs = [[await _ordinary(each, GM) for each in (long, short)] for _ in range(samples)]
    return {name: [median(run[n][name] for run in runs) for n in (0, 1)] for name in runs[0][0]}


def _memory_mb(discord, field):
    status = Path(f"/proc/{discord.bots[0].pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def _reset_peak_memory(discord):
    Path(f"/proc/{discord.bots[0].pid}/clear_refs").write_text("5")


class Work(NamedTuple):
    seconds: float
    added_mb: float  # This is at its peak.
    wait: float  # This is the other server's slowest /roll.
    reply: loopback.Reply


async def while_another_server_rolls(discord, event):
    _reset_peak_memory(discord)
    before, slowest = _memory_mb(discord, "VmRSS"), 0
    reply = await discord.send(event)
    while not reply.messages:
        rolled = await timed(discord, manager(loopback.OTHER_GUILD), "roll", dice="d20")
        slowest = max(slowest, rolled.answered_s)
        await asyncio.sleep(0.05)
    assert reply.files or re.search("is erased|rolled|stand as|Took back", reply.text), reply.text
    return Work(reply.answered_s, _memory_mb(discord, "VmHWM") - before, slowest, reply)


async def heavy_work(folder, size):
    async with on_a_copy(folder, size) as discord:
        await _ordinary(discord, GM)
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
