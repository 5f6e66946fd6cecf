"""5th-edition dice, pools and rerolls."""

from fractions import Fraction

import icepool
import pytest

from bot.rules.base.errors import Question, Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.forecast import Case
from bot.rules.engine.play import Step
from bot.rules.systems.werewolf5.dice import RagePool, Result
from tests.support.commands import AddGear, AddPower, BurnRage, Frenzy, Pool, Use


@pytest.fixture
def kai(game):
    """Every Attribute is 2, so that Health is 5 and Willpower 4."""
    return game.add("werewolf5", rage=2)


def dice_in(player, size, **options):
    """How many dice the pool has, and how many of them are Rage."""
    odds, case = (
        RULEBOOK.forecasts_for(player.sheet)["pool"],
        Case(player.game.referee(), player.character),
    )
    (chart,) = odds.charts(case, odds.query(size=size, **options))
    return tuple(int(word) for word in chart.title.split() if word.isdigit())[:2]


@pytest.mark.parametrize(
    "faces, rage, difficulty, harm, outcome",
    [
        ("3 7 9 2 6", 2, 3, False, "Win: 3 successes"),
        ("10 4 10", 1, 4, False, "Critical win: 4 successes"),
        ("8 9 6 2 2", 2, 2, False, "Failure: a Brutal outcome, with 3 successes"),
        ("8 9 6 2 2", 2, 2, True, "Win: 7 successes, with a Brutal outcome, margin 5"),
        ("4 5 3", 1, 1, False, "Total failure: 0 successes"),
        ("1 1 6 5", 0, 2, False, "Failure: 1 success"),
        ("10 10 10", 0, 1, False, "Critical win: 5 successes, margin 4"),
        ("10 10 10 10", 2, 9, False, "Failure: 8 successes"),
        ("1 2 1 2", 4, 4, True, "Win: 4 successes, with a Brutal outcome"),
        ("1 2 6 7", 2, 2, False, "Win: 2 successes"),
    ],
)
def test_what_the_dice_come_to(kai, faces, rage, difficulty, harm, outcome):
    kai.set(rage=rage)
    pool = Pool(size=len(faces.split()), difficulty=difficulty, harm=harm)
    assert kai.do(pool, faces).outcome == outcome


