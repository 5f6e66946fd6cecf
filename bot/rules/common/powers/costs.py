"""A power's cost names what a sheet can pay with."""

import re

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, series, slug
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power


def costs_by_name(sheet: FullSheet) -> dict[str, str]:
    """Map each way of writing a cost to it: Magic Points is also "magic" and "mp"."""
    costs = sheet.costs
    initials = {c: slug("".join(word[0] for word in c.split())) for c in costs if " " in c}
    others = {"wp": "willpower", **sheet.other_names}
    return (
        {short: c for c, short in initials.items() if [*initials.values()].count(short) == 1}
        | {re.sub("points?$", "", slug(each)): each for each in costs}
        | {other: each for other, each in others.items() if each in costs}
        | {slug(each): each for each in costs}
    )


def cost_called(name: str, sheet: FullSheet) -> str | None:
    known, one = costs_by_name(sheet), slug(re.sub(r"s?(?: points?| levels?)?$", "", name))
    return known.get(slug(name)) or known.get(one) or known.get(f"{one}s")


def cost_of(power: Power, sheet: FullSheet) -> dict[str, int]:
    cost: dict[str, int] = {}
    for typed, points in power.plan.cost.items():
        if not (name := cost_called(typed, sheet)):
            raise Refusal(
                f"cost: {quoted(typed)} is not {series(sheet.costs)}. "
                "/sheet set makes a pool of your own from a value such as 12/12."
            )
        cost[name] = cost.get(name, 0) + points
    return cost
