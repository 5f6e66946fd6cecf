"""A player spends and regains their own pools in play, with no right to edit the sheet."""

from typing import Any, ClassVar

from bot.rules.base.action import Action
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values, number_field, text_field
from bot.rules.base.text import numeral, quoted, series, slug
from bot.rules.common.powers.costs import costs_by_name
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import Command, ask_which
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.resources import MOST_IN_A_POOL, OwnPool
from bot.rules.sheets.sheet import Sheet

MOST_ASKED = 20


class ChangesPoints(Action):
    pool: str = text_field("Which of your own pools, or a trait such as Arrows", default="")


class SpendPoints(ChangesPoints):
    do: ClassVar = "power spend"
    command: ClassVar = "power spend"
    about: ClassVar = "Spend from a pool of your own, such as Magic Points"
    amount: int = number_field("How many; 1 if left out", 1, MOST_IN_A_POOL, default=1)


class RegainPoints(ChangesPoints):
    do: ClassVar = "power regain"
    command: ClassVar = "power regain"
    about: ClassVar = "Regain points in a pool of your own"
    amount: int = number_field("How many; 1 if left out", 1, MOST_IN_A_POOL, default=1)


def _suggest(ctx: RuleContext[Sheet], typed: str) -> Values:
    sheet = ctx.sheet
    names = (*sheet.own_pools, *sheet.own_traits) if isinstance(sheet, FullSheet) else ()
    return {name: name for name in names}


def _name_meant(ctx: RuleContext[FullSheet], action: ChangesPoints) -> str:
    """A trait is changed only if it is named, since most are skills and not supplies."""
    pools, traits, typed = ctx.sheet.own_pools, ctx.sheet.own_traits, slug(action.pool)
    if typed and (whole := [name for name in traits if slug(name) == typed]):
        return whole[0]
    named = costs_by_name(ctx.sheet).get(typed) if typed else None
    meant = [named] if named in pools else [n for n in pools if slug(n).startswith(typed)]
    if typed and not meant:
        meant = [name for name in traits if slug(name).startswith(typed)]
    if len(meant) == 1 and meant[0]:
        return meant[0]
    if not (choices := [name for name in meant or pools if name][:MOST_ASKED]):
        raise Refusal(
            f"{ctx.name} has no pool of their own. /sheet set makes one from a value such as "
            "12/12. To count a trait of their own, such as Arrows, name it in pool."
        )
    lead = "" if meant else f"{quoted(action.pool)} is not a pool of {ctx.name}'s own. "
    raise ask_which(f"{lead}Is it {series(choices)}?", action, "pool", {n: n for n in choices})


def _count_down(ctx: RuleContext[FullSheet], trait: str, amount: int) -> None:
    if (have := ctx.sheet.own_traits[trait]) < amount:
        raise Refusal(f"That costs {amount} {trait}, and {ctx.name} has {numeral(have)}.")
    ctx.update(own_traits=ctx.sheet.own_traits | {trait: have - amount})
    ctx.announce("Points spent", trait, working=f"−{amount}, leaving {have - amount}")


def spend(ctx: RuleContext[FullSheet], action: SpendPoints) -> None:
    if (name := _name_meant(ctx, action)) in ctx.sheet.own_traits:
        _count_down(ctx, name, action.amount)
        return
    ctx.spend(OwnPool(name, name), action.amount)
    ctx.announce("Points spent", name, working=f"−{action.amount}")


def regain(ctx: RuleContext[FullSheet], action: RegainPoints) -> None:
    if (name := _name_meant(ctx, action)) in ctx.sheet.own_traits:
        # A trait may be a skill, and raising that takes the right to edit the sheet.
        raise Refusal(f"{quoted(name)} is a trait. /sheet set raises it.")
    if not (gained := ctx.regain(OwnPool(name, name), action.amount)):
        raise Refusal(f"{ctx.name} has spent no {name}.")
    ctx.announce("Points regained", name, Tone.GOOD, f"+{gained}")


OWN_POOL_COMMANDS: tuple[Command[Any, Any], ...] = (
    Command(SpendPoints, spend, "Spend from a pool of your own", suggest={"pool": _suggest}),
    Command(RegainPoints, regain, "Regain some of it", suggest={"pool": _suggest}),
)
