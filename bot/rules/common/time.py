"""Rounds, and longer steps of story time, end a character's effects, limits and buttons."""

from bot.rules.base.spans import Span
from bot.rules.base.text import series
from bot.rules.common.rest import restored
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import NEXT_ROUND, PromptKind, withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.sheets.effects import EffectKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet

OWN_ROUND = PromptKind("round")


def expire(ctx: RuleContext[Sheet], span: Span) -> None:
    """Renew the limits and take down the buttons that last no longer than this."""
    # Time passing in the middle of a combat must not renew that combat's limits.
    shortest = Span.SCENE if span >= Span.SCENE and ctx.character.seat else Span.ROUND
    ctx.update_character(
        marks=tuple(m for m in ctx.character.marks if not shortest <= m.until <= span),
        prompts=tuple(p for p in ctx.character.prompts if p.until is None or p.until > span),
    )


def next_round(ctx: RuleContext[Sheet], action: Round) -> None:
    expire(ctx, Span.ROUND)
    _count_down(ctx)
    ctx.trigger(action)


def _count_down(ctx: RuleContext[Sheet]) -> None:
    running = []
    for effect in ctx.sheet.effects:
        if later := effect.a_round_later():
            running.append(later)
        elif ending := ctx.sheet.timer_of(effect).ending:
            ctx.say(ending)
        elif effect.kind is EffectKind.NAMED:
            ctx.say(f"{effect.public_name} is over.")
    ctx.update(effects=tuple(running))


def pass_time(ctx: RuleContext[Sheet], action: TimePasses) -> None:
    blows = [prompt for prompt in ctx.character.prompts if prompt.is_a_blow]
    expire(ctx, action.span)
    if dropped := sum(not ctx.character.prompt(blow.key) for blow in blows):
        # A blow may be waiting on its attacker, so the note does not say whom it was aimed at.
        what = "An unanswered attack is" if dropped == 1 else f"{dropped} unanswered attacks are"
        ctx.say(f"{what} dropped.")
    timers = ctx.sheet.every_timer().values()
    ctx.stop(*(timer for timer in timers if timer.until and timer.until <= action.span))
    if action.span is Span.COMBAT:
        ctx.update_character(seat=None)
    if action.span >= Span.NIGHT:
        _refill_own_pools(ctx)
    ctx.trigger(action)


def _refill_own_pools(ctx: RuleContext[Sheet]) -> None:
    if isinstance(ctx.sheet, FullSheet) and (spent := ctx.sheet.own_pools_spent):
        ctx.update(own_pools_spent={})
        restored(ctx, f"Full again: {series(spent, 'and')}.")


def keep_time(ctx: RuleContext[Sheet]) -> None:
    """Outside a combat, offer a Next round button while anything is waiting for a round."""
    character = ctx.character
    waits = character.sheet.counts_rounds or any(mark.anywhere for mark in character.marks)
    if character.seat or not waits:
        withdraw(ctx, OWN_ROUND)
    elif not OWN_ROUND.open_for(ctx):
        OWN_ROUND.offer(ctx, NEXT_ROUND)
