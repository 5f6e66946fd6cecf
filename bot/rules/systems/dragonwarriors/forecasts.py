"""Dragon Warriors' odds."""

from fractions import Fraction
from functools import cache

from bot.rules.commands import Berserk, Control
from bot.rules.dice import D20
from bot.rules.extra import Extra
from bot.rules.odds import Case, Chart, Forecast, explore
from bot.rules.refusal import Refusal, validated
from bot.rules.systems.dragonwarriors.blows import BLOWS, Blow, blow_of, guard_of
from bot.rules.systems.dragonwarriors.sheet import Barbarian
from bot.rules.systems.dragonwarriors.system import system


@cache
def _hit_chance(needed: int) -> Fraction:
    blows = explore(
        lambda dice: (
            dice.check("", D20, lambda d20: blow_of(d20, needed), BLOWS, aside=False).outcome
        )
    )
    return 1 - blows[Blow.MISS]


def trades(case: Case) -> list[Chart]:
    sheet, foe = case.character.sheet, case.opponent.sheet if case.opponent else None
    assert isinstance(sheet, Barbarian)
    attack, defence = case.query.attack, case.query.defence
    if attack is None and isinstance(foe, Barbarian | Extra):
        attack = foe.attack_now if isinstance(foe, Barbarian) else foe.attack
    defence = guard_of(foe)[0] if defence is None else defence
    if attack is None or defence is None:
        raise Refusal("Give the opponent's attack and defence, or a target that has both.")
    most = sheet.most_trade
    choices = [(trade, 0) for trade in range(min(sheet.trade, most), most + 1)]
    choices += [(most, more) for more in range(1, (sheet.defence - most) // 3 + 1)]
    rows = []
    for trade, aggressive in choices:
        traded = sheet.but(trade=trade, aggressive=aggressive)
        label = f"Trade {trade}" + f" + {aggressive} aggressive" * bool(aggressive)
        given, taken = traded.attack_now - defence, attack - traded.defence_now
        rows.append((label, [_hit_chance(given), _hit_chance(taken)]))
    return [Chart(f"Against ATTACK {attack}, DEFENCE {defence}", rows, ("to hit", "to be hit"))]


def summoning(case: Case) -> list[Chart]:
    return [case.chart(validated(Berserk, {"bonus": case.query.modifier}))]


system.forecasts |= {
    "berserk": Forecast("Summoning the rage", summoning, ("modifier",)),
    "control": Forecast("Snapping out", lambda case: [case.chart(Control())]),
    "trade": Forecast("Each DEFENCE trade", trades, ("target", "attack", "defence")),
}
