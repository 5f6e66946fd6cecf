"""Discord allows three seconds for a reply, so a slow one is deferred first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.ui.discord_private import forget_original_response
from bot.ui.render.forms import TextForm, modal
from bot.ui.render.reply import Message, Reply, messages

log = logging.getLogger(__name__)

DEFER_AFTER_S = 1.0
UNKNOWN_INTERACTION = 10062
NEVER_ANSWERED = (10015, 50027)  # These mean that there is no webhook, or its token is void.
PLACEHOLDER = "…"
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Expired(Exception):
    """Discord says that the interaction was never answered in time, so no one saw a reply."""


class Unsure(Exception):
    """A reply failed, and Discord would not say whether it arrived all the same."""


Edit = Callable[..., Awaitable[object]]


class Sent(NamedTuple):
    message_id: int
    edit: Edit  # This uses the interaction's token, which lasts a quarter of an hour.


class Responder:
    """A responder replies directly when the answer is quick, and defers when it is not."""

    def __init__(self, interaction: discord.Interaction, *, private: bool, in_place: bool) -> None:
        self.interaction = interaction
        self._picked_from = interaction.message if _is_a_pick(interaction) else None
        # A deferral in place shows no placeholder.
        self._in_place = in_place or bool(self._picked_from)
        self.freed: Sent | None = None  # This is the message whose select has been freed.
        self._deferred_privately = private
        self._deferral: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_S, self._defer)
        self._answered = False

    def _defer(self) -> None:
        response, thinking = self.interaction.response, not self._in_place
        self._deferral = asyncio.create_task(
            response.defer(ephemeral=self._deferred_privately, thinking=thinking)
        )

    def defer_for_edit(self) -> Edit:
        """Defer a press, and return a way to edit its message that needs no channel access."""
        self._timer.cancel()
        if not self._deferral:
            self._defer()
        return self.interaction.edit_original_response

    async def abandon(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await asyncio.gather(self._deferral, return_exceptions=True)

    async def open(self, form: TextForm) -> bool:
        """Open a form. Return False if it is too late, as a form must be the first response."""
        self._timer.cancel()
        if not self._deferral:
            await self.interaction.response.send_modal(modal(form, self.interaction.id))
        return not self._deferral

    async def send(self, reply: Reply) -> Sent | None:
        """Send a reply. Return where it is, unless its text took more than one message."""
        try:
            return await self._send(reply)
        except FAILURES as error:
            if not reply.in_figures:
                raise
            log.warning("A chart was not taken, so its figures were sent: %s", cause_of(error))
            return await self._send(reply.in_figures)

    async def _send(self, reply: Reply) -> Sent | None:
        if self._picked_from and not (self._answered or reply.replaces):
            await self._free_select(self._picked_from)
            self._answered = True
        sent: list[Sent | None] = []
        for message in messages(reply):
            if self._answered:
                sent.append(await self._follow_up(reply, message))
            else:
                sent.append(await self._first(reply, message))
                self._answered = True
        return sent[0] if len(sent) == 1 or (reply.mentions and reply.fits_one_message()) else None

    async def _free_select(self, message: discord.Message) -> None:
        """Edit a message to what it was. Until then, picking the same option sends nothing."""
        self._timer.cancel()
        kind = discord.ui.LayoutView if message.flags.components_v2 else discord.ui.View
        view = kind.from_message(message, timeout=None)
        view.stop()
        try:
            await (self._deferral or self.interaction.response.edit_message(view=view))
        except FAILURES as error:
            await self._original(error)
        if self._deferral:
            with suppress(*FAILURES):  # Its member may have dismissed it meanwhile.
                await self.interaction.edit_original_response(view=view)
        self.freed = self._as_original(message)

    async def _follow_up(self, reply: Reply, message: Message) -> Sent:
        webhook = self.interaction.followup
        sent = await webhook.send(**message, ephemeral=reply.private, wait=True)
        return Sent(sent.id, partial(webhook.edit_message, sent.id))

    def _as_original(self, message: object) -> Sent | None:
        id = getattr(message, "id", None)
        return Sent(id, self.interaction.edit_original_response) if id else None

    async def _edit_original(self, message: Message) -> Sent | None:
        return self._as_original(await self.interaction.edit_original_response(**as_edit(message)))

    async def _first(self, reply: Reply, message: Message) -> Sent | None:
        self._timer.cancel()
        response = self.interaction.response
        try:
            if self._deferral:
                await self._deferral
            elif reply.replaces:
                await response.edit_message(**as_edit(message))
                return self._as_original(self.interaction.message)
            else:
                answer = await response.send_message(**message, ephemeral=reply.private)
                return self._as_original(answer.resource)
        except FAILURES as error:
            # Discord can accept a response and still answer 502. The retry is then refused.
            original = await self._original(error)
            if not (original.flags.loading or (self._deferral and self._in_place)):
                return self._as_original(original)
            self._deferred_privately = original.flags.ephemeral
            message = next(messages(reply))  # The failed send has used up the files.
        if not self._in_place:
            return await self._fill_deferral(reply, message)
        if reply.replaces:
            return await self._edit_original(message)
        return await self._follow_up(reply, message)

    async def _fill_deferral(self, reply: Reply, message: Message) -> Sent | None:
        interaction = self.interaction
        # A deferral fixed who can see the placeholder, and an edit notifies no one.
        if reply.private == self._deferred_privately and not reply.mentions:
            try:
                return await self._edit_original(message)
            except FAILURES as error:
                if (original := await self._original(error)).flags.loading:
                    raise
                return self._as_original(original)
        # A follow-up would take the place, and the privacy, of a placeholder not yet edited.
        await interaction.edit_original_response(content=PLACEHOLDER)
        try:
            return await self._follow_up(reply, message)
        finally:
            with suppress(*FAILURES):
                await interaction.delete_original_response()

    async def _original(self, failure: Exception) -> discord.InteractionMessage:
        """Ask Discord whether the first response arrived after all, and raise if it did not."""
        forget_original_response(self.interaction)
        try:
            return await self.interaction.original_response()
        except FAILURES as error:
            never_answered = getattr(error, "code", None) in NEVER_ANSWERED
            if never_answered and getattr(failure, "code", None) == UNKNOWN_INTERACTION:
                raise Expired from failure
            if never_answered or isinstance(error, discord.NotFound):
                raise failure from None
            raise Unsure from failure


def _is_a_pick(interaction: discord.Interaction) -> bool:
    data: Any = interaction.data or {}
    return bool(data.get("component_type") == discord.ComponentType.select.value)


def cause_of(error: Exception) -> str:
    # aiohttp's messages can hold the request's URL, and so the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def as_edit(message: Message) -> Message:
    edit = {"content": None, "embeds": [], "view": None, **message}
    if "files" in edit:
        edit["attachments"] = edit.pop("files")
    return edit


async def post(client: discord.Client, channel: int, reply: Reply) -> None:
    """Send straight to a channel. Unlike a reply, this needs the bot's own permissions."""
    for message in messages(reply):
        await client.get_partial_messageable(channel).send(**message)


async def can_post(client: discord.Client, channel: int) -> bool:
    """Post a test, since permissions cannot be worked out for a hidden channel or a thread."""
    try:
        test = await client.get_partial_messageable(channel).send("A test.", silent=True)
    except discord.HTTPException as error:
        if isinstance(error, discord.DiscordServerError):
            raise
        return False
    with suppress(*FAILURES):
        await test.delete()
    return True
