"""Letting go of the data of servers that removed the bot, and of members who ask the host."""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.store import schema, upkeep
from bot.store.database import Database
from bot.store.rows import Rows
from bot.table.caller import Caller
from bot.table.privacy import EraseMember
from bot.table.service import Table

KEPT_FOR = timedelta(days=30)


async def set_left(database: Database, server: int, at: datetime | None) -> None:
    """Note when the bot was removed from a server, or that it is back."""
    row = {"left_at": int(at.timestamp()) if at else None}
    await database.write(server, lambda c: Rows(c, server).update(schema.servers, (), row))


async def sweep(database: Database, now: datetime, member_of: Callable[[int], bool | None]) -> int:
    """Start, stop or finish each server's countdown, and return how many were erased.

    `member_of` is None for a server that this process cannot vouch for: one on another shard,
    or any while disconnected. An outage therefore never starts a countdown or ends one.
    """
    cutoff, erased = int((now - KEPT_FOR).timestamp()), 0
    for server, left_at in await database.read(upkeep.all_servers):
        member = member_of(server)
        if member and left_at:
            await set_left(database, server, None)
        elif member is False and not left_at:
            await set_left(database, server, now)
        elif member is False and left_at <= cutoff:

            def erase(connection: Connection, server: int = server) -> None:
                upkeep.erase_server(Rows(connection, server))

            await database.write(server, erase)
            erased += 1
    await database.write(0, lambda connection: upkeep.forget_questions(connection, cutoff))
    return erased


async def erase_everywhere(database: Database, user: int) -> int:
    """`/privacy delete` for someone who can no longer type it. Returns the number of servers."""
    servers = await database.read(lambda connection: upkeep.servers_knowing(connection, user))
    for server in servers:
        await Table(database).submit(Caller(server, user, (0,)), EraseMember(confirmed=True))
    return len(servers)
