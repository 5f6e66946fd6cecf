"""`/odds` gives the chances of the LARP's tests."""

from typing import Any

from bot.rules.common.pools import POOL_ODDS
from bot.rules.common.tested_powers import POWER_ODDS
from bot.rules.engine.forecast import Case, Chart, Forecast, NoOptions
from bot.rules.systems.larp.commands import Control, Frenzy, Rage
from bot.rules.systems.larp.sheet import Larp


def frenzy_test(case: Case, gain: Rage) -> list[Chart]:
    who = case.character
    if gain.trigger or gain.also:
        (rage,) = case.chances(gain, lambda after: case.sheet(Larp, after).rage)
        who = who.replace(sheet=who.sheet.replace(rage=rage))
    return [Case(case.referee, who).chart(Frenzy())]


FORECASTS: tuple[Forecast[Any], ...] = (
    Forecast("frenzy", "Frenzy test", Rage, frenzy_test),
    Forecast("control", "Test to leave frenzy", NoOptions, lambda case, _: [case.chart(Control())]),
    POOL_ODDS,
    POWER_ODDS,
)
