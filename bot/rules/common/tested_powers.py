"""In a game that rolls no pools, a power takes the turn, and its roll is a test as in `/roll`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from bot.rules.base.action import Deed, Joins
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import text_field
from bot.rules.base.model import Frozen
from bot.rules.common.belongings import POWER_COMMANDS, AddPower, held_in
from bot.rules.common.named_dice import rolls_in
from bot.rules.common.powers.actions import Use
from bot.rules.common.powers.costs import cost_of
from bot.rules.common.powers.using import PowerRules, rolled_power
from bot.rules.common.sheetless import successes_on
from bot.rules.common.turns import take_turn
from bot.rules.common.usual_tests import ForPower, SheetWithTests, UsualTest
from bot.rules.dice.counting import chance_of_success
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Case, Chart, Forecast
from bot.rules.engine.system import Command
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.plans import Success
from bot.rules.sheets.powers import Power

S = TypeVar("S", bound=SheetWithTests)

POWERS_TOPIC = (
    "/power add keeps a spell or any other power, with its cost, its test and how long it "
    "lasts. When it is used, with /use or from Act, you pay first and then roll, and in a fight "
    "it takes your turn. A saved roll does not. Points in a pool of your own are spent "
    "with /power spend and regained with /power regain, and are full again each night. "
    "/power spend also counts down a trait of your own, such as Arrows, which never refills."
)

# The usual examples are of pools of dice, which these games would refuse.
_WITHOUT_POOLS = {
    "cost": "Points and their pool, or one use",
    "pool": "Its test, as in /roll",
    "difficulty": "A number",
    "effect": "heal 2, 3 damage, cannot act",
    "kind": "What sort of power it is",
    "resist": "",
}


class UsePower(Use):
    do: ClassVar = "use power"
    about: ClassVar = "Use a power or a saved roll: pay, roll and apply it"
    specialty: bool = False  # These games have none, so it is not an option.

    def joins_by(self, power: Power) -> Joins:
        return super().joins_by(power) if power.kind is PowerKind.ROLL else Joins.ACTOR


def pay_for_power(ctx: RuleContext[SheetWithTests], power: Power, cost: Mapping[str, int]) -> None:
    if power.kind is not PowerKind.ROLL:
        ctx.check_can(Deed.POWER, Deed.TURN)
        take_turn(ctx, 0 if power.takes_turn else 1)
    for resource in ctx.sheet.spendable:
        if points := cost.get(resource.field):
            ctx.spend(resource, points)
    if ctx.down:
        raise Refusal(f"Paying for that would leave {ctx.name} {ctx.character.down}.")


def _fixed_difficulty(power: Power, test: UsualTest) -> int | None:
    return power.difficulty if isinstance(power.difficulty, int) else test.difficulty


def power_commands(
    make_test: Callable[[RuleContext[S], Any, ForPower], bool],
    pay: Callable[[RuleContext[S], Power, Mapping[str, int]], None] = pay_for_power,
    use: type[UsePower] = UsePower,
) -> tuple[Command[Any, Any], ...]:
    """`make_test` takes the action that the sheet's `read_test` gives."""

    def roll(ctx: RuleContext[S], action: UsePower, title: str, power: Power) -> Success | None:
        if not (test := ctx.sheet.read_test(power.pool)):
            successes = successes_on(ctx, power.pool, title)
            return Success(successes, successes) if successes > 0 else None
        test = test.replace(difficulty=action.difficulty or _fixed_difficulty(power, test))
        return Success() if make_test(ctx, test, ForPower(title, power)) else None

    rule = PowerRules(pay, roll).use
    return (
        Command(use, rule, "Pay for a power, and roll it", suggest={"name": held_in("powers")}),
        *(
            replace(each, reworded=_WITHOUT_POOLS) if each.action is AddPower else each
            for each in POWER_COMMANDS
        ),
    )


class PowerQuery(Frozen):
    power: str | None = text_field("One of your powers", default=None)


def _power_odds(case: Case, query: PowerQuery) -> list[Chart]:
    sheet = case.sheet(SheetWithTests)
    power = rolled_power(sheet, query.power)
    cost = cost_of(power, sheet)
    for each in sheet.every_resource:  # It is paid for first, perhaps from what it tests.
        if points := cost.get(each.field):
            left = max(0, (each.current(sheet) or 0) - points)
            sheet = sheet.replace(**each.with_points(sheet, left))
    if not (test := sheet.read_test(power.pool)):
        works = chance_of_success(rolls_in(power.pool, sheet).expressions[0])
        return [Chart(power.name, [("Success", [works]), ("Failure", [1 - works])])]
    test = test.replace(difficulty=_fixed_difficulty(power, test))
    paid = Case(case.referee, case.character.replace(sheet=sheet))
    return [paid.chart(test)._replace(title=power.name)]


POWER_ODDS = Forecast(
    "power", "A power's test", PowerQuery, _power_odds, suggest={"power": held_in("powers")}
)
