"""A Storyteller pool rolls d10s against a difficulty, and each 1 cancels a success."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb

from bot.rules.base.text import count
from bot.rules.dice.dice import Draw, Face, convolve, d
from bot.rules.dice.icons import Icon, Worth
from bot.rules.dice.outcomes import Counted, Tone

MAX_POOL = 50  # This limits a pool as it is typed.
MOST_DICE = 100  # This limits a pool once every bonus is added.
BOTCH = -1
SUCCESSES = Counted(
    0,
    200,
    "success",
    "successes",
    {BOTCH: ("Botch", Tone.BOTCH), 0: ("Failure", Tone.BAD)},
    Tone.GOOD,
)
# Rerolls have no end, so the odds pool every result this far past the number of dice.
REROLL_REACH = 10
_WORTH = {-1: Worth.BANE, 0: Worth.MISS, 1: Worth.HIT, 2: Worth.DOUBLE}


@dataclass(frozen=True)
class D10Pool:
    """A pool's value is its number of successes, or BOTCH."""

    size: int
    difficulty: int = 6
    tens: str | None = None  # If a specialty applies, this is the house rule for it.
    willpower: bool = False
    can_botch: bool = True
    ones_cancel: bool = True

    def _score(self, face: int, *, rerolled: bool = False) -> int:
        if face == 10 and self.tens == "double":
            return 2
        if face == 1 and self.ones_cancel and not rerolled:
            return -1
        return int(face >= self.difficulty)

    def _scores(self, faces: Sequence[int]) -> list[int]:
        return [self._score(face, rerolled=at >= self.size) for at, face in enumerate(faces)]

    def _result(self, net: int, *, botched: bool) -> int:
        if botched and self.can_botch and not self.willpower:
            return BOTCH
        return max(net, 0) + (1 if self.willpower else 0)

    def throw(self, draw: Draw) -> int:
        faces: list[int] = []
        while len(faces) < self.size + (faces.count(10) if self.tens == "reroll" else 0):
            faces.append(draw(d(10)).value)
        botched = 1 in faces and max(faces) < self.difficulty
        return self._result(sum(self._scores(faces)), botched=botched)

    def show(self, faces: Sequence[Face]) -> str:
        marks = {-1: "✗", 0: "", 1: "✓", 2: "✓✓"}
        values = [face.value for face in faces]
        shown = [f"{v}{marks[s]}" for v, s in zip(values, self._scores(values), strict=True)]
        again = ["then", *shown[self.size :]] if len(shown) > self.size else []
        bought = ["+ 1 (Willpower)"] if self.willpower else []
        return " ".join([*shown[: self.size], *again, *bought])

    def icons(self, faces: Sequence[Face]) -> Sequence[Icon]:
        values = [face.value for face in faces]
        rolled = (Icon(v, _WORTH[s]) for v, s in zip(values, self._scores(values), strict=True))
        return [*rolled, *([Icon(0, Worth.BOUGHT)] if self.willpower else [])]

    def weights(self) -> Mapping[int, int]:
        net = self._rerolled() if self.tens == "reroll" else self._net()
        unit = sum(net.values()) // 10**self.size
        # A botch has every die under the difficulty, less the throws with no 1.
        botches = ((self.difficulty - 1) ** self.size - (self.difficulty - 2) ** self.size) * unit
        results = Counter({self._result(0, botched=True): botches})
        results[self._result(0, botched=False)] -= botches
        for value, weight in net.items():
            results[self._result(value, botched=False)] += weight
        return +results

    def _net(self) -> Counter[int]:
        return convolve((Counter(map(self._score, range(1, 11))), self.size))

    def _rerolled(self) -> Counter[int]:
        # One die's generating function is `ending` / (10 × (10 − x)). So the pool's is a short
        # polynomial times a negative binomial. A term of `ending` can be negative.
        faces = Counter(map(self._score, range(1, 10)))
        ending = {-1: 10 * faces[-1], 0: 10 * faces[0] - faces[-1], 1: 10 * faces[1] + faces[-1]}
        reach = self.size + REROLL_REACH
        most = reach + self.size
        net: Mapping[int, int] = {0: 1}
        for _ in range(self.size):
            net = _product(net, ending, reach)
        tens = {n: comb(self.size + n - 1, n) * 10 ** (most - n) for n in range(most + 1)}
        exact = _product(net, tens, reach)
        exact[reach] = 10 ** (most + 2 * self.size) - sum(exact.values())
        return exact


def _product(one: Mapping[int, int], other: Mapping[int, int], below: int) -> Counter[int]:
    product: defaultdict[int, int] = defaultdict(int)  # This is quicker to fill than a Counter.
    for a, weight in one.items():
        for b, times in other.items():
            if a + b < below:
                product[a + b] += weight * times
    return Counter(product)


def explain(pool: D10Pool, made_of: str) -> str:
    dice = count(pool.size, "die", "dice") + (f" ({made_of})" if made_of else "")
    specialty = f", specialty ({pool.tens})" if pool.tens else ""
    return f"· {dice} at difficulty {pool.difficulty}{specialty}"
