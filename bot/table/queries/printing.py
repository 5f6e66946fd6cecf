"""This query gives a whole sheet to print, to its owner or a GM."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.full_sheet import FullSheet
from bot.table.commands.characters import actor
from bot.table.history.seen_characters import SeenCharacter, see_character, see_sections
from bot.table.history.visibility import viewer_of
from bot.table.unit_of_work import UnitOfWork, Who


class PrintedSheet(NamedTuple):
    character: SeenCharacter
    sections: Sequence[Section]
    about: Mapping[Row, str]  # Paper cannot be asked what a power does, so its row says more.
    health_levels: Sequence[str]


def printed_sheet(uow: UnitOfWork, who: Who) -> PrintedSheet:
    character, viewer = uow.present(actor(uow, who)).replace(prompts=()), viewer_of(uow)
    if character.sheet.system not in RULEBOOK.playable:
        raise Refusal(f"{character.name} is an extra, and has no sheet to print.")
    powers = character.sheet.known_powers if isinstance(character.sheet, FullSheet) else ()
    about = {
        power.row(): " ".join(filter(None, (power.note, power.gm_part and f"GM: {power.gm_part}")))
        for power in powers
    }
    return PrintedSheet(
        see_character(character, viewer, {}),
        see_sections(character, viewer),
        about,
        character.sheet.health_level_names(),
    )
