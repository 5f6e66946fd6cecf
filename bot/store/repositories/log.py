"""The log holds every action, with an index of what each one touched.

A campaign's log has no limit, so each query here walks an index from a known point and stops. They
test a touch's action with EXISTS: given a join, SQLite may start from the wrong table.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Select, Text, and_, cast, exists, or_, select, true

from bot.rules.base.model import Frozen
from bot.store import codec
from bot.store.pacing import paced
from bot.store.repositories.rows import Record, Repository, Rows
from bot.store.schema import LARGEST_NUMBER, actions, characters, touches

D = TypeVar("D", bound=Frozen)

_ITS_ACTION = and_(actions.c.server_id == touches.c.server_id, actions.c.number == touches.c.number)
_STANDING = and_(actions.c.undoable, actions.c.undone_by.is_(None))
_TOUCH_STANDS = exists().where(_ITS_ACTION, _STANDING)

UNDO_KIND = "gm undo"
CHARACTER_PREFIX = "c"  # A character's subject in the index begins with this.


class Mode(StrEnum):
    """A mode says how an action touched its subject."""

    WROTE = "w"
    READ = "r"
    AGED = "t"  # Time passed for the subject, which can be worked out again from any earlier state.
    NAMED = "n"  # The action is filed under the subject, but does not depend on it.


WRITING = (Mode.WROTE, Mode.AGED)


class Heading(NamedTuple):
    """A heading holds the columns that the log can be searched by."""

    number: int
    interaction_id: int | None
    channel_id: int
    table_id: int
    user_id: int
    roller_id: int
    kind: str
    secret: bool
    undoable: bool
    rolls: int  # This is 0 for no roll, 1 for only minor ones, and 2 for a main roll.
    faces: str | None = None  # These faces count towards the tally.
    undone_by: int | None = None  # This is set once the action no longer stands.
    replaced_by: int | None = None  # This override replaced the action, or took it back.


class Stored(NamedTuple, Generic[D]):
    heading: Heading
    entry: D


class Witness(NamedTuple):
    """A witness is a player who sees their own actions and the open play in one channel."""

    user: int
    channel: int


class Scope(NamedTuple):
    """A scope says which part of the log to read."""

    channel: int | None = None
    subject: str | None = None
    witness: Witness | None = None
    between: tuple[int, int] = (0, LARGEST_NUMBER)


class Revision(NamedTuple):
    """A revision is a rewritten entry. It is packed beforehand, so that writing it is quick."""

    row: dict[str, Any]
    gone: list[dict[str, Any]]  # `gone` and `added` are rows of the index of touches.
    added: list[dict[str, Any]]

    @classmethod
    def of(
        cls, heading: Heading, entry: Frozen, was: Mapping[str, StrEnum], now: Mapping[str, StrEnum]
    ) -> "Revision":
        number = {"number": heading.number}
        gone = [number | {"subject": s} for s, mode in was.items() if now.get(s) != mode]
        added = _touch_rows(heading, {s: mode for s, mode in now.items() if was.get(s) != mode})
        return cls(number | {"rolls": heading.rolls, "doc": codec.encode(entry)}, gone, added)


def _touch_rows(heading: Heading, touched: Mapping[str, StrEnum]) -> list[dict[str, Any]]:
    place = {"number": heading.number, "channel_id": heading.channel_id}
    return [place | {"subject": subject, "mode": mode.value} for subject, mode in touched.items()]


def _heading_in(row: Record) -> Heading:
    return Heading(*(getattr(row, column) for column in Heading._fields))


def _seen_by(witness: Witness | None) -> ColumnElement[bool]:
    if not witness:
        return true()
    there = or_(actions.c.channel_id == witness.channel, actions.c.user_id == witness.user)
    return or_(
        and_(actions.c.secret, actions.c.roller_id == witness.user), and_(~actions.c.secret, there)
    )


class Log(Repository, Generic[D]):
    def __init__(self, rows: Rows, entry: type[D]) -> None:
        super().__init__(rows)
        self._entry = entry

    def _select(self, *conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
        return select(actions).where(self._rows.of(actions), *conditions)

    def _decoded(self, row: Record) -> Stored[D]:
        return Stored(_heading_in(row), codec.decode(self._entry, row.doc))

    def _numbers(self, query: Select[*tuple[Any, ...]]) -> list[int]:
        return [number for (number,) in self._fetch(query)]

    # These methods write to the log.

    def append(self, heading: Heading, entry: D, touched: Mapping[str, StrEnum]) -> None:
        self._rows.insert(actions, heading._asdict() | {"doc": codec.encode(entry)})
        self._rows.insert(touches, *_touch_rows(heading, touched))

    def revise(self, revisions: Sequence[Revision]) -> None:
        self._rows.update(actions, ("number",), *(each.row for each in revisions))
        added = [row for each in revisions for row in each.added]
        # An entry from an earlier release may already have a row that it is now given.
        keys = [{"number": row["number"], "subject": row["subject"]} for row in added]
        if gone := [*keys, *(row for each in revisions for row in each.gone)]:
            self._rows.delete_each(touches, *gone)
        self._rows.insert(touches, *added)

    def rewrite(self, heading: Heading, entry: D) -> None:
        self._rows.update(actions, ("number",), heading._asdict() | {"doc": codec.encode(entry)})

    def mark(self, numbers: Iterable[int], *, undone_by: int | None) -> None:
        marks = {"undone_by": undone_by, "replaced_by": None}
        self._rows.update(actions, ("number",), *(marks | {"number": n} for n in numbers))

    def mark_replaced(self, number: int, by: int | None) -> None:
        self._rows.update(actions, ("number",), {"number": number, "replaced_by": by})

    def forget(self, subjects: Collection[str], between: tuple[int, int]) -> None:
        theirs = (touches.c.subject.in_(subjects), touches.c.number.between(*between))
        self._rows.connection.execute(touches.delete().where(self._rows.of(touches), *theirs))

    # These methods find actions by number.

    def one(self, number: int) -> Stored[D] | None:
        row = self._rows.one(actions, number=number) if 0 < number <= LARGEST_NUMBER else None
        return self._decoded(row) if row else None

    def heading(self, number: int) -> Heading | None:
        row = self._rows.one(actions, number=number)
        return _heading_in(row) if row else None

    def numbered(self, numbers: Collection[int]) -> list[Stored[D]]:
        query = self._select(actions.c.number.in_(numbers)).order_by(actions.c.number)
        return [self._decoded(row) for row in self._fetch(query)] if numbers else []

    def secrets_among(self, numbers: Collection[int]) -> dict[int, int]:
        """Find which of these actions are secret, and whose secret each is."""
        wanted = self._rows.of(actions), actions.c.number.in_(numbers), actions.c.secret
        query = select(actions.c.number, actions.c.roller_id).where(*wanted)
        return {row.number: row.roller_id for row in self._fetch(query)} if numbers else {}

    def following(self, after: int, limit: int) -> Iterator[Stored[D]]:
        """Yield the actions after this one, and decode each only when it is reached."""
        query = self._select(actions.c.number > after).order_by(actions.c.number)
        return map(self._decoded, self._fetch(query.limit(limit)))

    def number_for(self, interaction: int) -> int | None:
        row = self._rows.one(actions, interaction_id=interaction)
        return row.number if row else None

    # These methods mostly find actions that still stand.

    def _latest(
        self, channel: int, limit: int, *conditions: ColumnElement[bool]
    ) -> list[Stored[D]]:
        query = self._select(
            actions.c.channel_id == channel,
            actions.c.undone_by.is_(None),
            actions.c.replaced_by.is_(None),
            *conditions,
        )
        rows = self._fetch(query.order_by(actions.c.number.desc()).limit(limit))
        return [self._decoded(row) for row in rows]

    def latest(self, channel: int, *, or_fixed: bool = False) -> Stored[D] | None:
        """Find the last action that can be undone. `or_fixed` also allows a public setting."""
        fixed = and_(~actions.c.secret, actions.c.kind != UNDO_KIND)
        wanted = or_(actions.c.undoable, fixed) if or_fixed else and_(actions.c.undoable)
        return next(iter(self._latest(channel, 1, wanted)), None)

    def latest_rolls(self, channel: int, limit: int) -> list[Stored[D]]:
        return self._latest(channel, limit, actions.c.rolls > 0)

    def _touching(self, subject: str, modes: Collection[Mode]) -> Select[*tuple[Any, ...]]:
        mode = touches.c.mode.in_([each.value for each in modes])
        here = (self._rows.of(touches), touches.c.subject == subject)
        return select(touches.c.number).where(*here, mode, _TOUCH_STANDS)

    def touching_after(
        self, subject: str, modes: Collection[Mode], after: int, limit: int | None = None
    ) -> list[int]:
        """List the standing actions that touched a subject in one of these ways, oldest first."""
        query = self._touching(subject, modes).where(touches.c.number > after)
        return self._numbers(query.order_by(touches.c.number).limit(limit))

    def last_to_write(self, subject: str, before: int = LARGEST_NUMBER) -> int | None:
        query = self._touching(subject, WRITING).where(touches.c.number < before)
        return next(iter(self._numbers(query.order_by(touches.c.number.desc()).limit(1))), None)

    def reading_between(self, subject: str, after: int, before: int) -> list[int]:
        between = touches.c.number.between(after + 1, before - 1)
        return self._numbers(self._touching(subject, [Mode.READ]).where(between))

    def last_naming(self, subject: str) -> int:
        query = self._touching(subject, [Mode.NAMED]).order_by(touches.c.number.desc())
        return self._rows.connection.scalar(query.limit(1)) or 0

    def filed_under(self, subject: str, limit: int) -> list[int]:
        """List the latest actions filed under a subject, even undone ones, oldest first."""
        query = select(touches.c.number).where(self._rows.of(touches), touches.c.subject == subject)
        return self._numbers(query.order_by(touches.c.number.desc()).limit(limit))[::-1]

    def at_table_after(self, table: int, after: int, limit: int) -> list[int]:
        return self._standing_after(actions.c.table_id == table, after, limit)

    def channels_at_table(self, table: int, after: int) -> set[int]:
        tonight = self._rows.of(actions), actions.c.table_id == table, actions.c.number > after
        return set(self._numbers(select(actions.c.channel_id).where(*tonight)))

    def in_channel_after(self, channel: int, after: int, limit: int) -> list[int]:
        return self._standing_after(actions.c.channel_id == channel, after, limit)

    def resting_on(self, subject: str, after: int, limit: int) -> list[int]:
        return self.touching_after(subject, (*WRITING, Mode.READ), after, limit)

    def _standing_after(self, where: ColumnElement[bool], after: int, limit: int) -> list[int]:
        later = (self._rows.of(actions), actions.c.number > after, where, _STANDING)
        return self._numbers(
            select(actions.c.number).where(*later).order_by(actions.c.number).limit(limit)
        )

    def characters_in_channel(self, channel: int, after: int) -> list[int]:
        """List who has acted in the channel since `after`, with one look-up for each character."""
        acted = exists(touches.c.number).where(
            touches.c.server_id == characters.c.server_id,
            touches.c.subject == CHARACTER_PREFIX + cast(characters.c.character_id, Text),
            touches.c.channel_id == channel,
            touches.c.number > after,
            _TOUCH_STANDS,
        )
        query = select(characters.c.character_id).where(self._rows.of(characters), acted)
        return self._numbers(query.order_by(characters.c.character_id))

    # These methods read the log back for members.

    def _in_scope(self, scope: Scope) -> Select[*tuple[Any, ...]]:
        """Build a query for the numbers of the actions in a scope, newest first."""
        table = touches if scope.subject else actions
        query = select(table.c.number).where(
            self._rows.of(table), table.c.number.between(*scope.between)
        )
        if scope.channel is not None:
            query = query.where(table.c.channel_id == scope.channel)
        if scope.subject:
            seen = exists().where(_ITS_ACTION, _seen_by(scope.witness))
            query = query.where(touches.c.subject == scope.subject, seen)
        else:
            query = query.where(_seen_by(scope.witness))
        return query.order_by(table.c.number.desc())

    def newest(self, scope: Scope, *, skip: int = 0, limit: int) -> list[int]:
        return self._numbers(self._in_scope(scope).offset(skip).limit(limit))

    def each_of(self, numbers: Sequence[int]) -> Iterator[Stored[D]]:
        """Yield these actions, reading a batch at a time. `numbers` must be in rising order."""
        for start in range(0, len(numbers), 200):
            query = self._select(actions.c.number.in_(numbers[start : start + 200]))
            yield from map(self._decoded, paced(self._fetch(query.order_by(actions.c.number))))

    def concerning(self, user: int, subjects: Collection[str]) -> Iterator[Stored[D]]:
        """Yield the member's own actions, and those that touched any of these subjects."""
        touching = exists().where(_ITS_ACTION, touches.c.subject.in_(subjects))
        query = self._select(or_(actions.c.user_id == user, actions.c.roller_id == user, touching))
        return map(self._decoded, self._stream(query.order_by(actions.c.number)))

    def tallied_faces(self, witness: Witness | None) -> Iterator[str]:
        """Yield the tallied faces of each action that the witness may see."""
        query = select(actions.c.faces).where(
            self._rows.of(actions), actions.c.faces.is_not(None), _seen_by(witness)
        )
        return (faces for (faces,) in self._stream(query))
