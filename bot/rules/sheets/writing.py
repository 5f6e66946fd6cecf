"""A sheet is written as a stat block that reads back the same, without what play changes."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import wrap

from bot.rules.base.text import label_of
from bot.rules.sheets.belongings import Belonging
from bot.rules.sheets.creation import Creation
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet

OWN_LINES = {"Other traits": "own_traits", "Pools": "own_pools", "Specialties": "specialties"}
ADVICE = "//"  # A template's advice begins with this, and is not read back.
_WIDEST = 1_500  # A longer line is folded, so that it fits a box of the form.


def lasting_fields(sheet: Sheet) -> list[str]:
    """List the fields that a stat block holds."""
    typed = [name for name in sheet.editable() if name not in sheet.changing_fields()]
    lists = dict.fromkeys(listing.field for listing in sheet.listings.values())
    return [*typed, *lists, *(name for name in OWN_LINES.values() if hasattr(sheet, name))]


def labels(sheet: Sheet) -> dict[str, str]:
    """Map each field that has a line to itself to its label."""
    groups = sheet.groups.values() if isinstance(sheet, TraitSheet) else ()
    alone = sheet.editable().keys() - {key for keys in groups for key in keys}
    resources = {resource.max_field: resource.label for resource in sheet.spendable}
    return {f: resources.get(f) or label_of(f) for f in lasting_fields(sheet) if f in alone}


def rated_lines(sheet: Sheet) -> dict[str, list[str]]:
    """Map the title of each line of ratings to its entries."""
    if not isinstance(sheet, FullSheet):
        return {}
    groups = sheet.groups if isinstance(sheet, TraitSheet) else {}
    specialties = dict(sheet.specialties) if isinstance(sheet, TraitSheet) else {}

    def entry(key: str, *words: object) -> str:
        specialty = [f"({_written(specialties.pop(key), '(),')})"] if key in specialties else []
        return " ".join(map(str, (*words, *specialty)))

    lines = {
        title: [entry(key, label_of(key), getattr(sheet, key)) for key in keys]
        for title, keys in groups.items()
    }
    for title, own in (("Other traits", sheet.own_traits), ("Pools", sheet.own_pools)):
        lines[title] = [entry(key, _written(key, r"(),\d"), rating) for key, rating in own.items()]
    if specialties:
        lines["Specialties"] = [entry(key, _written(key, r"(),\d")) for key in [*specialties]]
    return lines


def belongings(sheet: Sheet) -> Iterator[tuple[str, str, Belonging]]:
    """Yield each belonging's line, with its field and itself."""
    headings: dict[tuple[str, str], str] = {}
    for heading, (field, _, kind, _) in sheet.listings.items():
        headings.setdefault((field, kind), heading)
    for field in dict.fromkeys(field for field, _ in headings):
        for each in getattr(sheet, field):
            figures = each.figures()
            figures.pop("name", None)
            heading = headings.get((field, "")) or headings[field, figures.pop("kind", each.kind)]
            written = [f"{key}: {_written(value, '|')}".rstrip() for key, value in figures.items()]
            name = _written(each.name, "|" if figures else r"|,;:(/\d")
            yield " | ".join([f"{heading}: {name}", *written]), field, each


def stat_block(name: str, sheet: Sheet) -> str:
    fields, ratings = _field_lines(sheet).values(), _rating_lines(sheet).values()
    held = (line for line, _, _ in belongings(sheet))
    return _folded([f"Name: {name}", *fields, "", *ratings, "", *held])


def template(name: str, sheet: Sheet, creation: Creation) -> str:
    """Write the same lines in the order of making a character, with advice between them."""
    rest = _field_lines(sheet) | _rating_lines(sheet)
    for field in creation.for_npcs:
        if getattr(sheet, field) is None:
            del rest[labels(sheet)[field]]
    lines = [f"{ADVICE} Lines like this one are advice, and are not saved.", f"Name: {name}"]
    for step in creation.steps(sheet):
        if step.advice:
            lines += ["", *(f"{ADVICE} {each}" for each in step.advice)]
        lines += [rest.pop(label, f"{label}:") for label in step.lines]
    # These stay together, since their order is part of the sheet.
    if held := [line for line, _, _ in belongings(sheet)]:
        lines += ["", f"{ADVICE} You have these already.", *held]
    return _folded([*lines, "", f"{ADVICE} The rest can stay as it is.", *rest.values()])


def set_by_hand(sheet: Sheet) -> list[str]:
    """List each lone field that is not at its default, other than words, XP and pools."""
    fields = type(sheet).model_fields
    apart = {"xp", *sheet.only_words, *(each.max_field for each in sheet.spendable)}
    return [
        f"{label} {_written(getattr(sheet, field))}"
        for field, label in labels(sheet).items()
        if field not in apart and getattr(sheet, field) != fields[field].default
    ]


def _field_lines(sheet: Sheet) -> dict[str, str]:
    return {label: f"{label}: {_written(getattr(sheet, f))}" for f, label in labels(sheet).items()}


def _rating_lines(sheet: Sheet) -> dict[str, str]:
    return {title: f"{title}: {', '.join(each)}" for title, each in rated_lines(sheet).items()}


def _folded(lines: Iterable[str]) -> str:
    folded = (wrap(line.rstrip(), _WIDEST, drop_whitespace=False) for line in lines)
    return "\n".join("\\\n\\".join(parts) for parts in folded).strip()


def unfolded(text: str) -> list[str]:
    return re.sub(r"\\\r?\n\s*+\\", "", text).split("\n")


def _written(value: object, marks: str = "") -> str:
    """Put a value in quotes if it holds one of the marks, or could otherwise be misread."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else str(value)
    risky = re.search(rf'[{marks}"\\]' if marks else r'^"|\\', text) or (marks and value == "")
    plain = text.isprintable()
    return (
        json.dumps(text, ensure_ascii=not plain)
        if risky or not plain or text != text.strip()
        else text
    )


def unquoted(text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    return text
