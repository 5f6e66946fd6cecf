"""Where a rule's dice come from: chance, the table, the log or the GM's word."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from bot.rules.dice import Die, Face, Shape
from bot.rules.scale import Scale
from bot.rules.words import fold

V = TypeVar("V")
T = TypeVar("T")

Chance = Callable[[int], int]
"""Gives a fair face, from 1 up, for a die with this many sides."""


@dataclass(frozen=True)
class Reading(Generic[V, T]):
    value: V
    outcome: T
    natural: T  # what the faces meant, before any override
    faces: tuple[Face, ...] = ()
    forced: bool = False


class Dice(Protocol):
    """Each roll comes with a `judge` that turns its value into an outcome."""

    def check(
        self, key: str, die: Die[V], judge: Callable[[V], T], scale: Scale[T], *, aside: bool
    ) -> Reading[V, T]: ...


class Roller:
    """Dice for play and for overrides.

    A check takes its logged faces if it has any, then faces entered by hand, then chance.
    """

    def __init__(
        self,
        chance: Chance,
        entered: str = "",
        *,
        logged: Mapping[str, Sequence[Face]] | None = None,
        forced: Mapping[str, str] | None = None,
        entered_from: str | None = None,
    ) -> None:
        self.unused = deque(re.findall(r"[^\s,;+]+", fold(entered)) if entered else ())
        self.rolled: list[Face] = []  # by chance, just now
        self._chance = chance
        self._logged = logged or {}
        self._forced = forced or {}
        self._entered_from = entered_from

    def check(
        self, key: str, die: Die[V], judge: Callable[[V], T], scale: Scale[T], *, aside: bool
    ) -> Reading[V, T]:
        if key == self._entered_from:
            self._entered_from, aside = None, False
        takes_entered = self._entered_from is None and not aside
        logged = deque(self._logged.get(key, ()))
        faces: list[Face] = []

        def draw(shape: Shape) -> Face:
            if logged and logged[0].die == shape.name:
                face = logged.popleft()
            elif self.unused and takes_entered and not shape.cosmetic:
                face = Face(shape.name, shape.read(self.unused.popleft()), entered=True)
            else:
                face = Face(shape.name, self._chance(shape.sides))
                self.rolled += [] if shape.cosmetic else [face]
            faces.append(face)
            return face

        value = die.throw(draw)
        natural = judge(value)
        forced = key in self._forced
        outcome = scale.read(self._forced[key]) if forced else natural
        return Reading(value, outcome, natural, tuple(faces), forced)
