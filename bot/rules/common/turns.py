"""Turns, actions and standing orders are kept here. Anyone may act out of turn."""

from collections.abc import Sequence
from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import choice_field
from bot.rules.base.spans import Span
from bot.rules.base.text import count, those_true
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import PromptKind, withdraw
from bot.rules.sheets.character import NEUTRAL, Character, Mark
from bot.rules.sheets.orders import DEFENCE_CHOICES, FRENZY_CHOICES
from bot.rules.sheets.sheet import Sheet

ACTIONS = Limit("actions", Span.ROUND)
EXTRA_ACTIONS = Limit("extra actions", Span.ROUND, "Rage buys an extra action")
# An action that goes on a defence comes out of the budget, but does not move the turn on.
DEFENCE_ACTIONS = Limit("defence actions", Span.ROUND)
SHARES_LEFT = Limit("shares left", Span.ROUND)  # These are of an action that has been split.
DEFENCES_MADE = Limit("defences made", Span.ROUND)
TURN_ENDED = Limit("turn ended", Span.ROUND)
TURN_END = PromptKind("turn")


class EndTurn(Action):
    do: ClassVar = "turn"


class GiveOrders(Action):
    do: ClassVar = "orders"
    defence: str | None = choice_field("When you are hit", DEFENCE_CHOICES, default=None)
    frenzy: str | None = choice_field("When you frenzy", FRENZY_CHOICES, default=None)


END_TURN = Button(label="End turn", action=EndTurn())


def turn_marks(character: Character) -> tuple[Mark | bool | None, ...]:
    """These are all that it takes to tell whether a character's turn is over."""
    return (
        ACTIONS.mark_on(character),
        TURN_ENDED.mark_on(character),
        character.sheet.loses_turn or _spent_on_defence(character),
    )


def _spent_on_defence(character: Character) -> bool:
    return bool(DEFENCE_ACTIONS.mark_on(character)) and actions_left(character) <= 0


def has_acted(character: Character) -> bool:
    taken = ACTIONS.mark_on(character) or TURN_ENDED.mark_on(character)
    return bool(taken or _spent_on_defence(character))


def turn_is_gone(character: Character) -> bool:
    return any(turn_marks(character))


def actions_left(character: Character) -> int:
    """This is the one budget for a round. It is negative for someone who has overspent."""
    budget = character.sheet.actions_a_round + EXTRA_ACTIONS.times_on(character)
    return budget - ACTIONS.times_on(character) - DEFENCE_ACTIONS.times_on(character)


def extra_actions_left(character: Character) -> int:
    begun = ACTIONS.mark_on(character) or DEFENCE_ACTIONS.mark_on(character)
    return max(0, actions_left(character) - (0 if begun else 1))


def left_to_use(character: Character) -> list[str]:
    """Say what a fighter has besides the one action that everyone starts the round with."""
    extra, shares = extra_actions_left(character), SHARES_LEFT.times_on(character)
    return those_true(
        {
            count(extra, "extra action"): extra,
            f"{count(shares, 'share')} left": shares,
            "defending": DEFENCES_MADE.mark_on(character),
        }
    )


def take_turn(ctx: RuleContext[Sheet], actions: int = 1) -> None:
    if seat := ctx.character.fighting:
        ACTIONS.use(ctx, actions)
        ctx.update_character(seat=seat.replace(target=ctx.target_id or seat.target))
        if not (ctx.character.npc or TURN_ENDED.used(ctx)):
            TURN_END.offer(ctx, END_TURN)


def end_turn(ctx: RuleContext[Sheet], action: EndTurn) -> None:
    if not ctx.character.fighting:
        raise Refusal(f"{ctx.name} is not in a combat, so has no turn to end.")
    if ctx.down:
        raise Refusal(f"{ctx.name} is {ctx.character.down}, so has no turn to end.")
    if TURN_ENDED.used(ctx):
        raise Refusal(f"{ctx.name}'s turn is over already. They can still act, if they need to.")
    unused = not turn_is_gone(ctx.character)
    TURN_ENDED.use(ctx)
    withdraw(ctx, TURN_END)
    ctx.say("Ends their turn.")
    if unused:
        ctx.say("They took no action, and will not be called again this round.")


def give_orders(ctx: RuleContext[Sheet], action: GiveOrders) -> None:
    given = action.model_dump(exclude_none=True)
    ctx.update_character(orders=ctx.character.orders.replace(**given))
    ctx.resolution.only_looked = not given
    defence, frenzy = ctx.resolution.rules.orders_of(ctx.character)
    ctx.announce("Standing orders", f"When hit: {defence.label}")
    ctx.say(f"In frenzy: {frenzy.label}.")
    ctx.say("You are still asked if an order cannot be followed, or has a cost it does not name.")


def done_with_turn(in_order: Sequence[Character]) -> set[int]:
    """A turn is done when it is ended or lost, or its owner has acted and play has moved on."""
    acted = {each.id: mark.action for each in in_order if (mark := ACTIONS.mark_on(each))}
    latest = max(acted.values(), default=0)
    passed = {id for id, action in acted.items() if action < latest}
    spent = {c.id for c in in_order if c.npc and c.id in acted and not extra_actions_left(c)}
    ended = {each.id for each in in_order if TURN_ENDED.mark_on(each) or each.sheet.loses_turn}
    # A player who could still buy an action is given their turn to decide.
    defended = (c for c in in_order if c.id not in acted and _spent_on_defence(c))
    cannot_buy = {c.id for c in defended if c.npc or not c.sheet.can_buy_an_action}
    return passed | spent | ended | cannot_buy


def whose_turn(in_order: Sequence[Character]) -> Character | None:
    """It is no one's turn once all have acted. Bystanders have a turn only if they take one."""
    done = done_with_turn(in_order)
    fighting = (c for c in in_order if c.fighting and not (c.npc and c.fighting.side == NEUTRAL))
    return next((each for each in fighting if each.id not in done and not each.down), None)
