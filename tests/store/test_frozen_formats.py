"""Data as each format stored it. Every release must open it, so never make it again."""

import json
import shutil
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, NullPool, create_engine, make_url

from bot.store.backup import copy_rows
from bot.store.database import Database
from bot.store.migrate import revision_of, upgrade
from bot.table.transfer.sheet_files import read_sheet_file
from tests.support.databases import POSTGRES, scratch_url
from tests.support.loopback import OTHER_GUILD, ROLE, THREAD, Discord
from tests.support.server import Server

FROZEN = Path(__file__).parents[1] / "fixtures" / "format-1"
CAMPAIGN = FROZEN / "campaign" / "ragebot.db"
SHEETS = {file.stem: file.read_bytes() for file in FROZEN.glob("*.json")}
ACTIONS = 36
FORMAT_2, FORMAT_3 = FROZEN.with_name("format-2"), FROZEN.with_name("format-3")


@asynccontextmanager
async def copy_of(frozen, folder, changes=""):
    """The URL of a copy that is not yet migrated, after any `changes` in SQLite's SQL."""
    async with scratch_url(folder) as url:
        file = shutil.copy(frozen, folder / "old.db" if POSTGRES else make_url(url).database)
        with closing(sqlite3.connect(file)) as db:
            db.executescript(changes)
        if POSTGRES:
            database = Database(url)
            await database.write(0, lambda connection: _load(file, connection))
            await database.close()
        yield url


def _load(file, target):
    tables = MetaData()
    with create_engine(f"sqlite:///{file}", poolclass=NullPool).connect() as source:
        upgrade(target, revision_of(source))
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        copy_rows(tables, source, target)


def as_read(export):
    """An export in either format, as the importer understands it."""
    new = read_sheet_file(json.dumps(export).encode(), None, None)
    fields = new.sheet.model_dump(mode="json")
    fields["effects"].sort(key=lambda effect: effect["timer"])  # format 1 kept no order of timers
    return {"name": new.name, "npc": bool(new.npc), "system": new.sheet.system, **fields}


@asynccontextmanager
async def real_bot(frozen, folder):
    async with copy_of(frozen, folder) as url, Discord() as discord:
        await discord.start_bot(sys.executable, env={"DATABASE_URL": url})
        yield Server(discord)
        assert not discord.faults


@pytest.fixture(scope="module")
async def server(tmp_path_factory):
    async with real_bot(FROZEN / "ragebot.db", tmp_path_factory.mktemp("frozen")) as server:
        yield server


async def test_the_database_opens_whole_and_its_log_can_be_played_on_and_undone(server):
    gm, ana = server.gm, server.ana.but(roles=(ROLE,))
    for name, frozen in SHEETS.items():
        assert as_read(await ana.sheet(name)) == as_read(json.loads(frozen))
    assert (
        "Half moon" in (await ana.ok("moon")).text
        and "**advanced**" in (await ana("gm rules")).text
    )
    assert "Moonfall" in (await ana("gm cards list")).text
    for number in range(1, ACTIONS + 1):
        assert f"#{number}" in (await gm("log", action=number)).text

    assert "Berserk frenzy" in (await ana.forge("p:1:32:0:0:kind")).text
    assert "has expired" in (await ana.forge("a:1588063777855635597:1")).text
    for name, label in (("apocalypse", "Dodge"), ("heroes", "Apply"), ("larp", "Accept")):
        assert not (await gm.click(await gm("sheet show", character=name), label)).private
    asked = await gm("gm override", action=32, roll="bluemountain", outcome="success")
    assert "Failure → Success" in (await gm.click(asked, "Confirm")).text

    while "Took back" in (reply := await gm("gm undo")).text:
        assert reply.number < 200
    assert "nothing to undo" in reply.text and "No characters" in (await gm("sheet list")).text


async def test_the_exports_import(server):
    elsewhere = Server(server.discord, OTHER_GUILD).gm
    assert len(SHEETS) == 6
    await elsewhere.ok("gm cards import", file=("cards.csv", (FROZEN / "cards.csv").read_bytes()))
    for name, frozen in SHEETS.items():
        await elsewhere.ok("sheet import", file=("sheet.json", frozen))
        old, new = json.loads(frozen), await elsewhere.sheet(name)
        assert as_read(new) == as_read(old)
        for field in old.keys() & new.keys() - {"format", "effects"}:
            assert new[field] == old[field]


