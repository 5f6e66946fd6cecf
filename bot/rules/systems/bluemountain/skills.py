"""A skill is rolled on the Levels of Success, and Rage has a say in that and in powers."""

from collections.abc import Mapping

from bot.rules.base.text import fold
from bot.rules.common.tested_powers import pay_for_power
from bot.rules.common.usual_tests import ForPower, modifier_of
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.powers import Power
from bot.rules.systems.bluemountain.commands import SkillRoll
from bot.rules.systems.bluemountain.levels import SUCCESSES, Level, roll_level
from bot.rules.systems.bluemountain.sheet import ACTIVE, BlueMountain
from bot.rules.systems.bluemountain.spending import check_roused

SOCIAL_PENALTY, ACTIVE_PENALTY = -10, -50
# The rules name no social skills, so this list is ours.
SOCIAL_SKILLS = (
    *("acting", "bargaining", "bluff", "bribery", "carousing", "charm", "conversation"),
    *("courtesan", "deception", "diplomacy", "etiquette", "fast talk", "haggling"),
    *("interrogation", "intimidation", "leadership", "negotiation", "oratory", "persuasion"),
    *("public speaking", "seduction", "social", "streetwise"),
)


def _social_terms(ctx: RuleContext[BlueMountain], test: SkillRoll) -> list[tuple[int, str]]:
    """The working always says how the roll was counted, so a wrong guess is seen."""
    if not ctx.sheet.unsettles_people or test.social is False:
        return []
    if test.social:
        return [(SOCIAL_PENALTY, "Rage, on a social roll")]
    if any(f" {each} " in f" {fold(skill)} " for skill in test.skills for each in SOCIAL_SKILLS):
        return [(SOCIAL_PENALTY, "Rage, on a social skill; add “not social” if this is not")]
    return [(0, "not taken as social; add “social” if it is")]


def make_test(ctx: RuleContext[BlueMountain], test: SkillRoll, use: ForPower | None = None) -> bool:
    sheet, modifier = ctx.sheet, modifier_of(ctx, test)
    # Primal Urge is kept as a rank, and the rules give the skill's bonus from it.
    terms = [
        sheet.control_bonus if key == "primal_urge" else (sheet.rating(key), sheet.label(key))
        for key in test.skills
    ]
    terms += [(modifier, "modifier")] if modifier else []
    terms += [(ACTIVE_PENALTY, "remaining active")] if sheet.under(ACTIVE) else []
    title = use.title if use else f"Skill roll · {sheet.labelled(test.skills)}"
    level = roll_level(ctx, "test", title, [*terms, *_social_terms(ctx, test)])
    if level is Level.BLUNDER and not sheet.frenzy:
        ctx.say("If the GM finds it significant, that is a trigger: /rage trigger:blunder.")
    return level in SUCCESSES


def skill_roll(ctx: RuleContext[BlueMountain], action: SkillRoll) -> None:
    make_test(ctx, action)


def pay(ctx: RuleContext[BlueMountain], power: Power, cost: Mapping[str, int]) -> None:
    if "rage" in cost:
        check_roused(ctx)
    pay_for_power(ctx, power, cost)
