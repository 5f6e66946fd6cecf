"""Rage dice replace some of a pool's dice, and can make its outcome Brutal."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import comb
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import count, fold, quoted, slug
from bot.rules.dice.dice import Draw, Face, d
from bot.rules.dice.icons import Icon, Worth
from bot.rules.dice.outcomes import Tone

SUCCEEDS_ON, BRUTAL_UP_TO = 6, 2
BRUTAL_HARM = 4
MOST_DIFFICULTY = 20
_MARKS = {Worth.BANE: "✗", Worth.HIT: "✓"}
TOTAL_FAILURE, FAILURE, WIN, CRITICAL_WIN = "Total failure", "Failure", "Win", "Critical win"


class Result(NamedTuple):
    successes: int  # This includes any that pairs of 10s and a Brutal outcome add.
    critical: bool = False
    brutal: bool = False

    def __str__(self) -> str:
        """The log stores a result in this form, so it must not change."""
        return f"{self.successes}{'c' if self.critical else ''}{'b' if self.brutal else ''}"


@dataclass(frozen=True)
class RagePool:
    """The ordinary dice are thrown first, and then the Rage dice."""

    size: int
    rage: int = 0
    harm: bool = False  # The test is meant to do harm.

    def is_rage(self, position: int) -> bool:
        return position >= self.size - self.rage

    def is_brutal(self, position: int, face: int) -> bool:
        return self.is_rage(position) and face <= BRUTAL_UP_TO

    def _result(self, successes: int, tens: int, brutal_dice: int) -> Result:
        brutal = brutal_dice >= 2
        total = successes + tens // 2 * 2 + (BRUTAL_HARM if brutal and self.harm else 0)
        return Result(total, tens >= 2, brutal)

    def throw(self, draw: Draw) -> Result:
        faces = [draw(d(10)).value for _ in range(self.size)]
        brutal = sum(self.is_brutal(*each) for each in enumerate(faces))
        return self._result(sum(face >= SUCCEEDS_ON for face in faces), faces.count(10), brutal)

    def show(self, faces: Sequence[Face]) -> str:
        marked = [self._marked(at, face.value) for at, face in enumerate(faces)]
        ordinary = self.size - self.rage
        rage = ["· Rage dice" if ordinary else "Rage dice", *marked[ordinary:]] if self.rage else []
        return " ".join([*marked[:ordinary], *rage])

    def icons(self, faces: Sequence[Face]) -> Sequence[Icon]:
        return [
            Icon(face.value, self._worth(at, face.value), self.is_rage(at))
            for at, face in enumerate(faces)
        ]

    def _worth(self, position: int, face: int) -> Worth:
        if self.is_brutal(position, face):
            return Worth.BANE
        return Worth.HIT if face >= SUCCEEDS_ON else Worth.MISS

    def _marked(self, position: int, face: int) -> str:
        return f"{face}{_MARKS.get(self._worth(position, face), '')}"

    def weights(self) -> Mapping[Result, int]:
        # Pairs of 10s past the first are folded into the successes, to keep the sums short.
        size = self.size - self.rage
        ways: Counter[tuple[int, int, int]] = Counter()
        for hits in range(size + 1):
            for tens in range(hits + 1):
                kept = min(tens, 2 + tens % 2)
                weight = (
                    comb(size, hits) * comb(hits, tens) * 4 ** (hits - tens) * 5 ** (size - hits)
                )
                ways[hits + tens - kept, kept, 0] += weight
        for _ in range(self.rage):
            before, ways = ways, Counter()
            for (hits, tens, brutal), weight in before.items():
                ways[hits, tens, min(2, brutal + 1)] += 2 * weight
                ways[hits, tens, brutal] += 3 * weight
                ways[hits + 1, tens, brutal] += 4 * weight
                ways[(hits + 1, tens + 1, brutal) if tens < 3 else (hits + 3, 2, brutal)] += weight
        results: Counter[Result] = Counter()
        for way, weight in ways.items():
            results[self._result(*way)] += weight
        return results


@dataclass(frozen=True)
class Results:
    """This says what a result means. An opposed roll has no difficulty, and so no verdict."""

    difficulty: int | None
    harm: bool = False
    names: Mapping[str, str] = field(default_factory=dict)  # A GM may type these for a verdict.

    def counted(self, result: Result) -> int:
        """A Brutal outcome loses every success, unless the aim was harm."""
        return 0 if result.brutal and not self.harm else result.successes

    def wins(self, result: Result) -> bool:
        return self.counted(result) >= (self.difficulty or 1)

    def verdict(self, result: Result) -> str:
        if self.wins(result):
            return CRITICAL_WIN if result.critical else WIN
        return FAILURE if result.successes else TOTAL_FAILURE

    def label(self, outcome: Result) -> str:
        successes = count(outcome.successes, "success", "successes")
        if outcome.brutal and not self.harm:
            return f"{self.verdict(outcome)}: a Brutal outcome, with {successes}"
        if outcome.brutal:
            successes += ", with a Brutal outcome"
        if self.difficulty is None:
            return successes
        if (margin := outcome.successes - self.difficulty) > 0:
            successes += f", margin {margin}"
        return f"{self.verdict(outcome)}: {successes}"

    def tone(self, outcome: Result) -> Tone:
        if self.wins(outcome):
            return Tone.GOOD
        is_total_failure = self.difficulty is not None and not outcome.successes
        return Tone.BOTCH if is_total_failure else Tone.BAD

    def _named(self) -> dict[str, Result]:
        needed = self.difficulty or 1
        return {
            TOTAL_FAILURE: Result(0),
            FAILURE: Result(needed - 1),
            WIN: Result(needed),
            CRITICAL_WIN: Result(max(4, needed), critical=True),
            "Brutal outcome": Result(BRUTAL_HARM if self.harm else 0, brutal=True),
        }

    def read(self, text: str) -> Result:
        if number := re.fullmatch(r"([0-9]{1,2})(?: success(?:es)?)?", fold(text)):
            return Result(int(number[1]))
        named = self._named()
        others = {"success": WIN, "fail": FAILURE, "critical": CRITICAL_WIN, **self.names}
        known = {slug(name): result for name, result in named.items()}
        known |= {slug(other): named[name] for other, name in others.items()}
        known |= {"brutal": named["Brutal outcome"], "miss": Result(0), "misses": Result(0)}
        if slug(text) not in known:
            raise Refusal(
                f"That roll cannot be {quoted(text)}. Use a number of successes, "
                f"{', '.join(named)}."
            )
        return known[slug(text)]

    def from_id(self, id: str) -> Result:
        return Result(int(id.rstrip("cb")), "c" in id, "b" in id)

    def likely(self) -> tuple[Result, ...]:
        return tuple(dict.fromkeys(self._named().values()))
