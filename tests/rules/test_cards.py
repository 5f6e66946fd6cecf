"""The ten card rules and their note."""

import pytest

from bot.rules.common.editing import Edit
from bot.rules.common.states import SetState
from bot.rules.systems.apocalypse.cards.spreadsheet import built_in
from tests.rules.test_apocalypse import dice
from tests.support.commands import Attack, Dodge, Forget, Heal, Learn, PlayCard, Pool


@pytest.fixture
def foe(game):
    return game.add("apocalypse", "Foe", dodge=3)


@pytest.fixture
def duellist(game, foe):
    def make(*cards, **fields):
        garou = game.add("apocalypse", "Ember", **{"rage": 10} | fields)
        for card in cards:
            garou.do(Learn(card=card))
        game.fight(garou, foes=[foe], faces="9 1")
        return garou

    return make


def test_the_51_cards_and_the_three_costs_that_the_source_quotes():
    cards = built_in()
    assert len(cards) == 51
    assert [cards[name].rage for name in ("eyes gouged", "flying tiger", "bitch slap")] == [4, 5, 1]


def test_rule_1_a_card_for_each_dot_of_its_own_ability(game):
    garou = game.add("apocalypse", brawl=2, kailindo=1)
    for card in ("Swipe", "EYES  gouged", "Flying Tiger"):
        garou.do(Learn(card=card))
    garou.refused("Brawl 2 allows 2", Learn(card="Bite"))
    garou.refused("Melee 0 allows 0", Learn(card="Riposte"))
    garou.refused("already", Learn(card="swipe"))
    garou.do(Edit(field="brawl", value="1"))
    garou.refused("more Brawl cards than dots", PlayCard(name="Swipe"))
    garou.do(Forget(card="swipe"))
    garou.refused("not in", PlayCard(name="Swipe"))
    assert garou.sheet.card_names() == ["Eyes Gouged", "Flying Tiger"]


@pytest.mark.parametrize(("brawl", "burned"), [(2, 2), (4, 1), (5, 1)])
def test_rule_2_the_cost_is_rage_less_the_ability_and_at_least_1(duellist, foe, brawl, burned):
    garou = duellist("Eyes Gouged", brawl=brawl)
    garou.set(rage=burned - 1).refused(f"costs {burned} Rage", PlayCard(name="Eyes Gouged"))
    garou.set(rage=5).do(PlayCard(name="Eyes Gouged"), at=foe)
    assert garou.sheet.rage == 5 - burned


def test_rule_3_no_other_offensive_action_before_or_after(game, duellist, foe):
    garou = duellist("Swipe")
    garou.do(PlayCard(name="Swipe"), at=foe)
    for action in (Attack(), PlayCard(name="Swipe")):
        garou.refused("no other offensive action", action)
    game.round()
    garou.do(Attack(), dice(0, 4), at=foe)
    garou.refused("Already attacked", PlayCard(name="Swipe"))


def test_rule_3_a_dodge_can_be_bought_with_rage(duellist, foe):
    garou = duellist("Swipe", rage=2)
    garou.do(PlayCard(name="Swipe"), at=foe)
    garou.do(Dodge(), dice(1, 4))
    garou.refused("costs 1 Rage", Dodge())


def test_rule_4_the_damage_is_automatic_and_unsoakable(duellist, foe):
    duellist("Dry Gulch").do(PlayCard(name="Dry Gulch"), at=foe)
    assert foe.sheet.damage == 0
    foe.press("Take it")
    assert foe.sheet.damage == 4 and "Soak" not in foe.labels


@pytest.mark.parametrize(
    ("auspice", "again"),
    [("ragabash", False), ("philodox", False), ("galliard", True), ("ahroun", True)],
)
def test_rule_5_repeatable_only_at_or_under_the_base_auspice_rage(
    game, duellist, foe, auspice, again
):
    garou, card = duellist("Eyes Gouged", auspice=auspice), PlayCard(name="Eyes Gouged")
    garou.do(card, at=foe)
    game.round()
    if not again:
        garou.refused("once a combat", card)
        game.passes("combat")
        game.fight(garou, faces=1)
    garou.do(card, at=foe)
    assert garou.sheet.rage == 6


@pytest.mark.parametrize(
    ("card", "successes", "damage"),
    [("Flying Tiger", 5, 0), ("Flying Tiger", 4, 5), ("Bitch Slap", 1, 0), ("Bitch Slap", 0, 2)],
)
def test_rule_6_a_dodge_needs_the_cards_rage(duellist, foe, card, successes, damage):
    garou = duellist(card, kailindo=4)
    garou.do(PlayCard(name=card), at=foe)
    foe.press("Dodge", dice(successes, 5))
    assert (foe.sheet.damage, garou.sheet.rage) == (damage, 9)


