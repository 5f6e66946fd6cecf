"""This reads and writes cards as CSV, the way spreadsheets save and open it."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import chain, repeat

from bot.rules.base.errors import Refusal, check_size, decoded, validated
from bot.rules.base.text import fold, near_matches, quoted, series, slug, tidy
from bot.rules.engine.content import Spreadsheet
from bot.rules.systems.apocalypse.cards.card import Card

MAX_CARDS = 1_000
COLUMNS = tuple(Card.model_fields)
REQUIRED = tuple(name for name, field in Card.model_fields.items() if field.is_required())
_NUMBERS = ("rage", "damage", "target_dice", "own_dice")
_BY_HEADING = {slug(column): column for column in COLUMNS}
_HEADER_WITHIN = 50
_MOST_COLUMNS, _MOST_LINES = 500, 100_000
# A spreadsheet would run these as formulas; an apostrophe in front keeps them text.
_FORMULA = re.compile(r"'*[=+\-@]")


@cache
def built_in() -> dict[str, Card]:
    cards = read_cards(files(__package__).joinpath("cards.csv").read_text("utf-8"))
    return {card.key: card for card in cards}


def write_cards(cards: Iterable[Card]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for card in cards:
        cells = card.model_dump(mode="json").values()
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in cells)
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def read_file(data: bytes) -> Spreadsheet[Card]:
    text = decoded(data, "That file is not text. Save the sheet as CSV UTF-8 and upload that.")
    return Spreadsheet(read_cards(text), unread_columns(text))


def read_cards(text: str) -> list[Card]:
    """Return every card in the file, or refuse and name the first row at fault."""
    check_size("A CSV of cards", max(map(text.count, "\r\n")), _MOST_LINES, "lines")
    delimiter, header_row, headings = _find_header(text)
    cards: dict[str, tuple[int, Card]] = {}
    row_number = 0
    try:
        for row_number, row in enumerate(_rows(text, delimiter), 1):
            if row_number <= header_row or not tidy("".join(row)):
                continue
            card = _card(headings, [tidy(cell) if cell else "" for cell in row])
            if card.key in cards:
                raise Refusal(f"{quoted(card.name)} is already in row {cards[card.key][0]}.")
            if len(cards) == MAX_CARDS:
                raise Refusal(f"a file can hold at most {MAX_CARDS:,} cards.")
            cards[card.key] = row_number, card
    except Refusal as refusal:
        raise Refusal(f"Row {row_number}: {refusal.message} Nothing was imported.") from None
    except csv.Error as error:
        raise Refusal(f"Row {row_number + 1} is not CSV ({error}). Nothing was imported.") from None
    if not cards:
        raise Refusal("That file has its headings but no cards.")
    return [card for _, card in cards.values()]


def _rows(text: str, delimiter: str) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The separator is the one that turns some row into the headings."""
    closest: set[str] = set()
    for delimiter in ",;\t|":
        try:
            for number, row in zip(range(1, _HEADER_WITHIN), _rows(text, delimiter), strict=False):
                filled = len(row) - row.count("")
                check_size(f"Row {number}: a CSV of cards", filled, _MOST_COLUMNS, "columns")
                headings = [_BY_HEADING.get(slug(c), tidy(c)) if c else "" for c in row]
                if set(REQUIRED) <= set(headings):
                    _check_headings(number, headings)
                    return delimiter, number, headings
                closest = max(closest, set(headings) & set(REQUIRED), key=len)
        except csv.Error:
            continue
    missing = series((name for name in REQUIRED if name not in closest), "and")
    raise Refusal(
        f"That file has no row of headings with {missing}. "
        "It must be a CSV: /gm cards export gives one to start from."
    )


def _check_headings(number: int, headings: list[str]) -> None:
    absent = [column for column in COLUMNS if column not in headings]
    for heading in filter(None, headings):
        if heading in COLUMNS and headings.count(heading) > 1:
            raise Refusal(f"Row {number}: there are two {heading} columns.")
        # Passing over a misspelt column would lose its figures.
        if heading not in COLUMNS and (meant := near_matches(fold(heading), absent, 1, 0.7)):
            raise Refusal(f"Row {number}: is {quoted(heading)} the {meant[0]} column? Rename it.")


def unread_columns(text: str) -> list[str]:
    return [heading for heading in _find_header(text)[2] if heading and heading not in COLUMNS]


def _card(headings: list[str], cells: list[str]) -> Card:
    values = {}
    for heading, cell in zip(chain(headings, repeat("")), cells, strict=False):
        if cell and not heading:
            raise Refusal(f"{quoted(cell)} is under no heading.")
        if cell.startswith("'") and _FORMULA.match(cell):
            cell = cell[1:]
        if cell and heading in COLUMNS:
            values[heading] = re.sub(r"[.,]0+$", "", fold(cell)) if heading in _NUMBERS else cell
    return validated(Card, values)
