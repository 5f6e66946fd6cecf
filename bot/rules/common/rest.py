"""Rest heals no one who is in a combat, and what it does for an NPC is told only to GMs."""

from bot.rules.base.spans import Span
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.situation import TimePasses
from bot.rules.sheets.sheet import Sheet


def note(ctx: RuleContext[Sheet], text: str) -> None:
    """That an NPC is hurt or has spent something is for the GMs alone."""
    ctx.say(text, to=ctx.knows_numbers)


def restored(ctx: RuleContext[Sheet], text: str, levels: int | None = None) -> None:
    """Report points or wounds that the sheet's own figures show too."""
    ctx.say(text, to=ctx.knows_numbers, kind=EventKind.HEALING, amount=levels)


def can_rest(ctx: RuleContext[Sheet], *, needs_it: bool) -> bool:
    """Time never heals a fighter in mid-combat, though it may be passing in another channel."""
    if ctx.character.fighting and needs_it:
        note(ctx, "Still in a combat, so gets no rest.")
    return not ctx.character.fighting


def can_heal(ctx: RuleContext[Sheet]) -> bool:
    stopped = ctx.sheet.changes_to("cannot heal")
    if stopped and ctx.sheet.damage_taken():
        note(ctx, "Cannot heal for now.")
    return not stopped


def leave_healing_to_the_table(ctx: RuleContext[Sheet], action: TimePasses) -> None:
    """Some games' texts give no rate of healing, and the bot invents none."""
    if action.span >= Span.NIGHT and ctx.sheet.damage_taken() > 0:
        note(ctx, "The bot has no healing rate for this game: use /heal.")
