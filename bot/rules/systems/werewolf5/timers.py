"""Rounds, scenes, nights and sessions change a sheet, and one change can force another."""

from bot.rules.base.spans import Span
from bot.rules.common.arrival import Arrive
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5 import prompts, recovery
from bot.rules.systems.werewolf5.frenzy import LEAVE, crinos_turn, end_frenzy, offer_upkeep
from bot.rules.systems.werewolf5.sheet import HEALTH, NO_WOLF, Garou5
from bot.rules.systems.werewolf5.shifting import ask_to_keep_form, take_form
from bot.rules.systems.werewolf5.tracks import mark_damage


def next_round(ctx: RuleContext[Garou5], action: Round) -> None:
    levels = max(0, ctx.sheet.bonus_to("regenerate")) if ctx.sheet.standing else 0
    levels = 0 if ctx.sheet.changes_to("cannot heal") else levels
    if levels and (healed := ctx.mend(HEALTH, levels, HEALTH.kinds[:1])):
        ctx.say(f"Regenerates {healed} Superficial damage.", to=ctx.knows_numbers)
    crinos_turn(ctx)
    ctx.update(last_wounded=0, engaged=ctx.sheet.engagement, engagement=0)


def time_passes(ctx: RuleContext[Garou5], action: TimePasses) -> None:
    ctx.update(upkeep_due=False, last_wounded=0, engaged=0, engagement=0)
    if action.span >= Span.NIGHT:
        _pass_nights(ctx, action)
    elif action.span >= Span.SCENE:
        _end_scene(ctx)
    elif ctx.sheet.frenzy:
        ctx.say("Still in frenzy.")
        prompts.FRENZY.offer(ctx, LEAVE)


def _end_scene(ctx: RuleContext[Garou5]) -> None:
    if ctx.sheet.frenzy:
        end_frenzy(ctx)
    else:
        ask_to_keep_form(ctx)


def _pass_nights(ctx: RuleContext[Garou5], action: TimePasses) -> None:
    """Each night can lead to the next: a lost form shortens the track, and then rest heals it."""
    settle(ctx)  # An effect that has just ended may have shortened a track too.
    rests = recovery.can_recover(ctx)
    for _ in range(max(1, action.days)):
        was = ctx.sheet
        if rests:
            recovery.rest_a_night(ctx)
        _end_scene(ctx)
        settle(ctx)
        if ctx.sheet == was:  # It takes only a few nights to get here.
            break
    if action.span is Span.SESSION:
        recovery.begin_sessions(ctx, action.sessions, rested=rests)
    if rests:
        recovery.say_what_rest_leaves(ctx)


def arrive(ctx: RuleContext[Garou5], action: Arrive) -> None:
    if ctx.sheet.frenzy:
        prompts.FRENZY.offer(ctx, LEAVE)
    elif ctx.sheet.upkeep_due:
        offer_upkeep(ctx)


def settle(ctx: RuleContext[Garou5]) -> None:
    if not ctx.sheet.is_garou and any(getattr(ctx.sheet, k) != v for k, v in NO_WOLF.items()):
        ctx.update(**NO_WOLF)
        withdraw(ctx, prompts.FRENZY, prompts.PROVOKED, prompts.REGENERATE)
        ctx.say("Only a Garou has Rage, forms, Harano or Hauglosk, so none is kept.")
    for track in ctx.sheet.tracks:  # An edit may have shortened a track.
        if track.total(ctx.sheet) > ctx.sheet.size_of(track):
            mark_damage(ctx, track)
    sheet = ctx.sheet
    if sheet.frenzy and (ctx.down or not sheet.rage or sheet.form is not Form.CRINOS):
        end_frenzy(ctx)
    if not ctx.sheet.rage and ctx.sheet.body.checks:
        take_form(ctx, Form.HOMID)
    sheet = ctx.sheet
    if sheet.upkeep_due and (sheet.frenzy or sheet.form is not Form.CRINOS or ctx.down):
        ctx.update(upkeep_due=False)
    if not ctx.sheet.upkeep_due:
        withdraw(ctx, prompts.UPKEEP)
    if sheet.checks_due and (sheet.frenzy or not sheet.body.checks):
        ctx.update(checks_due=False)
        withdraw(ctx, prompts.FORM)
