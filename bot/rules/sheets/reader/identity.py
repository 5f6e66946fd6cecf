"""Words say who a character is: a name, a title, and fields such as auspice or tribe."""

import re

from bot.rules.base.errors import Refusal
from bot.rules.base.text import NAME_LIMIT, fold, label_of, near_matches, quoted, slug
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.lines import is_a_sentence
from bot.rules.sheets.reader.ratings import items_in
from bot.rules.sheets.reader.vocabulary import TRAIT_HEADINGS

_IN_A_TITLE = ("auspice", "breed", "tribe", "rank", "kind")
_FILLER = {"of", "the", "a", "an", "and", "tribe", "born", "breed", "auspice", "rank", "werewolf"}
_NO_NAME = re.compile(
    r"\bsheet\b|\bstat ?block\b|^werewolf\b|^infobox|^npc$"
    r"|\b(?:larp|application|template|record|mind's eye|laws of the wild|edition)\b"
    r"|^here(?:'s| is)\b"
)
# A pasted message begins with its time, and a pasted web page with the path to it.
_PAGE_FURNITURE = re.compile(r"(?i)\b\d\d?:\d\d\b|^(?:home|main page|characters|wiki) ?[/>»:]")
_TITLED = re.compile(
    r"(?i)\+?(?:(?:character )?(?:sheet|application|profile|record|dossier)"
    r"|(?:pack )?totem(?!:)|n?pc)"
    r"(?: ?:| [-–—]| for) (.+)"
)
_SERIAL = re.compile(r"[ #]\d++$")
_SAYS_WHAT = re.compile(r"(\w++)[^.,]{0,40}? is (.{1,80}?)(?: (?:and|who|from|with|in) |[,.;]|$)")
_WORD = re.compile(r"[^\W_]++(?:['-][^\W_]++)*+")


