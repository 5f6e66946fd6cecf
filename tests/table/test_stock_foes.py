"""Stock foes and saved encounters, through real commands."""

import json
from pathlib import Path

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.table import stock
from bot.table.commands import encounters
from bot.table.stock import files_of, read_foe, stock_foes
from bot.table.transfer.stat_blocks import read_stat_block
from tests.support import loopback
from tests.support.server import in_the_open

FOES = stock_foes()
ELSEWHERE = loopback.TABLE + 1


async def fighters(gm):
    return [*(await gm.suggestions("combat down", "character")).values()]


async def ambush(gm, name="Warehouse"):
    await gm.ok("combat start")
    await gm.ok("combat join", stock="Rifleman", count=2)
    return await gm("combat save", name=name)


async def exported(gm):
    (data,) = (await gm("gm export")).files.values()
    return json.loads(data)


def test_every_game_has_stock_foes_and_the_manual_lists_them():
    assert {foe.system.id for foe in FOES.values()} == RULEBOOK.playable.keys()
    manual = (Path(__file__).parents[2] / "docs" / "foes.md").read_text(encoding="utf-8")
    assert all(f"| {foe.title} |" in manual and foe.about for foe in FOES.values())


@pytest.mark.parametrize("system", RULEBOOK.playable.values(), ids=lambda each: each.id)
def test_the_reader_takes_each_file_with_nothing_guessed_or_left_over(system):
    for file in files_of(system):
        pasted = read_stat_block(file.read_text(encoding="utf-8"), None, system.id, npc=True)
        fitted = pasted.readings[0].fitted()
        assert not fitted.missing and pasted._doubts(fitted).keys() <= {"Always on"}, file.name
        assert fitted.sheet == stock.stock_foe(file.name.removesuffix(".txt")).sheet()
        library = {entry.name for entry in fitted.sheet.built_in_library().values()}
        assert {power.name for power in fitted.sheet.powers} <= library


@pytest.mark.parametrize("text", [b"Kind: Human\nStrength 90", b"Strength 2", b"\x00\xff\x00"])
def test_a_broken_file_is_refused_by_name(text):
    with pytest.raises(Refusal, match="mend the file of the stock foe Thug"):
        read_foe("Thug", RULEBOOK.playable["apocalypse"], text).sheet()


@pytest.mark.parametrize("foe", FOES.values(), ids=FOES)
async def test_each_can_attack_and_be_attacked(gm, ana, foe):
    await ana.new(foe.system.id, "Mara")
    await gm.ok("combat start")
    await gm.ok("combat join", stock=foe.title)
    # Two of the games leave blows to the table, and have only wounds.
    if "attack" in foe.system.command_named:
        assert "Mara" in (await gm.ok("attack", character=foe.name, target="Mara")).text
        await gm.rules("gm undo")
        assert foe.name in (await ana.ok("attack", target=foe.name)).text
    before = await gm.sheet(foe.name)
    await gm.ok("wound", character=foe.name, amount=2)
    assert await gm.sheet(foe.name) != before


async def test_stock_foes_are_numbered_hidden_and_go_with_the_combat(gm, ana):
    await gm.ok("combat start")
    await gm.ok("combat join", stock="rifleman", count=2)
    await gm.ok("combat join", stock="Rifleman: First Team", side="neutral")
    joined = await gm.ok("combat join", stock="Dancer", character="Old Scratch")
    names = ["Old Scratch (foes)", "Rifleman 1 (foes)", "Rifleman 2 (foes)", "Rifleman 3 (neutral)"]
    assert sorted(await fighters(gm)) == names
    assert "Willpower" not in in_the_open(joined).text + (await ana("combat status")).text
    await gm.ok("combat end")
    assert not await fighters(gm)