@pytest.mark.parametrize(
    ("form", "weapon", "aggravated"),
    [
        *[("homid", None, False), ("glabro", None, False), ("crinos", None, True)],
        *[("hispo", None, True), ("lupus", None, True), ("crinos", "plain", False)],
        *[("homid", "fetish", True), ("homid", "aggravated", True)],
    ],
)
def test_rule_7_aggravated_by_form_or_weapon(duellist, foe, form, weapon, aggravated):
    duellist("Swipe", form=form).do(PlayCard(name="Swipe", weapon=weapon), at=foe)
    foe.press("Take it")
    assert (foe.sheet.aggravated, foe.sheet.damage) == (2 * aggravated, 2)


def test_rule_8_never_in_frenzy(duellist):
    garou = duellist("Swipe")
    garou.do(SetState(impose="frenzy"))
    garou.refused("frenzy", PlayCard(name="Swipe"))


def test_rule_9_shown_at_the_players_place_in_initiative(game, duellist, foe):
    garou = duellist("Swipe")
    assert "initiative (13)" in garou.do(PlayCard(name="Swipe"), at=foe).text
    assert "playing Swipe" in garou.shown
    game.round()
    assert "played" not in garou.shown


def test_rule_10_an_ordinary_attack_needs_no_rage(duellist, foe):
    assert duellist("Swipe").set(rage=0).do(Attack(), dice(2, 4), at=foe).outcome == "2 successes"


def pool_of_6_rolls(garou, size):
    unhindered = (*garou.sheet.effects, {"timer": "ignoring_wounds", "rounds": 1})
    return f"{size} dice" in garou.set(effects=unhindered).do(Pool(size=6), dice(0, size)).text


def test_the_note_dice_down_for_the_whole_of_next_round(game, duellist, foe):
    duellist("Kneecapper").do(PlayCard(name="Kneecapper"), at=foe)
    foe.press("Take it")
    game.round()
    assert pool_of_6_rolls(foe, 5) and pool_of_6_rolls(foe, 5)
    game.round()
    assert pool_of_6_rolls(foe, 6)


def test_the_note_dice_down_for_the_combat(game, duellist, foe):
    duellist("Broken Limb").do(PlayCard(name="Broken Limb"), at=foe)
    foe.press("Take it")
    game.round(), game.round()
    assert "2 dice" in foe.do(Dodge(), dice(0, 2)).text  # 5, less 2 for the limb and 1 for wounds
    game.passes("combat")
    assert pool_of_6_rolls(foe, 6)


def test_the_note_dice_down_until_healed(game, duellist, foe):
    duellist("Disembowelment").do(PlayCard(name="Disembowelment"), at=foe)
    foe.press("Take it")
    game.passes("session")
    foe.do(Heal(amount=2))
    assert pool_of_6_rolls(foe, 5)
    foe.do(Heal(amount=1))
    assert pool_of_6_rolls(foe, 6)


def test_a_card_can_cost_its_own_player_dice(game, duellist, foe):
    garou = duellist("Off-balanced Attack")
    garou.do(PlayCard(name="Off-balanced Attack"), at=foe)
    game.round()
    assert pool_of_6_rolls(garou, 5)


def test_form_and_cannot_be_dodged_are_enforced(duellist, foe):
    garou = duellist("Bite", "Mangle", "Careful Strike", brawl=3)
    garou.refused("other than Homid", PlayCard(name="Bite"))
    garou.set(form="hispo").refused("needs Crinos", PlayCard(name="Mangle"))
    assert "cannot be dodged" in garou.do(PlayCard(name="Careful Strike"), at=foe).text
    assert foe.labels == ["Take it"]


def test_against_no_sheet_the_reply_has_the_damage_and_the_dodge(duellist):
    told = duellist("Eyes Gouged").do(PlayCard(name="Eyes Gouged", target="a fomor"))
    assert "2 lethal damage" in told.text and "4 successes" in told.text


def test_a_bare_card_prices_the_hand(duellist):
    garou = duellist("Eyes Gouged", "Bite")
    assert garou.refused("Eyes Gouged: costs 2 Rage", PlayCard()) == ["Eyes Gouged"]
    garou.refused("Bite: needs", PlayCard())