@pytest.mark.parametrize("size, rage", [(1, 0), (1, 1), (4, 2), (5, 5), (9, 3), (14, 5)])
@pytest.mark.parametrize("harm", [False, True])
def test_the_odds_against_icepool(size, rage, harm):
    def die(is_rage):
        return icepool.d10.map(lambda n: icepool.Vector((n >= 6, n == 10, is_rage and n <= 2)) * 1)

    def result(hits, tens, low):
        return str(Result(hits + 2 * (tens // 2) + 4 * (harm and low > 1), tens > 1, low > 1))

    expected = sum([die(True)] * rage + [die(False)] * (size - rage), icepool.Vector((0, 0, 0)))
    expected = expected.map(result, star=True)
    ours = {str(r): Fraction(w, 10**size) for r, w in RagePool(size, rage, harm).weights().items()}
    assert ours == {outcome: expected.probability(outcome) for outcome in expected.outcomes()}


def test_the_odds_of_each_outcome(kai):
    # Two Rage dice: both are 1 or 2 in 4 ways, both 10 in 1, and neither succeeds in 25.
    (odds,) = kai.odds("pool", size="2", difficulty=2)
    hundredths = {label: chance * 100 for label, chance in odds.items()}
    assert hundredths == {
        **{"Critical win": 1, "Win": 24, "Failure": 50, "Total failure": 25},
        "Brutal outcome": 4,
    }
    assert kai.odds("frenzy") == [{"Holds on": Fraction(11, 16), "Frenzy": Fraction(5, 16)}]
    assert kai.odds("shift")[0]["Loses the wolf"] == Fraction(1, 4)


def test_what_makes_up_a_pool(kai):
    assert dice_in(kai, "str + brawl") == (4, 2)
    assert dice_in(kai, "str + brawl", specialty=True) == (5, 2)
    assert dice_in(kai, "occult") == (1, 1)
    assert dice_in(kai.set(willpower_superficial=1), "willpower") == (3, 0)
    assert dice_in(kai.set(glory=3, disgrace="glory"), "wits + glory") == (4, 2)
    kai.do(AddGear(name="military armour"))
    assert dice_in(kai, "dex + athletics") == (3, 2)


@pytest.mark.parametrize(
    "form, pool, circumstance, dice",
    [
        ("homid", "str", None, 2),
        ("glabro", "str", None, 4),
        ("glabro", "cha+3", None, 3),
        ("glabro", "cha+3", "kin", 5),
        ("glabro", "cha+intimidation", None, 2),
        ("crinos", "dex+athletics", None, 8),
        ("crinos", "cha+intimidation", None, 2),
        ("crinos", "wits+occult", None, 2),
        ("hispo", "sta", None, 4),
        ("hispo", "dex+stealth+3", None, 3),
        ("lupus", "wits+awareness", None, 2),
        ("lupus", "wits+awareness", "wolf", 4),
    ],
)
def test_each_form_s_dice(kai, form, pool, circumstance, dice):
    told = kai.set(form=form).do(Pool(size=pool, circumstance=circumstance), "5 " * dice)
    assert len(told.rolls[0].faces) == dice


def test_what_a_form_cannot_do(kai):
    kai.set(form="crinos")
    for pool in ("dex+stealth", "cha+persuasion"):
        assert kai.do(Pool(size=pool)).outcome == "Failure"
    assert "Only wolves and Garou" in kai.set(form="hispo").do(Pool(size="cha"), "6 6").text


def test_a_full_track_is_impaired(kai):
    kai.set(superficial=5)
    assert [dice_in(kai, pool)[0] for pool in ("str+3", "cha+3", "wits+3")] == [3, 5, 5]
    kai.set(superficial=0, willpower_superficial=4)
    assert [dice_in(kai, pool)[0] for pool in ("str+3", "cha+3", "wits+3")] == [5, 3, 3]


def test_a_frenzy_ignores_wounds_and_resists_mental_powers(kai):
    kai.set(form="crinos", frenzy=True, superficial=9)
    assert dice_in(kai, "str")[0] == 6
    assert len(kai.do(Pool(size="resolve", circumstance="mind"), "5 " * 5).rolls[0].faces) == 5


def test_a_brutal_outcome_offers_to_be_harm(kai):
    kai.do(Pool(size=5, difficulty=2), "8 9 6 2 2")
    assert kai.labels == ["To harm: +4"]
    assert "Win: 7 successes" in kai.press("To harm").outcome


def test_one_press_rerolls_three_failures_once(kai):
    kai.do(Pool(size=7, difficulty=3), "1 2 3 4 9 5 9")
    assert kai.press("Reroll 3 failures", "6 6 6").outcome.startswith("Win: 5 successes")
    assert kai.sheet.willpower_superficial == 1 and not kai.labels


def choices(kai):
    with pytest.raises(Question) as asked:
        kai.press("Choose dice")
    assert asked.value.most == 3
    return {button.label: button.action for button in asked.value.buttons}


def test_a_rage_die_stays_one_and_a_brutal_die_stays_put(game, kai):
    kai.do(Pool(size=4), "1 7 2 4")
    offered = choices(kai)
    assert offered.keys() == {"1", "7", "4, a Rage die"} and not kai.sheet.willpower_superficial
    both = offered["1"].together_with([offered["4, a Rage die"]])
    assert "Brutal outcome" in kai.do(both, "9 1").outcome
    assert kai.labels == ["To harm: +4"]
    kai.press("To harm")
    assert not kai.labels


def test_a_choice_of_dice_is_for_its_own_roll(game, kai):
    kai.do(Pool(size=3), "3 4 5")
    stale = choices(kai)["3"]
    kai.do(Pool(size=3), "4 4 5")
    with pytest.raises(Refusal, match="settled"):
        game.run([Step(who=kai.id, action=stale)])


def test_where_there_is_no_reroll(kai):
    for action, faces in (
        (BurnRage(), "9"),
        (Pool(size="willpower"), "2 2 2 2"),
        (Frenzy(), "9 9 2 2"),
    ):
        kai.do(action, faces)
        assert not kai.labels
    kai.set(form="crinos", frenzy=True).do(Pool(size=3), "3 4 5")
    assert not [label for label in kai.labels if "Reroll" in label or "Choose" in label]


def test_a_power_pays_in_checks_or_in_willpower_alone(kai):
    kai.do(AddPower(name="Stare", cost="1 willpower"))
    assert not kai.do(Use(name="Stare")).rolls
    assert (kai.sheet.rage, kai.sheet.willpower_superficial) == (2, 1)
    kai.do(AddPower(name="Leap", cost="1 rage check"))
    kai.do(Use(name="Leap"), "5")
    assert kai.sheet.rage == 1


def test_a_reroll_makes_a_failed_power_take_hold(kai):
    kai.do(AddPower(name="Might", pool="str", difficulty=2, effect="+1 strength per success"))
    kai.do(Use(name="Might"), "3 6")
    assert kai.sheet.rating("strength") == 2
    kai.press("Reroll 1 failure", "7")
    assert kai.sheet.rating("strength") == 4


def test_a_rite_s_helpers_add_rage_dice_and_trained_ones_ordinary_dice_too(kai):
    kai.do(AddPower(name="Moot", kind="rite", pool="wits+1"))
    told = kai.do(Use(name="Moot", helpers=2, trained=1), "6 6 3 4 5 7")
    assert "6✓ 6✓ · Rage dice 3 4 5 7✓" in told.text


def test_no_gift_or_rite_in_frenzy_or_without_the_wolf(kai):
    kai.do(AddPower(name="Stare", cost="1 willpower"))
    kai.do(AddPower(name="Moot", kind="rite"))
    for name in ("Stare", "Moot"):
        kai.set(rage=0).refused("lost the wolf", Use(name=name))
    kai.set(rage=5, form="crinos", frenzy=True).refused("in frenzy", Use(name="Stare"))
