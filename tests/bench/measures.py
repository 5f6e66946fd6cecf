"""Each row of the benchmark. Times are taken at the wire: event sent to reply received."""

import asyncio
import itertools
import random
import sqlite3
import sys
import timeit
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median

from tests.bench import seeding
from tests.support import loopback
from tests.support.characters import OPTIONS
from tests.support.loopback import Discord, Member

FLOOR_BOT = str(Path(__file__).with_name("floor_bot.py"))
MARA = Path(__file__).parents[1] / "fixtures/sheets/mara.txt"
SAMPLES = 1_000
# For each system, its main roll and how a GM ends what that may start.
BUSY_TURNS = {
    "bluemountain": (("rage", {}), ("gm state", {"clear": "frenzy"})),
    "apocalypse": (("rage", {}), ("gm state", {"clear": "frenzy"})),
    "werewolf5": (("pool", {"size": "str+brawl"}), ("shift", {"form": "lupus"})),
    "larp": (("frenzy", {}), ("gm state", {"clear": "frenzy"})),
    "dragonwarriors": (("attack", {"defence": 5}), ("gm state", {"clear": "berserk"})),
    "heroes": (("berserk", {}), ("gm state", {"clear": "berserk"})),
}
HARDY = {"bluemountain": {"hp": 20}}
_members = itertools.count(710_000_000_000_000_000)


@asynccontextmanager
async def running(*argv, env=None):
    # Plain discord.py stops at the stand-in's hidden channels, so the floor bot joins no server.
    async with Discord(()) if argv else Discord() as discord:
        discord.takes_emoji = True
        await discord.start_bot(sys.executable, *argv, env=env)
        yield discord
        assert not discord.faults, discord.faults[:3]


def manager(guild=loopback.GUILD, id=None):
    return Member(id or next(_members), "gm", loopback.GM.permissions, guild=guild)


async def timed(discord, who, command, **options):
    reply = await discord.slash(who, command, **options)
    assert "Something went wrong" not in reply.text and "over the limit" not in reply.text, (
        reply.text
    )
    await asyncio.sleep(0.001)  # let the bot finish reading Discord's answer
    return reply


async def players(discord, count, system="bluemountain", **options):
    members = [manager() for _ in range(count)]
    for who in members:
        await timed(
            discord, who, f"sheet new {system}", name=f"P{who.id}", **OPTIONS[system] | options
        )
    return members


async def plain_text_players(discord, count, system="bluemountain"):
    """Nothing is drawn for these players."""
    members = await players(discord, count, system)
    for who in members:
        await timed(discord, who, "plaintext", enabled=True)
    return members


async def rage(discord, who):
    """A real Blue Mountain roll. A frenzy is undone, off the clock, so that the next is too."""
    reply = await timed(discord, who, "rage")
    assert not reply.private, reply.text
    if "Fox" in reply.labels:
        await timed(discord, who, "gm undo", action=reply.number)
    return reply.answered_s


async def rage_against_floor():
    async with running() as ours, running(FLOOR_BOT) as floor:
        return await _against_floor(ours, floor, await players(ours, 20), rage)


async def _against_floor(ours, floor, members, act):
    mine, theirs = [], []
    for who in itertools.islice(itertools.cycle(members), SAMPLES + 100):
        mine.append(await act(ours, who))
        theirs.append((await timed(floor, who, "rage")).answered_s)
    return median(mine[100:]), median(theirs[100:])


async def whole_characters(discord, count):
    members = [manager() for _ in range(count)]
    for who in members:
        block = MARA.read_text(encoding="utf-8").replace("Mara Steel-Song", f"P{who.id}")
        review = await timed(discord, who, "sheet import", file=("sheet.txt", block.encode()))
        if "Confirm" in review.labels:
            await discord.click(who, review, "Confirm")
    return members


async def undone(discord, who, command, **options):
    """Undone off the clock, so that the next starts from the same place."""
    reply = await timed(discord, who, command, **options)
    assert not reply.private, reply.text
    await timed(discord, who, "gm undo", action=reply.number)
    return reply


