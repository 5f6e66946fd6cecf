"""Exact chances, found by running the rules once for each distinct outcome."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from bot.rules.action import Action
from bot.rules.character import Character
from bot.rules.commands import MAX_POOL, Pool
from bot.rules.dice import Die, Weighed
from bot.rules.events import NOBODY, Event
from bot.rules.model import Frozen, flag, number, typed
from bot.rules.play import Result, Step, play
from bot.rules.pool import SUCCESSES
from bot.rules.roller import Dice, Reading
from bot.rules.scale import Scale
from bot.rules.situation import Situation

V = TypeVar("V")
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

MOST_SUCCESSES_LISTED = 20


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
        assert isinstance(die, Weighed)
        weights: Counter[T] = Counter()
        example: dict[T, V] = {}
        for value, weight in die.weights().items():
            outcome = judge(value)
            weights[outcome] += weight
            example[outcome] = value
        total = weights.total()
        raise _Fork([(Reading(example[o], o, o), Fraction(w, total)) for o, w in weights.items()])


def explore(run: Callable[[Dice], K]) -> dict[K, Fraction]:
    """The chance of each thing that `run` can return."""
    chances: dict[K, Fraction] = defaultdict(Fraction)
    paths: list[tuple[tuple[Reading[Any, Any], ...], Fraction]] = [((), Fraction(1))]
    while paths:
        script, chance = paths.pop()
        try:
            chances[run(_Path(script))] += chance
        except _Fork as fork:
            paths += [((*script, reading), chance * share) for reading, share in fork.branches]
    return chances


@dataclass(frozen=True)
class Case:
    """What a forecast is about."""

    query: Query
    now: Situation
    character: Character
    opponent: Character | None = None

    def chances(
        self, action: Action, observe: Callable[[Result], K], who: Character | None = None
    ) -> dict[K, Fraction]:
        who = who or self.character
        steps = [Step(who=who.id, action=action)]
        return explore(lambda dice: observe(play({who.id: who}, steps, self.now, dice)))

    def chart(self, action: Action) -> Chart:
        """The chance of each outcome of the action's main roll."""
        shown: list[Event] = []

        def outcome(result: Result) -> str:
            shown.append(headline(result))
            return shown[-1].text

        chances = self.chances(action, outcome)
        order = shown[0].throw.options if shown[0].throw else tuple(chances)
        return Chart(shown[0].title, [(label, [chances[label]]) for label in order])


@dataclass(frozen=True)
class Forecast:
    label: str
    charts: Callable[[Case], list[Chart]]
    reads: tuple[str, ...] = ()  # the options of the query that it uses


def headline(result: Result) -> Event:
    major = [event for event in result.events if event.major]
    return next((event for event in major if event.throw), major[0])


def pool_chart(query: Query, size: int, now: Situation) -> Chart:
    action = Pool(
        size=size, difficulty=query.difficulty, specialty=query.specialty, willpower=query.willpower
    )
    steps = [Step(who=NOBODY, action=action)]
    chances = explore(lambda dice: SUCCESSES.read(play({}, steps, now, dice).events[0].text))
    title = f"{size}d10 at difficulty {query.difficulty}"
    return Chart(title, _by_successes(chances, size), ("exactly", "or better"))


def _by_successes(chances: Mapping[int, Fraction], size: int) -> list[tuple[str, list[Fraction]]]:
    # Specialties run past the number of dice; the last row gathers that tail.
    last = min(max(chances), max(size + 2, min(2 * size, MOST_SUCCESSES_LISTED), 1), size + 9)
    rows, or_better = [], Fraction(1)
    for successes in range(min(chances), last + 1):
        gathers = successes == last < max(chances)
        exactly = or_better if gathers else chances.get(successes, Fraction())
        rows.append((SUCCESSES.label(successes) + " or more" * gathers, [exactly, or_better]))
        or_better -= exactly
    return rows
