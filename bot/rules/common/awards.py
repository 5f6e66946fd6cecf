"""A GM awards experience and Renown."""

from typing import ClassVar

from bot.rules.base.action import Action
from bot.rules.base.fields import number_field
from bot.rules.base.text import signed
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.sheets.sheet import Sheet


class Award(Action):
    do: ClassVar = "gm award"
    xp: int = number_field("Experience; minus takes it away", -999_999, 999_999, default=0)
    glory: int = number_field("Glory", -10, 10, default=0)
    honor: int = number_field("Honor", -10, 10, default=0)
    wisdom: int = number_field("Wisdom", -10, 10, default=0)

    @property
    def is_bookkeeping(self) -> bool:
        return True


def award(ctx: RuleContext[Sheet], action: Award) -> None:
    """Add as much as the sheet has room for. The system's own rule then says what that earns."""
    given = []
    for name, amount in action.model_dump(exclude_defaults=True).items():
        if ctx.sheet.has_use_for(name):
            was, (low, high) = getattr(ctx.sheet, name), ctx.sheet.bounds_of(name)
            ctx.update(**{name: max(low, min(high, was + amount))})
            label = ctx.sheet.field_label(name)
            given.append(f"{signed(getattr(ctx.sheet, name) - was)} {label}")
    text = ", ".join(given) or "Nothing that this sheet keeps"
    ctx.announce(EventKind.AWARD, text, Tone.GOOD, amount=action.xp)
    ctx.trigger(action)
