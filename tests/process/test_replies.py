"""These tests cover replies that Discord says have failed, and ones that outlive the process."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing


async def test_a_reply_that_arrived_is_neither_taken_back_nor_repeated(discord, server):
    members = [server.ana.but(id=n) for n in range(1, 4)]
    for member in members:
        await member.new("larp", f"Moth {member.id}")
    discord.garble_callbacks += [10062, 40060]
    replies = [await member.ok("burnrage", use="gift") for member in members[:2]]

    with closing(sqlite3.connect(discord.folder / "ragebot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")  # This makes the next response a deferral.
        discord.garble_callbacks.append(10062)
        slow = await discord.send(discord.slash_event(members[2].member, "burnrage", use="gift"))
        await discord.until(lambda: slow.thinking)
    replies.append(await discord.wait(slow))

    assert [len(reply.messages) for reply in replies] == [1, 1, 1] and "3/4" in slow.text
    sheets = await asyncio.gather(*(member.sheet() for member in members))
    assert [sheet["rage"] for sheet in sheets] == [3, 3, 3] and not discord.posts

    # When Discord will not say, the action stands and its result is not posted again.
    discord.garble_callbacks.append(10062)
    discord.fail_next["GET webhooks"] = (403, {"code": 0, "message": "Forbidden"})
    await members[0].ok("burnrage", use="gift")
    await discord.until(server.posts)
    assert "may have been lost, but action #7 stands" in server.posts()[0]["content"]
    assert (await members[0].sheet())["rage"] == 2


async def test_a_restart_in_mid_exchange_leaves_one_true_result(discord, server):
    gm, ana = server.gm, server.ana
    await ana.new("apocalypse", "Mara")
    board = await gm.ok("combat start")
    await gm.ok("combat join", character="Fomor", attack=2, damage=2)
    blow = await gm.ok("attack", character="Fomor", target="Mara", faces="8 2 9 9 2 2")
    assert await discord.stop_bots(signal.SIGTERM) == [0]
    assert "owes" in discord.now(board).text

    await discord.start_bot(sys.executable)
    taken = await ana.click(blow, "Take it")
    assert taken.edited and "Takes 2 lethal" in taken.text
    await discord.until(lambda: "owes" not in discord.now(board).text, seconds=10)
    assert (await ana.click(blow, "Dodge")).private and (await ana.sheet())["lethal"] == 2
    await gm.ok("gm undo")
    await discord.until(lambda: "Take it" in discord.now(blow).labels, seconds=10)
