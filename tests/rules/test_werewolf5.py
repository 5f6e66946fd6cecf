"""5th-edition Rage, forms, frenzy, tracks and conflict."""

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.awards import Award
from bot.rules.common.turns import GiveOrders
from bot.rules.systems.werewolf5.gear import LISTED
from tests.support.commands import (
    AddGear,
    Attack,
    BurnRage,
    Control,
    Dodge,
    Frenzy,
    Heal,
    Rage,
    Shift,
    Willpower,
    Wound,
)
from tests.support.game import Game


@pytest.fixture
def game():
    return Game(steps="auto")


@pytest.fixture
def kai(game):
    """Every Attribute is 2, and so are Brawl and Athletics. Health is 5, Willpower 4, Rage 3."""
    return game.add("werewolf5", "Kai")


@pytest.fixture
def rival(game, kai):
    rival = game.add("werewolf5", "Rival")
    game.fight(kai, foes=[rival])
    return rival


def health(player):
    return player.sheet.superficial, player.sheet.aggravated


def will(player):
    return player.sheet.willpower_superficial, player.sheet.willpower_aggravated


# The sheet


def test_a_new_sheet():
    model = RULEBOOK.playable["werewolf5"].sheet
    sheet = model.new({"auspice": "theurge", "stamina": 4, "composure": 3, "resolve": 2})
    assert sheet.rage == 1 and [boxes.size for boxes in sheet.boxes()] == [7, 5]
    assert [len(group) for group in sheet.groups.values()] == [3, 3, 3, 27, 3]
    assert not {"gnosis", "breed", "rank"} & sheet.editable().keys()
    with pytest.raises(Refusal, match="rage"):
        model.new({"auspice": "theurge", "rage": 6})


def test_renown_has_five_dots(kai):
    kai.do(Award(glory=9, xp=3), gm=True)
    assert (kai.sheet.glory, kai.sheet.xp) == (5, 3)


# Rage


@pytest.mark.parametrize("faces, left", [("5", 2), ("6", 3), ("1 9 5", 1)])
def test_a_rage_check(kai, faces, left):
    kai.do(BurnRage(amount=len(faces.split())), faces)
    assert kai.sheet.rage == left


def test_the_howl_gives_rage_once_a_night(game, kai):
    kai.do(Rage(trigger="moon"))
    kai.refused("once a night", Rage(trigger="moon"))
    game.passes("night")
    kai.do(Rage(trigger="moon"))
    assert kai.sheet.rage == 5


def test_rage_past_five_is_willpower_damage(kai):
    kai.do(Rage(trigger="provocation", amount=4))
    assert (kai.sheet.rage, will(kai)) == (5, (2, 0))


def test_only_a_fight_s_first_wound_gives_rage(kai, rival):
    for _ in range(2):
        kai.do(Wound(amount=1))
    assert kai.sheet.rage == 4


def test_the_lost_wolf(kai):
    kai.set(rage=1, form="hispo").do(BurnRage(), "3")
    assert kai.sheet.form == "homid" and "lost the wolf" in kai.shown
    for action in (BurnRage(), Shift(form="glabro"), Rage(), Frenzy()):
        assert kai.refused("lost the wolf", action) == ["Howl at the moon"]
    kai.do(Shift(form="lupus"))
    kai.do(Rage(trigger="moon"))
    assert kai.sheet.rage == 1


# Forms


@pytest.mark.parametrize(
    "form, faces", [("glabro", "1"), ("crinos", "1 1"), ("hispo", "1"), ("lupus", "")]
)
def test_each_form_s_checks(kai, form, faces):
    kai.do(Shift(form=form), faces)
    assert (kai.sheet.form, kai.sheet.rage) == (form, 3 - len(faces.split()))


def test_a_shift_that_empties_rage_fails(kai):
    kai.set(rage=2).do(Shift(form="crinos"), "1 1")
    assert (kai.sheet.form, kai.sheet.rage) == ("homid", 0)


def test_leaving_crinos(kai):
    kai.set(form="crinos", superficial=7)
    assert kai.sheet.boxes()[0].size == 9
    kai.do(Shift(form="homid"))
    assert (kai.sheet.rage, health(kai)) == (1, (3, 2))


def test_keeping_a_form_into_a_new_scene(game, kai):
    kai.set(form="hispo")
    game.passes("scene")
    kai.press("Keep Hispo", "2")
    assert (kai.sheet.form, kai.sheet.rage, kai.labels) == ("hispo", 2, [])
    game.passes("scene")
    game.passes("scene")
    assert kai.sheet.form == "homid"


