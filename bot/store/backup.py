"""Copying a live SQLite database."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.database import Database
from bot.store.errors import StoreError


async def back_up(database: Database, to: Path | None = None, label: str = "") -> Path:
    """A checked copy, in `backups` beside the database unless `to` says where."""
    if not database.file:
        raise StoreError("this backs up SQLite only. For PostgreSQL, use pg_dump")
    return await asyncio.to_thread(_copy, database.file, to, label)


def _copy(source: Path, to: Path | None, label: str) -> Path:
    if not source.is_file():
        raise StoreError("there is no such file")
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3]
    name = "-".join(filter(None, (source.stem, stamp, label))) + ".db"
    target = source.parent / "backups" / name if to is None else to / name if to.is_dir() else to
    if target.exists():
        raise StoreError(f"{target} already exists, and a backup never overwrites")
    partial = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, whole by itself
            if (verdict := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
        return partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.is_file():
            partial.unlink()
        raise StoreError(f"the copy to {target} failed: {error}") from None
