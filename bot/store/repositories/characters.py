"""The store keeps each character as it is now, and every version that it has had."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, and_, bindparam, func, or_, select, true

from bot.rules.base.text import fold
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.short_names import ShortNames, short_name_of, short_names_of
from bot.store import codec
from bot.store.repositories.rows import Record, Repository, Rows
from bot.store.repositories.scenes import is_added_to
from bot.store.schema import characters, profiles, versions

_IN_THE_PROFILE = ("name", "owner", "npc", "temporary")
_BATCH = 500
_RECENT = 256
_KNOWN = 8  # This many versions of a character are compared before a new one is stored.

VERSION_COLUMNS = (
    *versions.c["version", "character_id", "profile_id"],
    *profiles.c["name", "owner_id", "npc"],
    profiles.c.doc.label("profile"),
    versions.c.doc.label("state"),
)
IS_PRESENT_VERSION = and_(
    versions.c.server_id == characters.c.server_id, versions.c.version == characters.c.version
)
IS_ITS_PROFILE = and_(
    profiles.c.server_id == versions.c.server_id, profiles.c.profile_id == versions.c.profile_id
)
_PRESENT = select(*VERSION_COLUMNS).select_from(
    characters.join(versions, IS_PRESENT_VERSION).join(profiles, IS_ITS_PROFILE)
)
_PRESENT_HERE = _PRESENT.where(characters.c.server_id == bindparam("server"))
_PRESENT_AMONG = _PRESENT_HERE.where(
    characters.c.character_id.in_(bindparam("value", expanding=True))
)


@cache
def _present_by(column: str) -> Executable:
    return _PRESENT_HERE.where(characters.c[column] == bindparam("value"))


class NameTaken(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


class Version(NamedTuple):
    id: int
    profile: int
    character: Character
    packed_profile: bytes


class Identity(NamedTuple):
    """An identity says who a character is, without its sheet."""

    id: int
    name: str
    owner: int
    npc: bool


def version_in(row: Record) -> Version:
    """The row begins with `VERSION_COLUMNS`."""
    version, id, profile_id, name, owner, npc, profile, state, *_ = row
    character = _loaded(Identity(id, name, owner, npc), profile, state)
    return Version(version, profile_id, character, profile)


@lru_cache(maxsize=_RECENT)
def _loaded(who: Identity, packed_profile: bytes, packed_state: bytes) -> Character:
    """Decode a character. This is cached, since each action in a fight reads every fighter."""
    profile, state = codec.unpack(packed_profile), codec.unpack(packed_state)
    fields = who._asdict() | profile | state | {"sheet": profile["sheet"] | state["sheet"]}
    return codec.from_json(Character, fields)


def _profile_of(character: Character) -> codec.Json:
    """The profile is what rarely changes, so many versions share one."""
    sheet = character.sheet
    lasting = codec.as_json(sheet, exclude={*sheet.changing_fields()})
    temporary = {"temporary": True} if character.temporary else {}
    return temporary | {"sheet": {"system": sheet.system, **lasting}}


def _state_of(character: Character) -> codec.Json:
    """The state is what play changes."""
    sheet = character.sheet
    changing = codec.as_json(sheet, include={*sheet.changing_fields()})
    return codec.as_json(character, exclude={"id", "sheet", *_IN_THE_PROFILE}) | {"sheet": changing}


def _same(one: Character, other: Character) -> bool:
    return one is other or one == other


@cache
def _profile_getter(kind: type[Sheet]) -> Callable[[Character], object]:
    lasting = (f"sheet.{name}" for name in kind.model_fields.keys() - kind.changing_fields())
    return attrgetter(*_IN_THE_PROFILE, *lasting)


def _same_profile(one: Character, other: Character) -> bool:
    profile = _profile_getter(type(one.sheet))
    return type(one.sheet) is type(other.sheet) and profile(one) == profile(other)


@dataclass
class NewVersions:
    """These rows have their numbers but are not written yet."""

    profiles: list[dict[str, Any]] = field(default_factory=list)
    versions: list[dict[str, Any]] = field(default_factory=list)


class Characters(Repository):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self.last_version = 0
        self.action = 0  # This is the number of the action under way.
        # This transaction has read or written these versions.
        self._known: dict[int, list[Version]] = {}

    def note(self, version: Version) -> Character:
        known = self._known.setdefault(version.character.id, [])
        known[:] = [*(each for each in known if each.id != version.id), version][-_KNOWN:]
        return version.character

    # These methods read characters as they are now.

    def _present(self, query: Executable, value: object) -> list[Character]:
        rows = self._rows.connection.execute(query, {"server": self._rows.server, "value": value})
        return [self.note(version_in(row)) for row in rows.all()]

    def _where(self, column: str, value: int | str) -> list[Character]:
        return self._present(_present_by(column), value)

    def with_ids(self, ids: Collection[int]) -> list[Character]:
        return self._present(_PRESENT_AMONG, [*ids])

    def named(self, name: str) -> list[Character]:
        """List the player's character and the NPC, in that order, that have this name."""
        return sorted(self._where("name_key", fold(name)), key=lambda each: each.npc)

    def answering_to(self, name: str) -> list[Character]:
        """List those whose short name, first word or deed name this is."""
        found = (c for key in ("short_key", "deed_key") for c in self._where(key, fold(name)))
        return sorted({each.id: each for each in found}.values(), key=lambda each: each.name)

    def seated_in(self, channel: int) -> list[Character]:
        return self._where("combat_channel", channel)

    def owned_by(self, owner: int) -> list[Character]:
        return self._where("owner_id", owner)

    def waiting_longest(self, limit: int) -> list[Character]:
        """List the characters that have something for a GM to approve."""
        since = characters.c.waiting_since
        query = _PRESENT.where(self._rows.of(characters), since > 0).order_by(since).limit(limit)
        return [self.note(version_in(row)) for row in self._fetch(query)]

    def page(self, user: int, *, met_in: int | None, skip: int, limit: int) -> list[Character]:
        order = (characters.c.npc, characters.c.owner_id != user, characters.c.name_key)
        query = _PRESENT.where(self._rows.of(characters), _met(met_in)).order_by(*order)
        return [version_in(row).character for row in self._fetch(query.offset(skip).limit(limit))]

    def search(
        self,
        containing: str = "",
        *,
        owner: int | None = None,
        met_in: int | None = None,
        limit: int,
    ) -> list[Identity]:
        names = characters.c["name_key", "short_key"]
        query = select(*characters.c["character_id", "name", "owner_id", "npc"]).where(
            self._rows.of(characters),
            or_(*(each.contains(containing, autoescape=True) for each in names)),
            true() if owner is None else characters.c.owner_id == owner,
            _met(met_in),
        )
        exact_first = characters.c.name_key != containing
        short_next = func.coalesce(characters.c.short_key, characters.c.name_key) != containing
        order = (exact_first, short_next, characters.c.npc, characters.c.name_key)
        return [Identity(*row) for row in self._fetch(query.order_by(*order).limit(limit))]

    def _count(self, condition: ColumnElement[bool]) -> int:
        query = select(func.count()).where(self._rows.of(characters), condition)
        return self._rows.connection.scalar(query) or 0

    def count_owned(self, owner: int) -> int:
        return self._count(characters.c.owner_id == owner)

    def count_seated(self, channel: int) -> int:
        return self._count(characters.c.combat_channel == channel)

    def everyone(self) -> Iterator[Character]:
        """Yield every character in the server, without holding them all in memory."""
        query = _PRESENT.where(self._rows.of(characters)).order_by(characters.c.character_id)
        return (version_in(row).character for row in self._stream(query))

    # These methods read stored versions.

    def at_versions(self, ids: Collection[int]) -> dict[int, Character]:
        return {id: self.note(version) for id, version in self.versions(ids).items()}

    def versions(self, ids: Collection[int]) -> dict[int, Version]:
        return {row.version: version_in(row) for row in self._version_rows(VERSION_COLUMNS, ids)}

    def identities_at(self, ids: Collection[int]) -> dict[int, Identity]:
        columns = (versions.c.version, *profiles.c["character_id", "name", "owner_id", "npc"])
        return {row.version: Identity(*row[1:]) for row in self._version_rows(columns, ids)}

    def _version_rows(
        self, columns: Sequence[ColumnElement[Any]], ids: Collection[int]
    ) -> Iterator[Record]:
        query = select(*columns).join_from(versions, profiles, IS_ITS_PROFILE)
        wanted = sorted(ids)
        for start in range(0, len(wanted), _BATCH):
            batch = versions.c.version.in_(wanted[start : start + _BATCH])
            yield from self._fetch(query.where(self._rows.of(versions), batch))

    def present_version(self, id: int) -> int:
        row = self._rows.one(characters, character_id=id)
        return row.version if row else 0

    def forget_versions(self) -> None:
        """Let go of what a long read has loaded."""
        self._known.clear()

    # These methods save characters.

    def store(self, cast: Iterable[Character], later: NewVersions | None = None) -> dict[int, int]:
        """Give each character's version, by its id. New ones are written, or added to `later`."""
        stored, new = {}, later or NewVersions()
        for character in cast:
            known = self._known.get(character.id, [])[::-1]
            version = next((each for each in known if _same(each.character, character)), None)
            if not version:
                version = self._new_version(character, known, new)
            stored[character.id] = version.id
        if not later:
            self.write(new)
        return stored

    def _new_version(self, character: Character, known: list[Version], new: NewVersions) -> Version:
        id = self.last_version = self.last_version + 1
        if alike := next(
            (each for each in known if _same_profile(each.character, character)), None
        ):
            version = alike._replace(id=id, character=character)
        else:
            version = Version(id, id, character, codec.pack(_profile_of(character)))
        self.note(version)
        profile, state = version.packed_profile, codec.pack(_state_of(character))
        who = Identity(character.id, character.name, character.owner, character.npc)
        # This fails if the version could not be loaded again, so that it is never saved.
        _loaded(who, profile, state)
        keys = {"character_id": character.id, "profile_id": version.profile}
        new.versions.append(keys | {"version": id, "doc": state})
        if not alike:
            new.profiles.append(
                keys | _identity(character) | {"since": self.action, "doc": profile}
            )
        return version

    def write(self, new: NewVersions) -> None:
        self._rows.insert(profiles, *new.profiles)
        self._rows.insert(versions, *new.versions)
        self.last_version = max([self.last_version, *(row["version"] for row in new.versions[-1:])])

    def save(
        self, before: Mapping[int, Character | None], after: Mapping[int, Character | None]
    ) -> None:
        """Save `after` as the present state, or raise `NameTaken` if a name is in use."""
        stored = self.store(filter(None, after.values()))
        changed, arriving = [], []
        for id, new in after.items():
            old = before[id]
            if (
                old
                and new
                and _identity(old) == _identity(new)
                and short_name_of(old) == short_name_of(new)
            ):
                if not _same(new, old):
                    changed.append(_pointer(new, stored[id]))
                continue
            # Removing rows before adding any lets an undo hand a name from one to another.
            if old:
                self._rows.delete(characters, character_id=id)
            if new:
                arriving.append(new)
            elif old and not old.temporary:
                self._note_last_owner(old)
        self._rows.update(characters, ("character_id",), *changed)
        for new in arriving:
            if self._rows.one(characters, name_key=fold(new.name), npc=new.npc):
                raise NameTaken(new.name)
            row = _pointer(new, stored[new.id]) | _identity(new) | _keys(new)
            self._rows.insert(characters, row)

    def _note_last_owner(self, deleted: Character) -> None:
        """Make sure that a deleted character's newest profile names its last owner."""
        newest = max(self._rows.all(profiles, character_id=deleted.id), key=lambda r: r.profile_id)
        if newest.owner_id != deleted.owner:
            known = self._known.pop(deleted.id)
            self.store([deleted])
            self._known[deleted.id] = known

    # These methods erase a member's characters.

    def last_owned_by(self, owner: int) -> set[int]:
        """Find the characters that the member owns now, or owned when they were deleted."""
        here = self._rows.of(profiles)
        newest = (
            select(func.max(profiles.c.profile_id)).where(here).group_by(profiles.c.character_id)
        )
        living = select(characters.c.character_id).where(self._rows.of(characters))
        deleted = select(profiles.c.character_id).where(
            here,
            profiles.c.owner_id == owner,
            profiles.c.profile_id.in_(newest),
            profiles.c.character_id.not_in(living),
        )
        owned = living.where(characters.c.owner_id == owner)
        return {id for query in (owned, deleted) for (id,) in self._fetch(query)}

    def names_of(self, ids: Collection[int]) -> dict[str, int]:
        """Map every name that these characters have had to the first action that used it.

        Short names and deed names count. A first word does not, as it may be any common word.
        """
        query = select(*profiles.c["name", "since", "doc"]).where(
            self._rows.of(profiles), profiles.c.character_id.in_(ids)
        )
        names: dict[str, int] = {}
        for row in self._fetch(query):
            short = codec.unpack(row.doc)["sheet"].get("short_name", "")
            for name in filter(None, (row.name, short, ShortNames.of(row.name, short).deed)):
                names[name] = min(row.since, names.get(name, row.since))
        return names

    def erase(self, ids: Collection[int], owner: int) -> None:
        """Delete these characters and their profiles, and take the member's id off the rest."""
        for table in (characters, profiles):
            theirs = table.delete().where(self._rows.of(table), table.c.character_id.in_(ids))
            self._rows.connection.execute(theirs)
        given = profiles.update().where(self._rows.of(profiles), profiles.c.owner_id == owner)
        self._rows.connection.execute(given.values(owner_id=0))

    def erase_versions(self, ids: Collection[int], between: tuple[int, int]) -> None:
        theirs = (versions.c.character_id.in_(ids), versions.c.version.between(*between))
        self._rows.connection.execute(versions.delete().where(self._rows.of(versions), *theirs))


def _met(channel: int | None) -> ColumnElement[bool]:
    """Match the characters that a channel has met. A GM passes None, which matches them all."""
    if channel is None:
        return true()
    return or_(~characters.c.npc, characters.c.combat_channel == channel, is_added_to(channel))


def _identity(character: Character) -> dict[str, Any]:
    return {"name": character.name, "owner_id": character.owner, "npc": character.npc}


def _keys(character: Character) -> dict[str, str | None]:
    names = short_names_of(character)
    return {
        "name_key": fold(character.name),
        "short_key": names.chosen or names.first or None,
        "deed_key": names.deed or None,
    }


def _pointer(character: Character, version: int) -> dict[str, Any]:
    channel = character.seat.channel if character.seat else None
    return {
        "character_id": character.id,
        "combat_channel": channel,
        "waiting_since": min(character.approval.waiting, default=None),
        "version": version,
    }
