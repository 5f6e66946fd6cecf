"""A forecast is a question about a system's dice that `/odds` can answer."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from bot.rules.base.action import Action
from bot.rules.base.fields import Values
from bot.rules.base.model import Frozen
from bot.rules.dice.odds import futures_of, gathered
from bot.rules.engine.context import Resolution, RuleContext
from bot.rules.engine.events import lead_of
from bot.rules.engine.play import Referee, Step
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet

K = TypeVar("K", bound=Hashable)
Q = TypeVar("Q", bound=Frozen)
S = TypeVar("S", bound=Sheet)

Suggester = Callable[[RuleContext[Any], str], Values]
"""A suggester gives the autocomplete choices for one option, from what has been typed."""


class Chart(NamedTuple):
    title: str
    rows: Sequence[tuple[str, Sequence[Fraction]]]
    columns: Sequence[str] = ()  # These are needed only if a row has several chances.
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Case:
    """A case says whom a forecast is about."""

    referee: Referee
    character: Character
    opponent: Character | None = None  # The query's character field names them.

    @property
    def opposing_sheet(self) -> Sheet | None:
        return self.opponent.sheet if self.opponent else None

    def sheet(self, kind: type[S], after: Resolution | None = None) -> S:
        """Return the character's sheet as it is now, or as it is after an action."""
        sheet = (after.cast[self.character.id] if after else self.character).sheet
        assert isinstance(sheet, kind)
        return sheet

    def futures(
        self, action: Action, who: Character | None = None
    ) -> list[tuple[Resolution, Fraction]]:
        who = who or self.character
        steps = [Step(who=who.id, action=action)]
        return futures_of(lambda dice: self.referee.work_out({who.id: who}, steps, dice))

    def chances(
        self, action: Action, observe: Callable[[Resolution], K], who: Character | None = None
    ) -> dict[K, Fraction]:
        return gathered(self.futures(action, who), observe)

    def chart(self, action: Action) -> Chart:
        return outcome_chart(self.futures(action))


class NoOptions(Frozen):
    """Use this as the query of a forecast that takes no options."""


@dataclass(frozen=True)
class Forecast(Generic[Q]):
    id: str  # Players give this to `/odds of`.
    label: str
    query: type[Q]  # Its described fields are options of `/odds`.
    charts: Callable[[Case, Q], list[Chart]]
    suggest: Mapping[str, Suggester] = field(default_factory=dict)
    reads_sheet: bool = True
    command: str = ""  # If these are the odds of a sheetless command, this names it.
    # It has something to say without its opponent's numbers, where those are not the reader's.
    opponent_is_optional: bool = False


def outcome_chart(futures: Sequence[tuple[Resolution, Fraction]]) -> Chart:
    """Chart the chance of each outcome of an action's main roll."""
    leads = [(lead, chance) for result, chance in futures if (lead := lead_of(result.events))]
    chances, first = gathered(leads, lambda lead: lead.text), leads[0][0]
    order = list(chances)
    if first.roll:
        outcomes = futures[0][0].rolls[first.roll.key].check.outcomes
        order = [outcomes.label(outcome) for outcome in outcomes.likely()] or order
    return Chart(first.title, [(label, [chances[label]]) for label in order])


def attack_chart(title: str, hits: Fraction, damage: Fraction, *notes: str) -> Chart:
    expected = f"Expected damage: {float(damage):.1f} an attack."
    return Chart(title, [("Hits", [hits]), ("Misses", [1 - hits])], notes=[expected, *notes])
