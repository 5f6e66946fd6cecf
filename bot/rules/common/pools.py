"""`/pool` rolls a Storyteller pool, and `/odds` charts one."""

import dataclasses
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from bot.rules.base.action import Action
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import flag_field, number_field, text_field
from bot.rules.base.model import Frozen
from bot.rules.common.effects import use_up
from bot.rules.common.named_pools import terms_in
from bot.rules.dice.odds import chances_of
from bot.rules.dice.outcomes import Counted
from bot.rules.dice.pool import MOST_DICE, SUCCESSES, D10Pool, explain
from bot.rules.dice.roller import Check
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Case, Chart, Forecast
from bot.rules.engine.play import NO_ONE
from bot.rules.engine.situation import Situation
from bot.rules.sheets.effects import GENERAL, Part, Stat, total_of, worded
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.sheet import Sheet

POOL_STATS: tuple[Stat, ...] = ("trait", "dice", "difficulty")
SPECIALTY = HouseRule("specialty", "What a specialty does with a 10", ("double", "reroll"))
ONES = HouseRule("ones", "Which d10 pools lose a success to each 1", ("actions", "always", "never"))


def pool_field(**field: Any) -> Any:
    about = "How many dice, or traits: 7, dex + brawl, wits+alertness-1"
    return text_field(about, coerce_numbers_to_str=True, **field)


class Pool(Action):
    do: ClassVar = "pool"
    command: ClassVar = "pool"
    about: ClassVar = "Roll a pool of d10s, by number or by traits. Works without a sheet"
    size: str = pool_field()
    difficulty: int = number_field("Each die at or over this succeeds; usually 6", 2, 10, default=6)
    specialty: bool = flag_field("Your specialty applies to 10s")
    willpower: bool = flag_field("Spend 1 Willpower for a success")
    penalties: bool = flag_field("Apply wounds, cards and effects (default: yes)", default=True)


class PoolQuery(Frozen):
    size: str | None = pool_field(default=None)
    difficulty: int = number_field("The pool's difficulty; usually 6", 2, 10, default=6)
    specialty: bool = flag_field("Your specialty applies to 10s")
    willpower: bool = flag_field("With 1 Willpower spent for a success")


D = TypeVar("D")


class ExplainedPool(NamedTuple, Generic[D]):
    pool: D
    made_of: str = ""  # For example "Dexterity 3, Brawl 2, wounds −1".


def made_of(parts: Sequence[Part]) -> str:
    """A pool that is only a number, with nothing added, needs no explaining."""
    return "" if parts[0].why == "pool" and not any(p.dice for p in parts[1:]) else worded(parts)


def sum_up(pool: D10Pool, parts: Sequence[Part], harder: Sequence[Part]) -> ExplainedPool[D10Pool]:
    """Give a pool the size that `parts` add up to, and add `harder` to its difficulty."""
    harder = [part for part in harder if part.dice]
    working = [made_of(parts), *([f"to difficulty, {worded(harder)}"] if harder else [])]
    difficulty = max(2, min(10, pool.difficulty + sum(part.dice for part in harder)))
    pool = dataclasses.replace(pool, size=min(MOST_DICE, total_of(parts)), difficulty=difficulty)
    return ExplainedPool(pool, "; ".join(filter(None, working)))


def capped(
    sheet: Sheet, parts: Sequence[Part], scopes: Collection[str], general: Collection[str] = GENERAL
) -> list[Part]:
    """Take off what is over a limit such as "down to 1 die". It comes after every bonus."""
    if not (limit := min(sheet.changes_to("most dice", scopes, general), default=None)):
        return [*parts]
    return [*parts, Part(min(0, limit.dice - total_of(parts)), limit.why)]


def plain_dice(
    sheet: Sheet, size: int, kinds: Collection[str] = (), more: Sequence[Part] = ()
) -> list[Part]:
    """Any fighter can roll a pool that is given as a number, with its effects counted."""
    parts = [Part(size, "pool", rating=True), *more, *sheet.changes_to("dice", kinds)]
    return capped(sheet, parts, kinds)


def with_effects(
    ctx: RuleContext[Sheet],
    pool: D10Pool,
    kinds: Collection[str] = (),
    *harder: Part,
    more: Sequence[Part] = (),
) -> ExplainedPool[D10Pool]:
    sheet = ctx.sheet
    use_up(ctx, POOL_STATS, kinds)
    changes = [*sheet.changes_to("difficulty", kinds), *harder]
    return sum_up(pool, plain_dice(sheet, pool.size, kinds, more), changes)


def adjustable_pool(ctx: RuleContext[Sheet], id: str, pool: D10Pool) -> D10Pool:
    difficulty = ctx.adjustable(id, "difficulty", pool.difficulty, 2, 10)
    return dataclasses.replace(pool, difficulty=difficulty)


def roll_pool(
    ctx: RuleContext[Sheet],
    id: str,
    title: str,
    pool: D10Pool,
    made_of: str = "",
    outcomes: Counted = SUCCESSES,
    audience: Audience = Audience.EVERYONE,
) -> int:
    pool = adjustable_pool(ctx, id, pool)
    explanation = explain(pool, made_of)
    return ctx.roll(
        id, title, pool, int, outcomes, lambda _: explanation, audience=audience
    ).outcome


def pool_asked_for(now: Situation, asked: Pool | PoolQuery) -> D10Pool:
    """Build a pool that was given as a number, for someone with no traits to name."""
    size = terms_in(asked.size or "", NO_ONE.sheet).number
    tens = SPECIALTY.of(now.house) if asked.specialty else None
    return D10Pool(size, asked.difficulty, tens, asked.willpower, ones_cancel=ones_cancel(now))


def action_dice(now: Situation, size: int, difficulty: int = 6, willpower: bool = False) -> D10Pool:
    return D10Pool(size, difficulty, willpower=willpower, ones_cancel=ones_cancel(now))


def ones_cancel(now: Situation, *, is_an_action: bool = True) -> bool:
    """By default, 1s cancel successes only in actions, and not in damage or soak rolls."""
    return ONES.of(now.house) in (("always", "actions") if is_an_action else ("always",))


def pool_chart(case: Case, query: PoolQuery) -> list[Chart]:
    if query.size is None:
        raise Refusal("Give the number of dice in the pool as size.")
    pool = pool_asked_for(case.referee.now, query)
    return [successes_chart(f"{pool.size}d10 at difficulty {pool.difficulty}", pool)]


def successes_chart(title: str, pool: D10Pool, *notes: str) -> Chart:
    chances = chances_of(Check("", pool, int, SUCCESSES))
    rows, or_better = [], Fraction(1)
    for successes in range(min(chances), max(chances) + 1):
        exactly, label = chances.get(successes, Fraction()), SUCCESSES.label(successes)
        if pool.tens == "reroll" and successes == max(chances):
            label += " or more"
        rows.append((label, [exactly, or_better]))
        or_better -= exactly
    return Chart(title, rows, ("exactly", "or better"), notes)


POOL_ODDS = Forecast(
    "pool", "Any d10 pool", PoolQuery, pool_chart, reads_sheet=False, command=Pool.command
)
