"""Many things set off a Rage roll, which decides whether a werewolf frenzies."""

from bot.rules.base.action import Button
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import count, series, signed
from bot.rules.common.combat import COMBAT_RAGE, combat_gives_rage, offer_to_join
from bot.rules.common.commands import Heal
from bot.rules.common.moon import MOON_RAGE
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import wait_for_round, withdraw
from bot.rules.engine.situation import Phase, Round
from bot.rules.engine.system import ask_if_meant
from bot.rules.systems.bluemountain import frenzy, prompts
from bot.rules.systems.bluemountain.commands import TRIGGERS, BurnRage, Rage, Shift, Wound
from bot.rules.systems.bluemountain.levels import SUCCESSES, UNDECIDED, Level, roll_level
from bot.rules.systems.bluemountain.sheet import ACTIVE, HP, RAGE, BlueMountain, Modifiers, Recheck
from bot.rules.systems.garou.commands import FrenzyOfAKind
from bot.rules.systems.garou.nature import FrenzyKind, new_form, titled

ROLL_ONLY_IF_REGAINED = {"combat", "confrontation"}
ALWAYS_GIVE_ONE = {"blunder", "confrontation", "humiliation"}
LOWEST_HP = -9_999
RAGE_ROLL, FIRST_WOUND = Limit("rage roll", Span.ROUND), Limit("first wound", Span.COMBAT)
REMAIN_ACTIVE = Button(label="Remain active", action=BurnRage(use="active"))


def rage_roll(
    ctx: RuleContext[BlueMountain], title: str, new: Modifiers | None = None, *, asked: bool = True
) -> None:
    """A secret roll's re-check is secret too, unless its own player asks for it in the open."""
    due = ctx.sheet.recheck or Recheck()
    opened = asked and due.audience is Audience.OWNER
    if opened or due.audience in (Audience.EVERYONE, ctx.witnesses):
        _roll(ctx, title, due, new or Modifiers(), ctx.witnesses)
        return
    ctx.announce(title, "Made in secret")
    with ctx.only_for(due.audience):
        _roll(ctx, title, due, new or Modifiers(), due.audience)


def _roll(
    ctx: RuleContext[BlueMountain], title: str, due: Recheck, new: Modifiers, audience: Audience
) -> None:
    """One roll covers the new trigger and any re-check that is due."""
    modifiers = due.modifiers.replace(**new.model_dump(exclude_defaults=True))
    modifiers = modifiers.replace(gm=ctx.adjustable("rage", "modifier", modifiers.gm, -200, 200))
    terms = [
        (modifiers.moon, "full moon" if modifiers.moon == moon_penalty(Phase.FULL) else "moon"),
        (-10 if modifiers.silver else 0, "silver"),
        (-10 if due.partial else 0, "Partial Success"),
        (modifiers.gm, "modifier"),
    ]
    level = roll_level(ctx, "rage", title, [ctx.sheet.rage_roll_bonus, *(t for t in terms if t[0])])
    ctx.update(roused=True, recheck=None)
    withdraw(ctx, prompts.RECHECK)
    RAGE_ROLL.use(ctx)
    if level in SUCCESSES:
        ctx.say("In full control.")
        if level is Level.ABSOLUTE_SUCCESS:
            _regain(ctx, 1, "mastering the beast")
    elif level in UNDECIDED:
        partial = level is Level.PARTIAL_SUCCESS
        ctx.update(recheck=Recheck(modifiers=modifiers, partial=partial, audience=audience))
        penalty = ", at −10" if partial else ""
        ctx.say(f"Holds on for now. Check again next round{penalty}.")
    else:
        frenzy.enter_frenzy(ctx, level)


def moon_penalty(moon: Phase) -> int:
    return -50 if moon is Phase.FULL else -25


def moon_rage(sheet: BlueMountain, moon: Phase) -> int:
    return sheet.rage_max if sheet.was_born_under(moon) else 3 if moon is Phase.FULL else 1


def under_moon(sheet: BlueMountain, moon: Phase) -> str:
    return (
        f"The night's first sight of it gives back up to {moon_rage(sheet, moon)} Rage. "
        f"Every sight of it means a Rage roll at {signed(moon_penalty(moon))}."
    )


def _regain(ctx: RuleContext[BlueMountain], amount: int, source: str) -> int:
    if gained := ctx.regain(RAGE, amount):
        ctx.say(f"Regains Rage: {source}.", f"+{gained}", to=ctx.knows_numbers)
    return gained


def _rage_from(ctx: RuleContext[BlueMountain], trigger: str) -> int:
    if trigger == "moon" and MOON_RAGE.first_time(ctx):
        return moon_rage(ctx.sheet, ctx.now.moon)
    if trigger == "combat" and ctx.sheet.rage < ctx.sheet.rage_max:
        return 1 if combat_gives_rage(ctx) else 0
    return 1 if trigger in ALWAYS_GIVE_ONE else 0


def rage(ctx: RuleContext[BlueMountain], action: Rage) -> None:
    triggers = action.triggers
    if ctx.sheet.frenzy and not triggers:
        raise _already_in_frenzy(ctx)
    gained = sum(_regain(ctx, _rage_from(ctx, name), TRIGGERS[name]) for name in triggers)
    if "combat" in triggers and gained:
        offer_to_join(ctx, COMBAT_RAGE)
    if ctx.sheet.frenzy:
        ctx.announce(titled("Rage", triggers), "No roll: already in frenzy")
    elif triggers and not gained and set(triggers) <= ROLL_ONLY_IF_REGAINED:
        ctx.announce(titled("Rage", triggers), "No Rage regained, so no roll")
    else:
        moon = moon_penalty(ctx.now.moon) if "moon" in triggers else 0
        title = "Rage roll · re-check" if ctx.sheet.recheck and not triggers else "Rage roll"
        rage_roll(ctx, titled(title, triggers), Modifiers(moon=moon, gm=action.modifier))


