"""Exact chances are found by running a rule once for each distinct outcome."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar, cast

from bot.rules.dice.dice import Weighed
from bot.rules.dice.roller import Check, Dice, Roll

V = TypeVar("V")
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class _Fork(Exception):
    def __init__(self, branches: list[tuple[Roll[Any, Any], Fraction]]) -> None:
        self.branches = branches


class _Path:
    """These dice follow a script of rolls, and fork into every outcome where it ends."""

    def __init__(self, script: Sequence[Roll[Any, Any]]) -> None:
        self._script = iter(script)

    def adjustments(self, key: str) -> Mapping[str, int]:
        return {}

    def roll(self, check: Check[V, T]) -> Roll[V, T]:
        if roll := next(self._script, None):
            return roll
        weights: dict[T, int] = defaultdict(int)
        example: dict[T, V] = {}
        for value, weight in cast(Weighed[V], check.die).weights().items():
            outcome = check.judge(value)
            weights[outcome] += weight
            example[outcome] = value
        total = sum(weights.values())
        raise _Fork(
            [(Roll(check, (), example[o], o), Fraction(w, total)) for o, w in weights.items()]
        )


def futures_of(run: Callable[[Dice], T]) -> list[tuple[T, Fraction]]:
    """List what `run` returns for each way that its rolls can go, with that way's chance."""
    futures = []
    paths: list[tuple[tuple[Roll[Any, Any], ...], Fraction]] = [((), Fraction(1))]
    while paths:
        script, chance = paths.pop()
        try:
            futures.append((run(_Path(script)), chance))
        except _Fork as fork:
            paths += [((*script, roll), chance * share) for roll, share in fork.branches]
    return futures


def gathered(futures: Iterable[tuple[T, Fraction]], observe: Callable[[T], K]) -> dict[K, Fraction]:
    chances: dict[K, Fraction] = defaultdict(Fraction)
    for future, chance in futures:
        chances[observe(future)] += chance
    return chances


def explore(run: Callable[[Dice], K]) -> dict[K, Fraction]:
    """Work out the chance of each thing that `run` can return."""
    return gathered(futures_of(run), lambda result: result)


def chances_of(check: Check[V, K]) -> dict[K, Fraction]:
    return explore(lambda dice: dice.roll(check).outcome)
