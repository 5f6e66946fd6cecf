"""This reads a sheet from text such as `Str 3, Dexterity: 4 (Lithe), Brawl ●●●○○`."""

import re
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Suggested, marker_of, type_of
from bot.rules.base.text import NAME_LIMIT, fold, label_of, quoted, slug, tidy
from bot.rules.sheets.belongings import Listing, PowerKind
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stat_lines import (
    LABELLED,
    LONGEST_BLOCK,
    RATING,
    WHOLE_LINE,
    items_in,
    lines_of,
    names_first,
    value_of,
)
from bot.rules.sheets.traits import TraitSheet

MOST_ENTRIES = 500

_LEVEL = re.compile(r"^\((\d)\) ?|(?i:^level \w+: ?)| ?\((?i:level |lvl |l)?(\d)\)$")
_HEADINGS = {
    *("attributes", "physical", "social", "mental", "abilities", "talents", "skills"),
    *("knowledges", "backgrounds", "advantages", "renown", "othertraits", "traits", "pools"),
    *("otherabilities", "secondaryabilities"),
}


def read_block(
    text: str, model: type[Sheet], dialect: Dialect, most_unread: int = LONGEST_BLOCK
) -> Reading:
    """Reading stops early once more than `most_unread` characters have been passed over."""
    reader = _Reader(model, dialect)
    for line in lines_of(text):
        try:
            reader.read(line)
        except Refusal as refusal:  # It matters only if this turns out to be the block's game.
            reader.reading.fault = reader.reading.fault or refusal
        if reader.entries > MOST_ENTRIES:
            raise Refusal(
                f"A stat block can have at most {MOST_ENTRIES:,} ratings and other entries."
            )
        if sum(map(len, reader.reading.passed_over)) > most_unread:
            break
    dialect.complete(reader.reading)
    return reader.reading


