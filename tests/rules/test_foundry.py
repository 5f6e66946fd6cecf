"""A Foundry actor arrives whole, and its weapons and armour work as they did there."""

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.engine.forecast import Case
from bot.rules.systems.apocalypse.attacking import blow_of
from bot.rules.systems.apocalypse.blows import Blow, soak_dice
from bot.rules.systems.apocalypse.commands import Attack
from bot.rules.systems.apocalypse.forecasts import AttackQuery, an_attack
from bot.rules.systems.apocalypse.foundry import read_actor
from bot.rules.systems.apocalypse.gear import Gear
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import weapon_for, weapons_of
from tests.support.game import Game


def actor(*items, kind="Werewolf", **system):
    body = {"attributes": {"strength": {"value": 3}}, "health": {"damage": {"lethal": 0}}}
    body |= {"auspice": "Ahroun"} if kind == "Werewolf" else {}
    return {"name": "Jax", "type": kind, "system": body | system, "items": [*items]}


def item(name, kind, subtype="", **fields):
    fields |= {"type": f"wod.types.{subtype}", "description": "<p>From the book</p>"}
    return {"_id": f"id{name}", "name": name, "type": kind, "system": fields}


def weapon(name, ability, bonus, adds="", kind="Melee Weapon", **attack):
    damage = {"attribute": adds, "bonus": bonus, "type": "lethal"}
    return item(name, kind, attack={"ability": ability, **attack}, damage=damage)


def read(*items, **system):
    reading = read_actor(actor(*items, **system))
    sheet = reading.sheet(Apocalypse)
    sheet.check()
    assert "From the book" not in f"{sheet!r} {reading}"
    return sheet, reading


def test_craft_is_crafts_on_the_sheet_and_in_a_roll():
    gift = item("Mend", "Power", "gift", level="2", dice1="wits", dice2="craft", difficulty="7")
    sheet, reading = read(gift, abilities={"craft": {"value": 3, "speciality": "Bone"}})
    assert (sheet.crafts, sheet.own_traits, sheet.specialties) == (3, {}, {"crafts": "Bone"})
    assert [(p.pool, p.difficulty, p.level) for p in sheet.powers] == [("wits + crafts", 7, 2)]
    assert reading.remarks == reading.passed_over == []


POOLS = {"rage": {"permanent": 4, "temporary": 4}, "essence": {"temporary": 12, "max": 15}}


@pytest.mark.parametrize(
    "shape",
    [
        {"kind": "Creature", "settings": {"variant": "spirit"}, "advantages": POOLS},
        {"kind": "Spirit", "attributes": None, **POOLS},
    ],
)
def test_a_spirit_has_essence_and_charms(shape):
    sheet, reading = read(item("Frost", "Power", "charm"), **shape)
    assert (sheet.kind, sheet.rage, sheet.health_levels, sheet.damage) == ("spirit", 4, 15, 3)
    assert [(p.name, p.kind) for p in sheet.powers] == [("Frost", "charm")]
    assert "12 of 15" in reading.remarks[0]


def test_only_a_spirit_has_essence_and_another_creature_is_a_guess():
    sheet, reading = read(kind="Creature", advantages=POOLS)
    assert (sheet.kind, sheet.health_levels) == ("animal", 7)
    assert "read as an animal" in reading.remarks[0]


@pytest.mark.parametrize(
    ("tribe", "meant"),
    [
        ("custom", "Fianna Exiles"),
        ("wod.bio.custom", "Fianna Exiles"),
        ("wod.bio.uktena", "Uktena"),
    ],
)
def test_a_custom_tribe_keeps_its_name(tribe, meant):
    assert read(tribe=tribe, custom={"tribe": "Fianna Exiles"})[0].tribe == meant


