"""This module covers what a manoeuvre does besides damage, once it has landed."""

from bot.rules.common.effects import take_effect
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import roll_pool
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.conditions import DISARMED, HELD, KNOCKED_DOWN, PINNED, TAUNTED, Condition
from bot.rules.sheets.effects import MOST_CHANGE
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.rolls import opposing_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import Manoeuvre

_FOOTING = Terms(("dexterity", "athletics"))
_WRESTLING = Terms(("strength", "athletics"))


def taunt_difficulty(target: RuleContext[Sheet] | None) -> int:
    sheet = target.sheet if target else None
    return min(10, sheet.rating("wits") + 4) if isinstance(sheet, Apocalypse) else 6


def _imposes(target: RuleContext[Sheet], condition: Condition, works: bool, times: int = 1) -> bool:
    if works:
        target.conclude(condition.label, Tone.BAD)
        take_effect(target, condition.effect(times))
    else:
        target.conclude(f"Not {condition.label.lower()}")
    return works


def _successes(ctx: RuleContext[Sheet], id: str, title: str, terms: Terms) -> int:
    explained = None if ctx.down else opposing_pool(ctx, terms)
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
