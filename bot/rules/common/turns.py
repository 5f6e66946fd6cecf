"""This module keeps turns, actions and standing orders. Turns guide play but never forbid it."""

from collections.abc import Sequence
from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import choice_field
from bot.rules.base.spans import Span
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import PromptKind, withdraw
from bot.rules.sheets.character import NEUTRAL, Character, Mark
from bot.rules.sheets.orders import DEFENCE_CHOICES, FRENZY_CHOICES
from bot.rules.sheets.sheet import Sheet

ACTIONS = Limit("actions", Span.ROUND)
EXTRA_ACTIONS = Limit("extra actions", Span.ROUND, "Rage buys an extra action")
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
    return ACTIONS.mark_on(character), TURN_ENDED.mark_on(character), character.sheet.loses_turn


def has_acted(character: Character) -> bool:
    return bool(ACTIONS.mark_on(character) or TURN_ENDED.mark_on(character))


def turn_is_gone(character: Character) -> bool:
    return any(turn_marks(character))


def actions_left(character: Character) -> int:
    """This is the one budget for a round. It is negative for someone who has overspent."""
    budget = character.sheet.actions_a_round + EXTRA_ACTIONS.times_on(character)
    return budget - ACTIONS.times_on(character)


def extra_actions_left(character: Character) -> int:
    return max(0, actions_left(character) - (0 if ACTIONS.mark_on(character) else 1))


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
    return passed | spent | ended


def whose_turn(in_order: Sequence[Character]) -> Character | None:
    """It is no one's turn once all have acted. Bystanders have a turn only if they take one."""
    done = done_with_turn(in_order)
    fighting = (c for c in in_order if c.fighting and not (c.npc and c.fighting.side == NEUTRAL))
    return next((each for each in fighting if each.id not in done and not each.down), None)
