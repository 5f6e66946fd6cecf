"""The bot remembers where its messages are in Discord, so that it can edit them."""

import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.store.errors import Unavailable
from bot.store.repositories.messages import Posted, PostedBoard
from bot.table.history.visibility import Viewer
from bot.table.service import GameService
from bot.ui.delivery import Edit, Sent
from bot.ui.edit_queue import EditQueue
from bot.ui.render.reply import Reply

SAVE_EVERY_S = 2.0
TOKEN_LIFE_S = 14 * 60
MOST_REMEMBERED = 1_000  # Older messages are looked up in the database.


@dataclass(frozen=True)
class Key:
    server: int
    channel: int


class BoardKey(Key):
    """This names a channel's combat board, whichever message holds it now."""


@dataclass(frozen=True)
class ActionKey(Key):
    number: int
    private: bool = False  # A secret action has both a private message and a public one.


@dataclass(frozen=True)
class ViewKey(Key):
    message_id: int  # A view is a private message, such as a sheet or the Act panel.


@dataclass
class Tracked:
    message_id: int = 0
    plain: bool = False
    edit: Edit | None = None  # It uses the interaction's token, and so works until `expires`.
    expires: float = 0
    fingerprint: int | None = None  # An edit that would leave this the same is skipped.
    edits_begun: int = 0
    viewer: Viewer | None = None  # Only an action's private message has one.
    board: PostedBoard | None = None
    redraw: Callable[[], Awaitable[Reply]] | None = None  # Only a view has this and the next.
    follows_combat: bool = False

    def sent_as(self, sent: Sent, *, plain: bool) -> None:
        self.message_id, self.edit, self.plain = sent.message_id, sent.edit, plain
        self.expires = time.monotonic() + TOKEN_LIFE_S


class Tracker:
    def __init__(self, service: GameService, queue: EditQueue) -> None:
        self._service, self._queue = service, queue
        self.known: OrderedDict[Key, Tracked] = OrderedDict()
        self._unsaved: dict[int, list[Posted | PostedBoard]] = {}  # The keys are servers.

    def get(self, key: Key) -> Tracked:
        tracked = self.known.setdefault(key, Tracked())
        self.known.move_to_end(key)
        if len(self.known) > MOST_REMEMBERED:
            self.known.popitem(last=False)
        return tracked

    def record(self, key: Key, sent: Sent, reply: Reply) -> Tracked:
        tracked = self.get(key)
        if isinstance(key, ActionKey) and not key.private and tracked.message_id != sent.message_id:
            self._save(key.server, Posted(key.number, sent.message_id, reply.is_plain_text))
        tracked.sent_as(sent, plain=reply.is_plain_text)
        tracked.fingerprint = reply.fingerprint()
        return tracked

    def save_board(self, server: int, board: PostedBoard) -> None:
        self._save(server, board)
        self._save(server, Posted(board.number, board.message_id, board.plain))

    def _save(self, server: int, posted: Posted | PostedBoard) -> None:
        if not self._unsaved:
            self._queue.start(self._save_all())
        self._unsaved.setdefault(server, []).append(posted)

    async def _save_all(self) -> None:
        """Save in batches, because a write for each message would double the cost of a roll."""
        await self._queue.pause(SAVE_EVERY_S)
        while self._unsaved:
            server = next(iter(self._unsaved))
            batch = self._unsaved.pop(server)
            latest = {p.number: p for p in batch if isinstance(p, Posted) and p.number}
            boards = [each for each in batch if isinstance(each, PostedBoard)]
            with suppress(Unavailable):
                await self._service.keep_messages(server, [*latest.values()], boards)
            if server in self._unsaved:
                await self._queue.pause(SAVE_EVERY_S)
