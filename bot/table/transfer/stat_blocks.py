"""A stat block can make a new sheet."""

from typing import Any, ClassVar

from bot.rules.base.errors import Refusal, pick
from bot.rules.base.text import clip, count, series
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.system import System
from bot.rules.sheets.reader.block import read_block
from bot.rules.sheets.reader.games import other_game_in, system_named_in
from bot.rules.sheets.reading import Reading
from bot.table.commands.characters import NewSheet
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.unit_of_work import UnitOfWork


def system_called(name: str) -> System[Any]:
    titles = {id: system.title for id, system in RULEBOOK.playable.items()}
    return RULEBOOK.playable[pick(name, titles, "system")]


def _remarks(reading: Reading) -> list[str]:
    own = reading.values.get("own_traits")
    remarks = [*reading.remarks]
    if own:
        remarks.append(f"Traits of their own: {', '.join(own)}.")
    if passed := dict.fromkeys(clip(each, 60) for each in reading.passed_over):
        remarks.append(f"Passed over: {clip('; '.join(passed), 1_200)}.")
    return remarks


def _what_was_read(reading: Reading) -> str:
    values = reading.values
    numbers = sum(isinstance(value, int) for value in values.values())
    lists = {
        "own_traits": ("trait of their own", "traits of their own"),
        "specialties": ("specialty", "specialties"),
        "powers": ("power", "powers"),
        "gear": ("piece of gear", "pieces of gear"),
    }
    counts = [count(len(values[key]), *nouns) for key, nouns in lists.items() if values.get(key)]
    return f"Read {series([count(numbers, 'rating'), *counts], 'and')}."


def new_sheet_from(
    reading: Reading, system: System[Any], name: str | None, *, npc: bool
) -> NewSheet:
    if not (name := name or reading.name):
        raise Refusal("That has no name. Add a line such as “Name: Mara”, or give the name option.")
    sheet = reading.sheet(system.sheet)
    remarks = [_what_was_read(reading), *_remarks(reading), *sheet.remarks_on(reading.values)]
    return NewSheet(name=name, sheet=sheet, npc=npc, imported=True, remarks=tuple(remarks))


class ChooseSheet(Request):
    """Ask which game is meant, when a stat block fits more than one."""

    ask: ClassVar = "choose sheet"
    sheets: tuple[NewSheet, ...]

    def apply(self, uow: UnitOfWork) -> Receipt:
        games = (Answer(RULEBOOK.system_of(each.sheet).title, each) for each in self.sheets)
        raise TableQuestion("Which game is that for?", games)


def check_may_import(uow: UnitOfWork) -> None:
    uow.rights.require_sheet_rights()


def read_stat_block(text: str, name: str | None, system: str | None, *, npc: bool) -> Request:
    """Read the block as the game that is named, or else as the game that understands most."""
    named = system or system_named_in(text)
    if game := other_game_in(text):
        raise Refusal(f"That looks like a character for {game}, which this bot does not run.")
    systems = [system_called(named)] if named else RULEBOOK.playable.values()
    readings = [(each, read_block(text, each.sheet, each.dialect)) for each in systems]
    if not (most := max(len(reading.values.keys() - {"own_traits"}) for _, reading in readings)):
        raise Refusal(
            "There are no traits in that. Write them like “Str 3, Dexterity: 4, Brawl ●●●○○”."
        )
    sheets, refusals = [], []
    for each, reading in readings:
        if len(reading.values.keys() - {"own_traits"}) == most:
            try:
                sheets.append(new_sheet_from(reading, each, name, npc=npc))
            except Refusal as refusal:
                refusals.append(f"As {each.title}: {refusal.message}")
    if not sheets:
        raise Refusal(f"{refusals[0]} Nothing was imported.")
    return ChooseSheet(sheets=tuple(sheets)) if sheets[1:] else sheets[0]
