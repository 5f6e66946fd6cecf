"""What every cog shares."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.table.desk import Desk
from bot.table.request import Request
from bot.table.service import Audience
from bot.ui.front import Front
from bot.ui.reply import Reply
from cogs.options import Given, Option, command

T = TypeVar("T")
Command = app_commands.Command[Any, ..., None]
TopLevel = Command | app_commands.Group | app_commands.ContextMenu


class Cog(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree[Any], front: Front) -> None:
        self.tree = tree
        self.front = front

    def slash_commands(self) -> Iterable[TopLevel]:
        return ()

    async def cog_load(self) -> None:
        for each in self.slash_commands():
            self.tree.add_command(each)

    def change(
        self,
        name: str,
        about: str | None,
        options: Mapping[str, Option],
        request: Callable[[Given], Request],
    ) -> Command:
        """A command that asks the table to change something."""

        async def run(interaction: discord.Interaction, given: Given) -> None:
            await self.front.submit(interaction, request(given))

        return command(name, about, options, run)

    def view(
        self,
        name: str,
        about: str | None,
        options: Mapping[str, Option],
        look: Callable[[Desk, Given], T],
        render: Callable[[T, Audience], Reply],
        anywhere: Callable[[Given], T] | None = None,
    ) -> Command:
        """A command that only looks."""

        async def run(interaction: discord.Interaction, given: Given) -> None:
            outside = (lambda: anywhere(given)) if anywhere else None
            await self.front.show(interaction, lambda d: look(d, given), render, anywhere=outside)

        return command(name, about, options, run)

    def export(
        self, about: str, look: Callable[[Desk], T], render: Callable[[T, Audience], Reply]
    ) -> Command:
        """A command that downloads everything."""

        async def run(interaction: discord.Interaction, given: Given) -> None:
            await self.front.digest(interaction, look, render)

        return command("export", about, {}, run)

    def upload(
        self,
        name: str,
        about: str,
        options: Mapping[str, Option],
        request: Callable[[bytes, Given], Request],
    ) -> Command:
        """A command that reads its `file` option."""

        async def run(interaction: discord.Interaction, given: Given) -> None:
            await self.front.upload(interaction, given["file"], lambda data: request(data, given))

        return command(name, about, options, run)


def download(name: str, message: str) -> Callable[[bytes, Audience], Reply]:
    return lambda data, _: Reply([[message]], plain=True, files={name: data})
