"""A power is a Gift, a spell, a Merit or the like, as it was typed and as it is understood."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from bot.rules.base.errors import check_size
from bot.rules.base.fields import flag_field, number_field, text_field, word_field
from bot.rules.base.model import Word
from bot.rules.base.text import fold, slug, tidy
from bot.rules.sheets.belongings import Belonging, Line, Listing, PowerKind
from bot.rules.sheets.display import Row
from bot.rules.sheets.plans import Plan
from bot.rules.sheets.wording import plan_of

_WORDED = ("cost", "difficulty", "resist", "effect", "lasts", "limit")
FIGURES = (*_WORDED, "pool", "targets", "takes_turn", "gm_part")


class Targets(Word):
    ANYONE = "anyone"
    SELF = "self"
    ANOTHER = "another"
    SEVERAL = "several"
    PACK = "pack"
    PACKMATES = "packmates"

    @property
    def many(self) -> bool:
        return self in (Targets.SEVERAL, Targets.PACK, Targets.PACKMATES)

    @property
    def only_others(self) -> bool:
        return self in (Targets.ANOTHER, Targets.SEVERAL, Targets.PACKMATES)


_TARGETS = {
    "anyone": "You or one other",
    "self": "Only you",
    "another": "One other",
    "several": "Several others",
    "pack": "You and your pack",
    "packmates": "Your pack, but not you",
}


def _number_if_it_is_one(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = tidy(value)
    check_size("A difficulty", len(text), 200)
    return int(text) if text.isdecimal() and len(text) < 4 else text or None


class PowerAsTyped(Belonging):
    cost: Line = text_field("1 gnosis, 1 rage + 1 willpower, or one use", 60, default="")
    pool: Line = text_field("What it rolls: wits + medicine", default="")
    difficulty: Annotated[str | int | None, BeforeValidator(_number_if_it_is_one)] = text_field(
        "7, target's willpower, 5 wild / 7 city, or ask", None, default=None
    )
    effect: Line = text_field(
        "+2 damage claws, -2 difficulty rage, heal 1 per success, knocked down", 300, default=""
    )
    lasts: Line = text_field(
        "always, next roll, 3 rounds, combat, or scene (the default)", 30, default=""
    )
    note: Line = text_field("Shown when it is used", 300, default="")
    kind: PowerKind = word_field(
        "What sort of power it is, such as a Gift or a Merit", PowerKind.labels(), PowerKind.GIFT
    )
    level: int = number_field("Its level", 0, 10, default=0)
    resist: Line = text_field("What the target rolls against it: willpower at 8", default="")
    targets: Targets = word_field("Whom it can be used on", _TARGETS, Targets.ANYONE)
    limit: Line = text_field("once a scene, or once a scene per target", 40, default="")
    takes_turn: bool = flag_field("Using it takes your action in a fight")
    gm_part: Line = text_field("The part of its effect that the GM must run", 200, default="")

    copies: int = number_field("How many you carry, if each has one use", 1, 99, default=1)

    @property
    def has_figures(self) -> bool:
        """A power with none of its own follows the library."""
        fields = PowerAsTyped.model_fields
        return any(getattr(self, name) != fields[name].default for name in FIGURES)

    def summary(self) -> str:
        roll = f"{self.pool} at {self.difficulty}" if self.pool and self.difficulty else self.pool
        effect = f"{self.effect}, {self.lasts}" if self.effect and self.lasts else self.effect
        resisted = self.resist and f"resisted by {self.resist}"
        return "; ".join(filter(None, (self.cost, roll, resisted, effect, self.limit)))

    def row(self) -> Row:
        name = f"{self.name} ({self.level})" if self.level else self.name
        return Row(f"{name} ×{self.copies}" if self.copies > 1 else name, note=self.summary())


class Power(PowerAsTyped):
    plan: Plan = Plan()

    @model_validator(mode="before")
    @classmethod
    def _read_its_wording(cls, values: Any) -> Any:
        """This runs when a power is typed. A stored one comes with its plan."""
        if not isinstance(values, dict) or "plan" in values or not values.keys() & _WORDED:
            return values
        typed = {name: "" if values.get(name) is None else str(values[name]) for name in _WORDED}
        # Anything longer is refused by its own field, so need not be read in full.
        return values | {"plan": plan_of(**{name: text[:300] for name, text in typed.items()})}

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in super().figures().items() if name != "plan"}

    @property
    def is_always_on(self) -> bool:
        """There is nothing to pay or roll, so it is never used."""
        return self.plan.lasts.always and not (self.cost or self.pool)

    @property
    def is_only_a_roll(self) -> bool:
        return self.kind is PowerKind.ROLL and not (self.effect or self.gm_part)

    @property
    def is_usable(self) -> bool:
        passive = self.kind.is_innate and not self.has_figures
        return not (passive or self.is_always_on)

    def with_figures_of(self, entry: "Power") -> Self:
        figures = {name: getattr(entry, name) for name in (*FIGURES, "plan", "kind")}
        return self.replace(
            **figures, level=self.level or entry.level, note=self.note or entry.note
        )


class Entry(Power):
    """An entry is a power in a library."""

    learned_by: Line = text_field("Who learns it: Ahroun; Get of Fenris", 200, default="")
    disputed: bool = flag_field("Its sources disagree, and these are the first one's figures")

    def left_for(self, typed: Mapping[str, Any]) -> Self:
        """Give the figures that fill in around those typed. What is paid for is not always on."""
        paid_for = typed.get("cost") or typed.get("pool")
        return self.replace(lasts="") if paid_for and self.is_always_on else self


@lru_cache(maxsize=1_024)
def library_key(name: str) -> str:
    """Make "Luna's Armour" and "lunas armor" the same."""
    plain = unicodedata.normalize("NFKD", fold(name)).replace("&", " and ")
    plain = re.sub(r"(?<=\w{3})our\b", "or", plain)
    return slug(re.sub(r"\bthe\b", "", re.sub(r"[\u0300-\u036f]", "", plain))) or fold(name)


POWER_LISTINGS = {
    heading: Listing("powers", Power, kind)
    for kind, headings in {
        PowerKind.GIFT: ("Gift", "Gifts"),
        PowerKind.CHARM: ("Charm", "Charms"),
        PowerKind.SPELL: ("Spell", "Spells"),
        PowerKind.POWER: ("Power", "Powers"),
        PowerKind.ADVANTAGE: ("Advantage",),
        PowerKind.MERIT: ("Merit", "Merits"),
        PowerKind.FLAW: ("Flaw", "Flaws"),
        PowerKind.TOTEM: ("Pack totem",),
        PowerKind.RITE: ("Rite", "Rites"),
        PowerKind.FETISH: ("Fetish", "Fetishes", "Talen", "Talens", "Talismans"),
        PowerKind.ROLL: ("Roll", "Rolls"),
    }.items()
    for heading in headings
}
