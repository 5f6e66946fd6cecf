"""Looking at sheets, boards, cards and the moon. Nothing here changes anything."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.rules.cards.card import Card
from bot.rules.cards.spreadsheet import built_in
from bot.rules.character import Character
from bot.rules.moon import Phase
from bot.rules.refusal import Refusal
from bot.rules.system import system_of
from bot.store import queries
from bot.table import combat
from bot.table.desk import Desk, Who
from bot.table.request import Board

T = TypeVar("T")
PAGE = 15
LAST_PAGE = 100_000


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int
    more: bool


def skip_to(page: int, size: int) -> int:
    if not 1 <= page <= LAST_PAGE:
        raise Refusal(f"page runs from 1 to {LAST_PAGE:,}.")
    return (page - 1) * size


def paged(one_too_many: Sequence[T], page: int, size: int) -> Page[T]:
    if page > 1 and not one_too_many:
        raise Refusal(f"There is no page {page}. Leave page out to start from the first.")
    return Page(one_too_many[:size], page, len(one_too_many) > size)


class SheetView(NamedTuple):
    character: Character
    controlled: bool
    active: bool


def _view(desk: Desk, character: Character) -> SheetView:
    active = bool(desk.active and desk.active.id == character.id)
    return SheetView(desk.present(character), desk.controls(character), active)


def sheet(desk: Desk, who: Who) -> SheetView:
    return _view(desk, desk.find(who))


def sheet_list(desk: Desk, page: int) -> Page[SheetView]:
    docs = queries.character_page(
        desk.rows, desk.caller.user, hidden=desk.gm, skip=skip_to(page, PAGE), limit=PAGE + 1
    )
    return paged([_view(desk, desk.ledger.note_character(doc)) for doc in docs], page, PAGE)


def board(desk: Desk, expected: int | None = None) -> Board:
    return combat.board(desk, combat.current(desk, expected))


def all_cards(desk: Desk) -> dict[str, Card]:
    return built_in() | desk.own_cards()


def card_list(desk: Desk, page: int) -> Page[tuple[Card, bool]]:
    """Each card, and whether it is the server's own. Those come first."""
    own = desk.own_cards()
    cards = sorted((built_in() | own).values(), key=lambda card: (card.key not in own, card.key))
    rest = cards[skip_to(page, PAGE) :][: PAGE + 1]
    return paged([(card, card.key in own) for card in rest], page, PAGE)


class MoonView(NamedTuple):
    phase: Phase
    source: str
    meaning: str


def moon(desk: Desk, who: Who) -> MoonView:
    character = desk.mine_if_any(who)
    fight = desk.combat_of(character) or desk.ledger.combat(desk.caller.channel)
    phase = desk.moon(fight)
    source = "The real sky, held while the combat lasts." if fight else "The real sky."
    meaning = ""
    if character and not character.npc:  # the reply is public
        gives = system_of(character.sheet).under_moon(character.sheet, phase)
        meaning = gives and f"{character.name}: {gives}"
        if gives and any(mark.name == "moon" for mark in desk.present(character).marks):
            meaning += " Tonight's Rage from it has been had."
    return MoonView(phase, "Set by the GM." if desk.settings.moon else source, meaning)
