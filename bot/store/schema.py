"""These are the SQL tables. Columns hold what is queried or constrained; `doc` holds the rest.

Every key begins with the server, so no id from one server can name a row of another.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()
LARGEST_NUMBER = 2**31 - 1  # No action or character can have a higher number.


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
    # The bot was removed at this Unix time. 0 means that erasure has begun.
    Column("left_at", BigInteger),
)
tables = Table(
    "play_tables",
    metadata,
    _key("server_id"),
    _key("table_id"),  # This is a channel or category, or 0 for the rest of the server.
    _required("settings", LargeBinary),
    _required("night", Integer),
    _required("session", Integer),
    Column("day", Integer, nullable=False, server_default="0"),
    Column("sessions", Integer, nullable=False, server_default="0"),
)
# Everyone who has acted in a server is here, so the host can find them without its log.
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
    _required("borrowed", Boolean),  # A GM has chosen someone else's character.
    Index("ix_actives_latest", "server_id", "table_id", "user_id", "chosen"),
)
# These characters exist now, and each points at its present version.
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
    _required("version", Integer),
    Column("short_key", Text),  # This is the short name, or else the name's first word.
    Column("deed_key", Text),
    Column("waiting_since", Integer),  # This is its oldest action that waits for a GM's approval.
    # A player may take a hidden NPC's name, since a refusal would give the NPC away.
    UniqueConstraint("server_id", "name_key", "npc", name="uq_characters_name_and_kind"),
    Index("ix_characters_waiting", "server_id", "waiting_since"),
    Index("ix_characters_short", "server_id", "short_key"),
    Index("ix_characters_deed", "server_id", "deed_key"),
    Index("ix_characters_combat", "server_id", "combat_channel"),
)
# A version holds the parts of a character that play changes. Its profile holds the rest.
versions = Table(
    "versions",
    metadata,
    _key("server_id"),
    _key("version", Integer),
    _required("character_id", Integer),
    _required("profile_id", Integer),
    _required("doc", LargeBinary),
    sqlite_with_rowid=False,
)

profiles = Table(
    "profiles",
    metadata,
    _key("server_id"),
    _key("profile_id", Integer),  # This is the number of the first version that had it.
    _required("character_id", Integer),
    _required("name", Text),
    _required("owner_id", BigInteger),
    _required("npc", Boolean),
    _required("since", Integer),  # This action made the profile.
    _required("doc", LargeBinary),
    Index("ix_profiles_character", "server_id", "character_id"),
    Index("ix_profiles_owner", "server_id", "owner_id"),
)

combats = Table(
    "combats", metadata, _key("server_id"), _key("channel_id"), _required("doc", LargeBinary)
)
content = Table(
    "content",
    metadata,
    _key("server_id"),
    _key("kind", Text),
    _key("name_key", Text),
    _required("doc", LargeBinary),
)
# Each change to content that sheets copy has a stamp. These are the items that it replaced.
replaced_content = Table(
    "replaced_content",
    metadata,
    _key("server_id"),
    _key("stamp", Integer),
    _key("kind", Text),
    _key("name_key", Text),
    _required("doc", LargeBinary),  # This has no fields if there was no such item.
)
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
    # This is 0 for no roll, 1 for only minor ones, and 2 for a main roll.
    _required("rolls", Integer),
    Column("undone_by", Integer),
    Column("replaced_by", Integer),
    Column("faces", Text),  # These faces count towards the server's tally.
    _required("doc", LargeBinary),
    UniqueConstraint("interaction_id", name="uq_actions_interaction"),
    Index("ix_actions_channel", "server_id", "channel_id", "number"),
)
# This index says which actions involved each character, combat, setting or member, and where.
touches = Table(
    "touches",
    metadata,
    _key("server_id"),
    _key("subject", Text),
    _key("number", Integer),
    _required("mode", Text),
    _required("channel_id", BigInteger),
    Index("ix_touches_channel", "server_id", "subject", "channel_id", "number"),
    sqlite_with_rowid=False,
)
questions = Table(
    "questions",
    metadata,
    _key("server_id"),
    _key("question_id"),
    _required("user_id", BigInteger),
    _required("asked_at", BigInteger),
    _required("doc", LargeBinary),
)
# An erasure takes many short transactions, so a restart must know what is left of it.
erasures = Table(
    "erasures", metadata, _key("server_id"), _key("user_id"), _required("doc", LargeBinary)
)

# Each row names the Discord message that shows an action, so that it can be kept up to date.
messages = Table(
    "messages",
    metadata,
    _key("server_id"),
    _key("number", Integer),
    _required("message_id", BigInteger),
    _required("plain", Boolean),
    sqlite_with_rowid=False,
)
boards = Table(
    "boards",
    metadata,
    _key("server_id"),
    _key("channel_id"),
    _required("table_id", BigInteger),
    _required("combat", Integer),
    _required("number", Integer),  # The board was posted with this action, or with none if it is 0.
    _required("message_id", BigInteger),
    _required("plain", Boolean),
)

meta = Table("meta", metadata, _key("key", Text), _required("value", Text))

PER_SERVER = [table for table in metadata.tables.values() if "server_id" in table.c]
