"""Odds are given as figures, and a chart takes their place if it can be drawn."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from bot.rules.engine.forecast import Chart
from bot.table.queries.odds import Odds
from bot.table.service import Reader
from bot.ui.drawing.typesetting import Drawing
from bot.ui.render.markup import bold, dotted, escape, small
from bot.ui.render.reply import Illustration, Reply

BAR_WIDTH = 10
MOST_ROWS = 14  # Discord shrinks a picture that is much taller than it is wide.
NEGLIGIBLE = Fraction(1, 2000)
_LONG_TAIL = "Every other result is under 0.1%."

Row = tuple[str, Sequence[Fraction]]


def percent(chance: Fraction) -> str:
    """Round to one decimal, but never show 0% for the possible or 100% for the uncertain."""
    shown = f"{float(chance):.1%}"
    if shown == "0.0%" and chance:
        return "under 0.1%"
    return "over 99.9%" if shown == "100.0%" and chance < 1 else shown


def _bar(chance: Fraction) -> str:
    # The bar has no empty part, so that a row fits a phone's width.
    return "▰" * round(chance * BAR_WIDTH) or "▱"


def _without_tail(chart: Chart) -> Chart:
    """A big pool has a long tail of results that would each read "under 0.1%"."""
    rows = [row for row in chart.rows if row[1][0] >= NEGLIGIBLE]
    if len(chart.rows) <= MOST_ROWS or len(rows) == len(chart.rows):
        return chart
    return chart._replace(rows=rows, notes=[_LONG_TAIL, *chart.notes])


def _in_words(chart: Chart, row: Row) -> str:
    label, chances = row
    pairs = zip(chances, chart.columns or [""], strict=True)
    return f"{label}: " + ", ".join(f"{percent(c)} {column}".strip() for c, column in pairs)


def _lines(chart: Chart, *, plain: bool) -> list[str]:
    lines = [
        escape(_in_words(chart, row)) + ("" if plain else f" {_bar(row[1][0])}")
        for row in chart.rows
    ]
    return [bold(chart.title), *lines, *map(escape, chart.notes)]


def _likeliest(chart: Chart) -> Row | None:
    """Rows that are choices, and not the results of one roll, have no likeliest."""
    if chart.columns and sum(chances[0] for _, chances in chart.rows) != 1:
        return None
    return max(chart.rows, key=lambda row: row[1][0]) if len(chart.rows) > 2 else None


def _caption(chart: Chart, likeliest: Row | None) -> list[str]:
    if likeliest:
        main = [f"{_in_words(chart, likeliest)} (the most likely)"]
    else:
        ends = [*chart.rows[:1], *chart.rows[1:][-1:]]
        main = [_in_words(chart, row) for row in ends]
    return [bold(chart.title), *map(escape, main), *(small(escape(n)) for n in chart.notes)]


def _in_parts(chart: Chart) -> Iterator[Sequence[Row]]:
    size = ceil(len(chart.rows) / ceil(len(chart.rows) / MOST_ROWS))
    return (chart.rows[start : start + size] for start in range(0, len(chart.rows), size))


def _page(chart: Chart, rows: Sequence[Row], likeliest: Row | None) -> dict[str, Any]:
    # A pool's chances are spread thin, so its likeliest result gets a whole bar.
    longest = [likeliest[1][0] if likeliest and chart.columns else 1, *[1] * len(chart.columns)]
    drawn = [
        {
            "label": row[0],
            "likeliest": row is likeliest,
            "bars": [
                {"length": float(chance / whole), "figure": percent(chance)}
                for chance, whole in zip(row[1], longest, strict=False)
            ],
        }
        for row in rows
    ]
    return {"title": chart.title, "columns": chart.columns, "rows": drawn}


def _illustration(charts: Sequence[Chart]) -> Illustration:
    pages, descriptions, caption = [], [], []
    for whole in charts:
        chart, likeliest = _without_tail(whole), _likeliest(whole)
        caption += _caption(chart, likeliest)
        for rows in _in_parts(chart):
            pages.append(_page(chart, rows, likeliest))
            figures = "; ".join(_in_words(chart, row) for row in rows)
            descriptions.append(f"A bar chart of {chart.title}. {figures}.")
    return Illustration(Drawing("odds", {"pages": pages}), descriptions, caption)


def odds(found: Odds, reader: Reader) -> Reply:
    name, (first, *rest) = found
    charts = [first._replace(title=dotted(name, first.title)), *rest]
    lines = [line for each in charts for line in _lines(_without_tail(each), plain=reader.plain)]
    certain = all(c in (0, 1) for each in charts for _, chances in each.rows for c in chances)
    return Reply([lines], reader.plain, illustration=None if certain else _illustration(charts))