class Identity:
    def __init__(self, found: Findings) -> None:
        self._found, self._known = found, found.known
        self._hints: dict[str, tuple[object, str]] = {}  # A labelled field outranks these.
        self._names: list[tuple[int, str, str]] = []  # Each has its line, name and whole text.

    def _meanings(self, text: str, fields: tuple[str, ...]) -> tuple[dict[str, object], list[str]]:
        """Find the fields' own words in the text, and return them with the other words."""
        rest = f" {' '.join(_WORD.findall(fold(text[:200])))} "
        meanings: dict[str, object] = {}
        for name in fields:
            words = self._known.words.get(name, {})
            for word in sorted((w for w in words if f" {w} " in rest), key=rest.find):
                if meanings.setdefault(name, words[word]) == words[word]:
                    rest = rest.replace(f" {word} ", " ")
        return meanings, [word for word in rest.split() if word not in _FILLER]

    def takes(self, name: str, text: str) -> bool:
        return bool(self._meanings(text, (name,))[0])

    def read_title(self, text: str, *, near_the_top: bool, first: bool) -> None:
        """Read a line with no label, such as `Homid Ahroun of the Get of Fenris`."""
        meanings, others = self._meanings(text, _IN_A_TITLE)
        is_title = len(text.split()) < 15 and len(others) < 8
        is_title = is_title and not {"glabro", "hispo"}.issubset(others)  # It lists the forms.
        if said := _SAYS_WHAT.match(text):
            is_title = is_title and self._is_about_them(said)
        if is_title and (near_the_top or len(meanings) > max(1, len(others))):
            self._hints = {k: (v, text) for k, v in meanings.items()} | self._hints
            if meanings and not others:
                return
        name = re.split(r",| [-–—|] |\t| \(", text)[0]
        could_be = not (is_a_sentence(name) or name.endswith(".") or _NO_NAME.search(fold(name)))
        small = sum(word.islower() and word not in _FILLER for word in name.split())
        could_be = could_be and small < 3 + name.islower() and not _PAGE_FURNITURE.search(text)
        is_a_heading = slug(name.partition(" ")[0]) in TRAIT_HEADINGS
        could_be = could_be and not (is_a_heading or self._known.is_a_label(name))
        if first and could_be and len(name.split()) < 8 and slug(name):
            self._names.append((self._found.line, name, text))
        else:
            self._found.keep(text)

    def read_heading(self, text: str) -> bool:
        """A sheet can open with a line such as `Application: Mara` or `Totem - Old Bear`."""
        if titled := _TITLED.fullmatch(text):
            self.read_title(titled[1], near_the_top=True, first=True)
        return bool(titled)

    def read_field(self, name: str, value: str, line: str) -> None:
        found, known = self._found, self._known
        declared, value = known.model.model_fields.get(name), value.replace("\t", ", ")
        if name == "name":
            self._read_name(value)
        elif not declared:
            found.keep(line)
        elif name == "notes":  # The review says what they have no room for.
            found.values[name] = f"{found.values.get(name, '')} {value}".strip()
        elif known.type_of(name) is str and name != "weapon" and not self._says_more(name, value):
            joint = "; " if name == "touchstones" else " "
            whole = joint.join(filter(None, (found.values.get(name), value)))
            joins = name in ("scars", "touchstones")
            limits = (getattr(each, "max_length", None) for each in declared.metadata)
            if len(whole if joins else value) > next(filter(None, limits), len(whole)):
                found.keep(line)
            elif joins:
                found.values[name] = whole
            else:
                found.set(name, value, line)
        else:
            self._read_word(name, value, line)

    def _says_more(self, name: str, value: str) -> bool:
        """`Tribe: Fianna (Kinfolk)` gives a kind as well as a tribe."""
        meanings, others = self._meanings(value, (name, *_IN_A_TITLE))
        return name in meanings and len(meanings) > 1 and not others

    def _read_word(self, name: str, value: str, line: str) -> None:
        found, words = self._found, self._known.words.get(name, {})
        meanings, others = self._meanings(value, (name, *_IN_A_TITLE))
        if name in meanings:
            if found.set(name, meanings.pop(name), line) and others:
                found.keep(line)
            self._hints = {k: (v, line) for k, v in meanings.items()} | self._hints
        elif near := near_matches(fold(value), words, 1, 0.8):
            found.set(name, words[near[0]], line)
            found.remark(f"Took {quoted(value)} for {near[0].title()}.")
        elif name == "weapon" and re.fullmatch(r"\d?d\d++ ?[/,] ?\d", value):
            found.set(name, value, line)
        else:
            found.remark(f"Could not read {quoted(line)}.")
            found.keep(line)

    def _read_name(self, text: str) -> None:
        found, reading = self._found, self._found.reading
        name, *titles = re.split(r", | [-–—|] |\t| (?=\([^()]*+\)$)", text, maxsplit=1)
        if len(name) > NAME_LIMIT:
            found.keep(text)
            name, titles = name[: NAME_LIMIT + 1].rsplit(" ", 1)[0][:NAME_LIMIT], []
            found.remark(f"Shortened the name to {quoted(name)}.")
        if reading.name and fold(reading.name) != fold(name):
            several = "That has more than one Name line. Bring in one character at a time."
            reading.fault = Refusal(several)
            return
        reading.name = name
        for title in titles:
            self._hints |= {k: (v, title) for k, v in self._meanings(title, _IN_A_TITLE)[0].items()}
            found.remark(f"Took {quoted(name)} as the name.")
            found.keep(text)

    def count_levels(self, name: str, value: str, line: str) -> bool:
        """A track can be written as boxes, or level by level as in `OK, -1, -2`."""
        levels = items_in(value, ",;/\t")
        if boxes := re.fullmatch(r"(?:\[[ xX/]?\] ?)++", value):
            size = boxes[0].count("[")
        elif len(levels) > 3 and all(re.search(r"(?i)\d|ok|bruis", e) for e in levels[:-1]):
            repeats = (re.search(r"[x×] ?(\d)", each) for each in levels)
            size = sum(int(each[1]) if each else 1 for each in repeats)
            size += bool(re.search(r"-\d", levels[-1]))  # Books leave out Incapacitated.
            self._found.remark(f"Took {quoted(line)} as {size} levels, counting Incapacitated.")
        else:
            return False
        self._found.set(name, size, line)
        return True

    def _search_the_prose(self) -> None:
        """A sentence that gives an auspice and a breed together is taken to be about them.

        So is one that says outright what they are, as in `Osei is Glass Walker Kinfolk`.
        """
        said = {name: value for name, (value, _) in self._hints.items()} | self._found.values
        if "kind" in said or not said.keys() & {*self._known.grouped, *self._known.dialect.counted}:
            return
        for text in self._found.kept():
            stated = self._stated_in(text)
            meanings = self._meanings(text, _IN_A_TITLE[:-1])[0]
            is_full = "auspice" in meanings and ("breed" in meanings or len(meanings) > 2)
            meanings = meanings if is_full else stated
            agrees = all(said.get(name, value) == value for name, value in meanings.items())
            if agrees and meanings:
                self._hints = {k: (v, text) for k, v in meanings.items()} | self._hints
                return

    def _is_about_them(self, said: re.Match[str]) -> bool:
        """`Mara's brother is Kinfolk` and `Mara is not Kinfolk` do not give Mara's kind."""
        names = " ".join([self._found.reading.name, *(name for _, name, _ in self._names)])
        subjects = {*_WORD.findall(fold(names))} - _FILLER if names.strip() else {fold(said[1])}
        is_them = fold(said[1]) in subjects | {"he", "she", "this"}
        return is_them and not re.search(r"['’]s .*\bis | is (?:not|no)\b", said[0])

    def _stated_in(self, text: str) -> dict[str, object]:
        said = _SAYS_WHAT.match(text)
        if not said or not self._is_about_them(said):
            return {}
        meanings, others = self._meanings(said[2], _IN_A_TITLE)
        return {} if others else meanings

    def finish(self) -> None:
        found = self._found
        # A numbered line, such as `Session 12`, is the name only if no other line could be.
        self._names.sort(key=lambda each: bool(_SERIAL.search(each[1])))
        for line, _, text in self._names[1:]:
            found.keep(text, line)
        for found.line, _, text in self._names[:1]:
            if not found.reading.name:
                self._read_name(text)
                found.remark(f"Took {quoted(found.reading.name)} as the name.")
            elif fold(text) != fold(found.reading.name):
                found.keep(text)
        self._search_the_prose()
        if "auspice" in found.values.keys() | self._hints.keys():
            self._hints.pop("kind", None)
        taken: dict[str, list[str]] = {}
        for name, (value, text) in self._hints.items():
            if name not in found.values and self._known.type_of(name):
                found.values[name] = value
                shown = str(value).title() if str(value).islower() else value
                taken.setdefault(text, []).append(f"{label_of(name)} as {shown}")
        for text, fields in taken.items():
            found.remark(f"Took {', '.join(fields)}, from {quoted(text)}.")
