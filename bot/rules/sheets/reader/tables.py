"""Tables and columns are turned into lines of the form `Label: value`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from bot.rules.base.text import slug
from bot.rules.sheets.reader.columns import VALUE, beside_a_list, by_roles
from bot.rules.sheets.reader.counting import counted_columns
from bot.rules.sheets.reader.lines import Line
from bot.rules.sheets.reader.ratings import items_in
from bot.rules.sheets.reader.vocabulary import TRAIT_HEADINGS, Vocabulary
from bot.rules.sheets.reader.wrapping import unwrapped

_FIGURES = {"level", "cost", "damage", "difficulty", "diff", "notes", "description", "effect"}
_PLAIN_HEADERS = {
    *("trait", "attribute", "ability", "skill", "stat", "field", "rating", "value", "dots"),
    *("score", "specialty", "speciality"),
}
_LABEL = re.compile(r"(?<![^\s(])(?=([^\W\d_]{1,20}+(?: [^\W\d_]{1,20}+)?) ?:)")


def _cells(text: str) -> list[str]:
    return items_in(text, "\t" if "\t" in text else "|" if "|" in text else ",;")


def untabled(lines: Sequence[Line], known: Vocabulary) -> Iterator[Line]:
    lines, place = unwrapped(lines, known), 0
    while place < len(lines):
        made, used = counted_columns(lines, place, known)
        if not used:
            made, used = _table_at(lines, place, known)
        if not used:
            made, used = _paired(lines[place].text, known), 1
        for text in made:
            yield from (Line(each, lines[place].heading) for each in _fields_in(text, known))
        place += used


def _table_at(lines: Sequence[Line], place: int, known: Vocabulary) -> tuple[list[str], int]:
    """Return the lines that a header row and the rows beneath it stand for, and their count."""
    text = lines[place].text
    if not text or len(text) > 600 or re.search(r"[\d●•]", text) or place + 1 == len(lines):
        return [], 0
    header, below = _cells(text), lines[place + 1].text
    if len(header) == 1:
        if VALUE.fullmatch(below) and len(text.split()) < 4 and ":" not in text[:-1]:
            return [f"{text.rstrip(':')}: {below}"], 2
        field = known.fields.get(slug(text))
        is_one_line = field and field not in ("notes", "scars", "touchstones", "system")
        is_a_value = below and ":" not in below and not known.is_a_label(below)
        if (
            is_one_line
            and is_a_value
            and (field == "rank" or known.type_of(field or "") is not int)
        ):
            return [f"{text.rstrip(':')}: {below}"], 2
        if field == "pack" and below.lower().startswith("name:"):
            return [f"Pack {below}"], 2
        values = below.split()
        if len(values) == len(text.split()) and all(map(VALUE.fullmatch, values)):
            return [", ".join(map(": ".join, zip(text.split(), values, strict=True)))], 2
        return beside_a_list(lines, place, known)
    keys = [*map(slug, header)]
    if made := by_roles(header, _rows_under(lines, place)):
        return [each for row in made for each in _paired(row, known)], len(made)
    if set(keys) <= _PLAIN_HEADERS:
        return [], 1
    if keys[0] == "form" and "name" not in keys:  # These are not the character's own ratings.
        rows = [header, *_rows_under(lines, place)]
        return ["Forms: " + "; ".join(map(" ".join, rows))], len(rows)
    first = _cells(below)
    if ":" in text or not first:
        return [], 0
    listed = known.listing(header[0])
    has_figures = _FIGURES & set(keys[1:]) and known.numbers.keys().isdisjoint(keys)
    if has_figures and (listed or keys[0] == "name"):
        rows = [*takewhile(lambda row: not _is_a_field(row[0], known), _rows_under(lines, place))]
        made = [" | ".join([row[0], *_labelled(header[1:], row[1:])]) for row in rows]
        return [*([f"{header[0]}:"] if listed else []), *made], len(rows) + 1
    if len(first) != len(header):
        return [], 0
    if listed and all(known.listing(each) or slug(each) in TRAIT_HEADINGS for each in header):
        rows = _rows_under(lines, place)
        if all(len(row) == len(header) for row in rows):
            columns = zip(header, *rows, strict=True)
            return [c for top, *rest in columns for c in (f"{top}:", *rest, "")], len(rows) + 1
    labels = sum(key in known.fields for key in keys)
    are_values = all(map(VALUE.fullmatch, first))
    if are_values or (labels * 2 > len(keys) and not any(map(known.is_a_label, first[:1]))):
        rows = _rows_under(lines, place) if "name" in keys else [first]
        alike = [row for row in rows[:2] if len(row) == len(header)]
        if alike[1:] and any(map(known.is_a_label, alike[1])):
            alike = alike[:1]
        return [each for row in alike for each in _labelled(header, row)], len(alike) + 1
    return [], 0


def _rows_under(lines: Sequence[Line], place: int) -> list[list[str]]:
    rows = []
    for line in lines[place + 1 : place + 101]:
        row = _cells(line.text)
        if len(row) < 2 or _FIGURES.issuperset(map(slug, row[1:])):  # Another table begins.
            break
        rows.append(row)
    return rows


def _is_a_field(text: str, known: Vocabulary) -> bool:
    return slug(text) in known.fields or bool(known.listing(text))


def _labelled(header: Sequence[str], row: Sequence[str]) -> list[str]:
    return [*map(": ".join, zip(header, row, strict=False)), *row[len(header) :]]


def _paired(text: str, known: Vocabulary) -> list[str]:
    """Join each label in a row to the value in the next cell."""
    if "\t" not in text:
        return [text]
    cells: list[str] = []
    for cell in text.split("\t"):
        last = cells[-1] if cells else ""
        bare = last and ":" not in last[:-1] and not re.search(r"[\d●•○]", last)
        takes_words = known.is_a_label(last) and slug(last) not in known.numbers.keys() - {
            "rank",
            "totem",
        }
        is_words = ":" not in cell and not known.is_a_label(cell)
        if bare and (VALUE.fullmatch(cell) or ((takes_words or last[-1] == ":") and is_words)):
            cells[-1] = f"{last.rstrip(': ')}: {cell}"
        else:
            cells.append(cell)
    return ["\t".join(cells)]


def _fields_in(text: str, known: Vocabulary) -> list[str]:
    """One line can hold several fields, as in `Breed: Homid  Gifts: Razor Claws  Rage: 5`."""
    head, colon, _ = text.partition(":")
    labels, values = head.split("/"), re.split(r"[/,]", text[len(head) + 1 :])
    if len(labels) == len(values) > 1 and all(map(known.is_a_label, labels)):
        return [f"{a.strip()}: {b.strip()}" for a, b in zip(labels, values, strict=True)]
    *before, own = re.split(r"\t| [|·•/] |[,;] ", head)
    if colon and before and slug(own) in known.fields and not re.search(r"[\d(●•]", head):
        cut = len(head) - len(own)  # A title comes before the first label.
        return [text[:cut].strip(" \t,;|·•/"), *_fields_in(text[cut:], known)]
    prose = known.fields.get(slug(head)) in ("notes", "scars") or slug(head) in ("history", "bio")
    has_figures = " | " in text and (known.listing(head) or "|" in head)
    has_figures = has_figures and not any(
        slug(each.partition(":")[0]) in known.numbers for each in text.split(" | ")[1:]
    )
    if not colon or prose or has_figures:
        return [text]
    starts, depth, seen, end = [0], 0, 0, len(head)
    for label in _LABEL.finditer(text):
        depth += text.count("(", seen, label.start()) - text.count(")", seen, label.start())
        seen = label.start()
        after_a_cell = text[seen - 1 : seen] == "\t" and known.is_a_label(head)
        if seen > end and depth <= 0 and (known.is_a_label(label[1]) or after_a_cell):
            # Ratings run together, as in `Rage: 5 Temp Glory: 2`, are split where they are read.
            value = text[end + 1 : seen].strip()
            if slug(label[1]) in known.numbers and VALUE.match(value):
                continue
            starts.append(seen)
            end = label.end(1)
    return [text[a:b].strip(" \t,;|·/") for a, b in pairwise(starts)] + [text[starts[-1] :]]
