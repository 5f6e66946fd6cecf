"""Each line is handed to the stage that understands it, under the heading that it follows."""

import re

from bot.rules.base.text import slug
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.reader.counting import count_words
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.games import names_a_game
from bot.rules.sheets.reader.identity import Identity
from bot.rules.sheets.reader.labels import are_headings, label_in
from bot.rules.sheets.reader.lines import BOLD, Line, lines_of
from bot.rules.sheets.reader.list_ends import ListEnds
from bot.rules.sheets.reader.lists import OpenList, add_belonging
from bot.rules.sheets.reader.numbers import Numbers
from bot.rules.sheets.reader.prose import Prose, is_worded
from bot.rules.sheets.reader.ratings import EMPTY, FULL, items_in, ratings_in
from bot.rules.sheets.reader.tables import untabled
from bot.rules.sheets.reader.vocabulary import (
    ASIDES,
    OTHER_LABELS,
    PROSE_HEADINGS,
    SPECIALTIES,
    TRAIT_HEADINGS,
    Vocabulary,
)
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet

_TOP = 4
_A_WEAPON = re.compile(r"(?i)[^\W\d][\w '’-]{0,40}[(:] ?(?:str|strength) ?\+ ?\d.{0,60}")
_A_RATING = re.compile(r"[-+]?\d[\d/]* ?%? ?([,;|·]|$)")


def read_block(text: str, model: type[Sheet], dialect: Dialect) -> Reading:
    found = Findings(Vocabulary(model, dialect))
    reader = _Reader(found)
    for number, line in enumerate(untabled(lines_of(text), found.known)):
        found.line = number
        reader.read(line)
    reader.finish()
    reading = found.finished()
    for name, left in reading.current.items():
        reading.values.setdefault(name, left)
    dialect.complete(reading)
    return reading


