"""Migrating brings a database up to this release's format."""

import asyncio
import logging
import os
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.engines import LOCK_WAIT_S
from bot.store.errors import StoreError

log = logging.getLogger(__name__)


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    return config


@cache
def known_revisions() -> list[str]:
    """List the formats that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return [script.revision for script in scripts][::-1]


def revision_of(connection: Connection) -> str | None:
    # Alembic builds a new table each time, so the cache would keep one for every health check.
    connection = connection.execution_options(compiled_cache=None)
    return MigrationContext.configure(connection).get_current_revision()


async def migrate(database: Database) -> None:
    """Upgrade the database if it is old, and prove that it can be written."""
    if database.file:
        await asyncio.to_thread(_check_file, database)
    newest = known_revisions()[-1]
    async with database.alone():
        found = await database.read(revision_of)
        _refuse_newer(found)
        if found != newest:
            if found:
                log.info("Backed up to %s", await back_up(database, label=f"before-{found}"))
                log.info("Upgrading from format %s. If it is stopped, it starts over", found)
            await database.write(0, upgrade)
            log.info("The database is now in format %s", newest)
        await database.write(0, _touch)
        if database.file:
            await asyncio.to_thread(_compact, database.file, upgraded=found not in (None, newest))


async def examine(database: Database) -> str | None:
    """Return the database's format, or None if it is new. Check it, but change nothing."""
    if database.file and not database.file.exists():
        folder = next(each for each in database.file.absolute().parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise StoreError(f"{folder} is not a folder that can be written")
        return None
    if database.file:
        await asyncio.to_thread(_check_file, database)
    _refuse_newer(found := await database.read(revision_of))
    if found:
        await database.write(0, _touch)
    elif not database.file and not await database.read(_may_create_tables):
        raise StoreError("its user may not create tables. Make that user the database's owner")
    return found


def _may_create_tables(connection: Connection) -> bool:
    granted = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
    return bool(connection.exec_driver_sql(granted).scalar())


def _check_file(database: Database) -> None:
    # Even connecting for writing changes a file's journal mode, so look before that.
    assert database.file
    try:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        if not database.file.exists():
            database.file.touch(mode=0o600)
        with closing(sqlite3.connect(database.file)) as peek:
            names = {name for (name,) in peek.execute("SELECT name FROM sqlite_master")}
            if "alembic_version" in names:
                for (revision,) in peek.execute("SELECT version_num FROM alembic_version"):
                    _refuse_newer(revision)
            elif names:
                raise StoreError("it holds another program's data, and was left untouched")
    except (OSError, sqlite3.Error) as error:
        raise StoreError(getattr(error, "strerror", None) or str(error)) from None


def _compact(file: Path, *, upgraded: bool) -> None:
    """Free the old format's space. If a kill interrupts this, the next start tries again."""
    try:
        with closing(sqlite3.connect(file, timeout=LOCK_WAIT_S)) as db:
            (free,) = db.execute("PRAGMA freelist_count").fetchone()
            (pages,) = db.execute("PRAGMA page_count").fetchone()
            if upgraded or free > pages / 2:
                db.execute("VACUUM")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        log.warning("The database is whole, but its file could not be made smaller: %s", error)


def _refuse_newer(revision: str | None) -> None:
    if revision and revision not in known_revisions():
        raise StoreError(
            f"it is in format {revision}, from a newer release, and was left untouched. "
            "Upgrade Ragebot, or restore a backup"
        )


def upgrade(connection: Connection, to: str = "head") -> None:
    command.upgrade(_config(connection), to)


def _touch(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
