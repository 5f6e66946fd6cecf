"""The bot works in channels that it cannot see, and in servers that it is not in."""

import sys

from tests.support import loopback
from tests.support.loopback import CATEGORY, FORUM, FORUM_POST, IN_CATEGORY, PRIVATE, THREAD
from tests.support.server import Server, new_guild_id


async def test_hidden_and_partial_channels(discord, server):
    gm = server.gm
    for offset in loopback.HIDDEN:
        hidden = discord.listed_channel(server.id, offset) | {"guild_id": str(server.id)}
        for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):
            await discord.tell(server.id, event, hidden)

    in_thread = gm.at(loopback.PRIVATE_THREAD)
    made = await in_thread.click(await in_thread("gm table"), "The whole channel")
    assert "This thread's channel is its own table" in made.text
    await gm.at(PRIVATE).refused("#room8 is already its own table", "gm table")
    voice = gm.at(loopback.PRIVATE_VOICE)
    assert "#room10 is its own table" in (await voice.ok("gm table")).text
    assert "#room5 is its own table" in (await gm.ok("gm table", channel=server.id + THREAD)).text
    assert "#room5" in (await gm.at(THREAD)("log", channel=server.id + 1)).text.replace("\\", "")
    assert "Skipped" not in discord.log.read_text()

    await discord.tell(server.id, "CHANNEL_CREATE", {"of a shape": "never seen"})
    await gm.ok("roll", dice="d6")
    assert "Skipped a CHANNEL_CREATE" in discord.log.read_text()


async def test_an_audit_channel_must_take_a_post(discord, server):
    gm, rule = server.gm, {"rule": "audit_channel"}
    closed, open_thread = server.id + loopback.SIDE_ROOM, server.id + THREAD
    discord.closed_channels.add(closed)
    await server.ana.refused("Only a GM", "gm rules", channel=open_thread)
    assert not discord.deleted
    await gm.refused("cannot post in that channel", "gm rules", channel=closed)
    await gm.refused("cannot post in that", "gm rules", **rule, value=f"<#{server.id + PRIVATE}>")
    await gm.at(PRIVATE).refused("cannot post in that", "gm rules", **rule, value="Here")
    await Server(discord, new_guild_id()).gm.refused("member of", "gm rules", **rule, value="here")
    await server.ana.new("larp", "Moth")
    assert "could not post" not in (await gm.ok("gm undo")).text

    assert "#room5" in (await gm.ok("gm rules", channel=open_thread)).text
    assert len(discord.deleted) == 1 and not discord.posts


async def test_threads_keep_their_table_in_a_server_without_the_bot(discord, server):
    async def moon(where):
        return (await gm.at(where).ok("moon")).text

    server = Server(discord, new_guild_id())
    gm = server.gm
    await gm.ok("gm moon", phase="new")
    await gm.at(FORUM_POST).click(await gm.at(FORUM_POST)("gm table"), "The whole channel")
    await gm.refused("already its own table", "gm table", channel=server.id + FORUM)
    made = await gm.ok("gm table", channel=server.id + CATEGORY)
    await discord.until(lambda: "cannot list a category's channels" in made.text)
    await gm.at(IN_CATEGORY).ok("gm moon", phase="gibbous")
    assert "Gibbous" in await moon(THREAD) and "New moon" in await moon(loopback.TABLE)

    await discord.stop_bots()
    await discord.start_bot(sys.executable)
    assert "Gibbous" in await moon(THREAD)
