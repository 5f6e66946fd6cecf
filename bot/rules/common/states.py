"""A GM can impose a state on a character, or end one."""

from typing import Any, ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal, checked_name, pick
from bot.rules.base.fields import number_field, text_field
from bot.rules.base.spans import Span
from bot.rules.base.text import quoted, series
from bot.rules.common.combat import set_down
from bot.rules.common.effects import end_effects, take_effect
from bot.rules.common.powers.checking import check_clause
from bot.rules.common.powers.landing import change_for
from bot.rules.common.umbra import IN_THE_UMBRA
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.system import ask_if_meant
from bot.rules.sheets.clauses import clauses_in, read_clause
from bot.rules.sheets.conditions import COMMON_CONDITIONS, TAUNTED
from bot.rules.sheets.effects import LASTING, Change, Effect, EffectKind
from bot.rules.sheets.sheet import Sheet


class SetState(Action):
    do: ClassVar = "gm state"
    impose: str | None = None
    clear: str | None = None
    rounds: int | None = number_field("How long a timed state lasts", 1, 999, default=None)
    effect: str = text_field("What a state of your own naming does to rolls", 200, default="")
    confirmed: bool = False


def states_of(ctx: RuleContext[Sheet]) -> dict[str, State[Any]]:
    states = dict(ctx.resolution.rules.states_of(ctx.sheet))
    if ctx.sheet.can_enter_the_umbra:
        states["umbra"] = IN_THE_UMBRA
    if seat := ctx.character.fighting:
        states["down"] = State(
            "Down",
            lambda _: seat.down,
            lambda ctx, _: set_down(ctx, down=True),
            lambda ctx: set_down(ctx, down=False),
        )
        for condition in COMMON_CONDITIONS:
            if condition is not TAUNTED and not condition.affects(ctx.sheet):
                states.setdefault(condition.id, _named(condition.effect(), as_it_is=True))
    for effect in ctx.sheet.effects:
        if effect.kind is EffectKind.NAMED:
            states.setdefault(effect.source, _named(effect))
        elif effect.kind is EffectKind.CARD:
            states["cards"] = _CARD_DICE
    return states


def _named(effect: Effect, *, as_it_is: bool = False) -> State[Any]:
    """A GM imposes it for the rounds that they give, or else for its own time or the scene."""

    def is_it(other: Effect) -> bool:
        return other.kind is EffectKind.NAMED and other.id == effect.id

    def impose(ctx: RuleContext[Sheet], rounds: int | None) -> None:
        timer = LASTING[Span.ROUND if rounds else Span.SCENE]
        timed = effect.replace(timer=timer.id, rounds=rounds)
        take_effect(ctx, effect if as_it_is and not rounds else timed)

    return State(
        effect.source,
        lambda sheet: any(map(is_it, sheet.effects)),
        impose,
        lambda ctx: end_effects(ctx, is_it),
        effect.public_name,
    )


def _refuse_card_dice(ctx: RuleContext[Sheet], rounds: int | None) -> None:
    raise Refusal("Dice from a card come only from playing it. Use /card, or modifier on the roll.")


_CARD_DICE = State[Sheet](
    "Dice from cards",
    lambda _: True,
    _refuse_card_dice,
    lambda ctx: end_effects(ctx, lambda effect: effect.kind is EffectKind.CARD),
)


def _change_in(text: str, sheet: Sheet) -> Change:
    clause = read_clause(text)
    if not clause.change or clause.amount.per or clause.amount.trait:
        raise Refusal(
            f"A state does not heal, wound or roll, so {quoted(text)} cannot be part of one. "
            "Give fixed bonuses and penalties, such as -2 dice."
        )
    check_clause(clause, sheet)
    return change_for(sheet, clause, clause.amount.number)


def _to_impose(
    ctx: RuleContext[Sheet], action: SetState, states: dict[str, State[Any]]
) -> State[Any]:
    name = checked_name(action.impose or "")
    if action.effect or action.confirmed:
        changes = tuple(_change_in(text, ctx.sheet) for text in clauses_in(action.effect))
        return _named(Effect.named(name, LASTING[Span.SCENE], changes=changes))
    try:
        return states[pick(name, {key: state.label for key, state in states.items()}, "set")]
    except (Refusal, ValueError):
        known = f" The rules have {series(states, 'and')}." if states else ""
        question = f"{quoted(name)} is not a state in the rules. Impose it as your own?{known}"
        raise ask_if_meant(question, f"Impose {name}", action.replace(confirmed=True)) from None


def set_state(ctx: RuleContext[Sheet], action: SetState) -> None:
    states = states_of(ctx)
    labels = {name: state.label for name, state in states.items()}
    if not (states or action.impose):
        raise Refusal(f"{ctx.name} has no state to change outside a combat.")
    if not (action.impose or action.clear):
        raise Refusal(
            f"Use set to give {ctx.name} a state: {series(states)}.",
            (
                Button(label=f"Clear: {state.label}", action=SetState(clear=name))
                for name, state in states.items()
                if state.holds(ctx.sheet)
            ),
        )
    if action.clear:
        state = states[pick(action.clear, labels, "clear")]
        if not state.holds(ctx.sheet):
            raise Refusal(f"{ctx.name} does not have the state {state.label}.")
        ctx.announce("The GM's ruling", f"Ended: {state.in_public or state.label}")
        state.clear(ctx)
    if action.impose:
        state = _to_impose(ctx, action, states)
        ctx.announce("The GM's ruling", state.in_public or state.label)
        state.impose(ctx, action.rounds)
