"""A blow that has hit takes hold, or wounds through armour."""

from bot.rules.common.attacks import Share, deal
from bot.rules.common.effects import use_up
from bot.rules.common.holds import HOLDER_HAS_GONE, take_hold
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.conditions import HELD
from bot.rules.sheets.resources import Figure
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.werewolf5.health import halved
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.weapons import Weapon

ARMOUR = Figure("armour", "armour dice")
Anyone = RuleContext[Sheet] | None  # None is someone who has no sheet, or has gone.


def strike(
    striker: RuleContext[Sheet], victim: Anyone, weapon: Weapon, margin: int, about: str
) -> None:
    if weapon.holds and victim and victim.who == striker.who:  # The victim speaks for the absent.
        victim.conclude(HOLDER_HAS_GONE)
        return
    if weapon.holds and not (victim and HELD.affects(victim.sheet)):
        striker.conclude("Takes hold", Tone.GOOD)
        if victim:
            take_hold(striker, victim, HELD)
        return
    damage = margin + weapon.damage
    if not victim:
        striker.conclude(f"{damage} damage, with a margin of {margin}", Tone.GOOD)
        return
    if victim.who != striker.who and isinstance(striker.sheet, Garou5) and not victim.down:
        striker.update(last_wounded=victim.who)
    _wound(victim, weapon, damage, about)


def _wound(victim: RuleContext[Sheet], weapon: Weapon, damage: int, about: str) -> None:
    sheet = victim.sheet
    if isinstance(sheet, Garou5):
        worn = (each.soak for each in sheet.gear if each.bulletproof or not weapon.is_a_gun)
        armour = max(worn, default=0)
        severe = weapon.kind == "aggravated" or (
            weapon.silver if sheet.is_garou else weapon.kind == "deadly"
        )
    elif sheet.borrows_rules:
        armour = sheet.figure(ARMOUR) or 0
        severe = weapon.kind != "superficial"
    else:  # Another game's sheet takes it point for point, in that game's words.
        kinds = {"superficial": "bashing", "deadly": "lethal", "aggravated": "aggravated"}
        deal(victim, damage, kind=kinds[weapon.kind], silver=weapon.silver, about=about)
        return
    armour = (0 if weapon.ignores_armour else armour) + sheet.bonus_to("soak")
    if severe:
        use_up(victim, ["soak"])
    aggravated = max(0, damage - max(0, armour)) if severe else 0
    superficial = damage - aggravated
    if severe and superficial:
        victim.say(
            f"Armour turns {superficial} Aggravated to Superficial.", to=victim.knows_numbers
        )
    if not severe and sheet.changes_to("soak"):
        victim.say("Soak counts as armour here, which does nothing against Superficial damage.")
    shares = [Share(superficial, "superficial"), Share(aggravated, "aggravated", weapon.silver)]
    if sheet.borrows_rules:
        shares = [Share(aggravated + halved(superficial))]
    if severe and victim.character.npc:  # The size and kind of the wound would give armour away.
        deal(victim, damage, after_armour=tuple(s for s in shares if s.amount), about=about)
    else:
        for amount, kind, silver in shares:
            deal(victim, amount, kind=kind, silver=silver, about=about)
