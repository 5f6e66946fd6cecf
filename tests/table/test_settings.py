"""House rules, tables, a server's own cards, and the tools around play."""

import io
import json
import zipfile

import pytest

from bot.ui.render.topics import topics
from tests.support.characters import OPTIONS
from tests.support.loopback import CATEGORY, IN_CATEGORY, SIDE_ROOM, THREAD


async def test_the_greeting_is_one_short_message(server):
    (greeting,) = server.posts()
    assert "/sheet new" in greeting["content"] and len(greeting["content"]) < 300


async def test_players_may_enter_their_own_dice(gm, ana):
    await gm.ok("gm rules", rule="Player Faces", value="Yes")
    reply = await ana.ok("roll", dice="d6", faces="4, 5")
    assert "dice entered" in reply.text and "not needed: 5" in reply.text
    assert "player\\_faces: **on**" in (await ana("gm rules")).text
    await gm.refused("off or on", "gm rules", rule="player_faces", value="maybe")


async def test_only_gms_may_touch_sheets(gm, ana):
    await ana.new("apocalypse", "Ember")
    file = ("s.json", json.dumps(await ana.sheet() | {"name": "Copy"}).encode())
    await gm.ok("gm rules", rule="sheets", value="gm")
    await ana.refused("Only a GM", "sheet new larp", name="X", **OPTIONS["larp"])
    await ana.refused("Only a GM", "sheet set", field="rage", value="1")
    await ana.refused("Only a GM", "hand add", card="Swipe")
    await ana.refused("Only a GM", "sheet import", file=file)
    await ana.refused("Only a GM", "sheet delete")
    await ana.ok("burnrage", use="gift")


async def test_the_audit_channel(server, gm, ana):
    await ana.new("larp", "Moth")
    await gm.ok("gm rules", rule="audit_channel", value=f"<#{server.id + SIDE_ROOM}>")
    await gm.ok("frenzy", character="Moth", faces="win")
    await gm.ok("gm override", outcome="frenzy")
    await gm.ok("gm undo")
    await ana.ok("sheet set", field="rage", value="1")
    await server.discord.until(lambda: len(server.posts(SIDE_ROOM)) == 3)
    copies = [post["content"] for post in server.posts(SIDE_ROOM)]
    assert all(
        w in c for w, c in zip(("Holds on → Frenzy", "Took back", "4 → 1"), copies, strict=True)
    )
    server.discord.closed_channels.add(server.id + SIDE_ROOM)
    reply = await gm.ok("gm undo")
    await server.discord.until(lambda: "could not post" in reply.text)


async def test_a_member_can_choose_plain_text(ana, ben):
    await ana.new("larp", "Moth")
    await ana("plaintext")
    for reply in (await ana.ok("frenzy"), await ana("sheet show"), await ana("odds", size=3)):
        assert reply.messages[0]["content"] and not set("●○▰▱") & set(reply.text)
    assert not (await ben.ok("roll", dice="d6")).messages[0]["content"]


@pytest.mark.parametrize("table", [CATEGORY, IN_CATEGORY])
async def test_two_groups_on_one_server(server, gm, ana, table):
    await gm.ok("gm table", channel=server.id + table)
    their_gm, their_ana = gm.at(IN_CATEGORY), ana.at(THREAD)
    await ana.new("larp", "Ours")
    assert (await their_ana.refused("at this table", "frenzy")).labels == ["Play Ours"]
    await their_ana.new("larp", "Theirs")
    await their_gm.ok("gm moon", phase="new")
    await their_gm.ok("gm rules", rule="player_faces", value="on")
    assert (
        "New moon" in (await their_ana.ok("moon")).text
        and "Full moon" in (await ana.ok("moon")).text
    )
    await ana.refused("Only a GM", "roll", dice="d6", faces="1")
    for player, name in ((ana, "Ours"), (their_ana, "Theirs")):
        assert (await player.ok("willpower", use="social")).text.startswith(name)
    await their_gm.ok("gm time", passed="session")
    await ana.refused("once a session", "willpower", use="social")
    await their_ana.ok("willpower", use="social")
    await gm.ok("gm time", passed="session")
    await their_ana.refused("once a session", "willpower", use="social")
    await gm.click(await gm("gm table", channel=server.id + table, remove=True), "Confirm")
    assert (await their_ana.sheet())["name"] == "Ours"


async def test_a_servers_own_cards(new_server):
    server, other = await new_server(), await new_server()
    gm, ana = server.gm, server.ana
    await ana.new("apocalypse", "Ember")
    await gm.ok("gm cards add", name="=Moonfall", ability="brawl", rage=5, damage=4, note="+1")
    await gm.confirmed("gm cards add", name="swipe", ability="brawl", rage=2, damage=9)
    for card in ("=moonfall", "Swipe"):
        await ana.ok("hand add", card=card)
    assert "9 lethal damage" in (await ana.ok("card", name="Swipe")).text
    await ana.ok("round")
    await ana.ok("card", name="=Moonfall")
    exported = (await gm("gm cards export")).files["cards.csv"]
    await other.gm.confirmed("gm cards import", file=("cards.csv", exported))
    assert (await other.gm("gm cards export")).files["cards.csv"] == exported
    for card in ("=Moonfall", "Swipe"):
        await gm.ok("gm cards remove", name=card)
    await ana.ok("round")
    hand = (await ana("card")).text
    assert "no longer a card" in hand and "costs 1 Rage, 2 damage" in hand
    assert "=Moonfall" in (await ana("log")).text
    await gm.refused("built in", "gm cards remove", name="Swipe")


