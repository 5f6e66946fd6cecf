"""A GM awards experience and Renown."""

from typing import ClassVar

from bot.rules.base.action import Action
from bot.rules.base.fields import number_field, typed_fields
from bot.rules.base.text import count, signed
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet


class Award(Action):
    do: ClassVar = "gm award"
    xp: int = number_field("Experience; minus takes it away", -999_999, 999_999, default=0)
    glory: int = number_field("Glory", -10, 10, default=0)
    honor: int = number_field("Honor", -10, 10, default=0)
    wisdom: int = number_field("Wisdom", -10, 10, default=0)
    # The Renown is temporary, in a game that has such. Earlier releases logged only permanent.
    temporary: bool = False


def _in_words(points: int, asked: int, of: str) -> str:
    if not points:
        return f"No {of} to lose" if asked < 0 else f"No room for more {of}"
    short = " (no more to take)" if asked < 0 else " (no room for more)"
    return f"{signed(points)} {of}{'' if points == asked else short}"


def award(ctx: RuleContext[Sheet], action: Award) -> None:
    """Add as much as the sheet has room for. The system's own rule then says what that earns."""
    given, broken = [], []
    for name in typed_fields(Award):
        sheet, amount = ctx.sheet, getattr(action, name)
        if amount and isinstance(sheet, FullSheet) and sheet.has_use_for(name):
            awarded = sheet.awarded(name, amount, temporary=action.temporary)
            ctx.update(**awarded.changes)
            broken += [(sheet.field_label(name), awarded.broken)] if awarded.broken else []
            # How much an NPC had room for would give its numbers away.
            points = amount if ctx.character.npc else awarded.points
            given.append(_in_words(points, amount, awarded.of))
    text = ", ".join(given) or "Nothing that this sheet keeps"
    ctx.announce(EventKind.AWARD, text, Tone.GOOD, amount=action.xp)
    for label, lost in broken:
        note = f"That breaks {count(lost, 'point')} of permanent {label}."
        ctx.say(note, to=ctx.knows_numbers, kind=EventKind.RENOWN, amount=-lost)
    ctx.trigger(action)
