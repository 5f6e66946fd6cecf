"""A power that has worked lands on each of its targets."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import label_of, signed, slug
from bot.rules.common.attacks import deal, source_of
from bot.rules.common.commands import Heal
from bot.rules.common.effects import end_effects, in_secret, take_effect
from bot.rules.common.powers.actions import (
    AcceptEffect,
    ChangePoints,
    RefuseEffect,
    RollPowerDamage,
)
from bot.rules.common.powers.costs import cost_called
from bot.rules.common.turns import has_acted
from bot.rules.common.umbra import cross
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import PromptKind
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.conditions import CONDITION_WITH_ID
from bot.rules.sheets.effects import LASTING, NEXT_ROLL, SWITCHES, Change, Effect
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.plans import Amount, Clause, Success
from bot.rules.sheets.powers import Power
from bot.rules.sheets.scopes import roll_kind_called
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet

CONSENT_OWED = PromptKind("consent", Span.SCENE, stacks=True)
_UMBRA, _PHYSICAL = "the Umbra", "the physical world"

Resist = Callable[[RuleContext[Sheet], Power, Success], Success | None]
"""This rolls one target's resistance, and gives what is left of the success, if anything."""


def apply_power(
    ctx: RuleContext[FullSheet],
    power: Power,
    success: Success,
    targets: Sequence[RuleContext[Sheet]],
    resist: Resist | None = None,
) -> None:
    """A system calls this itself when a failed roll is made good, as by a reroll."""
    # Everyone crosses to the same side, which is the one that the user is not on.
    world = _PHYSICAL if ctx.sheet.in_umbra else _UMBRA
    clauses = [c.replace(of=world) if c.does == "cross" else c for c in power.plan.when_used]
    own = [each for each in clauses if each.on_user]
    aimed = [each for each in clauses if not each.on_user]
    for target in targets:
        is_user = target.who == ctx.who
        left: Success | None = success
        if resist and power.plan.resist and not is_user:
            left = resist(target, power, success)
        if left:
            _land(ctx, target, power, [*aimed, *own] if is_user else aimed, left)
    if own and all(each.who != ctx.who for each in targets):
        _land(ctx, ctx, power, own, success)
    if aimed and not targets:
        ctx.say("It names no one with a sheet, so apply it at the table.", power.effect)


def _land(
    ctx: RuleContext[FullSheet],
    target: RuleContext[Sheet],
    power: Power,
    clauses: Sequence[Clause],
    success: Success,
) -> None:
    def worth(amount: Amount) -> int:
        return amount.worth(success, lambda name: _rating(ctx.sheet, name))

    changes = [change_for(ctx.sheet, each, worth(each.amount)) for each in clauses if each.change]
    changes = [each for each in changes if each.amount or each.what in SWITCHES]
    at_once = [
        each.replace(amount=Amount(number=worth(each.amount)), of=named_for(ctx.sheet, each))
        for each in clauses
        if not each.change
    ]
    lasts, effect = power.plan.lasts, None
    if changes or (power.lasts and not (power.plan.when_used or lasts.always or lasts.next_roll)):
        rounds = max(1, worth(lasts.rounds)) if lasts.rounds else None
        # A turn that is forbidden must still be to come.
        if rounds and has_acted(target.character) and any(c.what == "cannot" for c in changes):
            rounds = min(999, rounds + 1)
        span = Span.ROUND if rounds else lasts.span or Span.SCENE
        timer = NEXT_ROLL if lasts.next_roll else LASTING[span]
        named = Effect.named(power.name, timer, rounds=rounds, changes=tuple(changes))
        effect = in_secret(ctx, target, named)
    elif clauses and not at_once:
        target.say("That is too little to change anything.")
    another_players = not target.character.npc and target.character.owner != ctx.character.owner
    # With no effect wording, the bot cannot tell that it is welcome.
    unwelcome = any(each.harms for each in clauses) or (effect and not power.effect)
    if unwelcome and another_players and not ctx.now.by_gm:
        _ask_consent(ctx, target, power, AcceptEffect(effect=effect, at_once=tuple(at_once)))
        return
    for clause in at_once:
        do_at_once(target, clause, ctx)
    if effect and any(_outdoes(old, effect) for old in target.sheet.effects):
        target.say("That is weaker than what is already running, which stays.")
    elif effect:
        take_effect(target, effect, by=ctx)


def _outdoes(old: Effect, new: Effect) -> bool:
    def strength(effect: Effect) -> int:
        return sum(abs(change.amount) for change in effect.changes)

    same = (old.id, old.audience, old.by) == (new.id, new.audience, new.by)
    lasts = old.timer == new.timer and (old.rounds or 0) >= (new.rounds or 0)
    return same and lasts and strength(old) > strength(new)


def _rating(sheet: FullSheet, name: str) -> int:
    rate = sheet.rating if isinstance(sheet, TraitSheet) else sheet.base_rating
    return sum(map(rate, sheet.traits_called(name)[:1]))


def named_for(sheet: FullSheet, clause: Clause) -> str:
    is_points = clause.does in ("regain", "gain", "lose")
    typed = cost_called(clause.of, sheet) if is_points else None
    return typed if typed and sheet.is_a_pool(typed) else clause.of


def change_for(sheet: Sheet, clause: Clause, amount: int) -> Change:
    if isinstance(sheet, TraitSheet):
        return sheet.change_for(clause, amount)
    assert clause.change
    change, kind = clause.change.replace(amount=amount), roll_kind_called(clause.change.on)
    if not kind or change.what == "cannot":
        return change
    return change.replace(on=kind.value, what="dice" if change.what == "trait" else change.what)


