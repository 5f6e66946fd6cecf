"""Entries are read from the log with the names and sheets that they point at."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.sheets.character import Character
from bot.store.pacing import paced
from bot.store.repositories.characters import Identity
from bot.store.repositories.log import Log, Mode, Stored
from bot.table.history.entry import Entry, action_subject
from bot.table.unit_of_work import UnitOfWork

_SHEETS_AT_A_TIME = 80
_ACTIONS_AT_A_TIME = 100
_VERSIONS_AT_A_TIME = 20
MOST_LISTED = 15


@dataclass(frozen=True)
class LoggedAction:
    """A logged action includes its hidden parts. `visibility` picks what one reader may see."""

    entry: Entry
    channel: int
    cast: Mapping[int, Identity]
    # `before` and `after` are filled only when the action is read with its sheets.
    before: Mapping[int, Character | None] = field(default_factory=dict)
    after: Mapping[int, Character | None] = field(default_factory=dict)
    undone_by: int | None = None
    replaced_by: int | None = None
    rolled_for: Character | None = None  # A roll that reads no sheet is still this character's.


class Listing(NamedTuple):
    """A listing holds the first few of some actions, and the numbers of the rest."""

    shown: Sequence[LoggedAction] = ()
    rest: Sequence[int] = ()
    secrets: Mapping[int, int] = {}  # This gives the roller of each secret among the rest.

    @classmethod
    def of(cls, actions: Sequence[LoggedAction]) -> "Listing":
        rest = [each.entry for each in actions[MOST_LISTED:]]
        secrets = {entry.number: entry.roller for entry in rest if entry.secret}
        return cls(actions[:MOST_LISTED], [entry.number for entry in rest], secrets)

    @classmethod
    def read(cls, uow: UnitOfWork, numbers: Sequence[int]) -> "Listing":
        log, rest = log_of(uow), numbers[MOST_LISTED:]
        shown = with_cast(uow, log.numbered(numbers[:MOST_LISTED]))
        return cls(shown, rest, log.secrets_among(rest))


@dataclass(frozen=True)
class Reach:
    """A ruling touched these other actions. Each list has the oldest first."""

    taken: Sequence[LoggedAction] = ()
    restored: Sequence[LoggedAction] = ()
    changed: Sequence[LoggedAction] = ()
    overridden: Sequence[LoggedAction] = ()
    # These players must be told about each action.
    players: Mapping[int, Collection[int]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[LoggedAction]:
        return iter((*self.taken, *self.restored, *self.changed, *self.overridden))

    def listings(self, keep: Callable[[LoggedAction], bool] = lambda _: True) -> list[Listing]:
        # A changed secret is never listed, because that would give something of it away.
        changed = [each for each in self.changed if not each.entry.secret]
        return [Listing.of([*filter(keep, each)]) for each in (self.taken, self.restored, changed)]


def log_of(uow: UnitOfWork) -> Log[Entry]:
    return uow.store.log_of(Entry)


def origin_of(entry: Entry) -> int:
    return entry.ruling.origin if entry.ruling else entry.number


def overrides_of(uow: UnitOfWork, origin: int) -> list[Stored[Entry]]:
    """List an action's overrides that still stand, oldest first."""
    log = log_of(uow)
    return log.numbered(log.touching_after(action_subject(origin), [Mode.READ], origin))


def with_cast(uow: UnitOfWork, stored: Sequence[Stored[Entry]]) -> list[LoggedAction]:
    """Add who was in each action, but not their sheets, which is enough for a list."""
    wanted = {version for each in stored for version in each.entry.naming_versions.values()}
    known = uow.store.characters.identities_at(wanted)
    return [
        LoggedAction(
            entry,
            heading.channel_id,
            _cast_of(entry, known),
            undone_by=heading.undone_by,
            replaced_by=heading.replaced_by,
        )
        for heading, entry in stored
    ]


def each_with_cast(uow: UnitOfWork, numbers: Sequence[int]) -> Iterator[LoggedAction]:
    """Yield these actions a few at a time, resting as it goes. `numbers` must be rising."""
    for start in range(0, len(numbers), _ACTIONS_AT_A_TIME):
        some = [*log_of(uow).each_of(numbers[start : start + _ACTIONS_AT_A_TIME])]
        yield from paced(with_cast(uow, some))


def each_version(uow: UnitOfWork, versions: Iterable[int]) -> Iterator[Character]:
    """Yield the characters at these versions, resting as it goes."""
    wanted = [*versions]
    for start in paced(range(0, len(wanted), _VERSIONS_AT_A_TIME)):
        some = wanted[start : start + _VERSIONS_AT_A_TIME]
        yield from uow.store.characters.at_versions(some).values()


def _cast_of(entry: Entry, known: Mapping[int, Identity]) -> dict[int, Identity]:
    """Find who was in an action, but skip erased characters, whose versions may be reused."""
    named = ((id, known.get(version)) for id, version in entry.naming_versions.items())
    return {id: identity for id, identity in named if identity and identity.id == id}


def with_sheets(uow: UnitOfWork, stored: Sequence[Stored[Entry]]) -> list[LoggedAction]:
    snapshots = [side.characters for _, entry in stored for side in (entry.before, entry.after)]
    sheets = iter(characters_in(uow, snapshots))
    return [
        dataclasses.replace(action, before=next(sheets), after=next(sheets))
        for action in with_cast(uow, stored)
    ]


def characters_in(
    uow: UnitOfWork, snapshots: Sequence[Mapping[int, int | None]]
) -> list[dict[int, Character | None]]:
    """Return each snapshot with characters in place of their versions."""
    wanted = {version for each in snapshots for version in each.values() if version}
    known = uow.store.characters.at_versions(wanted)
    return [
        # A version is missing only while its erasure is under way.
        {id: known.get(v or 0) for id, v in each.items() if not v or v in known}
        for each in snapshots
    ]


def each_with_sheets(uow: UnitOfWork, stored: Iterable[Stored[Entry]]) -> Iterator[LoggedAction]:
    """Yield actions with their sheets, keeping only a few sheets in memory at a time."""
    batch: list[Stored[Entry]] = []
    size = 0
    for each in stored:
        batch.append(each)
        size += 1 + len(each.entry.after.characters)
        if size >= _SHEETS_AT_A_TIME:
            yield from paced(with_sheets(uow, batch))
            uow.store.characters.forget_versions()
            batch, size = [], 0
    yield from paced(with_sheets(uow, batch))
