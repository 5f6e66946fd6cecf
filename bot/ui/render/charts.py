from fractions import Fraction

from bot.rules.engine.forecast import Chart
from bot.table.queries.odds import Odds
from bot.table.service import Reader
from bot.ui.render.markup import bold, dotted, escape
from bot.ui.render.reply import Reply

BAR_WIDTH = 10
MOST_ROWS = 14
NEGLIGIBLE = Fraction(1, 2000)


def percent(chance: Fraction) -> str:
    """Round to one decimal, but never show 0% for the possible or 100% for the uncertain."""
    shown = f"{float(chance):.1%}"
    if shown == "0.0%" and chance:
        return "under 0.1%"
    return "over 99.9%" if shown == "100.0%" and chance < 1 else shown


def _bar(chance: Fraction) -> str:
    # The bar has no empty part, so that a row fits a phone's width.
    return "▰" * round(chance * BAR_WIDTH) or "▱"


def _lines(name: str, chart: Chart, *, plain: bool) -> list[str]:
    lines = [bold(dotted(name, chart.title))]
    # A big pool has a long tail of results that would each read "under 0.1%".
    rows = [row for row in chart.rows if len(chart.rows) <= MOST_ROWS or row[1][0] >= NEGLIGIBLE]
    for label, chances in rows:
        if chart.columns:
            pairs = zip(chances, chart.columns, strict=True)
            line = f"{escape(label)}: {', '.join(f'{percent(c)} {column}' for c, column in pairs)}"
        else:
            line = f"{escape(label)}: {percent(chances[0])}"
        lines.append(line if plain else f"{line} {_bar(chances[0])}")
    if len(rows) < len(chart.rows):
        lines.append("Every other result is under 0.1%.")
    return [*lines, *map(escape, chart.notes)]


def odds(found: Odds, reader: Reader) -> Reply:
    name, (first, *rest) = found
    lines = _lines(name, first, plain=reader.plain)
    lines += [line for chart in rest for line in _lines("", chart, plain=reader.plain)]
    return Reply([lines], reader.plain)
