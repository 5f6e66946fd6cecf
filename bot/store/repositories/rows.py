"""Every repository is built on these plain reads and writes, which keep to one server."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Row, Select, Table, and_, bindparam, select
from sqlalchemy.sql.elements import ColumnElement

from bot.store.pacing import paced

Record = Row[*tuple[Any, ...]]


@cache
def _statement(verb: str, table: Table, keys: tuple[str, ...]) -> Executable:
    # Building a statement costs more than running it, so each shape is built once.
    where = and_(*(table.c[key] == bindparam(f"_{key}") for key in ("server_id", *keys)))
    if verb == "select":
        return select(table).where(where)
    if verb == "insert":
        return table.insert()
    return table.update().where(where) if verb == "update" else table.delete().where(where)


class Rows:
    def __init__(self, connection: Connection, server: int) -> None:
        self.connection = connection
        self.server = server

    def _keys(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        return {f"_{key}": value for key, value in {"server_id": self.server, **keys}.items()}

    def of(self, table: Table) -> ColumnElement[bool]:
        return table.c.server_id == self.server

    def all(self, table: Table, **keys: Any) -> Sequence[Record]:
        statement = _statement("select", table, tuple(keys))
        return self.connection.execute(statement, self._keys(keys)).all()

    def one(self, table: Table, **keys: Any) -> Record | None:
        return next(iter(self.all(table, **keys)), None)

    def insert(self, table: Table, *rows: Mapping[str, Any]) -> None:
        if rows:
            values = [{"server_id": self.server, **row} for row in rows]
            self.connection.execute(_statement("insert", table, ()), values)

    def update(self, table: Table, keys: tuple[str, ...], *rows: Mapping[str, Any]) -> None:
        """Each row holds its `keys` and its new values."""
        if rows:
            values = [
                self._keys({key: row[key] for key in keys})
                | {name: value for name, value in row.items() if name not in keys}
                for row in rows
            ]
            self.connection.execute(_statement("update", table, keys), values)

    def delete(self, table: Table, **keys: Any) -> None:
        self.connection.execute(_statement("delete", table, tuple(keys)), self._keys(keys))

    def delete_each(self, table: Table, *keys: Mapping[str, Any]) -> None:
        statement = _statement("delete", table, tuple(keys[0]))
        self.connection.execute(statement, [self._keys(each) for each in keys])

    def put(self, table: Table, **row: Any) -> None:
        """Insert or replace a row. No upsert is needed, as a server has one writer at a time."""
        self.delete(table, **{c.name: row[c.name] for c in table.primary_key if c.name in row})
        self.insert(table, row)


class Repository:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def _fetch(self, query: Select[*tuple[Any, ...]]) -> Sequence[Record]:
        return self._rows.connection.execute(query).all()

    def _stream(self, query: Select[*tuple[Any, ...]]) -> Iterator[Record]:
        """Yield any number of rows, in little memory and without holding up other members."""
        with self._rows.connection.execute(query.execution_options(yield_per=200)) as result:
            yield from paced(result)
