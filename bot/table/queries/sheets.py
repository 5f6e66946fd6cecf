"""These queries show one sheet, or a page of them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.sheets.character import Character
from bot.rules.sheets.display import Section
from bot.table.commands.characters import actor
from bot.table.history.seen_characters import (
    SeenCharacter,
    button_labels,
    see_character,
    see_sections,
)
from bot.table.history.visibility import viewer_of
from bot.table.queries.pages import PAGE, Page, paged, skip_to
from bot.table.unit_of_work import UnitOfWork, Who


class SheetView(NamedTuple):
    character: SeenCharacter
    active: bool
    sections: Sequence[Section]


def _view(uow: UnitOfWork, character: Character) -> SheetView:
    present = uow.present(character)
    seen = see_character(present, viewer_of(uow), uow.names_in(button_labels([present])))
    active = bool(uow.active and uow.active.id == character.id)
    return SheetView(seen, active, see_sections(present, viewer_of(uow)))


def sheet(uow: UnitOfWork, who: Who) -> SheetView:
    return _view(uow, actor(uow, who) if who is None else uow.find(who))


def sheet_list(uow: UnitOfWork, page: int) -> Page[SheetView]:
    found = uow.store.characters.page(
        uow.caller.user, met_in=uow.met_in, skip=skip_to(page, PAGE), limit=PAGE + 1
    )
    return paged([_view(uow, character) for character in found], page, PAGE)
