"""A scene that any install of the bot must be able to play."""

from bot.ui import emoji
from tests.support.server import Server


async def long_scar(discord, python):
    """The rule text's own example, with a restart, an override, an undo and drawings."""
    discord.takes_emoji = True
    await discord.start_bot(python)
    await discord.until(lambda: len(discord.emoji) == len(emoji.pictures()) > 0)
    server = Server(discord)
    gm, ana = server.gm, server.ana
    await ana.new("bluemountain", "Long Scar")
    rolls = [await gm.ok("rage", character="Long Scar", trigger="taunt", faces=55)]
    rolls += [await gm.ok("frenzy", character="Long Scar", faces=face) for face in (41, 63, 22)]
    results = [("Near Success", 95), ("Partial Success", 81), ("Near Success", 93), ("Failure", 62)]
    for roll, (level, total) in zip(rolls, results, strict=True):
        assert f"## {level}\n" in roll.text and f"= {total}" in roll.text
    flight = await ana.click(rolls[-1], "Fox")

    assert await discord.stop_bots() == [0]
    await discord.start_bot(python)
    await ana.click(flight, "Lupus")
    fleeing = await ana.sheet()
    assert fleeing["form"] == "lupus" and 3 <= fleeing["frenzy"]["rounds"] <= 18

    overridden = await gm.click(await gm("gm override", outcome="success"), "Confirm")
    assert "Failure → Success" in overridden.text
    assert (await ana.sheet()).items() >= {"form": "homid", "frenzy": None}.items()
    assert (await ana.click(rolls[-1], "Berserk")).private
    await gm.ok("gm undo")
    assert await ana.sheet() == fleeing

    # An install has the templates and the fonts, so it draws.
    await gm.ok("roll", dice="3d6")
    for chart in (await ana("odds", size=5), await gm("log", view="dice")):
        assert chart.files["chart-1.png"].startswith(b"\x89PNG")
    assert (await ana("sheet export", format="pdf")).files["sheet.pdf"].startswith(b"%PDF")

    assert await discord.stop_bots() == [0]
    assert (discord.syncs, discord.intents, discord.faults) == (1, 1, [])
    assert "https://discord.com/oauth2/authorize?client_id=" in discord.log.read_text()
