"""A Garou tests or spends Gnosis, as when stepping sideways or waking a fetish."""

from typing import ClassVar

from bot.rules.base.action import Button, Consequence
from bot.rules.base.errors import Refusal
from bot.rules.dice.outcomes import Tone, either
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.commands import WithThePack
from bot.rules.systems.garou.crossing import get_stuck, step_sideways
from bot.rules.systems.larp import prompts
from bot.rules.systems.larp.commands import Gnosis
from bot.rules.systems.larp.rage import use_primal_urge
from bot.rules.systems.larp.sheet import Larp
from bot.rules.systems.larp.throws import challenge, simple_test

TESTS = {
    "sidestep": ("Stepping sideways", "Gauntlet", either("Steps sideways", "Does not cross")),
    "fetish": ("Waking a fetish", "rating", either("The fetish wakes", "The fetish sleeps")),
}


class Retest(WithThePack):
    do: ClassVar = "larp gnosis retest"
    use: str
    difficulty: int


class AcceptFailure(Consequence, WithThePack):
    do: ClassVar = "larp sidestep fails"


def gnosis(ctx: RuleContext[Larp], action: Gnosis) -> None:
    if action.use == "sidestep" and prompts.SIDESTEP.open_for(ctx):
        raise Refusal(f"{ctx.name}'s last sidestep is not settled. /sheet show has its buttons.")
    if action.source == "meditation" and ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, and cannot meditate.")
    if action.use == "fetish":
        withdraw(ctx, prompts.FETISH)
    if not pools.gnosis_without_a_test(ctx, action):
        _test(ctx, action.use, pools.difficulty_of(ctx, action), action.packmates)
    elif action.use == "sidestep":
        step_sideways(ctx, action.packmates)


def _test(
    ctx: RuleContext[Larp],
    use: str,
    difficulty: int,
    packmates: tuple[int, ...],
    *,
    retest: bool = False,
) -> None:
    title, obstacle, outcomes = TESTS[use]
    difficulty = ctx.adjustable(use, "difficulty", difficulty, 1, 30)
    traits, silver = ctx.sheet.usable_gnosis, ctx.sheet.silver
    after_silver = f" (after {silver} for silver)" if silver else ""
    sides = f"Gnosis {traits}{after_silver} against {obstacle} {difficulty}"
    if retest:
        title += " · retest"
    with ctx.concluding(EventKind.RETEST, only_if=retest):
        passed = challenge(ctx, use, title, outcomes, traits, difficulty, sides)
    pools.note_test(ctx, use, passed=passed)
    if passed:
        if use == "sidestep":
            step_sideways(ctx, packmates)
        return
    second_try = Retest(use=use, difficulty=difficulty, packmates=packmates)
    again = Button(label="Retest (Primal Urge)", action=second_try)
    if retest or not ctx.sheet.urge_left:
        if use == "sidestep":
            accept_failure(ctx, AcceptFailure(packmates=packmates))
    elif use == "sidestep":
        ctx.say("Retest, or accept it and make two Simple Tests against getting stuck.")
        accept = Button(label="Accept", action=AcceptFailure(packmates=packmates))
        prompts.SIDESTEP.offer(ctx, again, accept)
    else:
        prompts.FETISH.offer(ctx, again)


def retest(ctx: RuleContext[Larp], action: Retest) -> None:
    pools.use_gnosis(ctx)
    use_primal_urge(ctx)
    _test(ctx, action.use, action.difficulty, action.packmates, retest=True)


def accept_failure(ctx: RuleContext[Larp], action: AcceptFailure) -> None:
    passed = [simple_test(ctx), simple_test(ctx)]
    if any(passed):
        ctx.announce("The Gauntlet", "Not stuck", Tone.TENSE)
    else:
        get_stuck(ctx, action.packmates)
