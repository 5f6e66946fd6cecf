"""An ordinary attack: hit, dodge, damage and soak, a button at a time."""

from bot.rules.action import Action
from bot.rules.cards.card import Ability
from bot.rules.character import Button
from bot.rules.commands import Attack, Dodge
from bot.rules.fighting import deal, engage, offer_targets, others, untargeted, whole_number
from bot.rules.garou.nature import Form
from bot.rules.happenings import ExtraAttack
from bot.rules.model import Frozen, Span
from bot.rules.pool import D10Pool, roll_pool
from bot.rules.refusal import pick
from bot.rules.scale import Counted, Tone
from bot.rules.sheet import Sheet
from bot.rules.systems.apocalypse.health import fears_silver
from bot.rules.systems.apocalypse.offence import (
    WEAPONS,
    Weapon,
    check_can_strike,
    dodge_pool,
    harm_of,
)
from bot.rules.systems.apocalypse.rolls import action_pool, assemble
from bot.rules.systems.apocalypse.sheet import Apocalypse, Harm
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn
from bot.rules.words import series

MOST_WEAPON_DICE = 30
LEVELS = Counted(0, 200, "level")


class Blow(Frozen):
    successes: int
    strength: int
    weapon_dice: int
    harm: Harm
    silver: bool


class DodgeBlow(Dodge):
    do: str = "apocalypse dodge blow"
    blow: Blow


class TakeBlow(Action):
    do: str = "apocalypse take blow"
    blow: Blow


class RollDamage(Action):
    do: str = "apocalypse damage"
    blow: Blow


class Soak(Action):
    do: str = "apocalypse soak"
    blow: Blow
    damage: int


@system.on(
    Attack,
    "Roll an ordinary attack",  # card rule 10
    target=None,
    weapon=WEAPONS,
    damage=None,
    ability=Ability.labels(),
    modifier=None,
    willpower=None,
)
def attack(turn: Turn[Apocalypse], action: Attack) -> None:
    check_can_strike(turn)
    sheet = turn.sheet
    weapon_dice = whole_number(action.damage or "0", "the weapon's dice", MOST_WEAPON_DICE)
    if sheet.frenzy and untargeted(turn, action) and any(others(turn)):
        _suggest(turn, action)
        return
    armed = weapon_dice or action.ability == Ability.MELEE
    weapon = Weapon(action.weapon or (Weapon.PLAIN if armed else Weapon.NONE))
    ability = Ability(action.ability or (Ability.BRAWL if weapon is Weapon.NONE else Ability.MELEE))
    parts = [(sheet.dexterity_now, "Dexterity"), (sheet.dots(ability), ability.label)]
    pool, made_of = action_pool(turn, parts, modifier=action.modifier, willpower=action.willpower)
    successes = roll_pool(turn, engage(turn, "Attack", action.target), pool, made_of)
    if turn.times("attacks") > turn.times("extra actions"):
        turn.say("Another attack this round takes Rage (/burnrage use:action) or a split pool.")
    turn.mark("attacks", Span.ROUND)
    _hit(turn, _blow(successes, sheet.strength_now, weapon_dice, sheet.form, weapon))


@system.on(ExtraAttack)
def extra_attack(turn: Turn[Apocalypse], action: ExtraAttack) -> None:
    assert turn.target
    dice = whole_number(action.damage or "2", "the whole damage pool", MOST_WEAPON_DICE)
    weapon = Weapon(pick(action.weapon or Weapon.PLAIN, WEAPONS, "weapon"))
    successes = roll_pool(turn.target, engage(turn.target, "Attack", None), D10Pool(action.attack))
    _hit(turn.target, _blow(successes, 0, dice, Form.HOMID, weapon))


def _blow(successes: int, strength: int, dice: int, form: Form, weapon: Weapon) -> Blow:
    harm = harm_of(form, weapon, bare_handed=Harm.BASHING)
    return Blow(
        successes=successes, strength=strength, weapon_dice=dice, harm=harm, silver=weapon.silver
    )


