"""An imported sheet's powers are matched with the library, and each guess is reported."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, quoted, series
from bot.rules.common.powers.checking import check_power
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.effects import Stat
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.library import Entries
from bot.rules.sheets.powers import Entry, Power, library_key
from bot.rules.sheets.traits import TraitSheet
from bot.table.transfer.fitting import Fitted

_SURELY_MEANT = 0.89  # A name this much like an entry's is taken for a slip.
_ONLY_THEMSELVES = (PowerKind.ROLL, PowerKind.TOTEM)  # A roll called Dodge is no Gift.


def matched(fitted: Fitted, shared: Entries) -> Fitted:
    sheet = fitted.sheet
    if not (isinstance(sheet, FullSheet) and sheet.powers):
        return fitted
    powers: list[Power] = []
    guesses: list[str] = []
    taken = {library_key(each.name) for each in sheet.powers}
    for power in sheet.powers:
        entry = _entry_called(power.name, power.kind, sheet, shared)
        name = power.name
        if entry and library_key(entry.name) == library_key(name):
            others = (*powers, *sheet.powers)
            name = name if any(fold(p.name) == fold(entry.name) for p in others) else entry.name
        elif not entry and (entry := _entry_meant(power, sheet, shared, taken)):
            name = entry.name
            taken.add(library_key(name))
            guesses.append(f"Took {quoted(power.name)} for {name}.")
        if entry and entry.kind is not power.kind:
            guesses.append(f"{name} is listed under {entry.kind.heading}, as in the library.")
        powers.append(_completed(power.replace(name=name), entry, sheet) if entry else power)
    sheet = sheet.replace(powers=tuple(powers)).following(shared)
    sheet, about_health = _health_counted_once(sheet, fitted.given)
    return replace(fitted, sheet=sheet, guesses=[*guesses, *about_health])


def always_on_in(sheet: object) -> str:
    """Say which powers change rolls without being used."""
    if not isinstance(sheet, TraitSheet):
        return ""
    changes: dict[str, list[str]] = {}
    for name, change in (
        (s.name, s.change) for what in get_args(Stat) for s in sheet.sources_of(what)
    ):
        changes.setdefault(name, []).append(str(change))
    return "; ".join(f"{name} ({', '.join(each)})" for name, each in changes.items())


def _entry_called(name: str, kind: PowerKind, sheet: FullSheet, shared: Entries) -> Entry | None:
    if (entry := sheet.entry_for(name, kind, shared)) or kind in _ONLY_THEMSELVES:
        return entry
    return sheet.entry_for(name, None, shared)


def _entry_meant(power: Power, sheet: FullSheet, shared: Entries, taken: set[str]) -> Entry | None:
    for like in sheet.entries_like(power.name, shared, _SURELY_MEANT):
        entry = _entry_called(like.name, power.kind, sheet, shared)
        if entry and library_key(entry.name) not in taken:
            return entry
    return None


def _completed(power: Power, entry: Entry, sheet: FullSheet) -> Power:
    """Figures that came with the power win, and the library gives the rest if they fit."""
    power = power.replace(kind=entry.kind)
    if not power.has_figures:
        return power
    typed = power.figures()
    filled = power.with_figures_of(entry.left_for(typed)).figures()
    whole = Power.made({"name": power.name} | filled | typed)
    try:
        check_power(whole, sheet)
    except Refusal:
        return power
    return whole


def _health_counted_once(sheet: FullSheet, given: Mapping[str, Any]) -> tuple[FullSheet, list[str]]:
    """A block's count of health levels already has in it those that a power adds."""
    adding = [power.name for power, _ in sheet.always_on.get("health", ())]
    field = next((name for name in sheet.sizes if name.startswith("health")), "")
    if not (adding and field in given and getattr(sheet, field)):
        return sheet, []
    usual = sheet.defaults(given).get(field, type(sheet).model_fields[field].default)
    over = _longer_by(sheet, sheet.replace(**{field: usual}))
    twice = min(over, _longer_by(sheet, sheet.replace(powers=())))
    if twice <= 0:
        return sheet, []
    listed = getattr(sheet, field)
    remark = f"Took its {listed} health levels to include {twice} from {series(adding, 'and')}."
    return sheet.replace(**{field: usual if twice == over else listed - twice}), [remark]


def _longer_by(sheet: FullSheet, other: FullSheet) -> int:
    return sum(each.size for each in sheet.boxes()) - sum(each.size for each in other.boxes())
