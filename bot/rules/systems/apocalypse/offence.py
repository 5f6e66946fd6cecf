"""Ordinary attacks and cards share their rules for who may strike, and for the dodge."""

from bot.rules.base.action import Deed
from bot.rules.base.errors import Refusal
from bot.rules.common.attacks import DODGED
from bot.rules.common.circumstances import admit_uncounted
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import ExplainedPool
from bot.rules.dice.pool import D10Pool
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.effects import RollKind
from bot.rules.systems.apocalypse import limits
from bot.rules.systems.apocalypse.budget import (
    actions_count,
    check_owes_no_late_defence,
    pay_to_defend,
)
from bot.rules.systems.apocalypse.commands import Dodge
from bot.rules.systems.apocalypse.rolls import action_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import melee_weapon
from bot.rules.systems.garou import pools

DODGING, DODGING_BULLETS = 5, 9


def check_can_strike(ctx: RuleContext[Apocalypse]) -> None:
    ctx.check_can(Deed.TURN, Deed.ATTACK)
    check_owes_no_late_defence(ctx)
    if limits.CARD.used(ctx):  # card rule 3
        raise Refusal(f"{ctx.name} has played a card: no other offensive action this round.")


def defence_terms(sheet: Apocalypse, how: str | None = None) -> Terms:
    dodge = "dodge" if sheet.dodge else "athletics"
    ability = {"block": "brawl", "parry": "melee"}.get(how or "", dodge)
    return Terms(("dexterity", ability), kinds=(RollKind.DEFENCE,))


def dodge_pool(
    ctx: RuleContext[Apocalypse], action: Dodge, *, bullets: bool = False
) -> ExplainedPool[D10Pool]:
    """Build the pool for a dodge, a block or a parry, and pay anything that it costs."""
    dodging = action.how in (None, "dodge")
    if bullets and not dodging:
        raise Refusal(f"No {action.how} stops a bullet. Dodge it, or take it.")
    if action.how == "parry" and not melee_weapon(ctx.sheet):
        raise Refusal(f"{ctx.name} needs a melee weapon in hand to parry. /gear add adds one.")
    if limits.CARD.used(ctx) and not actions_count(ctx):  # card rule 3
        pools.spend_rage(ctx, 1)
        ctx.say("After playing a card, the defence costs 1 Rage.")
    DODGED.use(ctx)
    usual = DODGING_BULLETS if bullets else DODGING if dodging else 6
    terms = defence_terms(ctx.sheet, action.how)
    admit_uncounted(ctx, ctx.sheet.sometimes(["dice", "difficulty"], terms.scopes))
    whole = action_pool(ctx, terms, action.difficulty or usual, willpower=action.willpower)
    return pay_to_defend(ctx, whole) if actions_count(ctx) else whole
