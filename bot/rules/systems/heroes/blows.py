"""An attack that hits, and is not dodged, rolls its damage."""

from collections.abc import Mapping
from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.text import term
from bot.rules.common.attacks import (
    DODGED,
    Attacked,
    check_dodge_is_new,
    deal,
    engage,
    others_standing,
    require_target,
    source_of,
    suggest_targets,
    untargeted,
)
from bot.rules.common.combat import offer_to_join
from bot.rules.common.commands import Heal, Wound
from bot.rules.common.extras import Damage, ExtraAttack
from bot.rules.common.tested_powers import pay_for_power
from bot.rules.common.turns import ACTIONS, actions_left
from bot.rules.dice.dice import D6, Sum
from bot.rules.dice.outcomes import Counted, Tone, either
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import wait_for_round, withdraw
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.orders import DODGE
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.heroes.berserk import NEXT, SPELL, attacked, calm, drain
from bot.rules.systems.heroes.commands import Attack, Dodge
from bot.rules.systems.heroes.sheet import AR, EN, ST, Hero, Stage
from bot.rules.systems.heroes.weapon_skills import take_up, usual_skill

TEST = Sum(3, 6)
HITS = either("Hit", "Miss", failing=Tone.PLAIN)
DODGES = either("Dodged", "Does not dodge")


class DodgeHit(Dodge):
    do: ClassVar = "heroes dodge"
    damage: Carried[int]
    source: Carried[str] = ""

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, Dodge)


def _dice(text: str) -> Sum:
    try:
        return Sum.parse(text)
    except ValueError as error:
        raise Refusal(f"damage: {error}") from None


def _begin_action(ctx: RuleContext[Hero]) -> None:
    if ctx.sheet.stage is Stage.EXPOSED:
        calm(ctx)
        ctx.say("Their turn has come, so the berserk ends.")
    if actions_left(ctx.character) <= 0:
        either_one = "an attack or used a power" if ctx.sheet.powers else "an attack"
        made = "both attacks" if ctx.sheet.berserk else either_one
        raise wait_for_round(ctx, f"{ctx.name} has made {made} this turn.")


def pay_for_spell(ctx: RuleContext[Hero], power: Power, cost: Mapping[str, int]) -> None:
    """A spell is cast in place of the turn's attack."""
    if power.kind is not PowerKind.ROLL:
        _begin_action(ctx)
        SPELL.use(ctx)
    pay_for_power(ctx, power, cost)


def attack(ctx: RuleContext[Hero], action: Attack) -> None:
    dice = _dice(action.damage or ctx.sheet.damage)
    if action.weapon:
        take_up(ctx, action.weapon)
    _begin_action(ctx)
    berserk = ctx.sheet.berserk
    if berserk and untargeted(ctx, action, action.armour) and any(others_standing(ctx)):
        _suggest(ctx, action)
        return
    require_target(ctx, action, action.armour)
    withdraw(ctx, NEXT)
    skill = usual_skill(ctx.sheet)
    skills = {skill: ctx.sheet.rating(skill)} if skill else {}
    _strike(ctx, ctx.sheet.dx, skills, dice, action, bonus=ctx.sheet.damage_bonus)
    if berserk and ACTIONS.times(ctx) == 1:
        ctx.say("One more attack this turn, on this foe or an adjacent one.")
        target = ctx.target_id
        buttons = [Button(label="Attack again", action=action, target=target)]
        if target:
            buttons.append(Button(label="Another foe", action=Attack()))
        NEXT.offer(ctx, *buttons)


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    damage = action.damage or Damage(0, D6)
    _strike(ctx, action.attack, {}, damage.dice or Sum(0, 6, damage.points), Attack(), bonus=0)


def _strike(
    ctx: RuleContext[Sheet],
    dx: int,
    skills: Mapping[str, int],
    dice: Sum,
    action: Attack,
    *,
    bonus: int,
) -> None:
    added = ctx.adjustable("attack", "modifier", action.modifier, -30, 30)
    target, needed = ctx.target, dx + sum(skills.values()) + added
    parts = [*skills.items(), *([("modifier", added)] if added else [])]
    modifier = "".join(f" {term(points, name)}" for name, points in parts)
    explanation = f"· needs {needed} or less (DX {dx}{modifier})"
    title = engage(ctx, "Attack", action.target)
    if not ctx.roll(
        EventKind.ATTACK, title, TEST, lambda roll: roll <= needed, HITS, lambda _: explanation
    ).outcome:
        return
    sheet = target.sheet if target else None
    ar = armour_of(sheet) if action.armour is None else action.armour
    terms = " ".join(term(*t) for t in ((bonus, "provoked"), (-ar, "AR")) if t[0])
    # The dice, less the damage that got through, are the armour.
    hidden_armour = target and target.character.npc and action.armour is None
    damage = ctx.roll(
        EventKind.DAMAGE,
        "Damage",
        dice,
        lambda roll: max(0, roll + bonus - ar),
        Counted(0, 999, "point"),
        lambda _: terms,
        audience=Audience.GMS if hidden_armour else Audience.EVERYONE,
        minor=True,
    ).outcome
    if not damage:
        ctx.conclude("No damage")
    dodge = Button(
        label="Dodge", action=DodgeHit(damage=damage, source=source_of(ctx)), order=DODGE.id
    )
    deal(target, damage, *([dodge] if isinstance(sheet, Hero) and sheet.can_defend else []))


def armour_of(sheet: Sheet | None) -> int:
    return (sheet.figure(AR) or 0) if sheet else 0


def _suggest(ctx: RuleContext[Hero], action: Attack) -> None:
    enemies, neutrals, allies = others_standing(ctx)
    must = ": must attack the closest friend." if ctx.sheet.stage is Stage.BERSERK else "."
    note = "" if enemies else f"No foe is standing{must}"
    suggest_targets(ctx, "Whom the berserk picks", enemies or allies + neutrals, action, note)


def dodge(ctx: RuleContext[Hero], action: Dodge) -> None:
    check_dodge_is_new(ctx, action)
    dodge_hit(ctx, DodgeHit(damage=0))


def dodge_hit(ctx: RuleContext[Hero], action: DodgeHit) -> None:
    DODGED.use(ctx)
    dx = ctx.sheet.dx
    explanation = f"· needs {dx} (DX) or less"
    with ctx.concluding():
        dodged = ctx.roll(
            EventKind.DODGE, "Dodge", TEST, lambda roll: roll <= dx, DODGES, lambda _: explanation
        ).outcome
    if not dodged:
        deal(ctx, action.damage, about=action.source)


def wound(ctx: RuleContext[Hero], action: Wound) -> None:
    drain(ctx, action.amount)
    ctx.announce(EventKind.WOUND, f"Takes {action.amount} damage", Tone.BAD, amount=action.amount)
    if not action.from_a_blow:
        attacked(ctx, Attacked())
    offer_to_join(ctx)


def heal(ctx: RuleContext[Hero], action: Heal) -> None:
    st = ctx.regain(ST, action.amount)
    if not st + (en := ctx.regain(EN, action.amount - st)):
        raise Refusal(f"{ctx.name} is not hurt.")
    ctx.announce(EventKind.HEALING, "Healed", Tone.GOOD, f"+{st} ST, +{en} EN", amount=st + en)
