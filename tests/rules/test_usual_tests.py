"""The finer points of tests and powers in the games that roll no pools."""

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.named_dice import roll_on_sheet
from bot.rules.common.turns import has_acted
from tests.support.commands import Typed

SIGHT = {"name": "Sight", "cost": "1 gnosis", "pool": "mental + lore vs 7", "lasts": "scene"}


def use(name):
    return Typed("use", {"name": name})


@pytest.mark.parametrize("throw, mental, effects", [("win", 5, ["Sight"]), ("tie", 4, [])])
def test_a_retest_that_passes_gives_back_the_bid_and_applies_the_gift(game, throw, mental, effects):
    moth = game.add("larp", mental=5, own_traits={"Lore": 1}, powers=[SIGHT])
    moth.do(use("Sight"), "lose")
    moth.press("Retest (Lore)", throw)
    assert (moth.sheet.mental, moth.sheet.gnosis) == (mental, 2)
    assert [each.source for each in moth.sheet.effects] == effects and not moth.labels


@pytest.mark.parametrize(
    "size, damage, level",
    [(8, 2, "Healthy"), (8, 3, "Bruised"), (8, 6, "Wounded"), (9, 3, "Healthy"), (3, 1, "Wounded")],
)
def test_a_larp_track_names_its_levels_from_the_end(game, size, damage, level):
    assert game.add("larp", health_levels=size, damage=damage).sheet.boxes()[0].words == level


@pytest.mark.parametrize("system", ["bluemountain", "larp", "heroes", "dragonwarriors"])
def test_a_power_is_a_move_and_takes_the_turn_but_a_saved_roll_does_not(game, system):
    powers = [{"name": "Ward", "lasts": "combat"}, {"name": "Look", "kind": "roll"}]
    player = game.add(system, powers=powers)
    game.fight(player)
    moves = RULEBOOK.playable[system].moves_of(game.referee().context_for(player.character))
    ward = next(move for move in moves if move.label == "Ward")
    player.do(use("Look"))
    assert not has_acted(player.character)
    player.do(ward.action)
    assert has_acted(player.character)


def test_a_wizard_cannot_pay_their_last_strength(game):
    zed = game.add("heroes", powers=[{"name": "Blast", "cost": "10 strength"}])
    zed.refused("would leave C1 knocked out", use("Blast"))


def test_a_berserker_casts_no_spell_and_rolls_the_traded_attack(game):
    bran = game.add("dragonwarriors", berserk=True, trade=3, powers=[{"name": "Bolt"}])
    bran.refused("must attack in melee", use("Bolt"))
    assert bran.do(roll_on_sheet("attack + d4", bran.sheet), "1").outcome == "25"
    with pytest.raises(Refusal, match="no figure for Magical Defence"):
        roll_on_sheet("2d10 <= magical defence", bran.sheet)


def test_a_name_in_notation_counts_the_form(game):
    mara = game.add("apocalypse", strength=2, form="crinos")
    assert mara.do(roll_on_sheet("1d10 + str", mara.sheet), "1").outcome == "7"


def moves_of(player):
    ctx = player.game.referee().context_for(player.character)
    return {move.label: move for move in RULEBOOK.system_of(player.sheet).moves_of(ctx)}


def test_a_power_with_no_wording_is_offered_both_ways(game):
    powers = [{"name": "Sleep", "lasts": "2 rounds"}, {"name": "Look", "kind": "roll"}]
    moves = moves_of(game.add("heroes", powers=powers))
    assert moves["Sleep, on another"].aimed and not moves["Sleep"].aimed
    assert "Look, on another" not in moves


def test_a_heros_weapon_skill_counts_and_is_remembered(game):
    hrolf = game.add("heroes", dx=10, own_traits={"Sword": 2, "Lore": 5})

    def needs(**options):
        game.round()
        return hrolf.do(Typed("attack", options), "6 6 6").text

    assert "needs 12 " in needs()
    hrolf.set(own_traits={"Sword": 2, "Longbow": 1})
    assert "needs 11 " in needs(weapon="long") and "needs 11 " in needs()
    assert "Attack with Sword" in moves_of(hrolf)
    assert "needs 10 " in needs(weapon="none") and "needs 10 " in needs()
    hrolf.refused("not one of", Typed("attack", {"weapon": "dx"}))


@pytest.mark.parametrize("struck", [False, True])
@pytest.mark.parametrize("throw, left", [("win", (4, 5)), ("tie", (4, 4)), ("lose", (5, 4))])
def test_a_larp_defender_retests_with_an_ability(game, struck, throw, left):
    ash, moth = game.add("larp", physical=5), game.add("larp", physical=5, own_traits={"Dodge": 2})
    ash.do(Typed("challenge", {}), "win", at=moth)
    if struck:
        ash.press("Deal 1 damage")
    moth.press("Retest (Dodge)", throw)
    assert (ash.sheet.physical, moth.sheet.physical) == left
    assert moth.sheet.levels_left("Dodge") == 1 and "Retest (Dodge)" not in moth.labels
    assert ("Apply 1" in moth.labels or "Deal 1 damage" in ash.labels) == (throw == "lose")
    assert ("Deal 1 damage" in moth.labels) == (throw == "win")


def test_a_second_spell_or_attack_in_a_round_is_pointed_out(game):
    bran = game.add("dragonwarriors", powers=[{"name": "Bolt"}])
    game.fight(bran)
    assert "already" not in bran.do(use("Bolt")).text
    assert "already" in bran.do(use("Bolt")).text
    assert "already" in bran.do(Typed("attack", {"defence": 5}), "20").text