def _hit(attacker: Turn[Sheet], blow: Blow) -> None:
    target = attacker.target
    if blow.successes <= 0:
        attacker.say("It misses.")
    elif target and isinstance(target.sheet, Apocalypse):
        dodge = Button(label="Dodge", action=DodgeBlow(blow=blow), target=attacker.who)
        take = Button(label="Take it", action=TakeBlow(blow=blow), target=attacker.who)
        target.offer(None, dodge, take, owed="Dodge or Take it", until=Span.SCENE)
    else:
        _offer_damage(attacker, blow)


def _offer_damage(attacker: Turn[Sheet], blow: Blow) -> None:
    target = attacker.target.who if attacker.target else None
    button = Button(label="Roll damage", action=RollDamage(blow=blow), target=target)
    attacker.offer(None, button, owed="a damage roll", until=Span.SCENE)


def _lands(turn: Turn[Apocalypse], blow: Blow) -> None:
    attacker = turn.target
    if attacker and isinstance(attacker.sheet, Apocalypse):
        _offer_damage(attacker, blow)
    else:  # an extra has no one to press its button, and may be gone by now
        _damage(attacker or turn, turn, blow)


@system.on(Dodge, "Dodge the attack or card that is coming", difficulty=None, willpower=None)
def dodge(turn: Turn[Apocalypse], action: Dodge) -> None:
    roll_pool(turn, "Dodge", *dodge_pool(turn, action))


@system.on(DodgeBlow)
def dodge_blow(turn: Turn[Apocalypse], action: DodgeBlow) -> None:
    left = action.blow.successes - max(0, roll_pool(turn, "Dodge", *dodge_pool(turn, action)))
    if left <= 0:
        turn.say("The attack is dodged.")
        return
    turn.say(f"The attack lands, with {left} of its {action.blow.successes} left.")
    _lands(turn, action.blow.but(successes=left))


@system.on(TakeBlow)
def take_blow(turn: Turn[Apocalypse], action: TakeBlow) -> None:
    turn.announce("No dodge", "Takes the blow", Tone.TENSE)
    _lands(turn, action.blow)


@system.on(RollDamage)
def roll_damage(turn: Turn[Apocalypse], action: RollDamage) -> None:
    _damage(turn, turn.target, action.blow)


def _damage(attacker: Turn[Sheet], target: Turn[Sheet] | None, blow: Blow) -> None:
    parts = [(blow.strength, "Strength"), (blow.weapon_dice, "weapon")]
    size, made_of = assemble([p for p in parts if p[0]], [(blow.successes - 1, "successes")])
    damage = roll_pool(attacker, "Damage", D10Pool(size, can_botch=False), made_of, LEVELS)
    sheet = target.sheet if target else None
    if damage <= 0:
        attacker.say("No damage.")
    elif not (target and isinstance(sheet, Apocalypse)):
        attacker.say(f"{damage} {blow.harm} damage, before any soak.")
        deal(target, damage, kind=blow.harm, silver=blow.silver)
    elif blow.silver and fears_silver(sheet):
        target.say("Silver: aggravated, with no soak.")
        deal(target, damage, kind=Harm.AGGRAVATED)
    else:
        soak = Button(label="Soak", action=Soak(blow=blow, damage=damage))
        target.offer(None, soak, owed="a soak roll", until=Span.SCENE)


@system.on(Soak)
def soak(turn: Turn[Apocalypse], action: Soak) -> None:
    pool = D10Pool(turn.sheet.stamina_now, can_botch=False)
    left = action.damage - roll_pool(turn, "Soak", pool, "Stamina", LEVELS)
    turn.say(f"{left} {action.blow.harm} damage gets through." if left > 0 else "All soaked.")
    deal(turn, left, kind=action.blow.harm)


def _suggest(turn: Turn[Apocalypse], action: Attack) -> None:
    enemies, neutrals, allies = others(turn)
    victims = enemies or neutrals or allies
    turn.announce("Whom the frenzy picks", series(f.name for f in victims), Tone.TENSE)
    turn.say("Whoever is in reach." if enemies else "No enemy is standing, so anyone in reach.")
    offer_targets(turn, victims, action)
