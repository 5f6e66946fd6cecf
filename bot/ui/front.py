"""What a cog can do with an interaction: change something, show something, or suggest."""

import asyncio
import io
import zipfile
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.rules.refusal import Refusal
from bot.rules.system import Values
from bot.rules.words import clip, fold
from bot.store.errors import Unavailable
from bot.table.desk import Desk
from bot.table.exchange import MAX_FILE_BYTES
from bot.table.limits import WHOLE_LOG, RateLimit
from bot.table.request import Request
from bot.table.service import Audience, Table
from bot.ui.boundary import Boundary, caller_of
from bot.ui.delivery import FAILURES
from bot.ui.reply import Reply
from bot.ui.results import Answer, answer

T = TypeVar("T")
Choices = list[app_commands.Choice[str]]

MOST_CHOICES, CHOICE_LIMIT = 25, 100
SUGGEST_WITHIN_S = 2.0


class Front:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.boundary = Boundary(table)
        self._typing = RateLimit()

    async def submit(self, interaction: discord.Interaction, request: Request) -> None:
        work = partial(self._submitted, interaction, request)
        await self.boundary.serve(interaction, work, request.manner.secret)

    async def _submitted(self, interaction: discord.Interaction, request: Request) -> Answer:
        done, audience = await self.table.submit(caller_of(interaction), request)
        return answer(done, _seen_by(audience, interaction))

    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        read: Callable[[bytes], Request],
    ) -> None:
        async def work() -> Answer:
            caller_of(interaction)
            if file.size > MAX_FILE_BYTES:
                raise Refusal(f"That file has {file.size:,} bytes, and the limit is 1 MB.")
            try:
                data = await file.read()
            except FAILURES:
                raise Refusal("Discord did not hand over that file. Upload it again.") from None
            return await self._submitted(interaction, await asyncio.to_thread(read, data))

        await self.boundary.serve(interaction, work, False)

    async def show(
        self,
        interaction: discord.Interaction,
        look: Callable[[Desk], T],
        render: Callable[[T, Audience], Reply],
        *,
        anywhere: Callable[[], T] | None = None,
        replaces: bool = False,
    ) -> None:
        """`anywhere` stands in for `look` outside a server."""

        async def work() -> Answer:
            if anywhere and not interaction.guild_id:
                return Answer(render(anywhere(), Audience(interaction.user.id)))
            found, audience = await self.table.view(caller_of(interaction), look)
            reply = render(found, _seen_by(audience, interaction))
            # Only a private message may be replaced: it is about to hold this member's view.
            message = interaction.message
            reply.replaces = replaces and bool(message and message.flags.ephemeral)
            return Answer(reply)

        await self.run(interaction, work)

    async def digest(
        self,
        interaction: discord.Interaction,
        look: Callable[[Desk], T],
        render: Callable[[T, Audience], Reply],
    ) -> None:
        """Like `show`, for what reads a whole log: it costs more, and is rendered on a thread."""

        def rendered(found: T, audience: Audience) -> Reply:
            reply = render(found, _seen_by(audience, interaction))
            limit = interaction.filesize_limit
            reply.files = dict(_within(limit, name, data) for name, data in reply.files.items())
            return reply

        async def work() -> Answer:
            self.boundary.limit.spend(interaction.user.id, WHOLE_LOG - 1)
            served = await self.table.view(caller_of(interaction), look)
            return Answer(await asyncio.to_thread(rendered, *served))

        await self.run(interaction, work)

    async def run(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Answer]]
    ) -> None:
        await self.boundary.serve(interaction, work, True)

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """For what goes wrong before a cog reaches the table."""

        async def work() -> Answer:
            raise error

        await self.run(interaction, work)

    async def suggest(
        self, interaction: discord.Interaction, typed: str, look: Callable[[Desk], Values]
    ) -> Choices:
        try:
            self._typing.spend(interaction.user.id)
            # Autocomplete cannot be deferred. The read is shielded so that it ends cleanly.
            reading = asyncio.shield(self.table.view(caller_of(interaction), look))
            values, _ = await asyncio.wait_for(reading, SUGGEST_WITHIN_S)
        except (Refusal, Unavailable, TimeoutError):
            return []
        return matching(values, typed)


def matching(values: Values, typed: str) -> Choices:
    wanted = fold(typed)
    found = [v for v, label in values.items() if wanted in fold(v) or wanted in fold(label)]
    found.sort(key=lambda value: not fold(value).startswith(wanted))
    return [
        app_commands.Choice(name=clip(values[value], CHOICE_LIMIT), value=value)
        for value in found[:MOST_CHOICES]
    ]


def _seen_by(audience: Audience, interaction: discord.Interaction) -> Audience:
    return audience if interaction.app_permissions.embed_links else audience._replace(plain=True)


def _within(limit: int, name: str, data: bytes) -> tuple[str, bytes]:
    if len(data) <= limit:
        return name, data
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, data)
    if archive.tell() > limit:
        raise Refusal(
            f"Even zipped, that is over the {limit >> 20} MB that Discord takes here. "
            "Ask the bot's host for a copy."
        )
    return f"{name}.zip", archive.getvalue()
