"""A rule's dice come from chance, the table, the log or the GM's word."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from bot.rules.base.text import fold
from bot.rules.dice.dice import Die, Face, Reroll, Shape
from bot.rules.dice.outcomes import Outcomes

V = TypeVar("V")
T = TypeVar("T")

Chance = Callable[[int], int]
"""A chance function takes a die's number of sides, and gives a fair face from 1 up."""


@dataclass(frozen=True)
class Check(Generic[V, T]):
    """A check is a roll to be made. `judge` turns the die's value into one of `outcomes`."""

    key: str
    die: Die[V]
    judge: Callable[[V], T]
    outcomes: Outcomes[T]
    incidental: bool = False  # No one asked for this roll, so it skips faces entered by hand.


@dataclass(frozen=True)
class Roll(Generic[V, T]):
    """A roll holds the faces and the outcome of a check that was made."""

    check: Check[V, T]
    faces: tuple[Face, ...]  # This is empty when odds are being worked out.
    value: V
    outcome: T
    forced: bool = False  # A GM chose the outcome.

    @property
    def natural(self) -> T:
        """Return the outcome that the faces gave, before any override."""
        return self.check.judge(self.value)

    def again(self, positions: Iterable[int]) -> Reroll[V]:
        """Make a die that throws the faces at these positions again, and keeps the rest."""
        return Reroll(self.check.die, self.faces, frozenset(positions))


class Dice(Protocol):
    def roll(self, check: Check[V, T]) -> Roll[V, T]: ...

    def adjustments(self, key: str) -> Mapping[str, int]:
        """Return the difficulty or modifier that a GM has given the check with this key."""
        ...


def by_die(faces: Iterable[Face]) -> dict[str, list[Face]]:
    sorted_out: dict[str, list[Face]] = {}
    for face in faces:
        sorted_out.setdefault(face.die, []).append(face)
    return sorted_out


class Roller:
    """A roller supplies the dice for play and for overrides.

    A check takes its logged faces if it has any, then faces entered by hand, then chance.
    `logged`, `forced` and `adjusted` are by the check's key, and `forced` holds outcomes' ids.
    """

    def __init__(
        self,
        chance: Chance,
        entered: str = "",
        *,
        logged: Mapping[str, Sequence[Face]] | None = None,
        forced: Mapping[str, str] | None = None,
        adjusted: Mapping[str, Mapping[str, int]] | None = None,
        entered_from: str | None = None,
    ) -> None:
        self.unused = deque(re.findall(r"[^\s,;+]+", fold(entered)) if entered else ())
        # No roll has taken these faces. They stay here even after they are passed on.
        self.spare = tuple(self.unused)
        self.rolled: list[Face] = []  # Chance gave these faces just now.
        self._chance = chance
        self._logged = logged or {}
        self._forced = forced or {}
        self._adjusted = adjusted or {}
        self._entered_from = entered_from

    def adjustments(self, key: str) -> Mapping[str, int]:
        return self._adjusted.get(key, {})

    def roll(self, check: Check[V, T]) -> Roll[V, T]:
        key, incidental = check.key, check.incidental
        if key == self._entered_from:
            self._entered_from, incidental = None, False
        takes_entered = self._entered_from is None and not incidental
        logged = by_die(self._logged.get(key, ()))
        faces: list[Face] = []

        def draw(shape: Shape) -> Face:
            if waiting := logged.get(shape.name):
                face = waiting.pop(0)
            elif self.unused and takes_entered and not shape.cosmetic:
                face = Face(shape.name, shape.read(self.unused.popleft()), entered=True)
                self.spare = tuple(self.unused)
            else:
                face = Face(shape.name, self._chance(shape.sides))
                if not shape.cosmetic:
                    self.rolled.append(face)
            faces.append(face)
            return face

        value = check.die.throw(draw)
        forced = key in self._forced
        outcome = check.outcomes.from_id(self._forced[key]) if forced else check.judge(value)
        return Roll(check, tuple(faces), value, outcome, forced)
