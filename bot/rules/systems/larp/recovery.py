"""A new session restores Traits, Abilities and Primal Urge."""

from bot.rules.base.text import series, those_true
from bot.rules.common.rest import note, restored
from bot.rules.engine.context import RuleContext
from bot.rules.systems.garou.pools import MOST_TRAITS
from bot.rules.systems.larp.sheet import TRAITS, Larp


def begin_session(ctx: RuleContext[Larp]) -> None:
    sheet = ctx.sheet
    kept = (each for each in TRAITS.values() if each.current(sheet) is not None)
    regained = {each.label: ctx.regain(each, MOST_TRAITS) for each in kept}
    if traits := [f"{points} {label}" for label, points in regained.items() if points]:
        restored(ctx, f"Regains Traits: {series(traits, 'and')}.")
    # Which Abilities a sheet has is not public, so they go unnamed.
    if used := those_true({"Primal Urge": sheet.urge_used, "Abilities": sheet.abilities_used}):
        ctx.update(urge_used=0, abilities_used={})
        note(ctx, f"{series(used, 'and')} restored.")
