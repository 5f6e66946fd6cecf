"""A hero adds the skill for the weapon in hand to DX when they attack."""

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values
from bot.rules.base.text import fold, quoted
from bot.rules.engine.context import RuleContext
from bot.rules.systems.heroes.sheet import Hero

NO_SKILL = "none"
# A sheet does not say which skills are for weapons, so this list is ours.
WEAPONS = (
    *("axe", "bow", "club", "crossbow", "dagger", "flail", "hammer", "knife", "mace", "polearm"),
    *("sling", "spear", "staff", "sword", "unarmed", "weapon", "whip"),
)


def named_for_weapons(sheet: Hero) -> list[str]:
    return [
        skill
        for skill in sheet.own_traits
        if any(word.removesuffix("s").endswith(WEAPONS) for word in fold(skill).split())
    ]


def usual_skill(sheet: Hero) -> str:
    """This is the skill that was last named, or else their only weapon skill."""
    if sheet.last_weapon == "" or sheet.last_weapon in sheet.own_traits:
        return sheet.last_weapon or ""
    skills = named_for_weapons(sheet)
    return skills[0] if len(skills) == 1 else ""


def take_up(ctx: RuleContext[Hero], typed: str) -> None:
    skills = [key for key in ctx.sheet.traits_called(typed) if key in ctx.sheet.own_traits]
    if fold(typed) == NO_SKILL:
        ctx.update(last_weapon="")
    elif len(skills) == 1:
        ctx.update(last_weapon=skills[0])
    else:
        raise Refusal(
            f"{quoted(typed)} is not one of {ctx.name}'s skills. Give a skill's whole name as "
            f"weapon, or {NO_SKILL} to attack with DX alone."
        )


def suggest(ctx: RuleContext[Hero], typed: str) -> Values:
    return {name: name for name in (*named_for_weapons(ctx.sheet), *ctx.sheet.own_traits, NO_SKILL)}
