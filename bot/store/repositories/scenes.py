"""Who is in a channel's scene is read from the log's index, so an undo needs no more work."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Text, cast, exists, select

from bot.store.repositories.rows import Repository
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
_PLAYED = (Presence.PLAYED, Presence.PLAYED_BY_NAME, Presence.PLAYED_IN_SECRET)
_IN_THE_OPEN = tuple(each for each in Presence if each is not Presence.PLAYED_IN_SECRET)
_THERE = tuple(each for each in Presence if each is not Presence.REMOVED)
_ITS_SUBJECT = _PREFIX + cast(characters.c.character_id, Text)
_STANDS = exists().where(
    actions.c.server_id == touches.c.server_id,
    actions.c.number == touches.c.number,
    actions.c.undone_by.is_(None),
)


def presence_subject(character: int) -> str:
    return f"{_PREFIX}{character}"


class Place(NamedTuple):
    channel: int
    table: int
    action: int  # This action put the character there.


def _saying(presences: Collection[Presence]) -> ColumnElement[bool]:
    return touches.c.mode.in_([each.value for each in presences])


def _latest(
    column: ColumnElement[Any], channel: int, presences: Collection[Presence]
) -> Select[*tuple[Any, ...]]:
    """Build a query for each character's latest presence in a channel."""
    return (
        select(column)
        .where(touches.c.server_id == characters.c.server_id, touches.c.subject == _ITS_SUBJECT)
        .where(touches.c.channel_id == channel, _saying(presences), _STANDS)
        .order_by(touches.c.number.desc())
        .limit(1)
        .correlate(characters)
    )


def is_added_to(channel: int) -> ColumnElement[bool]:
    """Match the characters that a GM has put in the channel's scene."""
    latest = _latest(touches.c.mode, channel, _IN_THE_OPEN).scalar_subquery()
    return latest == Presence.ADDED.value


class Scenes(Repository):
    def members(self, channel: int) -> list[int]:
        """List who is in the scene, with members' active characters first.

        A member's active character replaces their earlier one.
        """
        latest = [
            _latest(column, channel, _IN_THE_OPEN).scalar_subquery()
            for column in (touches.c.mode, touches.c.number)
        ]
        query = select(characters.c.character_id, characters.c.owner_id, *latest)
        rows = [row for row in self._fetch(query.where(self._rows.of(characters))) if row[2]]
        rows.sort(key=lambda row: row[3])
        active = {owner: id for id, owner, presence, _ in rows if presence in _AS_ACTIVE}
        beside = (Presence.ADDED, Presence.PLAYED_BY_NAME)
        return [*active.values(), *(row[0] for row in rows if row[2] in beside)]

    def played_since(self, channel: int, after: int) -> list[int]:
        """List the characters whose own players have played them in the channel."""
        played = _latest(touches.c.number, channel, _PLAYED).where(touches.c.number > after)
        query = select(characters.c.character_id).where(self._rows.of(characters), played.exists())
        return sorted(id for (id,) in self._fetch(query))

    def last_place(self, character: int) -> Place | None:
        """Find where a character was last played, chosen or added."""
        number = (
            select(touches.c.number)
            .where(self._rows.of(touches), touches.c.subject == presence_subject(character))
            .where(_saying(_THERE), _STANDS)
            .order_by(touches.c.number.desc())
            .limit(1)
        )
        return self.place_of(self._rows.connection.scalar(number) or 0)

    def place_of(self, action: int) -> Place | None:
        row = self._rows.one(actions, number=action)
        return Place(row.channel_id, row.table_id, action) if row else None
