"""This module holds a live-action Garou's sheet."""

from typing import Any, ClassVar

from bot.rules.base.fields import Tally, rating_field
from bot.rules.base.spans import Span
from bot.rules.base.text import count, those_true
from bot.rules.sheets.effects import Timer
from bot.rules.sheets.resources import MOST_ON_A_TRACK, Resource, Track
from bot.rules.systems.garou.pools import IGNORING_WOUNDS, MOST_TRAITS, Garou

DAMAGE = Track(("damage",))
URGE_USED = Track(("urge_used",))
IN_CONTROL = Timer("control", "In control", "The Beast takes over again.")
DERANGEMENT = Timer("derangement", "Derangement suppressed", until=Span.SCENE, in_rounds=False)
TRAITS = {name: Resource(name, name.title()) for name in ("physical", "social", "mental")}


def _traits(about: str) -> Any:
    return rating_field(about, 0, MOST_TRAITS, (0, 20), default=None)


class Larp(Garou):
    system: ClassVar = "larp"
    spendable: ClassVar = (*Garou.spendable, *TRAITS.values())
    tracks: ClassVar = (DAMAGE, URGE_USED)
    wounds_go_to: ClassVar = (DAMAGE,)
    timers: ClassVar = (IN_CONTROL, IGNORING_WOUNDS, DERANGEMENT)
    changed_in_play: ClassVar = ("form", "stuck", "frenzy")
    silver: int = rating_field("Gnosis lost to the silver you carry", 0, 30, (0, 5), default=0)
    damage: int = rating_field("Damage taken", 0, MOST_ON_A_TRACK, (0, 30), default=0)
    physical: int | None = _traits("Physical Traits")
    physical_max: int | None = _traits("Permanent Physical Traits")
    social: int | None = _traits("Social Traits")
    social_max: int | None = _traits("Permanent Social Traits")
    mental: int | None = _traits("Mental Traits")
    mental_max: int | None = _traits("Permanent Mental Traits")

    frenzy: bool = False
    urge_used: Tally = 0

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
