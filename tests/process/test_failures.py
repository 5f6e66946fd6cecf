"""The real process loses nothing and does nothing twice, whatever fails."""

import asyncio
import resource
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.kills import survive_kills


def spend(server, who):
    return server.discord.slash_event(who.member, "burnrage", use="gift", character="Moth")


async def test_races_and_repeats(discord, server):
    await server.ana.new("larp", "Moth", rage=5)
    racers = [server.gm.but(id=n) for n in range(1, 101)]
    replies = [await discord.send(spend(server, racer)) for racer in racers]
    await asyncio.gather(*map(discord.wait, replies))
    assert (
        sum(not reply.private for reply in replies) == 5 and (await server.ana.sheet())["rage"] == 0
    )

    await server.ana.ok("sheet set", field="rage", value="5")
    event = spend(server, server.ana)
    await discord.send(event)
    reply = await discord.wait(await discord.send(event))
    await discord.drop_gateway()
    await discord.send(event)
    assert (await server.ana.sheet())["rage"] == 4
    await discord.stop_bots()
    await discord.start_bot(sys.executable)
    await discord.send(event)
    assert (await server.ana.sheet())["rage"] == 4 and len(reply.messages) == 1


async def test_a_flood_from_one_member_does_not_hold_up_another(discord, server):
    flood = [
        await discord.send(discord.slash_event(server.ben.member, "roll", dice="d6"))
        for _ in range(300)
    ]
    first = await server.ana.ok("roll", dice="d6")
    await asyncio.gather(*map(discord.wait, flood))
    assert first.number < 150 and not any(reply.private for reply in flood)


async def test_a_few_sigkills():
    assert await survive_kills(3) > 13


async def test_a_locked_database_and_a_sigterm_in_flight(discord, server):
    await server.ana.new("larp", "Moth")
    with closing(sqlite3.connect(discord.folder / "ragebot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await server.ana.refused("Nothing changed", "burnrage", use="gift")
        assert (
            refused.acknowledged_s < refused.answered_s and (await server.ana.sheet())["rage"] == 4
        )

        waiting = await discord.send(spend(server, server.ana))
        await discord.until(lambda: waiting.thinking)
        discord.bots[0].send_signal(signal.SIGTERM)
        await discord.until(lambda: "Stopping" in discord.log.read_text())
        await server.ben.refused("restarting", "roll", dice="d6")
        other.execute("ROLLBACK")
    assert await discord.bots[0].wait() == 0 and "Rage ●●●○ 3/4" in waiting.text
    assert "database is locked" in discord.log.read_text()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk(discord, server):
    await server.ana.new("larp", "Moth")
    pid, unlimited = discord.bots[0].pid, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    for _ in range(2):
        await server.ana.refused("Nothing changed", "burnrage", use="gift")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)
    await server.ana.ok("burnrage", use="gift")
    assert (await server.ana.sheet())["rage"] == 3


async def test_a_read_only_database(discord, server):
    def set_write_version(version):
        # SQLite opens a file read-only when this byte of its header is over 2. Unlike chmod, that
        # also binds root, as which CI runs.
        with (discord.folder / "ragebot.db").open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    await server.ana.new("larp", "Moth")
    with closing(sqlite3.connect(discord.folder / "ragebot.db", isolation_level=None)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    set_write_version(3)
    await server.ana.refused("Nothing changed", "burnrage", use="gift")
    assert "readonly" in discord.log.read_text()
    set_write_version(2)
    await server.ana.ok("burnrage", use="gift")
    assert (await server.ana.sheet())["rage"] == 3


async def test_replies_that_fail_or_are_rate_limited(discord, server):
    await server.ana.new("larp", "Moth")
    for status, code, posted, rage in ((404, 10062, "nothing changed", 4), (400, 40060, "Gift", 3)):
        discord.posts.clear()
        discord.fail_callbacks.append((status, {"code": code, "message": "no"}))
        await discord.send(spend(server, server.ana))
        await discord.until(server.posts)
        assert posted in str(server.posts()) and (await server.ana.sheet())["rage"] == rage
    discord.fail_callbacks.append((429, {"message": "slow down", "retry_after": 0.05}))
    assert "2/4" in (await server.ana.ok("burnrage", use="gift")).text
