"""A backup copies a live database into one SQLite file."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine, select

from bot.store.database import Database
from bot.store.errors import StoreError

BATCH = 500  # An action in format 1 can be 80 KB.


async def back_up(database: Database, to: Path | None = None, label: str = "") -> Path:
    """Make a checked copy, in a `backups` folder beside the database unless `to` says where."""
    target = _target(database.file, to, label)
    with _new_file(target) as draft:
        if database.file:
            await asyncio.to_thread(_copy_file, database.file, draft)
        else:
            await database.read(partial(_copy_server, to=draft))
    return target


def copy_rows(tables: MetaData, source: Connection, target: Connection) -> None:
    for table in tables.tables.values():
        for rows in source.execute(select(table).execution_options(yield_per=BATCH)).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])


def _target(source: Path | None, to: Path | None, label: str) -> Path:
    if source and not source.is_file():
        raise StoreError("there is no such file")
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3]
    name = "-".join(filter(None, ("ragebot", stamp, label))) + ".db"
    folder = (source.parent if source else Path()) / "backups"
    target = folder / name if to is None else to / name if to.is_dir() else to
    if target.exists():
        raise StoreError(f"{target} already exists, and a backup never overwrites")
    return target


@contextmanager
def _new_file(target: Path) -> Iterator[Path]:
    """The backup takes its name only once it is whole and has passed its check."""
    draft = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # This makes the copy a single file.
            if (verdict := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"the copy to {target} failed: {error}") from None
    finally:
        if draft.is_file():
            draft.unlink()


def _copy_file(source: Path, to: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(to)) as copy:
        live.backup(copy)


def _copy_server(source: Connection, to: Path) -> None:
    tables = MetaData()
    tables.reflect(source)  # Before a migration, the tables differ from this release's.
    for table in tables.tables.values():
        for column in table.c:
            column.type = column.type.as_generic()  # SQLite has no BYTEA type.
    engine = create_engine(URL.create("sqlite", database=str(to)), poolclass=NullPool)
    with engine.begin() as copy:
        tables.create_all(copy)
        copy_rows(tables, source, copy)
