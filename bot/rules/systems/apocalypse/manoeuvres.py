"""A manoeuvre that lands can do more than damage, such as holding its target."""

from bot.rules.common.commands import Position
from bot.rules.common.effects import take_effect
from bot.rules.common.holds import HOLDER_HAS_GONE, Rise, Struggle, get_free, get_up, take_hold
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import roll_pool
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.conditions import (
    DISARMED,
    HELD,
    KNOCKED_DOWN,
    PINNED,
    TAUNTED,
    BreakFree,
    Condition,
    StandUp,
)
from bot.rules.sheets.conditions import STUNNED as DAZED
from bot.rules.sheets.effects import MOST_CHANGE, Part
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.budget import take_action
from bot.rules.systems.apocalypse.conditions import STUNNED
from bot.rules.systems.apocalypse.rolls import opposing_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import Manoeuvre, Weapon

EXPOSED, STANDING_UP = -2, 4
_POSITIONS = {Position.FRONT: 0, Position.FLANK: -1, Position.REAR: -2}
_GRIP = Terms(("strength", "brawl"))
_FOOTING = Terms(("dexterity", "athletics"))
_WRESTLING = Terms(("strength", "athletics"))


def taunt_difficulty(target: RuleContext[Sheet] | None) -> int:
    sheet = target.sheet if target else None
    return min(10, sheet.rating("wits") + 4) if isinstance(sheet, Apocalypse) else 6


def openings(target: Sheet | None, weapon: Weapon, position: Position) -> list[Part]:
    """List what the target's state and the attacker's position do to an attack's difficulty."""
    parts = [Part(_POSITIONS[position], position.value)]
    if not (target and (target.effects or isinstance(target, Apocalypse))):
        return parts
    exposed = [each.label for each in (PINNED, KNOCKED_DOWN, DAZED) if each.affects(target)]
    exposed += ["Stunned"] if target.under(STUNNED) else []
    parts += [Part(EXPOSED, f"target {label}") for label in exposed[:1]]  # They do not add up.
    return [*parts, Part(target.bonus_to("to be hit", weapon.kinds), "the target")]


def _imposes(target: RuleContext[Sheet], condition: Condition, works: bool, times: int = 1) -> bool:
    is_a_hold, holder = condition in (HELD, PINNED), target.target
    if is_a_hold and not holder:
        target.conclude(HOLDER_HAS_GONE)
        return False
    if works:
        target.conclude(condition.label, Tone.BAD)
        if is_a_hold and holder:
            take_hold(holder, target, condition)
        else:
            take_effect(target, condition.effect(times))
    else:
        target.conclude(f"Not {condition.label.lower()}")
    return works


def _successes(
    ctx: RuleContext[Sheet], id: str, title: str, terms: Terms, difficulty: int = 6
) -> int:
    explained = None if ctx.down else opposing_pool(ctx, terms, difficulty)
    return max(0, roll_pool(ctx, id, title, *explained)) if explained else 0


def land(
    attacker: RuleContext[Sheet], target: RuleContext[Sheet] | None, move: Manoeuvre, successes: int
) -> None:
    if not target:
        attacker.say("It lands. Apply its effect at the table.")
    elif move is Manoeuvre.TACKLE:
        for each in (target, attacker):
            if not _successes(each, "footing", "Staying up", _FOOTING):
                take_effect(each, KNOCKED_DOWN.effect())
    elif move is Manoeuvre.JAW_LOCK:
        grip = _successes(attacker, "pin", "Pinning", _WRESTLING)
        _imposes(target, PINNED, grip > _successes(target, "pin", "Breaking free", _WRESTLING))
    elif move is Manoeuvre.DISARM:
        theirs = target.sheet if isinstance(target.sheet, Apocalypse) else None
        strength = theirs.rating("strength") if theirs else 2
        if _imposes(target, DISARMED, successes > strength) and theirs:
            target.update(last_weapon="")
    elif move is Manoeuvre.TAUNT:
        _imposes(target, TAUNTED, successes >= 2, min(MOST_CHANGE, successes // 2))
    elif move in (Manoeuvre.HOLD, Manoeuvre.SWEEP):
        _imposes(target, HELD if move is Manoeuvre.HOLD else KNOCKED_DOWN, works=True)


def struggle(ctx: RuleContext[Sheet], action: Struggle) -> None:
    """With no one known to be holding them, one success is enough."""
    take_action(ctx, extra=action.extra, with_rage=BreakFree(extra=True))
    if not (isinstance(ctx.sheet, Apocalypse) or ctx.sheet.figure(ATTACK_FIGURE)):
        ctx.announce("Break free", "Has no pool to roll, so a GM may undo this")
        get_free(ctx)
        return
    own = _successes(ctx, "break_free", "Break free", _GRIP)
    if own > (_successes(ctx.target, "hold", "Holds on", _GRIP) if ctx.target and own else 0):
        get_free(ctx)
    else:
        ctx.conclude("Still held", Tone.BAD)


def rise(ctx: RuleContext[Sheet], action: Rise) -> None:
    take_action(ctx, extra=action.extra, with_rage=StandUp(extra=True))
    if _successes(ctx, "stand_up", "Stand up", _FOOTING, STANDING_UP):
        get_up(ctx)
    else:
        ctx.conclude("Stays down", Tone.BAD)
