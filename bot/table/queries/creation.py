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
from bot.table.commands.characters import NewSheet, player
from bot.table.history.reading import LoggedAction
from bot.table.making import is_being_made, report_on, xp_spent_by
from bot.table.queries.ledger import xp_from_gms
from bot.table.unit_of_work import UnitOfWork, Who


class Checked(NamedTuple):
    id: int
    name: str
    report: Report


def _audited(uow: UnitOfWork, character: Character) -> Report | None:
    """Only what a draft bought with a GM's XP can excuse its being over."""
    report = report_on(character)
    if not (report and report.advanced and character.approval.is_a_draft):
        return report
    earned = min(xp_spent_by(character), xp_from_gms(uow, character))
    return replace(report, advanced=f"spent {earned:,} XP from a GM" if earned else "")


def findings(uow: UnitOfWork, character: Character) -> list[str]:
    """Say what is over or unspent. A sheet with no rules for its making has no lines."""
    report = _audited(uow, character)
    return report.lines() if report else []


def findings_for_review(uow: UnitOfWork, character: Character) -> list[str]:
    lines, sheet = findings(uow, character), character.sheet
    assert isinstance(sheet, FullSheet)
    if (own := sheet.xp + sheet.xp_spent - xp_from_gms(uow, character)) > 0:
        lines.append(f"Experience: {own:,} XP, held or spent, was not given by a GM.")
    return lines


def check(uow: UnitOfWork, who: Who) -> Checked:
    character = uow.present(player(uow, who))
    if report := _audited(uow, character):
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
        if now and making and (report := report_on(now)):
            return Checked(id, now.name, report)
    return None
