"""A list of items is read and written as CSV, the way spreadsheets save and open it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Generic

from bot.rules.base.errors import Refusal, check_size, decoded
from bot.rules.base.text import fold, near_matches, quoted, series, slug, tidy
from bot.rules.engine.content import Each, Spreadsheet

_HEADER_WITHIN = 50
_MOST_COLUMNS, _MOST_LINES = 500, 100_000
# A spreadsheet would run these as formulas; an apostrophe in front keeps them text.
_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True)
class Layout(Generic[Each]):
    name: str  # This is the content's name, such as "cards".
    columns: Sequence[str]
    required: Sequence[str]
    numbers: Sequence[str]  # A spreadsheet may write 3 as 3.0 in these columns.
    most: int
    make: Callable[[Mapping[str, str]], Each]

    def write(self, items: Iterable[Each]) -> bytes:
        out = io.StringIO()
        writer = csv.writer(out)
        writer.writerow(self.columns)
        for item in items:
            values = item.model_dump(mode="json", include=set(self.columns))
            writer.writerow(_cell(values[column]) for column in self.columns)
        return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.

    def read_file(self, data: bytes) -> Spreadsheet[Each]:
        text = decoded(data, "That file is not text. Save the sheet as CSV UTF-8 and upload that.")
        items, headings = self.read(text), self._find_header(text)[2]
        return Spreadsheet(items, [each for each in headings if each and each not in self.columns])

    def read(self, text: str) -> list[Each]:
        """Return every item in the file, or refuse and name the first row at fault."""
        check_size(f"A CSV of {self.name}", max(map(text.count, "\r\n")), _MOST_LINES, "lines")
        delimiter, header_row, headings = self._find_header(text)
        items: dict[str, tuple[int, Each]] = {}
        number = 0
        try:
            for number, row in enumerate(_rows(text, delimiter), 1):
                if number <= header_row or not tidy("".join(row)):
                    continue
                item = self._item(headings, [tidy(cell) if cell else "" for cell in row])
                if item.key in items:
                    raise Refusal(f"{quoted(item.name)} is already in row {items[item.key][0]}.")
                if len(items) == self.most:
                    raise Refusal(f"a file can hold at most {self.most:,} {self.name}.")
                items[item.key] = number, item
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal.message} Nothing was imported.") from None
        except csv.Error as error:
            raise Refusal(f"Row {number + 1} is not CSV ({error}). Nothing was imported.") from None
        if not items:
            raise Refusal(f"That file has its headings but no {self.name}.")
        return [item for _, item in items.values()]

    def _find_header(self, text: str) -> tuple[str, int, list[str]]:
        """The separator is the one that turns some row into the headings."""
        closest: set[str] = set()
        by_slug = {slug(column): column for column in self.columns}
        for delimiter in ",;\t|":
            rows = zip(range(1, _HEADER_WITHIN), _rows(text, delimiter), strict=False)
            try:
                for number, row in rows:
                    what, filled = f"Row {number}: a CSV of {self.name}", len(row) - row.count("")
                    check_size(what, filled, _MOST_COLUMNS, "columns")
                    headings = [by_slug.get(slug(c), tidy(c)) if c else "" for c in row]
                    if set(self.required) <= set(headings):
                        self._check_headings(number, headings)
                        return delimiter, number, headings
                    closest = max(closest, set(headings) & set(self.required), key=len)
            except csv.Error:
                continue
        missing = series((name for name in self.required if name not in closest), "and")
        raise Refusal(
            f"That file has no row of headings with {missing}. "
            f"It must be a CSV: /gm {self.name} export gives one to start from."
        )

    def _check_headings(self, number: int, headings: list[str]) -> None:
        absent = [column for column in self.columns if column not in headings]
        for heading in filter(None, headings):
            if heading in self.columns:
                if headings.count(heading) > 1:
                    raise Refusal(f"Row {number}: there are two {heading} columns.")
            # Passing over a misspelt column would lose its figures.
            elif meant := near_matches(fold(heading), absent, 1, 0.7):
                raise Refusal(
                    f"Row {number}: is {quoted(heading)} the {meant[0]} column? Rename it."
                )

    def _item(self, headings: list[str], cells: list[str]) -> Each:
        values = {}
        for heading, cell in zip(chain(headings, repeat("")), cells, strict=False):
            if cell and not heading:
                raise Refusal(f"{quoted(cell)} is under no heading.")
            if cell.startswith("'") and _FORMULA.match(cell):
                cell = cell[1:]
            if cell and heading in self.columns:
                whole = heading in self.numbers and re.fullmatch(r"(.?\d+)([.,]0+)?", fold(cell))
                values[heading] = whole[1] if whole else cell
        return self.make(values)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _rows(text: str, delimiter: str) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
