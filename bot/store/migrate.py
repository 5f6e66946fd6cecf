"""Bringing a database up to this release's format."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from importlib.resources import files

from sqlalchemy import Connection, inspect

from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.schema import metadata

log = logging.getLogger(__name__)


def known_revisions() -> list[str]:
    """Oldest first. They are read from the file names, so that a usual start loads no Alembic."""
    names = (entry.name for entry in files("migrations").joinpath("versions").iterdir())
    return sorted(name.split("_")[0] for name in names if name[0].isdigit())


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


async def migrate(database: Database) -> None:
    """Also proves that the database can be written."""
    if database.file:
        await asyncio.to_thread(_check_file, database)
    newest = known_revisions()[-1]
    async with database.alone():
        found = await database.read(revision_of)
        _refuse_newer(found)
        if found != newest:
            if found:
                log.info("Backed up to %s", await back_up(database, label=f"before-{found}"))
            await database.write(0, upgrade if found else _create)
            log.info("The database is now in format %s", newest)
        await database.write(0, _touch)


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


def _refuse_newer(revision: str | None) -> None:
    if revision and revision not in known_revisions():
        raise StoreError(
            f"it is in format {revision}, from a newer release, and was left untouched. "
            "Upgrade Ragebot, or restore a backup"
        )


def _create(connection: Connection) -> None:
    """A new database needs no history, and so is spared Alembic's 11 MB. A test compares them."""
    if not revision_of(connection):  # another process may have got there first
        metadata.create_all(connection)
        connection.exec_driver_sql(
            "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"
        )
        connection.exec_driver_sql(
            f"INSERT INTO alembic_version VALUES ('{known_revisions()[-1]}')"
        )


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    command.upgrade(config, "head")


def _touch(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
