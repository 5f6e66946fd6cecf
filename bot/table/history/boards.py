"""A board shows a combat, and each reader sees only what they may know of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.common.turns import done_with_turn, has_acted, left_to_use, whose_turn
from bot.rules.engine.situation import Combat, Phase
from bot.rules.sheets.character import Character
from bot.rules.sheets.display import Gauge
from bot.table.history.exchanges import Exchange, SeenExchange, see_exchange
from bot.table.history.seen_characters import SeenCharacter, see_character, see_health
from bot.table.history.visibility import Viewer


class Board(NamedTuple):
    combat: Combat
    table: int
    moon: Phase | None  # There is none if no game on offer has a use for it.
    fighters: Sequence[Character]  # These are in order of play.
    names: Mapping[int, str]  # These name the characters that the fighters' buttons mention.
    opening: Exchange | None = None  # The board was posted with this round.


class SeenFighter(NamedTuple):
    character: SeenCharacter
    has_the_turn: bool
    done: bool
    left: Sequence[str]  # This is what they can still use this round.
    lost_turn: bool  # They are done because something, such as a stun, has taken their turn.
    health: Gauge | None
    down: bool


class SeenBoard(NamedTuple):
    combat: Combat
    table: int
    moon: Phase | None  # There is none if no game on offer has a use for it.
    fighters: Sequence[SeenFighter]
    opening: SeenExchange | None


def see_board(board: Board, viewer: Viewer) -> SeenBoard:
    now, done = whose_turn(board.fighters), done_with_turn(board.fighters)
    fighters = [
        SeenFighter(
            see_character(each, viewer, board.names),
            each is now,
            each.id in done or (has_acted(each) and each is not now),
            () if each.down else left_to_use(each),
            each.sheet.loses_turn,
            see_health(each, viewer),
            bool(each.down),
        )
        for each in board.fighters
    ]
    opening = board.opening and see_exchange(board.opening._replace(now={}), viewer)
    return SeenBoard(board.combat, board.table, board.moon, fighters, opening)
