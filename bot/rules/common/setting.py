"""`/sheet set` changes one field, or a trait or pool of the character's own."""

import re
from typing import Any

from bot.rules.base.action import Button
from bot.rules.base.errors import Question, Refusal, checked_name, pick
from bot.rules.base.text import fold, keyword_in, near_matches, quoted, slug, tidy
from bot.rules.common.editing import Edit, change_sheet
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import ask_if_meant
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.reader.ratings import read_rating
from bot.rules.sheets.resources import MOST_IN_A_POOL
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet

_POINTS_OF_A_POOL = re.compile(r"(-?\d{1,9}) ?(?:/|of) ?(\d{1,9})")

_A_BARE_NUMBER = re.compile(r"[+=-]? ?\d{1,9} ?%?")


def set_field(ctx: RuleContext[Sheet], action: Edit) -> None:
    sheet, typed = ctx.sheet, action.value
    _refuse_a_list(sheet, action)
    name = _name_meant(ctx, action)
    if not isinstance(sheet, FullSheet) or (name in sheet.editable() and not _is_own(sheet, name)):
        change_sheet(
            ctx, action, _field_changes(sheet, name, typed), f"{sheet.field_label(name)} changed"
        )
    elif name in sheet.own_pools or _POINTS_OF_A_POOL.fullmatch(fold(typed)):
        changes = _own_pool_changes(sheet, name, typed)
        if name in sheet.own_traits and not action.confirmed:
            question = f"{quoted(name)} is a trait. Make it a pool, which everyone can see?"
            raise ask_if_meant(question, "Make it a pool", action.replace(confirmed=True))
        change_sheet(ctx, action, changes, "A pool changed")
    else:
        change_sheet(ctx, action, _own_trait_changes(sheet, name, typed), "A trait changed")


def _refuse_a_list(sheet: Sheet, action: Edit) -> None:
    """A rating may be meant for a trait of the same name, such as Charm. A name cannot be."""
    value = fold(action.value)
    if _A_BARE_NUMBER.fullmatch(value) or _POINTS_OF_A_POOL.fullmatch(value):
        return
    rates = not value[:1].isalpha() or value == "none" or read_rating(action.value)
    if rates and isinstance(sheet, FullSheet) and sheet.traits_called(action.field):
        return
    for heading, listing in sheet.listings.items():
        if slug(action.field) in (slug(heading), f"{slug(heading)}s"):
            command = "/power add" if listing.field == "powers" else "/gear add"
            raise Refusal(
                f"{quoted(action.field)} is a list, which /sheet set does not change. "
                f"Add to it with {command}, or change all of it with /sheet edit."
            )


def _is_own(sheet: FullSheet, name: str) -> bool:
    return name in sheet.own_traits or name in sheet.own_pools


def _name_meant(ctx: RuleContext[Sheet], action: Edit) -> str:
    """Find the field, trait or pool that was typed, or ask which was meant."""
    sheet = ctx.sheet
    own = (*sheet.own_traits, *sheet.own_pools) if isinstance(sheet, FullSheet) else ()
    names = {slug(sheet.field_label(name)): name for name in sheet.editable()}
    names |= {slug(name): name for name in sheet.editable()} | dict(sheet.other_names)
    names |= {slug(name): name for name in own}
    typed = action.field if slug(action.field) in names else keyword_in(action.field)
    if slug(typed) in names:
        return names[slug(typed)]
    if slug(typed) == "name":
        raise Refusal("/sheet set does not change a name. A GM can, with /gm rename.")
    if not isinstance(sheet, FullSheet):
        return pick(typed, sheet.editable(), "field")
    if slug(typed) in map(slug, sheet.changed_in_play):
        raise Refusal(f"{quoted(typed)} changes in play. A GM can change it with /gm state.")
    name = checked_name(typed)
    name = name.title() if name.islower() else name
    if action.confirmed:
        return name
    begun = [field for each, field in names.items() if each.startswith(slug(typed))]
    near = [names[each] for each in near_matches(slug(typed), names, 3, 0.7)]
    buttons = [
        Button(
            label=field if field in own else sheet.field_label(field),
            action=action.replace(field=field),
        )
        for field in [*dict.fromkeys([*begun, *near])][:8]
    ]
    # A field that could not take the value was not meant, and must not get the blame for it.
    buttons = [each for each in buttons if not refusal_of(ctx.resolution, ctx.who, each)]
    add = Button(label=f"Add {name}", action=action.replace(confirmed=True))
    what = "pool" if _POINTS_OF_A_POOL.fullmatch(fold(action.value)) else "trait"
    raise Question(
        f"The sheet has no {quoted(typed)}. Add it as a {what} of their own?", [*buttons, add]
    )


