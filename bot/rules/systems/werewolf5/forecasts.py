"""`/odds` gives the chances of the 5th edition's rolls."""

from collections import Counter
from fractions import Fraction

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import character_field, choice_field, flag_field, text_field
from bot.rules.base.model import Frozen
from bot.rules.base.text import count
from bot.rules.common.belongings import held_in
from bot.rules.common.named_pools import suggest_pool, terms_in
from bot.rules.common.pools import pool_field
from bot.rules.common.powers.difficulty import difficulty_for_odds
from bot.rules.common.powers.using import rolled_power
from bot.rules.engine.forecast import Case, Chart, Forecast, NoOptions
from bot.rules.sheets.powers import Power
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5 import commands
from bot.rules.systems.werewolf5.dice import (
    CRITICAL_WIN,
    FAILURE,
    TOTAL_FAILURE,
    WIN,
    RagePool,
    Results,
)
from bot.rules.systems.werewolf5.pools import build, difficulty_of, fails_in_this_form
from bot.rules.systems.werewolf5.powers import SCALE, terms_for, terms_to_resist
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.trait_rolls import numbered_pool


class PoolQuery(Frozen):
    size: str | None = pool_field(default=None)
    difficulty: int = commands.difficulty_field(1)
    specialty: bool = flag_field("Your specialty applies")
    rage: int | None = commands.rage_dice_field()
    harm: bool = commands.harm_field()


class PowerQuery(Frozen):
    power: str | None = text_field("One of your powers", default=None)
    target: str | None = character_field("The opponent, if it has a sheet")
    difficulty: int | None = commands.difficulty_field()
    specialty: bool = flag_field("Your specialty applies")


class ShiftQuery(Frozen):
    form: str = choice_field("The form to take", Form.labels(), default="crinos")


def chart_of(pool: RagePool, difficulty: int) -> Chart:
    results, weights = Results(difficulty, pool.harm), Counter[str]()
    for result, weight in pool.weights().items():
        weights[results.verdict(result)] += weight
        weights["Brutal outcome"] += weight if result.brutal else 0
    labels = (CRITICAL_WIN, WIN, FAILURE, TOTAL_FAILURE, "Brutal outcome")
    dice = f"{count(pool.size, 'die', 'dice')}, {pool.rage} of them Rage"
    note = "Brutal outcomes are counted in the four above it too. There is no reroll in this."
    rows = [(label, [Fraction(weights[label], 10**pool.size)]) for label in labels]
    return Chart(f"{dice}, at difficulty {difficulty}", rows, notes=[note])


def _size(query: PoolQuery) -> str:
    if query.size is None:
        raise Refusal("Give the pool as size.")
    return query.size


def numbered_pool_odds(case: Case, query: PoolQuery) -> list[Chart]:
    pool = numbered_pool(_size(query), query.rage, specialty=query.specialty, harm=query.harm)
    return [chart_of(pool, query.difficulty)]


def _require_a_garou(case: Case, what: str) -> None:
    if not case.sheet(Garou5).is_garou:
        raise Refusal(f"Only a Garou {what}. For anyone else, ask about a pool or a power.")


def pool_odds(case: Case, query: PoolQuery) -> list[Chart]:
    sheet = case.sheet(Garou5)
    if query.rage:
        _require_a_garou(case, "rolls Rage dice")
    terms = terms_in(_size(query), sheet)
    if fails_in_this_form(sheet, terms.traits):
        raise Refusal("In Crinos that test always fails.")
    explained = build(sheet, terms, specialty=query.specialty, harm=query.harm, rage=query.rage)
    return [chart_of(explained.pool, difficulty_of(sheet, terms, query.difficulty))]


def power_odds(case: Case, query: PowerQuery) -> list[Chart]:
    sheet = case.sheet(Garou5)
    power = rolled_power(sheet, query.power)
    terms = terms_for(power, sheet)
    pool = build(sheet, terms, specialty=query.specialty).pool
    if power.plan.resist and not query.difficulty:
        stated = difficulty_for_odds(case, power, SCALE)
        needed = difficulty_of(sheet, terms, stated) if power.plan.difficulty else 1
        chart = _opposed_chart(power, pool, needed, _opposing_pool(case, power))
    else:
        stated = query.difficulty or difficulty_for_odds(case, power, SCALE)
        chart = chart_of(pool, difficulty_of(sheet, terms, stated))
    return [chart._replace(notes=[*chart.notes, "It takes Rage as it is before any check."])]


def _opposing_pool(case: Case, power: Power) -> RagePool:
    """The odds would give away the size of that pool, so only a GM may have them."""
    if not (case.opponent and case.referee.now.by_gm):
        raise Refusal(
            f"{power.name} is resisted by {power.plan.resist}. Put the successes to match in the "
            "difficulty option. A GM can name a target instead."
        )
    sheet = case.opponent.sheet
    if case.opponent.down:
        return RagePool(0)
    if not isinstance(sheet, Garou5):
        return RagePool(sheet.figure(ATTACK_FIGURE) or 0)
    terms = terms_to_resist(power, sheet)
    return RagePool(0) if terms is None else build(sheet, terms).pool


def _opposed_chart(power: Power, pool: RagePool, needed: int, theirs: RagePool) -> Chart:
    own, resisting = Results(needed), Results(power.plan.resist_at)
    against = Counter[int]()
    for result, weight in theirs.weights().items():
        against[result.successes if resisting.wins(result) else 0] += weight
    ways = sum(
        weight * their_weight
        for result, weight in pool.weights().items()
        for successes, their_weight in against.items()
        if own.wins(result) and result.successes >= successes
    )
    works = Fraction(ways, 10 ** (pool.size + theirs.size))
    rows = [("It works", [works]), ("It fails", [1 - works])]
    return Chart(power.name, rows, notes=["There is no reroll in this."])


def frenzy_odds(case: Case, query: NoOptions) -> list[Chart]:
    _require_a_garou(case, "can frenzy")
    if case.sheet(Garou5).frenzy:
        title, calm, frenzied = "Leaving frenzy", "Comes out of it", "Still in frenzy"
        chances = case.chances(commands.Control(), lambda after: case.sheet(Garou5, after).frenzy)
    else:
        title, calm, frenzied = "Frenzy test", "Holds on", "Frenzy"
        chances = case.chances(commands.Frenzy(), lambda after: case.sheet(Garou5, after).frenzy)
    return [Chart(title, [(calm, [chances[False]]), (frenzied, [chances[True]])])]


def shift_odds(case: Case, query: ShiftQuery) -> list[Chart]:
    _require_a_garou(case, "changes form")
    chances = case.chances(
        commands.Shift(form=query.form), lambda after: case.sheet(Garou5, after).rage
    )
    form = Form(query.form).label
    lost = "Loses the wolf" if case.sheet(Garou5).rage else f"{form}, with no Rage"
    rows = [
        (f"{form}, with Rage {rage}" if rage else lost, [chances[rage]])
        for rage in sorted(chances, reverse=True)
    ]
    return [Chart("Shift", rows)]


FORECASTS = (
    Forecast("frenzy", "The frenzy test, in or out", NoOptions, frenzy_odds),
    Forecast("pool", "A pool", PoolQuery, pool_odds, {"size": suggest_pool}),
    Forecast("power", "A power", PowerQuery, power_odds, {"power": held_in("powers")}),
    Forecast("shift", "A shift", ShiftQuery, shift_odds),
)
RAGE_DICE = Forecast(
    "rage_dice",
    "A 5th-edition pool",
    PoolQuery,
    numbered_pool_odds,
    reads_sheet=False,
    command="pool",
)