def _ask_consent(
    ctx: RuleContext[Sheet], target: RuleContext[Sheet], power: Power, harm: AcceptEffect
) -> None:
    target.say("It takes hold if their player or a GM accepts it.")
    effect, described = harm.effect, [*map(_described, harm.at_once)]
    if effect:
        described.append(effect.replace(source=effect.public_name).describe(numbers=True))
    rolled = any(each.does == "roll damage" for each in harm.at_once)
    accept = Button(label="Accept", action=harm, target=ctx.who if rolled else None)
    refuse = Button(label="Refuse", action=RefuseEffect())
    owed, about = f"consent to a power: {', '.join(described)}", source_of(ctx, power.name)
    CONSENT_OWED.offer(target, accept, refuse, owed=owed, about=about)


def _described(clause: Clause) -> str:
    amount, of = clause.amount.number, clause.of
    return {
        "wound": f"{amount} {of} damage".replace("  ", " "),
        "roll damage": f"{amount} dice of {of} damage",
        "impose": label_of(of),
        "end": f"the end of {label_of(of)}",
        "heal": f"{amount} healed",
        "cross": f"a crossing to {of}",
    }.get(clause.does, f"{signed(-amount if clause.does == 'lose' else amount)} {label_of(of)}")


def accept_effect(ctx: RuleContext[Sheet], action: AcceptEffect) -> None:
    ctx.announce("Power", "Takes hold", Tone.TENSE)
    for clause in action.at_once:
        do_at_once(ctx, clause, ctx.target or ctx)
    if action.effect:
        take_effect(ctx, action.effect)


def refuse_effect(ctx: RuleContext[Sheet], action: RefuseEffect) -> None:
    ctx.announce("Power", "Does not take hold")


def do_at_once(target: RuleContext[Sheet], clause: Clause, user: RuleContext[Sheet]) -> None:
    amount, rules = clause.amount.number, target.resolution.rules
    if amount <= 0:
        target.say("That is too little to change anything.")
    elif clause.does == "heal":
        heal = healing(target, clause)
        if heal and not refusal_of(target.resolution, target.who, Button(label="", action=heal)):
            target.trigger(heal)
        else:
            target.say("There is nothing for it to heal.")
    elif clause.does == "wound":
        deal(target, amount, kind=clause.of or None, about="A power")
    elif clause.does == "roll damage":
        damage = RollPowerDamage(dice=amount, kind=clause.of)
        if not rules.trigger(user.aimed_at(target.who), damage, user.sheet):
            target.say(f"Roll its {amount} dice of damage at the table.")
    elif clause.does == "cross":
        cross(target, into_the_umbra=clause.of == _UMBRA)
    elif clause.does in ("impose", "end"):
        _set_condition(target, clause.of, on=clause.does == "impose")
    else:
        points = -amount if clause.does == "lose" else amount
        change = ChangePoints(pool=clause.of, amount=points, past_the_most=clause.does == "gain")
        if not rules.trigger(target, change, target.sheet):
            change_points(target, change)


def healing(target: RuleContext[Sheet], clause: Clause) -> Action | None:
    rules, amount = target.resolution.rules, {"amount": clause.amount.number}
    with suppress(Refusal):  # Their game may not have that kind of damage.
        if clause.of:
            return rules.nearest_action(target.sheet, Heal.command, {**amount, "kind": clause.of})
    return rules.nearest_action(target.sheet, Heal.command, amount)


def _set_condition(target: RuleContext[Sheet], name: str, *, on: bool) -> None:
    """The target's own game may have a state of that name, with its own rules."""
    state = target.resolution.rules.states_of(target.sheet).get(name)
    condition = CONDITION_WITH_ID.get(name)
    if state and on != bool(state.holds(target.sheet)) and not (on and target.down):
        target.say(state.label if on else f"Ended: {state.label}.")
        if on:
            state.impose(target, 2 if has_acted(target.character) else 1)
        else:
            state.clear(target)
    elif state or (condition and not (on or condition.affects(target.sheet))):
        target.say("That changes nothing for them.")
    elif condition and on:
        take_effect(target, condition.effect())
    elif condition:
        target.say(f"Ended: {condition.label}.")
        end_effects(target, lambda effect: effect.id == condition.id)
    else:
        target.say(f"Their sheet keeps no {name}, so apply that at the table.")


def change_points(ctx: RuleContext[Sheet], action: ChangePoints) -> None:
    held = (each for each in ctx.sheet.every_resource if each.current(ctx.sheet) is not None)
    pool = next((each for each in held if slug(each.field) == slug(action.pool)), None)
    if not pool or pool in ctx.sheet.wounds_go_to:
        owed = f"{signed(action.amount)} {label_of(action.pool)}"
        ctx.say(f"The bot cannot count {owed} for them, so apply it at the table.")
        return
    if action.amount < 0:
        ctx.spend(pool, changed := min(-action.amount, max(0, pool.current(ctx.sheet) or 0)))
        changed = -changed
    else:
        over = action.past_the_most and pool.overflows
        changed = ctx.regain(
            pool, action.amount, ctx.sheet.bounds_of(pool.field)[1] if over else None
        )
    verb = "Loses" if action.amount < 0 else "Regains"
    ctx.say(f"{verb} {pool.label}.", signed(changed) if changed else "No change")
