"""A gun can be aimed, and an automatic one can fire a burst or empty its clip."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import dice_count, slug
from bot.rules.common.commands import Fire
from bot.rules.common.turns import SHARES_LEFT, take_turn
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.system import Move
from bot.rules.sheets.effects import Part
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.budget import check_has_an_action, take_action
from bot.rules.systems.apocalypse.commands import Aim, Attack, Reload
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import Weapon, weapons_of

# Each gives the dice that it adds, and then what it adds to the difficulty.
FIRING = {Fire.SINGLE: (0, 0), Fire.BURST: (3, 1), Fire.AUTO: (10, 2)}
_NAMES = {Fire.BURST: "burst", Fire.AUTO: "full auto"}
AIMED = Limit("aimed", Span.COMBAT)
_EMPTY = Limit("empty", Span.COMBAT)  # It is counted apart for each gun.


class Shot(NamedTuple):
    title: str
    dice: tuple[Part, ...]
    difficulty: Part


def shoot(ctx: RuleContext[Sheet], weapon: Weapon, fire: Fire) -> Shot:
    """Any attack spoils an aim, but only a shot gains from it."""
    empty = _EMPTY.of(slug(weapon.name))
    if fire is not Fire.SINGLE and not weapon.automatic:
        raise Refusal(f"Only an automatic gun can fire that way, and {weapon.name} is not one.")
    if empty.used(ctx):
        reload = Button(label="Reload", action=Reload())
        raise Refusal(f"{ctx.name}'s {weapon.name} is empty.", [reload])
    if fire is Fire.AUTO:
        empty.use(ctx)
    aim = Part(AIMED.times(ctx) if weapon.is_a_gun else 0, "aiming")
    if AIMED.used(ctx):
        AIMED.renew(ctx)
    (dice, harder), name = FIRING[fire], _NAMES.get(fire, "")
    title = ", ".join(filter(None, (weapon.name, name)))
    return Shot(title, (Part(dice, name), aim), Part(harder, name))


def npc_reloads(ctx: RuleContext[Sheet], weapon: Weapon) -> bool:
    """An NPC that is sent in with an empty gun spends the action on reloading it."""
    if not (empty := _EMPTY.of(slug(weapon.name))).used(ctx):
        return False
    check_has_an_action(ctx)
    take_turn(ctx)
    empty.renew(ctx)
    ctx.announce("Reload", f"Reloads the {weapon.name}")
    return True


def _guns(ctx: RuleContext[Apocalypse]) -> list[Weapon]:
    return [each for each in weapons_of(ctx.sheet).values() if each.is_a_gun]


def aim(ctx: RuleContext[Apocalypse], action: Aim) -> None:
    sheet = ctx.sheet
    if sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, so cannot aim.")
    if not (ctx.combat and _guns(ctx) and sheet.rating("firearms")):
        raise Refusal("Aiming needs a gun in hand, a dot of Firearms, and a combat to count in.")
    if AIMED.times(ctx) >= sheet.rating("perception"):
        raise Refusal(f"{ctx.name}'s aim is as good as their Perception allows.")
    take_action(ctx, extra=action.extra, with_rage=Aim(extra=True))
    AIMED.use(ctx)
    ctx.announce("Aim", "Takes aim", Tone.TENSE, f"+{dice_count(AIMED.times(ctx))} on the shot")


def reload(ctx: RuleContext[Apocalypse], action: Reload) -> None:
    if not (empty := [mark for mark in ctx.character.marks if mark.limit == _EMPTY.id]):
        raise Refusal(f"{ctx.name} has no empty gun. Only full auto empties one.")
    if SHARES_LEFT.used(ctx) and not action.extra:
        SHARES_LEFT.set(ctx, SHARES_LEFT.times(ctx) - 1)
    else:
        take_action(ctx, extra=action.extra, with_rage=Reload(extra=True))
    _EMPTY.of(empty[0].about).renew(ctx)
    ctx.announce("Reload", "Reloads", Tone.GOOD)


def gun_moves(ctx: RuleContext[Apocalypse], *, extra: bool) -> Iterator[Move]:
    guns = _guns(ctx)
    for gun in (each for each in guns if each.automatic):
        for fire, name in _NAMES.items():
            about = "+{} dice, +{} difficulty".format(*FIRING[fire])
            about += ", and empties it" if fire is Fire.AUTO else ""
            attack = Attack(weapon=gun.name, fire=fire, extra=extra)
            yield Move(f"{gun.name}, {name}", attack, about, aimed=True)
    if guns:
        yield Move("Aim", Aim(extra=extra), "+1 die on your next shot")
        yield Move("Reload", Reload(extra=extra))
