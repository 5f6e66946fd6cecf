"""A belonging is a named thing on a sheet: a power, a weapon or armour."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import AfterValidator

from bot.rules.base.errors import Refusal, checked_name, from_options, validated
from bot.rules.base.fields import text_field
from bot.rules.base.model import Frozen, Word
from bot.rules.base.text import NAME_LIMIT, fold, quoted, series, slug, tidy

MOST_POWERS, MOST_GEAR = 100, 50
_WEAPON_FIGURES = {"damage", "difficulty", "kind", "silver"}

Line = Annotated[str, AfterValidator(tidy)]


class Belonging(Frozen):
    """Each field with a description is both a command's option and a figure in a stat block."""

    name: Annotated[str, AfterValidator(checked_name)] = text_field("Its name", NAME_LIMIT)

    @classmethod
    def made(cls, given: Mapping[str, Any]) -> Self:
        return validated(cls, given)

    def figures(self) -> dict[str, Any]:
        """Return the fields that differ from what the name alone would give."""
        plain = self.made({"name": self.name}).model_dump(mode="json")
        return {k: v for k, v in self.model_dump(mode="json").items() if v != plain[k]}

    def summary(self) -> str:
        return ""


G = TypeVar("G", bound=Belonging)


class Listing(NamedTuple):
    """This says which field of the sheet takes the names under a stat block's heading."""

    field: str
    model: type[Belonging]
    kind: str = ""
    rated: str = ""  # A number alone after the heading sets this figure.


class PowerKind(Word):
    GIFT = "gift"
    CHARM = "charm"
    SPELL = "spell"
    POWER = "power"
    RITE = "rite"
    FETISH = "fetish"
    ADVANTAGE = "advantage"
    MERIT = "merit"
    FLAW = "flaw"
    TOTEM = "totem"
    ROLL = "roll"

    @property
    def heading(self) -> str:
        irregular = {"fetish": "Fetishes", "totem": "Pack totem", "roll": "Saved rolls"}
        return irregular.get(self, f"{self.label}s")

    @property
    def is_innate(self) -> bool:
        """A character simply has one of these, and does not usually use it."""
        return self in (PowerKind.ADVANTAGE, PowerKind.MERIT, PowerKind.FLAW, PowerKind.TOTEM)


def gear_listings(model: type[Belonging], armour: str) -> dict[str, Listing]:
    listed = dict.fromkeys(("Gear", "Equipment", "Weapon", "Weapons"), Listing("gear", model))
    return listed | dict.fromkeys(("Armour", "Armor"), Listing("gear", model, rated=armour))


def gear_from(
    model: type[G],
    given: Mapping[str, Any],
    listed: Mapping[str, Belonging],
    abilities: Iterable[str],
) -> G:
    """Make a piece of gear. If its name or last word is listed, it starts with those figures."""
    if unknown := given.keys() - model.model_fields.keys():
        raise Refusal(f"{quoted(min(unknown))} is not a known figure.")
    name = str(given.get("name", ""))
    same = listed.get(slug(name)) or listed.get(slug(name.partition(": ")[0]))
    figures = {**given, "name": same.name} if same else dict(given)
    *before, noun = fold(name).split() or [""]
    if like := same or listed.get(slug(noun)):  # A hunting rifle is a rifle.
        figures = like.model_dump(exclude_defaults=True) | figures
        figures.setdefault("silver", "silver" in before)
    elif figures.keys() & _WEAPON_FIGURES and not figures.get("ability"):
        raise Refusal(f"Give {quoted(name)} an ability: {series(abilities)}.")
    return from_options(model, {k: v for k, v in figures.items() if v is not None}, "gear")
