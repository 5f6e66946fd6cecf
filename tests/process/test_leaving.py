"""These tests check whose data is erased, and when."""

import sqlite3
import sys
from contextlib import closing

from tests.support.cli import finished
from tests.support.loopback import GUILD, OTHER_GUILD
from tests.support.server import Server, new_guild_id


async def test_only_a_real_removal_counts_down(discord, server):
    def countdowns():
        return dict(db.execute("SELECT server_id, left_at IS NOT NULL FROM servers"))

    async def restart():
        await discord.stop_bots()
        discord.log.write_text("")
        await discord.start_bot(sys.executable)
        await discord.until(lambda: "Erased 1 servers" in discord.log.read_text())

    removed, botless, wronged, commands_kept, half_erased = others = [
        Server(discord, new_guild_id()) for _ in range(5)
    ]
    while_off = Server(discord, OTHER_GUILD)
    with closing(sqlite3.connect(discord.folder / "ragebot.db", isolation_level=None)) as db:
        marks = "SELECT count(*) FROM meta WHERE value = ?"
        await discord.until(lambda: db.execute(marks, ["present"]).fetchone() == (2,))
        for each in (server, while_off, *others):
            await each.ana.new("larp", "Moth")
        for each in (removed, commands_kept):
            await discord.add_bot_to(each.id)
            await discord.until(each.posts)
            await discord.lose_guild(each.id, outage=False)
        await discord.until(lambda: db.execute(marks, ["removed"]).fetchone() == (2,))
        await commands_kept.ana.ok("frenzy")
        # Release 0.1.0 marked like this any server that it did not find.
        for each in (server, removed, wronged):
            db.execute("UPDATE servers SET left_at = 1 WHERE server_id = ?", [each.id])
        discord.guilds = (GUILD,)
        await restart()
        assert countdowns() == {
            **{each.id: False for each in (server, botless, commands_kept, half_erased)},
            while_off.id: True,
            wronged.id: True,  # Its countdown never runs out.
        }
        assert (await wronged.ana.sheet())["name"] == "Moth"

        assert await finished(discord, "erase-server", str(botless.id)) == (0, ["Erased."])
        assert "nothing is stored" in (await finished(discord, "erase-server", "7"))[1][0]
        db.execute("UPDATE servers SET left_at = 0 WHERE server_id = ?", [half_erased.id])
        await half_erased.ana.refused("being erased", "frenzy")
        await restart()
        assert countdowns().keys() == {server.id, while_off.id, wronged.id, commands_kept.id}
