"""A pack crosses the Gauntlet together, and a blow from one side of it to the other is queried."""

from collections.abc import Sequence

from bot.rules.base.action import Action
from bot.rules.base.errors import Refusal
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.table.commands.power_targets import ids_of, packmates_among
from bot.table.scene import in_the_scene
from bot.table.unit_of_work import UnitOfWork


def with_the_pack(uow: UnitOfWork, leader: Character, action: Action) -> Action:
    if not action.brings_the_pack:
        return action
    beside = [c for c in in_the_scene(uow) if c.sheet.in_umbra == leader.sheet.in_umbra]
    if not (pack := packmates_among(beside, leader)):
        raise Refusal(
            f"No packmate of {leader.name}'s is in this scene, on this side of the Gauntlet. "
            "Leave pack out, or ask a GM to add them with /gm scene."
        )
    return action.with_packmates(ids_of(pack))


def gauntlet_between(attacker: Character, target: Character) -> str:
    """Say why a blow should not land, or give "" if both are on one side of the Gauntlet."""
    if attacker.sheet.in_umbra == target.sheet.in_umbra:
        return ""
    there, here = (attacker, target) if attacker.sheet.in_umbra else (target, attacker)
    return f"{there.name} is in the Umbra, and {here.name} is not."


def players_present(uow: UnitOfWork) -> tuple[int, ...]:
    return tuple(each.id for each in in_the_scene(uow) if not each.npc)


def arriving_beside(uow: UnitOfWork, others: Sequence[int], sheet: Sheet) -> Sheet:
    """Foes who are made for a fight arrive in the Umbra if all of the others are there."""
    sides = {each.sheet.in_umbra for each in uow.changes.characters(others)}
    return sheet.replace(in_umbra=sides == {True} and sheet.can_enter_the_umbra)
