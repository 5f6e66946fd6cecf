"""A change made by hand is checked, queried if it looks like a slip, and then reported."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.rules.base.action import SheetChange
from bot.rules.base.audience import Audience
from bot.rules.base.errors import validated
from bot.rules.base.text import clip, label_of, numeral
from bot.rules.common.library_names import with_library
from bot.rules.common.powers.checking import check_typed
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import Fact
from bot.rules.engine.system import ask_if_meant
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.resources import OwnPool, Resource
from bot.rules.sheets.sheet import Sheet


class Edit(SheetChange):
    do: ClassVar = "sheet set"
    field: str
    value: str
    confirmed: bool = False


class Rewrite(SheetChange):
    do: ClassVar = "sheet edit"
    values: dict[str, Any]  # This holds the fields that change, as JSON.
    remarks: tuple[str, ...] = ()
    confirmed: bool = False


def rewrite(ctx: RuleContext[Sheet], action: Rewrite) -> None:
    change_sheet(ctx, action, action.values, "Rewritten")
    for remark in action.remarks:
        ctx.say(remark, to=Audience.OWNER)


def change_sheet(
    ctx: RuleContext[Sheet], action: Edit | Rewrite, changes: Mapping[str, Any], summary: str
) -> None:
    sheet = ctx.sheet
    new = with_library(ctx, _changed(sheet, changes, fill=isinstance(action, Rewrite)))
    check_typed(new, sheet)
    doubts = [why for field, why in new.implausible() if field in changes]
    for resource in sheet.spendable:
        if resource.current(new) is None and resource.current(sheet) is not None:
            doubts.append(f"That takes {resource.label} off the sheet, with its maximum.")
    if doubts and not action.confirmed:
        question = f"Is that right? {' '.join(doubts)}"
        raise ask_if_meant(question, "Confirm", action.replace(confirmed=True))
    ctx.update_character(sheet=new)
    public = changes.keys() <= {*sheet.counted_fields(), "own_pools_spent"}
    told = dict.fromkeys(line for field in changes for line in _differences(field, sheet, new))
    working = Fact(clip("; ".join(told), 3_000), Audience.EVERYONE if public else Audience.OWNER)
    ctx.announce("Sheet edited", summary, working=working)


def _changed(sheet: Sheet, changes: Mapping[str, Any], *, fill: bool) -> Sheet:
    values = dict(sheet) | dict(changes)
    labels = {name: sheet.field_label(name) for name in type(sheet).model_fields}
    for resource in sheet.spendable:
        both = {resource.field, resource.max_field}
        if len(edited := [*changes.keys() & both]) == 1 and not isinstance(values[edited[0]], str):
            _match_maximum(resource, sheet, edited[0], values, fill=fill)
            # The other field only followed, so a fault in it is the edited one's.
            labels |= dict.fromkeys(both, labels[edited[0]])
    if isinstance(sheet, FullSheet):
        sizes, spent = values["own_pools"], values["own_pools_spent"]
        fitted = {name: min(points, sizes.get(name, 0)) for name, points in spent.items()}
        values["own_pools_spent"] = {name: points for name, points in fitted.items() if points}
    return validated(type(sheet), values, labels)


def _differences(field: str, old: Sheet, new: Sheet) -> list[str]:
    was, now = getattr(old, field), getattr(new, field)
    if field in ("own_pools", "own_pools_spent"):
        was, now = _own_pools_of(old), _own_pools_of(new)
    elif isinstance(now, tuple):
        was, now = ({e.name: e.summary() or "held" for e in each} for each in (was, now))
    if not isinstance(now, dict):
        return [f"{old.field_label(field)} {_shown(was)} → {_shown(now)}"]
    what = " specialty" if field == "specialties" else ""
    return [
        f"{label_of(key) if what else key}{what} {_shown(was.get(key))} → {_shown(now.get(key))}"
        for key in was | now
        if was.get(key) != now.get(key)
    ]


def _own_pools_of(sheet: Sheet) -> dict[str, str]:
    pools = (each for each in sheet.every_resource if isinstance(each, OwnPool))
    return {each.label: f"{each.current(sheet)}/{each.maximum(sheet)}" for each in pools}


def _match_maximum(
    resource: Resource, sheet: Sheet, edited: str, values: dict[str, Any], *, fill: bool
) -> None:
    """Points and their maximum come and go together, and a lower maximum cuts the points.

    A stat block has only the maximum, so with `fill` a pool that was full stays full.
    """
    current, maximum = resource.current(sheet), resource.maximum(sheet) or 0
    if current is None or values[edited] is None or (fill and current == maximum):
        values[resource.field] = values[resource.max_field] = values[edited]
    elif edited == resource.max_field and current <= maximum:
        values[resource.field] = min(current, values[edited])


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return numeral(value) if isinstance(value, int) else clip(str(value or "none"), 200)
