"""This writes a sheet as a stat block that reads back the same, without what play changes."""

import re
from collections.abc import Iterator

from bot.rules.base.text import label_of
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet


def lasting_fields(sheet: Sheet) -> list[str]:
    """List the fields that a stat block holds."""
    typed = [name for name in sheet.editable() if name not in sheet.changing_fields()]
    lists = dict.fromkeys(listing.field for listing in sheet.listings.values())
    traits = ["own_traits", "specialties"] if isinstance(sheet, TraitSheet) else []
    return [*typed, *lists, *traits]


def stat_block(name: str, sheet: Sheet) -> str:
    groups = {}
    if isinstance(sheet, TraitSheet):
        groups = {**sheet.groups, "Other traits": tuple(sheet.own_traits)}
    grouped = {key for keys in groups.values() for key in keys}
    resources = {resource.max_field: resource.label for resource in sheet.spendable}
    lines = [f"Name: {name}"]
    for field in lasting_fields(sheet):
        if field in sheet.editable() and field not in grouped:
            value = getattr(sheet, field)
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            label = resources.get(field) or label_of(field)
            lines.append(f"{label}: {'' if shown is None else shown}".rstrip())
    if isinstance(sheet, TraitSheet):
        lines.append("")
        for title, keys in groups.items():
            lines.append(f"{title}: {', '.join(_rated(sheet, key) for key in keys)}")
    return "\n".join([*lines, "", *_belongings(sheet)]).strip()


def _rated(sheet: TraitSheet, key: str) -> str:
    specialty = f" ({sheet.specialties[key]})" if key in sheet.specialties else ""
    return f"{sheet.label(key)} {sheet.base_rating(key)}{specialty}"


def _belongings(sheet: Sheet) -> Iterator[str]:
    headings: dict[tuple[str, str], str] = {}
    for heading, (field, _, kind, _) in sheet.listings.items():
        headings.setdefault((field, kind), heading)
    for field in dict.fromkeys(field for field, _ in headings):
        for each in getattr(sheet, field):
            figures = each.figures()
            heading = headings.get((field, "")) or headings[field, figures.pop("kind", each.kind)]
            written = [f"{k}: {v}".replace("|", "\\|") for k, v in figures.items()]
            # A name with a comma or a bracket in it would read as a list, or as a level.
            name = each.name.replace("|", "\\|")
            if not written and re.search(r"[,;|·(:.●]|\d$", name):
                written = [f"name: {name}"]
            yield " | ".join([f"{heading}: {name}", *written])
