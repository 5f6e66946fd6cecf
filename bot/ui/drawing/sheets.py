"""A printed sheet is drawn from plain data: its tracks, states and sections."""

from collections.abc import Sequence
from itertools import starmap, zip_longest
from typing import Any

from bot.rules.base.text import numeral
from bot.rules.sheets.display import Boxes, Gauge, Section
from bot.table.queries.printing import PrintedSheet
from bot.ui.drawing.typesetting import Drawing

SHORT_ROW = 30  # So many letters fit a third of the page.
SHORT_TITLE = 16  # A heading's letters are wider.


def _pool(gauge: Gauge) -> dict[str, Any]:
    now = "" if gauge.current == gauge.maximum else f"now {numeral(gauge.current)}"
    return {"name": gauge.name, "size": gauge.maximum, "now": now, "levels": None}


def _track(boxes: Boxes, levels: Sequence[str] | None) -> dict[str, Any]:
    now = boxes.words.replace(f" {boxes.name}", "")  # The track's name stands just before this.
    return {"name": boxes.name, "size": boxes.size, "now": now, "levels": levels}


def _section(section: Section, sheet: PrintedSheet) -> dict[str, Any]:
    """A narrow section is of ratings or short names, which go three abreast."""
    rows = [row._asdict() | {"about": sheet.about.get(row, "")} for row in section.rows]
    rated = any(row.dots is not None for row in section.rows)
    short = all(len(row.label) <= SHORT_ROW and not row.note for row in section.rows)
    short = short and len(section.title) <= SHORT_TITLE
    narrow = rated or (short and not any(row["about"] for row in rows))
    return {"title": section.title, "rows": rows, "narrow": narrow}


def sheet_drawing(sheet: PrintedSheet) -> Drawing:
    character = sheet.character
    tracks = zip_longest(character.boxes, [sheet.health_levels] if sheet.health_levels else [])
    data = {
        "name": character.name,
        "game": character.game,
        "details": [*filter(None, sheet.details)],
        "states": [*character.states, *character.in_force, *sheet.passing],
        "tracks": [*map(_pool, character.gauges), *starmap(_track, tracks)],
        "sections": [_section(each, sheet) for each in sheet.sections],
    }
    return Drawing("sheet", data, "pdf")
