import json

import pytest

from bot.table.commands import characters
from tests.support.characters import OPTIONS


@pytest.mark.parametrize("system", OPTIONS)
async def test_a_new_players_second_step_is_a_roll_from_their_sheet(ana, system):
    await ana.refused("/sheet new", "rage")
    made = await ana.new(system, "Ash")
    first = await ana.click(made, "Try")
    assert not first.private and first.text.startswith("Ash · ")


async def test_several_characters_and_the_active_one(ana, ben):
    await ana.new("larp", "Moth")
    await ana.new("heroes", "Hrolf")
    await ben.new("larp", "Other")
    assert (await ana.sheet())["name"] == "Hrolf"
    assert [*await ana.suggestions("sheet use", "character")] == ["Hrolf", "Moth"]
    await ana.click(await ana("sheet use"), "Play Moth")
    assert (await ana.sheet())["name"] == "Moth"
    await ana.refused("not yours", "sheet use", character="Other")


@pytest.mark.parametrize(
    ("field", "value", "changes"),
    [
        ("rage", "2", {"rage": 2}),
        ("Rage", "−1", {"rage": 4}),
        ("willpower", "+1", {"willpower": 21}),
        ("rage max", "3", {"rage": 3, "rage_max": 3}),
        ("rage_max", "+1", {"rage_max": 6}),
        ("hp_max", "12", {"hp": 12, "hp_max": 12}),
        ("rage_bonus", "=-5", {"rage_bonus": -5}),
        ("form", "CRINOS", {"form": "crinos"}),
    ],
)
async def test_setting_a_field_changes_only_that(ana, field, value, changes):
    await ana.new("bluemountain", "Ash")
    before = await ana.sheet()
    await ana.ok("sheet set", field=field, value=value)
    assert await ana.sheet() == before | changes


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("rage", "6", "Full Rage is 5"),
        ("rage", "-6", "at least 0"),
        ("rage", "lots", "whole number"),
        ("rage", "none", "whole number"),
        ("rage_max", "none", "whole number"),
        ("form", "bat", "homid"),
        ("frenzy", "1", "/gm state"),
    ],
)
async def test_a_bad_edit_is_refused(ana, field, value, why):
    await ana.new("bluemountain", "Ash")
    before = await ana.sheet()
    await ana.refused(why, "sheet set", field=field, value=value)
    assert await ana.sheet() == before


async def test_an_implausible_figure_is_queried(ana):
    options = OPTIONS["bluemountain"] | {"name": "Ash", "primal_urge": 40}
    asked = await ana.refused("Primal Urge is 40", "sheet new bluemountain", **options)
    await ana.refused("no character", "sheet show")
    await ana.click(asked, "Confirm")
    await ana.click(
        await ana.refused("Is that right", "sheet set", field="tmr", value="70"), "Confirm"
    )
    assert (await ana.sheet()).items() >= {"primal_urge": 40, "tmr": 70}.items()


async def test_deleting_is_confirmed_and_can_be_undone(gm, ana):
    await ana.new("larp", "Moth")
    asked = await ana("sheet delete")
    assert (await ana.sheet())["name"] == "Moth"
    assert not (await ana.click(asked, "Confirm")).private
    await ana.refused("no character", "sheet show")
    await gm.ok("gm undo")
    assert (await ana.sheet())["name"] == "Moth"


async def test_in_a_combat_only_a_gm_edits_or_deletes(gm, ana):
    await ana.new("larp", "Moth")
    await gm.ok("combat start")
    await ana.ok("combat join")
    await ana.refused("Only a GM", "sheet set", field="rage", value="1")
    await ana.refused("Only a GM", "sheet delete")
    await gm.ok("sheet set", field="rage", value="1", character="Moth")


async def test_an_npc_never_becomes_active_by_itself(gm, ana):
    await ana.refused("Only a GM", "sheet new larp", name="X", npc=True, **OPTIONS["larp"])
    await gm.new("larp", "Dancer", npc=True)
    assert (await gm.refused("no active character", "frenzy")).labels == ["Play Dancer"]


