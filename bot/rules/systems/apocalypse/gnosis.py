"""Gnosis takes a Garou sideways or wakes a fetish, and meditation restores it."""

from bot.rules.base.action import Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.text import count
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import roll_pool
from bot.rules.dice.pool import BOTCH
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.effects import Part, RollKind
from bot.rules.systems.apocalypse.commands import Gnosis
from bot.rules.systems.apocalypse.rolls import action_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.crossing import get_stuck, step_sideways

MEDITATION_DIFFICULTY = 8
WEEK = 7


def gnosis(ctx: RuleContext[Apocalypse], action: Gnosis) -> None:
    if action.meditates:
        _meditate(ctx, action)
        return
    if action.hours:
        raise Refusal("Only meditation takes hours. Leave hours out, or choose Meditate in use.")
    if action.use != "regain":
        ctx.check_can(Deed.POWER)
    if not pools.gnosis_without_a_test(ctx, action):
        _test(ctx, action)
    elif action.use == "sidestep":
        step_sideways(ctx, action.packmates)


def _test(ctx: RuleContext[Apocalypse], action: Gnosis) -> None:
    difficulty = pools.difficulty_of(ctx, action)
    sidestep = action.use == "sidestep"
    title = "Stepping sideways" if sidestep else "Waking a fetish"
    terms = Terms(("gnosis",), kinds=(RollKind.SIDESTEP if sidestep else RollKind.POWER,))
    successes = roll_pool(ctx, action.use, title, *action_pool(ctx, terms, difficulty))
    pools.note_test(ctx, action.use, passed=successes > 0)
    if successes > 0 and sidestep:
        time = {1: "in five minutes", 2: "in thirty seconds"}.get(successes, "at once")
        ctx.say(f"Steps sideways, {time}.")
        step_sideways(ctx, action.packmates)
    elif successes > 0:
        ctx.say("The fetish wakes.")
    elif successes == BOTCH and sidestep:
        get_stuck(ctx, action.packmates)


def _meditate(ctx: RuleContext[Apocalypse], action: Gnosis) -> None:
    """Each success gives a point, and each point takes an hour."""
    sheet, today = ctx.sheet, ctx.now.clock.day
    this_week = tuple(day for day in sheet.meditated_on if 0 <= today - day < WEEK)
    if ctx.character.fighting or sheet.frenzy:
        raise Refusal(f"{ctx.name} cannot meditate in {'frenzy' if sheet.frenzy else 'a combat'}.")
    if sheet.gnosis >= sheet.gnosis_max:
        raise Refusal(f"{ctx.name}'s Gnosis is already full.")
    if today in this_week:
        raise Refusal(f"{ctx.name} has meditated today. A GM moves time on with /gm time.")
    terms, again = Terms(("wits", "enigmas")), Part(len(this_week), "earlier days this week")
    pool = action_pool(ctx, terms, action.difficulty or MEDITATION_DIFFICULTY, again)
    successes = max(0, roll_pool(ctx, "meditate", "Meditation", *pool))
    ctx.update(meditated_on=(*this_week, today))
    hours = action.hours or action.amount or successes
    if gained := ctx.regain(pools.GNOSIS, min(successes, hours)):
        ctx.say(f"Regains {gained} Gnosis, in {count(gained, 'hour')}.", to=ctx.knows_numbers)
    else:
        ctx.say("Regains no Gnosis.", to=ctx.knows_numbers)
