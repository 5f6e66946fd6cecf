"""A sheet can be made with no Traits, and its player is told how to add them."""

from collections.abc import Iterable

from bot.rules.base.text import series
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.larp.sheet import TRAITS, Larp


def say_if_traits_are_unset(ctx: RuleContext[Sheet], sheet: Larp, kinds: Iterable[str]) -> None:
    if unset := [TRAITS[kind].label for kind in kinds if TRAITS[kind].current(sheet) is None]:
        ctx.say(
            f"The sheet has no {series(unset)} Traits yet, which counts as 0 in a tie. "
            f"Add them with /sheet set, as in field:{unset[0]} value:5.",
            to=ctx.knows_numbers,
        )
