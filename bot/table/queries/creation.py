"""These queries count a sheet against its system's rules for making a character."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import series
from bot.rules.catalog import RULEBOOK
from bot.rules.common.editing import Rewrite
from bot.rules.sheets.character import Character
from bot.rules.sheets.creation import Report
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.table.commands.characters import NewSheet, player
from bot.table.history.reading import LoggedAction
from bot.table.unit_of_work import UnitOfWork, Who


class Checked(NamedTuple):
    id: int
    name: str
    report: Report


def _report(sheet: Sheet) -> Report | None:
    creation = RULEBOOK.system_of(sheet).creation
    return creation.report(sheet) if creation else None


def findings(sheet: Sheet) -> list[str]:
    """Say what is over or unspent. A sheet with no rules for its making has no lines."""
    report = _report(sheet)
    return report.lines() if report else []


def findings_for_review(sheet: FullSheet, xp_from_gms: int) -> list[str]:
    """A draft's player can type any sign of having advanced, so only a GM's XP excuses anything."""
    lines = []
    if (own := sheet.xp + sheet.xp_spent - xp_from_gms) > 0:
        lines.append(
            f"{own:,} XP, held or spent, was not given by a GM. "
            "It came from its player's own edits, or with the sheet as in an import."
        )
    if report := _report(sheet):
        earned = f"had {xp_from_gms:,} XP from a GM" if xp_from_gms else ""
        lines += replace(report, advanced=earned).lines()
    return lines


def is_being_made(character: Character | None) -> bool:
    """A GM builds an NPC to no budget."""
    report = _report(character.sheet) if character and not character.npc else None
    return bool(report and report.being_made)


def check(uow: UnitOfWork, who: Who) -> Checked:
    character = uow.present(player(uow, who))
    if report := _report(character.sheet):
        return Checked(character.id, character.name, report)
    if creation := RULEBOOK.system_of(character.sheet).creation:
        only = f"The creation rules are for {creation.made_for}"
        raise Refusal(f"{only}, so there is nothing to count for {character.name}.")
    games = series((each.title for each in uow.games.playable.values() if each.creation), "and")
    raise Refusal(f"{character.name} is from another game. The bot counts points only in {games}.")


def left_to_do(action: LoggedAction) -> Checked | None:
    """Count a sheet that this action began or edited, up to the edit that finishes it."""
    if action.entry.kind not in (NewSheet.ask, Rewrite.do):
        return None
    for id, now in action.after.items():
        making = is_being_made(now) or is_being_made(action.before.get(id))
        if now and making and (report := _report(now.sheet)):
            return Checked(id, now.name, report)
    return None
