"""A player spends and regains their own pools in play, with no right to edit the sheet."""

from typing import Any, ClassVar

from bot.rules.base.action import Action
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values, number_field, text_field
from bot.rules.base.text import quoted, series, slug
from bot.rules.common.wording import costs_by_name
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import Command, ask_which
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.resources import MOST_IN_A_POOL, OwnPool
from bot.rules.sheets.sheet import Sheet


class ChangesPoints(Action):
    pool: str = text_field("Which of your own pools, if you have several", default="")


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
    pools = ctx.sheet.own_pools if isinstance(ctx.sheet, FullSheet) else {}
    return {name: name for name in pools}


def _pool_meant(ctx: RuleContext[FullSheet], action: ChangesPoints) -> OwnPool:
    pools, typed = ctx.sheet.own_pools, slug(action.pool)
    if not pools:
        raise Refusal(
            f"{ctx.name} has no pool of their own. /sheet set makes one from a value such as 12/12."
        )
    named = costs_by_name(ctx.sheet).get(typed) if typed else None
    meant = [named] if named in pools else [n for n in pools if slug(n).startswith(typed)]
    if len(meant) == 1 and meant[0]:
        return OwnPool(meant[0], meant[0])
    lead = "" if meant else f"{quoted(action.pool)} is not a pool of {ctx.name}'s own. "
    raise ask_which(f"{lead}Is it {series(pools)}?", action, "pool", _suggest(ctx, ""))


def spend(ctx: RuleContext[FullSheet], action: SpendPoints) -> None:
    ctx.spend(pool := _pool_meant(ctx, action), action.amount)
    ctx.announce("Points spent", pool.label, working=f"−{action.amount}")


def regain(ctx: RuleContext[FullSheet], action: RegainPoints) -> None:
    if not (gained := ctx.regain(pool := _pool_meant(ctx, action), action.amount)):
        raise Refusal(f"{ctx.name} has spent no {pool.label}.")
    ctx.announce("Points regained", pool.label, Tone.GOOD, f"+{gained}")


OWN_POOL_COMMANDS: tuple[Command[Any, Any], ...] = (
    Command(SpendPoints, spend, "Spend from a pool of your own", suggest={"pool": _suggest}),
    Command(RegainPoints, regain, "Regain some of it", suggest={"pool": _suggest}),
)
