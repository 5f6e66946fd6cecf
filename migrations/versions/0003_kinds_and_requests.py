"""Effects, buttons, limits and events get kinds in every document. Characters get short names."""

import json
import logging
import re
import time
import zlib
from collections.abc import Callable

import sqlalchemy as sa
from alembic import op
from pydantic_core import to_json

from migrations.format_2.characters import upgraded_state
from migrations.format_2.entries import upgraded_entry, upgraded_question
from migrations.format_2.sheets import Json

revision = "0003"
down_revision = "0002"

log = logging.getLogger(__name__)

BATCH = 200
REPORT_EVERY_S = 5
Upgrade = Callable[[Json], Json]
# Each column that holds a document. One with no upgrade needs only its format's number changed.
DOCUMENTS: dict[tuple[str, str], Upgrade | None] = {
    ("play_tables", "settings"): None,
    ("profiles", "doc"): None,
    ("combats", "doc"): None,
    ("content", "doc"): None,
    ("erasures", "doc"): None,
    ("questions", "doc"): upgraded_question,
    ("versions", "doc"): upgraded_state,
    ("actions", "doc"): upgraded_entry,
}


def upgrade() -> None:
    connection = op.get_bind()
    for (name, column), upgraded in DOCUMENTS.items():
        _convert(
            connection, sa.Table(name, sa.MetaData(), autoload_with=connection), column, upgraded
        )
    with op.batch_alter_table("characters") as characters:
        characters.drop_constraint("uq_characters_name", type_="unique")
        characters.create_unique_constraint(
            "uq_characters_name_and_kind", ["server_id", "name_key", "npc"]
        )
    _add_short_names(connection)
    op.add_column("characters", sa.Column("waiting_since", sa.Integer))
    op.create_index("ix_characters_waiting", "characters", ["server_id", "waiting_since"])
    for count in ("day", "sessions"):
        op.add_column(
            "play_tables", sa.Column(count, sa.Integer, nullable=False, server_default="0")
        )
    op.create_table(
        "replaced_content",
        sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("stamp", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("doc", sa.LargeBinary, nullable=False),
    )


def _add_short_names(connection: sa.Connection) -> None:
    for kind in ("short", "deed"):
        op.add_column("characters", sa.Column(f"{kind}_key", sa.Text))
        op.create_index(f"ix_characters_{kind}", "characters", ["server_id", f"{kind}_key"])
    table = sa.Table("characters", sa.MetaData(), autoload_with=connection)
    update = table.update().where(
        table.c.server_id == sa.bindparam("server"), table.c.character_id == sa.bindparam("id")
    )
    rows = connection.execute(sa.select(*table.c["server_id", "character_id", "name_key"])).all()
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        connection.execute(update, [{"server": s, "id": id} | _keys(name) for s, id, name in batch])


def _keys(name: str) -> dict[str, str | None]:
    """No earlier sheet has a short name, so both keys come from the name."""
    first = next((word for word in name.split() if word not in ("the", "a", "an")), "")
    deed = re.search(r"""(?<!\S)(["'])(.+?)\1(?!\w)""", name)
    return {
        "short_key": first.strip("\"',") or None,
        "deed_key": (deed and deed[2].strip()) or None,
    }


def _convert(
    connection: sa.Connection, table: sa.Table, column: str, upgraded: Upgrade | None
) -> None:
    key = list(table.primary_key)
    query = rest = sa.select(*key, table.c[column]).order_by(*key).limit(BATCH)
    update = table.update().where(*(each == sa.bindparam(f"_{each.name}") for each in key))
    done, report_at = 0, time.monotonic() + REPORT_EVERY_S
    while rows := connection.execute(rest).all():
        changes = [
            {f"_{each.name}": value for each, value in zip(key, row, strict=False)}
            | {column: _repacked(row[-1], upgraded)}
            for row in rows
        ]
        connection.execute(update, changes)
        last = sa.tuple_(*rows[-1][:-1], types=[each.type for each in key])
        rest, done = query.where(sa.tuple_(*key) > last), done + len(rows)
        if time.monotonic() > report_at:
            report_at = time.monotonic() + REPORT_EVERY_S
            log.info("Converted %s rows of %s", f"{done:,}", table.name)


def _repacked(old: bytes, upgraded: Upgrade | None) -> bytes:
    if not upgraded:
        return b"\x03" + old[1:]
    return b"\x03" + zlib.compress(to_json(upgraded(json.loads(zlib.decompress(old[1:])))))
