"""Anyone can roll dice, even with no sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from bot.rules.base.action import Action
from bot.rules.base.fields import text_field
from bot.rules.common import pools
from bot.rules.common.named_dice import RollOnSheet, rolls_in
from bot.rules.dice import notation
from bot.rules.dice.expression import MAX_RESULT, Expression
from bot.rules.dice.handful import MAX_DICE
from bot.rules.dice.outcomes import Counted, Named, Outcomes, Tone
from bot.rules.engine.context import STEPS, RuleContext
from bot.rules.engine.play import NoSheet
from bot.rules.engine.system import Command, Rule, System
from bot.rules.sheets.sheet import Sheet

LONGEST_ROLL = 200


class _PassOrFail(Named[int]):
    def from_id(self, id: str) -> int:
        # The log has rolls such as 3d6<=14 from when they counted successes.
        return int(int(id) > 0)


_PASS_OR_FAIL = _PassOrFail(
    {1: ("Success", Tone.GOOD), 0: ("Failure", Tone.BAD)}, {"win": 1, "fail": 0, "lose": 0}
)


class RollDice(Action):
    do: ClassVar = "roll"
    command: ClassVar = "roll"
    about: ClassVar = (
        "Roll dice or traits: 3d6+2, 1d20 adv, 5d10 t8 f1, dex+brawl. Works without a sheet"
    )
    dice: str = text_field("The dice, and a comment after them if you like", LONGEST_ROLL)

    @property
    def own_words(self) -> str:
        return notation.parse(self.dice).comment

    def with_own_words(self, words: str) -> Self:
        return self.replace(dice=notation.with_comment(self.dice, words)[:LONGEST_ROLL])


def roll(ctx: RuleContext[NoSheet], action: RollDice) -> None:
    _roll_each(ctx, notation.parse(action.dice))


def roll_with_names(ctx: RuleContext[Sheet], action: RollOnSheet) -> None:
    ctx.check_can()
    _roll_each(ctx, replace(rolls_in(action.dice, ctx.sheet), comment=action.comment))


def successes_on(ctx: RuleContext[Sheet], dice: str, title: str) -> int:
    """Make one roll in dice notation. Meeting its target counts as one success."""
    expression = rolls_in(dice, ctx.sheet).expressions[0]
    return ctx.roll("roll", title, expression, int, _outcomes_of(expression)).outcome


def _roll_each(ctx: RuleContext[Sheet], rolls: notation.Rolls) -> None:
    dice_left = MAX_DICE
    for number, expression in enumerate(rolls.expressions, 1):
        title = f"Roll {number}" if len(rolls.expressions) > 1 else "Roll"
        if rolls.comment and number == 1:
            title += f" · {rolls.comment}"
        limited = replace(expression, most_dice=dice_left)
        dice_left -= len(ctx.roll("roll", title, limited, int, _outcomes_of(expression)).faces)


def _outcomes_of(expression: Expression) -> Outcomes[int]:
    if expression.target:
        return _PASS_OR_FAIL
    units = ("success", "successes") if expression.counts_successes else ("", "")
    return Counted(-MAX_RESULT, MAX_RESULT, *units)


def pool(ctx: RuleContext[Sheet], action: pools.Pool) -> None:
    asked = pools.pool_asked_for(ctx.now, action)
    counted = pools.with_effects(ctx, asked) if action.penalties else pools.ExplainedPool(asked)
    pools.roll_pool(ctx, "pool", "Dice pool", *counted)
    if action.willpower:
        ctx.say("No sheet here paid for that Willpower: mark it off yourself.")


def sheetless_for(systems: Sequence[System[Any]]) -> System[NoSheet]:
    """/pool is the plain pool if any game rolls that, and otherwise a game's own, if it has one."""
    variants = [command for system in systems for command in system.sheetless_commands]
    plain = any(issubclass(c.action, pools.Pool) for system in systems for c in system.commands)
    pool_commands = [Command(pools.Pool, pool)] if plain else variants[:1]
    forecasts = [forecast for system in systems for forecast in system.sheetless_forecasts]
    return System(
        sheet=NoSheet,
        title="a roll with no sheet",
        commands=(*pool_commands, Command(RollDice, roll)),
        rules=(*variants, Rule(RollOnSheet, roll_with_names)),
        sheetless_commands=variants,
        forecasts=(pools.POOL_ODDS, *forecasts) if plain else forecasts,
        house_rules=(pools.SPECIALTY, pools.ONES, STEPS) if plain else (STEPS,),
    )
