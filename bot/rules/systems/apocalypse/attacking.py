"""`/attack` settles whom a blow is aimed at, and rolls to hit."""

from collections.abc import Sequence

from bot.rules.base.action import Button, Deed
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, pick
from bot.rules.base.text import slug
from bot.rules.common import attacks
from bot.rules.common.circumstances import circumstances_of
from bot.rules.common.extras import Damage, ExtraAttack
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import action_dice, roll_pool, with_effects
from bot.rules.common.turns import SHARES_LEFT, actions_left
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.sheets.conditions import DISARMED
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse import prompts, weapons
from bot.rules.systems.apocalypse.blows import Blow, hit
from bot.rules.systems.apocalypse.budget import (
    actions_count,
    begin_split,
    buy_actions,
    check_has_an_action,
    on_a_share,
)
from bot.rules.systems.apocalypse.commands import Attack
from bot.rules.systems.apocalypse.frenzy import LEAVE
from bot.rules.systems.apocalypse.gear import LISTED, WEAPON_KINDS, WeaponKind
from bot.rules.systems.apocalypse.guns import npc_reloads, shoot
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.manoeuvres import openings, taunt_difficulty
from bot.rules.systems.apocalypse.offence import check_can_strike
from bot.rules.systems.apocalypse.rolls import action_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou.nature import Form

MOST_WEAPON_DICE = 30


def weapon_of(ctx: RuleContext[Apocalypse], action: Attack) -> weapons.Weapon:
    sheet, dice = ctx.sheet, None
    if action.damage:
        dice = attacks.whole_number(action.damage, "the weapon's dice", MOST_WEAPON_DICE)
    ready = weapons.ready_for(ctx.character, sheet)
    weapon = weapons.weapon_for(sheet, ready, action.weapon, action.ability, dice)
    if weapon.is_carried and DISARMED.affects(sheet):
        raise Refusal(f"{ctx.name} is Disarmed, so must fight bare-handed for now.")
    if weapon.move in (weapons.Manoeuvre.RAKE, weapons.Manoeuvre.TACKLE):
        ctx.check_can(Deed.LEAP)
    # An NPC that uses its best weapon is free to take up a better one, as when it changes form.
    is_a_choice = not ctx.character.npc or weapon.name != next(iter(ready.values())).name
    if is_a_choice and not weapon.move and slug(weapon.name) in ready:
        ctx.update(last_weapon=weapon.name)
    return weapon if action.damage else weapon.under(ctx.now.house)


def blow_of(
    sheet: Sheet, weapon: weapons.Weapon, successes: int, circumstances: Sequence[str] = ()
) -> Blow:
    strength = sheet.rating("strength") if isinstance(sheet, Apocalypse) else 0
    return Blow(
        successes=successes,
        strength=strength if weapon.adds_strength else 0,
        weapon_dice=weapon.dice,
        harm=weapon.harm,
        silver=weapon.silver,
        bullets=weapon.is_a_gun,
        move=weapon.move,
        scopes=(weapon.ability, *weapon.kinds, *circumstances),
    )


def attack(ctx: RuleContext[Apocalypse], action: Attack) -> None:
    check_can_strike(ctx)
    if ctx.sheet.frenzy and attacks.untargeted(ctx, action) and any(attacks.others_standing(ctx)):
        _suggest(ctx, action)
        return
    weapon = weapon_of(ctx, action)
    if ctx.target and _spares_packmates(ctx.sheet) and _is_a_packmate(ctx, ctx.target):
        raise Refusal(f"{ctx.name} spares a packmate in frenzy, as Rage is not over Gnosis.")
    attacks.require_target(ctx, action)
    if ctx.character.npc and not action.extra and npc_reloads(ctx, weapon):
        return
    actions = _actions_for(ctx, action, weapon)
    modifier = ctx.adjustable("attack", "modifier", action.modifier, -30, 30)
    taunting = weapon.move is weapons.Manoeuvre.TAUNT
    terms = Terms((weapon.attribute, weapon.ability), modifier, weapon.kinds)
    holding = circumstances_of(ctx, action, terms.scopes)
    blow, shot = blow_of(ctx.sheet, weapon, 0, holding), shoot(ctx, weapon, action.fire)
    explained = action_pool(
        ctx,
        terms._replace(kinds=(*terms.kinds, *holding), more=shot.dice),
        action.difficulty or (taunt_difficulty(ctx.target) if taunting else weapon.difficulty),
        shot.difficulty,
        *(
            []
            if taunting
            else openings(ctx.target.sheet if ctx.target else None, weapon, action.position)
        ),
        specialty=action.specialty,
        willpower=action.willpower,
    )
    explained = explained if actions else on_a_share(ctx, explained)
    title = attacks.engage(ctx, shot.title, action.target, actions)
    # A taunt's difficulty is its target's Wits.
    audience = Audience.GMS if taunting and ctx.target else Audience.EVERYONE
    successes = roll_pool(ctx, EventKind.ATTACK, title, *explained, audience=audience)
    if actions_left(ctx.character) < 0:
        ctx.say("More than one action a round takes Rage (the extra option) or a split pool.")
    if prompts.FRENZY_KIND.open_for(ctx):
        ctx.say("This frenzy has yet to be called Berserk or Fox.")
    hit(ctx, blow.replace(successes=successes))


