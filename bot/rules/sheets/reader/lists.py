"""The lines under a heading such as Gifts or Weapons become powers and gear."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import NAME_LIMIT, fold, quoted, slug
from bot.rules.sheets.belongings import MOST_GEAR, MOST_POWERS, Listing, PowerKind
from bot.rules.sheets.reader.details import figures_from, split_entry
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.lines import LABELLED, is_a_sentence
from bot.rules.sheets.reader.ratings import items_in

_LEVEL_FIRST = re.compile(
    r"(?i)(?:[(\[](?:level |lvl |rank |l)?(\d)[)\]]|(?:level|lvl|rank|l) ?(\d)\b|(\d)(?= ?[:–-])"
    r"|level (one|two|three|four|five|six)\b)[ :–—-]*+"
)
_DESCRIBED = re.compile(r"(?!Level)[A-Z][^,.]{0,60}?(?: [-–—] |: )")
_LEVELS = ("", "one", "two", "three", "four", "five", "six")
DETAILS = {
    *("system", "cost", "roll", "pool", "dicepool", "effect", "duration", "action", "description"),
    *("level", "difficulty", "damage", "range", "source"),
}
_RATED = (PowerKind.MERIT, PowerKind.FLAW, PowerKind.ADVANTAGE)


def add_belonging(found: Findings, listing: Listing, given: dict[str, Any], text: str) -> bool:
    """Add it with its figures if they hold, or else by name alone with its text kept."""
    found.count_entry()
    held = found.values.get(listing.field, [])
    if listing.kind and any(fold(each.name) == fold(given["name"]) for each in held):
        found.remark(f"{quoted(given['name'])} is listed twice, so the first is kept.")
    elif len(held) < (MOST_POWERS if listing.kind else MOST_GEAR):
        kept = ("name", "kind") if listing.kind else ("name",)
        short = {k: v for k, v in given.items() if k != "note"}
        for figures in (given, short, {k: v for k, v in given.items() if k in kept}):
            try:
                found.values[listing.field] = [*held, listing.model.made(figures)]
            except Refusal:
                continue
            if figures is not given:
                found.keep(text)
            return True
    found.keep(text)
    return False


class _Entry(NamedTuple):
    name: str
    details: list[str]
    level: int
    texts: list[str]  # This is how it was written, in case it has to be kept.
    line: int


class OpenList:
    """An entry is added only when the next begins, since more lines may describe it."""

    def __init__(self, found: Findings, listing: Listing, level: int, heading: str) -> None:
        self._found, self.listing, self._level = found, listing, level
        self._mixed = "flaw" in slug(heading) and listing.kind != PowerKind.FLAW
        self._entry: _Entry | None = None
        self.has_labels = False  # Its entries are written as `Name: what it does`.
        self.is_empty, self.is_whole, self.by_source = True, False, False

    def describe(self, text: str) -> None:
        if not self._entry:
            self._found.keep(text)
            return
        self._entry.details.append(text)
        self._entry.texts.append(text)

    def read(self, text: str, read_rating: Callable[[str], bool]) -> None:
        labelled = LABELLED.fullmatch(text)
        is_aside = re.match(r"(?i)level \d[,;]|\((?!level|lvl|rank)\D\D", text)
        if is_aside or (labelled and slug(labelled[1]) in DETAILS):
            self.describe(text)
            return
        text = self._after_level(re.sub(r"^\d\d?[.)] ", "", text))
        parts = items_in(text, ";")
        if parts[1:] and all(map(_DESCRIBED.match, parts)):
            for each in parts:  # Each has a description of its own.
                self._begin(*split_entry(self._after_level(each)), each)
            return
        name, details = split_entry(text)
        one = len(items_in(name)) == 1 and len(name) <= NAME_LIMIT and not is_a_sentence(name)
        described = re.match(r"[^,;]*?(?: [-–—|] |:)", re.sub(r"\([^()]*+\)", "", text))
        several = len(re.findall(r"(?:[,;] |\t)[A-Z][^,;:]{0,40}?(?::| [-–—]) ?-?\d", text))
        if one and details and described and not several:
            self._begin(name, details, text)
            return
        items = items_in(re.sub(r" / |\. (?=\w++:? ?\d)", ", ", text))
        is_prose = any(is_a_sentence(split_entry(each)[0]) for each in items)
        if is_prose and not self.listing.kind:
            self._found.keep(text)
            return
        is_short_prose = self._entry and not details and re.fullmatch(r"\w++ [a-z][^,A-Z]*\.", text)
        if (
            is_prose
            or is_short_prose
            or (is_a_sentence(text) and text.endswith(".") and items[1:] and items[1][0].islower())
        ):
            self.describe(text)
            return
        for item in items:
            if self.listing.kind == PowerKind.FETISH and re.fullmatch(r"(?i)\w++:? \d", item):
                self.describe(item)  # A fetish has a Gnosis of its own.
            elif self.listing.kind in _RATED or not read_rating(item):
                item = self._after_level(item.removeprefix("and "))
                self._begin(*split_entry(item), item)

    def _after_level(self, text: str) -> str:
        source, _, rest = text.partition(": ")
        if rest and self.listing.kind == PowerKind.GIFT and self._found.known.is_a_source(source):
            text = rest
        if not self.listing.kind or not (level := _LEVEL_FIRST.match(text)):
            return text
        said = fold(next(filter(None, level.groups())))
        self._level = int(said) if said.isdecimal() else _LEVELS.index(said)
        return text[level.end() :]

    def _begin(self, name: str, details: list[str], text: str) -> None:
        self.close()
        if slug(name) not in ("", "none", "noneyet", "na", "tbd", "tba"):
            self._entry = _Entry(name, details, self._level, [text], self._found.line)
            self.is_empty = False
            self.has_labels |= bool(LABELLED.fullmatch(text))
        elif not slug(name):
            self._found.keep(text)

    def close(self) -> None:
        if not self._entry:
            return
        found, now = self._found, self._found.line
        name, details, level, texts, found.line = self._entry
        given = figures_from(found, self.listing, name, details, mixed=self._mixed)
        add_belonging(
            found, self.listing, ({"level": level} if level else {}) | given, " ".join(texts)
        )
        self._entry, found.line = None, now
