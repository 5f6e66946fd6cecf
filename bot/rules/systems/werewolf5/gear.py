"""Weapons and armour come from the game's list, or have figures of their own."""

from collections.abc import Mapping
from typing import Any, Self

from bot.rules.base.fields import choice_field, flag_field, number_field, text_field
from bot.rules.base.text import label_of, signed, slug, those_true
from bot.rules.sheets.belongings import Belonging, Line, gear_from

SKILLS = {name: name.title() for name in ("brawl", "melee", "firearms", "athletics")}
NATURAL = ("claw", "bite", "punch", "grapple")
KINDS = {
    "superficial": "Superficial",
    "deadly": "Aggravated, but not to werewolves",
    "aggravated": "Aggravated",
}


class Gear(Belonging):
    ability: str | None = choice_field("A weapon's ability", SKILLS, default=None)
    damage: int = number_field("A weapon's damage, past any Strength", 0, 30, default=0)
    kind: str = choice_field("The kind of damage", KINDS, default="superficial")
    silver: bool = flag_field("It is silver")
    soak: int = number_field("Armour's dice or points", 0, 20, default=0)
    penalty: int = number_field("Dice that armour takes off Dexterity", 0, 10, default=0)
    bulletproof: bool = flag_field("False for armour that stops no bullet", default=True)
    note: Line = text_field("Range, rate or anything else", 100, default="")

    @classmethod
    def made(cls, given: Mapping[str, Any]) -> Self:
        return gear_from(cls, given, LISTED, SKILLS)

    def summary(self) -> str:
        phrases = {
            f"{label_of(self.ability or '')}, {signed(self.damage)} {self.kind}": self.ability,
            "silver": self.silver,
            f"armour {self.soak}": self.soak,
            "none against guns": self.soak and not self.bulletproof,
            f"{signed(-self.penalty)} Dexterity": self.penalty,
            self.note: self.note,
        }
        return ", ".join(those_true(phrases))


def _deadly(name: str, ability: str, damage: int) -> Gear:
    return Gear(name=name, ability=ability, damage=damage, kind="deadly")


STANDARD = (
    Gear(name="Improvised weapon", ability="melee"),
    Gear(name="Knuckles", ability="brawl", damage=1),
    Gear(name="Bat", ability="melee", damage=2),
    _deadly("Knife", "melee", 2),
    _deadly("Sword", "melee", 3),
    _deadly("Huge blade", "melee", 4),
    _deadly("Small pistol", "firearms", 2),
    _deadly("Pistol", "firearms", 3),
    _deadly("Rifle", "firearms", 3),
    _deadly("Magnum", "firearms", 4),
    _deadly("Shotgun", "firearms", 4).replace(note="at close range"),
    Gear(name="Leather", soak=2, bulletproof=False),
    Gear(name="Ballistic cloth", soak=2),
    Gear(name="Kevlar", soak=4),
    Gear(name="Military armour", soak=6, penalty=1),
)
LISTED = {slug(each.name): each for each in STANDARD}
LISTED |= {"9mm": LISTED["pistol"], "militaryarmor": LISTED["militaryarmour"]}
