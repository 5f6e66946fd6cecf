"""Doing things late, twice, while down, or to the wrong person."""

import pytest

from bot.rules.common.combat import Join, Leave, MarkDown
from bot.rules.common.editing import Edit
from bot.rules.common.states import SetState
from bot.rules.systems.apocalypse.cards.spreadsheet import built_in
from tests.support.commands import (
    Attack,
    Berserk,
    BurnRage,
    Control,
    Dodge,
    Frenzy,
    Gnosis,
    Heal,
    Learn,
    PlayCard,
    Pool,
    Rage,
    Shift,
    Willpower,
    Wound,
)
from tests.support.game import Game

CALM, FAILURE, NEAR = 80, 22, 55  # Blue Mountain's d100, at +40


def garou(game, *cards, **fields):
    player = game.add("apocalypse", **{"brawl": 5, "rage": 8} | fields)
    for card in cards:
        player.do(Learn(card=card))
    return player


def berserk_wolf(game):
    wolf = game.add("bluemountain")
    wolf.do(SetState(impose="berserk"))
    return wolf


# Someone who is down does not act


def test_an_unconscious_werewolf_gains_no_rage_and_can_only_remain_active(game):
    wolf = game.add("bluemountain", hp=10).set(hp=-30, rage=2, roused=True)
    game.fight(wolf)
    game.round()
    assert (wolf.sheet.rage, wolf.sheet.frenzy) == (2, None)
    for action in (BurnRage(use="action"), Shift(form="crinos"), Rage(), Attack()):
        assert wolf.refused("Remain active", action) == ["Remain active (1 Rage)"]


@pytest.mark.parametrize(
    "action",
    [Shift(form="crinos"), Frenzy(), Gnosis(use="sidestep", difficulty=6), Pool(size=7), Attack()],
)
def test_an_incapacitated_garou_can_only_rage_to_stay_active(game, action):
    assert garou(game, bashing=7).refused("Incapacitated", action) == ["Rage to stay active"]


@pytest.mark.parametrize("system", ["apocalypse", "bluemountain", "dragonwarriors", "heroes"])
def test_someone_marked_down_cannot_attack(game, system):
    player = game.add(system)
    game.fight(player, faces="5" if system == "apocalypse" else "")
    player.do(MarkDown())
    player.refused("/combat down", Attack())


def test_a_collapse_survives_a_knockout_and_healing(game):
    hero = game.add("heroes")
    hero.do(SetState(impose="collapse", rounds=4))
    hero.do(Wound(amount=99))
    hero.do(Heal(amount=1))
    hero.refused("collapsed for 4", Attack())


# No point is paid, or gained, for nothing


def test_a_card_at_no_one_asks_who(game):
    player, hunters = garou(game, "Swipe"), [game.add("extra", f"Hunter {n}") for n in (1, 2)]
    game.fight(player, foes=hunters, faces="5")
    assert player.refused("At whom", PlayCard(name="Swipe"))[:2] == ["Hunter 1", "Hunter 2"]


def test_no_willpower_is_taken_to_dodge_what_cannot_be_dodged(game):
    card = next(card for card in built_in().values() if not card.dodgeable and not card.form)
    attacker, victim = garou(game, card.name, melee=5, kailindo=5), garou(game)
    attacker.do(PlayCard(name=card.name), at=victim)
    victim.refused("cannot be dodged", Dodge(willpower=True))


@pytest.mark.parametrize("system, harm", [("apocalypse", "lethal"), ("larp", "damage")])
def test_wounds_are_ignored_only_if_there_are_some_and_only_once(game, system, harm):
    player = game.add(system)
    player.refused("no wound penalty", Willpower(use="wounds"))
    player.set(**{harm: 3}).do(Willpower(use="wounds"))
    player.refused("already ignoring", Willpower(use="wounds"))
    assert player.sheet.willpower == 2 and "Next round" in player.labels


