"""The hit roll and the armour bypass roll."""

from bot.rules.commands import Attack
from bot.rules.dice import D20
from bot.rules.extra import Extra
from bot.rules.fighting import deal, engage, offer_targets, others, untargeted, whole_number
from bot.rules.happenings import ExtraAttack
from bot.rules.model import Span, Word
from bot.rules.refusal import Refusal
from bot.rules.scale import Named, Tone, either
from bot.rules.sheet import Sheet
from bot.rules.systems.dragonwarriors.berserk import offer_calm
from bot.rules.systems.dragonwarriors.gear import WEAPON_LABELS, Weapon, weapon_named
from bot.rules.systems.dragonwarriors.health import check_standing
from bot.rules.systems.dragonwarriors.sheet import Barbarian
from bot.rules.systems.dragonwarriors.system import system
from bot.rules.turn import Turn
from bot.rules.words import figures, series, term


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


def blow_of(d20: int, needed: int) -> Blow:
    return Blow.CRITICAL if d20 == 1 else Blow.HIT if d20 <= min(needed, 19) else Blow.MISS


def guard_of(sheet: Sheet | None) -> tuple[int | None, int | None]:
    """DEFENCE and Armour Factor, as far as a sheet has them."""
    if isinstance(sheet, Barbarian):
        return sheet.defence_now, sheet.armour
    return (sheet.defence, sheet.armour) if isinstance(sheet, Extra) else (None, None)


def _weapon(text: str, damage: str | None) -> Weapon:
    try:
        weapon = weapon_named(text)
    except ValueError as error:
        raise Refusal(f"weapon: {error}") from None
    return (
        weapon._replace(damage=whole_number(damage, "the weapon's fixed damage"))
        if damage
        else weapon
    )


@system.on(
    Attack,
    "Roll to hit and to bypass armour",
    target=None,
    weapon=lambda _: WEAPON_LABELS,
    damage=None,
    defence=None,
    armour=None,
    modifier=None,
)
def attack(turn: Turn[Barbarian], action: Attack) -> None:
    check_standing(turn)
    weapon = _weapon(action.weapon or turn.sheet.weapon, action.damage)
    if turn.sheet.berserk and untargeted(turn, action):
        _suggest(turn, action)
        return
    turn.update(alone=False)
    turn.mark("attacked", Span.ROUND)
    turn.withdraw("next", "trade", "calm")
    _strike(turn, turn.sheet.attack_now, weapon, action, berserk=turn.sheet.berserk)


@system.on(ExtraAttack)
def extra_attack(turn: Turn[Barbarian], action: ExtraAttack) -> None:
    assert turn.target
    weapon = _weapon(action.weapon or "sword", action.damage)
    _strike(turn.target, action.attack, weapon, Attack(), berserk=False)


def _strike(
    turn: Turn[Sheet], skill: int, weapon: Weapon, action: Attack, *, berserk: bool
) -> None:
    target = turn.target
    defence, armour = guard_of(target.sheet if target else None)
    defence = defence if action.defence is None else action.defence
    armour = (armour or 0) if action.armour is None else action.armour
    needed = skill + action.modifier - (defence or 0)
    modifier = f" {term(action.modifier, 'modifier')}" if action.modifier else ""
    sum_up = (
        f"· needs {figures(needed)} or less (ATTACK {skill}{modifier} − DEFENCE {defence or 0})"
    )
    title = engage(turn, "Attack", action.target)
    blow = turn.check(
        title, D20, lambda d20: blow_of(d20, needed), BLOWS, lambda _: sum_up, against=target
    )
    if defence is None:
        turn.say("No DEFENCE is known for the target, so it counted as 0. Give it as defence.")
    if blow is Blow.MISS:
        return
    if blow is Blow.CRITICAL or turn.check(
        "Armour bypass",
        weapon.bypass,
        lambda roll: roll > armour,
        BYPASS,
        lambda _: f"· must beat Armour Factor {armour}",
        against=target,
    ):
        damage = weapon.damage + berserk
        turn.say(f"{damage} damage.", f"{weapon.name} {weapon.damage}" + ", berserk +1" * berserk)
        deal(target, damage)


def _suggest(turn: Turn[Barbarian], action: Attack) -> None:
    enemies, neutrals, allies = others(turn)
    if not (victims := enemies or allies + neutrals):
        turn.announce("Berserk", "No one else in this combat is standing")
        turn.say("To attack someone who is not in it, give /attack a target or a defence.")
        offer_calm(turn)
        return
    turn.announce("Whom the rage picks", series(f.name for f in victims), Tone.TENSE)
    if enemies:
        turn.say("Must attack the nearest enemy.")
    else:
        turn.say("No enemy is standing: attack the nearest friend, unless /control snaps you out.")
    offer_targets(turn, victims, action)
