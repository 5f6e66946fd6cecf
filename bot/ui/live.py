"""A message is edited when play has made it out of date. No reply waits for that.

An edit is drawn from the table as it stands when the edit's turn comes, so any number of changes
make one edit, and an edit that is lost is made good by the next.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import TypeVar

import discord

from bot.rules.base.errors import Refusal
from bot.store.repositories.messages import PostedBoard
from bot.table.history.boards import SeenBoard
from bot.table.permissions import Caller
from bot.table.service import GameService
from bot.table.unit_of_work import UnitOfWork
from bot.ui.delivery import NEVER_ANSWERED, Edit, Responder, Sent, as_edit
from bot.ui.edit_queue import BOARD, EditQueue
from bot.ui.redrawing import board_now, exchange_now, retired_board, stored_messages
from bot.ui.render.board import posted_with
from bot.ui.render.markup import escape
from bot.ui.render.reply import Reply, cut_to_fit, is_plain_text, messages, notice
from bot.ui.render.results import Response
from bot.ui.tracking import ActionKey, BoardKey, Key, Tracked, Tracker, ViewKey

T = TypeVar("T")

GAP_S = 1.1  # Discord allows a channel about five edits in five seconds.
MOST_VIEWS = 8  # A change to a combat redraws only this many private views.
OLD_GAP_S = 2.1  # It allows about three in six seconds to messages that are over an hour old.
OLD = timedelta(minutes=55)  # This leaves room for a clock that is slow.
ARCHIVED_THREAD = 50083


class _OutOfReach(Exception):
    """The message is gone, or is in a place where the bot cannot edit it for now."""


class LiveMessages:
    def __init__(self, service: GameService, client: discord.Client) -> None:
        self._service, self._client = service, client
        self.queue = EditQueue()
        self._tracker = Tracker(service, self.queue)

    def before_reply(self, server: int, response: Response) -> Callable[[Sent | None, Reply], None]:
        """Return a function to call with each of the response's replies once it is sent."""
        if not (shows := response.shows):
            return lambda sent, reply: None
        key: Key = ActionKey(server, shows.channel, shows.number, private=bool(shows.viewer))
        if shows.public_board:
            key = BoardKey(server, shows.channel)
        edit_number = self._begin_edit(key)

        def record(sent: Sent | None, reply: Reply) -> None:
            if sent and reply is response.public_notice:
                self._tracker.record(ActionKey(server, shows.channel, shows.number), sent, reply)
            elif sent and reply is response.reply:
                if shows.public_board:
                    self._board_posted(key, sent, reply, shows.public_board)
                self._tracker.record(key, sent, reply).viewer = shows.viewer
                self._end_edit(key, edit_number)

        return record

    def after_reply(self, responder: Responder, response: Response, sent: Sent | None) -> None:
        """Queue an edit of each message that is now out of date, even if the reply failed."""
        interaction, known = responder.interaction, self._tracker.known
        server, channel = interaction.guild_id or 0, interaction.channel_id or 0
        if sent and response.redraw:
            key = ViewKey(server, channel, sent.message_id)
            view = self._tracker.record(key, sent, response.reply)
            view.redraw, view.follows_combat = response.redraw, response.follows_combat
        # A form may be closed unsent, so the button that opened it must stay.
        if interaction.message and not (response.reply.replaces or response.form):
            pressed = ViewKey(server, channel, interaction.message.id)
            if pressed in known:
                if responder.freed:
                    # That edit may have put older selects back, and its token is a fresh one.
                    known[pressed].fingerprint = None
                    known[pressed].sent_as(responder.freed, plain=known[pressed].plain)
                self.changed(pressed)
        shows = response.shows
        for stale in response.stale_boards:
            if not (sent and shows and shows.public_board and stale == shows.channel):
                self.changed(BoardKey(server, stale), responder if stale == channel else None)
        for number in response.stale:
            self.changed(ActionKey(server, channel, number))
        for moved in {*response.stale_boards, *([channel] if response.combat_moved else [])}:
            for each in self._views_following(moved)[-MOST_VIEWS:]:
                self.changed(each)

    def _views_following(self, channel: int) -> list[Key]:
        """List the private views of a channel's combat that can still be edited."""
        now = time.monotonic()
        return [
            key
            for key, view in self._tracker.known.items()
            if view.follows_combat and key.channel == channel and now < view.expires
        ]

    def spent_button_pressed(self, press: discord.Interaction, edit: Edit, number: int) -> None:
        """The button should have gone. Its press gives a fresh token to mend its message with."""
        if press.message and not press.message.flags.ephemeral:
            key, found = ActionKey(press.guild_id or 0, press.channel_id or 0, number), Tracked()
            found.sent_as(Sent(press.message.id, edit), plain=is_plain_text(press.message))
            self.queue.add(key.channel, key, partial(self._redraw_action, key, found))

    def changed(self, key: Key, responder: Responder | None = None) -> None:
        """Queue a redraw. If a board has been deleted, a new one is posted through `responder`."""
        if isinstance(key, BoardKey):
            self.queue.add(key.channel, BOARD, partial(self._redraw_board, key, responder))
        elif isinstance(key, ActionKey):
            public = replace(key, private=False)
            self.queue.add(key.channel, public, partial(self._redraw_action, public))
        else:
            self.queue.add(key.channel, key, partial(self._redraw_view, key))

    async def finish(self) -> None:
        await self.queue.finish()

    async def _read(self, key: Key, look: Callable[[UnitOfWork], T]) -> T:
        return (await self._service.view(Caller(key.server, 0, (key.channel,)), look)).value

    def _begin_edit(self, key: Key) -> int:
        tracked = self._tracker.get(key)
        tracked.edits_begun += 1
        return tracked.edits_begun

    def _end_edit(self, key: Key, edit_number: int) -> None:
        """Redraw if two edits overlapped, because Discord may have taken the older one last."""
        tracked = self._tracker.get(key)
        if tracked.edits_begun != edit_number:
            tracked.fingerprint = None
            self.changed(key)

    async def _edit(self, key: Key, tracked: Tracked, reply: Reply) -> None:
        """Edit by the token while it lasts, since that needs no access to the channel."""
        reply = cut_to_fit(replace(reply, in_components=not tracked.plain, mentions=()))
        if reply.fingerprint() == tracked.fingerprint:
            return
        edit = as_edit(next(messages(reply)))
        try:
            if tracked.edit and time.monotonic() < tracked.expires:
                try:
                    await tracked.edit(**edit)
                    tracked.fingerprint = reply.fingerprint()
                    return
                except discord.HTTPException as error:
                    if error.code not in NEVER_ANSWERED:
                        raise
                    tracked.edit = None
            if not reply.private:
                channel = self._client.get_partial_messageable(key.channel)
                await channel.get_partial_message(tracked.message_id).edit(**edit)
                tracked.fingerprint = reply.fingerprint()
        except discord.HTTPException as error:
            gone_or_forbidden = isinstance(error, discord.NotFound | discord.Forbidden)
            if gone_or_forbidden or error.code == ARCHIVED_THREAD:
                raise _OutOfReach from error
            raise
        finally:
            age = discord.utils.utcnow() - discord.utils.snowflake_time(tracked.message_id)
            await self.queue.pause(OLD_GAP_S if age > OLD else GAP_S)

    async def _redraw_view(self, key: Key) -> None:
        view = self._tracker.get(key)
        if not view.redraw or time.monotonic() > view.expires:
            return
        try:
            reply = await view.redraw()
        except Refusal as refusal:
            reply, view.follows_combat = notice(escape(refusal.message)), False
        with suppress(_OutOfReach):  # Its member has dismissed it.
            await self._edit(key, view, reply)

    async def _redraw_action(self, asked: ActionKey, found: Tracked | None = None) -> None:
        stored = await self._read(asked, partial(stored_messages, number=asked.number))
        for heading, posted, stored_board in stored:
            board_key = BoardKey(asked.server, heading.channel_id)
            board = self._tracker.get(board_key).board or stored_board
            if board and board.number == heading.number:
                self.changed(board_key)
                continue
            public = ActionKey(asked.server, heading.channel_id, heading.number)
            tracked = self._tracker.get(public)
            if found and not heading.secret:
                self._tracker.known[public], found = found, None
            elif posted and not tracked.message_id:
                tracked.message_id, tracked.plain = posted.message_id, posted.plain
            for key in [public, replace(public, private=True)] if heading.secret else [public]:
                edit_number, tracked = self._begin_edit(key), self._tracker.get(key)
                view = ViewKey(key.server, key.channel, tracked.message_id)
                if view in self._tracker.known:  # A private board shows more than its action.
                    self.changed(view)
                elif tracked.message_id:
                    draw = partial(exchange_now, heading, tracked.viewer, plain=tracked.plain)
                    with suppress(_OutOfReach):  # The next press on it will mend it.
                        await self._edit(key, tracked, await self._read(key, draw))
                    self._end_edit(key, edit_number)

    async def _find_board(self, key: Key, tracked: Tracked) -> PostedBoard | None:
        if not tracked.board:
            posted = await self._read(key, lambda uow: uow.store.messages.board(key.channel))
            if posted and not tracked.board:  # A new one may have been posted during the read.
                tracked.board = posted
                tracked.message_id, tracked.plain = posted.message_id, posted.plain
        return tracked.board

    async def _redraw_board(self, key: BoardKey, responder: Responder | None) -> None:
        edit_number, tracked = self._begin_edit(key), self._tracker.get(key)
        if not (posted := await self._find_board(key, tracked)):
            return
        reply, board = await self._read(key, partial(board_now, posted))
        try:
            if tracked.board is posted:
                await self._edit(key, tracked, reply)
        except _OutOfReach:
            if board and responder and (sent := await responder.send(reply)):
                self._tracker.record(key, sent, reply)  # Now the lost one will not be retired.
                self._tracker.save_board(key.server, self._board_posted(key, sent, reply, board))
        self._end_edit(key, edit_number)

    def _board_posted(self, key: Key, sent: Sent, reply: Reply, board: SeenBoard) -> PostedBoard:
        tracked, number = self._tracker.get(key), posted_with(board)
        new = PostedBoard(
            key.channel, board.table, board.combat.id, number, sent.message_id, reply.is_plain_text
        )
        if tracked.message_id != sent.message_id:
            self.queue.add(key.channel, new, partial(self._retire, key, replace(tracked), new))
        tracked.board = new
        return new

    async def _retire(self, key: Key, old: Tracked, new: PostedBoard) -> None:
        posted = await self._find_board(key, old)
        self._tracker.save_board(key.server, new)
        if posted and posted.message_id != new.message_id:
            if posted.number:
                self._tracker.known[ActionKey(key.server, key.channel, posted.number)] = old
            draw = partial(retired_board, posted, "The board has moved down.")
            with suppress(_OutOfReach):
                await self._edit(key, old, await self._read(key, draw))
