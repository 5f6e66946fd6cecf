"""The numbers on a sheet that go up and down in play."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.base.model import Frozen

MOST_ON_A_TRACK = 9_999


@dataclass(frozen=True)
class Resource:
    """Points that are spent and regained. The sheet has `field`, and `field_max` beside it."""

    field: str
    label: str
    overflows: bool = False  # may pass its maximum

    @property
    def max_field(self) -> str:
        return f"{self.field}_max"

    def current(self, sheet: Frozen) -> int | None:
        """None on a sheet that does without it."""
        points: int | None = getattr(sheet, self.field)
        return points

    def maximum(self, sheet: Frozen) -> int | None:
        points: int | None = getattr(sheet, self.max_field)
        return points

    def lost(self, sheet: Frozen) -> int:
        return (self.maximum(sheet) or 0) - (self.current(sheet) or 0)


@dataclass(frozen=True)
class Track:
    """What builds up, such as damage. The sheet has a field for each kind, lightest first."""

    kinds: tuple[str, ...]

    def level(self, sheet: Frozen, kind: str) -> int:
        levels: int = getattr(sheet, kind)
        return levels

    def total(self, sheet: Frozen) -> int:
        return sum(self.level(sheet, kind) for kind in self.kinds)

    def hurt(self, sheet: Frozen, amount: int, kind: str) -> dict[str, int]:
        """The fields that change."""
        return {kind: min(MOST_ON_A_TRACK, self.level(sheet, kind) + amount)}

    def mended(self, sheet: Frozen, amount: int, kinds: Iterable[str]) -> dict[str, int]:
        """The fields that change."""
        levels = {}
        for kind in kinds:
            healed = min(amount, self.level(sheet, kind))
            levels[kind] = self.level(sheet, kind) - healed
            amount -= healed
        return levels


@dataclass(frozen=True)
class Figure:
    """A number that a system asks of any fighter, such as their armour. An extra has it typed."""

    field: str
    about: str
    most: int = 99


ATTACK_FIGURE = Figure("attack", "ATTACK, DX or dice pool")
