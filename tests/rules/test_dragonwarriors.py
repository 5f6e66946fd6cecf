"""Rank 8, Intelligence 10, ATTACK 21, DEFENCE 14, 15 HP, with a sword."""

from fractions import Fraction

import pytest

from bot.rules.common.combat import MarkDown
from bot.rules.common.states import SetState
from bot.rules.systems.dragonwarriors.gear import weapon_named
from tests.support.commands import Attack, Berserk, Control, Heal, Terror, Wound


@pytest.fixture
def ulfa(game):
    return game.add("dragonwarriors", "Ulfa", magical_defence=6)


@pytest.fixture
def raging(ulfa):
    ulfa.do(Berserk(trade=8), 10)
    return ulfa


@pytest.mark.parametrize(
    ("face", "bonus", "berserk"), [(10, 0, True), (9, 0, False), (7, 3, True), (6, 3, False)]
)
def test_summoning_takes_intelligence_or_more(ulfa, face, bonus, berserk):
    ulfa.do(Berserk(bonus=bonus, trade=2), face)
    assert (ulfa.sheet.berserk, ulfa.sheet.trade) == (berserk, 2 * berserk)


def test_once_a_turn_and_once_for_each_wound_with_its_damage(game, ulfa):
    game.fight(ulfa)
    ulfa.do(Berserk(), 1)
    ulfa.refused("once a round", Berserk())
    ulfa.do(Wound(amount=3))
    ulfa.do(Wound(amount=4))
    assert ulfa.press("Rage", 6).outcome == "The rage does not come"
    assert ulfa.do(Berserk(), 6).outcome == "Berserk"
    assert "Rage" not in ulfa.labels


def test_the_worked_example(ulfa):
    ulfa.do(Berserk(trade=8, aggressive=2), 15)
    assert ulfa.sheet.in_force() == ["ATTACK 31", "DEFENCE 0"]
    assert "falls at −8 HP" in ulfa.shown


@pytest.mark.parametrize(
    ("defence", "action", "why"),
    [
        (14, Berserk(trade=9), "at most 8"),
        (5, Berserk(trade=6), "at most 5"),
        (14, Berserk(trade=8, aggressive=3), "at most 2"),
        (14, Berserk(trade=7, aggressive=1), "make the full trade before"),
        (14, Berserk(aggressive=5), "at most 4"),
    ],
)
def test_limits_on_the_trade(ulfa, defence, action, why):
    ulfa.set(defence=defence).refused(why, action)


def test_the_trade_rises_once_a_round_before_attacking_and_never_falls(game, ulfa):
    game.fight(ulfa)
    ulfa.do(Berserk(trade=2), 15)
    game.round()
    ulfa.refused("cannot be lowered", Berserk(trade=1))
    ulfa.do(Berserk(trade=4))
    ulfa.refused("once a round", Berserk(trade=5))
    game.round()
    ulfa.do(Attack(defence=30), 20)
    ulfa.refused("before attacking", Berserk(trade=5))
    assert ulfa.sheet.in_force() == ["ATTACK 25", "DEFENCE 10"]


def test_three_for_one_is_chosen_each_round(game, raging):
    raging.do(Berserk(aggressive=2))
    raging.do(Berserk(aggressive=1))
    assert raging.sheet.in_force() == ["ATTACK 30", "DEFENCE 3"]
    game.round()
    assert raging.sheet.in_force() == ["ATTACK 29", "DEFENCE 6"]


def test_the_aggressive_style_needs_no_rage(ulfa):
    ulfa.do(Berserk(aggressive=4))
    assert not ulfa.sheet.berserk and ulfa.sheet.in_force() == ["ATTACK 25", "DEFENCE 2"]


@pytest.mark.parametrize(("face", "berserk"), [(10, False), (11, True)])
def test_snapping_out_takes_intelligence_or_less(raging, face, berserk):
    raging.do(Control(), face)
    assert (raging.sheet.berserk, raging.sheet.attack_now) == (berserk, 29 if berserk else 21)


def test_snapping_out_is_tried_once_at_the_start_of_a_round(game, raging):
    game.fight(raging)
    raging.do(Control(), 20)
    raging.refused("once a round", Control())
    game.round()
    raging.do(Attack(defence=5), 20)
    raging.refused("before attacking", Control())


def test_enemies_then_friends_then_a_forced_roll(game, raging):
    friend, orc = game.add("extra", "Friend"), game.add("extra", "Orc")
    game.fight(raging, friend, foes=[orc])
    assert raging.do(Attack()).outcome == "Orc"
    orc.do(MarkDown())
    assert raging.do(Attack()).outcome == "Friend"
    friend.do(MarkDown())
    assert not any(event.roll for event in game.round().events)
    assert raging.press("No one left", 11, gm=True).outcome == "Still berserk"
    assert game.round(10).outcome == "Snaps out of it"


@pytest.mark.parametrize(
    ("rank", "ranked", "chance"), [(2, False, 60), (2, True, 40), (7, False, 10)]
)
def test_terror(raging, rank, ranked, chance):
    raging.do(Berserk(aggressive=2))  # which must not count
    assert raging.do(Terror(rank=rank, ranked=ranked), chance).outcome == "Flees in terror"
    assert raging.do(Terror(rank=rank, ranked=ranked), chance + 1).outcome == "Stands firm"


