"""A live-action Garou's sheet counts Traits, which are bid and spent in play."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from pydantic import Field

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Tally, rating_field
from bot.rules.base.spans import Span
from bot.rules.base.text import count, numeral, those_true
from bot.rules.common.named_pools import split_difficulty
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.sheets.display import Boxes, Row, Section
from bot.rules.sheets.effects import Timer
from bot.rules.sheets.resources import MOST_ON_A_TRACK, Resource, Track
from bot.rules.systems.garou.pools import IGNORING_WOUNDS, MOST_TRAITS, Garou
from bot.rules.systems.larp.commands import StaticTest

DAMAGE = Track(("damage",))
URGE_USED = Track(("urge_used",))
IN_CONTROL = Timer("control", "In control", "The Beast takes over again.")
DERANGEMENT = Timer("derangement", "Derangement suppressed", until=Span.SCENE, in_rounds=False)
TRAITS = {name: Resource(name, name.title()) for name in ("physical", "social", "mental")}
# These are the last levels of a health track. Any before them are Healthy.
WOUND_LEVELS = (*["Bruised"] * 3, *["Wounded"] * 2, "Incapacitated")
USUAL_HEALTH = 8


def _traits(about: str) -> Any:
    return rating_field(about, 0, MOST_TRAITS, (0, 20), default=None)


class Larp(Garou, SheetWithTests):
    system: ClassVar = "larp"
    spendable: ClassVar = (*Garou.spendable, *TRAITS.values())
    tracks: ClassVar = (DAMAGE, URGE_USED)
    wounds_go_to: ClassVar = (DAMAGE,)
    timers: ClassVar = (IN_CONTROL, IGNORING_WOUNDS, DERANGEMENT)
    changed_in_play: ClassVar = ("form", "stuck", "frenzy", "abilities_used")
    rolled_fields: ClassVar = (*TRAITS, "willpower", "gnosis", "rage", "primal_urge")
    sizes: ClassVar = ("health_levels",)
    silver: int = rating_field("Gnosis lost to the silver you carry", 0, 30, (0, 5), default=0)
    damage: int = rating_field("Damage taken", 0, MOST_ON_A_TRACK, (0, 30), default=0)
    # A sheet from before there was a track has none, so its old tally cannot put it down.
    health_levels: int | None = rating_field(
        "Health levels; none keeps only a tally", 1, 30, (3, 15), default=None
    )
    physical: int | None = _traits("Physical Traits")
    physical_max: int | None = _traits("Permanent Physical Traits")
    social: int | None = _traits("Social Traits")
    social_max: int | None = _traits("Permanent Social Traits")
    mental: int | None = _traits("Mental Traits")
    mental_max: int | None = _traits("Permanent Mental Traits")

    frenzy: bool = False
    urge_used: Tally = 0
    abilities_used: dict[str, Tally] = Field(default_factory=dict)

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return super().defaults(given) | {"health_levels": USUAL_HEALTH}

    def is_ability(self, key: str) -> bool:
        return key == "primal_urge" or key in self.own_traits

    def levels_left(self, ability: str) -> int:
        if ability == "primal_urge":
            return self.urge_left
        return max(0, self.own_traits.get(ability, 0) - self.abilities_used.get(ability, 0))

    def rating(self, key: str) -> int:
        """A test pits current Traits against its difficulty."""
        now = {each.field: each.current(self) or 0 for each in self.every_resource}
        now["gnosis"] = self.usable_gnosis
        return now[key] if key in now else super().rating(key)

    def read_test(self, text: str) -> StaticTest | None:
        """Read `athletics`, `willpower vs 6` or `mental + investigation vs 8`."""
        names, difficulty = split_difficulty(text)
        if not (terms := self.names_added_in(names)):
            return None
        ability, *more = [key for key in terms.traits if self.is_ability(key)] or [""]
        traits, *others = [key for key in terms.traits if not self.is_ability(key)] or [""]
        if more or others:
            raise Refusal("A test takes one kind of Trait and one Ability: mental + lore vs 7.")
        return StaticTest(
            traits=traits, ability=ability, modifier=terms.number, difficulty=difficulty
        )

    @property
    def standing(self) -> bool:
        return self.health_levels is None or self.damage < self.health_levels

    @property
    def down(self) -> str | None:
        return None if self.standing else "incapacitated"

    def health_level_names(self) -> list[str]:
        size = self.health_levels or 0
        return [*["Healthy"] * size, *WOUND_LEVELS][len(WOUND_LEVELS) :]

    def boxes(self) -> list[Boxes]:
        if not (size := self.health_levels):
            return []
        levels = self.health_level_names()
        filled = min(self.damage, size)
        return [Boxes("Health", size, (filled,), levels[filled - 1] if filled else "")]

    def trait_sections(self) -> Iterator[Section]:
        rows = [
            Row(
                f"{name} {numeral(levels)}",
                note=f"{self.levels_left(name)} left" if name in self.abilities_used else "",
            )
            for name, levels in self.own_traits.items()
        ]
        yield Section("Abilities", rows)

    @property
    def usable_gnosis(self) -> int:
        return max(0, self.gnosis - self.silver)

    @property
    def place_in_order(self) -> int:
        return self.physical_max or 0

    @property
    def urge_left(self) -> int:
        return max(0, self.primal_urge - self.urge_used)

    @property
    def curse(self) -> str:
        if not self.rage:
            return "The Curse: none, with no Rage"
        down = count(self.rage, "Social Trait")
        return f"The Curse: down {down} with mortals, except for Intimidation"

    @property
    def out_of_control(self) -> bool:
        return self.frenzy

    def states(self) -> list[str]:
        frenzy = "in frenzy, in control this round" if self.under(IN_CONTROL) else "in frenzy"
        held = {
            frenzy: self.frenzy,
            "suggestible": not self.willpower,
            "will frenzy at any provocation": self.rage and not (self.willpower or self.frenzy),
            "derangement suppressed": self.under(DERANGEMENT),
            "incapacitated": not self.standing,
        }
        return [*super().states(), *those_true(held)]

    def in_force(self) -> list[str]:
        held = {
            f"{self.usable_gnosis} Gnosis usable under silver": self.silver,
            f"{self.damage} damage": self.damage,
        }
        return those_true(held)

    def details(self) -> list[str]:
        urge = f"Primal Urge {self.primal_urge}, with {self.urge_left} left this session"
        return [*super().details(), urge, self.curse]
