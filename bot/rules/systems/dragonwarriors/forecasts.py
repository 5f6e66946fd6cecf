"""`/odds` gives the chances of Dragon Warriors' rolls."""

from fractions import Fraction
from functools import cache
from typing import Any

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import character_field, number_field
from bot.rules.base.model import Frozen
from bot.rules.common.commands import BerserkQuery
from bot.rules.common.tested_powers import POWER_ODDS
from bot.rules.dice.dice import D20
from bot.rules.dice.odds import chances_of
from bot.rules.dice.roller import Check
from bot.rules.engine.forecast import Case, Chart, Forecast, NoOptions, attack_chart
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.systems.dragonwarriors.blows import BLOWS, BYPASS, Blow, blow_of, guard_of
from bot.rules.systems.dragonwarriors.commands import Berserk, Control
from bot.rules.systems.dragonwarriors.gear import weapon_named
from bot.rules.systems.dragonwarriors.sheet import Barbarian


class TradeQuery(Frozen):
    target: str | None = character_field("The opponent, if it has a sheet")
    attack: int | None = number_field("The opponent's ATTACK", 0, 99, default=None)
    defence: int | None = number_field("The opponent's DEFENCE", 0, 99, default=None)


@cache
def _hit_chance(needed: int) -> Fraction:
    return 1 - chances_of(Check("", D20, lambda d20: blow_of(d20, needed), BLOWS))[Blow.MISS]


def trades(case: Case, query: TradeQuery) -> list[Chart]:
    sheet, foe = case.sheet(Barbarian), case.opposing_sheet
    attack, defence = query.attack, query.defence
    if attack is None and foe:
        attack = foe.attack_now if isinstance(foe, Barbarian) else foe.figure(ATTACK_FIGURE)
    defence = guard_of(foe, case.character.id)[0] if defence is None else defence
    if attack is None or defence is None:
        raise Refusal("Give the opponent's attack and defence, or a target that has both.")
    most = sheet.most_trade
    choices = [(trade, 0) for trade in range(min(sheet.trade, most), most + 1)]
    choices += [(most, more) for more in range(1, (sheet.defence - most) // 3 + 1)]
    rows = []
    for trade, aggressive in choices:
        traded = sheet.replace(trade=trade, aggressive=aggressive)
        label = f"Trade {trade} + {aggressive} aggressive" if aggressive else f"Trade {trade}"
        given, taken = traded.attack_now - defence, attack - traded.defence_now
        rows.append((label, [_hit_chance(given), _hit_chance(taken)]))
    return [Chart(f"Against ATTACK {attack}, DEFENCE {defence}", rows, ("to hit", "to be hit"))]


class AttackQuery(Frozen):
    target: str | None = character_field("The opponent, if it has a sheet")
    defence: int | None = number_field("The opponent's DEFENCE", 0, 99, default=None)
    armour: int | None = number_field("The opponent's armour", 0, 99, default=None)


def an_attack(case: Case, query: AttackQuery) -> list[Chart]:
    sheet, foe = case.sheet(Barbarian), case.opposing_sheet
    known, weapon = guard_of(foe, case.character.id), weapon_named(sheet.weapon)
    defence = (known[0] or 0) if query.defence is None else query.defence
    armour = (known[1] or 0) if query.armour is None else query.armour
    hits, critical = _hit_chance(sheet.attack_now - defence), Fraction(1, 20)
    bypass = chances_of(Check("", weapon.bypass, lambda roll: roll > armour, BYPASS))[True]
    shield = Fraction(5, 6) if isinstance(foe, Barbarian) and foe.shield else 1
    damage = (
        (critical + (hits - critical) * bypass)
        * shield
        * (weapon.damage + (1 if sheet.berserk else 0))
    )
    return [attack_chart(f"Against DEFENCE {defence}, Armour Factor {armour}", hits, damage)]


def summoning(case: Case, query: BerserkQuery) -> list[Chart]:
    return [case.chart(Berserk(bonus=query.modifier))]


FORECASTS: tuple[Forecast[Any], ...] = (
    Forecast("berserk", "Summoning the rage", BerserkQuery, summoning),
    Forecast("control", "Snapping out", NoOptions, lambda case, _: [case.chart(Control())]),
    Forecast("trade", "Each DEFENCE trade", TradeQuery, trades),
    Forecast("attack", "An attack", AttackQuery, an_attack, opponent_is_optional=True),
    POWER_ODDS,
)
