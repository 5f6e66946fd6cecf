"""A Galliard with Rage 4, Gnosis 3, Willpower 3 and Primal Urge 1."""

from fractions import Fraction

import pytest

from bot.rules.common.combat import Join, Leave
from bot.rules.common.states import SetState
from bot.rules.dice.dice import Face
from bot.rules.systems.larp import commands
from bot.rules.systems.larp.throws import RockPaperScissors
from tests.support.commands import (
    BurnRage,
    Control,
    Frenzy,
    Gnosis,
    Heal,
    Rage,
    Shift,
    Willpower,
    Wound,
)

SIDESTEP = Gnosis(use="sidestep", difficulty=7)


@pytest.fixture
def garou(game):
    return game.add("larp")


@pytest.mark.parametrize(
    ("breed", "tribe", "gnosis", "willpower", "form"),
    [
        ("homid", "Fianna", 1, 3, "homid"),
        ("metis", "bone gnawer", 3, 4, "crinos"),
        ("lupus", "Children of Gaia", 5, 4, "lupus"),
        ("homid", "Stargazers", 1, 4, "homid"),
        ("homid", "WENDIGO", 1, 4, "homid"),
    ],
)
def test_starting_figures(game, breed, tribe, gnosis, willpower, form):
    sheet = type(game.add("larp").sheet).new({"auspice": "theurge", "breed": breed, "tribe": tribe})
    assert (sheet.rage, sheet.gnosis, sheet.willpower, sheet.form) == (2, gnosis, willpower, form)


def test_both_hands_shown_agree_with_the_result():
    beats = {("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")}
    for result in (1, 2, 3):
        for hand in (1, 2, 3):
            own, _, other, word = (
                RockPaperScissors()
                .show([Face("throw", result), Face("hand", hand)])
                .lower()
                .replace(":", "")
                .split()
            )
            assert word == ("tie" if own == other else "win" if (own, other) in beats else "lose")


def test_the_curse(garou):
    assert "down 4 Social Traits" in garou.do(Rage()).text
    assert "down 2 Social Traits with mortals, except for Intimidation" in garou.set(rage=2).shown


def test_burning_off_takes_an_outburst_and_stops_at_1(garou):
    garou.refused("outburst", BurnRage(use="burnoff", amount=1))
    garou.refused("only down to 1", BurnRage(use="burnoff", amount=4, outburst="wrecks a car"))
    assert "wrecks a car" in garou.do(BurnRage(amount=3, outburst="wrecks a car")).text
    assert garou.sheet.rage == 1
    garou.do(BurnRage(use="gift"))
    assert garou.sheet.rage == 0


@pytest.mark.parametrize(("permanent", "allowed"), [(5, 2), (4, 2), (3, 1), (1, 0)])
def test_extra_actions_up_to_half_of_permanent_rage(game, permanent, allowed):
    garou = game.add("larp", rage=permanent).set(rage=9)
    game.fight(garou)
    for _ in range(2):
        for _ in range(allowed):
            garou.do(BurnRage(use="action"))
        garou.refused(f"allows {allowed}", BurnRage(use="action"))
        game.round()
    assert garou.sheet.rage == 10 - 2 * allowed


RAGE_SPENDS = [BurnRage(use="gift"), BurnRage(use="action"), Shift(form="crinos")]
GNOSIS_USES = [(Gnosis(use="gift"), ""), (SIDESTEP, "win"), (SIDESTEP.replace(spend=True), "")]


@pytest.mark.parametrize("rage", RAGE_SPENDS)
@pytest.mark.parametrize(("gnosis", "throw"), GNOSIS_USES)
def test_no_rage_and_gnosis_in_one_round_in_either_order(game, garou, rage, gnosis, throw):
    game.fight(garou)
    garou.do(gnosis, throw)
    garou.refused("used Gnosis this round", rage)
    game.round()
    garou.do(rage)
    garou.refused("spent Rage this round", gnosis)


def test_outside_a_combat_there_are_no_rounds_to_share(garou):
    garou.do(BurnRage(use="gift"))
    garou.do(Gnosis(use="gift", amount=2))
    assert (garou.sheet.rage, garou.sheet.gnosis) == (3, 1)


def test_entering_combat_gives_one_trait_even_past_permanent(game, garou):
    game.fight(garou)
    garou.do(Leave())
    garou.do(Join())
    garou.do(Rage(trigger="combat"))
    assert garou.sheet.rage == 5


def test_only_the_nights_first_damage_gives_rage(game, garou):
    garou.do(Wound(amount=1))
    garou.do(Wound(amount=2))
    assert (garou.sheet.rage, garou.sheet.damage) == (5, 3)
    game.passes("night")
    garou.do(Wound(amount=1))
    garou.do(Heal(amount=3))
    assert (garou.sheet.rage, garou.sheet.damage) == (6, 1)


