"""A sheet is downloaded as JSON for another server, or as a PDF to print."""

from functools import partial

from discord import Interaction

from bot.table.transfer.sheet_files import export_file
from bot.table.unit_of_work import Who
from bot.ui.dispatcher import Dispatcher
from bot.ui.render.sheets import download

FORMATS = {"json": "JSON, to import", "pdf": "PDF, to print"}


async def export_sheet(
    dispatcher: Dispatcher, interaction: Interaction, who: Who, format: str
) -> None:
    file = download("sheet.json", "/sheet import takes this file, in any server.")
    await dispatcher.show(interaction, partial(export_file, who=who), file)
