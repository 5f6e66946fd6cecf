"""Cogs hand each interaction to the dispatcher, to change, show or suggest something."""

import asyncio
import io
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from discord import Attachment, Client, Interaction, app_commands
from discord.ext import commands

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values
from bot.rules.base.text import clip, fold, slug
from bot.store.errors import Unavailable
from bot.table.commands.request import Request, TableQuestion
from bot.table.history.visibility import Viewer
from bot.table.queries.board import current_board
from bot.table.service import GameService, Reader, reader_of
from bot.table.transfer.sheet_editing import Unchanged
from bot.table.transfer.sheet_files import MAX_FILE_BYTES
from bot.table.unit_of_work import UnitOfWork
from bot.threads import on_thread
from bot.ui.artist import Artist
from bot.ui.boundary import Boundary, Work, caller_of
from bot.ui.delivery import FAILURES
from bot.ui.downloads import fitted
from bot.ui.live import LiveMessages
from bot.ui.rate_limit import CHART, WHOLE_LOG, RateLimit
from bot.ui.redrawing import private_board_now
from bot.ui.render.forms import TextForm
from bot.ui.render.host import Host
from bot.ui.render.markup import escape
from bot.ui.render.reply import Reply, is_plain_text, notice
from bot.ui.render.results import Response, response_to, status_response

T = TypeVar("T")
Look = Callable[[UnitOfWork], T]
Render = Callable[[T, Reader], Reply]
Choices = list[app_commands.Choice[str]]

MOST_CHOICES, CHOICE_LIMIT = 25, 100
SUGGEST_WITHIN_S = 2.0
_HANDED_BACK = "Here is what you wrote, to mend and paste again."
_IN_PARTS = "It is a zip in parts: open the first with 7-Zip, or join them."


