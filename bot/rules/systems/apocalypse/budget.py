"""A fighter has one action a round, and more for Rage. An attack or a defence takes one."""

from dataclasses import replace
from typing import cast

from bot.rules.base.action import Action, Button, Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import dice_count, signed
from bot.rules.common.attacks import DEFENCE_OWED
from bot.rules.common.pools import ExplainedPool
from bot.rules.common.turns import (
    ACTIONS,
    DEFENCE_ACTIONS,
    DEFENCES_MADE,
    EXTRA_ACTIONS,
    SHARES_LEFT,
    actions_left,
    take_turn,
)
from bot.rules.dice.pool import D10Pool
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import wait_for_round
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.conditions import STUNNED
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou import pools

DEFENCE = HouseRule(
    "defence", "Whether a dodge, block or parry takes an action", ("action", "free")
)
# These hold the smallest pool that a split action has met, and how many dice it has rolled.
_SMALLEST_POOL, _DICE_SHARED = Limit("split pool", Span.ROUND), Limit("split dice", Span.ROUND)
_LATE = Limit("late", Span.ROUND)  # A blow was waiting when this round began.
_DEFENDING_WITH = Limit("defending with", Span.ROUND)  # A defence on a share has only its dice.


def actions_count(ctx: RuleContext[Sheet]) -> bool:
    return bool(ctx.combat) and ctx.house_rule(DEFENCE) == "action"


def check_has_an_action(ctx: RuleContext[Sheet], *with_rage: Button, needed: int = 1) -> None:
    if actions_count(ctx) and actions_left(ctx.character) < needed:
        lacks = "no action" if needed <= 1 else "too few actions"
        buy = " /burnrage buys one." if ctx.sheet.can_buy_an_action and not with_rage else ""
        wait = wait_for_round(ctx, f"{ctx.name} has {lacks} left this round.{buy}")
        raise Refusal(wait.message, with_rage)


def note_unanswered_blows(ctx: RuleContext[Sheet]) -> None:
    if DEFENCE_OWED.open_for(ctx):
        _LATE.use(ctx)


def check_owes_no_late_defence(ctx: RuleContext[Sheet]) -> None:
    """Otherwise a player could put off a blow until they had used the turn that it would take."""
    late = _LATE.used(ctx)
    blow = DEFENCE_OWED.open_for(ctx) if late and actions_count(ctx) else None
    if late and blow and blow.action < late.action:
        raise Refusal(f"{ctx.name} must first answer an earlier round's attack (#{blow.action}).")


def must_buy_an_action(ctx: RuleContext[Apocalypse]) -> bool:
    """Say whether the next thing that they do has to be a Rage action, and can be."""
    spent = actions_left(ctx.character) <= 0 and not SHARES_LEFT.used(ctx)
    allowed = EXTRA_ACTIONS.times(ctx) < ctx.sheet.most_extra_actions
    return spent and allowed and ctx.sheet.can_buy_an_action


def buy_actions(ctx: RuleContext[Apocalypse], needed: int = 1) -> None:
    """A move that takes two actions buys as many as it lacks."""
    if ctx.sheet.kind is Creature.SPIRIT and actions_count(ctx):
        raise Refusal(f"{ctx.name} is a spirit, and its Rage buys no actions.")
    pools.extra_actions(ctx, max(1, needed - max(0, actions_left(ctx.character))), quietly=True)


def take_action(ctx: RuleContext[Sheet], *, extra: bool, with_rage: Action) -> None:
    """Take a whole action for something that is not an attack."""
    if extra and isinstance(ctx.sheet, Apocalypse):
        buy_actions(cast(RuleContext[Apocalypse], ctx))
    can_buy = ctx.sheet.can_buy_an_action
    check_has_an_action(ctx, *([Button(label="Use Rage", action=with_rage)] if can_buy else []))
    take_turn(ctx)


def begin_split(ctx: RuleContext[Apocalypse], shares: int) -> None:
    if ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, so cannot split a pool.")
    if ACTIONS.used(ctx) or DEFENCE_ACTIONS.used(ctx):
        raise Refusal("Only your first action of a round can be split. A Rage action cannot.")
    take_turn(ctx)
    SHARES_LEFT.set(ctx, shares)


def on_a_share(ctx: RuleContext[Sheet], whole: ExplainedPool[D10Pool]) -> ExplainedPool[D10Pool]:
    """Nothing is declared, so each share divides what is left of the smallest pool so far."""
    shares, rolled = SHARES_LEFT.times(ctx), _DICE_SHARED.times(ctx)
    smallest = min(whole.pool.size, _SMALLEST_POOL.times(ctx) or whole.pool.size)
    if smallest - rolled < (1 if rolled else shares):
        what = "leaves none for this" if rolled else f"cannot be split {shares} ways"
        raise Refusal(f"{ctx.name}'s smallest pool is {dice_count(smallest)}, which {what}.")
    dice = -(-(smallest - rolled) // shares)
    SHARES_LEFT.set(ctx, shares - 1)
    _SMALLEST_POOL.set(ctx, smallest)
    _DICE_SHARED.use(ctx, dice)
    return _cut_to(whole, dice, f"a share of {smallest}")


def _cut_to(whole: ExplainedPool[D10Pool], dice: int, why: str) -> ExplainedPool[D10Pool]:
    made_of = "; ".join(filter(None, (whole.made_of, why)))
    return ExplainedPool(replace(whole.pool, size=dice), made_of)


def pay_to_defend(
    ctx: RuleContext[Apocalypse], whole: ExplainedPool[D10Pool]
) -> ExplainedPool[D10Pool]:
    """The round's first defence takes an action. Each further one loses a die."""
    sheet, made = ctx.sheet, DEFENCES_MADE.times(ctx)
    if sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, so makes no defence.")
    if sheet.under(STUNNED):
        raise Refusal(f"{ctx.name} is stunned, so has no action to defend with.")
    ctx.check_can(Deed.TURN)
    DEFENCES_MADE.use(ctx)
    if made:
        dice = min(whole.pool.size, _DEFENDING_WITH.times(ctx) or whole.pool.size) - made
        if dice < 1:
            raise Refusal(f"{ctx.name} has no dice left to defend with this round.")
        ctx.resolution.takes = f"−{dice_count(made)}"
        return _cut_to(whole, dice, f"further defence {signed(-made)}")
    if SHARES_LEFT.used(ctx):
        ctx.resolution.takes, share = "a share", on_a_share(ctx, whole)
        _DEFENDING_WITH.set(ctx, share.pool.size)
        return share
    if actions_left(ctx.character) > 0:
        ctx.resolution.takes = "an extra action" if ACTIONS.used(ctx) else "your action"
    elif sheet.can_buy_an_action:
        buy_actions(ctx)
    else:
        raise Refusal(f"{ctx.name} has no action left to defend with.")
    DEFENCE_ACTIONS.use(ctx)
    return whole
