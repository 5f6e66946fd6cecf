"""A Garou makes Rage checks to change form, and may have to pay to keep one."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import withdraw
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5 import prompts
from bot.rules.systems.werewolf5.commands import BurnRage, Shift
from bot.rules.systems.werewolf5.rage import check_rage, require_a_garou
from bot.rules.systems.werewolf5.sheet import HEALTH, Garou5
from bot.rules.systems.werewolf5.tracks import mark_damage
from bot.rules.systems.werewolf5.traits import BODIES


def shift_button(form: Form) -> Button:
    return Button(label=f"Shift to {form.label}", action=Shift(form=form.value))


def take_form(ctx: RuleContext[Garou5], form: Form) -> None:
    if ctx.sheet.form is Form.CRINOS and form is not Form.CRINOS:
        ctx.update(rage=min(1, ctx.sheet.rage))
    ctx.update(form=form, checks_due=False)
    mark_damage(ctx, HEALTH)  # Damage in Crinos's extra boxes moves to the ordinary ones.
    withdraw(ctx, prompts.FORM)
    if form is Form.CRINOS:
        ctx.say("Humans who see it suffer the Delirium.")


def shift(ctx: RuleContext[Garou5], action: Shift) -> None:
    require_a_garou(ctx, "cannot change form")
    form = Form(action.form)
    if form is ctx.sheet.form:
        raise Refusal(f"{ctx.name} is already in {form.label}. Choose another form.")
    if ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, so stays in Crinos. /control ends it.")
    if checks := BODIES[form].checks:
        check_rage(ctx, checks, f"for {form.label}")
        if not ctx.sheet.rage:
            ctx.announce("Shift", "The shift fails", Tone.BAD)
            return
    ctx.announce("Shift", f"Takes {form.label}", Tone.GOOD)
    take_form(ctx, form)


def keep_form(ctx: RuleContext[Garou5]) -> None:
    if not (checks := ctx.sheet.body.checks):
        raise Refusal(f"{ctx.sheet.form.label} takes no Rage checks to keep.")
    ctx.update(checks_due=False)
    withdraw(ctx, prompts.FORM)
    check_rage(ctx, checks, f"to keep {ctx.sheet.form.label}", minor=False)


def ask_to_keep_form(ctx: RuleContext[Garou5]) -> None:
    if ctx.sheet.checks_due:
        ctx.say(f"Made no Rage checks to keep {ctx.sheet.form.label}, so is back in Homid.")
        take_form(ctx, Form.HOMID)
    elif ctx.sheet.body.checks and not ctx.down:
        ctx.update(checks_due=True)
        keep = Button(label=f"Keep {ctx.sheet.form.label}", action=BurnRage(use="form"))
        natural = map(shift_button, (Form.HOMID, Form.LUPUS))
        prompts.FORM.offer(ctx, keep, *natural)
