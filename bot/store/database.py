"""Connections and transactions."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

T = TypeVar("T")

LOCK_WAIT_S = 5
QUEUE_WAIT_S = 20
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}
_STARTUP_LOCK = 0  # no server has this id


class StoreError(Exception):
    """The database cannot be used. The message is one line, for the host."""


class Unavailable(StoreError):
    """Locked, full, read-only or unreachable. `unsure` if a commit may have gone through."""

    def __init__(self, cause: str, *, unsure: bool = False) -> None:
        super().__init__(cause)
        self.unsure = unsure


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StoreError("the database URL must look like sqlite:///ragebot.db") from None
    backend = url.get_backend_name()
    if not (driver := _DRIVERS.get("postgresql" if backend == "postgres" else backend)):
        raise StoreError("the database URL must begin with sqlite:// or postgresql://")
    if backend == "sqlite" and url.database in (None, "", ":memory:"):
        raise StoreError("a SQLite URL must name a file, like sqlite:///ragebot.db")
    if sslmode := url.query.get("sslmode"):  # hosts hand out libpq's spelling
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": sslmode})
    return url.set(drivername=driver)


class Database:
    """Work is a plain function of a connection, and runs in one transaction."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = Path(self.url.database or "") if "sqlite" in self.url.drivername else None
        if self.file:
            self._writer = _sqlite(self.url, connections=1)
            self._reader = _sqlite(self.url, connections=2)
        else:
            self._writer = self._reader = _postgres(self.url)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __str__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    async def write(self, server: int, work: Callable[[Connection], T]) -> T:
        """One writer at a time: for the whole file on SQLite, for each server on PostgreSQL."""
        lock = self._locks.setdefault(0 if self.file else server, asyncio.Lock())
        try:
            async with asyncio.timeout(QUEUE_WAIT_S):
                await lock.acquire()
        except TimeoutError:
            raise Unavailable("too many writes are waiting") from None
        try:
            # A deferred transaction that reads first could lose a race, or fail, on writing.
            begin = "BEGIN IMMEDIATE" if self.file else f"SELECT pg_advisory_xact_lock({server:d})"
            return await self._run(self._writer, begin, work)
        finally:
            lock.release()

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Sees one consistent state, and never waits for a writer."""
        begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        return await self._run(self._reader, begin, work)

    async def _run(self, engine: AsyncEngine, begin: str, work: Callable[[Connection], T]) -> T:
        committing = False

        def transaction(connection: Connection) -> T:
            nonlocal committing
            connection.exec_driver_sql(begin)
            result = work(connection)
            committing = True
            connection.commit()
            return result

        try:
            async with engine.connect() as connection:
                return await connection.run_sync(transaction)
        except (IntegrityError, ProgrammingError):
            raise
        except Exception as error:
            from_driver = type(error).__module__.startswith("asyncpg")  # unwrapped when connecting
            if not (from_driver or isinstance(error, DBAPIError | OSError | PoolTimeout)):
                raise
            await engine.dispose()  # a new connection sees a disk or permission put right
            cause = " ".join(str(getattr(error, "orig", error)).split()) or type(error).__name__
            raise Unavailable(cause, unsure=committing and not self.file) from error

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Keep other processes out of a start-up step, without holding a transaction open."""
        if self.file:
            yield
            return
        await self.read(lambda _: None)  # an unreachable server is reported as any other
        async with self._writer.connect() as connection:
            await connection.execution_options(isolation_level="AUTOCOMMIT")
            try_lock = select(func.pg_try_advisory_lock(_STARTUP_LOCK, 0))
            while not await connection.scalar(try_lock):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            try:
                yield
            finally:
                await connection.execute(select(func.pg_advisory_unlock(_STARTUP_LOCK, 0)))

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def _sqlite(url: URL, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        # The driver's own BEGIN comes too late, so `Database` issues it.
        connect_args={"timeout": LOCK_WAIT_S, "isolation_level": None},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres(url: URL) -> AsyncEngine:
    settings = {"synchronous_commit": "on", "lock_timeout": f"{LOCK_WAIT_S}s"}
    try:
        return create_async_engine(
            url,
            pool_size=10,
            max_overflow=0,
            pool_pre_ping=True,
            pool_timeout=QUEUE_WAIT_S,
            hide_parameters=True,
            connect_args={"server_settings": settings, "timeout": 10},
        )
    except ModuleNotFoundError:
        raise StoreError("PostgreSQL needs the postgres extra: install '.[postgres]'") from None