async def test_the_real_process_opens_the_campaign_and_plays_on(tmp_path):
    async with real_bot(CAMPAIGN, tmp_path) as server:
        gm, ana = server.gm, server.ana
        assert "Converted 244 of 244 actions" in server.discord.log.read_text()
        assert "## Dancer 3" in (await gm("log", action=203)).text
        assert (await ana.forge("p:1:188:0:0:frenzy")).number == 239
        assert "Round 4" in (await gm.ok("round")).text
        assert "Took back #240" in (await gm.ok("gm undo")).text
        await ana.new("larp", "Moth")
        await server.discord.stop_bots()
        assert "Traceback" not in server.discord.log.read_text()


async def test_format_2_opens_whole_plays_on_and_can_be_undone(tmp_path):
    files = [file for file in FORMAT_2.glob("*.json") if file.stem != "shapes"]
    async with real_bot(FORMAT_2 / "ragebot.db", tmp_path) as server:
        gm, ana, ben = server.gm, server.ana, server.ben
        elsewhere = Server(server.discord, OTHER_GUILD).gm
        await elsewhere.ok("gm cards add", name="Moonfall", ability="brawl", rage=3, damage=2)
        assert len(files) == 7
        for file in files:
            frozen = as_read(json.loads(file.read_bytes()))
            await elsewhere.ok("sheet import", file=("sheet.json", file.read_bytes()))
            assert as_read(await gm.sheet(file.stem)) == frozen
            assert as_read(await elsewhere.sheet(file.stem)) == frozen
        for number in range(1, 41):
            assert f"#{number}" in (await gm("log", action=number)).text

        assert "Damage" in (await ana.forge("k:6:39:3:0:n39")).text
        assert "Takes" in (await ben.click(await ben("sheet show"), "Keep")).text
        assert "Fox" in (await gm.click(await gm("sheet show", character="Ash"), "Fox")).text
        assert "Round 3" in (await gm.ok("round")).text
        while "Took back" in (reply := await gm("gm undo")).text:
            assert reply.number < 200
        assert "No characters" in (await gm("sheet list")).text


async def test_format_3_opens_whole_plays_on_and_can_be_rewritten(tmp_path):
    files = [file for file in FORMAT_3.glob("*.json") if file.stem != "shapes"]
    async with real_bot(FORMAT_3 / "ragebot.db", tmp_path) as server:
        gm, ana = server.gm, server.ana
        elsewhere = Server(server.discord, OTHER_GUILD).gm
        assert len(files) == 8
        for file in files:
            frozen = as_read(json.loads(file.read_bytes()))
            await elsewhere.upload(("sheet.json", file.read_bytes()))
            assert as_read(await gm.sheet(file.stem)) == frozen
            copy = as_read(await elsewhere.sheet(file.stem))
            assert copy | {"shared_entries": []} == frozen | {"shared_entries": []}
        for number in range(1, 40):
            assert f"#{number}" in (await gm("log", action=number)).text

        assert "Dancer (Umbra)" in (await gm("gm scene")).text
        assert "own clock" in (await gm.at(THREAD)("gm scene")).text
        assert "The first night" in (await ana("xp log")).text
        assert "Nest" in await gm.suggestions("combat start", "encounter")
        assert "Moon Howl" in (await ana("help", topic="Moon Howl")).text
        assert "Rite of Accomplishment: Glory" in (await ana("sheet show")).labels
        assert "Mara" in (await ana("log", view="recap")).text
        assert "Dodge" in (await ana.forge("k:5:39:0:0:n39")).text
        await gm.ok("combat end")
        await gm.click(await gm("gm review", character="Mara"), "Approve")
        await gm.click(await gm("gm review"), "Approve")
        mara = await ana.sheet()
        assert (mara["xp"], mara["stealth"], mara["occult"]) == (4, 3, 3)
        assert "approval" not in await gm.sheet("Cub")

        # Without the award there is no XP, so both spends go.
        log = [(n, (await gm("log", action=n)).text) for n in range(1, 40)]
        await gm.rules("gm undo", action=next(n for n, text in log if "The first night" in text))
        mara = await ana.sheet()
        assert (mara["xp"], mara["stealth"], mara["occult"]) == (0, 2, 2)
