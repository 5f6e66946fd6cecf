"""A power's difficulty is a number, a choice, or the user's or the target's traits."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.action import Button
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import quoted
from bot.rules.common.powers.actions import Use
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Case
from bot.rules.sheets.character import Character
from bot.rules.sheets.plans import Difficulty
from bot.rules.sheets.powers import Power, Targets
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet


class Scale(NamedTuple):
    """A game's difficulties run over this range."""

    every: range
    usual: int


class SetAt(NamedTuple):
    difficulty: int
    hidden: bool = False  # It gives away someone else's traits, so only the GMs may know it.


def worked_out(
    power: Power, scale: Scale, user: Sheet, targets: Sequence[Character]
) -> SetAt | None:
    """Give None if someone must be asked. Of several targets, the hardest sets it."""
    if not (difficulty := power.plan.difficulty):
        return SetAt(scale.usual)
    if difficulty.choices is not None or (difficulty.of_target and not targets):
        return None
    sheets = [each.sheet for each in targets] if difficulty.of_target else [user]
    hardest = max(_on(sheet, difficulty, scale) for sheet in sheets)
    # Anyone may see the pools of a player's character.
    pools = {each.field for each in user.spendable}
    on_show = pools >= difficulty.traits.keys() and not any(each.npc for each in targets)
    within = max(scale.every[0], min(scale.every[-1], hardest))
    return SetAt(within, difficulty.of_target and not on_show)


def _on(sheet: Sheet, difficulty: Difficulty, scale: Scale) -> int:
    ratings = {name: _rating(sheet, name, current=difficulty.current) for name in difficulty.traits}
    if difficulty.otherwise and not any(ratings.values()):
        return difficulty.otherwise
    if None in ratings.values():
        return scale.usual
    return difficulty.number + sum((ratings[k] or 0) * s for k, s in difficulty.traits.items())


def _rating(sheet: Sheet, name: str, *, current: bool) -> int | None:
    if not isinstance(sheet, TraitSheet):
        return None
    gauges = {each.name.lower(): each.current for each in sheet.gauges()}
    keys = sheet.traits_called(name)[:1]
    if name in gauges and (current or not keys):
        return gauges[name]
    return sheet.rating(keys[0]) if keys else None


def difficulty_for(ctx: RuleContext[Sheet], action: Use, power: Power, scale: Scale) -> SetAt:
    """A difficulty that was typed wins. If there is none to be had, ask with buttons."""
    if action.difficulty:
        return SetAt(action.difficulty)
    targets = [each.character for each in targets_of(ctx, action, power)]
    if found := worked_out(power, scale, ctx.sheet, targets):
        return found
    named = power.plan.difficulty.choices if power.plan.difficulty else None
    choices = {f"{case.capitalize()} {n}": n for case, n in (named or {}).items()}
    buttons = (
        Button(label=label, action=action.replace(difficulty=n), target=ctx.target_id)
        for label, n in (choices or {str(n): n for n in scale.every}).items()
    )
    why = "" if named or power.difficulty == "ask" else f" It is the {power.difficulty}."
    raise Question(f"What is the difficulty of {power.name}?{why}", buttons)


def difficulty_for_odds(case: Case, power: Power, scale: Scale) -> int:
    found = worked_out(power, scale, case.character.sheet, [*filter(None, [case.opponent])])
    if not found or (found.hidden and not case.referee.now.by_gm):
        raise Refusal(
            f"The difficulty of {power.name} is {quoted(str(power.difficulty))}. "
            "Give a number in the difficulty option."
        )
    return found.difficulty


def targets_of(ctx: RuleContext[Sheet], action: Use, power: Power) -> list[RuleContext[Sheet]]:
    """List whom a power lands on. It is empty if that is only someone with no sheet."""
    ids = [id for id in action.group if id in ctx.resolution.cast and id != ctx.who]
    others = [*filter(None, [ctx.aimed_at(id).target for id in ids] or [ctx.target])]
    if power.targets is Targets.PACK and not ctx.target:
        return [ctx, *others]
    return others or ([] if is_meant_for_others(power) or action.target else [ctx])


def is_meant_for_others(power: Power) -> bool:
    """No one would use a power that only harms on themselves, as they might one with a drawback."""
    if power.targets is not Targets.ANYONE:
        return power.targets.only_others
    plan = power.plan
    aimed = [clause for clause in plan.when_used if not clause.on_user]
    opposed = bool(plan.resist or (plan.difficulty and plan.difficulty.of_target))
    return all(clause.harms for clause in aimed) if aimed else opposed