async def whole_character_against_floor():
    async def roll(discord, who):
        return (await undone(discord, who, "rage")).answered_s

    async with running() as ours, running(FLOOR_BOT) as floor:
        return await _against_floor(ours, floor, await whole_characters(ours, 20), roll)


async def exchange_against_floor():
    """A hit, a dodge, damage, soak and the wound, between whole characters under a live board."""

    async def exchange(discord, who):
        faces = "8 8 8 8 8 8 8 8 " + "2 " * 7 + "9 9 9 " + "2 " * 10
        reply = await undone(discord, who, "attack", target=f"P{foe.id}", faces=faces)
        assert "Soak" in reply.text and "Takes" in reply.text, reply.text
        return reply.answered_s

    async with running() as ours, running(FLOOR_BOT) as floor:
        foe, *members = await whole_characters(ours, 11)
        await timed(ours, foe, "orders", defence="dodge")
        await timed(ours, foe, "combat start")
        for who in (foe, *members):
            await timed(ours, who, "combat join")
        return await _against_floor(ours, floor, members, exchange)


async def powers_against_cards(own=200):
    """Autocomplete from the library, with as many of the server's own entries as own cards."""
    powers = "game,name,cost\n" + "".join(f"apocalypse,Own {n},1 rage\n" for n in range(own))
    cards = "name,ability,rage,damage\n" + "".join(f"Own {n},brawl,1,1\n" for n in range(own))
    async with running() as discord:
        (who,) = await players(discord, 1, "apocalypse")
        for name, rows in (("powers", powers), ("cards", cards)):
            added = await timed(discord, who, f"gm {name} import", file=("a.csv", rows.encode()))
            assert f"Added {own}" in added.text, added.text
        times = {("power add", "name"): [], ("hand add", "card"): []}
        for n in range(SAMPLES // 5):
            member = manager()
            await timed(discord, member, "sheet use", character=f"P{who.id}")
            for (command, option), taken in times.items():
                event = discord.slash_event(member, command, **{option: "aeor"[n % 4]})
                event["data"]["options"][0]["options"][0]["focused"] = True
                reply = await discord.wait(await discord.send(event | {"type": 4}))
                assert reply.messages[0]["choices"]
                taken.append(reply.answered_s)
    return tuple(map(median, times.values()))


async def burst(commands):
    async with running() as discord:
        members = await players(discord, commands)
        replies = [await discord.send(discord.slash_event(who, "rage")) for who in members]
        await asyncio.gather(*(discord.wait(reply, 60) for reply in replies))
        answered = sum("Rage roll" in reply.text for reply in replies)
        return answered, max(r.acknowledged_s for r in replies), max(r.answered_s for r in replies)


async def large_against_small(folder, servers=10_000):
    await seeding.seed(folder / "small.db", 1)
    await seeding.seed(folder / "large.db", servers)
    times = {}
    async with (
        running(env={"DATABASE_URL": f"sqlite:///{folder}/small.db"}) as small,
        running(env={"DATABASE_URL": f"sqlite:///{folder}/large.db"}) as large,
    ):
        chance = random.Random(0)
        for n in range(SAMPLES):
            for size, discord in enumerate((small, large)):
                guild = seeding.guild_number(chance.randrange(servers) if size else 0)
                who = manager(guild, seeding.member_id(seeding.guild_number(0), n % seeding.SHEETS))
                event = discord.slash_event(who, "rage", character="wo") | {"type": 4}
                event["data"]["options"][0]["focused"] = True
                replies = {
                    "/rage": await timed(discord, who, "rage"),
                    "/log": await timed(discord, who, "log"),
                    "undo": await timed(discord, who, "gm undo"),
                    "autocomplete": await discord.wait(await discord.send(event)),
                }
                assert "Took back" in replies["undo"].text
                assert len(replies["autocomplete"].messages[0]["choices"]) == seeding.SHEETS
                for name, reply in replies.items():
                    times.setdefault(name, ([], []))[size].append(reply.answered_s)
    return {name: (median(large), median(small)) for name, (small, large) in times.items()}


async def _fight(discord, channel, count):
    """A combat of three systems, with a re-check due for each Blue Mountain character."""
    gms = [manager().at(channel) for _ in range(4)]
    await timed(discord, gms[0], "combat start")
    systems = itertools.cycle(("bluemountain", "apocalypse", "dragonwarriors"))
    for system in itertools.islice(systems, count):
        (who,) = await players(discord, 1, system)
        await timed(discord, who.at(channel), "combat join")
        if system == "bluemountain":
            await timed(discord, who.at(channel), "rage", faces="55")
    return gms


def _bytes_in_use(discord):
    with closing(sqlite3.connect(discord.folder / "ragebot.db")) as db:
        pages, free, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


async def _cast_of(discord, system):
    if system == "apocalypse":
        return await whole_characters(discord, 10)
    return await players(discord, 10, system, **HARDY.get(system, {}))


async def bytes_for_an_action():
    """For each system, the file's growth over rolls and wounds in a combat, indexes and all."""
    sizes = {}
    async with running() as discord:
        await timed(discord, manager(), "combat start")
        for system, (roll, calm) in BUSY_TURNS.items():
            members, actions = await _cast_of(discord, system), 0
            for who in members:
                await timed(discord, who, "combat join")
            before = _bytes_in_use(discord)
            for who in members * 25:
                turn = (roll, ("wound", {"amount": 1}), ("heal", {"amount": 1}), calm)
                for command, options in turn:
                    named = {"character": f"P{who.id}"}
                    actions += not (await timed(discord, who, command, **options, **named)).private
            sizes[system] = (_bytes_in_use(discord) - before) / actions
    return sizes


async def bytes_for_a_round(times=40):
    """Each round is undone for the next, and the undo's bytes are taken off."""
    async with running() as discord:
        gms, total = await _fight(discord, loopback.TABLE, 60), 0
        for gm in gms * (times // len(gms)):
            before = _bytes_in_use(discord)
            assert not (await timed(discord, gm, "round")).private
            total += _bytes_in_use(discord) - before
            await timed(discord, gm, "gm undo")
        return total / times


async def rounds():
    """Each round is undone for the next."""
    async with running() as discord:
        medians = []
        for channel, count in ((loopback.TABLE, 30), (loopback.SIDE_ROOM, 3)):
            gms = await _fight(discord, channel, count)
            times = []
            for gm in gms * 50:
                times.append((await timed(discord, gm, "round")).answered_s)
                await timed(discord, gm, "gm undo")
            medians.append(median(times))
        return medians


async def slowest_odds():
    """The reply is in plain text, so this times the working out and no drawing."""
    import d20

    async with running() as discord:
        asked = {
            "bluemountain": [
                {"trigger": "moon", "also": "taunt", "modifier": -200},
                {"of": "control"},
            ],
            "apocalypse": [
                {"trigger": "taunt"},
                {"size": 50, "specialty": True},
                {"card": "Heart Breaker", "size": 50},
            ],
            "dragonwarriors": [{}, {"attack": 20, "defence": 10}],
            "werewolf5": [{}, {"size": "50", "rage": 5}],
            "larp": [{"trigger": "stress"}],
        }
        times = {}
        for specialty in ("double", "reroll"):
            await timed(discord, manager(), "gm rules", rule="specialty", value=specialty)
            for system, queries in asked.items():
                (who,) = await plain_text_players(discord, 1, system)
                for query in queries:
                    ours, peer = [], []
                    for _ in range(20):  # turn about, because the machine's speed drifts
                        reply = await timed(discord, who, "odds", **query)
                        assert "%" in reply.text and not reply.files
                        ours.append(reply.answered_s)
                        peer.append(timeit.timeit(lambda: d20.roll("7d10"), number=10_000 // 20))
                    times[f"{system} {query} ({specialty})"] = median(ours), sum(peer)
    slowest = max(times, key=lambda query: times[query][0] / times[query][1])
    return *times[slowest], slowest