def test_the_rest_of_a_character_arrives():
    sheet, reading = read(
        item("Lucky", "Feature", "merit", level="3"),
        item("Limp", "Feature", "flaw", level=-2),
        item("Pure Breed", "Feature", "background", level="2"),
        item("Sailing", "Trait", "skillsecondability", value=2, speciality="Storms"),
        item("Pack", "Feature", "background", level=1),
        item("Story", "Experience", "expgained", amount="10"),
        item("Brawl", "Experience", "expspent", amount=4, isspent=True),
        item("Planned", "Experience", "expspent", amount=5, isspent=False),
        packname="Night Shift",
        packtotem="Heron",
        concept="Ferry pilot",
        notes="<p>Owes <b>Tam</b> &amp; Jo.</p><p>Hates boats.</p>",
        appearance="<p>Tall</p>",
    )
    powers = [("Lucky", "merit", 3), ("Limp", "flaw", 2), ("Heron", "totem", 0)]
    assert [(p.name, p.kind, p.level) for p in sheet.powers] == powers
    assert (sheet.pure_breed, sheet.own_traits, sheet.xp) == (2, {"Sailing": 2}, 6)
    assert (sheet.pack, sheet.concept) == ("Night Shift", "Ferry pilot")
    assert (sheet.notes, sheet.specialties) == (
        "Owes Tam & Jo. Hates boats.",
        {"Sailing": "Storms"},
    )
    assert reading.passed_over == ["Appearance: Tall", "Pack 1"]


def test_text_past_a_fields_length_is_not_lost():
    sheet, reading = read(concept="x" * 199 + "the end")
    assert len(sheet.concept) == 200
    assert reading.passed_over == ["Concept, continued: the end"]


def test_a_weapon_with_no_damage_attribute_adds_no_strength():
    sheet, _ = read(weapon("Prod", "melee", 4), weapon("Club", "melee", 4, "strength"))
    blows = (blow_of(sheet, weapon_for(sheet, weapons_of(sheet), n), 1) for n in ("Prod", "Club"))
    assert [(b.strength, b.weapon_dice, b.bullets) for b in blows] == [(0, 4, False), (3, 4, False)]


def test_the_odds_of_a_flat_weapon_ignore_strength():
    def odds(strength, **figures):
        game, gear = Game(), [Gear(name="Prod", ability="melee", **figures)]
        jax = game.add("apocalypse").set(strength=strength, gear=gear)
        return an_attack(Case(game.referee(), jax.character, None), AttackQuery(weapon="Prod"))

    assert odds(5, damage=4, flat=True) == odds(1, damage=3) != odds(5, damage=4)


def test_a_weapon_rolls_martial_arts():
    sheet, _ = read(
        weapon("Tonfa", "martialarts", 1, "strength"), abilities={"martialarts": {"value": 3}}
    )
    assert sheet.own_traits == {"Martial Arts": 3}
    jax = Game().add("apocalypse").set(dexterity=2, own_traits=sheet.own_traits, gear=sheet.gear)
    assert "Martial Arts 3" in str(jax.do(Attack(weapon="Tonfa"), "2 2 2 2 2").events)
    jax.set(own_traits={}).refused("no Martial Arts", Attack(weapon="Tonfa"))


def test_a_weapon_with_another_ability_says_what_it_rolls():
    bow = weapon("Bow", "custom", 4, kind="Ranged Weapon", secondaryabilityid="idArchery")
    sheet, reading = read(bow, item("Archery", "Trait", "skillsecondability", value=2))
    assert sheet.gear[0].ability == "athletics"
    assert reading.remarks == ["“Bow” rolls Athletics, in place of “Archery”."]


@pytest.mark.parametrize(
    ("harm", "silver", "dice"),
    [("bashing", False, 3), ("lethal", False, 2), ("aggravated", False, 0), ("lethal", True, 0)],
)
def test_armour_soaks_by_kind_of_damage(harm, silver, dice):
    soak = {"bashing": 3, "lethal": 2, "aggravated": 0}
    sheet, _ = read(
        item("Coat", "Armor", isequipped=True, soak=soak), shapes={"crinos": {"isactive": True}}
    )
    blow = Blow(successes=1, strength=1, weapon_dice=0, harm=harm, silver=silver)
    assert soak_dice(sheet, blow)[-1][:2] == (dice, "Coat")


@pytest.mark.parametrize("junk", [None, 7, "x", [], [1], {}, {"value": []}, "&#" + "9" * 5_000])
def test_any_field_may_hold_anything(junk):
    fields = ("attack", "damage", "soak", "level", "dice1", "id", "amount", "isequipped")
    kinds = ("Melee Weapon", "Armor", "Power", "Ability", "Advantage", "Experience", "Fetish")
    items = [item(kind, kind, "gift", **dict.fromkeys(fields, junk)) for kind in kinds]
    places = ("abilities", "advantages", "renown", "bio", "custom", "notes", "gear", "settings")
    assert read(*items, **dict.fromkeys(places, junk))[0].strength == 3


def test_another_game_is_refused():
    with pytest.raises(Refusal, match="Mage"):
        read(kind="Mage")
