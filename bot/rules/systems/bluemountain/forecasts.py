"""Blue Mountain's odds."""

from fractions import Fraction
from functools import partial

from bot.rules.commands import Control, Frenzy, Rage
from bot.rules.odds import Case, Chart, Forecast, gathered, outcome_chart
from bot.rules.play import Result
from bot.rules.systems.bluemountain.sheet import BlueMountain, Recheck
from bot.rules.systems.bluemountain.system import system

Fate = bool | Recheck  # in frenzy, clear of it, or still checking


def _fate(case: Case, result: Result) -> Fate:
    sheet = result.cast[case.character.id].sheet
    assert isinstance(sheet, BlueMountain)
    return sheet.recheck or bool(sheet.frenzy)


def _frenzy_in_the_end(case: Case, first: dict[Fate, Fraction]) -> Fraction:
    """The chance of frenzy through the whole chain of re-checks."""
    who = case.character
    rows = {
        fate: case.chances(
            Frenzy(), partial(_fate, case), who.but(sheet=who.sheet.but(recheck=fate))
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


def rage_roll(case: Case) -> list[Chart]:
    action = Rage(trigger=case.query.trigger, also=case.query.also, modifier=case.query.modifier)
    futures = case.futures(action)
    frenzy = _frenzy_in_the_end(case, gathered(futures, partial(_fate, case)))
    ends = [("Frenzy", [frenzy]), ("Keeps control", [1 - frenzy])]
    return [outcome_chart(futures), Chart("In the end, after every re-check", ends)]


system.forecasts |= {
    "rage": Forecast("Rage roll", rage_roll, ("trigger", "also", "modifier")),
    "control": Forecast(
        "Control roll",
        lambda case: [case.chart(Control(modifier=case.query.modifier))],
        ("modifier",),
    ),
}
