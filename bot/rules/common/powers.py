"""`/use` pays for a power, rolls it and applies it. Each system says how it pays and rolls."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from bot.rules.base.action import Action, Button, Carried, Consequence
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.fields import character_field, flag_field, text_field
from bot.rules.base.spans import Span
from bot.rules.base.text import fold, near_matches, quoted
from bot.rules.common.attacks import source_of
from bot.rules.common.commands import MAX_DAMAGE, Heal
from bot.rules.common.effects import in_secret, take_effect
from bot.rules.common.wording import (
    Healing,
    Plan,
    check_pool,
    read_cost,
    read_duration,
    read_effect,
)
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import PromptKind
from bot.rules.engine.system import Move
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.belongings import Power, PowerKind
from bot.rules.sheets.effects import Effect, EffectKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.resources import OwnPool
from bot.rules.sheets.sheet import Sheet

S = TypeVar("S", bound=FullSheet)
U = TypeVar("U", bound="Use")
CONSENT_OWED = PromptKind("consent", Span.SCENE, stacks=True)


class Use(Action):
    command: ClassVar = "use"
    about: ClassVar = "Use a Gift, spell, rite, fetish or saved roll: pay, roll and apply it"
    aims_with: ClassVar = "target"
    name: str = text_field("Which power")
    target: str | None = character_field("Who it is used on; you, if left out")
    difficulty: int | None = None
    specialty: bool = flag_field("Your specialty applies")


class AcceptEffect(Consequence):
    do: ClassVar = "accept effect"
    effect: Carried[Effect]


class RefuseEffect(Consequence):
    do: ClassVar = "refuse effect"


@dataclass(frozen=True)
class PowerRules(Generic[S, U]):
    # It is given all but the cost in their own pools, and refuses if they cannot pay.
    pay: Callable[[RuleContext[S], Power, Mapping[str, int]], None]
    roll: Callable[[RuleContext[S], U, str, Power], int]  # It returns the successes.

    def use(self, ctx: RuleContext[S], action: U) -> None:
        sheet, power = ctx.sheet, _known(ctx, action)
        cost = read_cost(power.cost, sheet)
        check_pool(power, sheet)
        _check_it_would_do_something(ctx, power, read_effect(power.effect, sheet))
        for name in [name for name in cost if name in sheet.own_pools]:
            ctx.spend(OwnPool(name, name), cost.pop(name))
        self.pay(ctx, power, cost)
        title = power.name + (f" · on {ctx.target.mention}" if ctx.target else "")
        if not power.pool:
            ctx.announce(f"{power.kind.label} used", title, Tone.GOOD, kind=EventKind.POWER)
        successes = self.roll(ctx, action, title, power) if power.pool else 1
        if not (power.summary() or power.note or power.lasts):
            note = "It has no cost, pool or effect here yet. /power add gives it those."
            ctx.say(note, to=ctx.knows_numbers)
        if power.note:
            ctx.say(f"“{power.note}”", to=ctx.knows_numbers)
        apply_power(ctx, power, successes)


def apply_power(ctx: RuleContext[FullSheet], power: Power, successes: int) -> None:
    """A system calls this itself when a failed roll is made good, as by a reroll."""
    if successes > 0 and power.effect:
        _apply(ctx, ctx.target or ctx, power, successes)
    elif successes > 0 and power.lasts:
        _impose(ctx, ctx.target or ctx, power, Plan(), successes)


def _known(ctx: RuleContext[FullSheet], action: Use) -> Power:
    if power := ctx.sheet.power_called(action.name):
        return power
    names = [power.name for power in ctx.sheet.powers]
    near = [n for n in names if fold(action.name) in fold(n)] or near_matches(
        action.name, names, 3, 0.6
    )
    if not near:
        raise Refusal(f"{ctx.name} has no power called {quoted(action.name)}. /power add adds one.")
    target = ctx.target_id
    buttons = (Button(label=n, action=action.replace(name=n), target=target) for n in near[:10])
    raise Question(f"Which power is {quoted(action.name)}?", buttons)


def power_moves(sheet: FullSheet, use: type[Use]) -> Iterator[Move]:
    for power in sheet.powers:
        plan, action = read_effect(power.effect, sheet), use(name=power.name)
        about = power.replace(cost="").summary()
        if plan.harms or plan.healing or not (power.effect or power.kind is PowerKind.ROLL):
            yield Move(f"{power.name}, on another", action, about, aimed=True)
        if not plan.only_harms:
            yield Move(power.name, action, about)


def rolled_power(sheet: FullSheet, name: str | None) -> Power:
    """Find the power that /odds was asked about, and refuse if it rolls nothing."""
    if not (power := sheet.power_called(name) if name else None):
        raise Refusal("Name one of your powers in the power option. /sheet show lists them.")
    if not power.pool:
        raise Refusal(f"{power.name} rolls nothing, so it always works.")
    return power


def _check_it_would_do_something(ctx: RuleContext[Sheet], power: Power, plan: Plan) -> None:
    target = ctx.target or ctx
    if plan.only_harms and not ctx.target:
        return  # It may be meant for someone with no sheet.
    if plan.healing:
        heal = _healing(target, plan.healing)
        why = heal and refusal_of(target.resolution, target.who, Button(label="", action=heal))
        # A refusal must not tell a player whether an NPC is hurt.
        if not why or (target.character.npc and not ctx.character.npc):
            return
        if not plan.changes:
            raise Refusal(why.message)
    running = (
        effect
        for effect in target.sheet.effects
        if effect.kind is EffectKind.NAMED and effect.id == fold(power.name)
        # A refusal must not give away someone else's secret.
        if effect.audience is Audience.EVERYONE or (effect.by or target.who) == ctx.who
    )
    # Using it again is worth something if it could be stronger, or last longer.
    rounds = read_duration(power.lasts)[1] or 0
    may_last_longer = "success" in fold(power.lasts)
    if "success" not in fold(power.effect) and any(
        effect.rounds is None or (0 < rounds <= effect.rounds and not may_last_longer)
        for effect in running
    ):
        raise Refusal(f"{target.name} is already under {power.name}.")


def _healing(target: RuleContext[Sheet], healing: Healing) -> Action | None:
    rules, amount = target.resolution.rules, {"amount": min(healing.amount, MAX_DAMAGE)}
    with suppress(Refusal):  # Their game may not have that kind of damage.
        if healing.kind:
            return rules.nearest_action(
                target.sheet, Heal.command, {**amount, "kind": healing.kind}
            )
    return rules.nearest_action(target.sheet, Heal.command, amount)


def _apply(
    ctx: RuleContext[FullSheet], target: RuleContext[Sheet], power: Power, successes: int
) -> None:
    plan = read_effect(power.effect, ctx.sheet, successes)
    if plan.healing and (heal := _healing(target, plan.healing)):
        if refusal_of(ctx.resolution, target.who, Button(label="", action=heal)):
            target.say("There is nothing for it to heal.")
        else:
            target.trigger(heal)
    if plan.only_harms and not ctx.target:
        ctx.say("It names no target, so apply it at the table.", ", ".join(map(str, plan.changes)))
    elif plan.changes:
        _impose(ctx, target, power, plan, successes)


def _impose(
    ctx: RuleContext[Sheet], target: RuleContext[Sheet], power: Power, plan: Plan, successes: int
) -> None:
    timer, rounds = read_duration(power.lasts, successes)
    effect = in_secret(
        ctx, target, Effect.named(power.name, timer, rounds=rounds, changes=plan.changes)
    )
    anothers = not target.character.npc and target.character.owner != ctx.character.owner
    # With no effect wording, the bot cannot tell that it is welcome.
    if (plan.harms or not power.effect) and anothers and not ctx.now.by_gm:
        target.say("It takes hold if their player or a GM accepts it.")
        accept = Button(label="Accept", action=AcceptEffect(effect=effect))
        refuse = Button(label="Refuse", action=RefuseEffect())
        described = effect.replace(source=effect.public_name).describe(numbers=True)
        owed, about = f"an answer to {described}", source_of(ctx, power.name)
        CONSENT_OWED.offer(target, accept, refuse, owed=owed, about=about)
    else:
        take_effect(target, effect, by=ctx)


def accept_effect(ctx: RuleContext[Sheet], action: AcceptEffect) -> None:
    ctx.announce("Power", "Takes hold", Tone.TENSE)
    take_effect(ctx, action.effect)


def refuse_effect(ctx: RuleContext[Sheet], action: RefuseEffect) -> None:
    ctx.announce("Power", "Does not take hold")
