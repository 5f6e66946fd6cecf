"""Exact chances, found by running the rules once for each distinct outcome."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, cast

from bot.rules.action import Action
from bot.rules.character import Character
from bot.rules.commands import MAX_POOL, Pool
from bot.rules.dice import Die, Weighed
from bot.rules.events import lead_of
from bot.rules.model import Frozen, flag, number, typed
from bot.rules.play import Result, Step, play
from bot.rules.pool import SUCCESSES, typed_pool
from bot.rules.roller import Dice, Reading
from bot.rules.scale import Scale
from bot.rules.situation import Situation

V = TypeVar("V")
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Query(Frozen):
    """Exact chances of your next roll, or of a pool, a card or a DEFENCE trade."""

    of: str | None = typed(
        "Which roll; your Rage, frenzy or berserk roll if left out", default=None
    )
    trigger: str | None = typed("What sets off the Rage roll", default=None)
    also: str | None = typed("A second trigger at the same moment", default=None)
    modifier: int = number("The GM's modifier or bonus", -200, 200, default=0)
    size: int | None = number("Dice in a d10 pool, or in the dodge", 1, MAX_POOL, default=None)
    difficulty: int = number("The pool's difficulty; usually 6", 2, 10, default=6)
    specialty: bool = flag("Your specialty applies to 10s")
    willpower: bool = flag("With 1 Willpower spent for a success")
    card: str | None = typed("A card to weigh against a dodge", default=None)
    target: str | None = typed("The opponent, if it has a sheet", default=None)
    attack: int | None = number("The opponent's ATTACK", 0, 99, default=None)
    defence: int | None = number("The opponent's DEFENCE", 0, 99, default=None)


class Chart(NamedTuple):
    title: str
    rows: Sequence[tuple[str, Sequence[Fraction]]]
    columns: Sequence[str] = ()  # only when a row has several chances


class _Fork(Exception):
    def __init__(self, branches: list[tuple[Reading[Any, Any], Fraction]]) -> None:
        self.branches = branches


class _Path:
    """Dice that follow a script, and fork where it ends."""

    def __init__(self, script: Sequence[Reading[Any, Any]]) -> None:
        self._script = iter(script)

    def check(
        self, key: str, die: Die[V], judge: Callable[[V], T], scale: Scale[T], *, aside: bool
    ) -> Reading[V, T]:
        if reading := next(self._script, None):
            return reading
        weights: dict[T, int] = defaultdict(int)
        example: dict[T, V] = {}
        for value, weight in cast(Weighed[V], die).weights().items():
            outcome = judge(value)
            weights[outcome] += weight
            example[outcome] = value
        total = sum(weights.values())
        raise _Fork([(Reading(example[o], o, o), Fraction(w, total)) for o, w in weights.items()])


def futures_of(run: Callable[[Dice], T]) -> list[tuple[T, Fraction]]:
    """What `run` returns for each way that its rolls can go, with that way's chance."""
    futures = []
    paths: list[tuple[tuple[Reading[Any, Any], ...], Fraction]] = [((), Fraction(1))]
    while paths:
        script, chance = paths.pop()
        try:
            futures.append((run(_Path(script)), chance))
        except _Fork as fork:
            paths += [((*script, reading), chance * share) for reading, share in fork.branches]
    return futures


def gathered(futures: Iterable[tuple[T, Fraction]], observe: Callable[[T], K]) -> dict[K, Fraction]:
    chances: dict[K, Fraction] = defaultdict(Fraction)
    for future, chance in futures:
        chances[observe(future)] += chance
    return chances


def explore(run: Callable[[Dice], K]) -> dict[K, Fraction]:
    """The chance of each thing that `run` can return."""
    return gathered(futures_of(run), lambda result: result)


@dataclass(frozen=True)
class Case:
    """What a forecast is about."""

    query: Query
    now: Situation
    character: Character
    opponent: Character | None = None

    def futures(
        self, action: Action, who: Character | None = None
    ) -> list[tuple[Result, Fraction]]:
        who = who or self.character
        steps = [Step(who=who.id, action=action)]
        return futures_of(lambda dice: play({who.id: who}, steps, self.now, dice))

    def chances(
        self, action: Action, observe: Callable[[Result], K], who: Character | None = None
    ) -> dict[K, Fraction]:
        return gathered(self.futures(action, who), observe)

    def chart(self, action: Action) -> Chart:
        return outcome_chart(self.futures(action))


@dataclass(frozen=True)
class Forecast:
    label: str
    charts: Callable[[Case], list[Chart]]
    reads: tuple[str, ...] = ()  # the options of the query that it uses


def outcome_chart(futures: Sequence[tuple[Result, Fraction]]) -> Chart:
    """The chance of each outcome of an action's main roll."""
    leads = [(lead, chance) for result, chance in futures if (lead := lead_of(result.events))]
    chances, first = gathered(leads, lambda lead: lead.text), leads[0][0]
    order = first.throw.options if first.throw else tuple(chances)
    return Chart(first.title, [(label, [chances[label]]) for label in order])


def pool_chart(query: Query, size: int, now: Situation) -> Chart:
    action = Pool(
        size=size, difficulty=query.difficulty, specialty=query.specialty, willpower=query.willpower
    )
    pool = typed_pool(now, action, size)
    chances = explore(lambda dice: dice.check("", pool, int, SUCCESSES, aside=False).outcome)
    title = f"{size}d10 at difficulty {query.difficulty}"
    rows, or_better = [], Fraction(1)
    for successes in range(min(chances), max(chances) + 1):
        exactly = chances.get(successes, Fraction())
        gathers = pool.tens == "reroll" and successes == max(chances)
        rows.append((SUCCESSES.label(successes) + " or more" * gathers, [exactly, or_better]))
        or_better -= exactly
    return Chart(title, rows, ("exactly", "or better"))