def test_an_extra_action_that_a_card_rules_out_costs_nothing(game):
    player, foe = garou(game, "Swipe"), game.add("extra")
    game.fight(player, foes=[foe], faces="5")
    player.do(BurnRage(use="action"))
    player.do(PlayCard(name="Swipe"), at=foe)
    assert player.sheet.rage == 7  # the card's 1 alone
    player.refused("played a card", BurnRage(use="action"))


def test_a_larp_combat_gives_one_rage_however_it_is_entered(game):
    player = game.add("larp")
    player.do(Rage(trigger="combat"))
    game.fight(player)
    assert player.sheet.rage == 4 + 1


def test_the_order_of_two_triggers_does_not_matter():
    players = [Game().add("larp").set(rage=3) for _ in range(2)]
    players[0].do(Rage(trigger="stress", also="moon"))
    players[1].do(Rage(trigger="moon", also="stress"))
    assert [player.sheet.rage for player in players] == [5, 5]


@pytest.mark.parametrize("in_combat", [True, False])
def test_a_lost_larp_test_is_not_tried_again_for_free_that_round(game, in_combat):
    player = game.add("larp")
    if in_combat:
        game.fight(player)
    fetish = Gnosis(use="fetish", difficulty=6)
    player.do(fetish, "lose")
    player.refused("failed that test", fetish)
    player.do(Frenzy(), "lose")
    player.refused("once a round", Control())
    game.round()
    assert player.do(Control(), "win").outcome == "Out of frenzy"


def test_frenzy_after_the_rounds_recheck_says_so_and_offers_a_new_roll(game):
    wolf = game.add("bluemountain")
    game.fight(wolf)
    wolf.do(Rage(), NEAR)
    game.round(NEAR)
    assert wolf.refused("has made this round's check", Frenzy()) == ["New Rage roll"]


def test_defence_given_up_stays_given_up_when_the_rage_comes(game):
    barbarian = game.add("dragonwarriors")
    game.fight(barbarian)
    barbarian.do(Berserk(aggressive=4))
    barbarian.do(Attack(defence=5), 20)
    barbarian.do(Berserk(), 20)
    assert barbarian.sheet.berserk and barbarian.sheet.defence_now == 14 - 12


def test_a_typed_berserk_after_a_wound_adds_its_damage(game):
    barbarian = game.add("dragonwarriors")
    barbarian.do(Wound(amount=4))
    assert barbarian.do(Berserk(), 6).outcome == "Berserk"  # 6 + 4 reaches Intelligence 10
    assert "Rage" not in barbarian.labels


def test_aggressive_in_a_rage_is_said_to_last_the_round(game):
    barbarian = game.add("dragonwarriors").set(berserk=True, trade=8)
    assert "3 for 1 lasts for this round" in barbarian.do(Berserk(aggressive=1)).text


def test_a_failed_dodge_is_not_made_again(game):
    attacker, victim = game.add("heroes"), game.add("heroes")
    game.fight(attacker, foes=[victim])
    attacker.do(Attack(), "1 1 1 4", at=victim)
    victim.do(Dodge(), "6 6 6")
    assert victim.refused("dodge", Dodge()) == ["Dodge another attack"]


# Friends stay friends


def test_a_berserk_blow_at_someone_with_no_sheet_asks_if_they_are_an_enemy(game):
    wolf = berserk_wolf(game)
    assert wolf.refused("an enemy?", Attack(target="a child")) == [
        "An enemy",
        "A friend or bystander",
    ]


# An effect runs from when it was caused


def card_fight(game, card):
    attacker, victim = garou(game, card, melee=5, kailindo=5, form="crinos"), garou(game, stamina=6)
    game.fight(attacker, foes=[victim], faces="5 5")
    attacker.do(PlayCard(name=card), at=victim)
    return victim


def test_a_card_taken_a_round_late_costs_its_die_in_that_round(game):
    victim = card_fight(game, "Kneecapper")
    game.round()
    victim.press("Take it")
    assert "this round (Kneecapper)" in victim.shown
    game.round()
    assert "Kneecapper" not in victim.shown


