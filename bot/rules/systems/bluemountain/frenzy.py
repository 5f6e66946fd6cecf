"""A werewolf falls into a frenzy of one kind or another, and time may wear it off."""

from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import TARGETS, others_standing
from bot.rules.common.rest import leave_healing_to_the_table
from bot.rules.common.states import SetState
from bot.rules.dice.dice import Sum
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.situation import TimePasses
from bot.rules.engine.system import field_state
from bot.rules.systems.bluemountain import prompts
from bot.rules.systems.bluemountain.commands import Attack, Control
from bot.rules.systems.bluemountain.levels import Level
from bot.rules.systems.bluemountain.sheet import BlueMountain, InFrenzy, Recheck
from bot.rules.systems.garou.commands import FrenzyOfAKind
from bot.rules.systems.garou.nature import Form, FrenzyKind

FORMS = {
    None: (Form.GLABRO, Form.CRINOS, Form.HISPO, Form.LUPUS),
    FrenzyKind.BERSERK: (Form.GLABRO, Form.CRINOS, Form.HISPO),
    FrenzyKind.FOX: (Form.CRINOS, Form.HISPO, Form.LUPUS),
}
ATTACK = Button(label="Attack", action=Attack())
CHECK_AGAIN = Button(label="Check again", action=FrenzyOfAKind())
END_FLIGHT = Button(label="End the flight", action=SetState(clear="fox"), gm=True)
END_IT = Button(label="Control roll to end it", action=Control(goal="end"))


class TakeForm(Action):
    do: ClassVar = "bluemountain form"
    form: Form


def gm_calls_the_end(ctx: RuleContext[BlueMountain]) -> bool:
    """A night passes with no combat in view, but only a GM can have begun it."""
    return bool(ctx.character.seat and (not ctx.now.combat or ctx.now.combat.run_by_gm))


def end_button(ctx: RuleContext[BlueMountain]) -> Button:
    return END_IT.replace(gm=gm_calls_the_end(ctx))


def hand_over_end_button(ctx: RuleContext[BlueMountain]) -> None:
    """The button can outlast a combat, and whose it is changes with the next one."""
    if (prompt := prompts.FRENZY.open_for(ctx)) and ctx.combat:
        buttons = (end_button(ctx) if b.action == END_IT.action else b for b in prompt.buttons)
        now = prompt.replace(buttons=tuple(buttons))
        ctx.update_character(
            prompts=tuple(now if p is prompt else p for p in ctx.character.prompts)
        )


def arrive(ctx: RuleContext[BlueMountain], action: Arrive) -> None:
    frenzy = ctx.sheet.frenzy
    if frenzy and not frenzy.kind:
        prompts.FRENZY_KIND.offer(ctx, *kind_buttons(frenzy))
    elif ctx.sheet.berserk:
        prompts.FRENZY.offer(ctx, ATTACK, END_IT)
    elif frenzy and not frenzy.rounds:
        prompts.FRENZY.offer(ctx, END_FLIGHT, until=None)
    elif ctx.sheet.recheck:
        prompts.RECHECK.offer(ctx, CHECK_AGAIN)


def kind_buttons(frenzy: InFrenzy) -> list[Button]:
    gm = frenzy.level is Level.BLUNDER
    return [
        Button(label=kind.label, action=FrenzyOfAKind(kind=kind), gm=gm, order=kind)
        for kind in FrenzyKind
    ]


def enter_frenzy(ctx: RuleContext[BlueMountain], level: Level) -> None:
    frenzy = _begin(ctx, level)
    chooser = "The GM chooses" if level is Level.BLUNDER else "Choose"
    ctx.say(f"Frenzy! {chooser} Berserk (stay and fight) or Fox (flee). It cannot be changed.")
    _force_form(ctx, frenzy)
    prompts.FRENZY_KIND.offer(ctx, *kind_buttons(frenzy))


def _begin(ctx: RuleContext[BlueMountain], level: Level) -> InFrenzy:
    frenzy = InFrenzy(level=level)
    ctx.update(frenzy=frenzy, recheck=None, free_pass=False, strike=None)
    withdraw(ctx, prompts.RECHECK, prompts.FRENZY_KIND, prompts.FRENZY, prompts.FORM, TARGETS)
    return frenzy


def _force_form(ctx: RuleContext[BlueMountain], frenzy: InFrenzy) -> InFrenzy:
    if ctx.sheet.form not in FORMS[frenzy.kind]:
        frenzy = frenzy.replace(form_forced=True)
        ctx.update(form=Form.CRINOS)
        ctx.say("The frenzy forces a change to Crinos.")
    ctx.update(frenzy=frenzy)
    return frenzy


def choose(ctx: RuleContext[BlueMountain], kind: FrenzyKind) -> None:
    frenzy = ctx.sheet.frenzy
    if not frenzy:
        raise Refusal(f"{ctx.name} is not in frenzy. Type /rage to roll.")
    if frenzy.kind:
        raise Refusal(f"It is already a {frenzy.kind.label} frenzy, and that cannot be changed.")
    if frenzy.level is Level.BLUNDER and not ctx.now.by_gm:
        raise Refusal("After a Blunder, the GM chooses the kind of frenzy. Ask a GM.")
    ctx.announce("Frenzy", f"{kind.label} frenzy", Tone.BAD)
    _settle(ctx, frenzy.replace(kind=kind))


