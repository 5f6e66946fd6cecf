"""Markup is taken off each line, and a tab is left wherever it had columns."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.base.errors import check_size
from bot.rules.base.text import tidy
from bot.rules.sheets.reader.marks import (
    with_a_colon,
    with_plain_dots,
    with_ticks_counted,
    without_ornaments,
)
from bot.rules.sheets.reader.outlines import flattened
from bot.rules.sheets.reader.ratings import respelled

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST_BLOCK, LONGEST_LINE, MOST_LINES = 40_000, 5_000, 1_000
_MOST_MARKS = 24
BOLD = 7  # A line in bold ranks below every other heading.

LABELLED = re.compile(r"([^\W\d_][\w '’&/-]{0,40}?) ?[:=][ \t]?(.*)")
_TAGS = re.compile(
    r"(?i)[\[<]/?(?:[biusp]|h\d|color|size|font|center|quote|spoiler|code|list|url|table|tr|br|hr"
    r"|ul|li|div|span|strong|em|\*)(?:[= ][^][<>]{0,80})?/?[\]>]|['’‘]{2,5}|\{\{|\}\}|^```\w*"
    r"|^(?:h[1-6]|p|bq)\. |^spoiler: |(?<=\w)(?:\[\]| ?\[ ?edit(?: source)? ?\])$"
    r"|(?<=\|)_\. |\[\[(?:category|file|image):[^][]{0,80}\]\]"
)
_COLUMNS = re.compile(r"(?i)\[/?t[dh]\]|</?t[dh]>|\|\||!!|[│║┃]|` +`| {3,}|(?<=[^.:,\s])  (?=\S)")
_LEADING = re.compile(r"(?:[\s#>|!=~+<─═–—-]|[•*·◦]\s(?=[^\W\d]|\()|\*(?=[^\W\d][^*]*$))*+")
_NUMBERED = re.compile(r"^\d\d?[.)] (?=[^:]{1,40}:)")
_SAME = str.maketrans({"−": "-", "\uff1a": ":", "\ufe0f": None, "\xa0": " "})


class Line(NamedTuple):
    text: str
    heading: int = 0  # If its markup made it a heading, this is its depth, from 1.


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to load, and plain text does not need it.

    return MarkdownIt("zero").enable(["emphasis", "escape", "entity"])


def _without_markup(text: str) -> str:
    text = re.sub(r"(?<=[^\W\d]) {2,}+(?=[●•○])", " ", text)
    text = _TAGS.sub("", _COLUMNS.sub("\t", text)).replace("`", "")
    text = re.sub(r"(\*{2,3})(\w[^*]{0,40})\.\1 ", r"\2: ", text)  # This is a run-in heading.
    text = re.sub(r"\[\[(?:[^][|]{1,80}\|)?([^][|]{1,80})\]\]", r"\1", text)
    marks = sum(map(text.count, "*_"))
    if 1 < marks <= _MOST_MARKS and re.search(r"(?<!\w)[*_][^\W_]", text):
        text = re.sub(r"\*\*(\w[^*]{0,40}:)\*\*", r"\1", text)
        tokens = _markdown().parseInline(text)[0].children or []
        text = "".join(token.content for token in tokens)
    return text


def _line(raw: str) -> Line:
    if re.match(r"(?i)(notes|scars):\s", raw):  # The user's own words keep their asterisks.
        return Line(tidy(raw))
    text = without_ornaments(_without_markup(raw.translate(_SAME))).strip()
    if re.match(r"[|!]", text):
        text = text.replace("|", "\t")
    if not re.search(r"(?i)name|notes|scars", text.partition(":")[0]):
        text = respelled(with_plain_dots(text))
    text = _LEADING.sub("", text, count=1).rstrip(" \t|=#~>─═-")
    text = re.sub(r"^\*++ (.*?) \*++$", r"\1", re.sub(r"(?<=-)\+$", "", text).rstrip(" -"))
    text = with_a_colon(_NUMBERED.sub("", text))
    text = re.sub(r"\.{3,}+ ?|_{3,}+ ?", lambda m: _leader(m, text), text)
    text = re.sub(r"^\[ ?([^][]+?) ?\]$", r"\1", text)
    cells = "\t".join(filter(None, map(tidy, text.split("\t"))))
    return Line(cells if re.search(r"[^\s:|{}_*.'+-]", cells) else "", _depth(raw.strip()))


def _depth(raw: str) -> int:
    if marks := re.match(r"(?:> ?)?(?:(#{1,6}) |(={2,6}) ?\w)", raw):
        return len(marks[1] or marks[2])
    return 1 if re.match(r"[-=]{3}", raw) else BOLD if re.fullmatch(r"\*\*[^*]+\*\*", raw) else 0


def _leader(dots: re.Match[str], text: str) -> str:
    """A long run of dots leads to a value, but three may be part of a sentence."""
    if text[dots.end() : dots.end() + 1] == "(":
        return " "
    leads = len(dots[0].strip()) > 3 and dots.start() and dots.end() < len(text)
    return ": " if leads and ":" not in text[max(0, dots.start() - 2) : dots.start()] else dots[0]


@lru_cache(maxsize=1)  # One block is read once for each game.
def lines_of(text: str) -> tuple[Line, ...]:
    check_size("A stat block", len(text), LONGEST_BLOCK)
    check_size("A stat block", len(text.splitlines()), MOST_LINES, "lines")
    for number, raw in enumerate(text.splitlines(), 1):
        check_size(f"Line {number}", len(raw), LONGEST_LINE)
    # These only draw a table.
    rule = re.compile(
        r"\|?[ :]*+-[-: ]*+\|[-:| ]*+|\|-.*|\{\|.*|\|\}|\+[-=+]++|[├╠╟][─═┼╬╫┬┴┤╣╢]++"
    )
    whole = re.sub(r"(?<=[a-z])-\r?\n(?=[A-Za-z]++(?! ?:))", "-", flattened(text))
    whole = with_ticks_counted(whole)
    return tuple(_line(raw) for raw in whole.splitlines() if not rule.fullmatch(raw.strip()))


def is_a_sentence(text: str) -> bool:
    words = len(text.split())
    return words > 9 or (words > 4 and text.endswith((".", "!", "?")))
