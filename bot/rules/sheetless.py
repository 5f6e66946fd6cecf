"""Rolls that need no sheet."""

from collections.abc import Callable
from typing import Any

from bot.rules import notation
from bot.rules.action import Action
from bot.rules.commands import Pool, Roll
from bot.rules.pool import roll_pool, typed_pool
from bot.rules.scale import Counted
from bot.rules.sheet import Sheet
from bot.rules.turn import Turn

_ANY = 999_999_999


def roll(turn: Turn[Sheet], action: Roll) -> None:
    expression = notation.parse(action.dice)
    units = ("success", "successes") if expression.counts_successes else ("", "")
    title = f"Roll · {expression.comment}" if expression.comment else "Roll"
    turn.check(title, expression, lambda total: total, Counted(-_ANY, _ANY, *units))


def pool(turn: Turn[Sheet], action: Pool) -> None:
    roll_pool(turn, "Dice pool", typed_pool(turn.now, action, action.size))
    if action.willpower:
        turn.say("No sheet here paid for that Willpower: mark it off yourself.")


RULES: dict[type[Action], Callable[[Turn[Sheet], Any], None]] = {Roll: roll, Pool: pool}
