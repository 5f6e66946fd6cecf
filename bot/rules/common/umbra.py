"""The Umbra is the spirit world, and the Gauntlet is the wall between it and this one."""

from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import field_state
from bot.rules.sheets.sheet import Sheet

IN_THE_UMBRA = field_state("In the Umbra", "in_umbra")


def cross(ctx: RuleContext[Sheet], *, into_the_umbra: bool) -> None:
    if not ctx.sheet.can_enter_the_umbra:
        ctx.say("Their game has no Umbra, so apply that at the table.")
    elif ctx.sheet.in_umbra != into_the_umbra:
        ctx.update(in_umbra=into_the_umbra)
        ctx.say("Enters the Umbra." if into_the_umbra else "Is back in the physical world.")
