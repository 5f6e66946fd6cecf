"""The Apocalypse's rites, fetishes, Charms, fomori powers, Merits, Flaws and totems all work."""

import csv
from collections import Counter
from importlib.resources import files

import pytest

from bot.rules.common.named_pools import terms_in
from bot.rules.common.powers.checking import check_power
from bot.rules.dice.roller import Roller
from bot.rules.sheets.powers import Entry, library_key
from bot.rules.systems.apocalypse import library
from bot.rules.systems.apocalypse.commands import Rage, Use
from bot.rules.systems.apocalypse.rolls import build
from bot.rules.systems.apocalypse.weapons import weapons_of
from tests.support.game import step_for

FILES = ("rites", "fetishes", "charms", "fomori", "merits", "totems")
CREATURES = {"charm": "spirit", "power": "fomor"}
POOLS = {"rage": 5, "gnosis": 5, "willpower": 5}


def entries_in(name):
    rows = csv.DictReader((files(library) / f"{name}.csv").read_text("utf-8").splitlines())
    return [Entry.made({key: cell for key, cell in row.items() if cell}) for row in rows]


ENTRIES = [entry for name in FILES for entry in entries_in(name)]


def holder(game, name, kind, **fields):
    body = {"kind": CREATURES[kind]} if kind in CREATURES else {}
    player = game.add("apocalypse", **body, **POOLS)
    most = {f"{pool}_max": points for pool, points in POOLS.items()}
    return player.set(**POOLS, **most, **fields, powers=[{"name": name, "kind": kind}])


def pool_of(player, traits):
    now, sheet = player.game.referee().now, player.sheet
    pool = build(now, sheet, terms_in(traits, sheet)).pool
    return pool.size, pool.difficulty


def test_no_entry_is_missing():
    kinds = Counter(entry.kind for entry in ENTRIES)
    assert kinds == {
        **{"rite": 28, "fetish": 29, "charm": 29, "power": 29},
        **{"merit": 30, "flaw": 25, "totem": 19},
    }


def test_no_entry_hides_another():
    keys = Counter(library_key(each.name) for each in (*ENTRIES, *entries_in("gifts")))
    assert [key for key, times in keys.items() if times > 1] == []


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_an_entry_works_from_its_name_alone(game, entry):
    name = entry.name.partition(" (")[0]
    user, other = holder(game, name, entry.kind), game.add("apocalypse").set(lethal=1)
    (power,) = user.sheet.known_powers
    assert (power.plan, power.gm_part) == (entry.plan, entry.gm_part)
    assert power.effect or power.gm_part
    assert entry.targets == "self" or not power.is_always_on
    check_power(power, user.sheet)
    if power.is_always_on:
        user.refused("is always on", Use(name=name))
        return
    asks = power.plan.difficulty and power.plan.difficulty.choices is not None
    use = Use(name=name, difficulty=6 if asks else None)
    step = step_for(user.character, use, None if power.targets == "self" else other.id)
    told = game.run([step], gm=True, dice=Roller(lambda sides: sides))
    assert bool(told.rolls) >= bool(power.pool)
    assert ("For the GM" in told.text) == bool(power.gm_part)
    assert bool(user.sheet.powers) != power.plan.one_use
    for pool, points in power.plan.cost.items():
        paid = user.sheet.damage if pool == "essence" else POOLS[pool] - getattr(user.sheet, pool)
        assert paid == points


@pytest.mark.parametrize(
    ("name", "kind", "form", "traits", "expected"),
    [
        ("Physically Impressive", "merit", "homid", "wits + intimidation", (3, 6)),
        ("Natural Leader", "merit", "homid", "wits + leadership", (4, 6)),
        ("Fair Glabro", "merit", "glabro", "manipulation + appearance", (4, 6)),
        ("Acute Sense", "merit", "homid", "perception", (2, 6)),  # It waits for its button.
        ("Anosmia", "flaw", "lupus", "perception", (2, 6)),
        ("Blind", "flaw", "homid", "dexterity", (2, 8)),
        ("Bear", "totem", "homid", "strength", (3, 6)),
        ("Cockroach", "totem", "homid", "intelligence + computer", (2, 4)),
        ("Exoskeleton", "power", "homid", "strength + stamina", (10, 6)),
        ("Klaive", "fetish", "homid", "gnosis", (4, 6)),
        ("Grand Klaive", "fetish", "homid", "gnosis", (3, 6)),
    ],
)
def test_an_always_on_entry_changes_its_roll(game, name, kind, form, traits, expected):
    assert pool_of(holder(game, name, kind, form=form), traits) == expected


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("Dagger of Retribution", "fetish", (4, 0, "lethal", False)),
        ("D'siah", "fetish", (7, 0, "lethal", False)),
        ("Sun Whip", "fetish", (7, 1, "lethal", False)),
        ("Ironhammer", "fetish", (6, 2, "aggravated", False)),
        ("Klaive", "fetish", (6, 2, "aggravated", True)),
        ("Labrys of Isthmene", "fetish", (7, 4, "aggravated", False)),
        ("Grand Klaive", "fetish", (7, 5, "aggravated", True)),
        ("Jarlhammer", "fetish", (7, 6, "aggravated", True)),
        ("Lashing Tail", "power", (8, 2, "bashing", False)),
    ],
)
def test_a_weapon_comes_with_its_entry(game, name, kind, expected):
    weapons = weapons_of(holder(game, name, kind, form="homid").sheet).values()
    (weapon,) = (each for each in weapons if each.name.lower() == name.lower())
    assert (weapon.difficulty, weapon.dice, weapon.harm, weapon.silver) == expected


@pytest.mark.parametrize(
    ("name", "kind", "face", "outcome"),
    [("Short Fuse", "flaw", 4, "Frenzy"), ("Calm Heart", "merit", 7, "In control")],
)
def test_temper_changes_the_half_moons_difficulty_of_6(game, name, kind, face, outcome):
    mara = holder(game, name, kind, form="homid")
    assert mara.do(Rage(), f"{face} " * 4 + "2").outcome == outcome


def test_huge_size_adds_a_health_level(game):
    assert holder(game, "Huge Size", "merit").sheet.track_length == 8


def test_a_berserker_frenzies_at_will(game):
    mara = holder(game, "Berserker", "merit")
    mara.do(Use(name="Berserker"))
    assert mara.sheet.frenzy


def test_wendigo_gives_rage_past_its_rating(game):
    mara = holder(game, "Wendigo", "totem")
    mara.do(Use(name="Wendigo"))
    assert mara.sheet.rage == 10


def test_five_at_a_rite_lower_its_difficulty(game):
    mara = holder(game, "Rite of Passage", "rite", form="homid", rituals=1)
    assert "For the GM" not in mara.do(Use(name="Passage", helpers=3), "5 5 5").text
    assert "For the GM" in mara.do(Use(name="Passage", helpers=4), "5 5 5").text
