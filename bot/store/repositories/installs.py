"""The bot stores what it has seen of a server, because Discord will not say it again.

It is kept in `meta`, because it is learnt before anyone plays, when the server has no row.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from sqlalchemy import Connection, select

from bot.store.repositories.upkeep import remember
from bot.store.schema import meta


class Presence(StrEnum):
    """A server that has installed only the commands is neither present nor removed."""

    PRESENT = "present"
    REMOVED = "removed"


def presences(connection: Connection) -> dict[int, Presence]:
    rows = connection.execute(select(meta).where(meta.c.key.startswith("bot in ")))
    return {int(key.split()[-1]): Presence(value) for key, value in rows}


def set_presence(connection: Connection, servers: Iterable[int], presence: Presence) -> None:
    for server in servers:
        remember(connection, f"bot in {server}", presence)


def categories(connection: Connection) -> dict[int, int]:
    """Map channels to categories, for servers that have no bot user and so send no list."""
    rows = connection.execute(select(meta).where(meta.c.key.startswith("category of ")))
    return {int(key.split()[-1]): int(value) for key, value in rows}


def set_categories(connection: Connection, server: int, by_channel: Mapping[int, int]) -> None:
    for channel, category in by_channel.items():
        remember(connection, f"category of {server} {channel}", str(category))


def forget(connection: Connection, server: int) -> None:
    its = (meta.c.key == f"bot in {server}") | meta.c.key.startswith(f"category of {server} ")
    connection.execute(meta.delete().where(its))