@pytest.mark.parametrize(
    ("moon", "auspice", "start", "rage"),
    [
        *[("new", "galliard", 0, 1), ("crescent", "galliard", 0, 2), ("half", "galliard", 0, 3)],
        *[("gibbous", "ahroun", 0, 4), ("full", "galliard", 0, 5), ("new", "ragabash", 0, 8)],
        *[("full", "galliard", 6, 8), ("full", "ahroun", 9, 9)],
    ],
)
def test_the_moon_once_a_night_and_never_past_permanent(game, moon, auspice, start, rage):
    game.moon = moon
    garou = game.add("larp", auspice=auspice, rage=8).set(rage=start)
    garou.do(Rage(trigger="moon"))
    assert garou.sheet.rage == rage
    garou.set(rage=0).do(Rage(trigger="moon"))
    assert garou.sheet.rage == 0


@pytest.mark.parametrize("trigger", ["stress", "humiliation"])
def test_stress_gives_a_trait_and_offers_the_test(garou, trigger):
    garou.do(Rage(trigger=trigger))
    assert (garou.sheet.rage, garou.labels) == (5, ["Frenzy test"])


@pytest.mark.parametrize(
    ("rage", "throw", "frenzy"),
    [(4, "win", False), (4, "tie", True), (3, "tie", False), (3, "lose", True)],
)
def test_the_frenzy_test(garou, rage, throw, frenzy):
    garou.set(rage=rage).do(Frenzy(), throw)
    assert garou.sheet.frenzy == frenzy


@pytest.mark.parametrize(("rage", "chance"), [(4, Fraction(2, 3)), (3, Fraction(1, 3))])
def test_the_chance_of_frenzy_with_willpower_3(garou, rage, chance):
    assert garou.set(rage=rage).odds("frenzy")[0]["Frenzy"] == chance


def test_the_odds_count_the_rage_that_the_trigger_gives(garou):
    assert garou.set(rage=3).odds("frenzy", trigger="stress")[0]["Frenzy"] == Fraction(2, 3)


@pytest.mark.parametrize(("throw", "frenzy"), [("win", False), ("lose", True)])
def test_one_retest_for_1_willpower(garou, throw, frenzy):
    garou.do(Frenzy(), "lose")
    garou.press("Retest", throw)
    assert (garou.sheet.frenzy, garou.sheet.willpower) == (frenzy, 2)
    assert not any(label.startswith("Retest") for label in garou.labels)


def test_the_retest_can_be_typed(garou):
    garou.do(Frenzy(), "lose")
    assert garou.do(Willpower(use="retest"), "win").outcome == "Holds on"


def test_willpower_buys_one_round_of_control(game, garou):
    garou.refused("not in frenzy", Willpower(use="control"))
    game.fight(garou.set(frenzy=True))
    garou.do(Willpower(use="control"))
    garou.refused("already in control", Willpower(use="control"))
    assert "in control this round" in garou.shown
    game.round()
    assert garou.sheet.frenzy and "in control" not in garou.shown


def test_the_same_test_leaves_frenzy(game, garou):
    game.fight(garou.set(frenzy=True))
    assert garou.do(Control(), "tie").outcome == "Still in frenzy"
    garou.refused("once a round", Control())
    game.round()
    garou.do(Control(), "win")
    assert not garou.sheet.frenzy


@pytest.mark.parametrize("provocation", [Frenzy(), Rage(trigger="stress"), Wound(amount=1)])
def test_with_no_willpower_frenzy_takes_no_test(garou, provocation):
    garou.set(willpower=0).do(provocation)
    assert garou.sheet.frenzy and "suggestible" in garou.shown


@pytest.mark.parametrize(
    ("breed", "form"), [("homid", "homid"), ("metis", "crinos"), ("lupus", "lupus")]
)
@pytest.mark.parametrize("recovery", [Willpower(use="regain"), Rage(trigger="moon")])
def test_losing_and_regaining_the_wolf(game, breed, form, recovery):
    garou = game.add("larp", breed=breed, form="hispo").set(rage=1, willpower=1)
    assert "Play your Nature" in garou.do(Willpower(use="taint")).text
    assert garou.sheet.form == "hispo"
    garou.do(BurnRage(use="gift"))
    assert garou.sheet.form == form
    garou.refused("lost the wolf", Shift(form="glabro", pay="primal_urge"))
    garou.do(recovery)
    garou.do(Shift(form="glabro", pay="primal_urge"))
    assert garou.sheet.form == "glabro"


def test_a_primal_urge_level_is_used_until_the_next_session(game, garou):
    garou.do(Shift(form="crinos", pay="Primal Urge"))
    game.passes("night")
    garou.refused("no Primal Urge left", Shift(form="lupus", pay="primal_urge"))
    game.passes("session")
    garou.do(Shift(form="lupus", pay="primal_urge"))
    assert garou.sheet.rage == 4


