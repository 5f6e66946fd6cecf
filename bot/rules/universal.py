"""Rules that every system shares: seats, time, and the GM's and owner's hand on a sheet."""

import re
from collections.abc import Callable
from typing import Any

from bot.rules.action import Action
from bot.rules.character import Button, Seat
from bot.rules.happenings import Edit, Join, Leave, MarkDown, Round, SetState, TimePasses
from bot.rules.model import Span
from bot.rules.refusal import Refusal, pick, validated
from bot.rules.sheet import Sheet
from bot.rules.system import State, system_of, tell
from bot.rules.turn import Turn
from bot.rules.words import figures, fold, keyword_in, series, tidy


def _expire(turn: Turn[Sheet], span: Span) -> None:
    # Time passing in the middle of a combat must not renew that combat's limits.
    shortest = Span.SCENE if span >= Span.SCENE else Span.ROUND
    turn.become(
        marks=tuple(m for m in turn.character.marks if not shortest <= m.until <= span),
        prompts=tuple(p for p in turn.character.prompts if p.until is None or p.until > span),
    )


def next_round(turn: Turn[Sheet], action: Round) -> None:
    _expire(turn, Span.ROUND)
    tell(turn, action)


def pass_time(turn: Turn[Sheet], action: TimePasses) -> None:
    _expire(turn, action.span)
    if action.span is Span.COMBAT:
        turn.become(seat=None)
    tell(turn, action)


def join(turn: Turn[Sheet], action: Join) -> None:
    combat, seat = turn.now.combat, turn.character.seat
    assert combat
    if seat and seat.channel != combat.channel:
        pass_time(turn, TimePasses(span=Span.COMBAT))
        seat = None
    if seat and seat.left_in_round not in (None, combat.round):
        _expire(turn, Span.ROUND)
    side = action.side or (seat.side if seat else turn.character.default_side)
    first = Seat(channel=combat.channel, side=side, joined=turn.now.number, secret=action.secret)
    turn.become(seat=(seat or first).but(side=side, left_in_round=None))
    turn.withdraw("join")
    if turn.scene.aside:
        turn.say(f"Joins the combat ({side}).")
    else:
        turn.announce("Combat", f"Joins ({side})")
    if action.already:
        turn.mark(action.already, Span.COMBAT)
    if not seat:
        tell(turn, action)


def _seat(turn: Turn[Sheet]) -> Seat:
    if not (seat := turn.character.fighting):
        raise Refusal(f"{turn.name} is not in a combat. Use /combat join.")
    return seat


def leave(turn: Turn[Sheet], action: Leave) -> None:
    seat = _seat(turn)
    assert turn.combat
    turn.become(seat=seat.but(left_in_round=turn.combat.round))
    turn.announce("Combat", "Leaves the combat")


def mark_down(turn: Turn[Sheet], action: MarkDown) -> None:
    turn.become(seat=_seat(turn).but(down=action.down))
    turn.announce("Combat", "Down" if action.down else "Back up")


def states_of(turn: Turn[Sheet]) -> dict[str, State[Any]]:
    down: State[Sheet] = State(
        "Down",
        lambda _: turn.character.seat and turn.character.seat.down,
        lambda turn, _: turn.become(seat=_seat(turn).but(down=True)),
        lambda turn: turn.become(seat=_seat(turn).but(down=False)),
    )
    return system_of(turn.sheet).states | ({"down": down} if turn.character.fighting else {})


def set_state(turn: Turn[Sheet], action: SetState) -> None:
    states = states_of(turn)
    labels = {name: state.label for name, state in states.items()}
    if not states:
        raise Refusal(f"{turn.name} has no state to change outside a combat.")
    if not (action.impose or action.clear):
        raise Refusal(
            f"Use set to give {turn.name} a state: {series(states)}.",
            (
                Button(label=f"Clear: {state.label}", action=SetState(clear=name))
                for name, state in states.items()
                if state.holds(turn.sheet)
            ),
        )
    if action.clear:
        state = states[pick(action.clear, labels, "clear")]
        if not state.holds(turn.sheet):
            raise Refusal(f"{turn.name} does not have the state {state.label}.")
        turn.announce("The GM's ruling", f"Ended: {state.label}")
        state.clear(turn)
    if action.impose:
        state = states[pick(action.impose, labels, "set")]
        turn.announce("The GM's ruling", state.label)
        state.impose(turn, action.rounds)


def edit(turn: Turn[Sheet], action: Edit) -> None:
    sheet = turn.sheet
    field = pick(keyword_in(action.field), sheet.editable(), "field")
    old = getattr(sheet, field)
    values = sheet.model_dump() | {field: _typed_value(action.value, old)}
    if (
        fold(action.value) == "none"
        and not (known := type(sheet).model_fields[field]).is_required()
    ):
        values[field] = known.default
    _keep_pool_whole(sheet, field, values)
    new = validated(type(sheet), values)
    if not action.confirmed and (doubt := dict(new.implausible()).get(field)):
        keep = Button(label="Confirm", action=action.but(confirmed=True))
        raise Refusal(f"Is that right? {doubt}", [keep])
    turn.become(sheet=new)
    change = f"{_shown(old)} → {_shown(getattr(new, field))}"
    turn.announce("Sheet edited", f"{field} changed", working=change)


def _typed_value(text: str, old: object) -> object:
    if isinstance(old, str) or not (match := re.fullmatch(r"([+=-]?) ?(-?\d{1,9})", fold(text))):
        return tidy(text)
    sign, amount = match[1], int(match[2])
    base = old if isinstance(old, int) else 0
    return {"+": base + amount, "-": base - amount}.get(sign, amount)


def _keep_pool_whole(sheet: Sheet, field: str, values: dict[str, Any]) -> None:
    pool = field.removesuffix("_max")
    if pool not in sheet.pools or isinstance(values[field], str):
        return
    if getattr(sheet, pool) is None or values[field] is None:
        values[pool] = values[f"{pool}_max"] = values[field]
    elif field != pool and getattr(sheet, pool) <= getattr(sheet, field):
        values[pool] = min(values[pool], values[field])


def _shown(value: object) -> str:
    return figures(value) if isinstance(value, int) else str(value or "none")


RULES: dict[type[Action], Callable[[Turn[Sheet], Any], None]] = {
    Round: next_round,
    TimePasses: pass_time,
    Join: join,
    Leave: leave,
    MarkDown: mark_down,
    SetState: set_state,
    Edit: edit,
}
