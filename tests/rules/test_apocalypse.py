"""An Ahroun Homid with Rage 5, Willpower 3, 2 in each Attribute, Brawl 2 and Dodge 2."""

import pytest

from tests.support.commands import (
    Attack,
    BurnRage,
    Control,
    Dodge,
    Frenzy,
    Gnosis,
    Pool,
    Rage,
    Shift,
    Willpower,
    Wound,
)


@pytest.fixture
def ember(game):
    return game.add("apocalypse", "Ember")


@pytest.fixture
def foe(game):
    return game.add("apocalypse", "Foe")


def dice(successes, of):
    return " ".join(["10"] * successes + ["2"] * (of - successes))


@pytest.mark.parametrize(
    ("faces", "options", "outcome"),
    [
        ("6 5 10", {}, "2 successes"),
        ("6 7 8", {"difficulty": 8}, "1 success"),
        ("6 7 1", {}, "1 success"),
        ("6 1 1", {}, "Failure"),
        ("2 3 5", {}, "Failure"),
        ("1 3 5", {}, "Botch"),
        ("1 1 1", {"willpower": True}, "1 success"),
        ("6 1 1", {"willpower": True}, "1 success"),
        ("10 1 2", {"specialty": True}, "1 success"),
        ("0 0 2", {"specialty": True}, "4 successes"),
    ],
)
def test_a_pool(ember, faces, options, outcome):
    assert ember.do(Pool(size=3, **options), faces).outcome == outcome
    assert ember.sheet.willpower == 3 - options.get("willpower", 0)


def test_each_die_is_shown_and_marked(ember):
    assert "7✓ 1✗ 3" in ember.do(Pool(size=3), "7 1 3").text


def test_a_specialty_can_reroll(game, ember):
    game.house["specialty"] = "reroll"
    assert ember.do(Pool(size=2, specialty=True), "10 2 10 7").outcome == "3 successes"


@pytest.mark.parametrize(
    ("moon", "fields", "difficulty"),
    [
        *[(moon, {}, n) for moon, n in (("new", 8), ("crescent", 7), ("half", 6), ("gibbous", 5))],
        ("full", {"auspice": "theurge", "rage": 5}, 4),
        ("full", {}, 3),
        ("half", {"form": "crinos"}, 5),
        ("full", {"form": "crinos"}, 3),
        *[("half", {"rank": rank}, n) for rank, n in ((2, 6), (3, 7), (4, 8), (6, 8))],
    ],
)
def test_the_rage_rolls_difficulty(game, moon, fields, difficulty):
    game.moon = moon
    told = game.add("apocalypse", **fields).do(Rage(), "2 2 2 2 2")
    assert f"at difficulty {difficulty} ({moon} moon" in told.text


@pytest.mark.parametrize(("current", "rolled"), [(1, 5), (7, 7)])
def test_it_rolls_the_higher_rage_and_no_wound_penalty(ember, current, rolled):
    assert f"{rolled} dice" in ember.set(rage=current, lethal=6).do(Frenzy(), dice(0, rolled)).text


@pytest.mark.parametrize(
    ("rank", "successes", "outcome"),
    [
        *[(1, 3, "In control"), (1, 4, "Frenzy"), (4, 4, "Frenzy"), (1, 5, "Frenzy")],
        *[(1, 6, "Thrall of the Wyrm"), (5, 4, "In control"), (5, 5, "Frenzy")],
        *[(6, 5, "In control"), (6, 6, "Thrall of the Wyrm")],
    ],
)
def test_frenzy_by_rank(game, rank, successes, outcome):
    assert (
        game.add("apocalypse", rank=rank, rage=7).do(Rage(), dice(successes, 7)).outcome == outcome
    )


def test_willpower_halts_a_frenzy_at_the_cost_of_the_turn(game, ember):
    game.fight(ember, faces=1)
    ember.do(Rage(), dice(4, 5))
    ember.press("Halt")
    assert (ember.sheet.frenzy, ember.sheet.willpower, ember.labels) == (None, 2, [])
    ember.refused("losing this turn", Attack())
    game.round()
    assert ember.do(Attack(), dice(0, 4)).outcome == "Failure"


def test_the_thrall_cannot_be_halted_but_can_be_rolled_out_of(ember):
    ember.set(rage=6).do(Rage(), dice(6, 6))
    ember.refused("cannot halt", Willpower(use="control"))
    assert ember.do(Control(), "5 5 5").outcome == "Still in frenzy"
    assert ember.do(Control(), "6 5 5").outcome == "Out of frenzy"


def test_a_frenzy_picks_a_target_or_flees(game, ember, foe):
    game.fight(ember, foes=[foe], faces="1 1")
    ember.do(Rage(), dice(4, 5))
    assert ember.do(Attack()).outcome == "Foe"
    ember.press("Fox")
    ember.refused("fleeing", Attack(), at=foe)


@pytest.mark.parametrize(
    ("moon", "auspice", "rage"),
    [
        *[("new", "ahroun", 1), ("crescent", "ahroun", 2), ("half", "ahroun", 3)],
        *[("gibbous", "ahroun", 3), ("full", "theurge", 4), ("crescent", "theurge", 5)],
    ],
)
def test_the_moon_gives_once_a_night(game, moon, auspice, rage):
    game.moon = moon
    garou = game.add("apocalypse", auspice=auspice, rage=5).set(rage=0)
    for _ in range(2):
        garou.do(Rage(trigger="moon"), dice(0, 5))
    assert garou.sheet.rage == rage


def test_other_triggers_pass_permanent_rage_up_to_10(ember):
    for expected in (10, 10):
        ember.set(rage=max(9, ember.sheet.rage)).do(Rage(trigger="taunt"), dice(0, 10))
        assert ember.sheet.rage == expected


