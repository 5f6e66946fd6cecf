"""SIGKILL the bot at random moments under load, and check what it leaves. `make kills` runs 200."""

import asyncio
import random
import signal
import sqlite3
import sys
from contextlib import closing

from bot.store import codec
from tests.support import loopback
from tests.support.characters import OPTIONS
from tests.support.loopback import Discord, Member

PLAYERS = 6


async def _keep_playing(discord, who, target, announced):
    commands = [
        ("sheet set", {"field": "damage", "value": "+1", "character": f"P{who.id}"}),
        ("attack", {"character": f"A{who.id}", "target": target, "defence": 5}),
        ("heal", {"amount": 1, "character": f"P{who.id}"}),
        ("round", {}),
    ]
    while True:
        for command, options in commands:
            reply = await discord.send(discord.slash_event(who, command, **options))
            announced.append(reply)
            await discord.wait(reply)


def _verify(file, replies):
    """Check the database, and return how many actions it holds."""
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = dict(db.execute("SELECT interaction_id, number FROM actions"))
        for reply in replies:
            if reply.messages and not reply.private:
                assert stored.get(int(reply.event["id"])) == reply.number, (
                    "an announced result is gone"
                )
        assert sorted(stored.values()) == list(range(1, len(stored) + 1))
        # Each sheet is exactly what the last action to touch it left, and no touch is orphaned.
        for id, version in db.execute("SELECT character_id, version FROM characters").fetchall():
            (last,) = db.execute(
                "SELECT max(number) FROM touches WHERE subject = ?", (f"c{id}",)
            ).fetchone()
            (entry,) = db.execute("SELECT doc FROM actions WHERE number = ?", (last,)).fetchone()
            assert codec.unpack(entry)["after"]["characters"][str(id)] == version
            assert db.execute("SELECT 1 FROM versions WHERE version = ?", (version,)).fetchone()
        assert db.execute("SELECT count(DISTINCT number) FROM touches").fetchone() == (len(stored),)
        (combat,) = db.execute("SELECT doc FROM combats").fetchone()
        (rounds,) = db.execute("SELECT count(*) FROM actions WHERE kind = 'round'").fetchone()
        assert codec.unpack(combat).get("round", 1) == 1 + rounds
        return len(stored)


async def survive_kills(kills, seed=0):
    chance = random.Random(seed)
    members = [Member(n, "gm", loopback.GM.permissions) for n in range(1_000, 1_000 + PLAYERS)]
    async with Discord() as discord:
        await discord.start_bot(sys.executable)
        await discord.slash(members[0], "combat start")
        for who in members:
            await discord.slash(who, "sheet new larp", name=f"P{who.id}", **OPTIONS["larp"])
            await discord.slash(
                who, "sheet new dragonwarriors", name=f"A{who.id}", **OPTIONS["dragonwarriors"]
            )
        for _ in range(kills):
            replies = []
            load = [
                asyncio.create_task(_keep_playing(discord, who, f"A{members[n - 1].id}", replies))
                for n, who in enumerate(members)
            ]
            await asyncio.sleep(chance.uniform(0.05, 0.3))
            await discord.stop_bots(signal.SIGKILL)
            for task in load:
                task.cancel()
            await asyncio.gather(*load, return_exceptions=True)
            await discord.start_bot(sys.executable)  # The bot itself must recover the file.
            actions = _verify(discord.folder / "ragebot.db", replies)
            discord.forget_replies()
        assert "Traceback" not in discord.log.read_text()
    return actions


if __name__ == "__main__":
    count = int(sys.argv[1])
    print(f"{count} kills, {asyncio.run(survive_kills(count)):,} actions: none lost or half done")
