"""A character joins a combat, takes a place in its order, and can be marked as down."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, validated
from bot.rules.base.fields import number_field, text_field
from bot.rules.base.spans import Span
from bot.rules.base.text import series, term
from bot.rules.common.effects import use_up
from bot.rules.common.time import pass_time
from bot.rules.dice.dice import D10
from bot.rules.dice.outcomes import Counted
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind, Fact
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import PromptKind, withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.sheets.character import Seat
from bot.rules.sheets.effects import Part
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.sheet import Sheet

INITIATIVE = HouseRule("initiative", "When a d10 is rolled for initiative", ("each_round", "once"))
COMBAT_RAGE = Limit("combat", Span.COMBAT, "Combat gives Rage")
JOINING, MARK_DOWN = PromptKind("join"), PromptKind("down")


class Join(Action):
    do: ClassVar = "combat join"
    for_the_table: ClassVar = True
    side: str | None = None
    secret: bool = False
    already: Carried[tuple[str, ...]] = ()  # The once-a-combat limits met just before joining.
    if_counting: bool = False  # Join only if something on the sheet counts rounds.


class Leave(Action):
    do: ClassVar = "combat leave"


class MarkDown(Action):
    do: ClassVar = "combat down"
    down: bool = True


class Correct(Action):
    do: ClassVar = "combat set"
    initiative: int | None = number_field(
        "Its place in the order; higher goes first", 0, 99, default=None
    )
    side: str | None = text_field("party, foes, neutral, or any other name", 30, default=None)
    figures: dict[str, str | int] = Field(default_factory=dict)  # Only an extra has these.


def join(ctx: RuleContext[Sheet], action: Join) -> None:
    combat, seat = ctx.now.combat, ctx.character.seat
    assert combat
    if action.if_counting and not ctx.sheet.needs_rounds:
        return
    already = _met_before_joining(ctx)
    if seat and seat.channel != combat.channel:
        pass_time(ctx, TimePasses(span=Span.COMBAT))
        seat = None
    own_side = seat.side if seat else ctx.character.default_side
    side = action.side or own_side
    by_choice = not (ctx.now.by_gm or ctx.resolution.incidental)
    if side != own_side and ctx.sheet.out_of_control and by_choice:
        raise Refusal(f"{ctx.name} is out of control, so only a GM can change their side.")
    first = Seat(channel=combat.channel, side=side, joined=ctx.now.number, secret=action.secret)
    ctx.update_character(seat=(seat or first).replace(side=side, left_in_round=None))
    withdraw(ctx, JOINING)
    if ctx.resolution.incidental:
        ctx.say(f"Joins the combat ({side}).")
    else:
        ctx.announce("Combat", f"Joins ({side})")
        if action.secret:
            ctx.say("The board shows them, without their initiative.")
    for limit in already:
        Limit(limit, Span.COMBAT).use(ctx)
    if not seat:
        _drop_old_blows(ctx, combat.id)
        ctx.trigger(action)


def roll_initiative(ctx: RuleContext[Sheet], action: Join | Round, parts: Sequence[Part]) -> None:
    seat = ctx.character.fighting
    again = ctx.house_rule(INITIATIVE) == "each_round" and not ctx.down
    if not seat or (isinstance(action, Round) and not again):
        return
    parts = [*parts, *ctx.sheet.changes_to("initiative")]
    use_up(ctx, ["initiative"])
    bonus = sum(part.dice for part in parts)
    explanation = " ".join(term(part.dice, part.why) for part in parts if part.dice)
    hidden = seat.secret and isinstance(action, Round)  # Joining was a secret action already.
    with ctx.only_for(Audience.GMS if hidden else Audience.EVERYONE):
        total = ctx.roll(
            EventKind.INITIATIVE,
            "Initiative",
            D10,
            lambda d10: max(0, d10 + bonus),
            Counted(0, 99),
            lambda _: explanation,
            minor=True,
        ).outcome
    ctx.update_character(seat=seat.replace(initiative=total))


def _drop_old_blows(ctx: RuleContext[Sheet], combat: int) -> None:
    old = [p for p in ctx.character.prompts if p.is_a_blow and p.action < combat]
    withdraw(ctx, *old)
    if old:
        which = series((f"#{prompt.action}" for prompt in old), "and")
        ctx.say(f"Attacks left unsettled from before this combat are dropped ({which}).")


def _met_before_joining(ctx: RuleContext[Sheet]) -> tuple[str, ...]:
    offered = prompt.buttons[0].action if (prompt := JOINING.open_for(ctx)) else None
    return offered.already if isinstance(offered, Join) else ()


def combat_gives_rage(ctx: RuleContext[Sheet]) -> bool:
    """Combat gives Rage only once, even to someone who took it before joining."""
    if COMBAT_RAGE.id in _met_before_joining(ctx):
        ctx.say("Combat gives Rage once a combat, and this one already has.")
        return False
    return COMBAT_RAGE.first_time(ctx)


def offer_to_join(ctx: RuleContext[Sheet], *already: Limit) -> None:
    """Offer a Join button. The limits in `already` will count as used in that combat."""
    if not ctx.combat:
        met = (*_met_before_joining(ctx), *(limit.id for limit in already))
        join = Join(already=tuple(dict.fromkeys(met)))
        JOINING.offer(ctx, Button(label="Join", action=join))


def _seat(ctx: RuleContext[Sheet]) -> Seat:
    if not (seat := ctx.character.fighting):
        raise Refusal(f"{ctx.name} is not in a combat. Use /combat join.")
    return seat


def leave(ctx: RuleContext[Sheet], action: Leave) -> None:
    seat = _seat(ctx)
    assert ctx.combat
    ctx.update_character(seat=seat.replace(left_in_round=ctx.combat.round))
    ctx.announce("Combat", "Leaves the combat")


def correct(ctx: RuleContext[Sheet], action: Correct) -> None:
    place = action.model_dump(include={"initiative", "side"}, exclude_none=True)
    if not (place or action.figures):
        raise Refusal("Give what to correct: initiative, side, or an extra's figures.")
    sheet = validated(type(ctx.sheet), dict(ctx.sheet) | action.figures)
    sheet.check()
    ctx.update_character(seat=_seat(ctx).replace(**place), sheet=sheet)
    changes = place | action.figures
    working = ", ".join(f"{name} {value}" for name, value in changes.items())
    audience = Audience.GMS if _seat(ctx).secret else Audience.EVERYONE
    ctx.announce("Combat", f"Corrected: {series(changes, 'and')}", working=Fact(working, audience))


def set_down(ctx: RuleContext[Sheet], *, down: bool) -> None:
    ctx.update_character(seat=_seat(ctx).replace(down=down))
    withdraw(ctx, MARK_DOWN)
    if not down and ctx.down:
        ctx.say(f"Still {ctx.character.down}.")


def mark_down(ctx: RuleContext[Sheet], action: MarkDown) -> None:
    still = ctx.sheet.down
    if not (action.down or _seat(ctx).down):
        why = f" They are {still}, which this does not change." if still else ""
        raise Refusal(f"{ctx.name} is not marked down.{why}")
    up = "No longer marked down" if still else "Back up"
    ctx.announce("Combat", "Down" if action.down else up)
    set_down(ctx, down=action.down)
