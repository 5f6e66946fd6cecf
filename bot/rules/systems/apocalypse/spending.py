"""A Garou spends Rage and Willpower, and changes form for Rage or by a roll."""

from bot.rules.base.action import Button, Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.text import count, series
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import action_dice, adjustable_pool, roll_pool
from bot.rules.dice.outcomes import Named, Tone
from bot.rules.dice.pool import explain
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.system import ask_which
from bot.rules.sheets.effects import RollKind
from bot.rules.systems.apocalypse import commands, frenzy, limits, prompts
from bot.rules.systems.apocalypse.conditions import STUNNED
from bot.rules.systems.apocalypse.harm import WOUNDS
from bot.rules.systems.apocalypse.health import check_alive
from bot.rules.systems.apocalypse.offence import check_can_strike
from bot.rules.systems.apocalypse.rolls import action_pool
from bot.rules.systems.apocalypse.sheet import LONGEST_SCARS, Apocalypse, InFrenzy
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.nature import Form, FrenzyKind, new_form
from bot.rules.systems.garou.pools import GNOSIS_USED, WILLPOWER


def burn_rage(ctx: RuleContext[Apocalypse], action: commands.BurnRage) -> None:
    if not action.use:
        raise ask_which(f"What does {ctx.name} spend Rage on?", action, "use", commands.RAGE_USES)
    if action.use == "active":
        _remain_active(ctx)
        return
    if action.use == "action":
        check_can_strike(ctx)
        pools.extra_actions(ctx, action.amount or 1)
    elif action.use == "stun":
        if not ctx.sheet.under(STUNNED):
            raise Refusal(f"{ctx.name} is not stunned.")
        pools.check_amount_is_one(action, "Rage")
        pools.spend_rage(ctx, 1)
        ctx.stop(STUNNED)
        ctx.announce("Rage spent", "Shakes off the stun", Tone.GOOD)
    elif action.use == "gift":
        ctx.check_can(Deed.POWER)
        pools.spend_rage(ctx, action.amount or 1)
        ctx.announce("Rage spent", "Fuels a Gift", Tone.GOOD)
    else:
        pools.check_amount_is_one(action, "Rage")
        pools.check_wounds_hinder(ctx, hindered=bool(ctx.sheet.wound_penalty))
        pools.spend_rage(ctx, 1)
        pools.ignore_wounds(ctx, "Rage spent")


def _remain_active(ctx: RuleContext[Apocalypse]) -> None:
    check_alive(ctx)
    if ctx.sheet.standing:
        raise Refusal(f"{ctx.name} is not Incapacitated, so has no need to remain active.")
    if not ctx.sheet.is_garou:
        raise Refusal("Only a Garou can remain active.")
    limits.ACTIVE.use_once(ctx)
    withdraw(ctx, prompts.REMAIN_ACTIVE)
    pool = action_dice(ctx.now, ctx.sheet.rage_max, 8)
    if (successes := roll_pool(ctx, "remain_active", "Remaining active", pool, "Rage")) > 0:
        ctx.mend(WOUNDS, successes)
        if ctx.sheet.standing:
            note = "Each success heals a level. It leaves a battle scar, and the Beast takes over."
            ctx.say(note, kind=EventKind.SCAR)
            scars = ", ".join(filter(None, (ctx.sheet.scars, f"Battle scar (#{ctx.now.number})")))
            ctx.update(scars=scars if len(scars) <= LONGEST_SCARS else ctx.sheet.scars)
            frenzy.enter_frenzy(ctx, InFrenzy(kind=FrenzyKind.BERSERK))
        else:
            ctx.say("Each success heals a level, but that is not enough to rise.")


def willpower(ctx: RuleContext[Apocalypse], action: commands.Willpower) -> None:
    if action.use == "regain":
        pools.regain(ctx, WILLPOWER, action.amount, None)
    elif action.use == "gift":
        ctx.check_can(Deed.POWER)
        ctx.spend(WILLPOWER, action.amount or 1)
        ctx.announce("Willpower spent", "Fuels a Gift", Tone.GOOD)
    elif action.use == "control":
        pools.check_amount_is_one(action, "Willpower")
        frenzy.halt(ctx)
    else:
        pools.check_amount_is_one(action, "Willpower")
        pools.check_wounds_hinder(ctx, hindered=bool(ctx.sheet.wound_penalty))
        ctx.spend(WILLPOWER, 1)
        pools.ignore_wounds(ctx, "Willpower spent")


def shift(ctx: RuleContext[Apocalypse], action: commands.Shift) -> None:
    if not ctx.sheet.is_garou:
        raise Refusal(f"Only a Garou changes form, and {ctx.name} is not one.")
    pools.check_can_shift(ctx)
    form, allowed = new_form(ctx, action.form), frenzy.forms_in(ctx.sheet.frenzy)
    if form not in allowed:
        raise Refusal(
            f"In this frenzy {ctx.name} can take only {series(f.label for f in allowed)}."
        )
    roll = Button(label="Roll to shift", action=action.replace(pay="roll"))
    if prompts.FORM.close(ctx):
        paid = "Free: the frenzy's form"
    elif form is ctx.sheet.breed.form:
        paid = "Free: the breed form"
    elif action.pay == "roll":
        _roll_to_shift(ctx, form)
        return
    elif not ctx.sheet.rage or GNOSIS_USED.used(ctx):
        raise Refusal(f"{ctx.name} cannot spend Rage now, but can roll to shift.", [roll])
    else:
        pools.pay_rage_to_shift(ctx, form, roll)
        paid = commands.PAYMENTS["rage"]
    ctx.update(form=form)
    ctx.announce("Change of form", form.label, working=paid)


def _roll_to_shift(ctx: RuleContext[Apocalypse], form: Form) -> None:
    """Each success is one step of the way."""
    sheet, order = ctx.sheet, list(Form)
    start, end = order.index(sheet.form), order.index(form)
    way = order[start : end + 1] if start < end else order[end : start + 1][::-1]
    between = sheet.form in (Form.GLABRO, Form.HISPO)
    terms = Terms(("stamina", "primal_urge"), kinds=(RollKind.SHIFT,))
    pool, made_of = action_pool(ctx, terms, 7 if between else 6)
    pool = adjustable_pool(ctx, "shift", pool)
    working = f"{explain(pool, made_of)} · needs {count(len(way) - 1, 'success', 'successes')}"
    # The whole way and none of it are logged as true and false.
    reached: list[bool | Form] = [False, *way[1:-1], True]
    labels = [
        f"Stays in {sheet.form.label}",
        *(f"Only as far as {f.label}" for f in way[1:-1]),
        form.label,
    ]
    tones = [Tone.BAD, *[Tone.TENSE] * (len(way) - 2), Tone.GOOD]
    outcomes: Named[bool | Form] = Named(
        dict(zip(reached, zip(labels, tones, strict=True), strict=True)),
        {"success": True, "failure": False},
    )

    def judge(successes: int) -> bool | Form:
        return reached[max(0, min(successes, len(way) - 1))]

    roll = ctx.roll("shift", "Change of form", pool, judge, outcomes, lambda _: working)
    ctx.update(form=way[reached.index(roll.outcome)])
