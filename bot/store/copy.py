"""A copy puts every row in another database, and proves that they all arrived."""

import hashlib
from functools import partial

from sqlalchemy import Connection, Table, select
from sqlalchemy.util import await_

from bot.store.backup import BATCH, copy_rows
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.migrate import migrate
from bot.store.schema import PER_SERVER, meta, metadata


async def copy_database(source: Database, target: Database) -> dict[str, int]:
    """Copy one consistent view of the source, or nothing. Return each table's count of rows."""
    if source.file and not source.file.is_file():
        raise StoreError(f"there is no database at {source}")
    await migrate(source)
    await migrate(target)
    return await source.read(
        lambda old: await_(target.write(0, partial(_copy, old), uses_another=True))
    )


def _copy(old: Connection, new: Connection) -> dict[str, int]:
    if any(new.execute(select(table).limit(1)).first() for table in PER_SERVER):
        raise StoreError("the target already holds Ragebot data, and was left untouched")
    new.execute(meta.delete())
    copy_rows(metadata, old, new)
    counts = {}
    for table in metadata.tables.values():
        if (fingerprint := _fingerprint(old, table)) != _fingerprint(new, table):
            raise StoreError(f"{table.name} differs after copying, so nothing was kept")
        counts[table.name] = fingerprint[0]
    return counts


def _fingerprint(connection: Connection, table: Table) -> tuple[int, int]:
    # Adding the hashes ignores order, because the two databases sort text differently.
    rows = total = 0
    for row in connection.execute(select(table).execution_options(yield_per=BATCH)):
        rows += 1
        total += int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())
    return rows, total
