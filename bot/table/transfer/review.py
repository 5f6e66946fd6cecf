"""A review says what an import read, guessed and assumed, before anything is stored."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.rules.base.text import numeral
from bot.rules.engine.system import System
from bot.rules.sheets.belongings import Belonging, PowerKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stand_ins import words_for
from bot.rules.sheets.traits import TraitSheet
from bot.table.commands.request import Answer, TableQuestion
from bot.table.transfer.fitting import Fitted

Parts = Mapping[str, str]  # This maps each heading to its text.


class Review(TableQuestion):
    def __init__(
        self, title: str, *, read: Parts, doubts: Parts, cut: str, answers: list[Answer]
    ) -> None:
        super().__init__(title, answers)
        self.read, self.doubts, self.cut = read, doubts, cut


def what_was_read(fitted: Fitted) -> Parts:
    sheet, given = fitted.sheet, fitted.given
    assert isinstance(sheet, FullSheet)
    groups = sheet.groups if isinstance(sheet, TraitSheet) else {}
    specialties = sheet.specialties if isinstance(sheet, TraitSheet) else {}
    pools = {each.field for each in sheet.spendable}
    apart = {*pools, *(key for keys in groups.values() for key in keys)}
    parts = {"Details": [_shown(sheet, k) for k in sheet.editable() if k in given.keys() - apart]}
    for title, keys in groups.items():
        parts[title] = [_shown(sheet, key) for key in keys if key in given]
    parts["Traits of their own"] = [f"{k} {numeral(v)}" for k, v in sheet.own_traits.items()]
    parts["Specialties"] = [f"{sheet.label(k)} ({v})" for k, v in specialties.items()]
    parts["Pools"] = [
        f"{each.label} {each.current(sheet)}/{each.maximum(sheet)}"
        for each in sheet.every_resource
        if each.field in given or each.max_field in given or each.field not in pools
    ]
    for kind in PowerKind:
        parts[kind.heading] = [
            _described(each, each.level) for each in sheet.known_powers if each.kind is kind
        ]
    for field in dict.fromkeys(each.field for each in sheet.listings.values()):
        if field != "powers":
            parts[sheet.field_label(field)] = [_described(each) for each in getattr(sheet, field)]
    return {title: ", ".join(items) for title, items in parts.items() if items}


def defaults_in(fitted: Fitted, system: System[Any]) -> Iterator[str]:
    """Name what the sheet has but the text did not give. Having none of a thing is no default."""
    sheet = fitted.sheet
    pools = {each.field: each.max_field for each in sheet.spendable}
    asked = {name for group in fitted.missing for name in group}
    in_play = sheet.changing_fields() - {*system.asks, *system.may_ask, *pools}
    skipped = {"notes", *fitted.given, *asked, *in_play, *pools.values()}
    for name in filter(sheet.has_use_for, sheet.editable()):
        value, field = getattr(sheet, name), type(sheet).model_fields[name]
        # A sheet that names no kind and no track is simply the game's usual sort of character.
        usual = name in ("kind", *sheet.sizes) and value == field.default
        if value and not usual and name not in skipped and pools.get(name) not in fitted.given:
            waits = fitted.missing and name in pools
            yield f"{sheet.field_label(name)} (once you answer)" if waits else _shown(sheet, name)


def _shown(sheet: Sheet, name: str) -> str:
    value = getattr(sheet, name)
    if isinstance(value, bool):
        return f"{sheet.field_label(name)}: {'yes' if value else 'no'}"
    if isinstance(value, int):
        return f"{sheet.field_label(name)} {numeral(value)}"
    return f"{sheet.field_label(name)}: {words_for(type(sheet), name).get(str(value), value)}"


def _described(thing: Belonging, level: int = 0) -> str:
    details = "; ".join(filter(None, (f"level {level}" if level else "", thing.summary())))
    return f"{thing.name} ({details})" if details else thing.name
