import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, Self, TypeVar
from weakref import WeakValueDictionary

import sqlalchemy
from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import engines
from bot.store.errors import Busy, Unavailable, outage_behind
from bot.threads import on_thread

T = TypeVar("T")
Connection = sqlalchemy.Connection  # The table layer only passes this along.
Work = Callable[[Connection], T]

# This lock has two keys, so it never collides with a server's lock, which has one.
_STARTUP_LOCK = "pg_try_advisory_xact_lock(0, 0)"


@dataclass
class _Transaction(Generic[T]):
    begin: str
    work: Work[T]
    begun: bool = False
    committing: bool = False

    def __call__(self, connection: Connection) -> T:
        connection.exec_driver_sql(self.begin)
        self.begun = True
        result = self.work(connection)
        self.committing = True
        connection.commit()
        return result


class _SqliteWriter:
    """The writer runs each transaction whole, on one connection and one thread.

    Through aiosqlite, every statement would cost three or four thread switches.
    """

    def __init__(self, url: URL) -> None:
        self._engine = engines.sqlite_writer(url)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._connection: Connection | None = None

    async def run(self, work: Work[T]) -> T:
        return await on_thread(partial(self._run, work), self._thread)

    def _run(self, work: Work[T]) -> T:
        self._connection = self._connection or self._engine.connect()
        try:
            return work(self._connection)
        except BaseException:
            self._connection.rollback()
            raise

    async def disconnect(self) -> None:
        await on_thread(self._disconnect, self._thread)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._engine.dispose()


def _empty_wal(connection: Connection) -> bool:
    pragma = connection.exec_driver_sql
    pragma("PRAGMA busy_timeout=0")  # Waiting here for a reader would hold up every write.
    try:
        return not pragma("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        pragma(f"PRAGMA busy_timeout={engines.LOCK_WAIT_S * 1000}")
        connection.commit()


async def _run_pooled(engine: AsyncEngine, transaction: _Transaction[T]) -> T:
    """A connection can die unnoticed in the pool. Nothing has been done on it, so take another."""
    async with engine.connect() as connection:
        try:
            return await connection.run_sync(transaction)
        except (DBAPIError, OSError):
            if transaction.begun or not connection.invalidated:
                raise
    await engine.dispose()
    async with engine.connect() as connection:
        return await connection.run_sync(transaction)


@asynccontextmanager
async def turn_at(lock: asyncio.Lock) -> AsyncIterator[None]:
    """Hold the lock, or raise `Busy` if the wait for it is too long."""
    try:
        async with asyncio.timeout(engines.QUEUE_WAIT_S):
            await lock.acquire()
    except TimeoutError:
        raise Busy("too many writes are waiting") from None
    try:
        yield
    finally:
        lock.release()


class Database:
    """Work is a plain function of a connection, and runs in one transaction."""

    def __init__(self, url: str) -> None:
        self.url = engines.parse_url(url)
        self.file = Path(self.url.database or "") if "sqlite" in self.url.drivername else None
        if self.file:
            self._engine = self._patient_engine = engines.sqlite(self.url)
        else:
            self._engine = engines.postgres(self.url, engines.SILENCE_S)
            self._patient_engine = engines.postgres(self.url, engines.PATIENT_SILENCE_S)
        self._starting = False
        self._writer = _SqliteWriter(self.url) if self.file else None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __str__(self) -> str:
        url = self.url.set(drivername="postgresql", query={})
        return str(self.file or url.render_as_string(hide_password=True))

    async def write(self, server: int, work: Work[T], *, uses_another: bool = False) -> T:
        """Run a write. SQLite allows one at a time per file, and PostgreSQL one per server.

        Work that `uses_another` database's connection has to stay on the event loop.
        """
        async with turn_at(self._locks.setdefault(0 if self.file else server, asyncio.Lock())):
            patient = uses_another or self._starting
            silence = engines.PATIENT_SILENCE_S if patient else engines.SILENCE_S
            locking = engines.postgres_begin(f"pg_advisory_xact_lock({server:d})", silence)
            transaction = _Transaction("BEGIN IMMEDIATE" if self.file else locking, work)
            return await self._run(transaction, None if uses_another else self._writer, patient)

    async def read(self, work: Work[T]) -> T:
        """Read one consistent state, without ever waiting for a writer."""
        begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        return await self._run(_Transaction(begin, work), None, self._starting)

    async def _run(
        self, transaction: _Transaction[T], writer: _SqliteWriter | None, patient: bool
    ) -> T:
        async with self._reporting_outages(lambda: transaction.committing and not self.file):
            if writer:
                return await writer.run(transaction)
            return await _run_pooled(self._patient_engine if patient else self._engine, transaction)

    @asynccontextmanager
    async def _reporting_outages(
        self, unsure: Callable[[], bool] = lambda: False
    ) -> AsyncIterator[None]:
        try:
            yield
        except PoolTimeout:
            raise Busy("every connection is in use") from None
        except Exception as error:
            if not (cause := outage_behind(error)):
                raise
            await self.close()  # A new connection will notice that the fault has been mended.
            raise Unavailable(cause, unsure=unsure()) from error

    async def drop_old_pages(self) -> None:
        """SQLite's write-ahead log still holds what was deleted. Empty it once no read needs it."""
        while self._writer and not await self._writer.run(_empty_wal):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Keep other processes out of a start-up step, whose statements may take long."""
        if self.file:
            yield
            return
        # A pooler would lose a session's lock, so an idle transaction holds this one.
        try_lock = engines.postgres_begin(_STARTUP_LOCK, 0)
        connection = self._engine.connect()
        async with self._reporting_outages():
            await connection.start()
        try:
            async with self._reporting_outages():
                while not (await connection.exec_driver_sql(try_lock)).one()[-1]:
                    await connection.rollback()
                    await asyncio.sleep(0.1)
            self._starting = True
            yield
        finally:
            self._starting = False
            await (
                connection.invalidate()
            )  # This ends the transaction without waiting for an answer.
            await connection.close()
            await self._patient_engine.dispose()

    async def close(self) -> None:
        await self._engine.dispose()
        await self._patient_engine.dispose()
        if self._writer:
            await self._writer.disconnect()
