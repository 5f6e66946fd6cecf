"""Charts and printed sheets, and what happens when they cannot be drawn or sent."""

import asyncio
import json
import re
import struct
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
import simcord
import typst

from bot.client import Ragebot
from bot.rules.engine.forecast import Chart
from bot.table.queries.odds import Odds
from bot.table.service import GameService
from bot.table.stock import stock_foes
from bot.ui import artist, delivery
from bot.ui.drawing import typesetting
from bot.ui.render.charts import odds as odds_reply
from tests.support.characters import OPTIONS
from tests.support.limits import pictures, written_texts

ROOT = Path(__file__).parents[2]
MARA = (ROOT / "tests/fixtures/sheets/mara.txt").read_text(encoding="utf-8")
TOO_LARGE = (413, {"code": 40005, "message": "Request entity too large"})


@pytest.fixture
def drawn(monkeypatch):
    """This lists everything that is handed to Typst."""
    drawings = []

    def typeset(drawing):
        drawings.append(drawing)
        return typesetting.typeset(drawing)

    monkeypatch.setattr(artist, "typeset", typeset)
    return drawings


def words_on(drawing):
    """Have Typst report each piece of text that the real template sets."""
    template = f'#show text: it => [#metadata(it.text)<set>#it]\n#include "{drawing.template}.typ"'
    found = typst.query(
        template.encode(),
        "<set>",
        field="value",
        root=typesetting.TEMPLATES,
        ignore_system_fonts=True,
        sys_inputs={"data": json.dumps(drawing.data)},
    )
    return "".join(json.loads(found))


def pages_of(reply):
    return len(re.findall(rb"/Type ?/Page\b", reply.files["sheet.pdf"]))


@pytest.mark.parametrize("place", [{}, {"guild": 0}])
async def test_odds_are_a_chart_with_the_main_figure_in_words(ana, place):
    reply = await ana.but(**place)("odds", size=1)
    (message,) = reply.messages
    assert "1 success: 50.0% exactly" in written_texts(message)[0]
    assert "(the most likely)" in written_texts(message)[0]
    (picture,) = pictures(message)
    assert picture["media"]["url"] == "attachment://chart-1.png"
    assert "Botch: 10.0% exactly" in picture["description"]
    assert reply.private and reply.files["chart-1.png"].startswith(b"\x89PNG")


async def test_a_long_chart_is_cut_into_pictures_that_a_phone_need_not_shrink(ana):
    reply = await ana("odds", size=50)
    assert len(reply.files) == len(pictures(reply.messages[0])) > 1
    assert "Every other result is under 0.1%" in reply.text
    for png in reply.files.values():
        width, height = struct.unpack(">II", png[16:24])
        assert height < 1.4 * width


async def test_each_page_of_the_count_has_a_chart_for_each_die(gm):
    await gm.ok("roll", dice="7d4 + 6d6 + 5d8 + 4d1000 + 3d100 + 2d20")
    first = await gm("log", view="dice")
    assert len(first.files) == 4 and "**d1000** · 4 rolled · average" in first.text
    second = await gm.click(first, first.labels[-1])
    assert len(second.files) == 1 and "each face of the d20" in second.text


async def test_plain_text_draws_nothing(ana, drawn):
    await ana("plaintext")
    reply = await ana("odds", size=1)
    assert "Botch: 10.0% exactly" in reply.text and not (reply.files or drawn)


async def test_a_failure_to_draw_sends_the_figures(ana, monkeypatch, caplog):
    monkeypatch.setattr(artist, "typeset", lambda _: 1 / 0)
    reply = await ana("odds", size=1)
    assert "▰" in reply.text and not reply.files and "could not be drawn" in caplog.text


async def test_a_failure_to_upload_sends_the_figures(server, ana):
    server.discord.fail_callbacks.append(TOO_LARGE)
    reply = await ana("odds", size=1)
    assert "▰" in reply.text and reply.private and not reply.files


async def test_a_failure_to_upload_after_a_deferral_sends_the_figures(server, ana, monkeypatch):
    monkeypatch.setattr(delivery, "DEFER_AFTER_S", 0)
    server.discord.fail_next["PATCH webhooks"] = TOO_LARGE
    reply = await ana("odds", size=1)
    assert "▰" in reply.text and reply.private and not reply.files


async def test_a_slow_drawing_holds_up_no_other_server(ana, new_server, monkeypatch):
    other, begun, finish = (await new_server()).ana, threading.Event(), threading.Event()

    def slow(drawing):
        begun.set()
        finish.wait(30)
        return typesetting.typeset(drawing)

    monkeypatch.setattr(artist, "typeset", slow)
    monkeypatch.setattr(artist, "CHART_WAITS_S", 0.01)
    await ana.new("larp", "Moth")
    printing = asyncio.create_task(ana("sheet export", format="pdf"))
    try:
        await ana.discord.until(begun.is_set)
        await other.new("larp", "Ash")
        assert "▰" in (await other("odds")).text
    finally:
        finish.set()
    assert pages_of(await printing) == 1


async def test_printing_counts_against_the_rate_limit(world, ana):
    await ana.new("larp", "Moth")
    world.bot.dispatcher.boundary.limit.spend(ana.id, 580)
    await ana.refused("over the limit", "sheet export", format="pdf")


