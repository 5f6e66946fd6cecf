"""A Garou gains Rage when provoked, and may lose it on each Rage check."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.dice.outcomes import Counted, Tone
from bot.rules.dice.pool import D10Pool
from bot.rules.engine.context import RuleContext
from bot.rules.systems.werewolf5 import limits, prompts
from bot.rules.systems.werewolf5.commands import TRIGGERS, Frenzy, Rage
from bot.rules.systems.werewolf5.sheet import HEALTH, MOST_BALANCE, MOST_RAGE, WILLPOWER, Garou5
from bot.rules.systems.werewolf5.tracks import mark_damage

HOWL = Button(label="Howl at the moon", action=Rage(trigger="moon"))


def require_a_garou(ctx: RuleContext[Garou5], lack: str) -> None:
    if not ctx.sheet.is_garou:
        raise Refusal(f"{ctx.name} is not a Garou, so {lack}.")


def require_the_wolf(ctx: RuleContext[Garou5]) -> None:
    require_a_garou(ctx, "has no Rage")
    if not ctx.sheet.rage:
        raise Refusal(f"{ctx.name} has lost the wolf, until they howl at the moon.", [HOWL])


def check_rage(ctx: RuleContext[Garou5], checks: int, purpose: str, *, minor: bool = True) -> None:
    require_the_wolf(ctx)
    had = ctx.sheet.rage
    dice = D10Pool(checks, can_botch=False, ones_cancel=False)
    outcomes = Counted(
        0, checks, "Rage lost", "Rage lost", {0: ("No Rage lost", Tone.GOOD)}, Tone.BAD
    )
    title = " · ".join(filter(None, ("Rage checks" if checks > 1 else "Rage check", purpose)))
    roll = ctx.roll(
        "check", title, dice, lambda kept: min(had, checks - kept), outcomes, minor=minor
    )
    ctx.update(rage=max(0, ctx.sheet.rage - roll.outcome))
    if not ctx.sheet.rage:
        ctx.say("Loses the wolf: no Gifts, rites or war forms until they howl at the moon.")


def gain_rage(ctx: RuleContext[Garou5], points: int) -> None:
    over = max(0, ctx.sheet.rage + points - MOST_RAGE)
    ctx.update(rage=ctx.sheet.rage + points - over)
    if over:
        mark_damage(ctx, WILLPOWER, over)
        instead = f"takes {over} Superficial Willpower damage instead"
        ctx.say(
            f"Rage cannot go above {MOST_RAGE}, so {ctx.mention} {instead}.", to=ctx.knows_numbers
        )


def rage(ctx: RuleContext[Garou5], action: Rage) -> None:
    require_a_garou(ctx, "has no Rage")
    trigger = action.trigger or "provocation"
    if trigger == "harano":
        _desperate_rage(ctx)
        return
    if trigger != "moon":
        require_the_wolf(ctx)
    elif ctx.sheet.rage:
        limits.HOWL.use_once(ctx)
    else:
        limits.HOWL.use(ctx)
        ctx.say("The wolf returns.")
    points = action.amount
    if trigger == "silver":
        if not ctx.sheet.body.checks:
            raise Refusal(f"Touching silver does nothing in {ctx.sheet.form.label}.")
        limits.SILVER.use_once(ctx)
        mark_damage(ctx, HEALTH, 1, aggravated=True)
    ctx.announce(f"Rage · {TRIGGERS[trigger]}", f"Gains {points} Rage", Tone.TENSE)
    gain_rage(ctx, points)
    if trigger == "provocation":
        prompts.PROVOKED.offer(ctx, Button(label="Test for frenzy", action=Frenzy()))


def _desperate_rage(ctx: RuleContext[Garou5]) -> None:
    if ctx.sheet.rage == MOST_RAGE:
        raise Refusal(f"{ctx.name}'s Rage is full already.")
    if ctx.sheet.harano == MOST_BALANCE:
        raise Refusal(f"{ctx.name} has no box of Harano left to take.")
    limits.DESPERATE_RAGE.use_once(ctx)
    ctx.update(rage=MOST_RAGE, harano=ctx.sheet.harano + 1)
    boxes = f"{ctx.sheet.harano} of {MOST_BALANCE}"
    ctx.announce("Rage", f"Rage {MOST_RAGE}, for a box of Harano", Tone.TENSE, boxes)
