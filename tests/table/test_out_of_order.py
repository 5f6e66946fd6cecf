"""Playing badly, where it takes the whole table to show it."""

import json

import pytest

from tests.support.loopback import SIDE_ROOM


async def test_a_misspelt_target_is_queried_before_any_rage_is_spent(ana, ben):
    await ben.new("apocalypse", "Ash")
    await ana.new("apocalypse", "Ember")
    await ana.ok("hand add", card="Swipe")
    asked = await ana.refused("Who is the target", "card", name="Swipe", target="Ashh")
    assert (await ana.sheet())["rage"] == 5
    assert (await ana.click(asked, "Ash")).pinged == {ben.id}


@pytest.mark.parametrize("system", ["bluemountain", "dragonwarriors"])
async def test_a_packmate_who_has_not_joined_is_still_a_friend(gm, ana, ben, system):
    await ana.new(system, "Ash")
    await ben.new(system, "Birch")
    await gm.ok("gm state", character="Ash", set="berserk")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Orc")
    blow = await ana.ok("attack", target="Birch")
    assert ("Control roll" if system == "bluemountain" else "no enemy") in blow.text
    assert "(party)" in (await ben("sheet show")).text


async def test_copies_of_an_npc_arrive_unhurt_and_on_its_side(gm):
    await gm.new("heroes", "Guard", npc=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Guard", side="party")
    await gm.ok("wound", character="Guard", amount=5)
    await gm.ok("combat join", character="Guard", count=2)
    assert (await gm.sheet("Guard 2")).items() >= {"st": 10, "en": 2}.items()
    assert "(party)" in (await gm("sheet show", character="Guard 2")).text


async def test_two_blows_name_their_attackers(gm, ana):
    await ana.new("heroes", "Hild")
    await gm.ok("combat start")
    for name in ("Orc", "Troll"):
        await gm.ok("combat join", character=name, attack=12)
        await gm.ok("attack", character=name, target="Hild", faces="1 1 1 2")
    dodges = [label for label in (await ana("sheet show")).labels if label.startswith("Dodge")]
    assert ["Orc" in label for label in dodges] == [True, False] and "Troll" in dodges[1]


async def test_an_imported_frenzy_has_its_buttons(ana):
    await ana.new("bluemountain", "Ash")
    sheet = await ana.sheet() | {"name": "Twin", "frenzy": {"level": "failure"}}
    imported = await ana.ok("sheet import", file=("twin.json", json.dumps(sheet).encode()))
    await ana.click(imported, "Berserk")
    assert (await ana.sheet())["frenzy"]["kind"] == "berserk"


async def test_a_player_whose_attack_opened_the_combat_can_roll_to_end_their_frenzy(gm, ana):
    await ana.new("bluemountain", "Ash")
    await gm.ok("gm state", character="Ash", set="berserk")
    await ana.ok("attack")
    assert "to end the frenzy" in (await ana.ok("control", goal="end")).text


async def test_a_hero_who_focuses_beside_a_combat_is_moved_on_by_its_round(gm, ana):
    await gm.ok("gm rules", rule="berserk", value="advanced")
    await ana.new("heroes", "Hild")
    await gm.ok("combat start")
    await ana.ok("berserk")
    await gm.ok("round")
    assert (await ana.sheet())["stage"] == "berserk"


async def test_a_house_rule_that_waits_for_the_next_combat_says_so(gm, ana):
    await ana.new("heroes", "Hild")
    await gm.ok("combat start")
    assert "next combat" in (await gm.ok("gm rules", rule="berserk", value="advanced")).text
    assert "next combat" in (await gm("gm rules")).text
    assert "plays the basic rule" in (await ana("help", topic="berserk")).text


async def test_help_answers_from_the_readers_own_system(ana):
    await ana.new("larp", "Moth")
    answer = (await ana("help", topic="control")).text
    assert "LARP" in answer and "d100" not in answer


async def test_at_a_new_table_a_player_is_offered_their_characters(gm, ana):
    for name in ("Ash", "Birch", "Cedar"):
        await ana.new("larp", name)
    await gm.at(SIDE_ROOM).ok("gm table")
    asked = await ana.at(SIDE_ROOM)("frenzy")
    assert asked.labels == ["Play Ash", "Play Birch", "Play Cedar"]
    assert "/sheet use" in (await ana.at(SIDE_ROOM)("help")).text


async def test_leaving_a_combat_does_not_unlock_the_sheet_or_the_hand(gm, ana):
    await ana.new("apocalypse", "Ember")
    await ana.ok("hand add", card="Swipe")
    await gm.ok("combat start")
    await ana.ok("combat join")
    await ana.ok("combat leave")
    await ana.refused("during a combat", "sheet set", field="rage", value="9")
    await ana.refused("only a GM", "hand remove", card="Swipe")


async def test_small_things_are_said(gm, ana, ben):
    refusal = await ana("sheet new larp", name="Moth", auspice="ahroun", breed="homid", rage=0)
    assert refusal.private and "rage_max" not in refusal.text
    made = await ana.new("apocalypse", "Ember", breed="metis", tribe="Moon Cats")
    assert "not one of the thirteen" in (await ana.follow_up(made)).text
    assert "Strength 2" in (await ana("sheet show")).text
    await ana.ok("roll", dice="d6", note="for the door")
    assert "for the door" in (await ana("log")).text
    given = await gm.ok("gm give", character="Ember", member=ben.member)
    assert ben.member.name in given.text
    await ana.new("bluemountain", "Ash")
    assert [*(await ana.suggestions("shift", "pay")).values()] == ["1 Rage", "2 Rage"]


async def test_a_card_moved_to_another_ability_takes_that_abilitys_slot(gm, ana):
    await ana.new("apocalypse", "Ember", brawl=1, melee=1)
    await ana.ok("hand add", card="Swipe")
    await gm.confirmed("gm cards add", name="Swipe", ability="melee", rage=2, damage=2)
    await ana.ok("hand add", card="Body Blow")
