"""The bot connects to PostgreSQL by a provider's URL, with or without a pooler."""

import ssl
from pathlib import Path
from typing import Any

import asyncpg
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.errors import StoreError

CONNECT_WAIT_S = 10
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# These are for other drivers. asyncpg would pass them to the server, which would refuse them.
_NOT_OURS = ("keepalives", "tcp_user_timeout", "gssencmode", "sslsni", "pgbouncer", "supa")


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        """Drop the connection, since a polite close would wait on a server that may be silent."""
        self.terminate()


def engine(url: URL, *, queue_s: float, silence_s: float) -> AsyncEngine:
    return create_async_engine(
        "postgresql+asyncpg://",
        pool_size=10,
        max_overflow=0,
        pool_timeout=queue_s,
        hide_parameters=True,
        connect_args={
            **connect_arguments(url),
            "command_timeout": silence_s,
            "connection_class": _Connection,
            # A pooler may give each transaction another session, so no statement is kept in one.
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
        },
    )


def connect_arguments(url: URL) -> dict[str, Any]:
    """Turn a libpq URL into asyncpg's arguments, taking out the parameters that it cannot read."""
    query = {k: v[-1] for k, v in url.normalized_query.items() if not k.startswith(_NOT_OURS)}
    wait = query.pop("connect_timeout", "0")
    if not wait.isdecimal():
        raise StoreError("connect_timeout in the database URL must be a whole number of seconds")
    arguments: dict[str, Any] = {"timeout": int(wait) or CONNECT_WAIT_S}
    if "ssl" in query:  # This is asyncpg's own spelling.
        query["sslmode"] = query.pop("ssl")
    if query.pop("channel_binding", None) == "require":
        # asyncpg cannot bind channels, but checking the certificate also proves who the server is.
        query = {"sslrootcert": "system"} | query
        if query.get("sslmode") != "verify-ca":
            query["sslmode"] = "verify-full"
    if query.get("sslrootcert") == "system":
        del query["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    for name in _FILES:
        if name in query and not Path(query[name]).is_file():
            raise StoreError(f"{name} in the database URL is {query[name]}, which is not a file")
    dsn = url.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
    return arguments | {"dsn": dsn}
