"""/sheet set, in every system."""

import re

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.editing import Edit
from tests.support.game import Game

every_system = pytest.mark.parametrize("system", RULEBOOK.playable)


def put(player, field, value):
    return player.do(Edit(field=field, value=value, confirmed=True))


def gauge(player, name):
    return next(((g.current, g.maximum) for g in player.sheet.gauges() if g.name == name), None)


@every_system
def test_a_new_name_makes_a_trait_after_asking(game, system):
    player = game.add(system)
    asked = player.refused("as a trait of their own", Edit(field="sailing", value="3"))
    assert asked[-1] == "Add Sailing"
    put(player, "sailing", "3")
    put(player, "Sailing: 3", "+2")
    assert player.sheet.own_traits == {"Sailing": 5}
    put(player, "SAILING", "none")
    assert player.sheet.own_traits == {}


@every_system
def test_points_and_a_most_make_a_pool(game, system):
    player = game.add(system)
    player.refused("as a pool of their own", Edit(field="magic points", value="12/12"))
    put(player, "magic points", "12/12")
    assert "Magic Points 12/12 → 9/12" in put(player, "Magic Points", "-3").text
    player.refused("runs from 0 to 12", Edit(field="magic points", value="+4"))
    put(player, "magic points", "2 of 16")
    assert gauge(player, "Magic Points") == (2, 16)
    put(player, "magic points", "none")
    assert (gauge(player, "Magic Points"), player.sheet.own_pools_spent) == (None, {})


def test_a_trait_can_become_a_pool(game):
    player = game.add("heroes", own_traits={"Luck": 3})
    assert player.refused("is a trait", Edit(field="luck", value="2/3")) == ["Make it a pool"]
    put(player, "luck", "2/3")
    assert (player.sheet.own_traits, gauge(player, "Luck")) == ({}, (2, 3))


def test_a_system_pool_takes_both_numbers_and_its_spoken_name(game):
    player = game.add("apocalypse")
    put(player, "willpower", "4/6")
    put(player, "permanent willpower", "+1")
    assert gauge(player, "Willpower") == (4, 7)


def test_an_older_trait_named_like_a_newer_field_can_still_be_changed(game):
    player = game.add("apocalypse", own_traits={"Pack": 2})
    put(player, "Pack", "3")
    put(player, "brawl", "1")
    assert (player.sheet.own_traits, player.sheet.pack) == ({"Pack": 3}, "")


@every_system
def test_a_wrong_value_blames_its_own_field_in_plain_words(system):
    model, refusals = RULEBOOK.playable[system].sheet, 0
    for field in model.editable():
        for value in ("banana", "99999", "=-5", "none", "0", "25", "9/1", "x" * 5_000):
            try:
                put(Game().add(system), field, value)
            except Refusal as refusal:
                refusals += 1
                label = model.field_label(field).removeprefix("Permanent ").removeprefix("Full ")
                assert label.lower() in refusal.message.lower(), (field, value[:9])
                assert not re.search(r"\w_\w|valid|'\w+'", refusal.message), refusal.message
                assert refusal.message.count("should") <= 1 or "/" in value, refusal.message
    assert refusals


def test_a_new_name_does_not_blame_a_field_that_it_resembles(game):
    game.add("apocalypse").refused("as in 3/9", Edit(field="Mana", value="9/3"))
