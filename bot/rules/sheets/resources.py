"""Resources and tracks are the numbers on a sheet that go up and down in play."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.rules.base.model import Frozen

MOST_ON_A_TRACK, MOST_IN_A_POOL = 9_999, 999


@dataclass(frozen=True)
class Resource:
    """A resource is points that are spent and regained. The sheet has `field` and `field_max`."""

    field: str
    label: str
    overflows: bool = False  # It may go over its maximum.
    most_is_called: str = "Full"

    @property
    def max_field(self) -> str:
        return f"{self.field}_max"

    @property
    def bought_as(self) -> str:
        """XP raises only the maximum, so that is spelt out only if the game has a word for it."""
        has_a_word = self.most_is_called != Resource.most_is_called
        return f"{self.most_is_called} {self.label}" if has_a_word else self.label

    def current(self, sheet: Frozen) -> int | None:
        """Return the points left, or None if this sheet does not use the resource."""
        points: int | None = getattr(sheet, self.field)
        return points

    def maximum(self, sheet: Frozen) -> int | None:
        points: int | None = getattr(sheet, self.max_field)
        return points

    def with_points(self, sheet: Frozen, points: int) -> dict[str, Any]:
        """Return the new value of the field that keeps the points."""
        return {self.field: points}

    def damage(self, sheet: Frozen, kind: str) -> int:
        return (self.maximum(sheet) or 0) - (self.current(sheet) or 0)


@dataclass(frozen=True)
class OwnPool(Resource):
    """This is a pool that the player made up, such as Magic Points. `field` is its name."""

    def current(self, sheet: Any) -> int | None:
        most = self.maximum(sheet)
        return most and most - sheet.own_pools_spent.get(self.field, 0)

    def maximum(self, sheet: Any) -> int | None:
        most: int | None = sheet.own_pools.get(self.field)
        return most

    def with_points(self, sheet: Any, points: int) -> dict[str, Any]:
        spent = sheet.own_pools_spent | {self.field: sheet.own_pools[self.field] - points}
        return {"own_pools_spent": {name: each for name, each in spent.items() if each}}


@dataclass(frozen=True)
class Track:
    """A track builds up, as damage does. The sheet has a field for each kind, lightest first."""

    kinds: tuple[str, ...]

    def level(self, sheet: Frozen, kind: str) -> int:
        levels: int = getattr(sheet, kind)
        return levels

    def total(self, sheet: Frozen) -> int:
        return sum(self.level(sheet, kind) for kind in self.kinds)

    def damage(self, sheet: Frozen, kind: str) -> int:
        return self.level(sheet, kind) if kind in self.kinds else self.total(sheet)

    def hurt(self, sheet: Frozen, amount: int, kind: str) -> dict[str, int]:
        """Return the new value of the field that the damage goes to."""
        return {kind: min(MOST_ON_A_TRACK, self.level(sheet, kind) + amount)}

    def mended(self, sheet: Frozen, amount: int, kinds: Iterable[str]) -> dict[str, int]:
        """Return the new value of each field, after healing the kinds in order."""
        levels = {}
        for kind in kinds:
            healed = min(amount, self.level(sheet, kind))
            levels[kind] = self.level(sheet, kind) - healed
            amount -= healed
        return levels


@dataclass(frozen=True)
class Figure:
    """A figure is a number, such as armour, that a system can ask of any fighter."""

    field: str
    about: str
    most: int = 99


ATTACK_FIGURE = Figure("attack", "ATTACK, DX or dice pool")
