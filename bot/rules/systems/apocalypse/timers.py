"""Rounds bring regeneration, scenes end frenzies, and nights bring rest."""

from bot.rules.base.spans import Span
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.systems.apocalypse import frenzy, prompts, recovery
from bot.rules.systems.apocalypse.budget import note_unanswered_blows
from bot.rules.systems.apocalypse.conditions import STUNNED
from bot.rules.systems.apocalypse.health import regenerate
from bot.rules.systems.apocalypse.rolls import initiative
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou.pools import keep_breed_form


def next_round(ctx: RuleContext[Apocalypse], action: Round) -> None:
    initiative(ctx, action)
    note_unanswered_blows(ctx)
    regenerate(ctx)
    if ctx.sheet.frenzy:
        prompts.FRENZY.offer(ctx, frenzy.LEAVE)


def time_passes(ctx: RuleContext[Apocalypse], action: TimePasses) -> None:
    if ctx.sheet.frenzy and action.span >= Span.SCENE:
        frenzy.calm(ctx)
        ctx.say("The frenzy has burnt itself out.")
    elif ctx.sheet.frenzy:
        ctx.say("Still in frenzy.")
        prompts.FRENZY.offer(ctx, frenzy.LEAVE)
    if action.span >= Span.NIGHT and action.days:
        recovery.rest(ctx, action.days)


def settle(ctx: RuleContext[Apocalypse]) -> None:
    keep_breed_form(ctx)
    if not ctx.sheet.under(STUNNED):
        withdraw(ctx, prompts.STUN)
    if ctx.sheet.frenzy and ctx.sheet.dead:
        frenzy.calm(ctx)
    if ctx.sheet.frenzy and ctx.sheet.wolf_lost:
        frenzy.calm(ctx)
        ctx.say("With the wolf lost, the frenzy dies away.")
