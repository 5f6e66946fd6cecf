"""This query gives a whole sheet to print, to its owner or a GM."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power
from bot.rules.sheets.sheet import Sheet
from bot.table.commands.characters import actor
from bot.table.history.seen_characters import SeenCharacter, see_character, see_sections
from bot.table.history.visibility import viewer_of
from bot.table.unit_of_work import UnitOfWork, Who


class PrintedSheet(NamedTuple):
    character: SeenCharacter
    details: Sequence[str]
    passing: Sequence[str]  # These details hold only for now, as in a frenzy.
    sections: Sequence[Section]
    about: Mapping[Row, str]  # Paper cannot be asked what a power does, so its row says more.
    health_levels: Sequence[str]


def printed_sheet(uow: UnitOfWork, who: Who) -> PrintedSheet:
    character, viewer = uow.present(actor(uow, who)).replace(prompts=()), viewer_of(uow)
    if character.sheet.system not in RULEBOOK.playable:
        raise Refusal(f"{character.name} is an extra, and has no sheet to print.")
    sheet = character.sheet
    rows = sheet.power_rows() if isinstance(sheet, FullSheet) else {}
    lasting = _at_rest(sheet).details()
    return PrintedSheet(
        see_character(character, viewer, {}),
        lasting,
        [line for line in sheet.details() if line not in lasting],
        [each for each in see_sections(character, viewer, on_paper=True) if each.title],
        {row: _about(power, row) for row, power in rows.items()},
        sheet.health_level_names(),
    )


def _at_rest(sheet: Sheet) -> Sheet:
    """Paper outlasts a frenzy, so its lines are those of the sheet with no such state."""
    fields = type(sheet).model_fields
    passing = (name for name in ("effects", *sheet.changed_in_play) if name != "form")
    defaults = {
        name: fields[name].get_default(call_default_factory=True)
        for name in passing
        if not fields[name].is_required()
    }
    return sheet.replace(**defaults)


def _about(power: Power, row: Row) -> str:
    said = [power.note, power.gm_part and f"GM: {power.gm_part}"]
    if not row.note:  # The row has no figures, and paper cannot look them up.
        difficulty = f", difficulty {power.difficulty}" if power.difficulty else ""
        effect = ", ".join(filter(None, (power.effect, power.lasts)))
        figures = {
            "Costs": power.cost,
            "Roll": power.pool and f"{power.pool.title()}{difficulty}",
            "Resisted by": power.resist,
            "Effect:": power.effect and effect,
            "Only": power.limit,
        }
        said = [*(f"{how} {what}." for how, what in figures.items() if what), *said]
    return " ".join(filter(None, said))
