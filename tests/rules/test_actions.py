"""Actions, defences, conditions and guns in the Apocalypse, worked from the sourced facts."""

import pytest

from bot.rules.common.states import SetState
from bot.rules.common.turns import EndTurn, GiveOrders, left_to_use, whose_turn
from bot.rules.sheets.conditions import HELD, KNOCKED_DOWN, BreakFree, StandUp
from bot.rules.systems.apocalypse.sheet import InFrenzy
from tests.support.commands import Typed
from tests.support.game import Game


def attack(**options):
    return Typed("attack", options)


def hits(dice):
    """One success, whatever the difficulty."""
    return "10" + " 2" * (dice - 1)


def misses(dice):
    return "2 " * dice


@pytest.fixture
def game():
    return Game(defence="action")


@pytest.fixture
def pair(game):
    """Each attacks with Dexterity 3 + Brawl 3, and dodges with Dexterity 3 + Athletics 2."""
    traits = {"dexterity": 3, "brawl": 3, "athletics": 2, "firearms": 2, "rage": 4}
    mara, rolf = game.add("apocalypse", "Mara", **traits), game.add("apocalypse", "Rolf", **traits)
    game.fight(mara, foes=[rolf], faces="9 1")
    return mara, rolf


def strike(attacker, target, **options):
    attacker.do(attack(**options), hits(6), at=target)


def impose(player, state):
    player.do(SetState(impose=state), gm=True)


def test_a_defence_takes_your_action_and_each_further_one_loses_a_die(pair):
    mara, rolf = pair
    strike(mara, rolf)
    assert rolf.labels == ["Dodge (your action)", "Block (your action)", "Take it"]
    assert "5 dice" in rolf.press("Dodge", hits(5)).text
    for label, dice in (("Dodge (−1 die)", 4), ("Dodge (−2 dice)", 3)):
        strike(mara, rolf, extra=True)
        assert f"{dice} dice" in rolf.press(label, hits(dice)).text
    assert (rolf.sheet.rage, rolf.sheet.willpower) == (4, 3)
    assert rolf.refused("no action left", attack(), at=mara) == ["Attack (1 Rage)"]


def test_the_next_round_gives_the_action_back(game, pair):
    mara, rolf = pair
    strike(mara, rolf)
    rolf.press("Dodge", hits(5))
    game.round()
    strike(mara, rolf)
    assert "5 dice" in rolf.press("Dodge (your action)", hits(5)).text


def test_someone_who_has_acted_defends_with_rage(pair):
    mara, rolf = pair
    mara.do(attack(), misses(6), at=rolf)
    strike(rolf, mara)
    mara.press("Dodge (1 Rage)", hits(5))
    assert mara.sheet.rage == 3


@pytest.mark.parametrize("state", [{"rage": 0}, {"frenzy": InFrenzy(kind="berserk")}])
def test_with_no_defence_to_make_the_blow_lands_with_no_press(game, pair, state):
    mara, rolf = pair
    game.house["steps"] = "auto"
    mara.do(attack(), misses(6), at=rolf)
    mara.set(**state)
    # A punch is Strength 2, and the soak is Stamina 2.
    rolf.do(attack(), hits(6) + " 7 7 2 2", at=mara)
    assert mara.sheet.bashing == 2


def test_a_standing_order_spends_no_rage_and_needs_no_press(game, pair):
    mara, rolf = pair
    game.house["steps"] = "auto"
    mara.do(GiveOrders(defence="dodge"))
    mara.do(attack(), misses(6), at=rolf)
    rolf.do(attack(), hits(6) + " 7 7 2 2", at=mara)
    assert (mara.sheet.rage, mara.sheet.bashing) == (4, 2)


def test_a_split_never_rolls_more_than_the_smallest_pool(pair):
    mara, rolf = pair
    assert "3 dice" in mara.do(attack(split=2), misses(3), at=rolf).text
    assert left_to_use(mara.character) == ["1 share left"]
    strike(rolf, mara)
    assert "2 dice" in mara.press("Dodge (a share)", hits(2)).text  # The dodge's pool is 5.
    assert mara.sheet.rage == 4