def _field_changes(sheet: Sheet, name: str, typed: str) -> dict[str, Any]:
    declared = type(sheet).model_fields[name]
    if not sheet.has_use_for(name) and fold(typed) != "none":
        raise Refusal(f"This kind of character has no {sheet.field_label(name)}.")
    resource = next((r for r in sheet.spendable if name in (r.field, r.max_field)), None)
    if resource and (points := _POINTS_OF_A_POOL.fullmatch(fold(typed))):
        return {resource.field: int(points[1]), resource.max_field: int(points[2])}
    if fold(typed) == "none" and not declared.is_required():
        return {name: declared.default} | _specialty_changes(sheet, name, "none")
    if isinstance(sheet, TraitSheet) and name in sheet.trait_names() and (r := read_rating(typed)):
        return {name: r[0]} | _specialty_changes(sheet, name, r[1])
    now = getattr(sheet, name)
    return {name: _value_of(typed, sheet.worked_out().get(name) if now is None else now)}


def _own_trait_changes(sheet: FullSheet, name: str, typed: str) -> dict[str, Any]:
    if fold(typed) == "none":
        if name not in sheet.own_traits:
            raise Refusal(f"The sheet has no {quoted(name)} to take off.")
        gone = {"own_traits": _without(sheet.own_traits, name)}
        return gone | _specialty_changes(sheet, name, "none")
    plain = _value_of(typed.removesuffix("%"), sheet.own_traits.get(name)), ""
    rating, specialty = read_rating(typed) or plain
    sheet.check_own_rating(name, rating)
    changes = {"own_traits": sheet.own_traits | {name: rating}}
    return changes | _specialty_changes(sheet, name, specialty)


def _own_pool_changes(sheet: FullSheet, name: str, typed: str) -> dict[str, Any]:
    if fold(typed) == "none":
        return {"own_pools": _without(sheet.own_pools, name)}
    left: object
    if points := _POINTS_OF_A_POOL.fullmatch(fold(typed)):
        left, most = int(points[1]), int(points[2])
    else:
        most = sheet.own_pools[name]
        left = _value_of(typed, most - sheet.own_pools_spent.get(name, 0))
    if not 1 <= most <= MOST_IN_A_POOL:
        raise Refusal(f"A pool holds from 1 to {MOST_IN_A_POOL} points, not {most:,}.")
    if points and int(points[1]) > most:
        raise Refusal(f"Give the points left first and then the most, as in {most}/{left}.")
    if not (isinstance(left, int) and 0 <= left <= most):
        raise Refusal(
            f"{quoted(name)} runs from 0 to {most}. To change its size, give the points left and "
            f"the most, as in {most + 1}/{most + 1}."
        )
    changes = {
        "own_traits": _without(sheet.own_traits, name),
        "own_pools": sheet.own_pools | {name: most},
        "own_pools_spent": sheet.own_pools_spent | {name: most - left},
    }
    changes |= _specialty_changes(sheet, name, "none") if name in sheet.own_traits else {}
    return {field: new for field, new in changes.items() if new != getattr(sheet, field)}


def _specialty_changes(sheet: Sheet, name: str, specialty: str) -> dict[str, Any]:
    if not specialty or (fold(specialty) == "none" and not isinstance(sheet, TraitSheet)):
        return {}
    if not isinstance(sheet, TraitSheet):
        raise Refusal(f"This game has no specialties. Put {quoted(specialty)} in the trait's name.")
    if fold(specialty) == "none":
        return {"specialties": _without(sheet.specialties, name)}
    return {"specialties": sheet.specialties | {name: specialty}}


def _without(named: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in named.items() if key != name}


def _value_of(text: str, old: object) -> object:
    if isinstance(old, str) or not (match := re.fullmatch(r"([+=-]?) ?(-?\d{1,9})", fold(text))):
        return tidy(text)
    sign, amount = match[1], int(match[2])
    base = old if isinstance(old, int) else 0
    return {"+": base + amount, "-": base - amount}.get(sign, amount)
