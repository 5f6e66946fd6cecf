from discord import app_commands
from discord.ext import commands

from bot.table.transfer.erasure import EraseMember
from bot.table.transfer.exports import member_data
from bot.ui.render.help import privacy_reply
from bot.ui.render.results import Response
from bot.ui.render.sheets import long_download
from cogs.base import Cog, Interaction, also_in_direct_messages


@also_in_direct_messages
class PrivacyCog(
    Cog,
    commands.GroupCog,
    group_name="privacy",
    group_description="What is stored about you in this server",
):
    @app_commands.command(description="What the bot stores, its privacy policy, and who hosts it")
    async def policy(self, interaction: Interaction) -> None:
        async def work() -> Response:
            return Response(privacy_reply(self.bot.host))

        await self.dispatcher.run(interaction, work)

    @app_commands.command(description="Download all that is stored about you here")
    async def export(self, interaction: Interaction) -> None:
        about = ["Everything stored about you in this server.", *self.bot.host.lines()]
        file = long_download("my-data.json", "\n".join(about))
        await self.dispatcher.show_long(interaction, member_data, file)

    @app_commands.command(description="Erase all that is stored about you here")
    async def delete(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, EraseMember())
