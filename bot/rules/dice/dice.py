"""Each kind of die knows how it is thrown, how it is shown, and how likely each result is."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, quoted, series, signed
from bot.rules.dice.icons import MOST_ICONS, Icon

V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)


class Face(NamedTuple):
    die: str
    value: int
    entered: bool = False


class Shape(NamedTuple):
    """A shape is one physical die. `words` names its faces, if they are not numbers."""

    name: str
    sides: int
    words: tuple[str, ...] = ()
    cosmetic: bool = False  # It decides nothing, so it never takes an entered face.

    def read(self, token: str) -> int:
        if self.words:
            if token not in self.words:
                raise Refusal(f"A {self.name} is {series(self.words)}, not {quoted(token)}.")
            return self.words.index(token) + 1
        # A d10 is printed 0 to 9, and percentile dice show 100 as 00.
        if (self.sides, token) in ((10, "0"), (100, "00")):
            return self.sides
        if not re.fullmatch(r"[0-9]{1,6}", token) or not 1 <= int(token) <= self.sides:
            raise Refusal(f"A {self.name} shows 1 to {self.sides}, not {quoted(token)}.")
        return int(token)


def d(sides: int) -> Shape:
    return Shape(f"d{sides}", sides)


ROCK_PAPER_SCISSORS = Shape("throw", 3, ("win", "tie", "lose"))

Draw = Callable[[Shape], Face]


class Die(Protocol[V_co]):
    """A die is any way of throwing dice that gives one value."""

    def throw(self, draw: Draw) -> V_co: ...

    def show(self, faces: Sequence[Face]) -> str: ...


class Weighed(Protocol[V]):
    """A die needs this method for /odds to work out its chances."""

    def weights(self) -> Mapping[V, int]:
        """Return how likely each value is, relative to the others."""
        ...


def convolve(*parts: tuple[Mapping[int, int], int]) -> Counter[int]:
    """Work out the weights of a sum, from each kind of part's weights and how many there are."""
    # That is a product of polynomials: taken as big integers, with a wide digit for each weight.
    width = sum(count * sum(weights.values()).bit_length() for weights, count in parts) + 1
    product, lowest, highest = 1, 0, 0
    for weights, count in parts:
        low = min(weights)
        product *= sum(w << (value - low) * width for value, w in weights.items()) ** count
        lowest, highest = lowest + low * count, highest + max(weights) * count
    digit = (1 << width) - 1
    return Counter({lowest + n: product >> n * width & digit for n in range(highest - lowest + 1)})


@dataclass(frozen=True)
class Sum:
    """A sum adds up dice of one size and a constant, as in 3d6 or 1d6+1."""

    dice: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Sum":
        written = fold(text).replace(" ", "")
        match = re.fullmatch(r"([1-9]?)d([2-9]|1[0-9]|20)([+-][0-9]{1,2})?", written)
        if not match:
            raise ValueError(f"write dice like 1d6 or 2d6+1, up to 9d20, not {quoted(text)}.")
        return cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))

    def __str__(self) -> str:
        plus = signed(self.plus) if self.plus else ""
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{plus}"

    @property
    def lowest(self) -> int:
        return self.dice + self.plus

    @property
    def highest(self) -> int:
        return self.dice * self.sides + self.plus

    def throw(self, draw: Draw) -> int:
        return sum(draw(d(self.sides)).value for _ in range(self.dice)) + self.plus

    def show(self, faces: Sequence[Face]) -> str:
        values = [face.value for face in faces]
        if self.dice == 1 and not self.plus:
            return f"{self} {values[0]}"
        return f"{self} ({', '.join(map(str, values))}) = {sum(values) + self.plus}"

    def weights(self) -> Mapping[int, int]:
        faces = dict.fromkeys(range(1, self.sides + 1), 1)
        return {total + self.plus: w for total, w in convolve((faces, self.dice)).items()}


@dataclass(frozen=True)
class Reroll(Generic[V]):
    """This repeats an earlier throw, and rolls again only the faces at the `chosen` positions."""

    die: Die[V]
    earlier: tuple[Face, ...]
    chosen: frozenset[int]

    def throw(self, draw: Draw) -> V:
        return self.die.throw(self._keeping_the_rest(draw))

    def show(self, faces: Sequence[Face]) -> str:
        return self.die.show(self._standing(faces))

    def icons(self, faces: Sequence[Face]) -> Sequence[Icon]:
        return icons_of(self.die, self._standing(faces))

    def _standing(self, faces: Sequence[Face]) -> list[Face]:
        new = iter(faces)
        draw, standing = self._keeping_the_rest(lambda _: next(new)), []

        def noted(shape: Shape) -> Face:
            standing.append(draw(shape))
            return standing[-1]

        self.die.throw(noted)
        return standing

    def _keeping_the_rest(self, draw: Draw) -> Draw:
        kept = (None if at in self.chosen else face for at, face in enumerate(self.earlier))
        return lambda shape: next(kept, None) or draw(shape)


def icons_of(die: object, faces: Sequence[Face]) -> tuple[Icon, ...]:
    """Only pools of d10s have an `icons` method, and a large pool keeps its figures."""
    icons = tuple(drawn(faces)) if (drawn := getattr(die, "icons", None)) else ()
    return icons if len(icons) <= MOST_ICONS else ()


D6, D10, D20, D100 = Sum(1, 6), Sum(1, 10), Sum(1, 20), Sum(1, 100)
