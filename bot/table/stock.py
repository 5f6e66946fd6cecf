"""A stock foe is a stat block in the `stock` folder of a system's package."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from bot.rules.base.errors import Refusal, checked_name, decoded
from bot.rules.base.text import near_matches, quoted, series, slug
from bot.rules.catalog import RULEBOOK
from bot.rules.common.powers.checking import check_typed
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.system import System
from bot.rules.sheets.reader.exact import read_pasted
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.sheet import Sheet


@dataclass(frozen=True)
class StockFoe:
    title: str  # This is the file's name, so that a file that cannot be read is still found.
    system: System[Any]
    reading: Reading

    @property
    def about(self) -> str:
        return str(self.reading.values.get("concept", ""))

    @property
    def name(self) -> str:
        return checked_name(self.reading.name or self.title)

    def sheet(self) -> Sheet:
        """Refuse a file that has been edited into something that the rules do not allow."""
        try:
            sheet = self.reading.sheet(self.system.sheet)
            check_typed(sheet)
            if unread := self.reading.passed_over:
                raise Refusal(f"The bot cannot read {quoted(unread[0])}.")
        except Refusal as refusal:
            mend = f"The bot's host must mend the file of the stock foe {self.title}."
            raise Refusal(f"{mend} {refusal.message}") from None
        return sheet


def files_of(system: System[Any]) -> list[Traversable]:
    folder = files(system.sheet.__module__.rpartition(".")[0]) / "stock"
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted((each for each in found if each.name.endswith(".txt")), key=lambda f: f.name)


def read_foe(title: str, system: System[Any], data: bytes) -> StockFoe:
    try:
        reading = read_pasted(decoded(data, "It is not text."), system.sheet, system.dialect)
    except Refusal as refusal:
        reading = Reading(fault=refusal)
    return StockFoe(title, system, reading)


@cache
def stock_foes() -> dict[str, StockFoe]:
    """Map the slug of each foe's title to it."""
    foes: dict[str, StockFoe] = {}
    for system in RULEBOOK.playable.values():
        for file in files_of(system):
            title = file.name.removesuffix(".txt").replace("_", " ").capitalize()
            if slug(title) in foes:
                title = f"{title} ({system.id})"
            foes[slug(title)] = read_foe(title, system, file.read_bytes())
    return foes


def stock_foes_of(games: Rulebook) -> dict[str, StockFoe]:
    return {key: foe for key, foe in stock_foes().items() if foe.system.id in games.playable}


def stock_foe(typed: str, games: Rulebook = RULEBOOK) -> StockFoe:
    foes = stock_foes_of(games)
    # A client can send the whole label that autocomplete showed.
    if found := foes.get(key := slug(typed.partition(":")[0])):
        return found
    near = [each for each in foes if key and key in each][:3] or near_matches(key, foes, 3, 0.7)
    hint = f"Did you mean {series(foes[each].title for each in near)}?" if near else ""
    raise Refusal(f"There is no stock foe called {quoted(typed)}. {hint or 'Pick from the list.'}")
