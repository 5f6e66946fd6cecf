"""This cog handles what is not a command: presses, and joining or leaving a server."""

import logging
from functools import partial

import discord
from discord.ext import commands

from bot.store.errors import Unavailable
from bot.store.repositories import installs
from bot.table.transfer import retention
from bot.ui.channels import HIDDEN, categories_shown
from bot.ui.presses import press
from bot.ui.render.help import WELCOME
from cogs.base import Cog

log = logging.getLogger(__name__)

_ROUTED_BY_ID = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class EventsCog(Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # A listener, unlike a DynamicItem, also answers a button whose id means nothing.
        if interaction.type in _ROUTED_BY_ID and interaction.data:
            await press(self.dispatcher, interaction)

    @commands.Cog.listener("on_interaction")
    async def learn_categories(self, interaction: discord.Interaction) -> None:
        """Remember categories. With no bot user, nothing else says which one a thread is in."""
        if not (server := interaction.guild_id) or self.bot.get_guild(server):
            return
        known = self.bot.categories
        new = {c: k for c, k in categories_shown(interaction).items() if known.get(c, 0) != k}
        if new:
            known |= new
            try:
                keep = partial(installs.set_categories, server=server, by_channel=new)
                await self.dispatcher.service.database.write(server, keep)
            except Unavailable as error:
                log.warning("Cannot store a channel's category in server %s: %s", server, error)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.note_joined(self.dispatcher.service.database, guild.id)
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        for channel in channels:
            seen = channel.name != HIDDEN  # A hidden channel comes without its permissions.
            if seen and guild.me and channel.permissions_for(guild.me).send_messages:
                try:
                    await channel.send(WELCOME)
                except discord.HTTPException as error:
                    log.warning("Cannot greet server %s: %s", guild.id, error)
                return

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage raises on_guild_unavailable instead, and so starts no countdown.
        service = self.dispatcher.service
        await retention.note_removed(service.database, guild.id, service.clock())