@pytest.mark.parametrize(("damage", "penalty"), [*enumerate([0, 0, 1, 1, 2, 2, 5])])
def test_the_health_track(ember, damage, penalty):
    told = ember.set(lethal=damage).do(Pool(size=6), dice(0, 6 - penalty))
    assert f"{6 - penalty} di" in told.text


def test_incapacitated_and_raging_back(ember):
    for harm in ("bashing", "Lethal", "aggravated"):
        ember.do(Wound(amount=2, kind=harm))
    assert ember.sheet.standing
    ember.do(Wound(amount=1))
    ember.refused("Incapacitated", Attack())
    ember.press("Rage to stay active", "8 8 8 7 2")
    assert (ember.sheet.bashing, ember.sheet.lethal, ember.sheet.aggravated) == (0, 2, 2)
    assert ember.sheet.frenzy.kind == "berserk"


@pytest.mark.parametrize(
    ("form", "attributes"),
    [
        ("homid", (2, 2, 2)),
        ("glabro", (4, 2, 4)),
        ("crinos", (6, 3, 5)),
        ("hispo", (5, 4, 5)),
        ("lupus", (3, 4, 4)),
    ],
)
def test_attributes_and_initiative_by_form(game, ember, form, attributes):
    sheet = ember.set(form=form).sheet
    assert tuple(map(sheet.rating, ("strength", "dexterity", "stamina"))) == attributes
    game.fight(ember, faces=7)
    assert ember.character.seat.initiative == attributes[1] + 2 + 7


def test_an_attack_through_dodge_damage_and_soak(ember, foe):
    foe.set(form="glabro")
    ember.set(form="crinos").do(Attack(), dice(4, 5), at=foe)
    foe.press("Dodge", dice(1, 4))
    ember.press("Roll damage", dice(5, 6 + 1 + 2))  # Strength, claws, successes past the first
    foe.press("Soak", dice(1, 4))
    foe.press("Apply 4")
    assert (foe.sheet.aggravated, foe.labels, ember.labels) == (4, ["Join"], [])


def test_a_dodge_can_cancel_the_attack_and_be_typed(ember, foe):
    ember.do(Attack(), dice(2, 4), at=foe)
    assert "Dodged" in foe.do(Dodge(difficulty=8, willpower=True), "8 7 7 7").text
    assert (foe.labels, ember.labels, foe.sheet.willpower) == ([], [], 2)


def test_damage_and_soak_cannot_botch_and_a_plain_weapon_is_never_aggravated(ember, foe):
    ember.set(form="crinos").do(Attack(weapon="plain", damage="2"), dice(1, 3), at=foe)
    foe.press("Take it")
    ember.press("Roll damage", dice(2, 8))
    assert foe.press("Soak", "1 1").outcome == "0 levels"
    foe.press("Apply 2")
    assert foe.sheet.lethal == 2


@pytest.mark.parametrize(
    ("breed", "form", "soaks"),
    [
        ("homid", "homid", True),
        ("lupus", "lupus", True),
        ("homid", "crinos", False),
        ("metis", "crinos", False),
    ],
)
def test_silver_is_soaked_only_in_a_homids_or_lupuss_breed_form(game, ember, breed, form, soaks):
    foe = game.add("apocalypse", breed=breed, form=form)
    ember.do(Attack(weapon="silver"), dice(1, 2), at=foe)
    foe.press("Take it")
    ember.press("Roll damage", dice(2, 2))
    assert foe.labels == (["Soak"] if soaks else ["Apply 2"])


def test_an_extra_attacks_with_typed_figures(game, ember):
    game.add("extra").do(Attack(attack=3, damage="4"), dice(2, 3), at=ember)
    ember.press("Take it", dice(3, 5))
    assert ember.labels == ["Soak"]


def test_shifting_for_rage_or_free_to_the_breed_form(ember):
    ember.do(Shift(form="lupus"))
    ember.do(Shift(form="homid"))
    assert (ember.sheet.rage, ember.sheet.form) == (4, "homid")


@pytest.mark.parametrize(
    ("start", "faces", "form"),
    [
        ("homid", "6 6 5", "crinos"),
        ("homid", "6 5 5", "glabro"),
        ("homid", "5 5 5", "homid"),
        ("glabro", "7 2 2 2 2", "crinos"),
        ("glabro", "6 6 6 6 6", "glabro"),
        ("lupus", "6 2 2 2 2", "hispo"),
    ],
)
def test_shifting_by_a_roll(ember, start, faces, form):
    ember.set(form=start, primal_urge=1).do(Shift(form="crinos", pay="roll"), faces)
    assert (ember.sheet.form, ember.sheet.rage) == (form, 5)


def test_spends_and_the_limits_shared_with_larp(game, ember):
    game.fight(ember.set(lethal=4), faces=1)
    ember.do(BurnRage(use="action", amount=3))
    ember.refused("allows 3", BurnRage(use="action"))
    ember.refused("spent Rage this round", Gnosis(use="gift"))
    ember.do(BurnRage(use="wounds"))
    assert (ember.sheet.rage, ember.sheet.wound_penalty) == (1, 0)
    game.round()
    ember.do(Willpower(use="gift", amount=2))
    assert (ember.sheet.willpower, ember.sheet.wound_penalty) == (1, -2)


@pytest.mark.parametrize(("face", "stuck"), [(7, False), (2, False), (1, True)])
def test_a_botched_sidestep_is_stuck(ember, face, stuck):
    told = ember.do(Gnosis(use="sidestep", difficulty=7), face)
    assert (ember.sheet.stuck, "Steps sideways" in told.text) == (stuck, face == 7)
