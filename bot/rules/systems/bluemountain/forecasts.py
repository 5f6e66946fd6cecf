"""`/odds` gives the chances of Blue Mountain's rolls."""

from fractions import Fraction
from functools import partial
from typing import Any

from bot.rules.base.fields import number_field
from bot.rules.base.model import Frozen
from bot.rules.common.tested_powers import POWER_ODDS
from bot.rules.dice.odds import gathered
from bot.rules.engine.context import Resolution
from bot.rules.engine.forecast import Case, Chart, Forecast, outcome_chart
from bot.rules.systems.bluemountain.commands import Control, Rage
from bot.rules.systems.bluemountain.sheet import BlueMountain, Recheck
from bot.rules.systems.garou.commands import FrenzyOfAKind

Fate = bool | Recheck  # True is frenzy, False is control, and a Recheck is undecided.


def _fate(case: Case, result: Resolution) -> Fate:
    sheet = case.sheet(BlueMountain, result)
    return sheet.recheck or bool(sheet.frenzy)


def _frenzy_in_the_end(case: Case, first: dict[Fate, Fraction]) -> Fraction:
    """Work out the chance of frenzy through the whole chain of re-checks."""
    who = case.character
    rows = {
        fate: case.chances(
            FrenzyOfAKind(),
            partial(_fate, case),
            who.replace(sheet=who.sheet.replace(recheck=fate)),
        )
        for fate in first
        if isinstance(fate, Recheck)
    }
    # Fold each kind of re-check away: whatever led to it now leads where it ends up.
    while rows:
        recheck, onward = rows.popitem()
        leaves = 1 - onward.pop(recheck, Fraction())
        for row in (first, *rows.values()):
            entering = row.pop(recheck, Fraction())
            for fate, chance in onward.items():
                row[fate] = row.get(fate, Fraction()) + entering * chance / leaves
    return first.get(True, Fraction())


class ControlQuery(Frozen):
    modifier: int = number_field("The GM's modifier or bonus", -200, 200, default=0)


def rage_roll(case: Case, action: Rage) -> list[Chart]:
    futures = case.futures(action)
    frenzy = _frenzy_in_the_end(case, gathered(futures, partial(_fate, case)))
    ends = [("Frenzy", [frenzy]), ("Keeps control", [1 - frenzy])]
    return [outcome_chart(futures), Chart("In the end, after every re-check", ends)]


def control_roll(case: Case, query: ControlQuery) -> list[Chart]:
    return [case.chart(Control(modifier=query.modifier))]


FORECASTS: tuple[Forecast[Any], ...] = (
    Forecast("rage", "Rage roll", Rage, rage_roll),
    Forecast("control", "Control roll", ControlQuery, control_roll),
    POWER_ODDS,
)
