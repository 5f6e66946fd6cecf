"""These commands submit a sheet for approval, and review what has been submitted."""

from discord import app_commands

from bot.table.approval.reviewing import ShowWaiting
from bot.table.approval.submitting import CheckAndSubmit
from cogs.base import Cog, Interaction
from cogs.options import ABOUT_CHARACTER, AnyCharacter, OwnCharacter


class SubmitCommands(Cog):
    @app_commands.command(description="Ask a GM to approve a sheet, or see what they said")
    @app_commands.describe(character=ABOUT_CHARACTER)
    async def submit(self, interaction: Interaction, character: OwnCharacter = "") -> None:
        await self.dispatcher.submit(interaction, CheckAndSubmit(who=character or None))


class ReviewCommands(Cog):
    @app_commands.command(description="Approve or send back the sheets and spends of XP that wait")
    @app_commands.describe(character="Only this character's")
    async def review(self, interaction: Interaction, character: AnyCharacter = "") -> None:
        await self.dispatcher.submit(interaction, ShowWaiting(who=character or None))
