"""A stand-in fills a field that is missing, so that the rest of a sheet can be checked."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from annotated_types import Ge

from bot.rules.base.errors import Missing, Refusal
from bot.rules.base.fields import Usual, marker_of, type_of
from bot.rules.base.model import Word
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet


def words_for(model: type[Sheet], field: str) -> dict[str, str]:
    """Map each word that a field takes to its label. A number or free text has none."""
    declared = model.model_fields.get(field)
    kind = declared and declared.description and type_of(declared)
    return kind.labels() if isinstance(kind, type) and issubclass(kind, Word) else {}


def with_stand_ins(reading: Reading, model: type[Sheet]) -> tuple[Sheet, list[tuple[str, ...]]]:
    """Give the sheet, and the fields that were missing. Any one of each group would do."""
    missing: list[tuple[str, ...]] = []
    while True:
        try:
            _require_fields(model, reading.values)
            return reading.sheet(model), missing
        except Missing as lack:
            if lack.fields in missing:
                raise
            missing.append(lack.fields)
            reading.values[lack.fields[0]] = _stand_in(model, lack.fields[0])


def one_of_each_kind(model: type[Sheet]) -> tuple[Sheet, ...]:
    """Make a sheet for each of a game's kinds of character, with every pool that it may have."""
    sheets = []
    for kind in [{"kind": word} for word in words_for(model, "kind")] or [{}]:
        values: dict[str, Any] = dict(kind)
        sheet = with_stand_ins(Reading(values=values), model)[0]
        for pool in (each.field for each in model.spendable if each.current(sheet) is None):
            more = values | {pool: _stand_in(model, pool)}
            with suppress(Refusal):  # Not every kind can have every pool.
                sheet, values = with_stand_ins(Reading(values=more), model)[0], more
        sheets.append(sheet)
    return tuple(sheets)


def _require_fields(model: type[Sheet], values: Mapping[str, Any]) -> None:
    pools = {name for each in model.spendable for name in (each.field, each.max_field)}
    known = {*values, *model.defaults(values), *pools}
    for name in model.editable():
        if name not in known and model.model_fields[name].is_required():
            raise Missing(f"{model.field_label(name)} is needed.", name)


def _stand_in(model: type[Sheet], name: str) -> object:
    if words := words_for(model, name):
        return next(iter(words))
    field = model.model_fields.get(f"{name}_max") or model.model_fields[name]
    usual, least = marker_of(field, Usual), marker_of(field, Ge)
    return usual.high if usual else least.ge if least else 1
