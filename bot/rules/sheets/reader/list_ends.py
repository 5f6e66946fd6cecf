"""Nothing marks the end of a list, so each line is judged by what it looks like."""

import re

from bot.rules.base.text import quoted, slug
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.identity import Identity
from bot.rules.sheets.reader.labels import are_headings
from bot.rules.sheets.reader.lines import Line
from bot.rules.sheets.reader.lists import DETAILS, OpenList
from bot.rules.sheets.reader.numbers import Numbers
from bot.rules.sheets.reader.vocabulary import SOURCES, SPECIALTIES

_LEVEL_AND_NAMES = re.compile(r"(?i)(?:level|lvl|rank) ?\d ?[-–—] ?([^\W\d][^,]*+)")


class ListEnds:
    def __init__(self, found: Findings, numbers: Numbers, identity: Identity) -> None:
        self._found, self._known = found, found.known
        self._numbers, self._identity = numbers, identity
        self.after_a_gap = False
        self.depth = 0  # This is the depth of the heading that began the list.

    def continues(self, open_list: OpenList, line: Line, label: str, rest: str) -> bool:
        """Read the line as part of the list, unless it begins something else."""
        known, key, kind = self._known, slug(label), open_list.listing.kind
        if known.dialect.is_a_heading(line.text):
            return False
        if kind == PowerKind.GIFT and known.is_a_source(label) and not open_list.is_whole:
            if self._numbers.begins(rest):  # These are a form's ratings.
                return False
            open_list.read(rest, self.read_rating)
            return True
        if key in SOURCES and kind == PowerKind.GIFT:
            given = key in self._found.values or open_list.is_empty or open_list.by_source
            given = given and not open_list.is_whole
            if rest and not self._identity.takes(key, rest) and (given or key != "tribe"):
                open_list.by_source = True
                open_list.read(rest, self.read_rating)
                return True
        if key == "name" and rest and self._found.reading.name and open_list.is_empty:
            open_list.read(rest, self.read_rating)
            return True
        if (
            key == "rank"
            and kind
            and rest.isdecimal()
            and not (self.after_a_gap or open_list.is_whole)
        ):
            open_list.describe(line.text)  # It follows a power, so it is not the character's.
            self._found.remark(f"Took {quoted(line.text)} as the level of the power above it.")
            return True
        is_detail = key in DETAILS and rest and not open_list.is_empty
        if key == "renown" and kind == PowerKind.GIFT and rest.isalpha() and not open_list.is_empty:
            open_list.describe(line.text)  # A Gift can belong to one kind of Renown.
            return True
        is_charm = kind == PowerKind.CHARM and key in ("armor", "armour") and not rest[:1].isdigit()
        is_level = bool(kind and re.fullmatch(r"(?:level|lvl)\w{1,5}|rank\d", key))
        is_level = is_level and not (key.startswith("rank") and not rest and ":" not in line.text)
        if kind and (levelled := _LEVEL_AND_NAMES.match(line.text)) and not open_list.is_whole:
            is_level = not self._identity.takes("rank", levelled[1])
        if is_detail and self.after_a_gap and key == "description":
            return False
        if not (is_detail or is_level) and open_list.is_whole:
            return False
        if not (is_detail or is_charm or is_level):
            labels = known.is_a_label(label) or known.listing(label) or are_headings(label)
            bare = line.text.endswith(":") or 0 < line.heading <= self.depth
            if labels or bare or key in SPECIALTIES:
                return False
            its_own = kind == PowerKind.FETISH and "gnosis" in key and not self.after_a_gap
            if self._numbers.begins(line.text) and not its_own:
                return False
            if rest and kind and not open_list.is_empty and not open_list.has_labels:
                if self.after_a_gap:  # The entries above are not written in this way.
                    return False
                self._found.remark(f"Took {quoted(label)} as one of the {PowerKind(kind).heading}.")
            entry = rest or line.heading or re.search(r" [-–—] |\(|[●•]", line.text[:60])
            if self.after_a_gap and not open_list.is_empty and not entry:
                return False
        open_list.read(line.text, self.read_rating)
        return True

    def read_rating(self, text: str) -> bool:
        return self._numbers.begins(text) and self._numbers.read(text, headed=False)
