"""What a roll can mean, in words that a GM can type back to override it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from bot.rules.refusal import Refusal
from bot.rules.words import count, figures, fold, quoted, series, slug

T = TypeVar("T")


class Tone(StrEnum):
    GOOD = "good"
    TENSE = "tense"
    BAD = "bad"
    PLAIN = "plain"


class Scale(Protocol[T]):
    def label(self, outcome: T) -> str: ...

    def tone(self, outcome: T) -> Tone: ...

    def read(self, text: str) -> T: ...

    def options(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Named(Generic[T]):
    """A few outcomes, each with its label and tone."""

    outcomes: Mapping[T, tuple[str, Tone]]
    aliases: Mapping[str, T] = field(default_factory=dict)

    def label(self, outcome: T) -> str:
        return self.outcomes[outcome][0]

    def tone(self, outcome: T) -> Tone:
        return self.outcomes[outcome][1]

    def read(self, text: str) -> T:
        known = {**self.aliases, **{slug(self.label(o)): o for o in self.outcomes}}
        if slug(text) not in known:
            raise Refusal(f"That roll cannot be {quoted(text)}. Use {series(self.options())}.")
        return known[slug(text)]

    def options(self) -> tuple[str, ...]:
        return tuple(label for label, _ in self.outcomes.values())


def either(success: str, failure: str, *, failing: Tone = Tone.BAD) -> Named[bool]:
    return Named(
        {True: (success, Tone.GOOD), False: (failure, failing)},
        {"success": True, "win": True, "failure": False, "fail": False, "lose": False},
    )


@dataclass(frozen=True)
class Counted:
    """A number of something, with names for any special values."""

    low: int
    high: int
    unit: str = ""
    plural: str = ""
    special: Mapping[int, tuple[str, Tone]] = field(default_factory=dict)
    usual: Tone = Tone.PLAIN

    def label(self, outcome: int) -> str:
        if outcome in self.special:
            return self.special[outcome][0]
        return count(outcome, self.unit, self.plural) if self.unit else figures(outcome)

    def tone(self, outcome: int) -> Tone:
        return self.special[outcome][1] if outcome in self.special else self.usual

    def read(self, text: str) -> int:
        known = {slug(label): value for value, (label, _) in self.special.items()}
        known |= {slug(self.unit): 1} if self.unit and self.low <= 1 else {}
        if slug(text) in known:
            return known[slug(text)]
        match = re.fullmatch(r"([+-]?[0-9]{1,9})( [a-z]+)?", fold(text))
        if not match or not self.low <= int(match[1]) <= self.high:
            allowed = [f"a number from {figures(self.low)} to {figures(self.high)}"]
            allowed += [label for label, _ in self.special.values()]
            raise Refusal(f"That roll cannot be {quoted(text)}. Use {series(allowed)}.")
        return int(match[1])

    def options(self) -> tuple[str, ...]:
        return self._options

    @cached_property
    def _options(self) -> tuple[str, ...]:
        """The likely ones, for buttons. A total that could be anything has none."""
        span = self.high - self.low + 1
        listed = 0 if self.low < 0 else span if span <= 20 else 8
        values = {*self.special, *range(self.low, self.low + listed)}
        return tuple(self.label(value) for value in sorted(values))
