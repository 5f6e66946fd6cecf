"""A point or a turn is taken only for something, and whoever is called can act."""

import pytest

from bot.rules.common.combat import Join, MarkDown
from bot.rules.common.states import SetState
from bot.rules.common.turns import EndTurn, has_acted, whose_turn
from bot.rules.systems.apocalypse.moves import moves
from tests.support.commands import (
    AddGear,
    AddPower,
    Attack,
    Control,
    Gnosis,
    Heal,
    Use,
    Willpower,
    Wound,
)


def impose(player, state):
    player.do(SetState(impose=state), gm=True)


def turn(game):
    return whose_turn([*game.cast.values()]).id


@pytest.fixture
def garou(game):
    """Two Apocalypse Garou, on opposite sides."""
    pair = game.add("apocalypse"), game.add("apocalypse")
    game.fight(pair[0], foes=pair[1:], faces="5 5")
    return pair


def test_a_frenzys_other_form_is_free(garou):
    impose(mara := garou[0], "berserk")
    assert "Hispo" in mara.labels
    mara.press("Hispo")
    assert (mara.sheet.form, mara.sheet.rage) == ("hispo", 5)


def test_halting_after_acting_takes_the_next_turn(game, garou):
    mara, foe = garou
    impose(mara, "berserk")
    mara.do(Attack(weapon="claw"), "2 2 2 2 2", at=foe)
    assert "takes their next turn" in mara.press("Halt (1 Willpower)").text
    assert "loses next turn" in mara.shown
    game.round()
    mara.refused("losing this turn", Attack(), at=foe)
    assert turn(game) == foe.id
    game.round()
    assert turn(game) == mara.id


def test_halting_twice_takes_two_turns(game, garou):
    mara, foe = garou
    for _ in range(2):
        impose(mara, "berserk")
        mara.press("Halt")
    game.round()
    assert turn(game) == foe.id


def test_the_turn_passes_the_stunned_until_they_shake_it_off(game, garou):
    mara, foe = garou
    mara.do(Wound(amount=3))
    assert turn(game) == foe.id
    assert "Shake it off (1 Rage)" in mara.refused("stunned", Attack(), at=foe)
    mara.press("Shake it off (1 Rage)")
    assert turn(game) == mara.id


def test_ending_an_unused_turn_says_so(garou):
    assert "will not be called again" in garou[1].do(EndTurn()).text


def test_a_gift_with_a_drawback_is_ones_own_and_is_paid_for_once(game):
    mara = game.add("apocalypse")
    mara.do(AddPower(name="Hide", cost="1 rage", effect="+2 soak, -1 dexterity"))
    ctx = game.referee().context_for(mara.character)
    assert {"Hide", "Hide, on another"} <= {move.label for move in moves(ctx)}
    mara.do(Use(name="Hide"))
    mara.refused("already under Hide", Use(name="Hide"))
    assert mara.sheet.rage == 4


def test_a_running_gift_is_paid_for_again_only_if_that_adds_something(game):
    mara = game.add("apocalypse")
    mara.do(AddPower(name="Haste", cost="1 rage", effect="+1 dice, heal 1", lasts="3 rounds"))
    mara.do(Use(name="Haste"))
    mara.refused("already under Haste", Use(name="Haste"))
    mara.set(lethal=1).do(Use(name="Haste"))
    game.round()
    mara.do(Use(name="Haste"))
    assert (mara.sheet.rage, mara.sheet.lethal) == (2, 0)


def test_willpower_does_not_retest_a_sidestep(game):
    ash = game.add("larp")
    ash.do(Gnosis(use="sidestep", difficulty=7), "lose")
    answers = ash.refused("takes Primal Urge", Willpower(use="retest"))
    assert answers == ["Another challenge (1 Willpower)"] and ash.sheet.willpower == 3


def test_a_larp_frenzy_keeps_its_buttons_after_the_combat(game):
    game.fight(ash := game.add("larp"))
    impose(ash, "frenzy")
    game.passes("combat")
    assert ash.labels == ["Control (1 Willpower)", "Test to leave frenzy"]


@pytest.mark.parametrize("system", ["heroes", "dragonwarriors", "bluemountain", "werewolf5"])
def test_an_attack_at_no_one_asks_whom(game, system):
    game.fight(hero := game.add(system), foes=[game.add("extra", "Orc")])
    assert hero.refused("At whom?", Attack()) == ["Orc", "Someone with no sheet"]


def test_standing_someone_up_says_if_they_stay_down(game):
    game.fight(hero := game.add("heroes"))
    hero.do(Wound(amount=12))
    hero.refused("They are knocked out", MarkDown(down=False))
    hero.do(MarkDown())
    told = hero.do(MarkDown(down=False))
    assert told.outcome == "No longer marked down" and "Still knocked out" in told.text
    hero.do(Heal(amount=1))
    hero.do(MarkDown())
    assert hero.do(MarkDown(down=False)).outcome == "Back up"


def test_a_note_is_saved_with_its_power_or_gear(game):
    mara = game.add("apocalypse")
    mara.do(AddPower(name="Howl", note="Carries a mile"))
    mara.do(AddGear(name="Sword", note="Her father's"))
    assert (mara.sheet.powers[0].note, mara.sheet.gear[0].note) == (
        "Carries a mile",
        "Her father's",
    )


def test_a_typed_control_roll_shows_and_spares_only_a_friend(game):
    wolf, friend, foe = (game.add("bluemountain") for _ in range(3))
    game.fight(wolf, friend, foes=[foe])
    wolf.do(Control(), "60")  # With +40 that is a Near Success, for half damage.
    assert "next blow at a friend or bystander is pulled" in wolf.shown
    assert "If it hits: 10 damage" in wolf.do(Attack(damage="10"), at=foe).text
    assert "If it hits: 5 damage" in wolf.do(Attack(damage="10"), at=friend).text
    assert "pulled" not in wolf.shown


def test_holding_back_uses_the_action(game):
    game.fight(wolf := game.add("bluemountain"))
    wolf.do(Control(), "80")
    assert has_acted(wolf.character)


def test_the_roll_to_end_a_frenzy_is_owed_by_whoever_may_call_for_it(game):
    game.fight(wolf := game.add("bluemountain"))
    impose(wolf, "berserk")

    def owed_by_a_gm():
        (prompt,) = (each for each in wolf.character.prompts if each.owed)
        return prompt.gm_only

    game.passes("scene")
    assert owed_by_a_gm() and "Control roll to end it" in wolf.labels
    game.passes("combat")
    assert not owed_by_a_gm()
    game.fight()
    wolf.do(Join())
    assert owed_by_a_gm() and "Control roll to end it" in wolf.labels