def test_crinos_costs_a_willpower_a_turn_or_frenzy(game, kai, rival):
    kai.set(form="crinos")
    game.round()
    kai.press("Pay 1 Willpower")
    game.round()
    assert will(kai) == (1, 0) and not kai.sheet.frenzy
    game.round()
    assert will(kai) == (1, 0) and kai.sheet.frenzy


@pytest.mark.parametrize(
    "order, paid, frenzy", [("halt", 1, False), ("berserk", 0, True), ("fox", 0, False)]
)
def test_an_order_answers_the_upkeep(game, kai, rival, order, paid, frenzy):
    game.cast[kai.id] = kai.character.replace(orders=kai.character.orders.replace(frenzy=order))
    kai.set(form="crinos")
    game.round()
    assert (will(kai)[0], kai.sheet.frenzy) == (paid, frenzy)


def test_a_kill_waives_the_upkeep_once(game, kai):
    thug = game.add("extra", health=3)
    game.fight(kai.set(form="crinos"), foes=[thug])
    kai.do(Attack(), "6 " * 8, at=thug)
    assert "kill pays" in game.round().text and not kai.labels
    game.round()
    assert "Pay 1 Willpower" in kai.labels


@pytest.mark.parametrize("form, healed", [("glabro", 1), ("crinos", 2), ("hispo", 1)])
def test_regeneration(game, kai, rival, form, healed):
    kai.set(form=form, superficial=3, aggravated=1).do(BurnRage(use="regenerate"), "1")
    assert (health(kai), kai.sheet.rage) == ((3 - healed, 1), 2)
    kai.refused("once a round", BurnRage(use="aggravated"))
    game.round()
    kai.do(BurnRage(use="aggravated"), "6 6")
    assert health(kai) == (3 - healed, 0)


@pytest.mark.parametrize("form", ["homid", "lupus"])
def test_the_natural_forms_neither_regenerate_nor_fear_silver_s_touch(kai, form):
    kai.set(form=form, superficial=1).refused("does not regenerate", BurnRage(use="regenerate"))
    kai.refused("does nothing", Rage(trigger="silver"))


# Frenzy


def test_the_test_is_undamaged_willpower_at_two_or_three_in_crinos(kai):
    kai.set(willpower_superficial=1)
    assert "Holds on" in kai.do(Frenzy(), "6 6 1").text
    kai.set(form="crinos").do(Frenzy(), "6 6 1")
    assert (kai.sheet.frenzy, kai.sheet.rage) == (True, 5)


def test_a_frenzy_takes_crinos_with_the_usual_checks(kai):
    kai.do(Frenzy(), "1 1 1 6  2 9")
    assert (kai.sheet.form, kai.sheet.rage) == ("crinos", 4)
    kai.refused("stays in Crinos", Shift(form="homid"))
    kai.refused("cannot defend", Dodge())


def test_a_frenzy_goes_for_attackers_first(game, kai):
    first, second = (game.add("extra", name, attack=1) for name in ("First", "Second"))
    game.fight(kai.set(form="crinos", frenzy=True), foes=[first, second])
    second.do(Attack(), "6", at=kai)
    assert health(kai) == (1, 0) and kai.do(Attack()).outcome == "Second"


def test_the_way_out(game, kai, rival):
    kai.set(form="crinos", frenzy=True).refused("while an enemy stands", Control())
    rival.set(aggravated=5)
    kai.do(Control(), "6 1 1 1")
    kai.refused("once a round", Control())
    game.round()
    kai.press("Leave frenzy", "6 6 1 1")
    assert (kai.sheet.frenzy, kai.sheet.rage, kai.sheet.form) == (False, 0, "homid")


def test_a_frenzy_ends_with_the_rage_or_the_scene(game, kai):
    kai.set(form="crinos", frenzy=True, rage=1).do(BurnRage(), "1")
    assert not kai.sheet.frenzy
    kai.set(form="crinos", frenzy=True, rage=4)
    game.passes("scene")
    assert (kai.sheet.frenzy, kai.sheet.rage, kai.sheet.form) == (False, 0, "homid")


# Tracks and silver


@pytest.mark.parametrize(
    "options, marked",
    [
        ({"amount": 3}, (2, 0)),
        ({"amount": 3, "kind": "lethal"}, (2, 0)),
        ({"amount": 3, "kind": "aggravated"}, (0, 3)),
        ({"amount": 3, "kind": "fire"}, (0, 3)),
        ({"amount": 3, "silver": True}, (0, 3)),
        ({"amount": 14}, (3, 2)),
    ],
)
def test_a_wound(kai, options, marked):
    kai.do(Wound(**options))
    assert health(kai) == marked


