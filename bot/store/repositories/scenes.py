"""Who is in a channel's scene is read from the log's index, so an undo needs no more work."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Text, and_, cast, exists, func, select

from bot.store.repositories.rows import Record, Repository
from bot.store.schema import actions, characters, touches

_PREFIX = "p"


class Presence(StrEnum):
    """An action can say one of these things about a character and its channel."""

    CHOSEN = "c"  # Its owner made it their active character.
    PLAYED = "p"  # Its owner played it as their active character.
    PLAYED_BY_NAME = "b"  # Its owner played it beside their active character.
    PLAYED_IN_SECRET = "s"
    ADDED = "a"
    REMOVED = "x"


_AS_ACTIVE = (Presence.CHOSEN, Presence.PLAYED)
PLAYING = (Presence.PLAYED, Presence.PLAYED_BY_NAME, Presence.PLAYED_IN_SECRET)
_IN_THE_OPEN = tuple(each for each in Presence if each is not Presence.PLAYED_IN_SECRET)
_THERE = tuple(each for each in Presence if each is not Presence.REMOVED)
_ITS_SUBJECT = _PREFIX + cast(characters.c.character_id, Text)
_SAME, _LATEST = touches.alias("same"), touches.alias("latest")


def presence_subject(character: int) -> str:
    return f"{_PREFIX}{character}"


class Place(NamedTuple):
    channel: int
    table: int
    action: int  # This action put the character there.


def _saying(presences: Collection[Presence]) -> ColumnElement[bool]:
    """Match a touch that says one of these, and still stands.

    It reads the mode from a second copy of the row. Otherwise SQLite passes over the index by
    channel, which lacks that column, and reads a character's whole history.
    """
    return exists().where(
        *(_SAME.c[key.name] == key for key in touches.primary_key),
        _SAME.c.mode.in_([each.value for each in presences]),
        exists().where(
            actions.c.server_id == _SAME.c.server_id,
            actions.c.number == _SAME.c.number,
            actions.c.undone_by.is_(None),
        ),
    )


def _latest(channel: int, presences: Collection[Presence]) -> Select[*tuple[Any, ...]]:
    """Build a query for the action that gave each character's latest presence in a channel."""
    return (
        select(touches.c.number)
        .where(touches.c.server_id == characters.c.server_id, touches.c.subject == _ITS_SUBJECT)
        .where(touches.c.channel_id == channel, _saying(presences))
        .order_by(touches.c.number.desc())
        .limit(1)
        .correlate(characters)
    )


def _is_its_latest(channel: int) -> ColumnElement[bool]:
    return and_(
        _LATEST.c.server_id == characters.c.server_id,
        _LATEST.c.subject == _ITS_SUBJECT,
        _LATEST.c.number == _latest(channel, _IN_THE_OPEN).scalar_subquery(),
    )


def is_added_to(channel: int) -> ColumnElement[bool]:
    """Match the characters that a GM has put in the channel's scene."""
    return exists().where(_is_its_latest(channel), _LATEST.c.mode == Presence.ADDED.value)


def _hands(presence: Record) -> tuple[int, int]:
    """Give who played a character and who has it now, so that a handover replaces no one."""
    return presence.player, presence.owner_id


def _last_active(presences: Iterable[Record]) -> dict[tuple[int, int], Record]:
    """A member's active character replaces their earlier one."""
    return {_hands(row): row for row in presences if row.mode in _AS_ACTIVE}


class Scenes(Repository):
    def members(self, channel: int) -> list[int]:
        """List who is in the scene: a GM's additions, and then the latest to play."""
        rows = self._presences(channel)
        active = _last_active(rows)
        beside = (row for row in rows if row.mode in (Presence.ADDED, Presence.PLAYED_BY_NAME))
        present = sorted(
            (*active.values(), *beside), key=lambda row: (row.mode != Presence.ADDED, -row.number)
        )
        return [row.character_id for row in present]

    def replaced_by(self, channel: int, ids: Collection[int]) -> list[int]:
        """List the characters that these have replaced in the scene."""
        active = [row for row in self._presences(channel) if row.mode in _AS_ACTIVE]
        latest = _last_active(active)
        earlier = (row for row in active if row is not latest[_hands(row)])
        return [row.character_id for row in earlier if latest[_hands(row)].character_id in ids]

    def _presences(self, channel: int) -> list[Record]:
        """Give each character's latest presence in the channel, oldest first."""
        its_action = (actions.c[key] == _LATEST.c[key] for key in ("server_id", "number"))
        player = select(actions.c.user_id).where(*its_action).scalar_subquery().label("player")
        columns = (*characters.c["character_id", "owner_id"], player, *_LATEST.c["mode", "number"])
        query = select(*columns).outerjoin_from(characters, _LATEST, _is_its_latest(channel))
        found = self._fetch(query.where(self._rows.of(characters)))
        return sorted((row for row in found if row.mode), key=lambda row: row.number)

    def count_added(self, channel: int) -> int:
        query = select(func.count()).where(self._rows.of(characters), is_added_to(channel))
        return self._rows.connection.scalar(query) or 0

    def played_since(self, channel: int, after: int) -> list[int]:
        """List the characters whose own players have played them in the channel."""
        played = _latest(channel, PLAYING).where(touches.c.number > after)
        query = select(characters.c.character_id).where(self._rows.of(characters), played.exists())
        return sorted(id for (id,) in self._fetch(query))

    def last_place(self, character: int) -> Place | None:
        """Find where a character was last played, chosen or added."""
        number = (
            select(touches.c.number)
            .where(self._rows.of(touches), touches.c.subject == presence_subject(character))
            .where(_saying(_THERE))
            .order_by(touches.c.number.desc())
            .limit(1)
        )
        return self.place_of(self._rows.connection.scalar(number) or 0)

    def place_of(self, action: int) -> Place | None:
        row = self._rows.one(actions, number=action)
        return Place(row.channel_id, row.table_id, action) if row else None
