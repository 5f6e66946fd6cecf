"""This module covers changing a sheet by hand: one field, or all that a stat block holds."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from bot.rules.base.action import Button, SheetChange
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal, checked_name, pick, validated
from bot.rules.base.text import (
    clip,
    fold,
    keyword_in,
    label_of,
    near_matches,
    numeral,
    quoted,
    slug,
    tidy,
)
from bot.rules.common.wording import check_typed
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import Fact
from bot.rules.engine.system import ask_if_meant
from bot.rules.sheets.reader.ratings import read_rating
from bot.rules.sheets.resources import Resource
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import MOST_DOTS, TraitSheet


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


def edit(ctx: RuleContext[Sheet], action: Edit) -> None:
    sheet, field = ctx.sheet, _field_meant(ctx.sheet, action)
    declared = type(sheet).model_fields.get(field) if field in sheet.editable() else None
    cleared = fold(action.value) == "none"
    changes: dict[str, Any] = {}
    is_trait = isinstance(sheet, TraitSheet) and (field in sheet.trait_names() or not declared)
    rated = read_rating(action.value) if is_trait else None
    if declared:
        value = rated[0] if rated else _typed_value(action.value, getattr(sheet, field))
        changes[field] = declared.default if cleared and not declared.is_required() else value
    if isinstance(sheet, TraitSheet):
        if not declared:
            own: dict[str, object] = dict(sheet.own_traits)
            own[field] = rated[0] if rated else _typed_value(action.value, own.get(field))
            if not cleared and own[field] not in range(MOST_DOTS + 1):
                raise Refusal(f"{quoted(field)} needs a rating from 0 to {MOST_DOTS}.")
            changes["own_traits"] = {k: v for k, v in own.items() if not (cleared and k == field)}
        if cleared or (rated and rated[1]):
            specialties = sheet.specialties | {field: rated[1] if rated else "none"}
            changes["specialties"] = {k: v for k, v in specialties.items() if fold(v) != "none"}
    _change(ctx, action, changes, f"{field if declared else 'A trait'} changed")


def _field_meant(sheet: Sheet, action: Edit) -> str:
    """Find the field or custom trait that was typed, or ask which was meant."""
    typed = keyword_in(action.field)
    fields = {slug(name): name for name in sheet.editable()} | dict(sheet.other_names)
    if isinstance(sheet, TraitSheet):
        fields |= {slug(name): name for name in sheet.own_traits}
    if slug(typed) in fields:
        return fields[slug(typed)]
    if slug(typed) == "name":
        raise Refusal("/sheet set does not change a name. A GM can, with /gm rename.")
    if not isinstance(sheet, TraitSheet):
        return pick(typed, sheet.editable(), "field")
    name = checked_name(typed)
    name = name.title() if name.islower() else name
    if action.confirmed:
        return name
    begun = [field for each, field in fields.items() if each.startswith(slug(typed))]
    near = [fields[each] for each in near_matches(slug(typed), fields, 3, 0.7)]
    buttons = [
        Button(label=label_of(field), action=action.replace(field=field))
        for field in [*dict.fromkeys([*begun, *near])][:8]
    ]
    own = Button(label=f"Add {name}", action=action.replace(confirmed=True))
    raise Question(
        f"The sheet has no {quoted(typed)}. Add it as a trait of their own?", [*buttons, own]
    )


def rewrite(ctx: RuleContext[Sheet], action: Rewrite) -> None:
    _change(ctx, action, action.values, "Rewritten")
    for remark in action.remarks:
        ctx.say(remark, to=Audience.OWNER)


def _change(
    ctx: RuleContext[Sheet], action: Edit | Rewrite, changes: Mapping[str, Any], summary: str
) -> None:
    sheet = ctx.sheet
    values = dict(sheet) | dict(changes)
    for resource in sheet.spendable:
        for field in changes.keys() & {resource.field, resource.max_field}:
            if not isinstance(values[field], str):
                _match_maximum(resource, sheet, field, values, fill=isinstance(action, Rewrite))
    new = validated(type(sheet), values)
    check_typed(new)
    doubts = [why for field, why in new.implausible() if field in changes]
    for resource in sheet.spendable:
        if resource.current(new) is None and resource.current(sheet) is not None:
            doubts.append(
                f"That takes both {resource.field} and {resource.max_field} off the sheet."
            )
    if doubts and not action.confirmed:
        question = f"Is that right? {' '.join(doubts)}"
        raise ask_if_meant(question, "Confirm", action.replace(confirmed=True))
    ctx.update_character(sheet=new)
    public = changes.keys() <= set(sheet.counted_fields())
    told = [line for field in changes for line in _differences(field, sheet, new)]
    if isinstance(action, Edit):
        told = [line.removeprefix(f"{label_of(next(iter(changes)))} ") for line in told]
    working = Fact(clip("; ".join(told), 3_000), Audience.EVERYONE if public else Audience.OWNER)
    ctx.announce("Sheet edited", summary, working=working)


def _differences(field: str, old: Sheet, new: Sheet) -> list[str]:
    was, now = getattr(old, field), getattr(new, field)
    if isinstance(now, tuple):
        was, now = ({e.name: e.summary() or "held" for e in each} for each in (was, now))
    if not isinstance(now, dict):
        return [f"{label_of(field)} {_shown(was)} → {_shown(now)}"]
    what = " specialty" if field == "specialties" else ""
    return [
        f"{label_of(key) if what else key}{what} {_shown(was.get(key))} → {_shown(now.get(key))}"
        for key in was | now
        if was.get(key) != now.get(key)
    ]


def _typed_value(text: str, old: object) -> object:
    if isinstance(old, str) or not (match := re.fullmatch(r"([+=-]?) ?(-?\d{1,9})", fold(text))):
        return tidy(text)
    sign, amount = match[1], int(match[2])
    base = old if isinstance(old, int) else 0
    return {"+": base + amount, "-": base - amount}.get(sign, amount)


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
