"""This module covers the attribute test, and the odds of an attack."""

import re
from typing import ClassVar

from bot.rules.base.action import Action
from bot.rules.base.fields import character_field, number_field
from bot.rules.base.model import Frozen
from bot.rules.base.text import fold, numeral, term
from bot.rules.dice.dice import Sum
from bot.rules.dice.odds import chances_of
from bot.rules.dice.outcomes import Counted, either
from bot.rules.dice.roller import Check
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Case, Chart, attack_chart
from bot.rules.systems.heroes.blows import HITS, TEST, armour_of
from bot.rules.systems.heroes.sheet import Hero

_TEST = re.compile(
    r"(?:(?P<dice>[1-9])(?:d6? ?(?:<=|≤|/|vs\.?)| ?/) ?)?"
    r"(?P<attribute>[a-z]+) ?(?P<modifier>[+-] ?[0-9]{1,2})?"
)
PASSES = either("Success", "Failure")


class AttributeTest(Action):
    do: ClassVar = "heroes test"
    attribute: str
    dice: int = 3
    modifier: int = 0


def read_roll(sheet: Hero, text: str) -> Action | None:
    """Read a test such as `dx`, `3d6 <= dx` or `4/iq+1`."""
    found = _TEST.fullmatch(fold(text))
    attribute = found and sheet.other_names.get(found["attribute"], found["attribute"])
    if not found or attribute not in ("st", "dx", "iq", "en"):
        return None
    modifier = int((found["modifier"] or "0").replace(" ", ""))
    return AttributeTest(attribute=attribute, dice=int(found["dice"] or 3), modifier=modifier)


def attribute_test(ctx: RuleContext[Hero], action: AttributeTest) -> None:
    name, rating = action.attribute.upper(), getattr(ctx.sheet, action.attribute)
    added = ctx.adjustable("test", "modifier", action.modifier, -99, 99)
    modifier = f" {term(added, 'modifier')}" if added else ""
    working = f"· needs {numeral(rating + added)} or less ({name} {rating}{modifier})"
    ctx.roll(
        "test",
        f"{name} test",
        Sum(action.dice, 6),
        lambda n: n <= rating + added,
        PASSES,
        lambda _: working,
    )


class AttackQuery(Frozen):
    target: str | None = character_field("The opponent, if it has a sheet")
    armour: int | None = number_field("The opponent's armour", 0, 99, default=None)
    modifier: int = number_field("The GM's modifier or bonus", -30, 30, default=0)


def attack_odds(case: Case, query: AttackQuery) -> list[Chart]:
    sheet, known = case.sheet(Hero), armour_of(case.opposing_sheet)
    armour, bonus = known if query.armour is None else query.armour, sheet.damage_bonus
    hits = chances_of(Check("", TEST, lambda n: n <= sheet.dx + query.modifier, HITS))[True]
    through = Check(
        "", Sum.parse(sheet.damage), lambda n: max(0, n + bonus - armour), Counted(0, 999)
    )
    damage = hits * sum(points * chance for points, chance in chances_of(through).items())
    return [attack_chart(f"Against AR {armour}", hits, damage, "That is before any dodge.")]
