"""One query reads all that a usual command needs to know."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Select, and_, bindparam, exists, func, or_, select

from bot.rules.engine.situation import Clock, Combat
from bot.store.repositories.characters import (
    IS_ITS_PROFILE,
    IS_PRESENT_VERSION,
    VERSION_COLUMNS,
    Version,
    version_in,
)
from bot.store.repositories.combats import combat_in
from bot.store.repositories.rows import Rows
from bot.store.repositories.servers import TableSettings, clock_in, settings_in
from bot.store.schema import (
    actions,
    actives,
    characters,
    combats,
    members,
    profiles,
    replaced_content,
    servers,
    tables,
    versions,
)


class Context(NamedTuple):
    """The defaults are those of a server never seen before."""

    known_server: bool = False
    gm_role: int | None = None
    counting_down: bool = False  # The bot was removed, so the server is due to be erased.
    table: int = 0
    settings: TableSettings = TableSettings()
    clock: Clock = Clock()
    known_member: bool = False
    plain_text: bool = False
    active: Version | None = None
    active_combat: Combat | None = None
    combat_here: Combat | None = None
    last_action: int = 0
    last_version: int = 0
    library_stamp: int = 0
    repeated: bool = False  # This interaction is in the log already.


def _context_query() -> Select[*tuple[Any, ...]]:
    server, user = bindparam("server", type_=BigInteger), bindparam("user", type_=BigInteger)
    places = [bindparam(f"place{n}", type_=BigInteger) for n in range(3)]
    place = tables.alias("place")
    here = select(place.c.table_id).where(place.c.server_id == server)
    nearest = func.coalesce(
        *(here.where(place.c.table_id == p).scalar_subquery() for p in places), 0
    )
    chosen = characters.alias("chosen")

    def active_in(place: ColumnElement[int]) -> ColumnElement[int]:
        return (
            select(actives.c.character_id)
            .where(
                actives.c.server_id == server,
                actives.c.table_id == place,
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

    active = func.coalesce(active_in(places[0]), active_in(tables.c.table_id))
    last = select(func.max(actions.c.number)).where(actions.c.server_id == server)
    fight = combats.alias("fight")
    combat_here = select(fight.c.doc).where(
        fight.c.server_id == server, fight.c.channel_id == places[0]
    )
    stored = versions.alias("stored")
    last_version = select(func.max(stored.c.version)).where(stored.c.server_id == server)
    stamp = select(func.max(replaced_content.c.stamp)).where(replaced_content.c.server_id == server)
    return (
        select(
            *VERSION_COLUMNS,
            servers.c.gm_role,
            servers.c.left_at,
            tables.c.table_id,
            tables.c.settings,
            tables.c.night,
            tables.c.session,
            tables.c.day,
            tables.c.sessions,
            members.c.plain_text,
            combats.c.doc.label("active_combat"),
            combat_here.scalar_subquery().label("combat_here"),
            last.scalar_subquery().label("last_action"),
            last_version.scalar_subquery().label("last_version"),
            stamp.scalar_subquery().label("library_stamp"),
            exists().where(actions.c.interaction_id == bindparam("interaction")).label("seen"),
        )
        .select_from(servers)
        .join(tables, and_(tables.c.server_id == server, tables.c.table_id == nearest))
        .outerjoin(members, and_(members.c.server_id == server, members.c.user_id == user))
        .outerjoin(
            characters, and_(characters.c.server_id == server, characters.c.character_id == active)
        )
        .outerjoin(versions, IS_PRESENT_VERSION)
        .outerjoin(profiles, IS_ITS_PROFILE)
        .outerjoin(
            combats,
            and_(
                combats.c.server_id == server, combats.c.channel_id == characters.c.combat_channel
            ),
        )
        .where(servers.c.server_id == server)
    )


_CONTEXT = _context_query()


def read_context(rows: Rows, user: int, interaction: int, places: Sequence[int]) -> Context:
    padded = {f"place{n}": place for n, place in enumerate([*places, -1, -1][:3])}
    values = {"server": rows.server, "user": user, "interaction": interaction, **padded}
    if not (row := rows.connection.execute(_CONTEXT, values).first()):
        return Context()
    return Context(
        known_server=True,
        gm_role=row.gm_role,
        counting_down=row.left_at is not None,
        table=row.table_id,
        settings=settings_in(row.settings),
        clock=clock_in(row),
        known_member=row.plain_text is not None,
        plain_text=bool(row.plain_text),
        active=version_in(row) if row.version else None,
        active_combat=combat_in(row.active_combat),
        combat_here=combat_in(row.combat_here),
        last_action=row.last_action or 0,
        last_version=row.last_version or 0,
        library_stamp=row.library_stamp or 0,
        repeated=bool(row.seen),
    )
