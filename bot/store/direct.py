"""A short cut for the statements that every action runs.

SQLAlchemy still builds and compiles them. On SQLite's writer they then go straight to the driver,
which takes a tenth off a roll's time. Anywhere else they run as usual.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql import ClauseElement

Values = Mapping[str, Any]


@cache
def _compiled(statement: Executable, names: tuple[str, ...]) -> tuple[str, Values]:
    assert isinstance(statement, ClauseElement)
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=names)
    return str(compiled), compiled.params or {}


def _driver(connection: Connection) -> Any:
    return (
        connection.connection.driver_connection if connection.dialect.driver == "pysqlite" else None
    )


def change(connection: Connection, statement: Executable, rows: Sequence[Values]) -> None:
    if driver := _driver(connection):
        driver.executemany(_compiled(statement, tuple(rows[0]))[0], rows)
    else:
        connection.execute(statement, rows)


def first(connection: Connection, statement: Executable, values: Values) -> Sequence[Any] | None:
    if driver := _driver(connection):
        sql, constants = _compiled(statement, ())
        rows: list[Sequence[Any]] = driver.execute(sql, {**constants, **values}).fetchall()
        return rows[0] if rows else None
    return connection.execute(statement, values).first()
