"""Traits are rolled by name, and each form has a cost and gives something for it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from bot.rules.base.fields import dots_field, number_field, rating_field
from bot.rules.base.text import count, those_true
from bot.rules.sheets.traits import TraitSheet
from bot.rules.systems.garou.nature import Form

ATTRIBUTES = {
    "Physical": ("strength", "dexterity", "stamina"),
    "Social": ("charisma", "manipulation", "composure"),
    "Mental": ("intelligence", "wits", "resolve"),
}
EVERY_ATTRIBUTE = tuple(key for keys in ATTRIBUTES.values() for key in keys)
SKILLS = {
    "Physical": (
        *("athletics", "brawl", "craft", "drive", "firearms"),
        *("larceny", "melee", "stealth", "survival"),
    ),
    "Social": (
        *("animal_ken", "etiquette", "insight", "intimidation", "leadership"),
        *("performance", "persuasion", "streetwise", "subterfuge"),
    ),
    "Mental": (
        *("academics", "awareness", "finance", "investigation", "medicine"),
        *("occult", "politics", "science", "technology"),
    ),
}
EVERY_SKILL = tuple(skill for group in SKILLS.values() for skill in group)
RENOWN = ("glory", "honor", "wisdom")
LARGEST_POOL = 20  # This is for an NPC's standard and exceptional pools.


def group_of(traits: Sequence[str], *tables: Mapping[str, Sequence[str]]) -> str:
    """Name the group of the first trait that is in a table, trying each table in turn."""
    found = (name for table in tables for key in traits for name in table if key in table[name])
    return next(found, "")


class Body(NamedTuple):
    checks: int = 0  # Taking the form costs this many Rage checks.
    physical: int = 0  # Physical tests gain this many dice.
    regenerates: int = 0  # Each Rage check heals this much Superficial damage.
    health: int = 0
    besides: str = ""  # This words, for a printed sheet, what `pools.py` does in the form.

    def in_words(self, health: int) -> str:
        said = {
            f"Health {health}": True,
            count(self.checks, "Rage check"): self.checks,
            f"+{self.physical} dice on Physical tests": self.physical,
            f"regenerates {self.regenerates} Superficial for a Rage check": self.regenerates,
            self.besides: self.besides,
        }
        return ", ".join(those_true(said))


BODIES = {
    Form.HOMID: Body(),
    Form.GLABRO: Body(
        checks=1,
        physical=2,
        regenerates=1,
        besides="−2 Social dice except for Intimidation or among wolves and Garou",
    ),
    Form.CRINOS: Body(
        checks=2,
        physical=4,
        regenerates=2,
        health=4,
        besides="fails Stealth and Social tests except for Intimidation",
    ),
    Form.HISPO: Body(checks=1, physical=2, regenerates=1, besides="but Stealth is at −2 dice"),
    Form.LUPUS: Body(besides="+2 dice when being a wolf helps"),
}


def _attribute(name: str) -> Any:
    return dots_field(f"{name}; 2 if left out", 2, usual=5)


def _skill(name: str) -> Any:
    return rating_field(name, 0, LARGEST_POOL, (0, 5), default=0)


class Traits(TraitSheet):
    groups: ClassVar = {
        **ATTRIBUTES,
        "Skills": EVERY_SKILL,
        "Renown": RENOWN,
    }
    rolled_fields: ClassVar = ("willpower",)
    other_names: ClassVar = {
        **{name[:3]: name for group in ATTRIBUTES.values() for name in group},
        **{"stam": "stamina", "manip": "manipulation", "wp": "willpower", "honour": "honor"},
        **{"crafts": "craft", "intimidate": "intimidation", "driving": "drive"},
    }

    strength: int = _attribute("Strength")
    dexterity: int = _attribute("Dexterity")
    stamina: int = _attribute("Stamina")
    charisma: int = _attribute("Charisma")
    manipulation: int = _attribute("Manipulation")
    composure: int = _attribute("Composure")
    intelligence: int = _attribute("Intelligence")
    wits: int = _attribute("Wits")
    resolve: int = _attribute("Resolve")

    athletics: int = _skill("Athletics")
    brawl: int = _skill("Brawl")
    craft: int = _skill("Craft")
    drive: int = _skill("Drive")
    firearms: int = _skill("Firearms")
    larceny: int = _skill("Larceny")
    melee: int = _skill("Melee")
    stealth: int = _skill("Stealth")
    survival: int = _skill("Survival")
    animal_ken: int = _skill("Animal Ken")
    etiquette: int = _skill("Etiquette")
    insight: int = _skill("Insight")
    intimidation: int = _skill("Intimidation")
    leadership: int = _skill("Leadership")
    performance: int = _skill("Performance")
    persuasion: int = _skill("Persuasion")
    streetwise: int = _skill("Streetwise")
    subterfuge: int = _skill("Subterfuge")
    academics: int = _skill("Academics")
    awareness: int = _skill("Awareness")
    finance: int = _skill("Finance")
    investigation: int = _skill("Investigation")
    medicine: int = _skill("Medicine")
    occult: int = _skill("Occult")
    politics: int = _skill("Politics")
    science: int = _skill("Science")
    technology: int = _skill("Technology")

    glory: int = number_field("Glory", 0, 5, default=0)
    honor: int = number_field("Honor", 0, 5, default=0)
    wisdom: int = number_field("Wisdom", 0, 5, default=0)
