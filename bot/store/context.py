"""All that a usual command needs to know, in one query."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Select, and_, bindparam, exists, func, or_, select

from bot.store import direct
from bot.store.rows import Rows
from bot.store.schema import actions, actives, characters, combats, members, servers, tables


class Context(NamedTuple):
    gm_role: int | None
    left_at: int | None
    table_id: int
    settings: str
    night: int
    session: int
    plain_text: bool | None
    active: str | None
    active_combat: str | None
    last_action: int | None
    seen: bool


def _context_query() -> Select[*tuple[Any, ...]]:
    server, user = bindparam("server", type_=BigInteger), bindparam("user", type_=BigInteger)
    places = [bindparam(f"place{n}", type_=BigInteger) for n in range(3)]
    place = tables.alias("place")
    here = select(place.c.table_id).where(place.c.server_id == server)
    nearest = func.coalesce(
        *(here.where(place.c.table_id == p).scalar_subquery() for p in places), 0
    )
    chosen = characters.alias("chosen")
    active = (
        select(actives.c.character_id)
        .where(
            actives.c.server_id == server,
            actives.c.table_id == tables.c.table_id,
            actives.c.user_id == user,
            chosen.c.server_id == server,
            chosen.c.character_id == actives.c.character_id,
            or_(chosen.c.owner_id == user, actives.c.borrowed),
        )
        .order_by(actives.c.chosen.desc())
        .limit(1)
        .correlate(tables)
        .scalar_subquery()
    )
    last = select(func.max(actions.c.number)).where(actions.c.server_id == server)
    return (
        select(
            servers.c.gm_role,
            servers.c.left_at,
            tables.c.table_id,
            tables.c.settings,
            tables.c.night,
            tables.c.session,
            members.c.plain_text,
            characters.c.doc.label("active"),
            combats.c.doc.label("active_combat"),
            last.scalar_subquery().label("last_action"),
            exists().where(actions.c.interaction_id == bindparam("interaction")).label("seen"),
        )
        .select_from(servers)
        .join(tables, and_(tables.c.server_id == server, tables.c.table_id == nearest))
        .outerjoin(members, and_(members.c.server_id == server, members.c.user_id == user))
        .outerjoin(
            characters, and_(characters.c.server_id == server, characters.c.character_id == active)
        )
        .outerjoin(
            combats,
            and_(
                combats.c.server_id == server, combats.c.channel_id == characters.c.combat_channel
            ),
        )
        .where(servers.c.server_id == server)
    )


_CONTEXT = _context_query()


def context(rows: Rows, user: int, interaction: int, places: Sequence[int]) -> Context | None:
    """None in a server never seen before."""
    padded = {f"place{n}": place for n, place in enumerate([*places, -1, -1][:3])}
    values = {"server": rows.server, "user": user, "interaction": interaction, **padded}
    row = direct.first(rows.connection, _CONTEXT, values)
    return Context(*row) if row else None
