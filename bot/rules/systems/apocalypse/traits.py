"""An Apocalypse character has traits in dots, and each form changes some of them."""

from itertools import chain
from typing import ClassVar

from bot.rules.base.fields import dots_field, number_field
from bot.rules.sheets.traits import TraitSheet
from bot.rules.systems.garou.nature import Form

ATTRIBUTES = {
    "Physical": ("strength", "dexterity", "stamina"),
    "Social": ("charisma", "manipulation", "appearance"),
    "Mental": ("perception", "intelligence", "wits"),
}
ABILITIES = {
    "Talents": (
        *("alertness", "athletics", "brawl", "empathy", "expression", "intimidation"),
        *("leadership", "primal_urge", "streetwise", "subterfuge"),
    ),
    "Skills": (
        *("animal_ken", "crafts", "drive", "etiquette", "firearms", "larceny", "melee"),
        *("performance", "stealth", "survival"),
    ),
    "Knowledges": (
        *("academics", "computer", "enigmas", "investigation", "law", "medicine", "occult"),
        *("rituals", "science", "technology"),
    ),
    "Other abilities": ("dodge", "kailindo"),
}
EVERY_ATTRIBUTE = tuple(chain(*ATTRIBUTES.values()))
EVERY_ABILITY = tuple(chain(*ABILITIES.values()))
BACKGROUNDS = (
    *("allies", "ancestors", "contacts", "fate", "fetish", "kinfolk", "mentor", "pure_breed"),
    *("resources", "rites", "spirit_heritage", "totem"),
)
RENOWN = ("glory", "honor", "wisdom")
TEMPORARY = {name: f"temporary_{name}" for name in RENOWN}  # These fields hold temporary Renown.

_GONE = -10  # This takes any rating to 0.
FORM_CHANGES: dict[Form, dict[str, int]] = {
    Form.HOMID: {},
    Form.GLABRO: {"strength": 2, "stamina": 2, "manipulation": -2, "appearance": -1},
    Form.CRINOS: {
        "strength": 4,
        "dexterity": 1,
        "stamina": 3,
        "manipulation": -3,
        "appearance": _GONE,
    },
    Form.HISPO: {"strength": 3, "dexterity": 2, "stamina": 3, "manipulation": -3},
    Form.LUPUS: {"strength": 1, "dexterity": 2, "stamina": 2, "manipulation": -3},
}
KEEN_SENSES = {Form.HISPO: -1, Form.LUPUS: -2}  # These change Perception's difficulty.


class Traits(TraitSheet):
    groups: ClassVar = {**ATTRIBUTES, **ABILITIES, "Backgrounds": BACKGROUNDS}
    rolled_fields: ClassVar = ("rage", "gnosis", "willpower", *RENOWN, "rank")
    other_names: ClassVar = {
        **{name[:3]: name for group in ATTRIBUTES.values() for name in group},
        **{"stam": "stamina", "manip": "manipulation", "wp": "willpower", "pu": "primal_urge"},
        **{"honour": "honor", "computers": "computer", "craft": "crafts", "ritual": "rituals"},
        **{"purebreeding": "pure_breed", "pastlife": "ancestors", "battlescars": "scars"},
        **{"intimidate": "intimidation", "dodging": "dodge", "firearm": "firearms"},
        **{"essence": "health_levels", "health": "health_levels", "type": "kind"},
        **{"wis": "wisdom", "will": "willpower", "creaturetype": "kind", "species": "kind"},
    }

    strength: int = dots_field("Strength in Homid; 2 if left out", 2)
    dexterity: int = dots_field("Dexterity in Homid; 2 if left out", 2)
    stamina: int = dots_field("Stamina in Homid; 2 if left out", 2)
    charisma: int = dots_field("Charisma in Homid; 2 if left out", 2)
    manipulation: int = dots_field("Manipulation in Homid; 2 if left out", 2)
    appearance: int = dots_field("Appearance in Homid; 2 if left out", 2)
    perception: int = dots_field("Perception in Homid; 2 if left out", 2)
    intelligence: int = dots_field("Intelligence in Homid; 2 if left out", 2)
    wits: int = dots_field("Wits in Homid; 2 if left out", 2)

    alertness: int = dots_field("Alertness")
    athletics: int = dots_field("Athletics")
    brawl: int = dots_field("Brawl")
    empathy: int = dots_field("Empathy")
    expression: int = dots_field("Expression")
    intimidation: int = dots_field("Intimidation")
    leadership: int = dots_field("Leadership")
    streetwise: int = dots_field("Streetwise")
    subterfuge: int = dots_field("Subterfuge")
    animal_ken: int = dots_field("Animal Ken")
    crafts: int = dots_field("Crafts")
    drive: int = dots_field("Drive")
    etiquette: int = dots_field("Etiquette")
    firearms: int = dots_field("Firearms")
    larceny: int = dots_field("Larceny")
    melee: int = dots_field("Melee")
    performance: int = dots_field("Performance")
    stealth: int = dots_field("Stealth")
    survival: int = dots_field("Survival")
    academics: int = dots_field("Academics")
    computer: int = dots_field("Computer")
    enigmas: int = dots_field("Enigmas")
    investigation: int = dots_field("Investigation")
    law: int = dots_field("Law")
    medicine: int = dots_field("Medicine")
    occult: int = dots_field("Occult")
    rituals: int = dots_field("Rituals")
    science: int = dots_field("Science")
    technology: int = dots_field("Technology")
    kailindo: int = dots_field("Kailindo")
    dodge: int = dots_field("Dodge, as in Revised. Without it, Athletics is rolled")

    allies: int = dots_field("Allies", usual=10)
    ancestors: int = dots_field("Ancestors", usual=10)
    contacts: int = dots_field("Contacts", usual=10)
    fate: int = dots_field("Fate", usual=10)
    fetish: int = dots_field("Fetish", usual=10)
    kinfolk: int = dots_field("Kinfolk", usual=10)
    mentor: int = dots_field("Mentor", usual=10)
    pure_breed: int = dots_field("Pure Breed", usual=5)
    resources: int = dots_field("Resources", usual=10)
    rites: int = dots_field("Rites", usual=10)
    spirit_heritage: int = dots_field("Spirit Heritage", usual=10)
    totem: int = dots_field("Totem", usual=10)
    glory: int = dots_field("Glory", usual=10)
    honor: int = dots_field("Honor", usual=10)
    wisdom: int = dots_field("Wisdom", usual=10)
    temporary_glory: int = number_field("Temporary Glory", 0, 99, default=0)
    temporary_honor: int = number_field("Temporary Honor", 0, 99, default=0)
    temporary_wisdom: int = number_field("Temporary Wisdom", 0, 99, default=0)

    def temporary(self, renown: str) -> int:
        points: int = getattr(self, TEMPORARY[renown])
        return points
