"""Effects can ride on a blow's damage, and land with it on a fighter of any game."""

from typing import ClassVar

from bot.rules.base.action import Carried
from bot.rules.base.model import Frozen
from bot.rules.common.attacks import ApplyDamage, add_wound_effect, apply_damage
from bot.rules.common.powers.landing import do_at_once
from bot.rules.engine.context import RuleContext
from bot.rules.engine.situation import Moment
from bot.rules.sheets.effects import Effect
from bot.rules.sheets.plans import Clause
from bot.rules.sheets.sheet import Sheet


class Riders(Frozen):
    """These are all for one fighter, and were worked out when the blow was struck."""

    effects: tuple[Effect, ...] = ()
    at_once: tuple[Clause, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.effects or self.at_once)

    def land(
        self,
        ctx: RuleContext[Sheet],
        caused: Moment | None,
        kind: str = "",
        before: int | None = None,
    ) -> None:
        """If they came with a wound, `before` is the damage of that kind that was there already."""
        before = ctx.sheet.damage_taken(kind) if before is None else before
        for effect in self.effects:
            add_wound_effect(ctx, effect, caused, kind, before)
        for clause in self.at_once:
            do_at_once(ctx, clause, ctx)


class ApplyWithRiders(ApplyDamage):
    do: ClassVar = "apply damage with riders"
    riders: Carried[Riders]


def apply_with_riders(ctx: RuleContext[Sheet], action: ApplyWithRiders) -> None:
    kind = action.kind or ""
    before = ctx.sheet.damage_taken(kind)
    apply_damage(ctx, action)
    action.riders.land(ctx, action.caused, kind, before)
