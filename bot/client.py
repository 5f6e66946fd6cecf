"""The Discord client loads the cogs, syncs the commands and answers their errors."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.base.errors import Refusal
from bot.store.errors import Unavailable
from bot.store.repositories import installs, upkeep
from bot.table.service import GameService
from bot.ui.command_sync import sync_if_changed
from bot.ui.dispatcher import Dispatcher, DispatchingBot
from bot.ui.gateway import read_tolerantly
from bot.ui.render.host import Host
from bot.ui.render.mentions import learn_commands
from cogs.combat import CombatCog, RoundCog
from cogs.events import EventsCog
from cogs.gm import GmCog
from cogs.privacy import PrivacyCog
from cogs.sheets import SheetCog
from cogs.systems import SystemsCog
from cogs.tools import MoonCog, ToolsCog
from cogs.xp import XpCog

LOGIN_GAP_S = 5
_OUT_OF_DATE = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)
COGS = (SystemsCog, SheetCog, XpCog, CombatCog, RoundCog, ToolsCog, PrivacyCog, GmCog, EventsCog)
# Replies need no permission. These are for the greeting, audit copies, lost replies, and editing
# a message after its first quarter of an hour.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


class Ragebot(DispatchingBot):
    def __init__(self, service: GameService, host: Host | None = None, **sharding: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            **sharding,
        )
        self.dispatcher = Dispatcher(service, self)
        self.host = host or Host()
        self.categories = {}
        self.tree.error(self._on_command_error)
        read_tolerantly(self)

    async def load_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self))
        if self.dispatcher.service.games.has_a_moon:
            await self.add_cog(MoonCog(self))

    async def setup_hook(self) -> None:
        await self.load_cogs()
        database = self.dispatcher.service.database
        self.categories = await database.read(installs.categories)
        learn_commands(await sync_if_changed(self.tree, self.command_payloads(), database))

    async def close(self) -> None:
        self.dispatcher.live.queue.abandon()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Discord takes one log-in every five seconds, from all of a bot's processes together."""
        if self.shard_ids is not None:
            with suppress(Unavailable):
                turn = partial(upkeep.take_turn, key="log-in", now=time.time(), gap=LOGIN_GAP_S)
                return await asyncio.sleep(await self.dispatcher.service.database.write(0, turn))
        return await super().before_identify_hook(shard_id, initial=initial)

    def command_payloads(self) -> list[dict[str, Any]]:
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, app_commands.TransformerError):
            cause = Refusal("One of those options is not among its choices. Pick from the list.")
        elif isinstance(error, _OUT_OF_DATE):
            cause = Refusal("The bot's commands have changed. Restart Discord, and try again.")
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.dispatcher.fail(interaction, cause)
