"""Getting a whole character in and out, and what the GM does to the party."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from bot.rules.base.errors import Refusal
from bot.table.transfer.stat_blocks import read_stat_block
from tests.support.characters import OPTIONS
from tests.support.server import in_the_open

MARA = (Path(__file__).parents[1] / "fixtures/sheets/mara.txt").read_text(encoding="utf-8")
READ = {
    **{"name": "Mara Steel-Song", "auspice": "ahroun", "tribe": "Get of Fenris", "strength": 3},
    **{"dexterity": 4, "stamina": 3, "athletics": 3, "brawl": 4, "primal_urge": 2, "animal_ken": 1},
    **{"pure_breed": 2, "resources": 1, "rage_max": 5, "willpower": 4, "willpower_max": 6},
    **{"glory": 2, "xp": 4},
    "notes": "Owes the Fianna 2 favours: *big* ones. · Strength 3 (5/7/6/4)",
    "own_traits": {"Sailing": 2},
    "specialties": {"dexterity": "Lithe", "brawl": "Claws"},
}


def actor(kind="Werewolf", items=(), **system):
    """A Foundry WoD20 actor."""
    attributes = {
        "strength": {"value": 3, "total": 7},
        "dexterity": {"value": "4", "speciality": "Lithe"},
    }
    body = {"attributes": attributes, "health": {"damage": {"lethal": 1}}, **system}
    return "actor.json", json.dumps(
        {"name": "Jax", "type": kind, "system": body, "items": items}
    ).encode()


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


async def test_a_pasted_stat_block_is_read_whole(ana):
    made = await ana.paste(MARA)
    sheet = await ana.sheet()
    assert sheet.items() >= READ.items()
    assert [(p["name"], p["kind"], p["level"]) for p in sheet["powers"]] == [
        ("Razor Claws", "gift", 1),
        ("Resist Pain", "gift", 0),
        ("Iron Skin", "gift", 0),
        ("Rite of Cleansing", "rite", 0),
    ]
    assert [(each["damage"], each["soak"]) for each in sheet["gear"]] == [(2, 0), (0, 3), (0, 0)]
    assert sheet["concept"] == "Dock worker"
    assert "Lithe" not in in_the_open(made).text


@pytest.mark.parametrize(
    "saved",
    [
        MARA.replace("\n", "\r\n").encode("utf-16"),
        MARA.replace("●", "•").replace("○", "").encode("cp1252"),
        MARA.replace(" ", "\u00a0").encode("utf-8-sig"),
        MARA.replace("   ", "\t").replace(", ", "; ").encode(),
        f"```\n{MARA}\n```".encode(),
    ],
    ids=range(5),
)
async def test_a_stat_block_as_people_save_it(ana, saved):
    await ana.upload(("mara.txt", saved))
    assert (await ana.sheet()).items() >= READ.items()


async def test_an_export_and_the_edit_form_both_return_it_whole(ana, ben):
    await ana.paste(MARA)
    await ana.ok("power add", name="Wind, Rain (2)", pool="wits+sailing", note="a | b", kind="roll")
    await ana.ok("gear add", name="Spear", ability="melee", damage=3, silver=True)
    sheet = await ana.sheet()
    await ben.ok("sheet import", file=("m.json", json.dumps(sheet).encode()), name="Twin")
    assert await ben.sheet() == sheet | {"name": "Twin"}
    assert "Nothing was changed" in (await ana.fill(await ana("sheet edit"))).text


@pytest.mark.parametrize("system", OPTIONS)
async def test_every_systems_sheet_reads_back_from_its_own_stat_block(ana, system):
    await ana.new(system, "One", **{"werewolf5": {"rage": 1}}.get(system, {}))  # play changes it
    text = (await ana("sheet edit")).boxes[0]["value"]
    sheet = await ana.sheet()
    await ana.paste(text.replace("Name: One", "Name: Two"), system=system)
    assert await ana.sheet() == sheet | {"name": "Two"}


async def test_an_edit_shows_what_changed_and_keeps_what_happened_meanwhile(gm, ana):
    await ana.paste(MARA)
    form = await ana("sheet edit")
    await gm.ok("gm award", character="Mara Steel-Song", xp=3)
    await ana.ok("wound", amount=1)
    text = form.boxes[0]["value"].replace("Brawl 4", "Brawl 5").replace("Gift: Resist Pain\n", "")
    shown = (await ana.follow_up(await ana.fill(form, text))).text
    assert "Brawl 4 → 5" in shown and "Resist Pain held → none" in shown
    assert (await ana.sheet()).items() >= {"brawl": 5, "xp": 7, "lethal": 1, "willpower": 4}.items()


@pytest.mark.parametrize(
    "block, why",
    [
        ("Name: Vlad\nClan: Tzimisce\nGeneration: 8\nStr 3", "Vampire"),
        (f"{MARA}\nName: Another", "one character at a time"),
        ("Dear diary", "no traits"),
    ],
)
async def test_a_bad_paste_makes_nothing_and_comes_back(ana, block, why):
    refusal = await ana.paste(block)
    assert refusal.private and why in refusal.text
    assert refusal.files["sheet.txt"].decode().strip() == block.strip()
    assert "No characters" in (await ana("sheet list")).text


async def test_a_short_stat_block_makes_an_npc_that_can_be_copied(gm):
    block = (
        "Name: Fomor\nKind: fomor\nStr 4 Dex 2 Sta 3 Brawl 3\nHealth levels: OK, -1, -2, -5, Down"
    )
    await gm.paste(block, npc=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Fomor", count=3)
    assert (await gm.sheet("Fomor 3")).items() >= {"strength": 4, "health_levels": 5}.items()


def test_any_text_is_a_stat_block_or_is_refused():
    chance, pieces, made = random.Random(0), re.findall(r"\w+|\W", MARA), 0
    for _ in range(300):
        text = list(pieces)
        for _ in range(chance.randint(1, 12)):
            text[chance.randrange(len(text))] = chance.choice([*pieces, "(", "|", " | ", "-", "99"])
        with suppress(Refusal):
            made += bool(read_stat_block("".join(text), None, "apocalypse", npc=False))
    assert made > 100


async def test_a_foundry_actor_of_the_older_kind(ana):
    pools = {name: {"permanent": 5, "temporary": 3} for name in ("rage", "gnosis", "willpower")}
    talents = {"primalurge": {"value": 2}, "art": {"value": 3, "isvisible": False}}
    gift = {
        "type": "wod.types.gift",
        "level": "1",
        "dice1": "wits",
        "dice2": "rituals",
        "difficulty": "7",
    }
    items = [
        item("Omen", "Power", **gift),
        item(
            "Colt",
            "Ranged Weapon",
            attack={"ability": "firearms"},
            damage={"bonus": 5, "type": "lethal"},
        ),
        item("Coat", "Armor", isequipped=True, soak={"bashing": 2}, dexpenalty=-1),
        item("Luck", "Feature", type="wod.types.merit"),
    ]
    file = actor(
        items=items,
        auspice="wod.bio.auspicename.theurge",
        breed="Lupus",
        advantages=pools,
        abilities={"talent": talents},
        renown={"glory": {"permanent": 1, "temporary": 4}, "rank": 2},
        shapes={"crinos": {"isactive": True}},
    )
    await ana.upload(file)
    sheet = await ana.sheet()
    assert "Luck" in [power["name"] for power in sheet["powers"] if power["kind"] == "merit"]
    read = {"strength": 3, "dexterity": 4, "primal_urge": 2, "own_traits": {}, "auspice": "theurge"}
    read |= {
        "rage": 3,
        "rage_max": 5,
        "rank": 2,
        "temporary_glory": 4,
        "form": "crinos",
        "lethal": 1,
    }
    assert sheet.items() >= read.items()
    assert [(each["damage"], each["soak"], each["penalty"]) for each in sheet["gear"]] == [
        (5, 0, 0),
        (0, 2, 1),
    ]
    assert "at difficulty 7" in (await ana.ok("use", name="Omen")).text


async def test_a_foundry_actor_of_the_newer_kind_and_the_wrong_game(ana):
    await ana.refused("Vampire", "sheet import", file=actor("Vampire"))
    await ana.refused("blank", "sheet import", file=actor("PC"))
    items = [
        item("Brawl", "Ability", id="brawl", value=3, speciality="Boxing"),
        item("Rage", "Advantage", id="rage", permanent=6, temporary=6),
        item("Hispo", "Trait", type="wod.types.shapeform", isactive=True),
    ]
    await ana.upload(
        actor("PC", items, bio={"splatfields": {"auspice": {"value": "Ahroun"}}}),
    )
    assert (await ana.sheet()).items() >= {"brawl": 3, "rage_max": 6, "form": "hispo"}.items()


async def test_sheet_set_takes_any_trait_and_queries_a_new_one(ana):
    await ana.new("apocalypse", "Mara")
    await ana.ok("sheet set", field="Per", value="4 (Scents)")
    await ana.click(await ana("sheet set", field="sailing", value="●●○"), "Add Sailing")
    await ana.click(await ana("sheet set", field="ocult", value="+1"), "Occult")
    read = {
        "perception": 4,
        "occult": 1,
        "own_traits": {"Sailing": 2},
        "specialties": {"perception": "Scents"},
    }
    assert (await ana.sheet()).items() >= read.items()
    await ana.ok("sheet set", field="sailing", value="none")
    assert (await ana.sheet())["own_traits"] == {}


async def test_the_sheet_has_sections_ratings_and_a_track_for_its_owner_alone(ana, ben):
    await ana.paste(MARA)
    await ana.ok("wound", amount=2)
    shown = (await ana("sheet show")).text
    for part in (
        "**Talents**",
        "Brawl 4 (Claws)",
        "▣▣□□□□□",
        "Needs 2 Glory and 1 Wisdom more",
    ):
        assert part in shown
    assert "Brawl" not in (await ben("sheet show", character="Mara Steel-Song")).text
    await ana("plaintext")
    assert not set("●□") & set((await ana("sheet show")).text)


async def test_any_skill_roll_or_gift_is_one_command_with_one_option(ana):
    await ana.paste(MARA)
    roll = await ana.ok("roll", dice="dexterity+brawl # over the wall")
    assert "7 dice (Dexterity 4, Kevlar −1, Brawl 4)" in roll.text and "over the wall" in roll.text
    assert "dex + Brawl" in await ana.suggestions("pool", "size", "dex+br")
    await ana.ok("use", name=(await ana.suggestions("use", "name", "iron"))["Iron Skin"])
    assert (await ana.sheet())["rage"] == 4


async def test_the_whole_party_rolls_in_one_message_or_blind(gm, ana, ben):
    await ana.paste(MARA)
    await ben.new("apocalypse", "Jax")
    await ana.refused("Only a GM", "gm call", pool="wits")
    called = await gm.ok("gm call", pool="per + alertness", difficulty=7, faces="7 7 7 2 2 6 6")
    assert len(called.messages) == 1 and "3 successes" in called.text and "Failure" in called.text
    assert "Failure → 2" in (await gm.ok("gm override", roll="Jax", outcome="2")).text
    assert (await gm("gm call", pool="wits", blind=True)).private
    assert "Wits" not in (await ana("log", character="Mara Steel-Song")).text
    assert "Stealth" in (await gm("gm call", pool="dex+st")).labels


async def test_an_award_reaches_all_who_played_this_session(gm, ana, ben):
    await ben.new("apocalypse", "Absent")
    await gm.ok("gm time", passed="session")
    await ben.new("heroes", "Hild")
    await ana.new("apocalypse", "Mara")
    for player in (ana, ben):
        await player.ok("roll", dice="1d6")
    await gm.ok("gm award", xp=2, glory=1)
    sheets = [await gm.sheet(name) for name in ("Absent", "Hild", "Mara")]
    assert [sheet["xp"] for sheet in sheets] == [0, 2, 2] and sheets[2]["temporary_glory"] == 1


async def test_the_odds_of_an_attack_tell_a_player_nothing_of_an_npc(gm, ana):
    await ana.paste(MARA)
    await gm.ok("combat start")
    for name, soak in (("Tough", 9), ("Frail", 1)):
        await gm.ok("combat join", character=name, soak=soak)
    own = {"of": "attack", "character": "Mara Steel-Song"}
    players = {(await ana("odds", **own, target=name)).text for name in ("Tough", "Frail")}
    gms = {(await gm("odds", **own, target=name)).text for name in ("Tough", "Frail")}
    assert (len(players), len(gms)) == (1, 2)


async def test_an_extras_bad_figure_is_refused_when_it_is_typed(gm):
    await gm.ok("combat start")
    await gm.refused("damage: write", "combat join", character="Orc", damage="lots")