class _Reader:
    def __init__(self, model: type[Sheet], dialect: Dialect) -> None:
        self.reading = Reading()
        self._dialect = dialect
        self.entries = 0
        self._model = model
        self._resources = {resource.max_field: resource.field for resource in model.spendable}
        names = {slug(name): name for name in ("name", "system", *model.editable())}
        names |= {**model.other_names, "experience": "xp", "charactername": "name"}
        self._fields = {typed: self._resources.get(name, name) for typed, name in names.items()}
        self._numbers = {k: name for k, name in self._fields.items() if self._is_number(name)}
        self._listings = {slug(heading): each for heading, each in model.listings.items()}
        self._listing: Listing | None = None  # The last lines came under this heading.
        self._listed = False
        self._among_traits = False

    def read(self, line: str) -> None:
        """One line can hold several fields, as in `Breed: Homid  Gifts: Razor Claws  Rage: 5`."""
        starts = [0]
        if " | " not in line or slug(line.partition(":")[0]) not in self._listings:
            for label in re.finditer(r"(?<!\S)(?=([^\W\d_]+(?: [^\W\d_]+)?) ?:)", line):
                key, before = slug(label[1]), line[starts[-1] : label.start()]
                known = key in self._fields or key in _ALSO_LABELS or key in self._listings
                verbatim = self._fields.get(slug(before.partition(":")[0])) in WHOLE_LINE
                inside = before.count("(") > before.count(")")
                if known and ":" in before and not (inside or verbatim):
                    starts.append(label.start())
        for start, end in pairwise(starts):
            self.entries += 1
            self._read_labelled(line[start:end].strip(" ,;|·/"))
        self._read_labelled(line[starts[-1] :])

    def _read_labelled(self, line: str) -> None:
        if not self._listing and self._fields.get(slug(line.partition(":")[0])) not in _FREE_TEXT:
            figures, line = self._dialect.figures_in(line)
            for name, value in figures.items():
                self._set(name, value)
        labelled = LABELLED.fullmatch(line)
        label, rest = (slug(labelled[1]), labelled[2]) if labelled else (slug(line), "")
        is_rating = bool(rest) and bool(RATING.fullmatch(f"x {rest}"))
        if not label and not line.strip("-_*"):
            self._listing = None if self._listed else self._listing
        elif label in self._listings and (rating := self._rating_of_a_listing(label, line)):
            self._listing = self._listings[label]
            self._list(f"{rating['name']} | {self._listing.rated}: {value_of(rating)}")
            self._listing = None
        elif label in self._listings and not is_rating and not RATING.fullmatch(line):
            self._listing, self._listed = self._listings[label], False
            self._list(rest)
            self._listing = None if rest and not rest.endswith(",") else self._listing
        elif self._fields.get(label) in WHOLE_LINE and rest:
            name, self._listing = self._fields[label], None
            self.reading.values[name] = f"{self.reading.values.get(name, '')} {rest}".strip()
        elif self._fields.get(label) in self._model.sizes and len(items_in(rest)) > 3:
            self._set(self._fields[label], len(items_in(rest)))  # It lists each level: OK, −1, −2.
        elif label in ("specialties", "specialities") and issubclass(self._model, TraitSheet):
            self._read_specialties(rest)
        elif self._listing and not self._ends_a_list(label, line):
            self._list(line)
        else:
            self._listing = None
            if label in _HEADINGS or not (rest or RATING.search(line)):
                self._among_traits = label in _HEADINGS
            if label not in _HEADINGS or rest:
                self._read_piece(names_first(line.strip(" ,;|·/")))

    def _rating_of_a_listing(self, label: str, line: str) -> re.Match[str] | None:
        """Some headings can take just a number, as in `Armor: 2`."""
        return RATING.fullmatch(line) if self._listings[label].rated else None

    def _ends_a_list(self, label: str, line: str) -> bool:
        rating = RATING.match(line)
        known = (label, slug(rating["name"]) if rating else "")
        return label in _HEADINGS or line.endswith(":") or any(k in self._fields for k in known)

    def _list(self, text: str) -> None:
        assert self._listing
        place, model, kind, _ = self._listing
        first, *figures = text.split(" | ")
        for name in [first.replace("\\|", "|")] if figures else self._names_in(first):
            self.entries += 1
            level = _LEVEL.search(name) if kind and not figures else None
            given: dict[str, Any] = {"kind": kind} if kind else {}
            if level and (level[1] or level[2]):
                given["level"] = level[1] or level[2]
            given["name"] = (_LEVEL.sub("", name) if level else name).removesuffix(".")
            for figure in filter(None, figures):
                key, _, value = figure.partition(":")
                given[fold(key)] = value.strip().replace("\\|", "|")
            if slug(name) == "none":
                continue
            if not figures and len(given["name"]) > NAME_LIMIT:
                self.reading.passed_over.append(name)
                continue
            try:
                self.reading.values.setdefault(place, []).append(model.made(given))
            except Refusal as refusal:
                raise Refusal(f"{quoted(name)}: {refusal.message}") from None
            self._listed = True

    def _names_in(self, text: str) -> list[str]:
        """Return the listed names, without their details or any ratings that follow them."""
        assert self._listing
        if re.match(r"(?i)level \d ?([,;]|$)", text):
            self._pass_over(text)
            return []
        if (described := LABELLED.fullmatch(text)) and not _LEVEL.match(text):
            self._pass_over(described[2])
            return [described[1]]
        names = []
        for item in items_in(re.sub(r"\. (?=\w+:? ?\d)", ", ", text)):
            if not (RATING.fullmatch(item) and self._is_known_rating(item)) or _LEVEL.search(item):
                names.append(item)
            elif self._listing.kind == PowerKind.FETISH:  # A fetish has a Gnosis of its own.
                self._pass_over(item)
            else:
                self._read_ratings(item)
        return names

    def _read_piece(self, piece: str) -> None:
        labelled = LABELLED.fullmatch(piece)
        label, rest = (slug(labelled[1]), labelled[2]) if labelled else ("", piece)
        name = self._fields.get(label)
        if label in _HEADINGS and not (name and RATING.match(f"x {rest}")):
            self._read_ratings(rest)
        elif name and rest and not (self._is_number(name) and RATING.match(piece)):
            self._read_text(name, rest)
        elif labelled and not name and not RATING.match(piece):
            self._pass_over(piece)
        elif not (name and not rest):
            self._read_ratings(piece)

    def _read_text(self, name: str, text: str) -> None:
        first, *more = items_in(text) or [""]
        if more and all(self._is_known_rating(each) for each in more):
            self._read_ratings(", ".join(more))
            text = first
        if name == "name" and self.reading.name not in ("", text):
            raise Refusal("That has more than one Name line. Bring in one character at a time.")
        if name == "name":
            self.reading.name = text
        elif self._is_number(name) and not marker_of(self._model.model_fields[name], Suggested):
            self._pass_over(f"{label_of(name)}: {text}")
        elif name in self._model.model_fields:
            self._set(name, text)

    def _is_known_rating(self, text: str) -> bool:
        rating = RATING.match(text)
        return bool(rating and slug(rating["name"]) in self._fields)

    def _is_number(self, name: str) -> bool:
        declared = self._model.model_fields.get(name)
        return bool(declared and type_of(declared) is int)

    def _read_ratings(self, text: str) -> None:
        found = [*RATING.finditer(text)]
        names = [self._field_for(rating["name"]) for rating in found]
        among_traits = self._among_traits or any(names)
        self._among_traits = self._among_traits or any(map(self._is_grouped, names))
        for rating, name in zip(found, names, strict=True):
            # Crafts (Wood) and Crafts (Metal) are two traits.
            another = rating["before"] and self._is_grouped(name) and name in self.reading.values
            if self._is_grouped(name) and value_of(rating) < 0:  # This is a form's modifier.
                self._pass_over(rating[0])
            elif name and not another:
                self._rate(name, rating)
            elif issubclass(self._model, TraitSheet) and _is_a_trait(rating, among_traits):
                self._add_own_trait(rating)
            else:
                self._pass_over(rating[0])
        for rest in items_in(RATING.sub(",", text) if found else text):
            self._pass_over(rest)

    def _is_grouped(self, name: str | None) -> bool:
        groups = self._model.groups if issubclass(self._model, TraitSheet) else {}
        return any(name in group for group in groups.values())

    def _add_own_trait(self, rating: re.Match[str]) -> None:
        name = tidy(f"{rating['before'] or ''} {rating['name']}")
        self.reading.values.setdefault("own_traits", {})[name] = value_of(rating)
        if not rating["before"]:
            self._note_specialty(name, rating)

    def _field_for(self, typed: str) -> str | None:
        self.entries += 1
        words, numbers = typed.split(), self._numbers
        before = (*_HEADINGS, "permanent", "perm")
        while len(words) > 1 and slug(words[0]) in before and slug(typed) not in self._fields:
            typed = " ".join(words := words[1:])
        if slug(typed) in numbers:
            return numbers[slug(typed)]
        too_many = self.entries > MOST_ENTRIES
        if too_many or not (near := get_close_matches(slug(typed), numbers, 1, 0.86)):
            return None
        self.reading.remarks.append(f"Took {quoted(typed)} for {label_of(numbers[near[0]])}.")
        return numbers[near[0]]

    def _rate(self, name: str, rating: re.Match[str]) -> None:
        if rating["of"] and name in self._resources.values():
            self.reading.current[name] = int(rating["number"])
            self._set(name, int(rating["of"]))
        elif rating["of"] and name in self._model.sizes:
            self._set(name, int(rating["of"]))
            if rating["of"] != rating["number"]:
                self.reading.remarks.append(f"Took {quoted(rating[0])} as unhurt: use /wound.")
        else:
            self._set(name, value_of(rating))
        self._note_specialty(name, rating)

    def _note_specialty(self, name: str, rating: re.Match[str]) -> None:
        """Words in brackets are a specialty. Figures there are the trait in other forms."""
        brackets = [rating["before"] or "", *re.findall(r"[(\[]([^()\[\]]*)", rating["after"])]
        words = [each.strip() for each in brackets if re.search(r"[^\W\d]{2}", each)]
        model = self._model
        may_have_one = self._is_grouped(name) or name not in model.model_fields
        has_figures = re.search(r"\d", str(words))
        if words and may_have_one and issubclass(model, TraitSheet) and not has_figures:
            self.reading.values.setdefault("specialties", {})[name] = ", ".join(words)
            return
        self.reading.passed_over += [f"{rating['name']} ({each})" for each in words]

    def _read_specialties(self, text: str) -> None:
        for each in items_in(text):
            found = re.fullmatch(r"(.+?) ?[(:-] ?(.+?)\)?", each)
            if found and (name := self._field_for(found[1])):
                self.reading.values.setdefault("specialties", {})[name] = found[2]
            else:
                self._pass_over(each)

    def _set(self, name: str, value: object) -> None:
        if self.reading.values.setdefault(name, value) != value:
            first = self.reading.values[name]
            raise Refusal(f"{label_of(name)} is given twice, as {first} and {value}. Keep one.")

    def _pass_over(self, text: str) -> None:
        if slug(text) and slug(text) not in _HEADINGS:
            self.reading.passed_over.append(text)


# These labels are on most sheets, and end the field before them on a line.
_ALSO_LABELS = ("player", "chronicle", "concept", "nature", "demeanor", "pack", "packname", "age")
_FREE_TEXT = ("name", *WHOLE_LINE)
_NOT_TRAITS = ("age", "height", "weight", "level", "page", "session")


def _is_a_trait(rating: re.Match[str], among_traits: bool) -> bool:
    name = rating["name"]
    plausible = 0 <= value_of(rating) <= 10 and len(name.split()) <= 4
    return plausible and slug(name) not in _NOT_TRAITS and bool(rating["dots"] or among_traits)
