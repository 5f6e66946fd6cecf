"""A blow needs a hit roll, and then an armour bypass roll."""

import math
from collections.abc import Mapping

from bot.rules.base.action import Button
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.model import Word
from bot.rules.base.text import numeral, term
from bot.rules.common import attacks
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.tested_powers import pay_for_power
from bot.rules.common.turns import actions_left
from bot.rules.dice.dice import D6, D20
from bot.rules.dice.outcomes import Named, Tone, either
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import wait_for_round, withdraw
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.dragonwarriors import limits, prompts
from bot.rules.systems.dragonwarriors.berserk import offer_calm
from bot.rules.systems.dragonwarriors.commands import Attack, Split
from bot.rules.systems.dragonwarriors.gear import Weapon, weapon_named
from bot.rules.systems.dragonwarriors.sheet import (
    ARMOUR_FACTOR,
    DEFENCE,
    MOST_GUARDED,
    Barbarian,
    Guard,
)


class Blow(Word):
    CRITICAL = "critical"
    HIT = "hit"
    MISS = "miss"


BLOWS = Named(
    {
        Blow.CRITICAL: ("Critical hit", Tone.GOOD),
        Blow.HIT: ("Hit", Tone.GOOD),
        Blow.MISS: ("Miss", Tone.PLAIN),
    },
    {"success": Blow.HIT, "failure": Blow.MISS, "critical": Blow.CRITICAL},
)
BYPASS = either("Through the armour", "Stopped by the armour", failing=Tone.PLAIN)
SHIELD = either("Turned by the shield", "Past the shield", failing=Tone.PLAIN)


def blow_of(d20: int, needed: int) -> Blow:
    return Blow.CRITICAL if d20 == 1 else Blow.HIT if d20 <= min(needed, 19) else Blow.MISS


def guard_of(sheet: Sheet | None, attacker: int = 0) -> tuple[int | None, int | None]:
    """Give a fighter's DEFENCE and Armour Factor, as far as they have them."""
    return (sheet.figure(DEFENCE, attacker), sheet.figure(ARMOUR_FACTOR)) if sheet else (None, None)


def _weapon(text: str, damage: str | None) -> Weapon:
    try:
        weapon = weapon_named(text)
    except ValueError as error:
        raise Refusal(f"weapon: {error}") from None
    if damage:
        return weapon._replace(damage=attacks.whole_number(damage, "the weapon's fixed damage"))
    return weapon


def _note_a_second_action(ctx: RuleContext[Barbarian]) -> None:
    if ctx.combat and actions_left(ctx.character) <= 0:
        ctx.say("Has already attacked or cast a spell this round. The GM decides if this stands.")


def pay_for_spell(ctx: RuleContext[Barbarian], power: Power, cost: Mapping[str, int]) -> None:
    if power.kind is not PowerKind.ROLL:
        _note_a_second_action(ctx)
    pay_for_power(ctx, power, cost)


def attack(ctx: RuleContext[Barbarian], action: Attack) -> None:
    weapon = _weapon(action.weapon or ctx.sheet.weapon, action.damage)
    if ctx.sheet.berserk and attacks.untargeted(ctx, action, action.defence, action.armour):
        _suggest(ctx, action)
        return
    attacks.require_target(ctx, action, action.defence, action.armour)
    ctx.update(alone=False)
    withdraw(ctx, prompts.NEXT, prompts.TRADE, prompts.CALM)
    at_a_friend = ctx.target and not attacks.is_enemy(ctx, ctx.target)
    if ctx.sheet.berserk and at_a_friend and attacks.others_standing(ctx).enemies:
        ctx.say("That is no enemy, and the rage goes for enemies while any are standing.")
    _note_a_second_action(ctx)
    _strike(ctx, ctx.sheet.attack_now, weapon, action, berserk=ctx.sheet.berserk)


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    weapon = _weapon(action.weapon or "sword", None)
    if damage := action.damage:
        weapon = weapon._replace(damage=damage.points, bypass=damage.bypass or weapon.bypass)
    _strike(ctx, action.attack, weapon, Attack(), berserk=False)