class Dispatcher:
    def __init__(self, service: GameService, client: Client) -> None:
        self.service = service
        self.live = LiveMessages(service, client)
        self.boundary = Boundary(service, self.live)
        self.artist = Artist()
        self._typing = RateLimit()

    async def submit(
        self, interaction: Interaction, request: Request, *, in_place: bool = False
    ) -> None:
        work = partial(self.submitted, interaction, request)
        await self.boundary.serve(
            interaction, work, private=request.options.secret, in_place=in_place
        )

    async def submitted(self, interaction: Interaction, request: Request) -> Response:
        played, reader = await self.service.submit(caller_of(interaction), request)
        plain = is_plain_text(interaction.message) if interaction.message else None
        response = response_to(played, reader, pressed_is_plain=plain)
        if (board := played.aftermath.board) and response.reply.private and response.shows:
            number = response.shows.number
            look = partial(private_board_now, board.combat.id, number, plain=reader.plain)

            async def draw() -> Reply:
                return (await self.service.view(caller_of(interaction), look)).value

            response.redraw, response.follows_combat = draw, True
        return response

    async def post_board(self, interaction: Interaction, combat: int | None = None) -> None:
        async def work() -> Response:
            look = partial(current_board, private=False, expected=combat)
            board, reader = await self.service.view(caller_of(interaction), look)
            return status_response(board, reader)

        await self.run(interaction, work, private=False)

    async def upload(
        self,
        interaction: Interaction,
        file: Attachment,
        check: Look[None],
        read: Callable[[bytes], Request],
        if_too_large: str = "",
    ) -> None:
        """`check` refuses someone who may not upload it, before any work is spent on it."""

        async def work() -> Response:
            await self.service.view(caller_of(interaction), check)
            if file.size > MAX_FILE_BYTES:
                size = f"That file has {file.size:,} bytes, and the limit is 1 MB."
                raise Refusal(f"{size} {if_too_large}".strip())
            try:
                data = await file.read()
            except FAILURES:
                raise Refusal("Discord did not hand over that file. Upload it again.") from None
            return await self.submitted(interaction, await on_thread(partial(read, data)))

        await self.run(interaction, work, private=False)

    async def show(
        self,
        interaction: Interaction,
        look: Look[T],
        render: Render[T],
        *,
        anywhere: Callable[[], T] | None = None,
        replaces: bool = False,
        live: bool = False,
    ) -> None:
        """`anywhere` replaces `look` outside a server. A `live` view is redrawn as play goes on."""
        # Only a private message may be replaced: it is about to hold this member's view.
        message = interaction.message
        replaces = replaces and bool(message and message.flags.ephemeral)

        async def draw() -> Reply:
            found, reader = await self.service.view(caller_of(interaction), look)
            return render(found, reader)

        async def work() -> Response:
            if anywhere and not interaction.guild_id:
                reply = render(anywhere(), Reader(Viewer(interaction.user.id)))
                return Response(await self._illustrated(interaction, reply))
            reply = await draw()
            if replaces and message:
                reply.replaces, reply.in_components = True, message.flags.components_v2
            reply = await self._illustrated(interaction, reply)
            return Response(reply, redraw=draw if live else None, follows_combat=live)

        await self.boundary.serve(interaction, work, private=True, in_place=replaces)

    async def open_form(self, interaction: Interaction, look: Look[TextForm]) -> None:
        async def work() -> Response:
            form, _ = await self.service.view(caller_of(interaction), look)
            late = notice("The bot was too slow for Discord to open the form. Try again.")
            return Response(late, form=form)

        await self.run(interaction, work)

    async def submit_text(
        self, interaction: Interaction, text: str, look: Look[T], read: Callable[[T], Request]
    ) -> None:
        """Submit a form's text. Discord has closed the form, so a refusal hands the text back."""

        async def work() -> Response:
            try:
                found, _ = await self.service.view(caller_of(interaction), look)
                return await self.submitted(interaction, await on_thread(partial(read, found)))
            except Refusal as refusal:
                asks = isinstance(refusal, TableQuestion) and refusal.answers
                if asks or isinstance(refusal, Unchanged):
                    raise
                reply = notice(escape(refusal.message), _HANDED_BACK)
                reply.files = {"sheet.txt": io.BytesIO(text.encode())}
                return Response(reply)

        await self.run(interaction, work, private=False)

    async def show_long(self, interaction: Interaction, look: Look[T], render: Render[T]) -> None:
        """Show something that reads a whole log, rendering it as it is read."""

        def rendered(uow: UnitOfWork) -> Reply:
            return render(look(uow), reader_of(uow))

        async def work() -> Response:
            self.boundary.limit.spend(interaction.user.id, WHOLE_LOG - 1)
            reply, _ = await self.service.long_view(caller_of(interaction), rendered)
            for name, file in list(reply.files.items()):
                fit = partial(fitted, name, file, interaction.filesize_limit)
                reply.files = await on_thread(fit)
            if len(reply.files) > 1:
                reply.panels[-1].append(_IN_PARTS)
            return Response(await self._illustrated(interaction, reply))

        await self.run(interaction, work)

    async def _illustrated(self, interaction: Interaction, reply: Reply) -> Reply:
        if reply.plain or not reply.illustration:
            return reply
        self.boundary.limit.spend(interaction.user.id, CHART - 1)
        return await self.artist.illustrated(reply)

    async def run(self, interaction: Interaction, work: Work, *, private: bool = True) -> None:
        await self.boundary.serve(interaction, work, private=private)

    async def fail(self, interaction: Interaction, error: BaseException) -> None:
        """Answer an error that happened before the cog reached the table."""

        async def work() -> Response:
            raise error

        await self.run(interaction, work)

    async def suggest(self, interaction: Interaction, typed: str, look: Look[Values]) -> Choices:
        try:
            self._typing.spend(interaction.user.id)
            # Autocomplete cannot be deferred. The read is shielded so that it ends cleanly.
            reading = asyncio.shield(self.service.view(caller_of(interaction), look))
            values, _ = await asyncio.wait_for(reading, SUGGEST_WITHIN_S)
        except (Refusal, Unavailable, TimeoutError):
            return []
        return matching(values, typed)


class DispatchingBot(commands.AutoShardedBot):
    """Interactions reach the dispatcher through this client."""

    dispatcher: Dispatcher
    host: Host
    categories: dict[int, int]  # This maps channels to categories, in servers with no bot user.


def matching(values: Values, typed: str) -> Choices:
    wanted = fold(typed)
    squeezed = slug(typed) or wanted  # This lets "dex+br" find "dex + Brawl".
    found = [
        value
        for value, label in values.items()
        if wanted in fold(label) or wanted in fold(value) or squeezed in slug(value)
        if len(value) <= CHOICE_LIMIT
    ]
    found.sort(key=lambda value: not fold(value).startswith(wanted))
    shown = found[:MOST_CHOICES]
    return [app_commands.Choice(name=clip(values[v], CHOICE_LIMIT), value=v) for v in shown]