def test_two_attacks_can_share_an_action_but_rage_and_frenzy_cannot(pair):
    mara, rolf = pair
    mara.refused("cannot be split", attack(split=2, extra=True), at=rolf)
    mara.refused("cannot be split 7 ways", attack(split=7), at=rolf)
    for options in ({"split": 2}, {}):
        assert "3 dice" in mara.do(attack(**options), misses(3), at=rolf).text
    mara.refused("no action left", attack(), at=rolf)
    rolf.set(frenzy=InFrenzy(kind="berserk")).refused("in frenzy", attack(split=2), at=mara)


def test_the_turn_passes_someone_who_spent_it_defending_and_cannot_buy_another(game, pair):
    mara, rolf = pair
    strike(mara, rolf)
    rolf.press("Dodge", hits(5))
    mara.do(EndTurn())
    assert whose_turn([*game.cast.values()]) == rolf.character
    rolf.set(rage=0)
    assert whose_turn([*game.cast.values()]) is None


def test_with_the_house_rule_a_defence_is_free(game, pair):
    mara, rolf = pair
    game.house["defence"] = "free"
    for _ in range(2):
        strike(mara, rolf)
        assert rolf.labels[0] == "Dodge"
        assert "5 dice" in rolf.press("Dodge", hits(5)).text


def test_a_held_extra_cannot_shoot_and_must_win_to_break_free(game, pair):
    mara, _ = pair
    trooper = game.add("extra", attack=4, damage="7")
    game.fight(foes=[trooper])
    mara.do(attack(weapon="hold"), hits(5), at=trooper)
    assert trooper.refused("is Held", attack(), at=mara) == ["Break free"]
    trooper.do(attack(weapon="break free"), f"{hits(4)} {hits(5)}", at=mara)
    assert HELD.affects(trooper.sheet)
    trooper.refused("no action left", BreakFree(), at=mara)
    game.round()
    trooper.do(BreakFree(), f"{hits(4)} {misses(5)}", at=mara)
    assert not HELD.affects(trooper.sheet)


def test_a_hold_ends_when_the_holder_falls(game, pair):
    mara, rolf = pair
    mara.do(attack(weapon="hold"), hits(5), at=rolf)
    rolf.press("Take it")
    mara.set(lethal=7)
    game.round()
    assert not HELD.affects(rolf.sheet)


@pytest.mark.parametrize(
    ("state", "difficulty", "defences"),
    [
        ("held", 6, []),
        ("pinned", 4, []),
        ("knocked down", 4, ["Dodge (your action)", "Block (your action)"]),
        ("stunned", 4, []),
        ("blinded", 6, []),
    ],
)
def test_a_condition_exposes_its_holder(pair, state, difficulty, defences):
    mara, rolf = pair
    impose(rolf, state)
    assert f"at difficulty {difficulty}" in mara.do(attack(), hits(6), at=rolf).text
    assert rolf.labels == [*defences, "Take it"]


def test_a_condition_hinders_its_holder(pair):
    mara, rolf = pair
    mara.set(gear=[{"name": "Sword", "ability": "melee"}])
    for state in ("disarmed", "lamed", "blinded"):
        impose(mara, state)
    mara.refused("while Disarmed", attack(weapon="sword"), at=rolf)
    mara.refused("Lamed", attack(weapon="tackle"), at=rolf)
    assert "at difficulty 8" in mara.do(attack(), misses(6), at=rolf).text


def test_standing_up_is_dexterity_and_athletics_at_4(game, pair):
    mara, _ = pair
    impose(mara, "knocked down")
    mara.do(attack(weapon="stand up"), "3 3 3 3 3")
    assert KNOCKED_DOWN.affects(mara.sheet)
    game.round()
    mara.do(StandUp(), "4 3 3 3 3")
    assert not KNOCKED_DOWN.affects(mara.sheet)


@pytest.mark.parametrize(
    ("options", "dice", "difficulty"),
    [
        ({}, 5, 6),
        ({"fire": "burst"}, 8, 7),
        ({"fire": "auto"}, 15, 8),
        ({"position": "flank"}, 5, 5),
        ({"position": "rear", "fire": "burst"}, 8, 5),
    ],
)
def test_ways_of_firing_and_position(pair, options, dice, difficulty):
    mara, rolf = pair
    told = mara.do(attack(weapon="assault rifle", **options), misses(dice), at=rolf).text
    assert f"{dice} dice" in told and f"at difficulty {difficulty}" in told


