"""A character is still being made until its points add up, or it has advanced in play."""

from dataclasses import replace

from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.character import Character
from bot.rules.sheets.creation import Report
from bot.rules.sheets.full_sheet import FullSheet


def report_on(character: Character) -> Report | None:
    """A draft's player can type any Rank or Renown, so only a purchase shows that it was played."""
    sheet = character.sheet
    creation = RULEBOOK.system_of(sheet).creation
    report = creation.report(sheet) if creation else None
    if report and character.approval.is_a_draft and not xp_spent_by(character):
        return replace(report, advanced="")
    return report


def xp_spent_by(character: Character) -> int:
    return character.sheet.xp_spent if isinstance(character.sheet, FullSheet) else 0


def is_being_made(character: Character | None) -> bool:
    """A GM builds an NPC to no budget."""
    report = report_on(character) if character and not character.npc else None
    return bool(report and report.being_made)
