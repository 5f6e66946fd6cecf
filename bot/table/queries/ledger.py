"""A character's ledger lists the experience that they have earned and spent."""

from datetime import datetime
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values
from bot.rules.common.advancement import suggest_purchases
from bot.rules.engine.events import EventKind
from bot.rules.sheets.character import Character
from bot.rules.sheets.full_sheet import FullSheet
from bot.table.history.entry import Entry, xp_subject
from bot.table.history.reading import characters_in, log_of
from bot.table.queries.pages import Page, paged, skip_to
from bot.table.unit_of_work import UnitOfWork, Who

LEDGER_PAGE = 10
MOST_TRACED = 500  # Only this many of the newest lines are searched for what GMs gave.


class LedgerLine(NamedTuple):
    number: int
    at: datetime
    change: int
    balance: int
    what: str
    reason: str


class Ledger(NamedTuple):
    who: int
    name: str
    balance: int
    page: Page[LedgerLine]  # The newest comes first.

    @property
    def opening_balance(self) -> int:
        """Give the balance before this page's oldest line."""
        lines = self.page.items
        return lines[-1].balance - lines[-1].change if lines else self.balance


def ledger(uow: UnitOfWork, who: Who, page: int) -> Ledger:
    """Each balance is read from the sheet that its action left, so a page needs no other page."""
    character = uow.mine(who)
    id, skip = character.id, skip_to(page, LEDGER_PAGE)
    balance = _xp_of(character)
    numbers = uow.store.ledgers.newest(xp_subject(id), skip=skip, limit=LEDGER_PAGE + 1)
    entries = [each.entry for each in reversed(log_of(uow).numbered(numbers))]
    sheets = characters_in(uow, [{id: each.after.characters.get(id)} for each in entries])
    lines = [
        _line(uow, entry, then)
        for entry, cast in zip(entries, sheets, strict=True)
        if (then := cast.get(id))
    ]
    return Ledger(id, character.name, balance, paged(lines, page, LEDGER_PAGE))


def xp_from_gms(uow: UnitOfWork, character: Character) -> int:
    """Add up what GMs have awarded or set, less what they took away. A spend is neither."""
    numbers = uow.store.ledgers.newest(xp_subject(character.id), skip=0, limit=MOST_TRACED)
    given = 0
    for _, entry in log_of(uow).numbered(numbers):
        kinds = {event.kind for event in entry.events}
        by_gm = EventKind.AWARD in kinds or (entry.asked and entry.asked.by_gm)
        if by_gm and EventKind.XP_SPENT not in kinds:
            given += entry.xp[character.id]
    return max(0, given)


def _xp_of(character: Character) -> int:
    if not isinstance(character.sheet, FullSheet):
        raise Refusal(f"{character.name} has no full sheet, and so no XP.")
    return character.sheet.xp


def _line(uow: UnitOfWork, entry: Entry, then: Character) -> LedgerLine:
    """A reason reaches its player from any channel, unless it was a secret or about an NPC."""
    theirs = {event.kind: event.text for event in entry.events if event.who == then.id}
    otherwise = "Award" if EventKind.AWARD in theirs else "Sheet edited"
    withheld = not uow.gm and (then.npc or (entry.secret and entry.roller != uow.caller.user))
    return LedgerLine(
        number=entry.number,
        at=entry.at,
        change=entry.xp[then.id],
        balance=_xp_of(then),
        what=theirs.get(EventKind.XP_SPENT, otherwise),
        reason="" if withheld else entry.note,
    )


def for_sale(uow: UnitOfWork, who: Who, typed: str) -> Values:
    return suggest_purchases(uow.referee().context_for(uow.mine(who)), typed)
