"""What the edit form wrote is read back exactly. Only what a player adds is read loosely."""

import re
from typing import Any

from bot.rules.base.errors import Refusal
from bot.rules.base.text import label_of, quoted, slug
from bot.rules.sheets import writing
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.reader.block import read_block
from bot.rules.sheets.reader.vocabulary import Vocabulary
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_FROM_THE_FORM = re.compile(
    rf"(?m)^Other traits:.*+\nPools:|^(?:Other traits|Pools): (?:.*, )?{_QUOTED} -?\d"
    rf"|^(?:Gift|Rite|Charm|Spell|Power|Merit|Flaw|Roll|Gear): {_QUOTED}(?: \| |\r?$)"
)
_ADVICE = re.compile(rf"(?m)^{writing.ADVICE}[^:\n]*+$")
_RATED = re.compile(rf'({_QUOTED}|[^"(]{{1,60}}?)(?: (-?\d{{1,9}}))?(?: \(({_QUOTED}|[^"()]*+)\))?')


def _split(text: str, mark: str) -> list[str]:
    parts = re.findall(rf'(?:{_QUOTED}|\([^()"]*+\)|[^{mark}])++', text)
    return [each.strip() for each in parts if each.strip()]


def read_pasted(text: str, model: type[Sheet], dialect: Dialect) -> Reading:
    """Text that was copied from the edit form reads as it does there."""
    if not _FROM_THE_FORM.search(text):
        return read_block(text, model, dialect)
    try:
        reading = read_edited(text, model.model_construct(), dialect, is_new=True)
    except Refusal:  # A new sheet is reviewed rather than refused.
        return read_block(_ADVICE.sub("", text), model, dialect)
    reading.values = {k: v for k, v in reading.values.items() if v not in (None, "")}
    return reading


def read_edited(text: str, was: Sheet, dialect: Dialect, *, is_new: bool = False) -> Reading:
    reader = _Exact(was, Vocabulary(type(was), dialect), is_new=is_new)
    added = [rest for line in writing.unfolded(text) for rest in reader.read(line.strip())]
    reading = read_block("\n".join(added), type(was), dialect)
    reading.name = reader.name or reading.name
    for field, value in reader.values.items():
        more = reading.values.get(field)
        if more is not None and isinstance(value, list):
            value = [*value, *more]
        elif more is not None and isinstance(value, dict):
            value = value | more
        elif more and field in ("notes", "scars"):
            value = f"{value} {more}"
        elif more is not None and value in (None, ""):
            value = more
        elif more is not None and str(more) != str(value):
            raise Refusal(f"{label_of(field)} is given twice, as {value} and {more}. Keep one.")
        reading.values[field] = value
    return reading


class _Exact:
    def __init__(self, was: Sheet, known: Vocabulary, *, is_new: bool) -> None:
        # A new sheet holds nothing yet, so a name that needed no quotes is taken as it stands.
        self._alone = _QUOTED + (r"|[^|,;:(/\d]++" if is_new else "")
        self.name, self.values = "", dict[str, Any]()
        self._was, self._known = was, known
        self._labels = {label: field for field, label in writing.labels(was).items()}
        self._groups = writing.rated_lines(was)
        self._held = {line: (field, each) for line, field, each in writing.belongings(was)}

    def read(self, line: str) -> list[str]:
        """Return whatever is not in the form's own wording."""
        label, colon, rest = line.partition(":")
        rest = rest.strip()
        if _ADVICE.fullmatch(line):
            return ["", ""]  # So wide a gap ends any list above it.
        if line.startswith(writing.ADVICE):  # A line of the sheet may have been joined to it.
            why = f"Advice after {writing.ADVICE} is not saved, so start a new line for"
            raise Refusal(f"{why} {quoted(f'{label.split()[-1]}: {rest}')}.")
        if line in self._held:
            field, held = self._held[line]
            self.values.setdefault(field, []).append(held)
        elif colon and label == "Name" and not self.name:
            self.name = rest
        elif colon and label in self._labels and self._read_field(self._labels[label], rest):
            pass
        elif colon and label in self._groups:
            others = [each for each in _split(rest, ",") if not self._read_rating(label, each)]
            return [f"{label}: {', '.join(others)}", ""] if others else []
        elif not (label in self._was.listings and self._read_belonging(label, rest)):
            return [line]
        return []

    def _read_field(self, field: str, text: str) -> bool:
        known = self._known
        field = known.fields.get(slug(field), field)  # A maximum goes by its resource's name.
        kind = known.type_of(field)
        value: object = writing.unquoted(text)
        if field in self.values:
            return False
        if not text:
            if kind is not str and self._was.__class__.model_fields[field].default is not None:
                return True
            value = "" if kind is str else None
        elif kind is int:
            if not re.fullmatch(r"-?\d{1,9}", text):
                return False
            value = int(text)
        elif kind is not str and not re.fullmatch(r"[\w-]+", text):
            return False
        self.values[field] = value
        return True

    def _read_rating(self, title: str, text: str) -> bool:
        if not (found := _RATED.fullmatch(text)):
            return False
        name, place = writing.unquoted(found[1]), writing.OWN_LINES.get(title)
        key = name if place else self._known.numbers.get(slug(name), "")
        if place == "specialties":
            if name not in getattr(self._was, place, ()) or found[2] or found[3] is None:
                return False
        elif (
            not found[2]
            or not (place or key in self._known.grouped)
            or (
                place
                and slug(name) in self._known.numbers
                and name not in getattr(self._was, place)
            )
        ):
            return False
        else:
            values = self.values.setdefault(place, {}) if place else self.values
            if values.setdefault(key, int(found[2])) != int(found[2]):
                raise Refusal(f"{name} is given twice, as {values[key]} and {found[2]}. Keep one.")
        if found[3] is not None:
            if not self._known.grouped:
                raise Refusal(f"{quoted(text)}: this game has no specialties.")
            self.values.setdefault("specialties", {})[key] = writing.unquoted(found[3])
        return True

    def _read_belonging(self, heading: str, text: str) -> bool:
        field, model, kind, _ = self._was.listings[heading]
        first, *figures = _split(text, "|") or [""]
        if not figures and not re.fullmatch(self._alone, first):
            return False
        given: dict[str, Any] = {"name": writing.unquoted(first)} | ({"kind": kind} if kind else {})
        for figure in figures:
            key, _, value = figure.partition(":")
            given[key.strip().lower()] = writing.unquoted(value.strip()) if value.strip() else None
        try:
            self.values.setdefault(field, []).append(model.made(given))
        except Refusal as refusal:
            raise Refusal(f"{quoted(first)}: {refusal.message}") from None
        return True
