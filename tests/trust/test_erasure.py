"""Erasure is exact."""

import json
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.store import codec
from tests.support.loopback import Discord
from tests.support.server import Server


async def whole_log(gm):
    return (await gm("log", view="tonight")).files["night.md"].decode()


@pytest.mark.parametrize("name", ["Fox", "Failure", "the"])
async def test_a_character_named_for_a_common_word_takes_nothing_else_with_it(gm, ana, ben, name):
    await ana.new("bluemountain", "Ash")
    await gm.ok("rage", character="Ash", faces="22", note="Failure: the Fox is out")
    await ben.new("larp", name)
    later = await gm.ok("gm override", action=2, faces="21")
    await ben.confirmed("privacy delete")
    log = await whole_log(gm)
    assert "**Failure**" in log and "or Fox (flee)" in log and "“Failure: the Fox is out”" in log
    assert "erased" not in (await gm("log", action=later.number)).text


async def test_a_name_that_others_typed_goes_too_and_no_override_brings_it_back(gm, ana, ben):
    await ana.new("larp", "Dan")
    await ben.new("larp", "Dan the Red")
    roll = await ben.ok("roll", dice="1d20 + 2 to find Dan", note="Dan the Red looks for Dan")
    await ben.ok("burnrage", outburst="wrecks Dan's car")
    await ana.confirmed("privacy delete")
    again = await gm.ok("gm override", action=roll.number, faces="5")
    assert "## 7" in again.text and "to find (erased)" in again.text
    assert "Dan the Red looks for (erased)" in await whole_log(gm)
    stored = (await gm("gm export")).files["server.json"].decode()
    assert "Dan" not in stored.replace("Dan the Red", "")


@pytest.mark.sqlite
async def test_nothing_of_theirs_is_left_on_disk(server, gm, ana, ben):
    file = Path(make_url(server.discord.database_url).database)
    await ben.new("dragonwarriors", "Ulfa")
    await ana.new("heroes", "Zanzibar")
    for n in range(120):
        await ana.ok("wound" if n % 2 == 0 else "heal", amount=1, note=f"my own words {n}")
        await ben.ok("roll", dice="d6")
    with closing(sqlite3.connect(file)) as db:
        theirs = "SELECT doc FROM actions WHERE user_id = ?"
        documents = [doc for (doc,) in db.execute(theirs, [ana.id])]
    assert "my own words" in str(codec.unpack(documents[-1]))
    await ana.confirmed("privacy delete")
    on_disk = b"".join(each.read_bytes() for each in file.parent.glob(f"{file.name}*"))
    traces = [b"Zanzibar", b"zanzibar", ana.id.to_bytes(8), *(doc[-40:] for doc in documents)]
    assert not [trace for trace in traces if trace in on_disk]


async def test_whoever_had_a_character_last_owns_it_once_it_is_deleted(gm, ana, ben):
    await ana.new("larp", "Moth")
    await gm.ok("gm give", character="Moth", member=ben.member)
    await gm.ok("gm undo")
    await ana.confirmed("sheet delete")
    await ben.confirmed("privacy delete")
    assert b"Moth" in (await gm("gm export")).files["server.json"]
    await ana.confirmed("privacy delete")
    assert b"Moth" not in (await gm("gm export")).files["server.json"]


async def test_story_time_outlives_the_gm_who_moved_it(gm, ana):
    leaving = gm.but(id=gm.id + 5)
    await ana.new("larp", "Moth")
    await leaving.ok("gm time", passed="night")
    spend = await ana.ok("burnrage", use="gift", note="in the second night")
    await leaving.ok("gm time", passed="scene")
    await leaving.ok("gm time", passed="night")
    await leaving.confirmed("privacy delete")
    last_night = (await ana("log", view="last_night")).files["night.md"].decode()
    assert "in the second night" in last_night and "New character" not in last_night
    await gm.ok("gm undo", action=spend.number)


