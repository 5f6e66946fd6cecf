"""The service runs each request in one transaction, and each view in one consistent read."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.moon import phase_at
from bot.rules.dice.roller import Chance, Roller
from bot.rules.engine.play import Referee, Step
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.situation import Situation
from bot.store.database import Connection, Database, turn_at
from bot.store.errors import Unavailable
from bot.store.repositories import upkeep
from bot.store.repositories.erasures import servers_erasing
from bot.store.repositories.messages import Posted, PostedBoard
from bot.store.store import Store
from bot.table import questions
from bot.table.aftermath import Aftermath, aftermath_of
from bot.table.commands.play import TypedCommand
from bot.table.commands.request import Receipt, Request, TableQuestion
from bot.table.history.entry import Entry
from bot.table.history.exchanges import just_played
from bot.table.history.reading import LoggedAction
from bot.table.history.visibility import Viewer, viewer_of
from bot.table.house_rules import AUDIT_CHANNEL, OFF, PLAIN_TEXT
from bot.table.permissions import Caller
from bot.table.transfer.erasure import EraseMember, erase_some
from bot.table.unit_of_work import NeedsPreparing, UnitOfWork

T = TypeVar("T")


LONG_VIEWS_AT_ONCE = 2
ERASURE_REST_S = 0.01  # SQLite keeps no queue, so another process can write only in a gap.

ERASURE_PAUSED = (
    "The erasure has begun, but the database stopped answering. The bot will finish it by itself."
)


class Repeated(Exception):
    """Discord delivered this interaction before, and it has had its effect."""


class Reader(NamedTuple):
    """A reader is who a reply is for, and how they want it shown."""

    viewer: Viewer
    plain: bool = False
    audit_channel: int | None = None


class Played(NamedTuple):
    receipt: Receipt
    aftermath: Aftermath


class Served(NamedTuple, Generic[T]):
    value: T
    reader: Reader


def fair_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class GameService:
    def __init__(
        self,
        database: Database,
        chance: Chance = fair_face,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        games: Rulebook = RULEBOOK,
    ) -> None:
        self.games = games  # The host offers these.
        self.database = database
        self.chance = chance
        self.clock = clock
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._long_views = asyncio.Semaphore(LONG_VIEWS_AT_ONCE)

    async def submit(self, caller: Caller, request: Request) -> Served[Played]:
        def apply(uow: UnitOfWork) -> Played:
            receipt = request.apply(uow)
            return Played(receipt, aftermath_of(uow, receipt))

        async with self._serving(caller):
            # A server's other requests wait for a rewrite, which would be out of date otherwise.
            async with turn_at(self._servers.setdefault(caller.server, asyncio.Lock())):
                try:
                    served = await self._write(caller, apply)
                except NeedsPreparing as needed:
                    prepared, _ = await self._read(caller, needed.work)
                    served = await self._write(caller, apply, prepared)
            if served.value.receipt.erasing:
                try:
                    await self._finish_erasing(caller.server)
                except Unavailable:
                    raise Refusal(ERASURE_PAUSED) from None
            return served

    async def view(self, caller: Caller, look: Callable[[UnitOfWork], T]) -> Served[T]:
        async with self._serving(caller):
            return await self._read(caller, look)

    async def _read(self, caller: Caller, look: Callable[[UnitOfWork], T]) -> Served[T]:
        return await self.database.read(lambda c: _served(self._begin(c, caller), look))

    async def keep_messages(
        self, server: int, results: Sequence[Posted], boards: Sequence[PostedBoard]
    ) -> None:
        await self.database.write(server, lambda c: Store(c, server).messages.keep(results, boards))

    async def long_view(self, caller: Caller, look: Callable[[UnitOfWork], T]) -> Served[T]:
        """Read for a download. The member can play on, and some connections stay free."""
        async with self._long_views:
            return await self._read(caller, look)

    async def finish_erasures(self) -> None:
        """Finish any erasures that a stop or a crash cut short."""
        for server in await self.database.read(servers_erasing):
            await self._finish_erasing(server)

    async def _finish_erasing(self, server: int) -> None:
        def step(connection: Connection) -> bool:
            return erase_some(Store(connection, server))

        while await self.database.write(server, step):  # noqa: ASYNC110
            await asyncio.sleep(ERASURE_REST_S)
        await self.database.drop_old_pages()

    @asynccontextmanager
    async def _serving(self, caller: Caller) -> AsyncIterator[None]:
        # Each member gets one place in the database's queue, so a flood delays only its sender.
        async with self._turns.setdefault(caller.user, asyncio.Lock()):
            try:
                yield
            except TableQuestion as question:
                if question.answers:
                    await self._write(caller, partial(questions.keep, question=question))
                raise

    async def _write(
        self, caller: Caller, change: Callable[[UnitOfWork], T], prepared: object = None
    ) -> Served[T]:
        def work(connection: Connection) -> Served[T]:
            uow = self._begin(connection, caller)
            uow.prepared_work = prepared
            if uow.context.repeated:
                raise Repeated
            if not uow.context.known_server:
                uow.store.server.add()
                uow.store.tables.add(0, uow.settings, uow.clock)
            if not uow.context.known_member:
                uow.store.members.set_plain_text(caller.user, enabled=False)
            # A server that still plays has not removed the bot.
            if uow.context.counting_down and caller.interaction:
                uow.store.server.set_left(None)
            return _served(uow, change)

        return await self.database.write(caller.server, work)

    def _begin(self, connection: Connection, caller: Caller) -> UnitOfWork:
        store = Store(connection, caller.server)
        return UnitOfWork(store, caller, self.clock(), self.chance, games=self.games)

    async def erase_everywhere(self, user: int) -> int:
        """Run `/privacy delete` for someone who cannot type it. Return the number of servers."""
        await self.finish_erasures()
        servers = await self.database.read(partial(upkeep.servers_knowing, user=user))
        for server in servers:
            await self.submit(Caller(server, user, (0,)), EraseMember(confirmed=True))
        return len(servers)

    def referee_outside_servers(self) -> Referee:
        return Referee(RULEBOOK, Situation(number=0, at=self.clock(), moon=phase_at(self.clock())))

    def roll_outside_servers(self, user: int, request: TypedCommand) -> Served[Played]:
        """Make a roll with no sheet in a direct message. Nothing is stored."""
        action = self.games.read_command(self.games.sheetless, request.command, request.typed)
        dice = Roller(self.chance, request.options.faces)
        events = self.referee_outside_servers().play({}, [Step(action=action)], dice).events
        entry = Entry(
            number=0,
            at=self.clock(),
            kind=request.command,
            user=user,
            roller=user,
            note=request.options.note,
            events=tuple(events),
        )
        logged = LoggedAction(entry, 0, {})
        played = Played(Receipt(logged, logged=False), Aftermath(just_played(logged)))
        return Served(played, Reader(Viewer(user)))


def _served(uow: UnitOfWork, work: Callable[[UnitOfWork], T]) -> Served[T]:
    try:
        return Served(work(uow), reader_of(uow))
    except Refusal as refusal:
        refusal.message = uow.with_names(refusal.message)
        raise


def reader_of(uow: UnitOfWork) -> Reader:
    audit = uow.rule(AUDIT_CHANNEL)
    plain = uow.prefers_plain or uow.rule(PLAIN_TEXT) == "on"
    return Reader(viewer_of(uow), plain, None if audit == OFF else int(audit))
