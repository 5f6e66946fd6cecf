"""These tests use the `ragebot` command as a host would."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.host.running import login_pause
from tests.support import scenes
from tests.support.cli import TOKEN, finished
from tests.support.loopback import OTHER_GUILD
from tests.support.server import Server


async def test_the_long_scar_scene(discord):
    await scenes.long_scar(discord, sys.executable)


@pytest.mark.parametrize(
    ("env", "why"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({}, "Discord rejected DISCORD_TOKEN"),
        (
            {"DATABASE_URL": "sqlite:///bot.log/ragebot.db"},
            "cannot use the database bot.log/ragebot.db",
        ),
        ({"DATABASE_URL": "sqlite:///."}, "cannot use the database"),
        ({"DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "sqlite:// or postgresql://"),
        ({"DATABASE_URL": "postgresql://me:x@hunter2@localhost/x"}, "as %40"),
        ({"PRIVACY_URL": "my privacy page"}, "PRIVACY_URL: give a whole address"),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_IDS": "2", "SHARD_COUNT": "2"}, "below SHARD_COUNT"),
    ],
)
async def test_what_stops_it_is_one_clear_line(discord, env, why):
    discord.token_is_valid = False
    code, (line,) = await finished(discord, "run", **env)
    assert code == 1 and why in line


async def test_a_rejected_sync_is_not_called_a_failure_to_connect(discord):
    discord.fail_next["PUT applications"] = (403, {"code": 50001, "message": "Missing Access"})
    code, (line,) = await finished(discord, "run")
    assert code == 1 and "rejected the bot's commands" in line and "Missing Access" in line


async def test_the_token_can_come_from_a_dotenv_saved_on_windows(discord):
    (discord.folder / ".env").write_bytes(
        f'DISCORD_TOKEN="{TOKEN}"\r\nSHARD_IDS=\r\n'.encode("utf-8-sig")
    )
    await discord.start_bot(sys.executable, env={"DISCORD_TOKEN": ""})
    assert await discord.stop_bots() == [0]


async def test_a_live_backup_restores_and_the_health_check_follows_the_bot(discord, server):
    await server.ana.new("larp", "Moth")
    code, (path,) = await finished(discord, "backup")
    assert code == 0 and await finished(discord, "health") == (0, ["healthy"])
    assert "never overwrites" in (await finished(discord, "backup", path))[1][0]
    await server.ana.ok("burnrage", use="gift")
    await discord.stop_bots()
    assert (await finished(discord, "health"))[0] == 1

    for stale in discord.folder.glob("ragebot.db*"):  # These steps are in docs/hosting.md.
        stale.unlink()
    shutil.copy(discord.folder / path, discord.folder / "ragebot.db")
    await discord.start_bot(sys.executable)
    assert (await server.ana.sheet())["rage"] == 4


async def test_a_database_from_a_newer_release_is_refused_untouched(discord):
    file = discord.folder / "ragebot.db"
    with closing(sqlite3.connect(file)) as db:
        db.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    code, (line,) = await finished(discord, "run")
    assert code == 1 and "newer release" in line and file.read_bytes() == before


def test_a_crash_loop_cannot_use_up_the_days_logins():
    remaining, left_s = 1_000, 86_400
    assert login_pause(remaining, 1_000, left_s) == 0
    while left_s > 0:
        left_s -= 1 + login_pause(remaining, 1_000, left_s)
        remaining -= 1
    assert remaining > 0


async def test_a_host_erases_a_member_from_every_server(discord, server):
    servers = (server, Server(discord, OTHER_GUILD))
    for each in servers:
        await each.ana.new("larp", "Moth")
    assert await finished(discord, "erase", str(server.ana.id)) == (0, ["Servers erased from: 2"])
    for each in servers:
        assert b"Moth" not in (await each.gm("gm export")).files["server.json"]
    await discord.stop_bots()
    assert b"Moth" not in b"".join(file.read_bytes() for file in discord.folder.glob("ragebot.db*"))
