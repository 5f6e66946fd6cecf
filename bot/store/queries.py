"""The reads that are more than a look-up by key."""

from collections.abc import Collection, Sequence

from sqlalchemy import Select, and_, func, or_, select, true
from sqlalchemy.sql.elements import ColumnElement

from bot.store.rows import Record, Rows
from bot.store.schema import (
    LARGEST_NUMBER,
    actions,
    characters,
    touches,
)

WROTE, READ, NAMED = "w", "r", "n"  # how an action touched its subject
_MOST_TERMS = 200  # SQLite limits the depth of an expression


def character_names(
    rows: Rows, *, containing: str = "", owner: int | None = None, hidden: bool, limit: int
) -> Sequence[Record]:
    """`hidden` includes the NPCs that are in no combat, which players have not met."""
    query = select(*characters.c["name", "npc"]).where(
        rows.of(characters),
        characters.c.name_key.contains(containing, autoescape=True),
        true() if owner is None else characters.c.owner_id == owner,
        _met(hidden),
    )
    exact_first = characters.c.name_key != containing
    order = (exact_first, characters.c.npc, characters.c.name_key)
    return rows.connection.execute(query.order_by(*order).limit(limit)).all()


def _met(hidden: bool) -> ColumnElement[bool]:
    return true() if hidden else or_(~characters.c.npc, characters.c.combat_channel.is_not(None))


def character_page(rows: Rows, user: int, *, hidden: bool, skip: int, limit: int) -> Sequence[str]:
    order = (characters.c.npc, characters.c.owner_id != user, characters.c.name_key)
    query = select(characters.c.doc).where(rows.of(characters), _met(hidden)).order_by(*order)
    return rows.connection.scalars(query.offset(skip).limit(limit)).all()


def characters_by_id(rows: Rows, ids: Collection[int]) -> Sequence[str]:
    query = select(characters.c.doc).where(rows.of(characters), characters.c.character_id.in_(ids))
    return rows.connection.scalars(query).all()


def count_owned(rows: Rows, owner: int) -> int:
    query = select(func.count()).where(rows.of(characters), characters.c.owner_id == owner)
    return rows.connection.scalar(query) or 0


def latest(rows: Rows, channel: int, *, rolls: int = 0) -> int | None:
    """The channel's last action that still stands and can be taken back."""
    query: Select[int] = select(actions.c.number).where(
        rows.of(actions),
        actions.c.channel_id == channel,
        actions.c.undoable,
        actions.c.rolls >= rolls,
        actions.c.undone_by.is_(None),
        actions.c.replaced_by.is_(None),
    )
    return rows.connection.scalar(query.order_by(actions.c.number.desc()).limit(1))


def last_of_kind(rows: Rows, channel: int, kind: str, after: int) -> int:
    query = select(func.max(actions.c.number)).where(
        rows.of(actions),
        actions.c.channel_id == channel,
        actions.c.number > after,
        actions.c.kind == kind,
        actions.c.undone_by.is_(None),
    )
    return rows.connection.scalar(query) or after


_TOUCHED = and_(actions.c.server_id == touches.c.server_id, actions.c.number == touches.c.number)


def touches_from(rows: Rows, number: int) -> Sequence[Record]:
    """How each action since `number`, and not undone, touched what; oldest first."""
    query = (
        select(*actions.c["number", "table_id"], *touches.c["subject", "mode"])
        .select_from(actions)
        .outerjoin(touches, _TOUCHED)
        .where(rows.of(actions), actions.c.number >= number)
        .where(actions.c.undoable, actions.c.undone_by.is_(None))
    )
    return rows.connection.execute(query.order_by(actions.c.number)).all()


def subjects_in_channel(rows: Rows, channel: int, after: int) -> Sequence[str]:
    query = (
        select(touches.c.subject)
        .distinct()
        .join(actions, _TOUCHED)
        .where(rows.of(actions), actions.c.channel_id == channel, actions.c.number > after)
        .where(actions.c.undoable, actions.c.undone_by.is_(None))
    )
    return rows.connection.scalars(query).all()


def actions_numbered(rows: Rows, numbers: Collection[int]) -> Sequence[Record]:
    query = select(actions).where(rows.of(actions), actions.c.number.in_(numbers))
    return rows.connection.execute(query.order_by(actions.c.number)).all()


def history(
    rows: Rows,
    *,
    channel: int | None,
    subject: str | None,
    secrets_of: int | None,
    between: tuple[int, int] = (0, LARGEST_NUMBER),
    skip: int = 0,
    limit: int,
) -> Sequence[Record]:
    """Newest first. With `secrets_of`, other members' secret actions are left out."""
    number = touches.c.number if subject else actions.c.number
    query = select(actions).where(rows.of(actions), number.between(*between))
    if channel is not None:
        query = query.where(actions.c.channel_id == channel)
    if subject:
        query = query.join(touches, _TOUCHED).where(touches.c.subject == subject)
    if secrets_of is not None:
        query = query.where(or_(~actions.c.secret, actions.c.roller_id == secrets_of))
    return rows.connection.execute(query.order_by(number.desc()).offset(skip).limit(limit)).all()


def tallied_faces(rows: Rows) -> Sequence[str]:
    query = select(actions.c.faces).where(rows.of(actions), actions.c.faces.is_not(None))
    return rows.connection.scalars(query).all()


def actions_mentioning(rows: Rows, user: int, texts: Collection[str] = ()) -> Sequence[Record]:
    """A generous net: each action with the member's id, or one of `texts`, anywhere in it."""
    query = select(actions).where(rows.of(actions)).order_by(actions.c.number)
    if len(texts) < _MOST_TERMS:
        found = (actions.c.doc.contains(text, autoescape=True) for text in (str(user), *texts))
        query = query.where(or_(*found))
    return rows.connection.execute(query).all()
