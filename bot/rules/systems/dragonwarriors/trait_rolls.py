"""A test is a d20 at or under a figure on the sheet."""

from bot.rules.common.usual_tests import ForPower, roll_under
from bot.rules.dice.dice import D20
from bot.rules.engine.context import RuleContext
from bot.rules.systems.dragonwarriors.commands import TraitTest
from bot.rules.systems.dragonwarriors.sheet import Barbarian


def make_test(ctx: RuleContext[Barbarian], test: TraitTest, use: ForPower | None = None) -> bool:
    return roll_under(ctx, test, D20, test.traits, use)


def trait_test(ctx: RuleContext[Barbarian], action: TraitTest) -> None:
    make_test(ctx, action)
