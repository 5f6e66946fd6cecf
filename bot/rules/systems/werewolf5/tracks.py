"""Health and Willpower are tracks, marked with Superficial or Aggravated damage."""

from bot.rules.base.errors import Refusal
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.resources import Track
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.werewolf5.sheet import WILLPOWER, Garou5


def mark_damage(
    ctx: RuleContext[Garou5], track: Track, amount: int = 0, *, aggravated: bool = False
) -> None:
    """Each point past the end of the track turns a Superficial box Aggravated."""
    light, heavy = track.kinds
    size, total = ctx.sheet.size_of(track), track.total(ctx.sheet) + amount
    worst = track.level(ctx.sheet, heavy) + (amount if aggravated else 0)
    after = min(size, worst + max(0, total - size))
    ctx.update(**{heavy: after, light: min(total - worst, size - after)})


def spend_willpower(ctx: RuleContext[Garou5], points: int) -> None:
    sheet = ctx.sheet
    left = 2 * sheet.undamaged(WILLPOWER) + sheet.willpower_superficial
    if points > left:
        raise Refusal(f"That costs {points} Willpower, and {ctx.name}'s track has no room for it.")
    if points:
        mark_damage(ctx, WILLPOWER, points)


def aggravated_warning(sheet: Sheet) -> str:
    """Return a warning for a label, if the next point would turn a box Aggravated."""
    return ", Aggravated" if isinstance(sheet, Garou5) and not sheet.undamaged(WILLPOWER) else ""
