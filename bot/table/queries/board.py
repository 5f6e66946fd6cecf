"""These queries show the board of a channel's combat."""

from bot.rules.engine.situation import Combat
from bot.table.commands.combat import board, current
from bot.table.history.boards import Board, SeenBoard, see_board
from bot.table.history.exchanges import exchange_of
from bot.table.history.reading import log_of
from bot.table.history.visibility import anyone_in, viewer_of
from bot.table.unit_of_work import UnitOfWork


def current_board(uow: UnitOfWork, *, private: bool, expected: int | None = None) -> SeenBoard:
    found = board(uow, current(uow, expected))
    return see_board(found, viewer_of(uow) if private else anyone_in(uow.caller.channel))


def board_with_round(uow: UnitOfWork, combat: Combat, number: int) -> Board:
    """Build a board that also shows action `number`, its round, while that action stands."""
    heading = log_of(uow).heading(number)
    opening = exchange_of(uow, number) if heading and not heading.undone_by else None
    return board(uow, combat)._replace(opening=opening)
