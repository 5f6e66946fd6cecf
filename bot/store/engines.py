"""Engines are made from a database URL, with settings that keep saved data safe."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.errors import StoreError

LOCK_WAIT_S = 5
QUEUE_WAIT_S = 20
SILENCE_S = 8  # PostgreSQL and the bot each give up on the other after this long.
PATIENT_SILENCE_S = 1_800  # One statement of a migration or a copy can take minutes.
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON")
# The driver's own BEGIN comes too late to prevent lost updates, so `Database` issues it.
_SQLITE: dict[str, Any] = {
    "max_overflow": 0,
    "pool_reset_on_return": None,  # Closing a connection already ends its transaction.
    "hide_parameters": True,
    "connect_args": {"timeout": LOCK_WAIT_S, "isolation_level": None},
}


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StoreError(
            "the database URL must look like sqlite:///ragebot.db or postgresql://user:password@host/name"
        ) from None
    backend = url.get_backend_name()
    if not (driver := _DRIVERS.get("postgresql" if backend == "postgres" else backend)):
        raise StoreError("the database URL must begin with sqlite:// or postgresql://")
    if backend == "sqlite" and url.database in (None, "", ":memory:"):
        raise StoreError("a SQLite URL must name a file, like sqlite:///ragebot.db")
    if url.password and "@" in text.split(":", 2)[2].partition("@")[2]:
        # The rest of the password would be taken for the host, and shown in errors.
        raise StoreError("in the database URL, write each @ but the one before the host as %40")
    return url.set(drivername=driver)


def _configure(engine: Engine, *more: str) -> None:
    @event.listens_for(engine, "connect")
    def set_pragmas(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in (*_PRAGMAS, *more):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


def sqlite(url: URL) -> AsyncEngine:
    engine = create_async_engine(url, pool_size=4, pool_timeout=QUEUE_WAIT_S, **_SQLITE)
    _configure(engine.sync_engine, "cache_size=-256")  # A write empties a reader's cache anyway.
    return engine


def sqlite_writer(url: URL) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), pool_size=1, **_SQLITE)
    _configure(engine)
    return engine


def postgres(url: URL, silence_s: float) -> AsyncEngine:
    try:
        from bot.store.postgres import engine
    except ModuleNotFoundError:
        raise StoreError("PostgreSQL needs the postgres extra: install '.[postgres]'") from None
    return engine(url, queue_s=QUEUE_WAIT_S, silence_s=silence_s)


def postgres_begin(lock: str, silence_s: float) -> str:
    """The settings last for one transaction, since a pooler refuses them for a session."""
    settings = {
        "synchronous_commit": "on",
        "lock_timeout": f"{LOCK_WAIT_S}s",
        # Otherwise a connection that the bot has given up would keep its lock.
        "idle_in_transaction_session_timeout": f"{silence_s}s",
    }
    each = (f"set_config('{name}', '{value}', true)" for name, value in settings.items())
    return f"SELECT {', '.join(each)}, {lock}"
