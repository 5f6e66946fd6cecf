"""`ragebot doctor` finds what is wrong, and members can see who the host is."""

import sqlite3
import sys
from contextlib import closing

from tests.support.cli import finished
from tests.support.loopback import GUILD, PRIVATE, TABLE
from tests.support.server import Server

HOST = {"PRIVACY_URL": "https://example.org/our_privacy", "HOST_CONTACT": "ana@example.org"}


def mends(lines):
    return [line for line in lines if line.startswith("MEND")]


async def test_a_sound_install_and_then_one_that_has_drifted(discord):
    await discord.start_bot(sys.executable, env=HOST)
    ana = Server(discord).ana
    for who in (ana, ana.but(guild=0)):
        for reply in (
            await who("help"),
            await who("help", topic="privacy"),
            await who("privacy policy"),
        ):
            assert reply.private and all(detail in reply.text for detail in HOST.values())
    assert HOST["PRIVACY_URL"] in (await ana("privacy export")).text

    link = f"https://discord.com/channels/{GUILD}/{GUILD + TABLE}"
    code, lines = await finished(discord, "doctor", link, **HOST)
    assert code == 0 and [line.split()[0] for line in lines] == ["ok"] * 4
    assert (len(discord.edits), len(discord.deleted), discord.posts) == (1, 1, [])

    discord.commands["roll"]["options"].pop()
    discord.application["interactions_endpoint_url"] = "https://example.org/old-bot"
    discord.application["bot_require_code_grant"] = True
    code, lines = await finished(discord, "doctor", str(GUILD + PRIVATE))
    endpoint, grant, commands, channel = mends(lines)
    assert "Requires OAuth2 Code Grant" in grant
    assert code == 1 and "Endpoint URL" in endpoint and "this release's: roll. Start" in commands
    assert "Cannot send" in channel and "View Channel" in channel and "oauth2" in channel
    assert "PRIVACY_URL" in lines[-2] and (discord.syncs, discord.shards) == (1, 1)

    await discord.stop_bots()
    await discord.start_bot(sys.executable)
    assert discord.syncs == 2  # The restart synced the commands, as the doctor said it would.
    assert "has not linked a privacy policy" in (await ana("privacy policy")).text


async def test_before_the_first_run_it_changes_nothing(discord):
    discord.fail_next["PATCH channels"] = (403, {"code": 50013, "message": "Missing Permissions"})
    code, lines = await finished(discord, "doctor", str(GUILD + TABLE))
    commands, channel = mends(lines)
    assert code == 1 and "is new" in lines[0] and "Start or restart" in commands
    assert "Cannot edit" in channel and not discord.syncs
    assert not (discord.folder / "ragebot.db").exists()


async def test_a_bad_database_does_not_hide_a_bad_token(discord):
    with closing(sqlite3.connect(discord.folder / "ragebot.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    discord.token_is_valid = False
    code, lines = await finished(discord, "doctor")
    database, token = mends(lines)
    assert code == 1 and "another program" in database and "rejected DISCORD_TOKEN" in token
