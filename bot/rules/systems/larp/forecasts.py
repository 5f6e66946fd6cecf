"""The LARP's odds."""

from bot.rules.commands import Control, Frenzy, Rage
from bot.rules.odds import Case, Chart, Forecast
from bot.rules.systems.larp.sheet import Larp
from bot.rules.systems.larp.system import system


def frenzy_test(case: Case) -> list[Chart]:
    who = case.character
    if case.query.trigger or case.query.also:
        gain = Rage(trigger=case.query.trigger, also=case.query.also)
        (sheet,) = case.chances(gain, lambda result: result.cast[who.id].sheet)
        assert isinstance(sheet, Larp) and isinstance(who.sheet, Larp)
        case = Case(case.query, case.now, who.but(sheet=who.sheet.but(rage=sheet.rage)))
    return [case.chart(Frenzy())]


system.forecasts |= {
    "frenzy": Forecast("Frenzy test", frenzy_test, ("trigger", "also")),
    "control": Forecast("Test to leave frenzy", lambda case: [case.chart(Control())]),
}
