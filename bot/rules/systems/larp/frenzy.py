"""A Garou who fails the frenzy test, and any retest, is in frenzy until they come out."""

from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.common.arrival import Arrive
from bot.rules.common.rest import leave_healing_to_the_table
from bot.rules.dice.outcomes import Tone, either
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.systems.garou.pools import MOST_TRAITS, STUCK, WILLPOWER, keep_breed_form
from bot.rules.systems.larp import prompts, recovery
from bot.rules.systems.larp.commands import Control, Frenzy, Willpower
from bot.rules.systems.larp.sheet import IN_CONTROL, TRAITS, Larp
from bot.rules.systems.larp.throws import challenge
from bot.rules.systems.larp.unset_traits import say_if_traits_are_unset

ENTERING = either("Holds on", "Frenzy")
LEAVING = either("Out of frenzy", "Still in frenzy")
LEAVE_FRENZY = Limit("leave frenzy", Span.ROUND, "A test against frenzy is made", anywhere=True)


class Retest(Action):
    do: ClassVar = "larp frenzy retest"
    leaving: bool


def _test(ctx: RuleContext[Larp], *, leaving: bool, retest: bool = False) -> None:
    id, title = ("control", "Test to leave frenzy") if leaving else ("frenzy", "Frenzy test")
    willpower = ctx.sheet.willpower
    rage = ctx.adjustable(id, "difficulty", ctx.sheet.rage, 0, MOST_TRAITS)
    if retest:
        title += " · retest"
    sides = f"Willpower {willpower} against Rage {rage}"
    with ctx.concluding(EventKind.RETEST, only_if=retest):
        won = challenge(ctx, id, title, LEAVING if leaving else ENTERING, willpower, rage, sides)
    if won:
        calm(ctx)
        return
    _enter_frenzy(ctx)
    ctx.say("The Beast is in charge. 1 Willpower buys a round of control.")
    if willpower and not retest:
        prompts.RETEST.offer(ctx, Button(label="Retest", action=Retest(leaving=leaving)))
    _offer_control(ctx)


def _enter_frenzy(ctx: RuleContext[Larp]) -> None:
    """A free test to leave in the same round would make the paid retest pointless."""
    ctx.update(frenzy=True)
    LEAVE_FRENZY.use(ctx)


def arrive(ctx: RuleContext[Larp], action: Arrive) -> None:
    say_if_traits_are_unset(ctx, ctx.sheet, TRAITS)
    if ctx.sheet.frenzy:
        _offer_control(ctx)


def _offer_control(ctx: RuleContext[Larp]) -> None:
    control = Button(label="Control", action=Willpower(use="control"))
    prompts.FRENZY.offer(ctx, control, Button(label="Test to leave frenzy", action=Control()))


def calm(ctx: RuleContext[Larp]) -> None:
    ctx.update(frenzy=False)
    ctx.stop(IN_CONTROL)
    LEAVE_FRENZY.renew(ctx)
    withdraw(ctx, prompts.RETEST, prompts.FRENZY)


def provoke(ctx: RuleContext[Larp]) -> None:
    """Someone with Rage and no Willpower gets no test."""
    _enter_frenzy(ctx)
    ctx.announce("Frenzy test", "Frenzy", Tone.BAD)
    ctx.say("With no Willpower left, there is no test.")
    _offer_control(ctx)


def frenzy(ctx: RuleContext[Larp], action: Frenzy) -> None:
    if ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is already in frenzy. /control tests for a way out.")
    if ctx.sheet.wolf_lost:
        raise Refusal(f"{ctx.name} has lost the wolf, and has no Rage to frenzy with.")
    withdraw(ctx, prompts.TEST)
    if ctx.sheet.willpower:
        _test(ctx, leaving=False)
    else:
        provoke(ctx)


def retest(ctx: RuleContext[Larp], action: Retest) -> None:
    if not ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is out of frenzy already.")
    ctx.spend(WILLPOWER, 1)
    _test(ctx, leaving=action.leaving, retest=True)


def control(ctx: RuleContext[Larp], action: Control) -> None:
    if not ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is not in frenzy. Use /frenzy to test for one.")
    if not ctx.sheet.willpower:
        raise Refusal(f"{ctx.name} has no Willpower to test. Regain some, or wait out the scene.")
    LEAVE_FRENZY.use_once(ctx)
    withdraw(ctx, prompts.RETEST)
    _test(ctx, leaving=True)


def next_round(ctx: RuleContext[Larp], action: Round) -> None:
    if ctx.sheet.frenzy:
        _offer_control(ctx)


def time_passes(ctx: RuleContext[Larp], action: TimePasses) -> None:
    if action.span >= Span.SCENE:
        if ctx.sheet.frenzy:
            ctx.say("The frenzy has burnt itself out.")
        calm(ctx)
    elif ctx.sheet.frenzy:
        ctx.say("Still in frenzy.")
        _offer_control(ctx)
    if action.span is Span.SESSION:
        recovery.begin_session(ctx)
    leave_healing_to_the_table(ctx, action)


def settle(ctx: RuleContext[Larp]) -> None:
    keep_breed_form(ctx)
    if ctx.sheet.wolf_lost and ctx.sheet.frenzy:
        calm(ctx)
        ctx.say("With the wolf lost, the frenzy dies away.")


def _impose(ctx: RuleContext[Larp], rounds: int | None) -> None:
    ctx.update(frenzy=True)
    _offer_control(ctx)


STATES: dict[str, State[Larp]] = {
    "stuck": STUCK,
    "frenzy": State("Frenzy", lambda s: s.frenzy, _impose, calm),
}
