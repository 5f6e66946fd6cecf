"""These are the weapons and armour of Dragon Warriors."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from bot.rules.base.fields import Suggested
from bot.rules.base.text import fold, quoted, series, slug
from bot.rules.dice.dice import Sum

WEAPONS = {
    "sword": "d8/4",
    "shortsword": "d8/3",
    "two-handed sword": "d10/5",
    "halberd": "d10/5",
    "battleaxe": "d8/6",
    "mace": "d6/4",
    "flail": "d6/4",
    "morning star": "d6/5",
    "spear": "2d4/4",
    "staff": "d6/3",
    "dagger": "d4/3",
    "cudgel": "d3/3",
}
ARMOUR = {"none": 0, "padded": 1, "leather": 2, "ring": 3, "chain": 4, "plate": 5}
WEAPON_LABELS = {name: f"{name} ({figures})" for name, figures in WEAPONS.items()}
_WEAPON_NAMES = {
    slug(text): name for name, label in WEAPON_LABELS.items() for text in (name, label)
}

_AS_PRINTED = re.compile(r"([^\W\d][\w -]{0,30}+) ?\((\d?d\d++(?:\+\d)?) ?[,/] ?(\d++)\w*+\)")


class Weapon(NamedTuple):
    name: str
    bypass: Sum
    damage: int

    def __str__(self) -> str:
        return WEAPON_LABELS.get(self.name, self.name)


def weapon_named(text: str) -> Weapon:
    """Find a listed weapon, or read any other from its die and damage."""
    name = _WEAPON_NAMES.get(slug(text))
    figures = WEAPONS[name] if name else fold(text)
    if not (match := re.fullmatch(r"(.{1,20}?) ?[/,] ?([0-9]{1,2})", figures)):
        raise ValueError(
            f"{quoted(text)} is not known. Use figures like d8/4, or {series(WEAPONS)}."
        )
    bypass = Sum.parse(match[1])
    return Weapon(name or f"{bypass}/{match[2]}", bypass, int(match[2]))


def _armour_factor(value: object) -> object:
    if not isinstance(value, str) or value.strip().isdigit():
        return value
    for name, factor in ARMOUR.items():
        if slug(value).startswith(name):
            return factor
    raise ValueError(f"use an Armour Factor, or {series(ARMOUR)}, not {quoted(value)}.")


WeaponName = Annotated[
    str, AfterValidator(lambda text: weapon_named(text).name), Suggested(WEAPON_LABELS)
]
ArmourFactor = Annotated[
    int,
    BeforeValidator(_armour_factor),
    Suggested({name: f"{name} ({factor})" for name, factor in ARMOUR.items()}),
]


def arms_in(line: str) -> tuple[dict[str, Any], str]:
    """The game's books write `Battleaxe (d8, 6)`, and list a shield and armour as equipment."""
    figures: dict[str, Any] = {}
    if weapon := _AS_PRINTED.search(line):
        stated = f"{weapon[2]}/{weapon[3]}"
        name = _WEAPON_NAMES.get(slug(weapon[1]), "")
        figures["weapon"] = name if WEAPONS.get(name) == stated else stated
        line = re.sub(r"(?i)^weapon: ?$", "", line.replace(weapon[0], ""))
    if re.match(r"(?i)(equipment|gear|possessions):.*\bshield\b", line):
        figures["shield"], line = True, re.sub(r"(?i)\bshield\b,? ?", "", line)
    return figures, line
