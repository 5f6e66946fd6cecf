"""/gm is one group of commands, put together from parts in several files."""

from discord.ext import commands

from cogs.approval import ReviewCommands
from cogs.content import content_group
from cogs.menus import result_menus
from cogs.overruling import OverrulingCommands
from cogs.party import PartyCommands
from cogs.scenes import SceneCommands
from cogs.settings import SettingCommands


# Setting default_member_permissions would hide /gm from someone who is a GM by role alone.
class GmCog(
    SettingCommands,
    OverrulingCommands,
    PartyCommands,
    SceneCommands,
    ReviewCommands,
    commands.GroupCog,
    group_name="gm",
    group_description="The game master's commands",
):
    async def cog_load(self) -> None:
        assert self.app_command
        if not self.games.has_a_moon:
            self.app_command.remove_command("moon")
        self.app_command.add_command(self.state_command())
        self.app_command.add_command(self.call_command())
        self.app_command.add_command(self.award_command())
        for content in self.games.content.values():
            self.app_command.add_command(content_group(content, self.dispatcher))
        for menu in result_menus(self.dispatcher):
            self.bot.tree.add_command(menu)
