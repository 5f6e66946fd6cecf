"""A Garou gains Rage, spends it, and can burn it off."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import tidy
from bot.rules.common.combat import COMBAT_RAGE, Join, offer_to_join
from bot.rules.common.commands import Heal, Wound
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.engine.situation import Phase
from bot.rules.engine.system import ask_which
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.nature import new_form, titled
from bot.rules.systems.larp import frenzy, prompts
from bot.rules.systems.larp.commands import PAYMENTS, RAGE_USES, BurnRage, Frenzy, Rage, Shift
from bot.rules.systems.larp.sheet import DAMAGE, Larp

MOON_GIVES = (1, 2, 3, 4, 5)
FIRST_DAMAGE = Limit("damage", Span.NIGHT)
TEST = Button(label="Frenzy test", action=Frenzy())


def under_moon(sheet: Larp, moon: Phase) -> str:
    return pools.describe_moon_rage(sheet, moon, MOON_GIVES)


def _gain(ctx: RuleContext[Larp], trigger: str) -> int:
    return pools.gain_rage(ctx, trigger, MOON_GIVES, pools.MOST_TRAITS)


def rage(ctx: RuleContext[Larp], action: Rage) -> None:
    if not (triggers := action.triggers):
        ctx.resolution.only_looked = True
        ctx.announce("Rage", "Rage and the Curse", working=ctx.sheet.curse)
        ctx.say("To gain Rage, give /rage a trigger.")
        return
    gained = sum(_gain(ctx, trigger) for trigger in triggers)
    text = "Gains Rage" if gained else "No Rage gained"
    ctx.announce(titled("Rage", triggers), text, Tone.TENSE, f"+{gained} · {ctx.sheet.curse}")
    if "combat" in triggers:
        offer_to_join(ctx, COMBAT_RAGE)
    if {"stress", "humiliation"} & set(triggers) and not ctx.sheet.frenzy:
        if ctx.sheet.willpower:
            ctx.say("The Storyteller may call for a frenzy test.")
            prompts.TEST.offer(ctx, TEST)
        else:
            frenzy.provoke(ctx)


def enter_combat(ctx: RuleContext[Larp], action: Join) -> None:
    if not COMBAT_RAGE.used(ctx) and _gain(ctx, "combat"):
        ctx.say("Gains Rage on entering combat.", "+1", to=ctx.knows_numbers)


def wound(ctx: RuleContext[Larp], action: Wound) -> None:
    ctx.hurt(DAMAGE, action.amount)
    ctx.announce(EventKind.WOUND, f"Takes {action.amount} damage", Tone.BAD, amount=action.amount)
    if not FIRST_DAMAGE.used(ctx) and not ctx.down:
        FIRST_DAMAGE.use(ctx)
        if _gain(ctx, "damage"):
            ctx.say("Gains Rage from the night's first damage.", "+1", to=ctx.knows_numbers)
    if ctx.sheet.rage and not (ctx.sheet.willpower or ctx.sheet.frenzy or ctx.down):
        frenzy.provoke(ctx)
    offer_to_join(ctx)


def heal(ctx: RuleContext[Larp], action: Heal) -> None:
    if not ctx.sheet.damage:
        raise Refusal(f"{ctx.name} is not hurt.")
    ctx.announce(EventKind.HEALING, "Healed", Tone.GOOD, amount=ctx.mend(DAMAGE, action.amount))


def burn_rage(ctx: RuleContext[Larp], action: BurnRage) -> None:
    use, amount = action.use or ("burnoff" if action.outburst else None), action.amount or 1
    if not use:
        raise ask_which(f"What does {ctx.name} spend Rage on?", action, "use", RAGE_USES)
    if use == "action":
        pools.extra_actions(ctx, amount)
    elif use == "gift":
        pools.spend_rage(ctx, amount)
        ctx.announce("Rage spent", "Fuels a Gift", Tone.GOOD)
    else:
        _burn_off(ctx, amount, tidy(action.outburst or ""))


def _burn_off(ctx: RuleContext[Larp], amount: int, outburst: str) -> None:
    if not outburst:
        raise Refusal("Burning off Rage takes a violent outburst. Describe it in outburst.")
    if amount >= ctx.sheet.rage:
        raise Refusal(f"Rage burns off only down to 1, and {ctx.name} has {ctx.sheet.rage}.")
    pools.spend_rage(ctx, amount)
    ctx.announce("Outburst", "Burns off Rage", Tone.TENSE, ctx.sheet.curse)
    ctx.say(f"“{outburst}”")


def use_primal_urge(ctx: RuleContext[Larp]) -> None:
    if not ctx.sheet.urge_left:
        raise Refusal(f"{ctx.name} has no Primal Urge left until the next session.")
    ctx.update(urge_used=ctx.sheet.urge_used + 1)


def shift(ctx: RuleContext[Larp], action: Shift) -> None:
    pools.check_can_shift(ctx)
    form = new_form(ctx, action.form)
    urge = Button(label="Use Primal Urge", action=action.replace(pay="primal_urge"))
    if action.pay == "primal_urge":
        use_primal_urge(ctx)
    elif not ctx.sheet.rage:
        raise Refusal(f"{ctx.name} has no Rage to shift with.", [urge])
    else:
        pools.pay_rage_to_shift(ctx, form, urge)
    ctx.update(form=form)
    ctx.announce("Change of form", form.label, working=PAYMENTS[action.pay or "rage"])
