"""`/attack` settles whom a blow is aimed at, and makes the attacker's roll."""

from collections.abc import Collection

from bot.rules.base.errors import Refusal
from bot.rules.base.text import series
from bot.rules.common import attacks
from bot.rules.common.circumstances import circumstances_of
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.named_pools import Terms, terms_of
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.werewolf5 import limits, pools, prompts
from bot.rules.systems.werewolf5.commands import Attack
from bot.rules.systems.werewolf5.conflict import Side, footing_of, oppose, side_of
from bot.rules.systems.werewolf5.frenzy import LEAVE
from bot.rules.systems.werewolf5.gear import Gear
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.weapons import (
    Weapon,
    as_weapon,
    boosted,
    usual_weapon,
    weapon_named,
)

MOST_WEAPON_DAMAGE = 30


def attack(ctx: RuleContext[Garou5], action: Attack) -> None:
    sheet = ctx.sheet
    usual = usual_weapon(ctx.character, sheet)
    weapon = weapon_named(sheet, action.weapon) if action.weapon else usual
    if action.damage:
        damage = attacks.whole_number(action.damage, "what the weapon adds", MOST_WEAPON_DAMAGE)
        weapon = weapon.replace(damage=damage)
    if sheet.frenzy and attacks.untargeted(ctx, action) and any(attacks.others_standing(ctx)):
        _suggest(ctx, action)
        return
    terms = terms_of(ctx, action, "pool") if action.pool else Terms(weapon.traits)
    attacks.require_target(ctx, action, action.difficulty)
    modifier = ctx.adjustable("attack", "modifier", action.modifier, -30, 30)
    terms = terms._replace(number=terms.number + modifier, kinds=weapon.kinds)
    holding = circumstances_of(ctx, action, pools.scopes_of(sheet, terms))
    terms = terms._replace(kinds=(*terms.kinds, *holding))
    explained = pools.shared_between(
        pools.action_pool(ctx, terms, footing_of(sheet), specialty=action.specialty, harm=True),
        action.split,
    )
    thrown = pools.throw(
        ctx, EventKind.ATTACK, attacks.engage(ctx, weapon.name, action.target), explained
    )
    ctx.update(engagement=1 if weapon.is_ranged else 2)
    if not (weapon.holds or (ctx.character.npc and weapon.name == usual.name)):
        ctx.update(last_weapon=weapon.name)
    difficulty = action.difficulty and pools.difficulty_taken(ctx, terms, action.difficulty)
    if not difficulty:
        _admit_no_difficulty(ctx, terms.scopes)
    weapon = boosted(ctx, weapon, *holding)
    oppose(ctx, side_of(thrown.replace(title=weapon.name), weapon), difficulty)


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    weapon = Weapon(name="Attack")
    if action.weapon:
        if not (gear := Gear.made({"name": action.weapon})).ability:
            raise Refusal("weapon: name one from /gear add's list, or give damage alone.")
        weapon = as_weapon(gear)
    if damage := action.damage:
        kind = "aggravated" if damage.kind == "aggravated" else weapon.kind
        silver = weapon.silver or damage.kind == "silver"
        weapon = weapon.replace(damage=damage.points, kind=kind, silver=silver)
    pool = pools.plain_action(ctx, action.attack + footing_of(ctx.sheet).dice, *weapon.kinds)
    thrown = pools.throw(ctx, EventKind.ATTACK, attacks.engage(ctx, weapon.name), pool)
    _admit_no_difficulty(ctx, weapon.kinds)
    oppose(ctx, Side(successes=thrown.successes, weapon=boosted(ctx, weapon)))


def _admit_no_difficulty(ctx: RuleContext[Sheet], scopes: Collection[str]) -> None:
    if names := [part.why for part in ctx.sheet.changes_to("difficulty", scopes)]:
        ctx.say(f"This attack has no difficulty for {series(names, 'and')} to change.")


def attacked(ctx: RuleContext[Garou5], action: attacks.Attacked) -> None:
    if ctx.target and not ctx.now.secret:
        limits.ATTACKED_BY.of(ctx.target.who).use(ctx)


def _suggest(ctx: RuleContext[Garou5], action: Attack) -> None:
    enemies, neutrals, allies = others = attacks.others_standing(ctx)
    attackers = [
        each for side in others for each in side if limits.ATTACKED_BY.of(each.id).used(ctx)
    ]
    victims = attackers or enemies or neutrals or allies
    note = "Those who attack come first, then any who run, and then bystanders."
    attacks.suggest_targets(ctx, "Whom the frenzy picks", victims, action, note)
    if not enemies:
        prompts.FRENZY.offer(ctx, LEAVE)
