"""A server's data is erased some time after it removes the bot.

A countdown counts only in a server where the bot has been seen. Release 0.1.0 also began one for
any server that had the commands without the bot, and those are ignored.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from bot.rules.base.errors import Refusal
from bot.store.database import Connection, Database
from bot.store.repositories import installs, upkeep
from bot.store.repositories.installs import Presence
from bot.store.repositories.servers import ERASING
from bot.store.store import Store

KEPT_FOR = timedelta(days=30)
ROWS_AT_ONCE = 1_000
SERVERS_AT_ONCE = 50
_BREATH_S = 0.02  # Another process only polls for SQLite's lock, so it must find it free.


async def note_joined(database: Database, server: int) -> None:
    await _set_left(database, server, None)
    await _set_presence(database, [server], Presence.PRESENT)


async def note_removed(database: Database, server: int, at: datetime) -> None:
    await _set_left(database, server, at)
    await _set_presence(database, [server], Presence.REMOVED)


async def _set_left(database: Database, server: int, at: datetime | None) -> None:
    with suppress(Refusal):  # An erasure that has begun is always finished.
        await database.write(server, lambda c: Store(c, server).server.set_left(at))


async def _set_presence(database: Database, servers: Sequence[int], presence: Presence) -> None:
    for start in range(0, len(servers), SERVERS_AT_ONCE):
        some = servers[start : start + SERVERS_AT_ONCE]
        await database.write(0, partial(installs.set_presence, servers=some, presence=presence))


async def note_present(database: Database, servers: Sequence[int]) -> None:
    """Note the servers that the bot is in, since it may have joined some while it was off."""
    left, seen = await database.read(_countdowns)
    for server in filter(left.get, servers):
        await _set_left(database, server, None)
    new = [server for server in servers if seen.get(server) is not Presence.PRESENT]
    await _set_presence(database, new, Presence.PRESENT)


def _countdowns(connection: Connection) -> tuple[dict[int, int | None], dict[int, Presence]]:
    return upkeep.all_servers(connection), installs.presences(connection)


async def sweep(database: Database, now: datetime, member_of: Callable[[int], bool | None]) -> int:
    """Notice removals made while the bot was off. Erase the servers due, and count them.

    `member_of` is None for a server that this process cannot vouch for: one on another shard,
    or any while disconnected. An outage therefore never starts a countdown or ends one.
    """
    cutoff, erased = int((now - KEPT_FOR).timestamp()), 0
    left, seen = await database.read(_countdowns)
    for server in left.keys() | seen.keys():
        left_at, member = left.get(server), member_of(server)
        if left_at == ERASING and member is not None:
            erased += await erase(database, server)
        elif member is not False or server not in seen:
            continue
        elif seen[server] is Presence.PRESENT:
            await note_removed(database, server, now)
        elif server not in left:
            await database.write(0, partial(installs.forget, server=server))
        elif left_at and left_at <= cutoff:
            erased += await erase(database, server, left_by=cutoff)
    await database.write(0, lambda connection: upkeep.forget_questions(connection, cutoff))
    return erased


async def erase(database: Database, server: int, left_by: int | None = None) -> bool:
    """Erase a server in small steps, so others play on. After a kill, the next sweep finishes."""
    if not await database.write(server, lambda c: Store(c, server).server.condemn(left_by)):
        return False
    await database.write(0, partial(installs.forget, server=server))
    while not await database.write(  # noqa: ASYNC110
        server, lambda c: Store(c, server).server.erase(ROWS_AT_ONCE)
    ):
        await asyncio.sleep(_BREATH_S)
    await database.drop_old_pages()
    return True