class _Reader:
    def __init__(self, found: Findings) -> None:
        self._found, self._known = found, found.known
        self._numbers, self._identity, self._prose = Numbers(found), Identity(found), Prose(found)
        self._list: OpenList | None = None
        self._heading = ""  # This is the slug of the last heading that began no list.
        self._ends = ListEnds(found, self._numbers, self._identity)
        self._lines_read = 0
        self._lines_under = 0  # A gap ends a heading only once something has come under it.

    def finish(self) -> None:
        self._begin("")
        self._prose.finish()
        self._identity.finish()

    def _begin(self, heading: str) -> None:
        self._numbers.own.end_paragraph()
        if self._list:
            self._list.close()
        self._list, self._heading, self._lines_under = None, heading, 0

    def read(self, line: Line) -> None:
        if not line.text:
            if self._ends.after_a_gap or (self._lines_under and not self._list):
                self._begin(self._heading if self._heading in PROSE_HEADINGS - ASIDES else "")
            self._numbers.own.end_paragraph()
            self._ends.after_a_gap = True
            return
        hurried = not self._list and self._heading not in PROSE_HEADINGS
        label, rest = label_in(line.text, self._known, hurried=hurried)
        if not (self._lines_read or self._found.values) and self._identity.read_heading(line.text):
            pass
        elif not (self._list and self._ends.continues(self._list, line, label, rest)):
            self._read_outside_a_list(line, label, rest)
        self._ends.after_a_gap = False
        self._lines_read += 1
        self._lines_under += bool(rest or re.search(r"[\d●•]", line.text))

    def _read_outside_a_list(self, line: Line, label: str, rest: str) -> None:
        found, known, text = self._found, self._known, line.text
        key, name = slug(label), known.fields.get(slug(label))
        if self._list:
            self._begin("")
        is_prose = self._heading in PROSE_HEADINGS and not known.dialect.is_a_heading(text)
        if not is_prose and name not in ("name", "notes", "scars"):
            figures, remainder = known.dialect.figures_in(text)
            taken = [found.set(figure, value, text) for figure, value in figures.items()]
            if figures:
                if remainder == text and all(taken):
                    found.keep(text)
                elif slug(remainder) and all(taken):
                    self.read(Line(remainder.strip(" ,")))
                return
        is_number = bool(
            re.match(rf"(?:[Rr]ank )?[-+(]?\d|[{FULL}{EMPTY}]", rest)
        ) and self._numbers.begins(text)
        if name in known.model.sizes and name and self._identity.count_levels(name, rest, text):
            return
        if count_words(found, text):
            return
        is_a_trait = known.may_be_a_trait(label) and _A_RATING.match(rest)
        if not (is_number or is_a_trait) and self._opens_a_list(label, rest, text):
            self._ends.depth = min(line.heading, BOLD - 1)  # An entry may be in bold too.
            return
        if key in SPECIALTIES:
            self._begin("" if rest else key)
            self._numbers.read_specialties(rest)
        elif not is_number and are_headings(label) and not self._numbers.begins(text):
            self._begin(key if key in TRAIT_HEADINGS else "traits")
            if rest and not self._numbers.read(rest, headed=True):
                found.keep(text)
        elif name == "system" and names_a_game(rest) and not found.values.get("powers"):
            return
        elif name and rest and not is_number:
            self._heading = "" if self._heading in TRAIT_HEADINGS else self._heading
            self._read_field(name, rest, text)
        elif (
            not rest
            and key in known.words.get("form", {}).keys() - known.words.get("breed", {}).keys()
        ):
            self._begin("form")  # The ratings that follow are not the character's own.
            found.keep(text)
        elif not rest and self._numbers.begins(text):  # `Appearance ●●` is no heading.
            self._read_plain(text, key, labelled=False)
        elif not rest and (key in PROSE_HEADINGS or key == "touchstones" or text.endswith(":")):
            self._begin(key if key in PROSE_HEADINGS or key == "touchstones" else "")
            if not name or key == "appearance":
                found.keep(text)
        else:
            self._read_plain(text, key, labelled=bool(rest))

    def _read_field(self, name: str, value: str, text: str) -> None:
        first, *more = items_in(value) or [""]
        if name != "notes" and more and all(map(self._numbers.begins, more)):
            self._numbers.read(", ".join(more), headed=False)
            value = first
        if self._known.type_of(name) is int and not self._known.words[name]:
            self._found.keep(text)
        else:
            self._identity.read_field(name, value, text)

    def _opens_a_list(self, label: str, rest: str, text: str) -> bool:
        if not (listed := self._known.listing(label)):
            return False
        listing, level = listed
        self._begin("")
        ratings, after = ratings_in(text)
        if listing.rated and len(ratings) == 1 and not after:
            given = {"name": ratings[0].name, listing.rated: ratings[0].value}
            add_belonging(self._found, listing, given | {"note": ", ".join(ratings[0].after)}, text)
            return True
        self._list = OpenList(self._found, listing, level, label)
        if rest:
            self._list.read(rest, self._ends.read_rating)
        if listing.kind == PowerKind.TOTEM and rest:
            self._begin("")
        # A list on its heading's own line is whole, though its entries may yet be described.
        elif rest and not (self._list.is_empty or rest.endswith((",", ";")) or level):
            self._list.is_whole = True
        return True

    def _read_plain(self, text: str, key: str, *, labelled: bool) -> None:
        found, heading = self._found, self._heading
        is_rating = self._numbers.begins(text)
        is_a_form = slug(text.split()[0]) in self._known.words.get("form", {})
        if heading in SPECIALTIES and not is_rating:
            self._numbers.read_specialties(text)
        elif heading == "touchstones" and not is_rating and self._known.type_of(heading):
            self._identity.read_field(heading, text, text)
        elif (
            (heading in PROSE_HEADINGS or key in OTHER_LABELS) and not is_rating
        ) or heading.startswith(("form", *ASIDES)):
            found.keep(text)
        elif is_worded(text) and not is_rating and self._prose.read(text):
            self._identity.read_title(text, near_the_top=False, first=False)
        elif self._numbers.read(text, headed=heading in TRAIT_HEADINGS):
            self._heading = "" if heading in PROSE_HEADINGS else heading
        elif "gear" in self._known.listings and _A_WEAPON.fullmatch(text) and not is_a_form:
            self._opens_a_list("gear", text, text)
        elif labelled:
            found.keep(text)
        else:
            top = self._lines_read < _TOP
            self._identity.read_title(text, near_the_top=top, first=top and not found.values)
