"""Real processes on one PostgreSQL database."""

import asyncio
import sys

import pytest
from sqlalchemy import make_url

from tests.support.databases import POSTGRES, scratch_url
from tests.support.loopback import GUILD, OTHER_GUILD, Discord
from tests.support.server import Server

pytestmark = pytest.mark.postgres


async def test_two_shard_processes_migrate_once_sync_once_and_each_serve_their_own(tmp_path):
    async with scratch_url(tmp_path) as url, Discord() as discord:
        for shard in "01":
            await discord.spawn(
                sys.executable, env={"DATABASE_URL": url, "SHARD_COUNT": "2", "SHARD_IDS": shard}
            )
        await discord.until(lambda: discord.shards == 2 and discord.commands)
        servers = [Server(discord, guild) for guild in (GUILD, OTHER_GUILD)]
        for server in servers:
            await server.ana.new("larp", "Moth", rage=5)
        racers = [server.gm.but(id=n) for n in range(1, 101) for server in servers]
        replies = await asyncio.gather(
            *(r("burnrage", use="gift", character="Moth") for r in racers)
        )
        assert sum(not reply.private for reply in replies) == 10
        assert [(await server.ana.sheet())["rage"] for server in servers] == [0, 0]
        assert await discord.stop_bots() == [0, 0]
        assert (discord.syncs, discord.log.read_text().count("now in format"), discord.faults) == (
            1,
            1,
            [],
        )


async def test_copy_db_then_an_outage(tmp_path):
    import asyncpg

    async with scratch_url(tmp_path) as url, Discord() as discord:
        await discord.start_bot(sys.executable)
        server = Server(discord)
        await server.ana.new("larp", "Môth 🦋")
        await server.ana.ok("burnrage", use="gift")
        await discord.stop_bots()
        for expected in (0, 1):  # the second finds the target in use
            await (await discord.spawn(sys.executable, "ragebot", "copy-db", url)).wait()
            assert await discord.stop_bots() == [expected]
        assert "Copied and verified" in discord.log.read_text()

        await discord.start_bot(sys.executable, env={"DATABASE_URL": url})
        await server.gm.ok("gm undo")
        admin, name = await asyncpg.connect(POSTGRES), make_url(url).database
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1", name
        )
        await server.ana.refused("Nothing changed", "burnrage", use="gift")
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await admin.close()
        assert (await server.ana.sheet())["rage"] == 4
