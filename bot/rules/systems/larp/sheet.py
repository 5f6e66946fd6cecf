"""A live-action Garou's sheet."""

from bot.rules.garou.pools import Garou
from bot.rules.model import Rounds, Tally, figure
from bot.rules.words import count, holding


class Larp(Garou):
    system: str = "larp"
    silver: int = figure("Gnosis lost to the silver you carry", 0, 30, (0, 5), default=0)
    damage: int = figure("Damage taken", 0, 9_999, (0, 30), default=0)

    frenzy: bool = False
    in_control: Rounds = 0
    urge_used: Tally = 0
    derangement_suppressed: bool = False

    @property
    def usable_gnosis(self) -> int:
        return max(0, self.gnosis - self.silver)

    @property
    def urge_left(self) -> int:
        return max(0, self.primal_urge - self.urge_used)

    @property
    def curse(self) -> str:
        if not self.rage:
            return "The Curse: none, with no Rage"
        down = count(self.rage, "Social Trait")
        return f"The Curse: down {down} with mortals, except for Intimidation"

    def states(self) -> list[str]:
        held = {
            "in frenzy" + ", in control this round" * bool(self.in_control): self.frenzy,
            "suggestible": not self.willpower,
            "will frenzy at any provocation": self.rage and not (self.willpower or self.frenzy),
            "derangement suppressed": self.derangement_suppressed,
        }
        return [*super().states(), *holding(held)]

    def in_force(self) -> list[str]:
        held = {
            f"{self.usable_gnosis} Gnosis usable under silver": self.silver,
            f"{self.damage} damage": self.damage,
        }
        return holding(held)

    def details(self) -> list[str]:
        urge = f"Primal Urge {self.primal_urge}, with {self.urge_left} left this session"
        return [*super().details(), urge, self.curse]
