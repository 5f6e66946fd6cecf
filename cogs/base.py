import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.dispatcher import DispatchingBot

Interaction = discord.Interaction[DispatchingBot]

# Without this, Discord offers a command only in servers. It cannot be set for one subcommand.
also_in_direct_messages = app_commands.allowed_contexts(guilds=True, dms=True)


class Cog(commands.Cog):
    def __init__(self, bot: DispatchingBot) -> None:
        self.bot = bot
        self.dispatcher = bot.dispatcher
        self.games = bot.dispatcher.service.games