@pytest.mark.parametrize("use", ["sidestep", "fetish"])
@pytest.mark.parametrize(
    ("difficulty", "silver", "throw", "passes"),
    [(9, 0, "win", True), (3, 0, "tie", True), (4, 0, "tie", False), (3, 1, "tie", False)],
)
def test_a_gnosis_challenge(garou, use, difficulty, silver, throw, passes):
    told = garou.set(silver=silver).do(Gnosis(use=use, difficulty=difficulty), throw)
    assert (told.outcome in ("Steps sideways", "The fetish wakes")) == passes
    assert garou.sheet.gnosis == 3


def test_1_in_9_are_stuck_after_a_failed_sidestep(game, garou):
    throws, stuck = ("win", "tie", "lose"), []
    for first in throws:
        for second in throws:
            garou.set(primal_urge=0, stuck=False).do(SIDESTEP, f"lose {first} {second}")
            stuck += [(first, second)] * garou.sheet.stuck
            game.round()
    assert stuck == [("lose", "lose")]
    garou.refused("stuck", SIDESTEP.replace(spend=True))
    garou.do(SetState(clear="stuck"))
    assert garou.do(SIDESTEP, "win").outcome == "Steps sideways"


def test_the_primal_urge_retest_comes_before_the_simple_tests(garou):
    garou.set(primal_urge=2).do(SIDESTEP, "lose")
    garou.refused("not settled", SIDESTEP)
    garou.press("Retest", "lose lose lose")
    assert (garou.sheet.stuck, garou.sheet.urge_left) == (True, 1)
    assert garou.labels == ["Next round"]


def test_a_retest_can_be_declined(garou):
    garou.do(SIDESTEP, "lose")
    garou.press("Accept", "tie lose")
    assert (garou.sheet.stuck, garou.sheet.urge_left) == (False, 1)


def test_a_fetish_can_be_retested_and_never_sticks(garou):
    garou.do(Gnosis(use="fetish", difficulty=5), "lose")
    assert garou.press("Retest", "lose").outcomes == ["The fetish sleeps"]


@pytest.mark.parametrize("use", ["sidestep", "fetish"])
def test_no_spending_in_the_round_of_a_test(game, garou, use):
    game.fight(garou)
    garou.do(Gnosis(use=use, difficulty=5), "win")
    garou.refused("tested for that this round", Gnosis(use=use, spend=True))
    game.round()
    garou.do(Gnosis(use=use, spend=True))
    assert garou.sheet.gnosis == 2


@pytest.mark.parametrize("empty", [{"gnosis": 0}, {"silver": 3}])
def test_no_challenge_at_0_gnosis(garou, empty):
    garou.set(**empty).refused("has 0", SIDESTEP)


def test_a_bare_sidestep_offers_the_gauntlets(garou):
    offered = garou.refused("Gauntlet", Gnosis(use="sidestep"))
    assert [label[-1] for label in offered[:9]] == list("987655432")


@pytest.mark.parametrize("source", [None, "meditation", "rite", "fetish"])
def test_regaining_gnosis(garou, source):
    garou.set(gnosis=0).do(Gnosis(use="regain", amount=9, source=source))
    assert garou.sheet.gnosis == 3


@pytest.mark.parametrize(
    "use",
    [
        "physical",
        "social",
        "mental",
        "retest",
        "wounds",
        "gift",
        "derangement",
        "ability",
        "death",
        "taint",
    ],
)
def test_each_use_of_willpower_costs_1(garou, use):
    meant = commands.Willpower(use=use, anew=use == "retest")
    garou.set(damage=1).do(meant)
    assert garou.sheet.willpower == 2
    garou.set(willpower=0).refused("has 0", meant)


@pytest.mark.parametrize(
    ("use", "too_soon", "renewed_by"),
    [
        *[(category, "night", "session") for category in ("physical", "social", "mental")],
        ("derangement", "combat", "scene"),
    ],
)
def test_limits_by_session_and_scene(game, garou, use, too_soon, renewed_by):
    garou.do(Willpower(use=use))
    game.passes(too_soon)
    offered = garou.refused(renewed_by, Willpower(use=use))
    assert offered == ["New session"] * (renewed_by == "session")
    game.passes(renewed_by)
    garou.do(Willpower(use=use))
    assert garou.sheet.willpower == 1


def test_ignoring_wounds_lasts_one_round(game, garou):
    game.fight(garou.set(damage=1))
    garou.do(Willpower(use="wounds"))
    assert "ignoring wounds" in garou.shown
    game.round()
    assert "ignoring wounds" not in garou.shown


def test_regaining_willpower_and_the_black_furies_holy_sites(garou):
    garou.set(willpower=0).refused("Black Furies", Willpower(use="regain", source="meditation"))
    for source in ("nature", "gift", "meditation"):
        garou.set(tribe="Black Fury").do(Willpower(use="regain", source=source))
    assert garou.sheet.willpower == 3