def _settle(ctx: RuleContext[BlueMountain], frenzy: InFrenzy, rounds: int | None = None) -> None:
    withdraw(ctx, prompts.FRENZY_KIND)
    if frenzy.kind is FrenzyKind.BERSERK:
        say_whom_to_attack(ctx, frenzy)
        prompts.FRENZY.offer(ctx, ATTACK, *([] if gm_calls_the_end(ctx) else [END_IT]))
    elif frenzy.level is Level.BLUNDER:
        frenzy = frenzy.replace(minutes=ctx.roll_amount("flight", "Flight", Sum(5, 6), "minute"))
        ctx.say("Flees for at least that long, until the GM ends it.")
        prompts.FRENZY.offer(ctx, END_FLIGHT, until=None)
    else:
        dice = Sum(6 if frenzy.level is Level.ABSOLUTE_FAILURE else 3, 6)
        frenzy = frenzy.replace(rounds=rounds or ctx.roll_amount("flight", "Flight", dice, "round"))
        ctx.say("Flees at a run. Each round counts it down.")
    if _force_form(ctx, frenzy).form_forced:
        forms = [form for form in FORMS[frenzy.kind] if form is not ctx.sheet.form]
        prompts.FORM.offer(ctx, *(Button(label=f.label, action=TakeForm(form=f)) for f in forms))


def say_whom_to_attack(ctx: RuleContext[BlueMountain], frenzy: InFrenzy) -> None:
    if frenzy.blind:
        ctx.say("Attacks whoever is closest: friend, foe or bystander.")
    else:
        order = "Attacks enemies first, then bystanders, then allies, within a half move."
        ctx.say(order, ctx.sheet.reach)


def take_form(ctx: RuleContext[BlueMountain], action: TakeForm) -> None:
    ctx.update(form=action.form)
    ctx.announce("Frenzy form", action.form.label)


def end(ctx: RuleContext[BlueMountain]) -> None:
    ctx.update(frenzy=None, free_pass=False, strike=None)
    withdraw(ctx, prompts.FRENZY_KIND, prompts.FRENZY, prompts.FORM, TARGETS)


def continue_frenzy(ctx: RuleContext[BlueMountain]) -> None:
    frenzy = ctx.sheet.frenzy
    if ctx.sheet.berserk and ctx.combat and not others_standing(ctx).enemies and not ctx.down:
        ctx.say("No enemy is standing: a Control roll can end the frenzy.")
        prompts.FRENZY.offer(ctx, end_button(ctx), ATTACK)
    elif ctx.sheet.berserk:
        prompts.FRENZY.offer(ctx, ATTACK, *([] if gm_calls_the_end(ctx) else [END_IT]))
    elif frenzy and frenzy.rounds > 1:
        ctx.update(frenzy=frenzy.replace(rounds=frenzy.rounds - 1))
    elif frenzy and frenzy.rounds:
        end(ctx)
        ctx.say("The Fox frenzy is over." if ctx.down else "Stops running. The Fox frenzy is over.")


def time_passes(ctx: RuleContext[BlueMountain], action: TimePasses) -> None:
    ctx.update(recheck=None, roused=False, free_pass=False, strike=None)
    if action.span >= Span.SCENE and ctx.sheet.frenzy and ctx.sheet.frenzy.rounds:
        end(ctx)
        ctx.say("The Fox frenzy is over.")
    if action.span >= Span.HOUR:
        ctx.update(control_penalty=0)
    if ctx.sheet.berserk:
        ctx.say("Still Berserk: only a Control roll ends it.")
        prompts.FRENZY.offer(ctx, end_button(ctx), owed="a Control roll", until=None)
    leave_healing_to_the_table(ctx, action)


def _kind_state(kind: FrenzyKind) -> State[BlueMountain]:
    def impose(ctx: RuleContext[BlueMountain], rounds: int | None) -> None:
        level = ctx.sheet.frenzy.level if ctx.sheet.frenzy and not rounds else Level.FAILURE
        _settle(ctx, _begin(ctx, level).replace(kind=kind), rounds)

    label = f"{kind.label} frenzy"
    return State(label, lambda sheet: sheet.frenzy and sheet.frenzy.kind is kind, impose, end)


STATES: dict[str, State[BlueMountain]] = {
    "frenzy": State("Frenzy", lambda s: s.frenzy, lambda t, _: enter_frenzy(t, Level.FAILURE), end),
    "berserk": _kind_state(FrenzyKind.BERSERK),
    "fox": _kind_state(FrenzyKind.FOX),
    "recheck": field_state("Re-check due", "recheck", Recheck(), None),
    "roused": field_state("May spend Rage", "roused"),
    "free_pass": field_state("Free pass on Control", "free_pass"),
    "control_penalty": field_state("Penalty to Control", "control_penalty", -10, 0),
}
