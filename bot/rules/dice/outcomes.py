"""Each outcome of a roll has a name, which a GM can type back to override it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import count, fold, numeral, quoted, series, slug

T = TypeVar("T")


class Tone(StrEnum):
    GOOD = "good"
    TENSE = "tense"
    BAD = "bad"
    BOTCH = "botch"  # The roll did worse than fail, whatever its system calls that.
    PLAIN = "plain"


class Outcomes(Protocol[T]):
    """Labels are for people, and may be reworded. The log keeps `outcome_id`."""

    def label(self, outcome: T) -> str: ...

    def tone(self, outcome: T) -> Tone: ...

    def read(self, text: str) -> T: ...

    def from_id(self, id: str) -> T: ...

    def likely(self) -> tuple[T, ...]:
        """List the outcomes that are worth a button. A total that could be anything has none."""
        ...


def outcome_id(outcome: object) -> str:
    return str(outcome).lower()


@dataclass(frozen=True)
class Named(Generic[T]):
    """Use this for a roll with a few outcomes, each with its own label and tone."""

    outcomes: Mapping[T, tuple[str, Tone]]
    aliases: Mapping[str, T] = field(default_factory=dict)

    def label(self, outcome: T) -> str:
        return self.outcomes[outcome][0]

    def tone(self, outcome: T) -> Tone:
        return self.outcomes[outcome][1]

    def read(self, text: str) -> T:
        known = {**self.aliases, **{slug(self.label(o)): o for o in self.outcomes}}
        if slug(text) not in known:
            labels = map(self.label, self.outcomes)
            raise Refusal(f"That roll cannot be {quoted(text)}. Use {series(labels)}.")
        return known[slug(text)]

    def from_id(self, id: str) -> T:
        return {outcome_id(outcome): outcome for outcome in self.outcomes}[id]

    def likely(self) -> tuple[T, ...]:
        return tuple(self.outcomes)


def either(success: str, failure: str, *, failing: Tone = Tone.BAD) -> Named[bool]:
    return Named(
        {True: (success, Tone.GOOD), False: (failure, failing)},
        {"success": True, "win": True, "failure": False, "fail": False, "lose": False},
    )


@dataclass(frozen=True)
class Counted:
    """Use this for a roll whose outcome is a number. Special values can have names."""

    low: int
    high: int
    unit: str = ""
    plural: str = ""
    special: Mapping[int, tuple[str, Tone]] = field(default_factory=dict)
    usual: Tone = Tone.PLAIN

    def label(self, outcome: int) -> str:
        if outcome in self.special:
            return self.special[outcome][0]
        return count(outcome, self.unit, self.plural) if self.unit else numeral(outcome)

    def tone(self, outcome: int) -> Tone:
        return self.special[outcome][1] if outcome in self.special else self.usual

    def read(self, text: str) -> int:
        known = {slug(label): value for value, (label, _) in self.special.items()}
        known |= {slug(self.unit): 1} if self.unit and self.low <= 1 else {}
        known |= {"miss": 0, "misses": 0} if self.unit == "success" else {}
        if slug(text) in known:
            return known[slug(text)]
        match = re.fullmatch(r"([+-]?[0-9]{1,9})( [a-z]+)?", fold(text))
        if not match or not self.low <= int(match[1]) <= self.high:
            allowed = [f"a number from {numeral(self.low)} to {numeral(self.high)}"]
            if self.high - self.low > 10_000:
                allowed = ["a number"]
            allowed += [label for label, _ in self.special.values()]
            raise Refusal(f"That roll cannot be {quoted(text)}. Use {series(allowed)}.")
        return int(match[1])

    def from_id(self, id: str) -> int:
        return int(id) if int(id) in self.special else self.read(id)

    def likely(self) -> tuple[int, ...]:
        if self.low < 0:
            return tuple(sorted(self.special))
        span = self.high - self.low + 1
        listed = range(self.low, self.low + (span if span <= 20 else 8))
        return tuple(sorted({*self.special, *listed}))
