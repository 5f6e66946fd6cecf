"""`/control` and `/willpower` handle Harano, Hauglosk, and what restores a Garou."""

from bot.rules.base.errors import Refusal
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import ask_which
from bot.rules.systems.werewolf5 import limits
from bot.rules.systems.werewolf5.commands import GOALS, Control, Willpower
from bot.rules.systems.werewolf5.frenzy import leave_frenzy
from bot.rules.systems.werewolf5.pools import plain_test
from bot.rules.systems.werewolf5.rage import require_a_garou
from bot.rules.systems.werewolf5.sheet import MOST_BALANCE, WILLPOWER, Garou5
from bot.rules.systems.werewolf5.tracks import spend_willpower


def control(ctx: RuleContext[Garou5], action: Control) -> None:
    require_a_garou(ctx, "has no frenzy, Rage, Harano or Hauglosk")
    goal, sheet = action.goal, ctx.sheet
    if sheet.frenzy and goal in (None, "end"):
        leave_frenzy(ctx, action.difficulty)
    elif goal in (None, "end"):
        tests = {name: GOALS[name] for name in ("harano", "hauglosk")}
        raise ask_which(f"{ctx.name} is not in frenzy. Is it one of these?", action, "goal", tests)
    elif goal in ("harano", "hauglosk"):
        _check_room(ctx, goal)
        title, pool = f"{goal.title()} test", sheet.harano + sheet.hauglosk
        if not plain_test(ctx, "balance", title, pool, action.difficulty):
            _fill(ctx, goal)
    elif goal == "calm":
        if not sheet.rage:
            raise Refusal(f"{ctx.name} has no Rage to lower.")
        _touchstone(ctx, "Rage falls by 1")
        ctx.update(rage=sheet.rage - 1)
    else:
        to, away = ("harano", "hauglosk") if goal == "to_harano" else ("hauglosk", "harano")
        if not (boxes := getattr(sheet, away)):
            raise Refusal(f"{ctx.name} has no box of {away.title()} to move.")
        _check_room(ctx, to)
        _touchstone(ctx, f"A box moves to {to.title()}")
        ctx.update(**{away: boxes - 1})
        _fill(ctx, to)


def _check_room(ctx: RuleContext[Garou5], track: str) -> None:
    if getattr(ctx.sheet, track) == MOST_BALANCE:
        raise Refusal(f"{ctx.name} is lost to {track.title()} already.")


def _fill(ctx: RuleContext[Garou5], track: str) -> None:
    boxes = getattr(ctx.sheet, track) + 1
    ctx.update(**{track: boxes})
    ctx.say(f"Takes a box of {track.title()}.", f"{boxes} of {MOST_BALANCE}")
    if boxes == MOST_BALANCE:
        ctx.say("The track is full, and the character's story is over.")


def _touchstone(ctx: RuleContext[Garou5], benefit: str) -> None:
    if ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, and a Touchstone cannot reach them.")
    limits.TOUCHSTONE.use_once(ctx)
    ctx.announce("Touchstone used", benefit, Tone.GOOD)


def willpower(ctx: RuleContext[Garou5], action: Willpower) -> None:
    if action.use in ("hauglosk", "renown"):
        require_a_garou(ctx, f"has no {action.use.title()}")
    if action.use == "gift":
        spend_willpower(ctx, action.amount or 1)
        ctx.announce("Willpower spent", f"Spends {action.amount or 1} Willpower", Tone.TENSE)
    elif action.use == "hauglosk":
        if not ctx.mend(WILLPOWER, WILLPOWER.total(ctx.sheet)):
            raise Refusal(f"{ctx.name}'s Willpower is whole.")
        _check_room(ctx, "hauglosk")
        limits.MERCILESS.use_once(ctx)
        ctx.announce("Willpower", "All of it is healed", Tone.GOOD)
        _fill(ctx, "hauglosk")
    elif not ctx.mend(WILLPOWER, 1, WILLPOWER.kinds[1:]):
        raise Refusal(f"{ctx.name} has no Aggravated Willpower damage.")
    elif action.use == "touchstone":
        _touchstone(ctx, "Heals 1 Aggravated Willpower")
    else:
        limits.RENOWN.use_once(ctx)
        ctx.announce("Willpower", "Heals 1 Aggravated", Tone.GOOD)
