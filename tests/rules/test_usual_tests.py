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
