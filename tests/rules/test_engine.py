"""What the engine promises to whoever writes a system."""

from typing import ClassVar

import pytest

from bot.rules.base.action import Action
from bot.rules.base.mentions import characters_mentioned, mention_character
from bot.rules.base.text import tidy
from bot.rules.catalog import RULEBOOK
from bot.rules.common.commands import Heal
from bot.rules.dice.dice import Sum
from bot.rules.dice.outcomes import Counted
from bot.rules.dice.roller import Roller
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.system import Command, Rule, System
from bot.rules.systems.heroes.sheet import Hero


def nothing(ctx, action):
    pass


def test_a_misspelt_field_is_an_error(game):
    ctx = game.referee().context_for(game.add("larp").character)
    with pytest.raises(TypeError, match="no field rgae"):
        ctx.update(rgae=1)


def test_two_actions_cannot_share_an_id():
    class Mend(Action):
        do: ClassVar = Heal.do

    system = System(sheet=Hero, title="Twin", rules=(Rule(Mend, nothing),))
    with pytest.raises(ValueError, match="two actions are called 'heal'"):
        Rulebook([system], extras=RULEBOOK.extras, sheetless=RULEBOOK.sheetless, shared=())


def test_a_system_cannot_have_two_rules_for_one_action():
    with pytest.raises(ValueError, match="two rules of heroes"):
        System(sheet=Hero, title="Twin", commands=(Command(Heal, nothing), Command(Heal, nothing)))


def test_chosen_dice_can_be_rolled_again(game):
    dice = Roller(None, "1 5 2 6 4")
    ctx = game.referee().context_for(game.add("heroes").character, dice)
    first = ctx.roll("test", "Test", Sum(3, 6), int, Counted(3, 18))
    second = ctx.roll("test", "Test", first.again([0, 2]), int, Counted(3, 18))
    assert [face.value for face in first.faces] == [1, 5, 2]
    assert (first.outcome, second.outcome) == (8, 6 + 5 + 4)
    events = ctx.resolution.events
    assert events[1].working[0].text == "3d6 (6, 5, 4) = 15"
    assert [event.roll.key for event in events] == ["1:test:1", "1:test:2"]


def test_no_one_can_type_a_mention():
    assert not characters_mentioned(tidy(f"at {mention_character(7)}"))