async def erase_by_command(discord, member):
    erasing = await discord.spawn(sys.executable, "ragebot", "erase", str(member.id))
    assert await erasing.wait() == 0
    discord.bots.remove(erasing)


@pytest.mark.sqlite
async def test_the_host_finds_a_member_whose_only_trace_is_a_deleted_npc():
    async with Discord() as discord:
        await discord.start_bot(sys.executable)
        server = Server(discord)
        gm, ana = server.gm, server.ana
        await gm.new("larp", "Dancer", npc=True)
        await gm.ok("gm give", character="Dancer", member=ana.member, npc=True)
        await gm.confirmed("sheet delete", character="Dancer")
        await erase_by_command(discord, ana)
        stored = (await gm("gm export")).files["server.json"].decode()
        assert "Dancer" not in stored and str(ana.id) not in stored


@pytest.mark.sqlite
async def test_an_erasure_cut_short_by_a_kill_is_finished_at_the_next_start():
    async with Discord() as discord:
        await discord.start_bot(sys.executable)
        server = Server(discord)
        await server.ana.new("larp", "Moth")
        await server.ana.ok("roll", dice="d6", note="my own words")
        with closing(sqlite3.connect(discord.folder / "ragebot.db", isolation_level=None)) as db:
            (doc,) = db.execute("SELECT doc FROM actions WHERE number = 2").fetchone()
            columns = "channel_id, table_id, user_id, roller_id, kind, secret, undoable, rolls"
            db.execute("BEGIN")
            db.executemany(
                f"INSERT INTO actions (server_id, number, doc, {columns}) "
                f"SELECT server_id, ?, ?, {columns} FROM actions WHERE number = 2",
                [(n, codec.pack(codec.unpack(doc) | {"number": n})) for n in range(3, 1_500)],
            )
            db.execute("COMMIT")
            asked = await server.ana("privacy delete")
            await discord.send(discord.click_event(server.ana.member, asked, "Confirm"))
            await discord.until(lambda: db.execute("SELECT 1 FROM erasures").fetchall())
            await discord.stop_bots(signal.SIGKILL)
            assert db.execute("SELECT 1 FROM actions WHERE user_id != 0").fetchall()
            await discord.start_bot(sys.executable)
            await discord.until(lambda: not db.execute("SELECT 1 FROM erasures").fetchall())
        stored = json.loads((await server.gm("gm export")).files["server.json"])
        assert len(stored["actions"]) == 1_499 and "my own words" not in str(stored)


async def test_a_name_goes_in_any_letter_case(gm, ana, ben):
    await ana.new("larp", "Quillon")
    await ben.ok("roll", dice="d6 at quillon", note="QUILLON!")
    await ana.confirmed("privacy delete")
    assert "quillon" not in (await gm("gm export")).files["server.json"].decode().lower()


async def test_a_round_that_they_shared_leaves_others_play_open_to_the_gm(gm, ana, ben):
    await ana.new("bluemountain", "Ash")
    await ben.new("bluemountain", "Birch", hp=20)
    await gm.ok("combat start")
    for who in (ana, ben):
        await who.ok("combat join")
    wound = await gm.ok("wound", character="Birch", amount=3, faces="55")
    round = await gm.ok("round", faces="80")
    await gm.ok("combat end")
    await ana.confirmed("privacy delete")

    await gm.ok("gm override", action=round.number, outcome="Failure")
    assert (await ben.sheet())["frenzy"]
    await gm.confirmed("gm undo", action=wound.number)
    assert (await ben.sheet()).items() >= {"hp": 20, "frenzy": None}.items()


async def test_undo_gives_no_character_back_to_an_erased_member(gm, ana, ben):
    await ana.new("larp", "Moth")
    given = await gm.ok("gm give", character="Moth", member=ben.member)
    await ana.confirmed("privacy delete")
    assert (await gm("gm undo", action=given.number)).private
    assert (await ben.sheet())["name"] == "Moth"
