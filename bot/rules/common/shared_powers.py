"""A server can add to the library of powers, or replace its entries, for any game."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.fields import typed_fields
from bot.rules.base.text import fold, quoted, series, slug
from bot.rules.common.powers.checking import check_power
from bot.rules.engine.content import Content, Item
from bot.rules.engine.spreadsheets import Layout
from bot.rules.engine.system import System
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Entry, library_key
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stand_ins import one_of_each_kind

MOST_SHARED = 1_000
_MOST_ROWS = 3_000  # A file may hold the built-in entries too.
_FIRST_COLUMNS = ("game", "name", "kind", "level", "learned_by")


class GameEntry(Entry, Item):
    game: str

    @property
    def key(self) -> str:
        return f"{self.game} {library_key(self.name)}"

    @property
    def title(self) -> str:
        return f"{self.name} ({self.game})"

    def is_called(self, typed: str) -> bool:
        return library_key(typed) == library_key(self.name) or fold(typed) == fold(self.title)

    @cached_property
    def entry(self) -> Entry:
        """A sheet knows its own game, so its copy leaves that out."""
        return Entry.model_construct(**{name: getattr(self, name) for name in Entry.model_fields})


def _summary(entry: GameEntry) -> list[str]:
    kind = f"{entry.kind.label} {entry.level or ''}".strip()
    rest = entry.gm_part and f"for the GM: {entry.gm_part}"
    return [*filter(None, (kind, entry.summary(), rest))]


def powers_for(systems: Sequence[System[Any]]) -> Content[GameEntry]:
    games = {each.id: each for each in systems if issubclass(each.sheet, FullSheet)}
    ids = {slug(n): id for id, game in games.items() for n in (*game.also_called, game.title, id)}

    @cache
    def built_in() -> dict[str, GameEntry]:
        entries = (
            GameEntry.model_construct(**dict(entry), game=id)
            for id, game in games.items()
            for entry in game.sheet.built_in_library().values()
        )
        return {each.key: each for each in entries}

    @cache
    def sheets_for(game: str) -> tuple[Sheet, ...]:
        return one_of_each_kind(games[game].sheet)

    def make(cells: Mapping[str, str]) -> GameEntry:
        if not (id := ids.get(slug(cells.get("game", "")))):
            typed = f", not {quoted(cells['game'])}" if "game" in cells else ""
            raise Refusal(f"game must be {series(games)}{typed}.")
        return validated(GameEntry, {"kind": games[id].sheet.usual_power, **cells, "game": id})

    def check(entry: GameEntry) -> None:
        """It is enough that one kind of character could use it, as only a spirit has Essence."""
        faults = []
        for sheet in sheets_for(entry.game):
            assert isinstance(sheet, FullSheet)
            try:
                return check_power(entry, sheet)
            except Refusal as refusal:
                faults.append((sheet.own_kind_of_power is not entry.kind, refusal.message))
        raise Refusal(f"{entry.name}: {min(faults, key=lambda fault: fault[0])[1]}")

    layout = Layout[GameEntry](
        name="powers",
        columns=tuple(dict.fromkeys((*_FIRST_COLUMNS, *typed_fields(Entry)))),
        required=("game", "name"),
        numbers=("level", "difficulty"),
        most=_MOST_ROWS,
        make=make,
    )
    return Content(
        name=layout.name,
        noun="power",
        about="This server's library of powers",
        model=GameEntry,
        most=MOST_SHARED,
        built_in=built_in,
        summary=_summary,
        read_file=layout.read_file,
        write_file=layout.write,
        once_removed="Sheets that have it keep its name, with no figures.",
        check=check,
        has_add=False,
        copied_to_sheets=True,
    )
