"""ST 10, DX 12, IQ 9, EN 2, with a 1d6 weapon."""

from fractions import Fraction

import pytest

from bot.rules.common.combat import MarkDown
from bot.rules.systems.heroes.sheet import AR
from tests.support.commands import Attack, Berserk, Control, Dodge, Heal, Wound

HIT, MISS = "4 4 4", "4 4 5"


@pytest.fixture
def hrolf(game):
    return game.add("heroes", "Hrolf", ar=2, move=7)


@pytest.fixture
def foe(game):
    return game.add("heroes", "Foe", ar=1)


@pytest.fixture
def focusing(game, hrolf, foe):
    game.house["berserk"] = "advanced"
    game.fight(hrolf, foes=[foe])
    hrolf.do(Berserk())
    return hrolf


def test_a_hit_is_dx_or_less_and_takes_en_then_st_after_ar(hrolf, foe):
    assert hrolf.do(Attack(), MISS, at=foe).outcomes == ["Miss"]
    hrolf.do(Attack(), f"{HIT} 6", at=foe)
    foe.press("Apply 5")
    assert (foe.sheet.en, foe.sheet.st) == (0, 7)
    foe.do(Heal(amount=4))
    assert (foe.sheet.en, foe.sheet.st) == (1, 10)


@pytest.mark.parametrize(("faces", "left"), [(HIT, []), (MISS, ["Apply 2"])])
def test_a_hit_can_be_dodged_once(hrolf, foe, faces, left):
    hrolf.do(Attack(), f"{HIT} 3", at=foe)
    foe.do(Dodge(), faces)
    assert foe.labels == left


@pytest.mark.parametrize("two_foes", [False, True])
def test_a_berserker_has_two_attacks_on_one_foe_or_two(game, hrolf, foe, two_foes):
    other = game.add("extra")
    game.fight(hrolf, foes=[foe, other])
    hrolf.do(Berserk())
    hrolf.do(Attack(), MISS, at=foe)
    hrolf.do(Attack(), MISS, at=other) if two_foes else hrolf.press("Attack again", MISS)
    hrolf.refused("both attacks", Attack(), at=foe)
    foe.do(Attack(), MISS, at=hrolf)
    foe.refused("an attack this turn", Attack(), at=hrolf)


def test_a_berserker_has_no_defense_and_no_ar(hrolf, foe):
    hrolf.do(Berserk())
    foe.do(Attack(), f"{HIT} 4", at=hrolf)
    assert "Apply 4" in hrolf.labels and "Dodge" not in hrolf.labels
    hrolf.refused("no defense", Dodge())


@pytest.mark.parametrize("turn", ["control", "attack", "nothing"])
def test_basic_lasts_until_the_characters_next_turn(game, hrolf, foe, turn):
    game.fight(hrolf, foes=[foe])
    hrolf.do(Berserk())
    hrolf.refused("next turn", Control())
    game.round()
    hrolf.refused("no defense", Dodge())
    if turn == "nothing":
        game.round()
    else:
        hrolf.do(Control()) if turn == "control" else hrolf.do(Attack(), MISS, at=foe)
    assert not hrolf.sheet.berserk and (hrolf.sheet.en, hrolf.sheet.st) == (2, 10)


def test_outside_a_combat_control_ends_a_basic_berserk(hrolf):
    hrolf.do(Berserk())
    hrolf.do(Control())
    assert hrolf.sheet.figure(AR) == 2


def test_the_worked_example_and_its_collapse(game, focusing):
    paid = []
    for faces in (3, "", "", ""):
        game.round(faces)
        paid.append((focusing.sheet.en, focusing.sheet.st))
        assert focusing.sheet.berserk and "move 3" in focusing.shown
    assert paid == [(1, 10), (0, 10), (0, 9), (0, 8)]
    for faces in (2, ""):
        game.round(faces)
        for action in (Attack(), Dodge(), Berserk(), Control()):
            focusing.refused("collapsed", action)
    game.round()
    assert focusing.sheet.states() == [] and focusing.sheet.st == 8


def test_the_turn_of_focus_is_the_whole_turn(game, focusing, foe):
    focusing.refused("focusing", Attack(), at=foe)
    foe.do(Attack(), MISS, at=focusing)
    foe.refused("whole turn", Berserk())


@pytest.mark.parametrize(
    ("misses", "wounds", "damage"), [(0, 0, 2), (1, 0, 3), (0, 1, 3), (1, 2, 3)]
)
def test_being_attacked_or_wounded_in_focus_adds_1_once(
    game, focusing, foe, misses, wounds, damage
):
    for _ in range(misses):
        foe.do(Attack(), MISS, at=focusing)
    for _ in range(wounds):
        focusing.do(Wound(amount=1))
    game.round(1)
    focusing.do(Attack(), f"{HIT} 3", at=foe)
    assert f"Apply {damage}" in foe.labels


def test_an_advanced_berserk_cannot_be_called_off_and_turns_on_friends(game, hrolf, foe):
    game.house["berserk"] = "advanced"
    game.fight(hrolf, game.add("extra", "Friend"), foes=[foe])
    hrolf.do(Berserk())
    game.round(6)
    hrolf.refused("cannot be called off", Control())
    assert hrolf.do(Attack()).outcome == "Foe"
    foe.do(MarkDown())
    told = hrolf.do(Attack())
    assert told.outcome == "Friend" and "closest friend" in told.text


def test_being_knocked_out_ends_it(game, focusing):
    focusing.set(en=0, st=2)
    game.round(6)
    game.round(3)
    assert focusing.sheet.states() == ["collapsed, 3 turns left", "knocked out"]


def test_a_scenes_end_pays_for_the_turns_that_were_left(game, focusing):
    game.round(3)
    game.passes("scene")
    assert (focusing.sheet.en, focusing.sheet.st, focusing.sheet.berserk) == (0, 8, False)


def test_the_iq_rule_takes_a_roll_above_iq_in_place_of_the_focus(game, hrolf):
    game.house["berserk"] = "iq"
    assert hrolf.odds("berserk")[0]["Berserk"] == Fraction(135, 216)
    assert hrolf.do(Berserk(), "3 3 3").outcome == "Keeps their head"
    hrolf.do(Berserk(), "3 3 4 1")
    assert (hrolf.sheet.turns, hrolf.sheet.en) == (2, 1)


def test_a_change_of_rule_does_not_reach_a_combat_or_a_berserk_under_way(game, focusing, foe):
    game.house["berserk"] = "basic"
    assert foe.do(Berserk()).outcome == "Focusing"
    game.round("1 1")
    assert focusing.sheet.turns == 2