def test_a_card_taken_after_its_combat_costs_no_dice(game):
    victim = card_fight(game, "Broken Limb")
    game.passes("combat")
    victim.press("Take it")
    assert victim.sheet.damage and not victim.sheet.effects


def test_until_healed_follows_its_own_wound(game):
    card = next(c for c in built_in().values() if c.lasts == "until healed" and c.damage)
    victim = card_fight(game, card.name).set(bashing=3)
    victim.press("Take it")
    assert "has healed" not in victim.do(Heal(amount=3, kind="bashing")).text
    assert "has healed" in victim.do(Heal(amount=9)).text


# A waiting choice says what it is, stays true, and can be declined


def test_with_two_blows_waiting_dodge_asks_which(game):
    victim, first, second = (game.add("heroes", name) for name in ("Hild", "Orc", "Troll"))
    game.fight(victim, foes=[first, second])
    for attacker in (first, second):
        attacker.do(Attack(), "1 1 1 4", at=victim)
    assert victim.refused("Which", Dodge()) == [
        "Orc's attack #2",
        "Troll's attack #3",
        "Something else",
    ]


def test_a_blow_left_from_the_last_combat_lapses_with_the_next(game):
    victim = card_fight(game, "Swipe")
    game.passes("combat")
    game.fight(victim, faces="5")
    assert not victim.labels


@pytest.mark.parametrize("settle", ["No damage", "typed", "combat"])
def test_a_blue_mountain_blow_is_settled_once(game, settle):
    wolf, victim = game.add("bluemountain"), game.add("extra")
    game.fight(wolf, foes=[victim])
    wolf.do(Attack(damage="10"), at=victim)
    if settle == "typed":
        victim.do(Wound(amount=6))
    elif settle == "combat":
        game.passes("combat")
    else:
        victim.press(settle)
    assert "Apply 10" not in victim.labels
    assert victim.sheet.taken == (6 if settle == "typed" else 0)


def test_snap_out_says_when_it_has_become_fatal_and_what_would_save_them(game):
    barbarian = game.add("dragonwarriors").set(berserk=True, trade=8)
    game.round()
    assert "Snap out" in barbarian.labels
    assert "3 HP more" in barbarian.do(Wound(amount=20)).text  # from −5 to −2
    assert "Snap out and die" in barbarian.labels and "Snap out" not in barbarian.labels


def test_rage_to_stay_active_is_not_offered_after_its_one_use(game):
    player = garou(game, rage=2)
    player.do(Wound(amount=7, kind="bashing"))
    player.press("Rage to stay active", "2 2")
    player.do(Wound(amount=1))
    assert "Rage to stay active" not in player.labels


def test_halt_is_offered_for_as_long_as_its_command_works(game):
    player = garou(game, rage=4)
    player.do(Rage(), "9 9 9 9")
    player.press("Berserk")
    game.round()
    player.press("Halt")
    assert not player.sheet.frenzy


def test_a_cards_dice_are_shown_when_it_is_learnt_and_played(game):
    player, foe = garou(game, melee=5, kailindo=5), game.add("extra")
    assert "die for the target next round" in player.do(Learn(card="Kneecapper")).text
    assert "die for the target next round" in player.do(PlayCard(name="Kneecapper"), at=foe).text


# No dead ends


def test_with_every_foe_down_the_gm_is_offered_the_roll_that_ends_a_frenzy(game):
    wolf, foe = berserk_wolf(game), game.add("extra")
    game.fight(wolf, foes=[foe])
    foe.do(MarkDown())
    game.round()
    wolf.press("Control roll to end it", CALM, gm=True)
    assert not wolf.sheet.frenzy


def test_a_blunders_flight_points_to_the_gm_and_not_to_a_round(game):
    wolf = game.add("bluemountain")
    wolf.do(Rage(modifier=-200), 50)
    wolf.press("Fox", "1 1 1 1 1", gm=True)
    assert wolf.refused("until a GM ends it", Rage()) == ["End the flight"]


def test_the_thrall_has_a_next_step(game):
    player = garou(game, rage=6)
    player.do(Rage(), "9 9 9 9 9 9")
    assert "Roll to leave frenzy" in player.labels


