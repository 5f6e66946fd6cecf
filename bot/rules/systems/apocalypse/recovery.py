"""Nights of rest heal wounds and restore Willpower.

Any number of nights comes to the same as that many single ones. The work grows with the wounds
and never with the nights, since a character may have years to catch up on.
"""

from bot.rules.base.text import count, series
from bot.rules.common.effects import end_healed_effects
from bot.rules.common.rest import can_heal, can_rest, note, restored
from bot.rules.engine.context import RuleContext
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.harm import WOUNDS, Harm, level_at
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou.pools import WILLPOWER

LEVELS_A_DAY_UNCONSCIOUS = 3  # A Garou who cannot shift heals a level in eight hours.
# A human takes this many days to heal each level of lethal damage.
DAYS_TO_MEND = {
    "Bruised": 1,
    "Hurt": 3,
    "Injured": 7,
    "Wounded": 30,
    "Mauled": 60,
    "Crippled": 90,
    "Incapacitated": 150,
}


def rest(ctx: RuleContext[Apocalypse], days: int) -> None:
    sheet = ctx.sheet
    needs_it = bool(sheet.damage or sheet.willpower < sheet.willpower_max)
    if sheet.dead or not can_rest(ctx, needs_it=needs_it):
        return
    # Willpower comes first, because it brings back a lost wolf, and so the power to shift.
    if regained := ctx.regain(WILLPOWER, days):
        restored(ctx, f"Regains {regained} Willpower.")
    if not can_heal(ctx):
        return
    if sheet.damage:
        _heal(ctx, days)
        _report_healing(ctx, sheet)
    end_healed_effects(ctx, woundless_too=True)


def _heal(ctx: RuleContext[Apocalypse], days: int) -> None:
    sheet = ctx.sheet
    if sheet.kind is Creature.SPIRIT:
        _regain_essence(ctx)
    elif sheet.is_shifted or sheet.bonus_to("regenerate") > 0:
        _regenerate(ctx, days)
    elif sheet.is_garou:
        _heal_from_breed_form(ctx, days)
    else:
        _mend_slowly(ctx, days)


def _regain_essence(ctx: RuleContext[Apocalypse]) -> None:
    if ctx.sheet.standing:
        ctx.mend(WOUNDS, ctx.sheet.damage)
    else:
        note(ctx, "Out of Essence, so returns only if a GM uses /heal.")


def _regenerate(ctx: RuleContext[Apocalypse], days: int) -> None:
    ctx.update(bashing=0, lethal=0)
    ctx.mend(WOUNDS, days, [Harm.AGGRAVATED])


def _heal_from_breed_form(ctx: RuleContext[Apocalypse], days: int) -> None:
    """A Homid or a Lupus heals slowly until they wake. Then they shift to heal, and shift back."""
    sheet = ctx.sheet
    light = min(sheet.bashing + sheet.lethal, days * LEVELS_A_DAY_UNCONSCIOUS)
    ctx.mend(WOUNDS, light, [Harm.BASHING, Harm.LETHAL])
    ctx.mend(WOUNDS, days, [Harm.AGGRAVATED])
    if ctx.sheet.standing:
        ctx.update(bashing=0, lethal=0)
        note(ctx, "Shifts to heal." if sheet.standing else "Wakes, and shifts to heal.")


def _mend_slowly(ctx: RuleContext[Apocalypse], days: int) -> None:
    """The worst level heals first, and the days left over count towards the next."""
    sheet = ctx.sheet
    left, track, rested = sheet.lethal + sheet.aggravated, sheet.track_length, sheet.days_mending
    while left:
        # Other healing may have left a lighter wound than the one that they were resting for.
        needed = max(1, DAYS_TO_MEND[level_at(left, track)[0]] - rested)
        if days < needed:
            note(ctx, f"Next level heals in {count(needed - days, 'day')}.")
            break
        left, days, rested = left - 1, days - needed, 0
    ctx.mend(WOUNDS, sheet.damage - left)
    ctx.update(days_mending=rested + days if left else 0)


def _report_healing(ctx: RuleContext[Apocalypse], was: Apocalypse) -> None:
    if not (levels := was.damage - ctx.sheet.damage):
        return
    if was.kind is Creature.SPIRIT:
        restored(ctx, f"Regains {levels} Essence.", levels)
        return
    healed = {harm: WOUNDS.level(was, harm) - WOUNDS.level(ctx.sheet, harm) for harm in Harm}
    kinds = series((f"{n} {harm}" for harm, n in healed.items() if n), "and")
    restored(ctx, f"Heals {kinds}.", levels)
