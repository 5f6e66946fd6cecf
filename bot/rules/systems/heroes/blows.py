"""Attacks, dodges and damage."""

from bot.rules.character import Button
from bot.rules.commands import Attack, Dodge, Heal, Wound
from bot.rules.dice import Sum
from bot.rules.extra import Extra
from bot.rules.fighting import deal, engage, offer_targets, offer_to_join, others, untargeted
from bot.rules.happenings import Attacked, ExtraAttack
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Counted, Tone, either
from bot.rules.sheet import Sheet
from bot.rules.systems.heroes.berserk import attacked, calm, check_can_act, drain
from bot.rules.systems.heroes.sheet import Hero, Stage
from bot.rules.systems.heroes.system import system
from bot.rules.turn import Turn
from bot.rules.words import series, term

TEST = Sum(3, 6)
HITS = either("Hit", "Miss", failing=Tone.PLAIN)
DODGES = either("Dodged", "Does not dodge")


class DodgeHit(Dodge):
    do: str = "heroes dodge"
    damage: int


def _dice(text: str) -> Sum:
    try:
        return Sum.parse(text)
    except ValueError as error:
        raise Refusal(f"damage: {error}") from None


@system.on(
    Attack, "Attack; twice a turn if berserk", target=None, damage=None, armour=None, modifier=None
)
def attack(turn: Turn[Hero], action: Attack) -> None:
    check_can_act(turn)
    dice = _dice(action.damage or turn.sheet.damage)
    if turn.sheet.stage is Stage.EXPOSED:
        calm(turn)
        turn.say("Their turn has come, so the berserk ends.")
    berserk = turn.sheet.berserk
    if turn.times("attacks") >= 1 + berserk:
        made = "both attacks" if berserk else "an attack"
        raise Refusal(f"{turn.name} has made {made} this turn. Wait for the next /round.")
    if berserk and untargeted(turn, action) and any(others(turn)):
        _suggest(turn, action)
        return
    turn.mark("attacks", Span.ROUND)
    turn.withdraw("next")
    _strike(turn, turn.sheet.dx, dice, action, bonus=berserk and turn.sheet.provoked)
    if berserk and turn.times("attacks") == 1:
        turn.say("One more attack this turn, on this foe or an adjacent one.")
        target = turn.target.who if turn.target else None
        again = Button(label="Attack again", action=action, target=target)
        turn.offer("next", again, *[Button(label="Another foe", action=Attack())] * bool(target))


@system.on(ExtraAttack)
def extra_attack(turn: Turn[Hero], action: ExtraAttack) -> None:
    assert turn.target
    _strike(turn.target, action.attack, _dice(action.damage or "1d6"), Attack(), bonus=False)


def _strike(turn: Turn[Sheet], dx: int, dice: Sum, action: Attack, *, bonus: bool) -> None:
    target, needed = turn.target, dx + action.modifier
    modifier = f" {term(action.modifier, 'modifier')}" if action.modifier else ""
    explanation = f"· needs {needed} or less (DX {dx}{modifier})"
    title = engage(turn, "Attack", action.target)
    if not turn.check(title, TEST, lambda roll: roll <= needed, HITS, lambda _: explanation):
        return
    sheet = target.sheet if target else None
    worn = (
        sheet.ar_now if isinstance(sheet, Hero) else sheet.armour if isinstance(sheet, Extra) else 0
    )
    ar = (worn or 0) if action.armour is None else action.armour
    terms = " ".join(term(*t) for t in ((int(bonus), "provoked"), (-ar, "AR")) if t[0])
    damage = turn.check(
        "Damage",
        dice,
        lambda roll: max(0, roll + bonus - ar),
        Counted(0, 999, "point"),
        lambda _: terms,
        against=target,
        minor=True,
    )
    dodge = Button(label="Dodge", action=DodgeHit(damage=damage))
    deal(target, damage, *([dodge] if isinstance(sheet, Hero) and sheet.can_defend else []))


def _suggest(turn: Turn[Hero], action: Attack) -> None:
    enemies, neutrals, allies = others(turn)
    victims = enemies or allies + neutrals
    turn.announce("Whom the berserk picks", series(f.name for f in victims), Tone.TENSE)
    if not enemies:
        must = turn.sheet.stage is Stage.BERSERK
        turn.say("No foe is standing" + (": must attack the closest friend." if must else "."))
    offer_targets(turn, victims, action)


@system.on(Dodge, "Dodge a hit, unless berserk")
def dodge(turn: Turn[Hero], action: Dodge) -> None:
    dodge_hit(turn, DodgeHit(damage=0))


@system.on(DodgeHit)
def dodge_hit(turn: Turn[Hero], action: DodgeHit) -> None:
    check_can_act(turn)
    if turn.sheet.berserk:
        raise Refusal(f"{turn.name} is berserk, and has no defense until that ends.")
    dx = turn.sheet.dx
    explanation = f"· needs {dx} (DX) or less"
    if not turn.check("Dodge", TEST, lambda roll: roll <= dx, DODGES, lambda _: explanation):
        deal(turn, action.damage)


@system.on(Wound, "Take damage, from EN and then ST", amount=None)
def wound(turn: Turn[Hero], action: Wound) -> None:
    drain(turn, action.amount)
    turn.announce("Wound", f"Takes {action.amount} damage", Tone.BAD)
    attacked(turn, Attacked())
    offer_to_join(turn)


@system.on(Heal, "Recover ST and then EN", amount=None)
def heal(turn: Turn[Hero], action: Heal) -> None:
    st = turn.regain("st", action.amount)
    if not st + (en := turn.regain("en", action.amount - st)):
        raise Refusal(f"{turn.name} is not hurt.")
    turn.announce("Healing", "Healed", Tone.GOOD, f"+{st} ST, +{en} EN")
