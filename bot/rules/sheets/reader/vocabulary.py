"""A game's vocabulary says what each label on a sheet stands for."""

import re
from enum import Enum

from bot.rules.base.fields import Suggested, marker_of, type_of
from bot.rules.base.text import fold, slug
from bot.rules.sheets.belongings import Listing, PowerKind
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TRAIT_HEADINGS = _words(
    "attributes physical social mental abilities talents skills knowledges knowledge backgrounds"
    " renown othertraits traits pools otherabilities secondaryabilities stats statistics virtues"
    " characteristics tempers advantages influences trackers bg bgs"
)
# The ratings under these headings are past or planned, or are someone else's.
ASIDES = _words(
    "xplog experiencelog xpspent xpspends xphistory experiencehistory freebies freebiepoints"
    " advancement changelog wishlist packmates"
)
PROSE_HEADINGS = ASIDES | _words(
    "history background backstory biography bio description appearance personality image story"
    " roleplayinghints roleplayingnotes goals quote relationships notes note forms formstatistics"
    " weaknesses derangements quirks enemies friends family tactics secrets motivation ban bans"
    " convictions chronicletenets tenets ambition desire hooks plothooks roleplayhooks rphooks"
    " rumors rumours trivia quotes boon boons favor favors favour territory deformity overview"
    " summary firstchange connections soundtrack gallery references seealso"
)
# These labels have no field, but end the field or the list before them.
OTHER_LABELS = PROSE_HEADINGS | _words(
    "player chronicle nature demeanor demeanour age sept camp sex gender height weight hair eyes"
    " profession class race deedname occupation languages campaign negativetraits"
    " gear equipment weapons possessions inventory items itemcards carrying cash money"
    " treasure chiminage"
)
_OTHER_NAMES = {
    **dict.fromkeys(("experience", "exp", "experiencepoints", "unspentxp"), "xp"),
    **dict.fromkeys(("name", "charactername", "character", "fullname"), "name"),
    **{"packname": "pack", "nickname": "short_name", "patronspirit": "patron", "note": "notes"},
    **{
        "touchstone": "touchstones",
        "healthtrack": "health",
        "battlescar": "scars",
        "system": "system",
    },
}
_OTHER_LISTS = {
    **dict.fromkeys(("meritsflaws", "meritsandflaws"), PowerKind.MERIT),
    **dict.fromkeys(("advantagesflaws", "advantagesandflaws"), PowerKind.ADVANTAGE),
    **dict.fromkeys(("fetishestalens", "fetishesandtalens"), PowerKind.FETISH),
    **{"totem": PowerKind.TOTEM, "totemspirit": PowerKind.TOTEM, "giftsrites": PowerKind.GIFT},
    "giftsandrites": PowerKind.GIFT,
}
SPECIALTIES = ("specialties", "specialities", "specialty", "speciality")
SOURCES = ("breed", "auspice", "tribe")
_QUALIFIER = re.compile(
    r"\b(?:level|lvl|rank) ?(\d|one|two|three|four|five|six)\b"
    r"|\b(?:tribe|tribal|breed|auspice|known|notable|starting|other|spirit|native|minor|special)\b"
)
_LEVELS = ("", "one", "two", "three", "four", "five", "six")
_GEAR = ("possessions", "inventory", "items", "attacks", "weaponsarmour", "weaponsarmor")


class Vocabulary:
    def __init__(self, model: type[Sheet], dialect: Dialect) -> None:
        self.model, self.dialect = model, dialect
        self.resources = {resource.field for resource in model.spendable}
        maxima = {resource.max_field: resource.field for resource in model.spendable}
        names = {
            k: v for k, v in _OTHER_NAMES.items() if v in ("name", "system", *model.editable())
        }
        names |= {slug(name): name for name in model.editable()} | dict(model.other_names)
        self.fields = {typed: maxima.get(name, name) for typed, name in names.items()}
        self.numbers = {k: name for k, name in self.fields.items() if self.type_of(name) is int}
        groups = model.groups if issubclass(model, TraitSheet) else {}
        self.grouped = {key for keys in groups.values() for key in keys}
        self.own_ratings = model.own_ratings if issubclass(model, FullSheet) else range(0)
        costs = {*self.resources, *dialect.costs}
        self.costs = {k: name for k, name in self.fields.items() if name in costs}
        self.costs |= {slug(each): each for each in costs}
        self.listings = {slug(heading): each for heading, each in model.listings.items()}
        if self.listings:
            self.listings |= {k: Listing("powers", Power, v) for k, v in _OTHER_LISTS.items()}
        if "gear" in self.listings:
            self.listings |= dict.fromkeys(_GEAR, self.listings["gear"])
        if groups and "Backgrounds" not in groups:  # Such a game rates them as Advantages.
            advantages = self.listings["advantage"]
            self.listings |= dict.fromkeys(("advantages", "backgrounds"), advantages)
        self.words = {name: self._words_for(name) for name in model.editable()}

    def type_of(self, name: str) -> object:
        declared = self.model.model_fields.get(name)
        return type_of(declared) if declared else None

    def _words_for(self, name: str) -> dict[str, object]:
        """Map each word that a field is known to take to its value."""
        kind, known = self.type_of(name), dict[str, object]()
        if isinstance(kind, type) and issubclass(kind, Enum):
            known = {fold(each.value): each.value for each in kind}
        elif kind is bool:
            known = {"yes": True, "true": True, "no": False, "false": False}
        elif suggested := marker_of(self.model.model_fields[name], Suggested):
            values = suggested.values
            known = {} if callable(values) else {fold(each): each for each in values}
            if name == "tribe":  # One member of a tribe goes by its name in the singular.
                known |= {word.removesuffix("s"): each for word, each in known.items()}
        return known | dict(self.dialect.words.get(name, {}))

    def listing(self, label: str) -> tuple[Listing, int] | None:
        """Find the list that a heading such as `Level 2 Gifts` starts, with its level or 0."""
        if found := self.listings.get(slug(label)):
            return found, 0
        plain = fold(label[:60])
        if self.is_a_source(plain.removesuffix(" gifts")) and plain.endswith(" gifts"):
            plain = "gifts"
        if not (found := self.listings.get(slug(_QUALIFIER.sub("", plain)))):
            return None
        level = next(filter(None, _QUALIFIER.findall(plain)), "")
        return found, int(level) if level.isdecimal() else _LEVELS.index(level)

    def may_be_a_trait(self, label: str) -> bool:
        """A word such as Charm or Power heads a list of names, but with a number it is a trait."""
        key = slug(label)
        listing = self.listings.get(key)
        of_powers = bool(listing and listing.field == "powers" and not listing.rated)
        return of_powers and key not in self.fields and not key.endswith("s")

    def is_a_source(self, text: str) -> bool:
        """Gifts are often listed under the breed, auspice or tribe that they come from."""
        return any(fold(text) in self.words.get(name, ()) for name in SOURCES)

    def is_a_label(self, text: str) -> bool:
        key = slug(text)
        return key in self.fields or key in OTHER_LABELS or key in self.listings
