"""Tables share their characters, so one table's approval of sheets matters at the others too."""

from enum import StrEnum

from bot.rules.base.errors import Refusal
from bot.rules.sheets.character import Character
from bot.table.house_rules import APPROVED, SHEETS
from bot.table.unit_of_work import UnitOfWork


class Oversight(StrEnum):
    """This says how far the house rule `sheets: approved` reaches what a member does to a sheet."""

    NONE = "none"
    ELSEWHERE = "elsewhere"  # Only another table approves sheets, and will want to see this one.
    FULL = "full"


def oversight_of(uow: UnitOfWork, character: Character | None = None) -> Oversight:
    """A character that is played at a table which approves sheets takes that rule with it."""
    if uow.rule(SHEETS) == APPROVED:
        return Oversight.FULL
    tables = uow.store.tables.all_settings()
    approving = {id for id, settings in tables.items() if SHEETS.of(settings.house) == APPROVED}
    if not approving:
        return Oversight.NONE
    home = uow.whereabouts.table_of(character) if character else None
    return Oversight.FULL if home in approving else Oversight.ELSEWHERE


def is_kept_from_fights(uow: UnitOfWork, character: Character) -> bool:
    return character.approval.is_a_draft and uow.rule(SHEETS) == APPROVED


def check_may_fight(uow: UnitOfWork, character: Character) -> None:
    if is_kept_from_fights(uow, character):
        submitted = character.approval.submitted_in
        how = "It waits in /gm review." if submitted else "Its player asks with /sheet submit."
        raise Refusal(
            f"{character.name} is a draft, and cannot fight until a GM approves the sheet. {how}"
        )
