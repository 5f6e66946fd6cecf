"""A handful is dice of one kind thrown together, with modifiers: 4d6kh3, or 5d10 t8 f1."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import numeral
from bot.rules.dice.dice import Draw, Shape, d

MAX_DICE = 1_000
MAX_SIDES = 10_000
# A Fate die is logged as a d3, since the tally of faces reads the sides from the name.
FATE = Shape("d3", 3, ("-1", "0", "1"))

_COMPARE = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Condition(NamedTuple):
    compare: str
    target: int

    def __str__(self) -> str:
        return f"{self.compare}{self.target}"

    def met_by(self, value: int) -> bool:
        return bool(_COMPARE[self.compare](value, self.target))


class Selection(NamedTuple):
    how: str  # This is kh, kl, dh or dl.
    amount: int


class Rerolling(NamedTuple):
    when: Condition
    once: bool


class Landed(NamedTuple):
    value: int
    rerolled: bool


@dataclass(frozen=True)
class Handful:
    count: int
    sides: int
    fate: bool = False
    reroll: Rerolling | None = None
    explodes_from: int | None = None
    select: Selection | None = None
    success: Condition | None = None
    failure: Condition | None = None

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        if self.explodes_from is not None:
            text += "!" if self.explodes_from == self.sides else f"ie{self.explodes_from}"
        if self.reroll:
            text += f"{'ro' if self.reroll.once else 'rr'}{self.reroll.when}"
        if self.select:
            text += f"{self.select.how}{self.select.amount}"
        return f"{text}{self.success or ''}{f'f{self.failure}' if self.failure else ''}"

    @property
    def shape(self) -> Shape:
        return FATE if self.fate else d(self.sides)

    @property
    def gives_one_face(self) -> bool:
        if self.select and "k" in self.select.how:
            return self.select.amount == 1
        dropped = self.select.amount if self.select else 0
        return self.explodes_from is None and self.count - dropped == 1

    def has_face(self, number: int) -> bool:
        return 1 <= number <= self.sides

    def with_advantage(self, keep: str) -> "Handful":
        if self.count != 1 or self.select or self.explodes_from is not None:
            raise Refusal(f"adv and dis need one plain die, not {self}. Try 3d6kh2 or 3d6kl2.")
        return replace(self, count=2, select=Selection(keep, 1))

    def refuse_if_unsound(self) -> None:
        if not 1 <= self.count <= MAX_DICE:
            raise Refusal(f"A roll can have from 1 to {MAX_DICE:,} dice.")
        if not 1 <= self.sides <= MAX_SIDES:
            raise Refusal(f"A die can have from 1 to {MAX_SIDES:,} sides.")
        if self.fate and (self.reroll or self.success or self.explodes_from is not None):
            raise Refusal("Fate dice can be kept or dropped, and take no other modifier.")
        for_ever = f"for ever, and the limit is {MAX_DICE:,} dice."
        if self.explodes_from is not None and self.explodes_from <= 1:
            raise Refusal(f"A {self.shape.name} would explode {for_ever}")
        if self.reroll and not self.reroll.once:
            when = self.reroll.when
            if when.met_by(1) and when.met_by(self.sides):
                raise Refusal(f"A {self.shape.name} would be rerolled {for_ever}")
        if self.select and self.select.amount > self.count:
            raise Refusal(f"You cannot keep or drop {self.select.amount} of {self.count} dice.")
        if self.failure and not self.success:
            raise Refusal("f takes failures from successes, so it needs a target: 5d10 t8 f1.")
        targets = [each.target for each in (self.success, self.failure) if each]
        for face in (*targets, self.explodes_from):
            if face is not None and not self.has_face(face):
                raise Refusal(f"A {self.shape.name} shows 1 to {self.sides}, never {face}.")

    def throw(self, draw: Draw) -> list[Landed]:
        def one() -> int:
            value = draw(self.shape).value
            return int(FATE.words[value - 1]) if self.fate else value

        dice: list[Landed] = []
        left = self.count
        while left:
            value = one()
            while self.reroll and self.reroll.when.met_by(value):
                dice.append(Landed(value, rerolled=True))
                value = one()
                if self.reroll.once:
                    break
            dice.append(Landed(value, rerolled=False))
            if self.explodes_from is None or value < self.explodes_from:
                left -= 1
        return dice

    def total(self, dice: Sequence[Landed]) -> int:
        return sum(self._worth(dice[at].value) for at in self._kept(dice))

    def show(self, dice: Sequence[Landed], room: int) -> str:
        kept = self._kept(dice)
        shown = [self._show_die(die, at in kept) for at, die in enumerate(dice[:room])]
        more = [f"{len(dice) - room} more"] if len(dice) > room else []
        return f"{self} ({', '.join(shown + more)})"

    def _show_die(self, die: Landed, kept: bool) -> str:
        if not kept:
            return f"{numeral(die.value)} {'rerolled' if die.rerolled else 'dropped'}"
        mark = {1: "✓", 0: "", -1: "✗"}[self._worth(die.value)] if self.success else ""
        return f"{numeral(die.value)}{mark}"

    def _kept(self, dice: Sequence[Landed]) -> set[int]:
        """Return the positions of the dice that count."""
        standing = [at for at, die in enumerate(dice) if not die.rerolled]
        if not self.select:
            return set(standing)
        how, amount = self.select
        standing.sort(key=lambda at: dice[at].value, reverse="h" in how)
        return set(standing[:amount] if "k" in how else standing[amount:])

    def _worth(self, value: int) -> int:
        if not self.success:
            return value
        failed = self.failure is not None and self.failure.met_by(value)
        return self.success.met_by(value) - failed
