"""A hero passes a test by rolling no more than an attribute. An attack's odds are here too."""

from bot.rules.base.fields import character_field, number_field
from bot.rules.base.model import Frozen
from bot.rules.common.usual_tests import ForPower, roll_under
from bot.rules.dice.dice import Sum
from bot.rules.dice.odds import chances_of
from bot.rules.dice.outcomes import Counted
from bot.rules.dice.roller import Check
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Case, Chart, attack_chart
from bot.rules.systems.heroes.blows import HITS, TEST, armour_of
from bot.rules.systems.heroes.commands import AttributeTest
from bot.rules.systems.heroes.sheet import Hero
from bot.rules.systems.heroes.weapon_skills import usual_skill


def make_test(ctx: RuleContext[Hero], test: AttributeTest, use: ForPower | None = None) -> bool:
    return roll_under(ctx, test, Sum(test.dice, 6), (test.attribute, *test.skills), use)


def attribute_test(ctx: RuleContext[Hero], action: AttributeTest) -> None:
    make_test(ctx, action)


class AttackQuery(Frozen):
    target: str | None = character_field("The opponent, if it has a sheet")
    armour: int | None = number_field("The opponent's armour", 0, 99, default=None)
    modifier: int = number_field("The GM's modifier or bonus", -30, 30, default=0)


def attack_odds(case: Case, query: AttackQuery) -> list[Chart]:
    sheet, known = case.sheet(Hero), armour_of(case.opposing_sheet)
    armour, bonus = known if query.armour is None else query.armour, sheet.damage_bonus
    needed = sheet.dx + sheet.own_traits.get(usual_skill(sheet), 0) + query.modifier
    hits = chances_of(Check("", TEST, lambda n: n <= needed, HITS))[True]
    through = Check(
        "", Sum.parse(sheet.damage), lambda n: max(0, n + bonus - armour), Counted(0, 999)
    )
    damage = hits * sum(points * chance for points, chance in chances_of(through).items())
    return [attack_chart(f"Against AR {armour}", hits, damage, "That is before any dodge.")]
