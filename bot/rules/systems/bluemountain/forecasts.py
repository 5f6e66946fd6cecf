"""Blue Mountain's odds."""

from fractions import Fraction

from bot.rules.action import Action
from bot.rules.character import Character
from bot.rules.commands import Control, Frenzy, Rage
from bot.rules.odds import Case, Chart, Forecast
from bot.rules.play import Result
from bot.rules.systems.bluemountain.sheet import BlueMountain, Recheck
from bot.rules.systems.bluemountain.system import system

Fate = bool | Recheck  # in frenzy, clear of it, or still checking


def _fates(case: Case, who: Character, action: Action) -> dict[Fate, Fraction]:
    def fate(result: Result) -> Fate:
        sheet = result.cast[who.id].sheet
        assert isinstance(sheet, BlueMountain)
        return sheet.recheck or bool(sheet.frenzy)

    return case.chances(action, fate, who)


def frenzy_in_the_end(case: Case, action: Rage) -> Fraction:
    """The chance of frenzy through the whole chain of re-checks."""
    first = _fates(case, case.character, action)
    who = case.character
    rows = {
        fate: _fates(case, who.but(sheet=who.sheet.but(recheck=fate)), Frenzy())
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
    first, frenzy = case.chart(action), frenzy_in_the_end(case, action)
    ends = [("Frenzy", [frenzy]), ("Keeps control", [1 - frenzy])]
    return [first, Chart("In the end, after every re-check", ends)]


system.forecasts |= {
    "rage": Forecast("Rage roll", rage_roll, ("trigger", "also", "modifier")),
    "control": Forecast(
        "Control roll",
        lambda case: [case.chart(Control(modifier=case.query.modifier))],
        ("modifier",),
    ),
}
