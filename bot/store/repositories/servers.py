"""These repositories store a server's own row, its tables of play, and its members."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field
from sqlalchemy import select, tuple_

from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.engine.situation import Clock, Phase
from bot.store import codec
from bot.store.repositories.rows import Record, Repository
from bot.store.schema import (
    PER_SERVER,
    actives,
    characters,
    erasures,
    members,
    profiles,
    servers,
    tables,
    touches,
    versions,
)

ERASING = 0  # In `left_at`, this means that the server's erasure has begun.
# What other rows point at goes last, so that whatever is left can still be read.
_POINTED_AT = (versions, profiles)
_ERASED_IN_TURN = [
    *(table for table in PER_SERVER if table not in (*_POINTED_AT, tables, servers)),
    *_POINTED_AT,
]


class TableSettings(Frozen):
    moon: Phase | None = None  # None follows the real sky.
    house: dict[str, str] = Field(default_factory=dict)


@lru_cache(maxsize=256)  # Most tables have the same few settings, and every command reads them.
def settings_in(doc: bytes) -> TableSettings:
    return codec.decode(TableSettings, doc)


def clock_in(row: Record) -> Clock:
    return Clock(night=row.night, session=row.session, day=row.day, sessions=row.sessions)


class Server(Repository):
    def add(self) -> None:
        self._rows.insert(servers, {"last_character": 0})

    def next_character_id(self) -> int:
        """Ids are never reused, so that an old button cannot reach a newer character."""
        row = self._rows.one(servers)
        assert row
        id: int = row.last_character + 1
        self._rows.update(servers, (), {"last_character": id})
        return id

    def set_gm_role(self, role: int | None) -> None:
        self._rows.update(servers, (), {"gm_role": role})

    def set_left(self, at: datetime | None) -> None:
        """Note when the bot was removed from the server, or that it is back."""
        if (row := self._rows.one(servers)) and row.left_at == ERASING:
            raise Refusal("This server's old data is being erased. Try again in a minute.")
        self._rows.update(servers, (), {"left_at": int(at.timestamp()) if at else None})

    def every_row(self) -> Iterator[tuple[str, Iterator[codec.Json]]]:
        """Yield each SQL table's name and rows, with their documents unpacked."""
        for table in PER_SERVER:
            # `touches` is only an index, and `erasures` is private.
            if table not in (touches, erasures):
                query = select(table).where(self._rows.of(table)).order_by(*table.primary_key)
                yield table.name, map(_unpacked, self._stream(query))

    def condemn(self, left_by: int | None) -> bool:
        """Stop all play, ready for `erase`. With `left_by`, do so only if the bot left by then."""
        row = self._rows.one(servers)
        if not row or (left_by is not None and (row.left_at is None or row.left_at > left_by)):
            return False
        self._rows.update(servers, (), {"left_at": ERASING})
        return True

    def erase(self, most: int) -> bool:
        """Delete up to `most` rows of a server being erased. Return whether none is left."""
        if not (row := self._rows.one(servers)) or row.left_at != ERASING:
            return True  # Another process has finished it.
        for table in _ERASED_IN_TURN:
            some = select(*table.primary_key).where(self._rows.of(table)).limit(most)
            delete = table.delete().where(tuple_(*table.primary_key).in_(some.correlate(None)))
            most -= self._rows.connection.execute(delete).rowcount
            if not most:
                return False
        self._rows.delete(tables)
        self._rows.delete(servers)
        return True


def _unpacked(row: Record) -> codec.Json:
    columns = row._asdict()
    del columns["server_id"]
    return {name: codec.unpack(v) if isinstance(v, bytes) else v for name, v in columns.items()}


class PlayTables(Repository):
    """A table is a group that plays together. Its id is that of its place, or 0."""

    def add(self, table: int, settings: TableSettings, clock: Clock) -> None:
        row = {"table_id": table, "settings": codec.encode(settings), **clock.model_dump()}
        self._rows.insert(tables, row)

    def clock(self, table: int) -> Clock | None:
        row = self._rows.one(tables, table_id=table)
        return clock_in(row) if row else None

    def settings(self, table: int) -> TableSettings | None:
        row = self._rows.one(tables, table_id=table)
        return settings_in(row.settings) if row else None

    def all_settings(self) -> dict[int, TableSettings]:
        return {row.table_id: settings_in(row.settings) for row in self._rows.all(tables)}

    def set_clock(self, table: int, clock: Clock) -> None:
        self._rows.update(tables, ("table_id",), {"table_id": table, **clock.model_dump()})

    def set_settings(self, table: int, settings: TableSettings) -> None:
        row = {"table_id": table, "settings": codec.encode(settings)}
        self._rows.update(tables, ("table_id",), row)

    def remove(self, table: int) -> None:
        self._rows.delete(tables, table_id=table)
        self._rows.delete(actives, table_id=table)


class ActiveChoice(NamedTuple):
    table_id: int
    character_id: int
    chosen: int  # This is an action's number. The latest choice that still exists is active.
    borrowed: bool  # A GM has chosen someone else's character.


class Members(Repository):
    def set_plain_text(self, user: int, enabled: bool) -> None:
        self._rows.put(members, user_id=user, plain_text=enabled)

    def choose(self, user: int, choice: ActiveChoice) -> None:
        self._rows.put(actives, user_id=user, **choice._asdict())

    def choose_if_none(self, user: int, table: int, character: int) -> None:
        if not self._rows.one(actives, user_id=user, table_id=table):
            self.choose(user, ActiveChoice(table, character, chosen=0, borrowed=False))

    def any_prefers_plain(self, users: Collection[int]) -> bool:
        rows = (self._rows.one(members, user_id=user) for user in users)
        return any(row and row.plain_text for row in rows)

    def unchoose(self, user: int, place: int) -> None:
        self._rows.delete(actives, user_id=user, table_id=place)

    def choices(self, user: int) -> list[ActiveChoice]:
        rows = self._rows.all(actives, user_id=user)
        return [ActiveChoice(r.table_id, r.character_id, r.chosen, r.borrowed) for r in rows]

    def active_at(self, table: int) -> list[int]:
        """Return the player character that each member has chosen at a table."""
        query = (
            select(actives.c.user_id, actives.c.character_id)
            .where(self._rows.of(actives), actives.c.table_id == table, self._rows.of(characters))
            .where(characters.c.character_id == actives.c.character_id, ~characters.c.npc)
            .where(characters.c.owner_id == actives.c.user_id)
        )
        latest = {row[0]: row[1] for row in self._fetch(query.order_by(actives.c.chosen))}
        return sorted(latest.values())

    def erase(self, user: int, their_characters: Iterable[int]) -> None:
        self._rows.delete(members, user_id=user)
        self._rows.delete(actives, user_id=user)
        for id in their_characters:
            self._rows.delete(actives, character_id=id)