async def test_a_card_import_is_all_or_nothing_and_within_the_limit(gm):
    rows = "Artist;name;ability;rage;damage\n" + "".join(
        f"x;Card {n};brawl;1;1\n" for n in range(1_000)
    )
    await gm.refused("Row 1001", "gm cards import", file=("c.csv", (rows[:-2] + "x").encode()))
    assert "Card 0" not in (await gm("gm cards list")).text
    done = await gm.ok("gm cards import", file=("c.csv", rows.encode()))
    assert "1000 cards" in done.text and "not read: Artist" in done.text
    await gm.refused("1,000", "gm cards add", name="More", ability="brawl", rage=1, damage=1)


@pytest.mark.parametrize(
    ("system", "options", "expected"),
    [
        ("bluemountain", {}, "Near Success: 20.0%"),
        ("bluemountain", {"of": "control", "modifier": -10}, "Control roll"),
        ("larp", {}, "Frenzy: 66.7%"),
        ("apocalypse", {"trigger": "taunt"}, "Thrall of the Wyrm"),
        ("apocalypse", {"card": "bitch slap", "size": 1}, "Dodged: 60.0%"),
        ("heroes", {}, "Goes berserk: 100.0%"),
        ("dragonwarriors", {}, "Berserk: 55.0%"),
        ("dragonwarriors", {"attack": 15, "defence": 12}, "Trade 0: 45.0% to hit, 5.0% to be hit"),
        ("dragonwarriors", {"size": 2, "difficulty": 10}, "2 successes: 1.0% exactly"),
    ],
)
async def test_odds(ana, system, options, expected):
    await ana.new(system, "Ash")
    before = await ana.sheet()
    reply = await ana("odds", **options)
    assert expected in reply.text and await ana.sheet() == before
    assert ("chart-1.png" in reply.files) == (expected != "Goes berserk: 100.0%")


async def test_the_log_marks_overrides_undos_and_entered_dice(gm):
    await gm.ok("roll", dice="d20", faces="3")
    await gm.ok("gm override", outcome="20")
    await gm.ok("roll", dice="d6")
    await gm.ok("gm undo")
    rows = (await gm("log")).text.splitlines()[::-1][1:]
    assert "dice entered, overridden by #2" in rows[0] and "overrides #1, which was 3" in rows[1]
    assert "undone by #4" in rows[2]


async def test_a_nights_play_downloads_as_markdown(gm):
    for comment in ("long ago", "last night", "tonight"):
        await gm.ok("gm time", passed="night")
        await gm.ok("roll", dice=f"d6 {comment}")
    tonight = (await gm.click(await gm("log"), "Download")).files["night.md"].decode()
    last = (await gm("log", view="last_night")).files["night.md"].decode()
    assert "Roll · tonight" in tonight and "last night" not in tonight
    assert "Roll · last night" in last and "long ago" not in last and "Roll · tonight" not in last


async def test_the_count_of_faces_has_each_open_die_once(server, gm):
    server.load(6, 6, 6, 1, 2, 2, 5)
    await gm.ok("roll", dice="6d6")
    await gm.ok("gm override", outcome="9")
    await gm.ok("roll", dice="d6", faces="3")
    await gm("roll", dice="d6", secret=True)
    text = (await gm("log", view="dice")).text
    assert (
        "6 rolled · expected 1.0 of each" in text
        and "1: 1 · 2: 2 · 3: 0 · 4: 0 · 5: 0 · 6: 3" in text
    )


async def test_help(gm, ana):
    assert "/sheet new heroes" in (await ana("help")).text
    await ana.new("heroes", "Hrolf")
    commands = (await ana("help")).text
    assert "/berserk" in commands and "/rage" not in commands
    await gm.ok("gm rules", rule="berserk", value="iq")
    assert "plays the iq rule" in (await ana("help", topic="berserk")).text
    for topic in topics(None):
        assert len((await ana("help", topic=topic)).text) > 100


async def test_the_servers_export_is_whole_and_is_zipped_when_large(server, gm, ana, monkeypatch):
    await ana.new("larp", "Moth")
    await ana("frenzy", secret=True)
    data = json.loads((await gm("gm export")).files["server.json"])
    assert data["sheets"][0]["rage"] == 4 and len(data["actions"]) == 2
    monkeypatch.setattr(server.discord, "upload_limit", 3_000)
    archive = zipfile.ZipFile(io.BytesIO((await gm("gm export")).files["server.json.zip"]))
    assert json.loads(archive.read("server.json")) == data


async def test_a_download_too_large_even_zipped_comes_in_parts(world, server, gm, monkeypatch):
    await gm.new("larp", "Moth")
    whole = (await gm("gm export")).files["server.json"]
    monkeypatch.setattr(server.discord, "upload_limit", 400)
    reply = await gm("gm export")
    await world.discord.until(lambda: not world.bot.dispatcher.boundary.busy)
    assert reply.private and len(reply.files) > 1 and max(map(len, reply.files.values())) <= 400
    joined = b"".join(reply.files[name] for name in sorted(reply.files))
    assert zipfile.ZipFile(io.BytesIO(joined)).read("server.json") == whole
    monkeypatch.setattr(server.discord, "upload_limit", 40)
    await gm.refused("Even zipped", "gm export")


async def test_a_download_that_discord_will_not_take_says_so(server, gm):
    server.discord.fail_callbacks.append((413, {"code": 40005, "message": "Request too large"}))
    await gm.refused("did not take that file", "gm export")


async def test_the_audit_channel_gets_the_figures_of_an_edit(server, gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.at(SIDE_ROOM).ok("gm rules", rule="audit_channel", value="here")
    await ana.ok("sheet set", field="xp", value="+7")
    await server.discord.until(lambda: server.posts(SIDE_ROOM))
    assert "0 → 7" in server.posts(SIDE_ROOM)[0]["content"]
