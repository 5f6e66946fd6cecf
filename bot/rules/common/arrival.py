"""A new character arrives with this action, and may have been imported in mid-frenzy."""

from typing import ClassVar

from bot.rules.base.action import Action, AnyAction, Button
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import FIRST_ROLL
from bot.rules.sheets.sheet import Sheet


class Arrive(Action):
    """A system can add its own rule for this, to offer the buttons that the sheet's states need."""

    do: ClassVar = "arrive"
    first_roll: AnyAction | None = None


def arrive(ctx: RuleContext[Sheet], action: Arrive) -> None:
    ctx.trigger(action)
    if action.first_roll and not ctx.character.prompts:
        first = Button(label=f"Try /{action.first_roll.command}", action=action.first_roll)
        FIRST_ROLL.offer(ctx, first)
