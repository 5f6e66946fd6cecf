"""A werewolf has an auspice, breed, form and tribe, and some starting figures follow."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import model_validator

from bot.rules.base.errors import Missing, Refusal, pick
from bot.rules.base.fields import text_field
from bot.rules.base.model import Word
from bot.rules.base.text import NAME_LIMIT, fold, near_matches, series, slug
from bot.rules.engine.context import RuleContext
from bot.rules.engine.situation import Phase
from bot.rules.sheets.belongings import Line
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.orders import Order


class Auspice(Word):
    RAGABASH = "ragabash"
    THEURGE = "theurge"
    PHILODOX = "philodox"
    GALLIARD = "galliard"
    AHROUN = "ahroun"

    @property
    def moon(self) -> Phase:
        return list(Phase)[self.base_rage - 1]

    @property
    def base_rage(self) -> int:
        return list(Auspice).index(self) + 1


class Form(Word):
    HOMID = "homid"
    GLABRO = "glabro"
    CRINOS = "crinos"
    HISPO = "hispo"
    LUPUS = "lupus"


class Breed(Word):
    HOMID = "homid"
    METIS = "metis"
    LUPUS = "lupus"

    @property
    def form(self) -> Form:
        return Form.CRINOS if self is Breed.METIS else Form(self.value)

    @property
    def base_gnosis(self) -> int:
        return {Breed.HOMID: 1, Breed.METIS: 3, Breed.LUPUS: 5}[self]


class FrenzyKind(Word):
    BERSERK = "berserk"
    FOX = "fox"


FRENZY_ORDERS = tuple(Order(kind.value, kind.label) for kind in FrenzyKind)


TRIBES = (
    "Black Furies",
    "Bone Gnawers",
    "Children of Gaia",
    "Fianna",
    "Get of Fenris",
    "Glass Walkers",
    "Red Talons",
    "Shadow Lords",
    "Silent Striders",
    "Silver Fangs",
    "Stargazers",
    "Uktena",
    "Wendigo",
)

_MEMBERS = {"blackfury": "Black Furies", "childofgaia": "Children of Gaia"}

TRIGGERS = {
    "moon": "the moon",
    "embarrassment": "embarrassed",
    "humiliation": "humiliated",
    "emotion": "strong emotion",
    "taunt": "taunted",
    "wronged": "wronged",
    "blunder": "a blunder",
    "confrontation": "a confrontation",
    "combat": "combat",
    "stress": "stress",
}


def tribe_meant(typed: str) -> str | None:
    """Find one of the thirteen tribes, even from "The Bone Gnawers" or "Bone Knawer"."""
    known = {slug(tribe): tribe for tribe in TRIBES} | _MEMBERS
    name = slug(re.sub(r"^the ", "", fold(typed)))
    begun = (tribe for key, tribe in known.items() if name.startswith(key.removesuffix("s")))
    return next(begun, None) or next((known[k] for k in near_matches(name, known, 1, 0.8)), None)


def base_willpower(tribe: str) -> int:
    steadfast = ("Bone Gnawers", "Children of Gaia", "Stargazers", "Wendigo")
    return 4 if tribe_meant(tribe) in steadfast else 3


_NO_AUSPICE = f"auspice is missing. A Garou needs one: {series(Auspice)}."


class Werewolf(FullSheet):
    only_words: ClassVar[tuple[str, ...]] = (*FullSheet.only_words, "pack")

    auspice: Auspice | None = text_field("The moon you were born under", None, default=None)
    breed: Breed = text_field("What you were born as", None, default=Breed.HOMID)
    form: Form = text_field("The form you are in", None)
    pack: Line = text_field("Your pack's name", NAME_LIMIT, default="")

    @model_validator(mode="after")
    def _has_an_auspice(self) -> Self:
        if self.is_garou and not self.auspice:
            raise ValueError(_NO_AUSPICE)
        return self

    @property
    def is_garou(self) -> bool:
        return True

    def was_born_under(self, moon: Phase) -> bool:
        return bool(self.auspice and self.auspice.moon is moon)

    @property
    def birth(self) -> list[str]:
        return [self.auspice.label, self.breed.label] if self.auspice else []

    @property
    def pack_name(self) -> str:
        return self.pack

    def background(self) -> dict[str, str]:
        return super().background() | {"Pack": self.pack}

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        if not given.get("auspice"):
            raise Missing(_NO_AUSPICE, "auspice")
        auspice = Auspice(pick(given["auspice"], Auspice.labels(), "auspice"))
        breed = Breed(pick(given.get("breed", Breed.HOMID), Breed.labels(), "breed"))
        return {"breed": breed, "form": breed.form, "rage_max": auspice.base_rage}


def new_form(ctx: RuleContext[Werewolf], name: str) -> Form:
    if (form := Form(name)) is ctx.sheet.form:
        raise Refusal(f"{ctx.name} is already in {form.label}. Choose another form.")
    return form


def titled(title: str, triggers: list[str]) -> str:
    return f"{title} · {', '.join(TRIGGERS[name] for name in triggers)}" if triggers else title