def test_spent_willpower_is_not_halved_and_overflows(kai):
    kai.do(Willpower(use="gift", amount=5))
    assert will(kai) == (3, 1) and "Willpower Impaired" in kai.shown
    kai.refused("no room", Willpower(use="gift", amount=4))
    kai.do(Heal(amount=2, kind="willpower_superficial"))
    assert will(kai) == (1, 1)


def test_incapacitated_rest_and_death(game, kai):
    kai.do(Wound(amount=5, kind="aggravated"))
    kai.refused("Incapacitated", Attack())
    game.passes("night")
    assert health(kai) == (0, 4) and kai.sheet.standing
    kai.do(Wound(amount=1, kind="aggravated"))
    kai.do(Wound(amount=1, kind="aggravated"))
    assert not kai.sheet.dead
    kai.do(Wound(amount=1, kind="fire"))
    assert kai.sheet.dead


def test_silver_gives_rage(kai, rival):
    kai.set(form="glabro", rage=1).do(Rage(trigger="silver"))
    assert (health(kai), kai.sheet.rage) == ((0, 1), 2)
    kai.do(Wound(amount=2, silver=True))
    assert kai.sheet.rage == 5  # 2 for the silver, and 1 for the first wound


@pytest.mark.parametrize("ban_broken, left", [(False, 1), (True, 3)])
def test_a_session_restores_willpower(game, kai, ban_broken, left):
    kai.set(composure=3, willpower_superficial=4, willpower_aggravated=1, ban_broken=ban_broken)
    game.passes("session")
    assert will(kai) == (left, 1) and not kai.sheet.ban_broken


def test_living_up_to_renown_heals_once_a_session(kai):
    kai.set(willpower_aggravated=2).do(Willpower(use="renown"))
    kai.refused("once a session", Willpower(use="renown"))
    assert will(kai) == (0, 1)


# Harano and Hauglosk


def test_the_tests_roll_both_tracks_at_two(kai):
    kai.do(Control(goal="harano"), "9")
    kai.set(hauglosk=2).do(Control(goal="hauglosk"), "6 6 1")
    assert (kai.sheet.harano, kai.sheet.hauglosk) == (1, 2)
    kai.set(hauglosk=4).do(Control(goal="hauglosk"), "6 1 1 1 1")
    assert "lost to Hauglosk" in kai.shown


def test_a_box_buys_rage_or_willpower_once_a_session(kai):
    kai.set(rage=0, willpower_superficial=2, willpower_aggravated=1).do(Rage(trigger="harano"))
    kai.do(Willpower(use="hauglosk"))
    assert (kai.sheet.rage, will(kai), kai.sheet.harano, kai.sheet.hauglosk) == (5, (0, 0), 1, 1)
    kai.set(rage=1).refused("once a session", Rage(trigger="harano"))


def test_a_touchstone_does_one_thing_a_scene(game, kai):
    kai.set(harano=1, willpower_aggravated=1)
    for action in (Control(goal="calm"), Willpower(use="touchstone"), Control(goal="to_hauglosk")):
        kai.do(action)
        kai.refused("once a scene", Control(goal="calm"))
        game.passes("scene")
    assert (kai.sheet.rage, will(kai), kai.sheet.harano, kai.sheet.hauglosk) == (2, (0, 0), 0, 1)


# Conflict


def test_the_winner_deals_the_margin_and_the_weapon(kai, rival):
    kai.set(form="hispo").do(Attack(), "6 " * 6, at=rival)
    rival.press("Dodge", "6 6 6 6")
    assert (health(kai), health(rival)) == ((0, 0), (0, 3))


def test_claws_are_aggravated_except_to_werewolves(game, kai):
    wolf, man = game.add("werewolf5"), game.add("extra", attack=1)
    game.fight(kai.set(form="crinos"), foes=[wolf, man])
    kai.do(Attack(), "6 " * 8, at=wolf)
    wolf.press("Dodge", "6 6 6 6")
    kai.do(Attack(), "6 " * 9, at=man)
    assert (health(wolf), man.sheet.taken) == ((4, 0), 10)  # 4 + 3, halved; 7 + 3


def test_a_dodge_deals_nothing_and_each_further_attacker_costs_a_die(game, kai):
    first, second = (game.add("extra", attack=1) for _ in range(2))
    game.fight(kai, foes=[first, second])
    for attacker, dice in ((first, 4), (first, 4), (second, 3)):
        attacker.do(Attack(), "6", at=kai)
        assert "Misses" in kai.press("Dodge", "6 " * dice).text
    assert health(kai) == (0, 0) and not first.sheet.taken