def test_full_auto_empties_the_gun_and_only_an_automatic_has_it(game, pair):
    mara, rolf = pair
    mara.refused("Only an automatic", attack(weapon="rifle", fire="burst"), at=rolf)
    mara.do(attack(weapon="smg", fire="auto"), misses(15), at=rolf)
    game.round()
    assert mara.refused("is empty", attack(weapon="smg"), at=rolf) == ["Reload"]
    mara.do(attack(weapon="reload"))
    game.round()
    assert "5 dice" in mara.do(attack(weapon="smg"), misses(5), at=rolf).text


def test_aiming_adds_a_die_a_turn_up_to_perception(game, pair):
    mara, rolf = pair
    mara.set(gear=[{"name": "Rifle", "ability": "firearms", "damage": 8}])
    for _ in range(2):
        mara.do(attack(weapon="aim"))
        game.round()
    mara.refused("Perception", attack(weapon="aim"))
    for dice in (7, 5):
        assert f"{dice} dice" in mara.do(attack(weapon="rifle"), misses(dice), at=rolf).text
        game.round()


@pytest.mark.parametrize(("claws", "dice"), [("1", 7), ("2", 8)])
def test_a_table_chooses_what_claws_add(game, pair, claws, dice):
    mara, _ = pair
    game.house["claws"] = claws
    mara.set(form="crinos").do(attack(weapon="claw", target="a door"), hits(7))
    assert f"{dice} dice" in mara.press("Roll damage", misses(dice)).text


@pytest.mark.parametrize("system", ["apocalypse", "werewolf5"])
def test_an_npc_attacks_with_its_best_weapon_until_the_gm_chooses(game, system):
    gun = {"name": "Rifle", "ability": "firearms", "damage": 4}
    gun["kind"] = "lethal" if system == "apocalypse" else "deadly"
    fomor = game.add(system, kind="fomor", firearms=4, brawl=0, gear=[gun])
    game.cast[fomor.id] = fomor.character.replace(npc=True)
    assert "Rifle" in fomor.do(attack(target="a door"), misses(6), gm=True).text
    fomor.do(attack(target="a door", weapon="punch"), misses(2), gm=True)
    assert "Punch" in fomor.do(attack(target="a door"), misses(2), gm=True).text


def test_a_hold_in_the_5th_edition_is_broken_by_an_opposed_roll(game):
    kai, ash = (game.add("werewolf5", rage=0, brawl=0) for _ in range(2))
    game.fight(kai, foes=[ash])
    kai.do(attack(weapon="grapple"), "7 7", at=ash)
    ash.press("Take it")
    ash.refused("is Held", attack(), at=kai)
    ash.do(BreakFree(), "7 2 7 2", at=kai)
    assert not HELD.affects(ash.sheet)


def test_a_blow_from_an_earlier_round_is_answered_before_attacking(game, pair):
    mara, rolf = pair
    strike(mara, rolf)
    game.round()
    rolf.refused("must first answer", attack(), at=mara)
    rolf.press("Take it")
    assert "6 dice" in rolf.do(attack(), misses(6), at=mara).text


def test_a_card_after_a_defence_keeps_the_rage_for_its_action(pair):
    mara, rolf = pair
    rolf.set(hand=[{"name": "Body Blow", "ability": "brawl"}])
    strike(mara, rolf)
    rolf.press("Dodge", hits(5))
    rolf.refused("/burnrage", Typed("card", {"name": "Body Blow"}), at=mara)
    rolf.do(Typed("burnrage", {"use": "action"}))
    rolf.do(Typed("card", {"name": "Body Blow"}), at=mara)
    assert rolf.sheet.rage == 2


def test_a_condition_from_the_gm_lasts_as_long_as_usual(game, pair):
    thug = game.add("extra", attack=4)
    game.fight(foes=[thug])
    impose(thug, "stunned")
    for stunned in (True, False):
        game.round()
        assert thug.sheet.loses_turn == stunned
