"""The tables. Columns hold what is queried or constrained; `doc` holds what only rules read.

Every key begins with the server, so no id from one server can name a row of another.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()
LARGEST_NUMBER = 2**31 - 1  # of an action or a character


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


servers = Table(
    "servers",
    metadata,
    _key("server_id"),
    Column("gm_role", BigInteger),
    _required("last_character", Integer),
    Column("left_at", BigInteger),  # Unix time
)
tables = Table(
    "play_tables",
    metadata,
    _key("server_id"),
    _key("table_id"),  # a channel or category, or 0 for the rest of the server
    _required("settings", Text),
    _required("night", Integer),
    _required("session", Integer),
)
members = Table(
    "members", metadata, _key("server_id"), _key("user_id"), _required("plain_text", Boolean)
)
# Earlier choices are kept, so that undoing a new sheet or a deletion restores the active one.
actives = Table(
    "actives",
    metadata,
    _key("server_id"),
    _key("table_id"),
    _key("user_id"),
    _key("character_id", Integer),
    _required("chosen", Integer),
    _required("borrowed", Boolean),  # a GM's choice of someone else's character
    Index("ix_actives_latest", "server_id", "table_id", "user_id", "chosen"),
)
characters = Table(
    "characters",
    metadata,
    _key("server_id"),
    _key("character_id", Integer),
    _required("name_key", Text),
    _required("name", Text),
    _required("owner_id", BigInteger),
    _required("npc", Boolean),
    Column("combat_channel", BigInteger),
    _required("doc", Text),
    UniqueConstraint("server_id", "name_key", name="uq_characters_name"),
    Index("ix_characters_combat", "server_id", "combat_channel"),
)
combats = Table("combats", metadata, _key("server_id"), _key("channel_id"), _required("doc", Text))
cards = Table("cards", metadata, _key("server_id"), _key("name_key", Text), _required("doc", Text))
actions = Table(
    "actions",
    metadata,
    _key("server_id"),
    _key("number", Integer),
    Column("interaction_id", BigInteger),
    _required("channel_id", BigInteger),
    _required("table_id", BigInteger),
    _required("user_id", BigInteger),
    _required("roller_id", BigInteger),
    _required("kind", Text),
    _required("secret", Boolean),
    _required("undoable", Boolean),
    _required("rolls", Integer),  # 0 for none, 1 for only minor ones, 2 for a main roll
    Column("undone_by", Integer),
    Column("replaced_by", Integer),
    Column("faces", Text),  # those that count towards the server's tally
    _required("doc", Text),
    UniqueConstraint("interaction_id", name="uq_actions_interaction"),
    Index("ix_actions_channel", "server_id", "channel_id", "number"),
)
touches = Table(
    "touches",
    metadata,
    _key("server_id"),
    _key("subject", Text),
    _key("number", Integer),
    _required("mode", Text),
    Index("ix_touches_number", "server_id", "number"),
    sqlite_with_rowid=False,
)
questions = Table(
    "questions",
    metadata,
    _key("server_id"),
    _key("question_id"),
    _required("user_id", BigInteger),
    _required("asked_at", BigInteger),
    _required("doc", Text),
)
meta = Table("meta", metadata, _key("key", Text), _required("value", Text))

PER_SERVER = [table for table in metadata.tables.values() if "server_id" in table.c]
