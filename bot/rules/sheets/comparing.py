"""Comparing a sheet before and after an edit shows what it did, whichever command made it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.rules.base.text import fold
from bot.rules.sheets.belongings import Belonging, PowerKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet

_NO_FIGURES = {"name", "note", "plan", "copies"}
_OWN_NUMBERS = ("own_traits", "own_pools")


class _Thing(NamedTuple):
    name: str
    figures: Mapping[str, object] = {}
    copies: int = 1


class Rise(NamedTuple):
    label: str
    by: int

    def __str__(self) -> str:
        return f"{self.label} +{self.by:,}"

    @property
    def is_xp(self) -> bool:
        return self.label == "XP"


def what_rose(was: Sheet, now: Sheet) -> list[Rise]:
    """List each rating that rose, with XP first and then the largest."""
    old, new = _ratings(was), _ratings(now)
    labels, old, new = new | old, _worked_out(was) | old, _worked_out(now) | new
    changes = (Rise(label, new.get(label, 0) - old.get(label, 0)) for label in labels)
    return sorted((each for each in changes if each.by > 0), key=lambda r: (not r.is_xp, -r.by))


def what_was_gained(was: Sheet, now: Sheet) -> list[str]:
    """List each power, card or specialty that is new, and each that there is more of."""
    old = _learnt(was)
    return [e.name for k, e in _learnt(now).items() if k not in old or e.copies > old[k].copies]


def what_was_altered(was: Sheet, now: Sheet) -> list[str]:
    """Name each choice that changed, and each power that is still there but has other figures."""
    old = _learnt(was)
    powers = (e.name for k, e in _learnt(now).items() if k in old and e.figures != old[k].figures)
    return [*_differing(_choices(was), _choices(now)), *powers]


def gained_a_bare_pool(was: Sheet, now: Sheet) -> bool:
    """Say whether a new power does nothing but roll, and so may have been meant as a saved roll."""
    if not (isinstance(was, FullSheet) and isinstance(now, FullSheet)):
        return False
    new = (each for each in now.powers if each not in was.powers and not each.is_only_a_roll)
    return any(each.pool and each.replace(kind=PowerKind.ROLL).is_only_a_roll for each in new)


def needing_approval(was: Sheet, now: Sheet) -> list[str]:
    """Name each change that only a GM may make to an approved sheet.

    That leaves what play changes, words such as notes, plain saved rolls, and listed gear.
    """
    old, new, had = _learnt(was), _learnt(now), [*gear_with_own_figures(was)]
    changed = (
        *_differing(_ratings(was), _ratings(now)),
        *_differing(_choices(was), _choices(now)),
        *((old | new)[key].name for key in _differing(_figures(old), _figures(new))),
        *(
            f"the figures of {thing.name}"
            for thing in gear_with_own_figures(now)
            if thing not in had
        ),
    )
    return [*dict.fromkeys(changed)]


def _differing(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


def _figures(things: Mapping[str, _Thing]) -> dict[str, object]:
    return {key: (each.figures, each.copies) for key, each in things.items()}


def _lasting(sheet: Sheet) -> Iterator[tuple[str, Any]]:
    return ((name, value) for name, value in sheet if name not in sheet.changing_fields())


def _ratings(sheet: Sheet) -> dict[str, int]:
    typed = ((name, value) for name, value in _lasting(sheet) if name in sheet.editable())
    ratings = {sheet.field_label(name): value for name, value in typed if type(value) is int}
    for field in _OWN_NUMBERS:
        for name, rating in getattr(sheet, field, {}).items():
            # One of their own may share a label with a field, and must not hide it.
            ratings[f"{name} (own)" if name in ratings else name] = rating
    return ratings


def _worked_out(sheet: Sheet) -> dict[str, int]:
    return {sheet.field_label(name): figure for name, figure in sheet.worked_out().items()}


def _choices(sheet: Sheet) -> dict[str, object]:
    """Find what is picked rather than rated. Text counts, unless it is declared only words."""
    return {
        sheet.field_label(name): fold(value) if isinstance(value, str) else value
        for name, value in _lasting(sheet)
        if isinstance(value, bool | str) and name not in sheet.only_words
    }


def _learnt(sheet: Sheet) -> dict[str, _Thing]:
    """Find each power, card and specialty, under a key that ignores how its name was typed."""
    if not isinstance(sheet, FullSheet):
        return {}
    learnt = {
        f"power {fold(each.name)}": _Thing(
            each.name, each.model_dump(exclude=_NO_FIGURES), each.copies
        )
        for each in sheet.known_powers
        if not each.is_only_a_roll
    }
    for field, value in _lasting(sheet):
        for each in value if isinstance(value, tuple) else ():
            if isinstance(each, BaseModel) and not isinstance(each, Belonging):
                # What is in a hand is a secret until it is played.
                learnt[f"{field} {fold(dict(each)['name'])}"] = _Thing("a card")
    for trait, specialty in getattr(sheet, "specialties", {}).items():
        name = f"{sheet.label(trait)} ({specialty})"
        learnt[f"specialty {fold(name)}"] = _Thing(name)
    return learnt


def gear_with_own_figures(sheet: Sheet) -> Iterator[_Thing]:
    for field in {listing.field for listing in sheet.listings.values()} - {"powers"}:
        for thing in getattr(sheet, field):
            if figures := {k: v for k, v in thing.figures().items() if k not in _NO_FIGURES}:
                yield _Thing(thing.name, figures)
