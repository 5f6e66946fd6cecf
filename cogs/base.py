import discord
from discord.ext import commands

from bot.ui.dispatcher import DispatchingBot

Interaction = discord.Interaction[DispatchingBot]


class Cog(commands.Cog):
    def __init__(self, bot: DispatchingBot) -> None:
        self.bot = bot
        self.dispatcher = bot.dispatcher
