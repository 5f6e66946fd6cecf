"""Each rating goes to its field, with its points left and its specialty."""

import re

from bot.rules.base.text import fold, label_of, near_matches, quoted, slug
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.own_ratings import OwnRatings
from bot.rules.sheets.reader.ratings import Rating, items_in, names_first, ratings_in
from bot.rules.sheets.reader.vocabulary import TRAIT_HEADINGS

_NOW = re.compile(r"\b(?:current|currently|cur|temp|temporary|now|left|remaining)\b")
_LASTING = re.compile(r"\b(?:permanent|perm|max|maximum|rating|rank|renown|traits)\b")


class Numbers:
    def __init__(self, found: Findings) -> None:
        self._found, self._known = found, found.known
        self.own = OwnRatings(found, self._read_brackets)
        self._last = ""  # This is the field that was rated last.

    def field_for(self, typed: str) -> str | None:
        numbers = self._known.numbers
        plain = _LASTING.sub("", _NOW.sub("", fold(typed)))
        first, _, rest = plain.partition(" ")
        keys = (slug(typed), slug(plain), slug(rest) if first in TRAIT_HEADINGS else "")
        return next((numbers[key] for key in keys if key in numbers), None)

    def begins(self, text: str) -> bool:
        """Say whether the text starts with one of the game's own ratings, and is no sentence."""
        ratings, rest = ratings_in(next(iter(items_in(text[:200])), ""))
        return bool(ratings and self.field_for(ratings[0].name)) and not rest[:1].isalnum()

    def read(self, text: str, *, headed: bool) -> bool:
        """Read a line of ratings. Return False, having read nothing, if it is something else."""
        if headed:
            text = self._spelled_out(text)
        turned = names_first(text)
        cells = [(cell, *ratings_in(cell)) for cell in items_in(turned)]
        whole = [r for _, ratings, rest in cells if not rest[:1].isalnum() for r in ratings]
        known = sum(bool(self.field_for(each.name)) for each in whole)
        loose = sum(len(rest.split()) for _, _, rest in cells)
        if not whole or not (headed or not loose or self.begins(turned) or known * 2 > loose):
            return False
        if turned != text and not (known or headed):
            return False
        if loose and len(whole) == 1 and cells[0][1] and known:  # The rest is a comment on it.
            self._rate(whole[0], headed=headed)
            self._found.keep(text)
            return True
        for cell, ratings, rest in cells:
            run_on = rest[:1].isalnum() and len(ratings) < 2
            for rating in [] if run_on else ratings:
                self._rate(rating, headed=headed)
            if rest:
                self._found.keep(rest if len(ratings) > 1 else cell)
        return True

    def _spelled_out(self, text: str) -> str:
        """Under a heading, `Lore: Wyrm 2` is one trait, and a bare name may count as one point."""
        cells = []
        for cell in items_in(text):
            if parts := re.fullmatch(r"([^\W\d]++): ([^\W\d][^\d:(]{1,40}) (\d.*)", cell):
                is_heading = slug(parts[1]) in TRAIT_HEADINGS
                cell = parts.expand(r"\2 \3" if is_heading else r"\1 (\2) \3")
            elif self._known.dialect.counted and re.fullmatch(r"[^\W\d]++(?:[ -][^\W\d]++)?", cell):
                self._found.remark(f"Took {quoted(cell)} as one Trait.")
                cell = f"{cell} 1"
            cells.append(cell)
        return ", ".join(cells)

    def _meant(self, typed: str) -> str | None:
        """Find the field that a slip or a shortened name stands for."""
        known, key = self._known, slug(typed)
        begun = [each for each in known.grouped if each.startswith(key) and "_" not in each]
        if len(key) > 2 and len(begun) == 1:
            return begun[0]
        near = near_matches(key, known.numbers, 1, 0.86)
        return known.numbers[near[0]] if near else None

    def _rate(self, rating: Rating, *, headed: bool) -> None:
        found, known = self._found, self._known
        found.count_entry()
        if self._last and _NOW.fullmatch(fold(rating.name)):
            found.remark(f"Took {quoted(rating.text)} as belonging to {label_of(self._last)}.")
            self._set_current(self._last, rating.value, rating.text)
            return
        name = self.field_for(rating.name)
        if not name and (name := self._meant(rating.name)):
            found.remark(f"Took {quoted(rating.name)} for {label_of(name)}.")
        self.own.beside_traits |= name in known.grouped
        self._last = name or ""
        # Crafts (Wood) and Crafts (Metal) are two traits.
        if not name or (rating.before and name in known.grouped and name in found.values):
            self.own.hold(rating, headed=headed)
        elif rating.signed and (name in known.grouped or name in known.model.sizes):
            found.keep(rating.text)  # This is a form's modifier, or a wound's.
        elif _NOW.search(fold(f"{rating.name} {rating.before}")):
            self._set_current(name, rating.value, rating.text)
        elif rating.of is not None:
            self._set_pair(name, rating, rating.of)
        else:
            boxes = name in known.model.sizes and (not rating.value or "☒" in rating.dots)
            if found.set(name, len(rating.dots) if boxes else rating.value, rating.text):
                self._read_brackets(name, rating)

    def _set_current(self, name: str, value: int, text: str) -> None:
        if name in self._known.resources:
            self._found.reading.current[name] = value
        elif f"temporary_{name}" in self._known.numbers.values():
            self._found.set(f"temporary_{name}", value, text)
        elif name in self._known.model.changing_fields() or name.startswith(("temporary", "xp")):
            self._found.set(name, value, text)
        else:
            self._found.keep(text)

    def _set_pair(self, name: str, rating: Rating, second: int) -> None:
        found, known, said = self._found, self._known, quoted(rating.text)
        low, high = sorted((rating.value, second))
        if name in known.resources:
            if found.set(name, high, rating.text) and low != high:
                found.reading.current[name] = low
                found.remark(f"Took {said} as {low} left of {high}.")
        elif name in known.model.sizes:
            if found.set(name, high, rating.text) and low != high:
                found.remark(f"Took {said} as {high}, unhurt: use /wound.")
        elif f"temporary_{name}" in known.numbers.values():
            found.set(name, rating.value, rating.text)
            found.set(f"temporary_{name}", second, rating.text)
            found.remark(f"Took {said} as {rating.value} permanent and {second} temporary.")
        else:
            value = low if name == "xp" else rating.value
            if found.set(name, value, rating.text) and (name == "xp" or second not in (5, 10)):
                found.remark(f"Took {said} as {value}.")
                found.keep(rating.text)
        self._read_brackets(name, rating)

    def _read_brackets(self, name: str, rating: Rating) -> None:
        """Words in brackets are a specialty. Figures there are the trait in other forms."""
        known, specialties = self._known, []
        may_have_one = known.grouped and (name in known.grouped or not known.type_of(name))
        for each in filter(None, (rating.before, *rating.after)):
            plain, figures = fold(each), re.findall(r"\b\d{1,4}\b", each)
            if _NOW.search(plain) and len(figures) == 1:
                self._set_current(name, int(figures[0]), rating.text)
            elif plain.endswith(" ticked") and len(figures) == 1 and name not in known.model.sizes:
                self._set_current(name, int(figures[0]), rating.text)
                self._found.remark(f"Took the ticked boxes as {label_of(name)} {figures[0]} now.")
            elif each.isdecimal() and known.type_of(f"temporary_{name}") and len(each) < 3:
                self._set_current(name, int(each), rating.text)
                self._found.remark(f"Took the brackets in {quoted(rating.text)} as temporary.")
            elif _LASTING.fullmatch(plain) or known.words.get(name, {}).get(plain) == rating.value:
                continue
            elif may_have_one and not figures and re.search(r"[^\W\d]", each) and len(each) < 50:
                specialties.append(re.sub(r"(?i)^spec\w*: ?", "", each))
            else:
                self._found.keep(rating.text)
                break
        if specialties:
            self._found.values.setdefault("specialties", {})[name] = ", ".join(specialties[:2])

    def read_specialties(self, text: str) -> None:
        for each in items_in(text):
            parts = re.fullmatch(r"(.{1,50}?) ?(?:[(:]| [-–—]) ?(.{1,100}?)\)?", each)
            if parts and self._known.grouped and (name := self.field_for(parts[1])):
                given = self._found.values.setdefault("specialties", {})
                given[name] = ", ".join(dict.fromkeys(filter(None, (given.get(name), parts[2]))))
            else:
                self._found.keep(each)
