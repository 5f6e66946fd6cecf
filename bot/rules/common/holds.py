"""Any fighter can break free of a hold, or stand up. Their game, or the holder's, rolls for it."""

from collections.abc import Iterator
from typing import ClassVar

from bot.rules.base.action import Action, Consequence, Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.text import slug
from bot.rules.common.effects import end_effects, take_effect
from bot.rules.common.turns import take_turn
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import Move
from bot.rules.sheets.conditions import HELD, KNOCKED_DOWN, PINNED, BreakFree, Condition, StandUp
from bot.rules.sheets.sheet import Sheet

HOLDER_HAS_GONE = "No one is there to hold them"


class Struggle(Consequence):
    """A system's rule for this takes the action, rolls, and calls `get_free` on a win."""

    do: ClassVar = "struggle"
    extra: bool = False


class Rise(Consequence):
    """A system's rule for this takes the action, rolls, and calls `get_up` on a success."""

    do: ClassVar = "rise"
    extra: bool = False


def way_out_named(weapon: str | None, *, extra: bool = False) -> Action | None:
    """`/attack` takes these in its weapon option."""
    ways = {"breakfree": BreakFree, "escape": BreakFree, "standup": StandUp, "getup": StandUp}
    way = ways.get(slug((weapon or "").partition(":")[0]))
    return way(extra=extra) if way else None


def is_in_a_hold(sheet: Sheet) -> bool:
    return bool(sheet.effects) and (HELD.affects(sheet) or PINNED.affects(sheet))


def ways_out(sheet: Sheet, *, extra: bool = False) -> Iterator[Move]:
    if is_in_a_hold(sheet):
        yield Move("Break free", BreakFree(extra=extra), "Strength + Brawl, against the hold")
    elif KNOCKED_DOWN.affects(sheet):
        yield Move("Stand up", StandUp(extra=extra), "takes your action")


def take_hold(holder: RuleContext[Sheet], held: RuleContext[Sheet], grip: Condition) -> None:
    take_effect(held, grip.effect())
    if seat := held.character.seat:
        held.update_character(seat=seat.replace(held_by=holder.who))
    if (seat := holder.character.seat) and held.who not in seat.has_held:
        holder.update_character(seat=seat.replace(has_held=(*seat.has_held, held.who)))


def _let_go(ctx: RuleContext[Sheet]) -> None:
    end_effects(ctx, lambda effect: effect.id in (HELD.id, PINNED.id))
    if seat := ctx.character.seat:
        ctx.update_character(seat=seat.replace(held_by=None))


def get_free(ctx: RuleContext[Sheet]) -> None:
    _let_go(ctx)
    ctx.conclude("Breaks free", Tone.GOOD)


def get_up(ctx: RuleContext[Sheet]) -> None:
    end_effects(ctx, lambda effect: effect.id == KNOCKED_DOWN.id)
    ctx.conclude("Stands up", Tone.GOOD)


def _holder_is_gone(ctx: RuleContext[Sheet]) -> bool:
    """The action may know of the holder from its cast, from its roster, or not at all."""
    seat = ctx.character.seat
    if not (seat and seat.held_by):
        return False
    if holder := ctx.resolution.cast.get(seat.held_by):
        return bool(holder.down or not holder.fighting)
    roster = ctx.now.roster
    return bool(roster) and not any(each.id == seat.held_by and each.standing for each in roster)


def end_slack_holds(ctx: RuleContext[Sheet]) -> None:
    """The table adds anyone who is held to their holder's actions, so that a fall frees them."""
    seat, cast = ctx.character.seat, ctx.resolution.cast
    for each in (ctx.who, *(seat.has_held if seat else ())):
        if each in cast:
            _end_if_slack(RuleContext(ctx.resolution, each))


def _end_if_slack(ctx: RuleContext[Sheet]) -> None:
    seat = ctx.character.seat
    if seat and seat.held_by and not is_in_a_hold(ctx.sheet):
        _let_go(ctx)
    elif _holder_is_gone(ctx):
        _let_go(ctx)
        ctx.say("No one is holding them now.")


def break_free(ctx: RuleContext[Sheet], action: BreakFree) -> None:
    if not is_in_a_hold(ctx.sheet):
        raise Refusal(f"{ctx.name} is not Held or Pinned.")
    if _holder_is_gone(ctx):
        ctx.announce("Break free", "No one is holding them now", Tone.GOOD)
        _let_go(ctx)
        return
    ctx.check_can(Deed.TURN)
    rules, struggle = ctx.resolution.rules, Struggle(extra=action.extra)
    sheets = [each.sheet for each in (ctx, ctx.target) if each]
    if not any(rules.trigger(ctx, struggle, sheet) for sheet in sheets):
        take_turn(ctx)
        ctx.announce("Break free", "No roll in this game")
        get_free(ctx)


def stand_up(ctx: RuleContext[Sheet], action: StandUp) -> None:
    if not KNOCKED_DOWN.affects(ctx.sheet):
        raise Refusal(f"{ctx.name} is not Knocked down.")
    ctx.check_can(Deed.TURN)
    if is_in_a_hold(ctx.sheet):
        raise Refusal(f"{ctx.name} must break free first.", filter(None, [HELD.remedy]))
    if not ctx.resolution.rules.trigger(ctx, Rise(extra=action.extra), ctx.sheet):
        take_turn(ctx)
        ctx.announce("Stand up", "Takes their action")
        get_up(ctx)
