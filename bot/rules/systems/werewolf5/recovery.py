"""A night's rest heals little, and a new session heals Willpower."""

from bot.rules.base.text import series
from bot.rules.common.rest import can_heal, can_rest, note, restored
from bot.rules.engine.context import RuleContext
from bot.rules.systems.werewolf5.sheet import HEALTH, WILLPOWER, Garou5

SUPERFICIAL, AGGRAVATED = HEALTH.kinds


def can_recover(ctx: RuleContext[Garou5]) -> bool:
    hurt = bool(HEALTH.total(ctx.sheet))
    return not ctx.sheet.dead and can_rest(ctx, needs_it=hurt) and can_heal(ctx)


def rest_a_night(ctx: RuleContext[Garou5]) -> None:
    if ctx.sheet.is_garou and not ctx.sheet.standing:
        ctx.mend(HEALTH, 1, [AGGRAVATED])
        restored(ctx, "A night's rest heals 1 Aggravated damage.", 1)
    if ctx.sheet.standing and ctx.sheet.bonus_to("regenerate") > 0:
        _heal_superficial(ctx, ctx.sheet.superficial)


def begin_sessions(ctx: RuleContext[Garou5], sessions: int, *, rested: bool) -> None:
    sheet = ctx.sheet
    ctx.update(ban_broken=False)
    if sheet.dead:
        return
    usual = sheet.recovery(WILLPOWER)
    most = (1 if sheet.ban_broken else usual) + usual * (sessions - 1)
    if healed := ctx.mend(WILLPOWER, most, WILLPOWER.kinds[:1]):
        restored(ctx, f"Heals {healed} Superficial Willpower damage.")
    if sheet.ban_broken and ctx.sheet.willpower_superficial:
        note(ctx, "Broke the Ban, so only 1 Willpower heals.")
    if rested and sheet.standing and not sheet.is_garou:
        _heal_superficial(ctx, sheet.recovery(HEALTH) * sessions)


def _heal_superficial(ctx: RuleContext[Garou5], most: int) -> None:
    if healed := ctx.mend(HEALTH, most, [SUPERFICIAL]):
        restored(ctx, f"Heals {healed} Superficial damage.", healed)


def say_what_rest_leaves(ctx: RuleContext[Garou5]) -> None:
    """Rest heals no more than this in the 5th edition, so say what else would heal them."""
    sheet = ctx.sheet
    if not HEALTH.total(sheet):
        return
    if sheet.is_garou:
        ways = ["regenerating with /burnrage"]
    else:
        ways = ["a new session"] if sheet.standing and sheet.superficial else []
    note(ctx, f"Wounds left need {series([*ways, '/heal'])}.")