def _actions_for(ctx: RuleContext[Apocalypse], action: Attack, weapon: weapons.Weapon) -> int:
    """Give how many whole actions the attack takes. On a share of a split one, that is none."""
    needed = 2 if weapon.move is weapons.Manoeuvre.RAKE else 1
    if action.split > 1 and (action.extra or needed > 1):
        raise Refusal(f"{'A Rage action' if action.extra else weapon.name} cannot be split.")
    if action.split > 1:
        begin_split(ctx, action.split)
    if action.extra:
        buy_actions(ctx, needed if actions_count(ctx) else 1)
    elif SHARES_LEFT.used(ctx) and needed == 1:
        return 0
    with_rage = Button(label="Attack", action=action.replace(extra=True), target=ctx.target_id)
    check_has_an_action(ctx, with_rage, needed=needed)
    return needed


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    listed = LISTED.get(slug(action.weapon or ""))
    if listed and listed.ability:
        weapon = weapons.as_weapon(listed)
    else:
        kind = WeaponKind(pick(action.weapon or WeaponKind.PLAIN, WEAPON_KINDS, "weapon"))
        weapon = weapons.Weapon(
            "Attack", harm=weapons.harm_of(Form.HOMID, kind, Harm.BASHING), silver=kind.silver
        )
    damage = action.damage or Damage(2 + weapon.dice if weapon.adds_strength else weapon.dice)
    if damage.kind in Harm.labels() and not action.weapon:
        weapon = weapon._replace(harm=Harm(damage.kind))
    weapon = weapon._replace(dice=damage.points, silver=weapon.silver or damage.kind == "silver")
    check_has_an_action(ctx)
    if npc_reloads(ctx, weapon):
        return
    shot = shoot(ctx, weapon, action.fire)
    harder = [
        shot.difficulty,
        *openings(ctx.target.sheet if ctx.target else None, weapon, action.position),
    ]
    pool = with_effects(
        ctx, action_dice(ctx.now, action.attack), weapon.kinds, *harder, more=shot.dice
    )
    title = attacks.engage(ctx, shot.title)
    successes = roll_pool(ctx, EventKind.ATTACK, title, *pool)
    hit(ctx, blow_of(ctx.sheet, weapon, successes))


def _spares_packmates(sheet: Apocalypse) -> bool:
    return bool(sheet.frenzy and not sheet.frenzy.thrall and sheet.rage_max <= sheet.gnosis_max)


def _is_a_packmate(ctx: RuleContext[Sheet], other: RuleContext[Sheet]) -> bool:
    own, theirs = ctx.character.fighting, other.character.fighting
    return bool(own and theirs and own.side == theirs.side)


def _suggest(ctx: RuleContext[Apocalypse], action: Attack) -> None:
    enemies, neutrals, allies = attacks.others_standing(ctx)
    if not (victims := enemies or neutrals or ([] if _spares_packmates(ctx.sheet) else allies)):
        ctx.announce("Whom the frenzy picks", "No one")
        ctx.say("Only packmates are standing, and they are safe: Rage is not over Gnosis.")
        prompts.FRENZY.offer(ctx, LEAVE)
        return
    note = f"{'Attack' if enemies else 'No enemy is standing, so attack'} whoever is in reach."
    attacks.suggest_targets(ctx, "Whom the frenzy picks", victims, action, note)
