"""A pool is built from the sheet, counting form, wounds, effects and Willpower."""

from collections.abc import Sequence
from typing import cast

from bot.rules.common.combat import Join, roll_initiative
from bot.rules.common.effects import use_up
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import (
    SPECIALTY,
    ExplainedPool,
    action_dice,
    capped,
    ones_cancel,
    sum_up,
    with_effects,
)
from bot.rules.dice.pool import MOST_DICE, D10Pool
from bot.rules.engine.context import RuleContext
from bot.rules.engine.situation import Round, Situation
from bot.rules.sheets.effects import GENERAL, Part, RollKind, total_of, worded
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.traits import ABILITIES, ATTRIBUTES, KEEN_SENSES
from bot.rules.systems.garou.pools import WILLPOWER

# Wounds and cards do not hinder a roll of these alone.
_UNHINDERED = {"rage", "gnosis", "willpower"}


def _general_for(terms: Terms) -> tuple[str, ...]:
    return (RollKind.ALL,) if terms.traits and set(terms.traits) <= _UNHINDERED else GENERAL


def _dice_changes(sheet: Apocalypse, terms: Terms) -> list[Part]:
    general = _general_for(terms)
    changes = sheet.changes_to("dice", terms.scopes, general)
    if general != GENERAL:
        return changes
    changes.insert(0, Part(sheet.wound_penalty, "wounds"))
    if sheet.is_garou and set(terms.traits) & set(ATTRIBUTES["Social"]):
        changes.append(Part(min(0, sheet.willpower_max - sheet.rage_max), "Rage over Willpower"))
    return changes


def _difficulty_changes(sheet: Apocalypse, terms: Terms) -> list[Part]:
    traits, changes = terms.traits, sheet.changes_to("difficulty", terms.scopes)
    if "perception" in traits:
        changes.append(Part(KEEN_SENSES.get(sheet.form, 0), sheet.form.label))
    if any(key in ABILITIES["Skills"] and not sheet.rating(key) for key in traits):
        changes.append(Part(0 if sheet.kind is Creature.SPIRIT else 1, "untrained"))
    return changes


def build(
    now: Situation,
    sheet: Apocalypse,
    terms: Terms,
    difficulty: int = 6,
    *harder: Part,
    specialty: bool = False,
    willpower: bool = False,
    penalties: bool = True,
) -> ExplainedPool[D10Pool]:
    parts = [part for key in terms.traits for part in sheet.parts_of(key)]
    parts.append(Part(terms.number, "modifier") if parts else Part(terms.number, "pool", True))
    parts += terms.more
    if penalties:
        parts += _dice_changes(sheet, terms)
        parts = capped(sheet, parts, terms.scopes, _general_for(terms))
    changes = [*(_difficulty_changes(sheet, terms) if penalties else []), *harder]
    tens = SPECIALTY.of(now.house) if specialty else None
    pool = D10Pool(0, difficulty, tens, willpower, ones_cancel=ones_cancel(now))
    return sum_up(pool, parts, changes)


def action_pool(
    ctx: RuleContext[Apocalypse],
    terms: Terms,
    difficulty: int = 6,
    *harder: Part,
    specialty: bool = False,
    willpower: bool = False,
    penalties: bool = True,
) -> ExplainedPool[D10Pool]:
    """Build a pool that is about to be rolled, and take what it uses up."""
    ctx.spend(WILLPOWER, 1 if willpower else 0)
    flags = {"specialty": specialty, "willpower": willpower, "penalties": penalties}
    explained = build(ctx.now, ctx.sheet, terms, difficulty, *harder, **flags)
    use_up(ctx, ["trait"], terms.traits)
    if penalties:
        use_up(ctx, ["dice"], terms.scopes, _general_for(terms))
        use_up(ctx, ["difficulty"], terms.scopes)
    return explained


def damage_pool(now: Situation, parts: Sequence[Part]) -> ExplainedPool[D10Pool]:
    """Build a damage or soak pool. Neither can botch."""
    cancel = ones_cancel(now, is_an_action=False)
    pool = D10Pool(min(MOST_DICE, total_of(parts)), can_botch=False, ones_cancel=cancel)
    return ExplainedPool(pool, worded(parts))


def opposing_pool(
    other: RuleContext[Sheet], terms: Terms, difficulty: int = 6
) -> ExplainedPool[D10Pool] | None:
    """Build the pool that resists a roll. An extra has just one, and other systems have none."""
    if isinstance(other.sheet, Apocalypse):
        return action_pool(cast(RuleContext[Apocalypse], other), terms, difficulty)
    size = other.sheet.figure(ATTACK_FIGURE) if terms.traits else terms.number
    pool = action_dice(other.now, size or 0, difficulty)
    return with_effects(other, pool) if size else None


def initiative(ctx: RuleContext[Apocalypse], action: Join | Round) -> None:
    sheet = ctx.sheet
    traits = ["willpower"] if sheet.kind is Creature.SPIRIT else ["dexterity", "wits"]
    parts = [Part(sheet.rating(key), sheet.label(key)) for key in traits]
    roll_initiative(ctx, action, [*parts, Part(sheet.wound_penalty, "wounds")])
