"""Data as the first format stored it. Every release must open it, so never make it again."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.store.copy import copy_database
from bot.store.database import Database
from tests.support.databases import POSTGRES, scratch_url
from tests.support.loopback import OTHER_GUILD, ROLE, Discord
from tests.support.server import Server

FROZEN = Path(__file__).parents[1] / "fixtures" / "format-1"
SHEETS = {file.stem: file.read_bytes() for file in FROZEN.glob("*.json")}
ACTIONS = 36


@pytest.fixture
async def server(tmp_path):
    async with scratch_url(tmp_path) as url, Discord() as discord:
        file = shutil.copy(
            FROZEN / "ragebot.db", tmp_path / "old.db" if POSTGRES else make_url(url).database
        )
        with closing(sqlite3.connect(file)) as db:  # or old questions expire at start-up
            db.executescript("UPDATE questions SET asked_at = asked_at + 10000000000")
        if POSTGRES:
            source, target = Database(f"sqlite:///{file}"), Database(url)
            await copy_database(source, target)
            await source.close()
            await target.close()
        await discord.start_bot(sys.executable, env={"DATABASE_URL": url})
        yield Server(discord)
        assert not discord.faults


async def test_the_database_opens_whole_and_its_log_can_be_played_on_and_undone(server):
    gm, ana = server.gm, server.ana.but(roles=(ROLE,))
    for name, frozen in SHEETS.items():
        assert (await ana.sheet(name)).items() >= json.loads(frozen).items()
    assert (
        "Half moon" in (await ana.ok("moon")).text
        and "**advanced**" in (await ana("gm rules")).text
    )
    assert "Moonfall" in (await ana("gm cards list")).text
    for number in range(1, ACTIONS + 1):
        assert f"#{number}" in (await gm("log", action=number)).text

    assert "Berserk frenzy" in (await ana.forge("p:1:32:0:0:kind")).text
    assert "used Gnosis" in (await ana.forge("a:1588063777855635597:1")).text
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
        assert (await elsewhere.sheet(name)).items() >= json.loads(frozen).items()
