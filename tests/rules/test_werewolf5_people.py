"""5th-edition people who are not Garou, and standard dice pools."""

import pytest

from bot.rules.base.errors import Missing, Refusal
from bot.rules.base.spans import Span
from bot.rules.sheets.effects import LASTING, Change, Effect
from bot.rules.sheets.reading import Reading
from bot.rules.systems.werewolf5.commands import Pool
from bot.rules.systems.werewolf5.dialect import DIALECT
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.weapons import weapons_of
from tests.support.commands import Attack, BurnRage, Control, Frenzy, Rage, Shift, Willpower, Wound
from tests.support.game import Game

POOLS = {"physical_pool": 4, "social_pool": 3, "mental_pool": 2}


@pytest.fixture
def game():
    return Game(steps="auto")


@pytest.fixture
def guard(game):
    return game.add("werewolf5", kind="human", brawl=0, athletics=0, health=6, **POOLS).set(
        firearms=12, awareness=5
    )


def dice(count, face=7):
    return " ".join([str(face)] * count)


def test_a_garou_with_no_auspice_is_asked_for_one_or_for_a_kind():
    with pytest.raises(Missing) as missing:
        Garou5.new({})
    assert missing.value.fields == ("auspice", "kind")


@pytest.mark.parametrize(
    "typed, kind", [("Kinfolk", "kin"), ("mortal", "human"), ("FOMOR", "fomor")]
)
def test_anyone_else_has_no_wolf_to_lose(typed, kind):
    sheet = Garou5.new({"kind": typed})
    assert (sheet.kind, sheet.rage, sheet.states(), sheet.gauges()) == (kind, 0, [], [])
    assert "glory" not in sheet.trait_names()


def test_only_an_exceptional_pool_passes_ten():
    with pytest.raises(Refusal, match="at most 10"):
        Garou5.new({"kind": "human", "brawl": 11})


@pytest.mark.parametrize(
    "action",
    [
        *(Rage(trigger="moon"), Rage(trigger="harano"), BurnRage(use="regenerate"), Frenzy()),
        *(Shift(form="lupus"), Control(goal="harano"), Willpower(use="hauglosk")),
        *(Willpower(use="renown"), Pool(size="3", rage=1)),
    ],
)
def test_what_only_a_garou_can_do_is_refused(guard, action):
    guard.refused("is not a Garou", action)


@pytest.mark.parametrize(
    "size, count",
    {
        **{"physical": 4, "social + 1": 4, "strength + brawl": 4, "wits": 2, "persuasion": 3},
        **{"firearms": 12, "composure + firearms": 12, "wits + awareness": 5, "7": 7},
        **{"wits + drive": 4, "willpower": 4, "strength + stamina": 4},
    }.items(),
)
def test_one_pool_stands_for_the_traits_named(guard, size, count):
    assert f"{count} dice" in guard.do(Pool(size=size), dice(count)).text


@pytest.mark.parametrize("size", ["power", "mental", "strength + brawl", "willpower"])
def test_a_spirit_rolls_its_power(game, size):
    spirit = game.add("werewolf5", kind="spirit", spirit_power=7)
    assert "Power 7" in spirit.do(Pool(size=size), dice(7)).text


@pytest.mark.parametrize(
    "what, on, size, count",
    [
        ("trait", "strength", "strength + brawl", 6),
        ("trait", "physical", "strength + stamina", 6),
        ("dice", "physical", "firearms", 14),
        ("dice", "physical", "social", 3),
    ],
)
def test_an_effect_counts_once(guard, what, on, size, count):
    change = Change(what=what, on=on, amount=2)
    guard.set(effects=[Effect.named("Boon", LASTING[Span.SCENE], changes=(change,))])
    assert f"{count} dice" in guard.do(Pool(size=size), dice(count)).text


def test_a_full_health_track_impairs_shooting(guard):
    assert "10 dice" in guard.set(superficial=6).do(Pool(size="com + firearms"), dice(10)).text


@pytest.mark.parametrize("weapon, silver, taken", [("Knife", False, (0, 3)), ("Bat", True, (2, 0))])
def test_a_blade_is_aggravated_and_silver_is_ordinary(game, guard, weapon, silver, taken):
    kind = "deadly" if weapon == "Knife" else "superficial"
    gear = {"name": weapon, "ability": "melee", "damage": 2, "kind": kind, "silver": silver}
    kai = game.add("werewolf5", gear=[gear])
    game.fight(kai, foes=[guard])
    kai.do(Attack(weapon=weapon, difficulty=1), "7 7", at=guard)
    assert (guard.sheet.superficial, guard.sheet.aggravated) == taken
    assert "Regenerate" not in str(guard.labels) and guard.sheet.rage == 0


def test_a_dodge_is_the_physical_pool(game, guard):
    kai = game.add("werewolf5")
    game.fight(kai, foes=[guard])
    kai.do(Attack(), dice(4), at=guard)
    assert "Physical 4" in guard.press("Dodge", dice(4)).text


def test_natural_weapons():
    assert [*weapons_of(Garou5.new({"kind": "animal"}))] == ["bite", "claw"]
    assert [*weapons_of(Garou5.new({"kind": "fomor"}))] == ["claw", "bite", "punch", "grapple"]


def test_a_human_heals_by_the_session_and_not_by_the_night(game, guard):
    guard.set(superficial=5)
    game.passes("session")
    assert guard.sheet.superficial == 2
    guard.set(superficial=0, aggravated=6)
    game.passes("night")
    assert guard.sheet.aggravated == 6
    guard.do(Wound(amount=1, kind="aggravated"))
    assert guard.sheet.dead


@pytest.mark.parametrize(
    "line, figures, rest",
    [
        ("Standard Dice Pools: Physical 4, Social 3, Mental 2", POOLS, ""),
        ("Physical: 4 / Social: 3 / Mental: 2", POOLS, ""),
        ("Secondary Attributes: Health 6, Willpower 5", {"health": 6, "willpower": 5}, ""),
        ("Exceptional Dice Pools: Animal Ken 12; Lore 5", {"animal_ken": 12}, "Skills: Lore 5"),
        ("General Difficulty: 3 / 2", {"general_difficulty": 3, "lesser_difficulty": 2}, ""),
        ("Standard pools: Social 3 Exceptional pools: Melee 6", {"social_pool": 3, "melee": 6}, ""),
        ("Power 5", {"spirit_power": 5}, ""),
    ],
)
def test_published_lines(line, figures, rest):
    assert DIALECT.figures_in(line) == (figures, rest)


@pytest.mark.parametrize(
    "line",
    [
        *("Willpower 5", "Power: 5 Rings", "Other traits: Lore 2, Power 5", "Physical: Strength 3"),
        *("Concept: General Difficulty: 3/2", "General Difficulty: high"),
    ],
)
def test_other_lines_are_left_alone(line):
    assert DIALECT.figures_in(line) == ({}, line)


@pytest.mark.parametrize(
    "name, values, unread, kind",
    [
        ("Guard", POOLS, [], "human"),
        ("Fomor Thug", POOLS, [], "fomor"),
        ("Ember", {"spirit_power": 5}, [], "spirit"),
        ("Dana", {}, ["Type: Kinfolk"], "kin"),
        ("Werewolf Elder", POOLS, [], None),
        ("Kai", POOLS | {"auspice": "ahroun"}, [], None),
        ("Animal", {}, [], None),
    ],
)
def test_a_guessed_kind_is_told(name, values, unread, kind):
    reading = Reading(name, dict(values), passed_over=unread)
    DIALECT.complete(reading)
    assert reading.values.get("kind") == kind and len(reading.remarks) == bool(kind)