def test_a_ranked_opponent_of_half_the_rank_is_unaffected(raging):
    assert "0% chance" in raging.do(Terror(rank=4, ranked=True)).text


def test_mind_control_morale_and_fright(raging):
    raging.do(Berserk(aggressive=2))
    assert "MAGICAL DEFENCE 14 against mind control" in raging.shown
    assert "Rank 16 for morale and fright" in raging.shown


@pytest.mark.parametrize(
    ("defence", "faces", "outcomes"),
    [
        (10, "11 4", ["Hit", "Through the armour"]),
        (10, "11 3", ["Hit", "Stopped by the armour"]),
        (10, "12", ["Miss"]),
        (30, "1", ["Critical hit"]),
        (0, "20", ["Miss"]),
    ],
)
def test_hit_and_bypass(ulfa, defence, faces, outcomes):
    assert ulfa.do(Attack(defence=defence, armour=3), faces).outcomes == outcomes


def test_a_berserker_does_1_more_damage_with_bypass_unchanged(game, raging):
    knight = game.add("dragonwarriors", armour="Chain", defence=12)
    raging.do(Attack(), "17 4", at=knight)
    assert knight.labels == []
    raging.do(Attack(), "17 5", at=knight)
    knight.press("Apply 5")
    assert knight.sheet.hp == 10 and "Apply 5" not in knight.labels


def test_an_attack_meets_the_defence_in_force(game, raging):
    orc = game.add("extra", attack=13)
    assert orc.do(Attack(), 8, at=raging).outcome == "Miss"
    orc.do(Attack(weapon="battleaxe"), "7 1", at=raging)
    assert "Apply 6" in raging.labels


@pytest.mark.parametrize(
    ("name", "die", "damage"),
    [
        *[("Sword", "d8", 4), ("short sword", "d8", 3), ("two handed sword", "d10", 5)],
        *[("halberd", "d10", 5), ("battle-axe", "d8", 6), ("mace", "d6", 4), ("flail", "d6", 4)],
        *[("morningstar", "d6", 5), ("spear", "2d4", 4), ("staff", "d6", 3), ("dagger", "d4", 3)],
        *[("cudgel", "d3", 3), ("D8+1, 5", "d8+1", 5)],
    ],
)
def test_weapons(name, die, damage):
    weapon = weapon_named(weapon_named(name).name)
    assert (str(weapon.bypass), weapon.damage) == (die, damage)


def test_armour(game):
    names = ("padded", "leather", "ring mail", "chainmail", "Plate", "2")
    assert [game.add("dragonwarriors", armour=n).sheet.armour for n in names] == [1, 2, 3, 4, 5, 2]


@pytest.mark.parametrize(
    ("trade", "hp", "standing", "dead"),
    [
        (8, -7, True, False),
        (8, -8, False, True),
        (2, -1, True, False),
        (2, -2, False, False),
        (0, 0, False, False),
    ],
)
def test_a_berserker_falls_at_minus_the_bonus(ulfa, trade, hp, standing, dead):
    ulfa.do(Berserk(trade=trade), 15)
    ulfa.do(Wound(amount=15 - hp))
    assert (ulfa.sheet.standing, ulfa.sheet.berserk, ulfa.sheet.dead) == (standing, standing, dead)


@pytest.mark.parametrize(("hp", "state"), [(0, "unconscious"), (-2, "unconscious"), (-3, "dead")])
def test_without_the_rage(ulfa, hp, state):
    ulfa.do(Wound(amount=15 - hp))
    ulfa.refused(state, Berserk())


def test_death_on_snapping_out_is_warned_of_and_healing_first_prevents_it(game, raging):
    assert "will die" in raging.do(Wound(amount=18)).text and "will die" in raging.shown
    doomed = game.cast
    assert raging.refused("is death", Control()) == ["Snap out and die"]
    game.round()
    raging.press("Snap out and die", 1)
    assert raging.sheet.dead
    raging.refused("dead", Heal(amount=5))
    game.cast = doomed
    raging.do(Heal(amount=1))
    raging.do(Control(), 1)
    assert raging.sheet.states() == ["unconscious"]


def test_the_gm_can_undo_a_death(ulfa):
    ulfa.do(Wound(amount=30))
    ulfa.do(SetState(clear="dead"))
    assert (ulfa.sheet.dead, ulfa.sheet.hp) == (False, -2)


def test_odds_against_a_count_of_the_faces(ulfa):
    def hits(needed):
        return Fraction(sum(n == 1 or (n <= needed and n != 20) for n in range(1, 21)), 20)

    assert ulfa.odds("berserk", modifier=2)[0]["Berserk"] == Fraction(13, 20)
    expected = [(hits(21 + n - 12), hits(15 - 14 + n)) for n in range(9)]
    expected += [(hits(29 + n - 12), hits(15 - 6 + 3 * n)) for n in (1, 2)]
    assert list(ulfa.odds("trade", attack=15, defence=12)[0].values()) == expected
