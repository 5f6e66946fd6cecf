"""As much of a reading as the rules allow goes on a sheet, and the rest goes in its notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from annotated_types import MaxLen

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import marker_of
from bot.rules.base.text import clip, fold, tidy
from bot.rules.common.powers.checking import check_typed
from bot.rules.sheets.full_sheet import LONGEST_NOTES
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stand_ins import with_stand_ins, words_for

_BARE = ("name", "kind", "level")  # A power is worth keeping even if only these can be read.


@dataclass(frozen=True)
class Fitted:
    sheet: Sheet  # While anything is missing, this holds a stand-in for it.
    given: Mapping[str, Any]  # These values of the reading are on the sheet.
    missing: Sequence[tuple[str, ...]]  # Any one field of each group will do.
    left_out: Sequence[str]  # Each says what the rules refused, and why.
    noted: str  # This was added to the notes, as far as they had room.
    cut: str  # The notes had no room for this.
    guesses: Sequence[str] = ()  # These were made in matching its powers with the library.


class _Entry(NamedTuple):
    """An entry is one thing that can be left out by itself."""

    field: str
    value: Any
    key: str | int | None = None  # This is its name in a mapping, or its place in a list.
    current: bool = False

    @property
    def listed_name(self) -> str | None:
        return fold(str(self.value.get("name"))) if isinstance(self.value, dict) else None

    def written(self, model: type[Sheet]) -> str:
        if isinstance(self.value, dict):
            figures = (f"{k}: {v}" for k, v in self.value.items() if k != "name")
            return " | ".join([str(self.value.get("name", "")), *figures])
        label = self.key if isinstance(self.key, str) else model.field_label(self.field)
        return f"{label}{' left' if self.current else ''}: {self.value}"


def fit(reading: Reading, model: type[Sheet]) -> Fitted:
    kept: list[_Entry] = []
    refused: list[tuple[_Entry, str]] = []

    def check(entries: Sequence[_Entry]) -> None:
        """Things in a list bear on each other only by name, so the rest need no second check."""
        names = {None, *(each.listed_name for each in entries)}
        _made(model, [*(each for each in kept if each.listed_name in names), *entries])

    def admit(entries: Sequence[_Entry]) -> None:
        """Halving finds a few faults among many entries in few tries."""
        try:
            check(entries)
        except Refusal as refusal:
            if len(entries) > 1:
                admit(entries[: len(entries) // 2])
                admit(entries[len(entries) // 2 :])
            elif entries:
                leave_out(entries[0], refusal.message)
        else:
            kept.extend(entries)

    def leave_out(entry: _Entry, why: str) -> None:
        if isinstance(entry.value, dict) and entry.value.keys() - _BARE:
            bare = entry._replace(value={k: v for k, v in entry.value.items() if k in _BARE})
            try:
                check([bare])
            except Refusal:
                pass
            else:
                kept.append(bare)
                why += " Only its name is on the sheet."
        refused.append((entry, why))

    entries, too_many = _entries(reading, model)
    admit(entries)
    refused += too_many
    sheet, missing = _made(model, kept)
    noted = tidy(
        " · ".join([*reading.passed_over, *(entry.written(model) for entry, _ in refused)])
    )
    notes = " · ".join(filter(None, (tidy(str(reading.values.get("notes", ""))), noted)))
    return Fitted(
        sheet=sheet.replace(notes=notes[:LONGEST_NOTES].strip()),
        given=_reading_of(kept).values,
        missing=missing,
        left_out=[f"{clip(e.written(model), 60)} ({_plainly(why, e)})" for e, why in refused],
        noted=noted,
        cut=notes[LONGEST_NOTES:],
    )


def _plainly(why: str, entry: _Entry) -> str:
    """The rules name a field as it is stored, and a player knows it by its label."""
    first, _, rest = why.partition(" ")
    if first.startswith(entry.field):
        why = rest if first.endswith(":") else f"it {rest}"
    return why.removesuffix(".")


def _entries(reading: Reading, model: type[Sheet]) -> tuple[list[_Entry], list[tuple[_Entry, str]]]:
    """Split a reading up, and set apart whatever is past the limit of its list."""

    def order(field: str) -> tuple[bool, ...]:
        # Each sort of field can depend on those before it, as a Gift's roll does on a trait.
        value = reading.values[field]
        listed, mapped = isinstance(value, list | tuple), isinstance(value, dict)
        return listed, field == "specialties", mapped, not words_for(model, field)

    entries: list[_Entry] = []
    too_many: list[tuple[_Entry, str]] = []
    for field in sorted((name for name in reading.values if name != "notes"), key=order):
        parts = [*_parts(field, reading.values[field])]
        declared = model.model_fields.get(field)
        limit = marker_of(declared, MaxLen) if declared else None
        most = limit.max_length if limit else len(parts)
        entries += parts[:most]
        too_many += ((each, f"a sheet has room for {most}") for each in parts[most:])
    entries += (_Entry(field, left, current=True) for field, left in reading.current.items())
    return entries, too_many


def _parts(field: str, value: Any) -> Iterator[_Entry]:
    if isinstance(value, dict):
        yield from (_Entry(field, each, key) for key, each in value.items())
    elif isinstance(value, list | tuple):
        yield from (_Entry(field, each, place) for place, each in enumerate(value))
    else:
        yield _Entry(field, value)


def _reading_of(entries: Sequence[_Entry]) -> Reading:
    reading = Reading()
    for field, value, key, current in entries:
        values: dict[str, Any] = reading.current if current else reading.values
        if isinstance(key, str):
            values.setdefault(field, {})[key] = value
        elif key is not None:
            values.setdefault(field, []).append(value)
        else:
            values[field] = value
    return reading


def _made(model: type[Sheet], entries: Sequence[_Entry]) -> tuple[Sheet, list[tuple[str, ...]]]:
    sheet, missing = with_stand_ins(_reading_of(entries), model)
    check_typed(sheet)
    return sheet, missing
