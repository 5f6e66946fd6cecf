"""These queries find entries in the library of powers, for /help."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.base.text import slug
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.registry import Rulebook
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.library import Entries, look_up
from bot.rules.sheets.powers import Entry, library_key
from bot.table.unit_of_work import UnitOfWork

MOST_OFFERED = 25


class Found(NamedTuple):
    entry: Entry
    game: str  # This is the game's title.
    own: bool  # The server added it.


class _Shelf(NamedTuple):
    game: str
    shared: Entries
    built_in: Entries


def _shelves(games: Rulebook, uow: UnitOfWork | None) -> Iterator[_Shelf]:
    """The reader's own game comes first. Outside a server there is only what is built in."""
    mine = uow.active.sheet.system if uow and uow.active else ""
    for game in sorted(games.playable.values(), key=lambda each: each.id != mine):
        if issubclass(game.sheet, FullSheet):
            shared = uow.shared_powers(game.id) if uow else {}
            yield _Shelf(game.title, shared, game.sheet.built_in_library())


def entries_called(games: Rulebook, uow: UnitOfWork | None, name: str) -> list[Found]:
    """Give the entry of the reader's own game, or failing that, of each game that has one."""
    found = [
        Found(entry, game, library_key(entry.name) in shared)
        for game, shared, built_in in (_shelves(games, uow) if name else ())
        if (entry := look_up((shared, built_in), name, []))
    ]
    mine = RULEBOOK.system_of(uow.active.sheet).title if uow and uow.active else ""
    return [each for each in found if each.game == mine] or found


def names_with(uow: UnitOfWork, typed: str) -> list[str]:
    """With nothing typed, the list of topics is long enough already."""
    if not slug(typed):
        return []
    wanted = {slug(typed), library_key(typed)}
    names = (
        entry.name
        for _, shared, built_in in _shelves(uow.games, uow)
        for key, entry in {**built_in, **shared}.items()
        if any(each in key for each in wanted)
    )
    return [*dict.fromkeys(names)][:MOST_OFFERED]