async def test_a_command_or_option_that_the_system_lacks_says_what_to_use(ana):
    await ana.new("heroes", "Hrolf")
    await ana.refused("Use /berserk", "rage")
    await ana.refused("no trade option", "berserk", trade=2)
    await ana.new("larp", "Moth")
    await ana.refused("moon, combat, stress or humiliation", "rage", trigger="taunt")
    assert [*await ana.suggestions("rage", "trigger")] == [
        "moon",
        "combat",
        "stress",
        "humiliation",
    ]


@pytest.mark.parametrize("system", OPTIONS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_an_export_imports_into_another_server_after_an_editor_resaves_it(
    new_server, system, encoding
):
    here, there = await new_server(), await new_server()
    await here.ana.new(system, "Ülfa’s 🐺")
    await here.gm.ok(
        "gm state",
        character="Ülfa's 🐺",
        set="frenzy" if "auspice" in OPTIONS[system] else "berserk",
    )
    sheet = await here.ana.sheet()
    resaved = json.dumps(sheet, indent="\t", sort_keys=True, ensure_ascii=False).replace(
        "\n", "\r\n"
    )
    await there.ben.ok("sheet import", file=("sheet.json", resaved.encode(encoding)))
    assert await there.ben.sheet() == sheet


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda s: json.dumps(s | {"rage": "many"}), "rage should be a whole number"),
        (lambda s: json.dumps(s | {"rage": 99}), "rage should be at most 20"),
        (lambda s: json.dumps(s | {"raeg": 1}), "raeg is not a known field"),
        (lambda s: json.dumps(s | {"frenzy": {"rounds": -1}}), "frenzy.rounds"),
        (lambda s: json.dumps(s | {"format": 4}), "newer"),
        (lambda s: json.dumps(s | {"system": "gurps"}), "system"),
        (lambda s: json.dumps(s | {"name": 7}), "name"),
        (lambda s: json.dumps(s | {"name": "\u200b"}), "visible character"),
        (lambda s: json.dumps(s | {"npc": True}), "Only a GM"),
        (
            lambda s: json.dumps({k: v for k, v in s.items() if k != "willpower"}),
            "willpower is missing",
        ),
        (lambda s: json.dumps(s)[:-1] + ', "rage": 1}', "twice"),
        (lambda s: json.dumps(s)[:-9], "line 1"),
        (lambda s: "[" * 100_000, "cannot be read"),
        (lambda s: "[]", "format is missing"),
        (lambda s: json.dumps(s) + " " * (1 << 20), "limit is 1 MB"),
    ],
)
async def test_a_bad_import_names_the_field_and_adds_nothing(ana, damage, why):
    await ana.new("bluemountain", "Ash")
    text = damage(await ana.sheet() | {"name": "Copy"})
    await ana.refused(why, "sheet import", file=("sheet.json", text.encode()))
    assert [*await ana.suggestions("sheet use", "character")] == ["Ash"]


async def test_an_import_whose_name_is_taken_can_be_given_another(ana):
    await ana.new("larp", "Moth")
    file = ("sheet.json", json.dumps(await ana.sheet()).encode())
    await ana.refused("already has a Moth", "sheet import", file=file)
    await ana.ok("sheet import", file=file, name="Moth II")
    assert (await ana.sheet())["name"] == "Moth II"


async def test_a_gm_hands_a_character_over(gm, ana, ben):
    await ana.new("larp", "Moth")
    await ana.refused("Only a GM", "gm give", character="Moth", member=ben.member)
    await gm.ok("gm give", character="Moth", member=ben.member)
    await ana.refused("not yours", "frenzy", character="Moth")
    assert (await ben.sheet())["name"] == "Moth"
    await gm.ok("gm undo")
    assert (await ana.sheet())["name"] == "Moth"
    await ben.refused("no character", "frenzy")


async def test_a_gm_with_200_npcs_is_served_and_the_limit_is_named(gm, monkeypatch):
    for n in range(200):
        await gm.new("heroes", f"Orc {n}", npc=True)
    assert "Orc 199" in await gm.suggestions("attack", "character", "199")
    monkeypatch.setattr(characters, "MAX_PER_MEMBER", 200)
    await gm.refused("at most 200", "sheet new heroes", name="One more", **OPTIONS["heroes"])
