"""Wounds are taken and healed, and `/burnrage` pays for regeneration."""

from bot.rules.base.action import Button, Deed
from bot.rules.base.errors import Refusal
from bot.rules.common.effects import check_can_heal
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.systems.werewolf5 import limits, prompts
from bot.rules.systems.werewolf5.commands import BurnRage, Heal, Wound
from bot.rules.systems.werewolf5.rage import check_rage, gain_rage, require_a_garou
from bot.rules.systems.werewolf5.sheet import HEALTH, WILLPOWER, Garou5
from bot.rules.systems.werewolf5.shifting import keep_form
from bot.rules.systems.werewolf5.tracks import mark_damage

CHECKS_FOR_AGGRAVATED = 2


def halved(damage: int) -> int:
    return (damage + 1) // 2


def wound(ctx: RuleContext[Garou5], action: Wound) -> None:
    amount, kind = action.amount, action.kind or "superficial"
    if ctx.sheet.dead:
        ctx.announce("Wound", "Is dead already")
        return
    if kind in WILLPOWER.kinds:
        heavy = kind == WILLPOWER.kinds[1]
        mark_damage(ctx, WILLPOWER, amount, aggravated=heavy)
        text = f"Takes {amount} {_label(heavy)} Willpower damage"
        ctx.announce(EventKind.WOUND, text, Tone.BAD, amount=amount)
        return
    garou = ctx.sheet.is_garou
    burns = (action.silver and garou) or kind == "fire"
    heavy = burns or kind == "aggravated"
    if (burns if garou else heavy) and not ctx.sheet.standing:
        ctx.update(dead=True)
        ctx.announce("Wound", "Dies", Tone.BAD)
        return
    levels = amount if heavy else halved(amount)
    mark_damage(ctx, HEALTH, levels, aggravated=heavy)
    working = "" if levels == amount else f"{amount}, halved"
    ctx.announce(
        EventKind.WOUND, f"Takes {levels} {_label(heavy)} damage", Tone.BAD, working, amount=levels
    )
    if not ctx.sheet.standing:
        rest = "A night's rest heals 1; fire or silver before then kills."
        ctx.say(f"Incapacitated. {rest if garou else 'More Aggravated damage kills.'}")
    elif garou and not ctx.down:
        _rage_from_wound(ctx, levels if action.silver else 0)
        if not ctx.character.npc:
            regenerate = BurnRage(use="aggravated" if heavy else "regenerate")
            prompts.REGENERATE.offer(ctx, Button(label="Regenerate", action=regenerate))


def _label(aggravated: bool) -> str:
    return "Aggravated" if aggravated else "Superficial"


def _rage_from_wound(ctx: RuleContext[Garou5], from_silver: int) -> None:
    first = not limits.WOUNDED.used(ctx)
    (limits.WOUNDED if ctx.character.seat else limits.WOUNDED_ALONE).use(ctx)
    for cause, points in (("The fight's first wound", int(first)), ("Silver", from_silver)):
        if ctx.sheet.rage and points:
            ctx.say(f"{cause} gives {points} Rage.")
            gain_rage(ctx, points)


def heal(ctx: RuleContext[Garou5], action: Heal) -> None:
    if ctx.sheet.dead:
        raise Refusal(f"{ctx.name} is dead. A GM can clear that with /gm state.")
    track = WILLPOWER if action.kind in WILLPOWER.kinds else HEALTH
    if track is HEALTH:
        check_can_heal(ctx)
    if not (healed := ctx.mend(track, action.amount, [action.kind] if action.kind else None)):
        raise Refusal(f"{ctx.name} has no such damage.")
    ctx.announce(EventKind.HEALING, "Healed", Tone.GOOD, f"{healed} in all", amount=healed)


def burn_rage(ctx: RuleContext[Garou5], action: BurnRage) -> None:
    require_a_garou(ctx, "has no Rage and does not regenerate")
    if action.use in (None, "gift"):
        if action.use:
            ctx.check_can(Deed.POWER)
        check_rage(ctx, action.amount or 1, "for a Gift" if action.use else "", minor=False)
    elif action.amount:
        raise Refusal("That takes its own number of Rage checks, so leave amount out.")
    elif action.use == "form":
        keep_form(ctx)
    else:
        _regenerate(ctx, aggravated=action.use == "aggravated")


def _regenerate(ctx: RuleContext[Garou5], *, aggravated: bool) -> None:
    sheet, kind = ctx.sheet, "aggravated" if aggravated else "superficial"
    if not sheet.body.regenerates:
        raise Refusal(f"{sheet.form.label} does not regenerate. Take Glabro, Crinos or Hispo.")
    if not HEALTH.level(sheet, kind):
        raise Refusal(f"{ctx.name} has no {_label(aggravated)} damage.")
    check_can_heal(ctx)
    limits.REGENERATE.use_once(ctx)
    withdraw(ctx, prompts.REGENERATE)
    check_rage(ctx, CHECKS_FOR_AGGRAVATED if aggravated else 1, "to regenerate")
    healed = ctx.mend(HEALTH, 1 if aggravated else sheet.body.regenerates, [kind])
    ctx.announce("Regeneration", f"Heals {healed} {_label(aggravated)}", Tone.GOOD)
