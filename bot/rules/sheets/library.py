"""A library gives a power its figures from its name alone."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files

from bot.rules.base.text import near_matches
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.powers import Entry, library_key

Entries = Mapping[str, Entry]  # Each is under its `library_key`.


def by_key(entries: Iterable[Entry]) -> dict[str, Entry]:
    return {library_key(each.name): each for each in entries}


def shipped_in(package: str) -> Entries:
    """Read every spreadsheet in a package."""
    sheets = sorted((f for f in files(package).iterdir() if f.name.endswith(".csv")), key=str)
    rows = (row for f in sheets for row in csv.DictReader(f.read_text("utf-8-sig").splitlines()))
    return by_key(Entry.made({k: cell for k, cell in row.items() if cell}) for row in rows)


def look_up(libraries: Sequence[Entries], name: str, kinds: Sequence[PowerKind]) -> Entry | None:
    """Where two powers share a name, the rarer has its kind after it: "Inner Strength (Merit)".

    Sheets muddle Gifts, Charms and fetishes, so any of those will do for another. A Merit will not.
    """
    key = library_key(name)
    keys = (*(key + kind for kind in kinds), key)
    found = (library[each] for library in libraries for each in keys if each in library)
    return next((each for each in found if not kinds or _fits(each.kind, kinds[-1])), None)


def entries_like(library: Entries, name: str, likeness: float) -> list[Entry]:
    return [library[key] for key in near_matches(library_key(name), library, 3, likeness)]


@lru_cache(maxsize=2_048)
def levels_by_learner(learned_by: str) -> Mapping[str, int]:
    """Read "Ragabash 2; Bone Gnawers 3". A learner with no number after it gets 0."""
    levels = {}
    for each in re.split("[;,]", learned_by):
        if name := re.sub(r"\d", "", each).strip():
            level = re.search(r"\d{1,3}", each)
            levels[_one_learner(name)] = int(level[0]) if level else 0
    return levels


def _one_learner(name: str) -> str:
    """Make "Black Furies" and "The Black Fury" the same."""
    return re.sub("ies$", "y", library_key(name).replace("children", "child")).removesuffix("s")


def learners(learned_by: str) -> frozenset[str]:
    return frozenset(levels_by_learner(learned_by))


def _fits(listed: PowerKind, held: PowerKind) -> bool:
    if PowerKind.ROLL in (listed, held) or PowerKind.TOTEM in (listed, held):
        return listed is held
    return listed.is_innate == held.is_innate
