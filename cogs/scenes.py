"""/gm scene shows who is in a channel or thread, and changes that."""

from discord import app_commands

from bot.table.commands.scenes import SetScene
from bot.table.queries import scenes
from bot.ui.render import scenes as render
from cogs.base import Cog, Interaction
from cogs.options import LookedUp

Absent = app_commands.Transform[str, LookedUp(lambda uow, typed, _: scenes.to_add(uow, typed))]
Present = app_commands.Transform[str, LookedUp(lambda uow, typed, _: scenes.to_remove(uow, typed))]


class SceneCommands(Cog):
    @app_commands.command(description="See who is in this channel or thread, or change that")
    @app_commands.describe(
        add="Names with commas between them, or everyone. Players then see that an NPC exists",
        remove="Names with commas between them, or everyone",
    )
    async def scene(self, interaction: Interaction, add: Absent = "", remove: Present = "") -> None:
        if add or remove:
            await self.dispatcher.submit(interaction, SetScene(add=add, remove=remove))
        else:
            await self.dispatcher.show(interaction, scenes.cast, render.cast)