@pytest.mark.parametrize(
    "system, state",
    [
        ("heroes", "collapse"),
        ("bluemountain", "fox"),
        ("bluemountain", "ignoring_wounds"),
        ("apocalypse", "turn_lost"),
        ("larp", "control"),
    ],
)
def test_each_timer_outside_a_combat_has_a_button(game, system, state):
    player = game.add(system)
    player.do(SetState(impose=state, rounds=2))
    assert "Next round" in player.labels


# Smaller


@pytest.mark.parametrize("tribe", ["The Bone Gnawers", "bone gnawer", "Bone Knawers"])
def test_a_tribe_is_known_however_it_is_spelt(game, tribe):
    assert game.add("apocalypse", tribe=tribe).sheet.willpower == 4


def test_leaving_a_combat_escapes_neither_its_limits_nor_the_gms_word(game):
    player, wolf = game.add("larp"), berserk_wolf(game)
    game.fight(player, wolf)
    for each in (player, wolf):
        each.do(Leave())
    player.do(Rage(trigger="combat"))
    assert player.sheet.rage == 4 + 1
    wolf.refused("only a GM", Control(goal="end"))


def test_combat_rage_is_gained_once_before_joining_too(game):
    player = game.add("larp")
    for _ in range(3):
        player.do(Rage(trigger="combat"))
    assert player.sheet.rage == 4 + 1


def test_a_retest_of_nothing_is_queried(game):
    game.add("larp").set(frenzy=True).refused("another challenge", Willpower(use="retest"))


def test_a_typed_shift_takes_a_frenzys_free_choice_of_form(game):
    wolf = berserk_wolf(game)
    wolf.do(Shift(form="hispo"))
    assert (wolf.sheet.form, wolf.sheet.rage) == ("hispo", 5)


def test_a_typed_berserk_uses_the_worst_wound(game):
    barbarian = game.add("dragonwarriors")
    for amount in (1, 9):
        barbarian.do(Wound(amount=amount))
    assert barbarian.do(Berserk(), 1).outcome == "Berserk"


def test_a_blow_from_before_the_focus_earns_no_bonus():
    game = Game(berserk="advanced")
    hero, orc = game.add("heroes"), game.add("heroes")
    orc.do(Attack(), "1 1 1 2", at=hero)
    hero.do(Berserk())
    hero.press("Apply")
    assert not hero.sheet.provoked


def test_a_berserker_cannot_change_side_to_escape_the_control_roll(game):
    wolf = berserk_wolf(game)
    game.fight(wolf)
    wolf.refused("only a GM", Join(side="foes"))


def test_buttons_outlast_a_fall_and_a_scene(game):
    wolf = game.add("bluemountain", hp=10)
    wolf.do(Rage(), NEAR)
    wolf.do(Wound(amount=20))
    game.round()
    wolf.do(Heal(amount=20))
    assert "Check again" in wolf.labels
    wolf.do(Wound(amount=20))
    game.passes("scene")
    assert wolf.labels == ["Remain active (1 Rage)"]


def test_a_gnosis_roll_needs_no_current_gnosis(game):
    player = garou(game, gnosis=2).set(gnosis=0)
    assert player.do(Gnosis(use="fetish", difficulty=6), "6 7").outcome == "2 successes"


def test_taking_hit_points_off_a_sheet_is_queried(game):
    game.add("bluemountain", hp=10).refused("HP off the sheet", Edit(field="hp", value="none"))


def test_a_shift_that_would_lose_the_wolf_is_not_paid_for(game):
    player = garou(game).set(rage=1, willpower=0)
    assert player.refused("lose the wolf", Shift(form="crinos")) == ["Roll to shift"]


def test_a_later_larp_wound_does_not_offer_a_new_night(game):
    player = game.add("larp")
    game.fight(player)
    for _ in range(2):
        player.do(Wound(amount=1))
    assert not player.labels and player.sheet.rage == 4 + 1 + 1