def _already_in_frenzy(ctx: RuleContext[BlueMountain]) -> Refusal:
    state = ctx.sheet.frenzy
    assert state
    if state.kind is None:
        return Refusal(f"{ctx.name} is in frenzy. Berserk or Fox?", frenzy.kind_buttons(state))
    already = f"{ctx.name} is already in a {state.kind.label} frenzy."
    if state.kind is FrenzyKind.BERSERK:
        whose = ", which a GM orders in this combat" if frenzy.gm_calls_the_end(ctx) else ""
        return Refusal(f"{already} A Control roll ends it{whose}.", [frenzy.end_button(ctx)])
    if state.rounds:
        return wait_for_round(ctx, f"{already} It has {count(state.rounds, 'round')} to run.")
    return Refusal(f"{already} It lasts until a GM ends it.", [frenzy.END_FLIGHT])


def frenzy_command(ctx: RuleContext[BlueMountain], action: FrenzyOfAKind) -> None:
    if action.kind:
        frenzy.choose(ctx, FrenzyKind(action.kind))
        return
    sheet, made = ctx.sheet, RAGE_ROLL.used(ctx)
    if not sheet.frenzy and (made or (sheet.roused and not sheet.recheck)):
        when = f"this round's check (#{made.action})" if made else "the last check"
        due = "The next comes with the next round." if sheet.recheck else "No re-check is due."
        raise ask_if_meant(f"{ctx.name} has made {when}. {due}", "New Rage roll", Rage())
    rage(ctx, Rage())


def next_round(ctx: RuleContext[BlueMountain], action: Round) -> None:
    was_in_frenzy = ctx.sheet.frenzy
    ctx.update(strike=None)
    frenzy.continue_frenzy(ctx)
    if ctx.down:
        return
    reasons = ["re-check"] if ctx.sheet.recheck else []
    if ctx.combat and not COMBAT_RAGE.used(ctx):
        COMBAT_RAGE.use(ctx)
        if _regain(ctx, 1, "the second round of combat"):
            reasons.append("Rage regained")
    if reasons and not was_in_frenzy:
        rage_roll(ctx, f"Rage roll · {', '.join(reasons)}", asked=False)


def shift(ctx: RuleContext[BlueMountain], action: Shift) -> None:
    form, state = new_form(ctx, action.form), ctx.sheet.frenzy
    if state and form not in frenzy.FORMS[state.kind]:
        allowed = series(form.label for form in frenzy.FORMS[state.kind])
        raise Refusal(f"In this frenzy {ctx.name} can take only {allowed}.")
    if prompts.FORM.close(ctx):  # The frenzy's own choice of form is free.
        frenzy.take_form(ctx, frenzy.TakeForm(form=form))
        return
    ctx.spend(RAGE, 2 if action.pay == "2" else 1)
    ctx.update(form=form)
    ctx.announce("Change of form", form.label)
    if not state:
        rage_roll(ctx, "Rage roll · changed form")


def wound(ctx: RuleContext[BlueMountain], action: Wound) -> None:
    was_standing = ctx.sheet.standing
    if ctx.sheet.hp is not None:
        ctx.update(hp=max(LOWEST_HP, ctx.sheet.hp - action.amount))
    ctx.announce(EventKind.WOUND, f"Takes {action.amount} damage", Tone.BAD, amount=action.amount)
    # Someone whom it fells makes that roll only if they remain active.
    if not (FIRST_WOUND.used(ctx) or ctx.sheet.frenzy or ctx.down):
        rage_roll(ctx, "Rage roll · first wound", Modifiers(silver=action.silver), asked=False)
    FIRST_WOUND.use(ctx)
    if was_standing and not ctx.sheet.standing:
        ctx.say("Falls unconscious, unless 1 Rage keeps them active. The GM rules on death.")
    offer_to_join(ctx, FIRST_WOUND)


def settle(ctx: RuleContext[BlueMountain]) -> None:
    if not ctx.sheet.standing and not prompts.REMAIN_ACTIVE.open_for(ctx):
        prompts.REMAIN_ACTIVE.offer(ctx, REMAIN_ACTIVE)
    if ctx.character.seat:  # The combat's next round makes the re-check.
        withdraw(ctx, prompts.RECHECK)
    elif ctx.sheet.recheck and not (ctx.down or prompts.RECHECK.open_for(ctx)):
        prompts.RECHECK.offer(ctx, frenzy.CHECK_AGAIN)
    frenzy.hand_over_end_button(ctx)


def heal(ctx: RuleContext[BlueMountain], action: Heal) -> None:
    if ctx.sheet.hp is None:
        raise Refusal(f"{ctx.name}'s sheet has no hit points. Add them with /sheet set hp_max.")
    if not (healed := ctx.regain(HP, action.amount)):
        raise Refusal(f"{ctx.name} is not hurt.")
    if not ctx.sheet.out_of_hp:
        ctx.stop(ACTIVE)
        withdraw(ctx, prompts.REMAIN_ACTIVE)
    ctx.announce(EventKind.HEALING, "Healed", Tone.GOOD, f"+{healed} HP", amount=healed)
