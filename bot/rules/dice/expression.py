"""An expression is one typed roll: arithmetic on handfuls of dice, and perhaps a target."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import numeral
from bot.rules.dice.dice import Draw, Face, Shape
from bot.rules.dice.handful import MAX_DICE, Condition, Handful

MAX_RESULT = 999_999_999
MAX_SHOWN = 100

_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "/": operator.floordiv}
_NEEDING = {">=": "at least", "<=": "at most", ">": "over", "<": "under", "=": "exactly"}


@dataclass(frozen=True)
class Chain:
    """These operations have the same precedence, and are worked from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]


@dataclass(frozen=True)
class Bracketed:
    inner: "Term"


@dataclass(frozen=True)
class Negated:
    inner: "Term"


@dataclass(frozen=True)
class Rating:
    """A rating is a number that was typed as its name on a sheet."""

    label: str
    value: int


Term = int | Rating | Handful | Chain | Bracketed | Negated


def handfuls_in(term: Term) -> list[Handful]:
    match term:
        case int() | Rating():
            return []
        case Handful():
            return [term]
        case Chain(first, rest):
            parts = (first, *(part for _, part in rest))
            return [handful for part in parts for handful in handfuls_in(part)]
        case _:
            return handfuls_in(term.inner)


def with_handfuls(term: Term, change: Callable[[Handful], Handful]) -> Term:
    match term:
        case int() | Rating():
            return term
        case Handful():
            return change(term)
        case Chain(first, rest):
            changed = tuple((sign, with_handfuls(part, change)) for sign, part in rest)
            return Chain(with_handfuls(first, change), changed)
        case _:
            return replace(term, inner=with_handfuls(term.inner, change))


class Target(NamedTuple):
    compare: str
    term: Term


class Worked(NamedTuple):
    value: int
    text: str


@dataclass(frozen=True)
class Expression:
    """A roll's value is its total or, with a target, 1 for success and 0 for failure."""

    term: Term
    target: Target | None = None
    # The limits cover a whole command, and these are this roll's share of them.
    most_dice: int = MAX_DICE
    most_shown: int = MAX_SHOWN

    @property
    def handfuls(self) -> list[Handful]:
        return handfuls_in(self.term) + (handfuls_in(self.target.term) if self.target else [])

    @property
    def counts_successes(self) -> bool:
        return all(handful.success for handful in self.handfuls)

    def throw(self, draw: Draw) -> int:
        return self._work(draw).value

    def show(self, faces: Sequence[Face]) -> str:
        again = iter(faces)
        return self._work(lambda _: next(again)).text

    def _work(self, draw: Draw) -> Worked:
        throw = _Throw(draw, self.most_dice, self.most_shown)
        total = throw.work(self.term)
        if not self.target:
            return total
        compare, term = self.target
        target = throw.work(term)
        needed = target.text if isinstance(term, int | Rating) else _with_value(target)
        passed = Condition(compare, target.value).met_by(total.value)
        return Worked(int(passed), f"{_with_value(total)}, needing {_NEEDING[compare]} {needed}")


def _with_value(worked: Worked) -> str:
    return f"{worked.text} = {numeral(worked.value)}"


@dataclass
class _Throw:
    """Dice are drawn in the order that they were typed, which is the order that the log keeps."""

    source: Draw
    dice_left: int
    room: int

    def work(self, term: Term) -> Worked:
        match term:
            case int():
                return Worked(term, str(term))
            case Rating(label, value):
                return Worked(value, f"{numeral(value)} ({label})")
            case Handful():
                dice = term.throw(self._draw)
                text = term.show(dice, self.room)
                self.room = max(0, self.room - len(dice))
                return Worked(term.total(dice), text)
            case Bracketed(inner):
                value, text = self.work(inner)
                return Worked(value, f"({text})")
            case Negated(inner):
                value, text = self.work(inner)
                return Worked(-value, f"− {text}")
            case Chain(first, rest):
                worked = self.work(first)
                for sign, part in rest:
                    worked = _combined(worked, sign, self.work(part))
                return worked

    def _draw(self, shape: Shape) -> Face:
        if not self.dice_left:
            raise Refusal(
                f"That exploded or rerolled past the limit of {MAX_DICE:,} dice. Roll fewer."
            )
        self.dice_left -= 1
        return self.source(shape)


def _combined(left: Worked, sign: str, right: Worked) -> Worked:
    if sign == "/" and not right.value:
        raise Refusal("That roll came to a division by zero.")
    value = _OPERATIONS[sign](left.value, right.value)
    if abs(value) > MAX_RESULT:
        raise Refusal(f"A roll, and each step of it, can come to at most {MAX_RESULT:,}.")
    return Worked(value, f"{left.text} {sign} {right.text}")