async def test_bad_requests_for_stock_are_refused(gm, ana):
    await gm.ok("combat start")
    await ana.refused("GM", "combat join", stock="Bear")
    await gm.refused("Did you mean Rifleman?", "combat join", stock="riflemen")
    await gm.refused("Typed figures are for extras", "combat join", stock="Bear", health=3)
    assert not await ana.suggestions("combat join", "stock")


async def test_the_games_played_here_are_offered_first(gm, ana):
    await ana.new("heroes", "Hrolf")
    assert [*await gm.suggestions("combat join", "stock")][:2] == ["Cutthroat", "Ogre"]


async def test_a_rewrite_is_not_changed_by_an_edit_of_the_file(gm, monkeypatch):
    await gm.ok("combat start")
    await gm.ok("combat join", stock="Bear")
    await gm.rules("gm undo")
    edited = read_foe("Bear", FOES["bear"].system, b"Name: Bear\nKind: Animal\nStrength 1")
    monkeypatch.setitem(FOES, "bear", edited)
    await gm.rules("gm undo", action=3)
    await gm.rules("gm override", action=2, outcome="19")
    assert (await gm.sheet("Bear"))["strength"] == 6


async def test_copies_keep_the_form_and_the_weapon(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.ok("combat start")
    await gm.ok("combat join", stock="Dancer")
    await gm.ok("attack", character="Dancer", target="Mara", weapon="claw")
    await gm.ok("combat join", character="Dancer", count=2)
    copy = await gm.sheet("Dancer 3")
    assert (copy["form"], copy["last_weapon"]) == ("crinos", "Claw")


async def test_an_encounter_comes_back_fresh(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.ok("combat start")
    await gm.ok("combat join", stock="Dancer")
    await gm.ok("combat join", stock="Wolf", side="party")
    await gm.ok("combat join", character="Clerk", health=3, side="neutral")
    await gm("orders", character="Dancer", defence="take")
    await gm.ok("attack", character="Dancer", target="Mara", weapon="claw")
    await gm("sheet set", character="Dancer", field="willpower", value="1")
    await gm.ok("wound", character="Dancer", amount=2)
    await gm.ok("wound", character="Clerk", amount=3)
    assert "2 NPCs" in (await gm("combat save", name="Warehouse")).text
    ending = await gm("combat end")
    if "End it anyway" in ending.labels:
        await gm.click(ending, "End it anyway")
    await gm.ok("combat start", encounter="warehouse")
    assert {"Clerk (neutral)", "Dancer (foes)", "Mara"} == {*await fighters(gm)}
    sheet = await gm.sheet("Dancer")
    assert (sheet["form"], sheet["last_weapon"], sheet["willpower"]) == ("crinos", "Claw", 5)
    assert not (sheet["bashing"] or sheet["lethal"] or sheet["aggravated"] or sheet["effects"])
    assert "Take it" in (await gm("orders", character="Dancer")).text
    await gm.rules("gm undo")
    assert await fighters(gm) == ["Mara"]


async def test_a_lasting_npc_comes_as_itself_or_else_as_a_copy(gm):
    await gm("sheet new heroes", name="Boss", st=10, dx=12, iq=9, en=0, npc=True)
    await ambush(gm, "First")
    await gm.ok("combat join", character="Boss")
    await gm.ok("wound", character="Boss", amount=3)
    await gm("combat save", name="Lair")
    await gm.at(ELSEWHERE).ok("combat start", encounter="Lair")
    here = {each for each in await fighters(gm.at(ELSEWHERE)) if "(foes)" in each}
    assert here == {"Boss 2 (foes)", "Rifleman 3 (foes)", "Rifleman 4 (foes)"}
    assert (await gm.sheet("Boss 2"))["st"] == 10
    await gm.ok("combat end")
    await gm.ok("combat start", encounter="Lair")
    assert "Boss (foes)" in await fighters(gm) and (await gm.sheet("Boss"))["st"] == 7
    await gm.ok("combat end")
    await gm.confirmed("sheet delete", character="Boss")
    await gm.ok("combat start", encounter="Lair")
    assert (await gm.sheet("Boss"))["st"] == 10


async def test_replacing_asks_and_everything_can_be_undone(gm):
    await ambush(gm)
    await gm.ok("combat join", stock="Bear")
    assert "3 NPCs" in (await gm.confirmed("combat save", name="warehouse")).text
    assert "Rifleman ×2, Bear" in (await gm("combat save")).text
    await gm("combat save", name="Warehouse", remove=True)
    await gm.refused("no encounter called", "combat save", name="Warehouse", remove=True)
    await gm("gm undo")
    assert "Bear" in (await gm("combat save")).text
    await gm("gm undo")
    listed = (await gm("combat save")).text
    assert "Warehouse" in listed and "Bear" not in listed


async def test_bad_saves_are_refused(gm, monkeypatch):
    await gm.refused("no combat", "combat save", name="A")
    await gm.refused("no encounter called", "combat start", encounter="A")
    await gm.refused("Say which", "combat save", remove=True)
    await gm.ok("combat start")
    await gm.refused("no foes or neutrals", "combat save", name="A")
    await gm.ok("combat join", stock="Bear")
    await gm("combat save", name="A")
    await gm.refused("already under way", "combat start", encounter="A")
    monkeypatch.setattr(encounters, "MOST_ENCOUNTERS", 1)
    await gm.refused("Make room", "combat save", name="B")


async def test_players_never_learn_of_an_encounter(server, gm, ana):
    assert (await ambush(gm)).private
    await gm.ok("combat end")
    seen = [await gm.ok("combat start", encounter="Warehouse")]
    await gm("combat save", name="Warehouse", remove=True)
    seen.append(in_the_open(await gm("gm undo")))
    for options in ({}, {"name": "Warehouse"}, {"name": "Warehouse", "remove": True}):
        await ana.refused("GM", "combat save", **options)
    await ana.refused("GM", "combat start", encounter="Warehouse")
    assert not await ana.suggestions("combat start", "encounter")
    assert [*await gm.suggestions("combat start", "encounter")] == ["Warehouse"]
    seen += [await ana("log"), await ana("log", action=3), await ana("privacy export")]
    assert "Warehouse" not in str([(each.text, each.files) for each in seen] + server.posts())
    assert "Warehouse" in (await gm("log")).text
    assert (await exported(gm))["content"][0]["doc"]["name"] == "Warehouse"


async def test_an_erasure_leaves_nothing_of_the_members(gm, ana):
    other = ana.but(permissions=gm.member.permissions)
    await other("sheet new heroes", name="Zagreb", st=10, dx=12, iq=9, en=0, npc=True)
    await ambush(gm)
    await other.ok("combat join", character="Zagreb")
    await other("combat save", name="Quarry")
    await gm("combat save", name="Zagreb at home")
    await gm.confirmed("combat save", name="Warehouse")
    await gm("combat save", name="Warehouse", remove=True)
    await other.confirmed("privacy delete")
    assert "as it was" in (await gm("gm undo", action=9)).text
    everything = json.dumps(await exported(gm))
    assert not any(trace in everything for trace in ("Zagreb", "Quarry", str(ana.id)))
    assert (await gm("combat save")).text.count("Rifleman ×2") == 2


async def test_undo_passes_over_a_save_by_a_member_who_was_erased(gm, ana):
    other = ana.but(permissions=gm.member.permissions)
    await ambush(gm)
    await other.confirmed("combat save", name="Warehouse")
    await other.confirmed("privacy delete")
    await gm("combat save", name="Warehouse")
    # This takes back the first save, then reverses that ruling, and then takes back the last save.
    for action in (3, 6, 5):
        undone = await gm("gm undo", action=action)
        if "Confirm" in undone.labels:
            await gm.click(undone, "Confirm")
    (first_save,) = (await exported(gm))["content"]
    assert first_save["doc"]["saved_by"] == gm.id
