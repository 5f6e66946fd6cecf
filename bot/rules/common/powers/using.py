"""`/use` pays for a power, rolls it and applies it. Each system says how it pays and rolls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.rules.base.action import Button
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import fold, near_matches, quoted, series, unlabelled
from bot.rules.common.powers.actions import Use
from bot.rules.common.powers.checking import check_pool
from bot.rules.common.powers.costs import cost_of
from bot.rules.common.powers.difficulty import is_meant_for_others, targets_of
from bot.rules.common.powers.landing import Resist, apply_power, healing
from bot.rules.common.turns import take_turn
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.engine.system import Move
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.effects import EffectKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.plans import Amount, Success
from bot.rules.sheets.powers import Power, Targets, library_key
from bot.rules.sheets.resources import OwnPool
from bot.rules.sheets.sheet import Sheet

S = TypeVar("S", bound=FullSheet)
U = TypeVar("U", bound=Use)


@dataclass(frozen=True)
class PowerRules(Generic[S, U]):
    # It is given all but the cost in their own pools, and refuses if they cannot pay.
    pay: Callable[[RuleContext[S], Power, Mapping[str, int]], None]
    roll: Callable[[RuleContext[S], U, str, Power], Success | None]  # A failure gives None.
    resist: Resist | None = None

    def use(self, ctx: RuleContext[S], action: U, power: Power | None = None) -> None:
        power = power or power_named(ctx, action)
        targets = targets_of(ctx, action, power)
        _check_targets(ctx, action, power)
        check_pool(power, ctx.sheet)
        _check_it_would_do_something(ctx, power, targets)
        _use_limit(ctx, power, targets)
        cost = cost_of(power, ctx.sheet)
        for name in [name for name in cost if name in ctx.sheet.own_pools]:
            ctx.spend(OwnPool(name, name), cost.pop(name))
        if power.takes_turn:
            take_turn(ctx)
        self.pay(ctx, power, cost)
        names = [each.mention for each in targets if each.who != ctx.who]
        title = power.name + (f" · on {series(names, 'and')}" if names else "")
        if not power.pool:
            ctx.announce(f"{power.kind.label} used", title, Tone.GOOD, kind=EventKind.POWER)
        success = self.roll(ctx, action, title, power) if power.pool else Success()
        if power.plan.one_use:
            _use_one_up(ctx, power)
        if power.note:
            ctx.say(f"“{power.note}”", to=ctx.knows_numbers)
        if success:
            apply_power(ctx, power, success, targets, self.resist)
            say_what_is_the_gms(ctx, power)


def _use_one_up(ctx: RuleContext[FullSheet], power: Power) -> None:
    held = (p.replace(copies=p.copies - 1) if p.name == power.name else p for p in ctx.sheet.powers)
    ctx.update(powers=tuple(each for each in held if each.copies))
    ctx.say("It is used up.", f"{power.copies - 1} left")


def say_what_is_the_gms(ctx: RuleContext[Sheet], power: Power) -> None:
    if power.gm_part:
        ctx.say(f"For the GM: {power.gm_part}.", to=ctx.knows_numbers)
    elif not (power.has_figures or power.note):
        note = "It has no figures here, so all of it is for the GM. /power add gives it some."
        ctx.say(note, to=ctx.knows_numbers)
    for fault in power.plan.faults:
        ctx.say(f"For the GM, since the bot cannot run this. {fault}", to=ctx.knows_numbers)


def power_named(ctx: RuleContext[FullSheet], action: Use) -> Power:
    if (power := ctx.sheet.power_called(action.name)) and power.is_always_on:
        runs = f" The bot counts {power.effect}." if power.effect else ""
        rest = f" For the GM: {power.gm_part}." if power.gm_part else ""
        raise Refusal(f"{power.name} is always on, so there is no need to use it.{runs}{rest}")
    if power:
        return power
    names = [power.name for power in ctx.sheet.powers]
    containing = [name for name in names if fold(action.name) in fold(name)]
    near = containing or near_matches(action.name, names, 3, 0.6)
    if not near:
        raise Refusal(f"{ctx.name} has no power called {quoted(action.name)}. /power add adds one.")
    target = ctx.target_id
    buttons = (Button(label=n, action=action.replace(name=n), target=target) for n in near[:10])
    raise Question(f"Which power is {quoted(action.name)}?", buttons)


def _check_targets(ctx: RuleContext[Sheet], action: Use, power: Power) -> None:
    if power.targets is Targets.SELF and (ctx.target or action.group):
        raise Refusal(f"{power.name} works only on its user, so leave target out.")
    if action.group and not power.targets.many:
        raise Refusal(f"{power.name} takes one target.")


def _use_limit(
    ctx: RuleContext[Sheet], power: Power, targets: Sequence[RuleContext[Sheet]]
) -> None:
    if span := power.plan.once_a:
        each_target = power.plan.each_target
        works = "works on each target" if each_target else "works"
        limit = Limit("power", span, f"{power.name} {works}")
        for who in [each.who for each in targets] if each_target else [ctx.who]:
            limit.of(f"{library_key(power.name)} {who}").use_once(ctx)


def _check_it_would_do_something(
    ctx: RuleContext[Sheet], power: Power, targets: Sequence[RuleContext[Sheet]]
) -> None:
    reasons = [_why_it_is_idle(ctx, power, each) for each in targets]
    if reasons and all(reasons):
        raise Refusal(reasons[0])


def _why_it_is_idle(ctx: RuleContext[Sheet], power: Power, target: RuleContext[Sheet]) -> str:
    plan = power.plan
    at_once = [clause for clause in plan.when_used if not clause.change]
    # A refusal must not tell a player whether an NPC is hurt.
    unknown = target.character.npc and not ctx.character.npc
    why = ""
    for clause in at_once:
        # The GM's part of it may heal another kind of damage.
        least = clause.replace(amount=Amount(), of="" if power.gm_part else clause.of)
        heal = clause.does == "heal" and healing(target, least)
        refusal = heal and refusal_of(target.resolution, target.who, Button(label="", action=heal))
        if unknown or not refusal:
            return ""
        why = refusal.message
    if at_once and len(at_once) == len(plan.when_used):
        return why
    running = (
        effect
        for effect in target.sheet.effects
        if effect.kind is EffectKind.NAMED and effect.id == fold(power.name)
        # A refusal must not give away someone else's secret.
        if effect.audience is Audience.EVERYONE or (effect.by or target.who) == ctx.who
    )
    # Using it again is worth something if it could be stronger, or last longer.
    rounds, varies = plan.lasts.rounds, any(each.per or each.trait for each in plan.amounts)
    may_differ = any(each.per for each in plan.amounts) or (rounds and varies)
    if not (may_differ or (power.pool and not plan.clauses)) and any(
        effect.rounds is None or (rounds and rounds.number <= effect.rounds) for effect in running
    ):
        return f"{target.name} is already under {power.name}."
    return ""


def power_moves(sheet: FullSheet, use: type[Use]) -> Iterator[Move]:
    for power in sheet.known_powers:
        if not power.is_usable:
            continue
        action, about = use(name=power.name), power.replace(cost="").summary()
        if _may_be_aimed(power):
            yield Move(f"{power.name}, on another", action, about, aimed=True)
        if power.targets.many or not is_meant_for_others(power):
            yield Move(power.name, action, about)


def _may_be_aimed(power: Power) -> bool:
    if power.targets is not Targets.ANYONE:
        return power.targets is Targets.ANOTHER
    clauses = power.plan.when_used
    unknown = not (clauses or power.kind is PowerKind.ROLL)
    return unknown or is_meant_for_others(power) or any(c.harms or not c.change for c in clauses)


def rolled_power(sheet: FullSheet, name: str | None) -> Power:
    """Find the power that /odds was asked about, and refuse if it rolls nothing."""
    power = name and (sheet.power_called(name) or sheet.entry_for(unlabelled(name)))
    if not power:
        raise Refusal("Name one of your powers in the power option. /sheet show lists them.")
    if not power.pool:
        raise Refusal(f"{power.name} rolls nothing, so it always works.")
    return power