def _strike(
    ctx: RuleContext[Sheet], skill: int, weapon: Weapon, action: Attack, *, berserk: bool
) -> None:
    target = ctx.target
    defence, armour = guard_of(target.sheet if target else None, ctx.who)
    defence = defence if action.defence is None else action.defence
    armour = (armour or 0) if action.armour is None else action.armour
    added = ctx.adjustable("attack", "modifier", action.modifier, -30, 30)
    needed = skill + added - (defence or 0)
    modifier = f" {term(added, 'modifier')}" if added else ""
    sum_up = (
        f"· needs {numeral(needed)} or less (ATTACK {skill}{modifier} − DEFENCE {defence or 0})"
    )
    title = attacks.engage(ctx, "Attack", action.target)
    blow = ctx.roll(
        EventKind.ATTACK,
        title,
        D20,
        lambda d20: blow_of(d20, needed),
        BLOWS,
        lambda _: sum_up,
        against=target,
    ).outcome
    if defence is None:
        ctx.say("No DEFENCE is known for the target, so it counted as 0. Give it as defence.")
    if blow is Blow.MISS:
        return
    if blow is not Blow.CRITICAL and not _bypasses(ctx, weapon, armour):
        ctx.conclude(BYPASS.label(False))
    elif target and _shield_turns_it(target):
        target.conclude(SHIELD.label(True), Tone.GOOD)
    else:
        damage, working = weapon.damage, f"{weapon.name} {weapon.damage}"
        if berserk:
            damage, working = damage + 1, f"{working}, berserk +1"
        ctx.say(f"{damage} damage.", working)
        attacks.deal(target, damage)


def _shield_turns_it(target: RuleContext[Sheet]) -> bool:
    if not (isinstance(target.sheet, Barbarian) and target.sheet.shield) or target.down:
        return False
    return target.roll(
        "shield", "Shield", D6, lambda face: face == 1, SHIELD, lambda _: "· needs 1"
    ).outcome


def split(ctx: RuleContext[Barbarian], action: Split) -> None:
    """Set DEFENCE against one attacker. Any attacker who is given none then meets DEFENCE 0."""
    if not ctx.combat:
        raise Refusal(
            f"{ctx.name} is in no combat. An /attack counts its target's DEFENCE by itself."
        )
    if limits.STRUCK_AT.used(ctx):
        raise wait_for_round(ctx, "DEFENCE is split before anyone rolls to hit.")
    if not (attacker := ctx.target):
        foes = attacks.others_standing(ctx).enemies[: attacks.MAX_ASKED]
        raise Question(
            "An /attack counts DEFENCE by itself. To split it, against whom?",
            (Button(label=foe.mention, action=action, target=foe.id) for foe in foes),
        )
    others = [guard for guard in ctx.sheet.split if guard.attacker != attacker.who]
    left = ctx.sheet.defence_now - sum(guard.defence for guard in others)
    if len(others) == MOST_GUARDED:
        raise Refusal(f"DEFENCE can be split between at most {MOST_GUARDED} attackers.")
    if action.defence is None and not others:
        parts = sorted({math.ceil(left / ways) for ways in (1, 2, 3)}, reverse=True)
        choices = (
            Button(label=str(n), action=action.replace(defence=n), target=attacker.who)
            for n in parts
        )
        raise Question("How much DEFENCE? Choose, or give it as defence.", choices)
    if (defence := max(0, left) if action.defence is None else action.defence) > max(0, left):
        raise Refusal(f"{ctx.name} has {max(0, left)} DEFENCE left to set.")
    ctx.update(split=(*others, Guard(attacker.who, defence)))
    working = f"{defence}, with {left - defence} left"
    ctx.announce("Split DEFENCE", f"Guards against {attacker.mention}", working=working)


def struck_at(ctx: RuleContext[Barbarian], action: attacks.Attacked) -> None:
    limits.STRUCK_AT.use(ctx)


def _bypasses(ctx: RuleContext[Sheet], weapon: Weapon, armour: int) -> bool:
    return ctx.roll(
        "bypass",
        "Armour bypass",
        weapon.bypass,
        lambda roll: roll > armour,
        BYPASS,
        lambda _: f"· must beat Armour Factor {armour}",
        against=ctx.target,
    ).outcome


def _suggest(ctx: RuleContext[Barbarian], action: Attack) -> None:
    enemies, neutrals, allies = attacks.others_standing(ctx)
    if not (victims := enemies or allies + neutrals):
        ctx.announce("Berserk", "No one else in this combat is standing")
        ctx.say("To attack someone who is not in it, give /attack a target or a defence.")
        offer_calm(ctx)
        return
    no_enemy = "No enemy is standing: attack the nearest friend, unless /control snaps you out."
    note = "Must attack the nearest enemy." if enemies else no_enemy
    attacks.suggest_targets(ctx, "Whom the rage picks", victims, action, note)
