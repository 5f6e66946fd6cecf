"""These reads and writes are about the whole install, and not one server's play."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, union

from bot.store.schema import actives, members, meta, profiles, questions, servers


def all_servers(connection: Connection) -> dict[int, int | None]:
    """Map each server to the Unix time at which it removed the bot, if it has."""
    rows = connection.execute(select(*servers.c["server_id", "left_at"]))
    return {row.server_id: row.left_at for row in rows}


def forget_questions(connection: Connection, asked_before: int) -> None:
    connection.execute(questions.delete().where(questions.c.asked_at < asked_before))


def remembered(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(meta.c.value).where(meta.c.key == key))
    return value


def remember(connection: Connection, key: str, value: str) -> None:
    connection.execute(meta.delete().where(meta.c.key == key))
    connection.execute(meta.insert().values(key=key, value=value))


def take_turn(connection: Connection, key: str, now: float, gap: float) -> float:
    """Book the moment that is `gap` after the last one booked, and return the wait for it."""
    mine = max(now, float(remembered(connection, key) or 0) + gap)
    remember(connection, key, str(mine))
    return mine - now


def servers_knowing(connection: Connection, user: int) -> Sequence[int]:
    columns = (members.c.user_id, profiles.c.owner_id, actives.c.user_id)
    each = (select(column.table.c.server_id).where(column == user) for column in columns)
    return connection.scalars(union(*each)).all()