@pytest.mark.parametrize("system", OPTIONS)
async def test_every_system_prints_on_one_page(ana, system, drawn):
    await ana.new(system, "Ash")
    await ana.ok("power add", name="Howl of Doom", note="Heard a mile off.")
    reply = await ana("sheet export", format="pdf")
    assert reply.private and pages_of(reply) == 1
    words = words_on(drawn[0])
    assert all(each in words for each in ("Ash", "Howl of Doom", "Heard a mile off."))
    assert system != "larp" or ("Fold here" in words and "Bruised" in words)


async def test_a_whole_character_takes_one_page_and_a_huge_one_runs_on(ana, drawn):
    await ana.paste(MARA)
    assert pages_of(await ana("sheet export", format="pdf")) == 1
    words = words_on(drawn[0])
    assert all(each in words for each in ("Lithe", "+2 soak", "Klaive", "*big* ones", "Mauled −2"))
    for n in range(30):
        await ana.ok("power add", name=f"Gift number {n}", cost="1 rage", note="Long. " * 49)
    assert pages_of(await ana("sheet export", format="pdf")) > 1
    assert "Gift number 29" in words_on(drawn[1])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('#read("/etc/passwd")', '#read("/etc/passwd")'),
        ("] #panic() $x$ \\ <a> // *", "] #panic() $x$ \\ <a> // *"),
        ("Ash 狼人 ذئب 🐺", "Ash"),
    ],
)
async def test_what_a_player_typed_is_only_ever_text(ana, drawn, typed, shown):
    await ana.new("apocalypse", typed)
    await ana.ok("sheet set", field="notes", value=f"Note {typed}")
    assert (await ana("odds")).files and pages_of(await ana("sheet export", format="pdf")) == 1
    chart, sheet = map(words_on, drawn)
    assert shown in chart and f"Note {shown}" in sheet and "root:" not in chart + sheet


async def test_a_printed_sheet_has_nothing_that_its_reader_may_not_see(gm, ana, ben, drawn):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    await ana.ok("power add", name="Iron Arm", cost="1 rage", effect="+2 strength")
    await ana("use", name="Iron Arm", target="Rolf", secret=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Thug", attack=6)
    await gm.refused("is an extra", "sheet export", character="Thug", format="pdf")
    assert not (await ana("sheet export", character="Rolf", format="pdf")).files and not drawn
    for reader in (ben, gm):
        await reader("sheet export", character="Rolf", format="pdf")
    assert ["Iron Arm" in json.dumps(each.data) for each in drawn] == [False, True]


async def test_the_demos_discord_shows_a_chart(database):
    async with simcord.run(Ragebot(GameService(database), shard_count=1)) as env:
        guild = env.create_guild("The Caern")
        channel, member = guild.create_text_channel("table"), guild.add_member(env.create_user("A"))
        result = await member.slash(channel, "odds", size="3")
        assert [each.filename for each in result.response.attachments] == ["chart-1.png"]


def test_typst_is_not_loaded_at_start_up():
    code = """
import importlib, pkgutil, sys, bot.cli, bot.client, cogs
for each in pkgutil.iter_modules(cogs.__path__, "cogs."):
    importlib.import_module(each.name)
assert "bot.ui.drawing.typesetting" in sys.modules and "typst" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_certainty_gets_no_chart():
    def drawn(chance):
        chart = Chart("Going berserk", [("Goes berserk", [chance])])
        return odds_reply(Odds("Hrolf", [chart]), SimpleNamespace(plain=False)).illustration

    assert drawn(Fraction(1, 2)) and not drawn(Fraction(1))


async def test_a_passing_state_is_printed_as_one(ana, drawn):
    await ana.new("dragonwarriors", "Bran")
    await ana.ok("berserk")
    await ana("sheet export", format="pdf")
    (sheet,) = (each.data for each in drawn)
    assert "In this rage" in " ".join(sheet["states"])
    assert "In this rage" not in " ".join(sheet["details"])


async def test_paper_has_wound_penalties_and_a_library_gift_in_words(ana, drawn):
    await ana.new("apocalypse", "Mara")
    await ana.ok("power add", name="Persuasion")
    await ana("sheet export", format="pdf")
    words = words_on(drawn[0])
    assert "Crippled −5" in words and "Roll Charisma + Subterfuge, difficulty 7." in words


async def test_paper_has_a_garous_forms_and_abilities_with_no_dots(ana, drawn):
    await ana.new("apocalypse", "Mara", strength=3, dexterity=4, stamina=3)
    await ana.new("werewolf5", "Kai")
    for name in ("Mara", "Kai"):
        await ana("sheet export", character=name, format="pdf")
        assert "Larceny" not in (await ana("sheet show", character=name)).text
    mara, kai = map(words_on, drawn)
    assert "Strength 7, Dexterity 5, Stamina 6, Manipulation 0, Appearance 0" in mara
    assert "Health 9, 2 Rage checks, +4 dice on Physical tests" in kai and "Stealth is at −2" in kai
    assert "Larceny" in mara and "Larceny" in kai


@pytest.mark.parametrize("foe", stock_foes())
async def test_every_stock_foe_prints(gm, foe):
    await gm.ok("combat start")
    await gm.ok("combat join", stock=stock_foes()[foe].title, character="Foe")
    assert pages_of(await gm("sheet export", character="Foe", format="pdf")) == 1


@pytest.mark.parametrize("system", OPTIONS)
async def test_a_sheet_prints_with_any_number_of_pools(ana, system):
    await ana.new(system, "Ash")
    for pool in ("Luck", "Mana", "Grit"):
        asked = await ana("sheet set", field=pool, value="3/3")
        assert not (await ana.click(asked, asked.labels[0])).private
        assert pages_of(await ana("sheet export", format="pdf")) == 1
