"""A sheet is downloaded as JSON for another server, or as a PDF to print."""

from functools import partial

from discord import Interaction

from bot.table.queries.printing import printed_sheet
from bot.table.transfer.sheet_files import export_file
from bot.table.unit_of_work import Who
from bot.ui.boundary import caller_of
from bot.ui.dispatcher import Dispatcher
from bot.ui.drawing.sheets import sheet_drawing
from bot.ui.rate_limit import WHOLE_LOG
from bot.ui.render.markup import bold
from bot.ui.render.reply import notice
from bot.ui.render.results import Response
from bot.ui.render.sheets import download

FORMATS = {"json": "JSON, to import", "pdf": "PDF, to print"}


async def export_sheet(
    dispatcher: Dispatcher, interaction: Interaction, who: Who, format: str
) -> None:
    async def print_it() -> Response:
        dispatcher.boundary.limit.spend(interaction.user.id, WHOLE_LOG - 1)
        look = partial(printed_sheet, who=who)
        sheet, _ = await dispatcher.service.view(caller_of(interaction), look)
        reply = notice(f"{bold(sheet.character.name)}, ready to print on A4 or Letter paper.")
        reply.files = {"sheet.pdf": await dispatcher.artist.printed(sheet_drawing(sheet))}
        return Response(reply)

    if format == "pdf":
        await dispatcher.run(interaction, print_it)
    else:
        file = download("sheet.json", "/sheet import takes this file, in any server.")
        await dispatcher.show(interaction, partial(export_file, who=who), file)