@pytest.mark.parametrize("modifier, wounds", [(0, [(1, 0), (1, 0)]), (3, [(2, 0), (0, 0)])])
def test_fighting_back_and_ties(kai, rival, modifier, wounds):
    kai.do(Attack(), "6 6 6 6", at=rival)
    rival.do(Dodge(how="fight", modifier=modifier), "6 " * (4 + modifier))
    assert [health(kai), health(rival)] == wounds


def test_an_attack_is_to_harm_and_a_dodge_is_not(kai, rival):
    kai.do(Attack(), "6 6 1 2", at=rival)
    rival.press("Dodge", "9 9 1 1")
    assert health(rival) == (3, 0)  # 6 against none, halved


def test_each_side_may_reroll_with_both_rolls_on_the_table(kai, rival):
    kai.do(Attack(), "6 3 3 3", at=rival)
    assert "Behind by 1" in rival.press("Dodge", "6 6 3 3").text
    kai.press("Reroll 3 failures", "6 6 6")
    assert rival.labels == ["Keep", "Reroll 2 failures (1 Willpower)", "Choose dice"]
    rival.press("Keep")
    assert (will(kai), will(rival), health(rival)) == ((1, 0), (0, 0), (1, 0))


def test_a_standing_order_defends_and_spends_nothing(kai, rival):
    rival.do(GiveOrders(defence="dodge"))
    kai.do(Attack(), "6 6 6 6  6 3 3 3", at=rival)
    assert (health(rival), will(rival)) == ((2, 0), (0, 0))


def test_a_split_pool(kai, rival):
    assert len(kai.do(Attack(split=2), "6 6", at=rival).rolls[0].faces) == 2


def test_a_grapple_holds_and_then_hurts(kai, rival):
    kai.do(Attack(weapon="grapple"), "6 6 6 6", at=rival)
    rival.press("Take it")
    assert "Held" in rival.shown and health(rival) == (0, 0)
    kai.do(Attack(weapon="grapple"), "6 6 6 6", at=rival)  # They have no defence to choose now.
    assert "Held" in rival.shown and health(rival) == (2, 0)


def test_the_listed_weapons_and_armour():
    damage = {"improvisedweapon": 0, "knuckles": 1, "bat": 2, "knife": 2, "smallpistol": 2}
    damage |= {"sword": 3, "9mm": 3, "rifle": 3, "magnum": 4, "shotgun": 4, "hugeblade": 4}
    armour = {"leather": 2, "ballisticcloth": 2, "kevlar": 4, "militaryarmour": 6}
    assert {name: LISTED[name].damage for name in damage} == damage
    assert {name: LISTED[name].soak for name in armour} == armour


@pytest.mark.parametrize(
    "weapon, wounds", [("silver knife", (1, 2)), ("silver small pistol", (0, 4))]
)
def test_armour_makes_aggravated_superficial(kai, rival, weapon, wounds):
    gun = "pistol" in weapon
    kai.do(AddGear(name=weapon, damage=2), gm=True)
    rival.do(AddGear(name="leather"), gm=True)
    kai.do(Attack(weapon=weapon), "6 6", at=rival)
    assert ("Fight back" in rival.labels) != gun
    rival.press("Take it")
    assert health(rival) == wounds


def test_melee_under_way_goes_before_shots_and_those_before_the_rest(game, kai, rival):
    idle = game.add("werewolf5")
    kai.do(Attack(target="a wall"), "6 6 6 6")
    rival.do(Attack(weapon="rifle", target="a wall"), "6 6")
    game.round()
    assert kai.sheet.place_in_order > rival.sheet.place_in_order > idle.sheet.place_in_order


def test_damage_crosses_to_and_from_the_older_edition(game, kai):
    elder = game.add("apocalypse", stamina=5)
    game.fight(kai.set(form="hispo"), foes=[elder], faces="5")
    kai.do(Attack(difficulty=5), "6 " * 6, at=elder)
    assert elder.sheet.aggravated == 2
    elder.do(Attack(weapon="punch"), "6 2 2 2  6", at=kai)
    assert health(kai) == (1, 0)


def test_no_order_pays_in_aggravated_willpower(game, kai, rival):
    kai.do(GiveOrders(frenzy="halt"))
    kai.set(form="crinos", willpower_superficial=4)
    game.round()
    assert will(kai) == (4, 0) and "Pay 1 Willpower, Aggravated" in kai.labels


def test_leaving_frenzy_takes_a_round_even_outside_a_combat(kai):
    kai.set(form="crinos", frenzy=True).do(Control(), "1 1 1 1")
    assert kai.refused("once a round", Control()) == ["Next round"]
