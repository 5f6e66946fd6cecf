"""A rewrite works out how the table would be if one action had gone otherwise.

It walks forward through the log, but only to the actions that rest on something that now differs.
Nothing is written: the result holds rows that `overruling.py` can save quickly.
"""

from bisect import bisect, insort
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, count
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.dice.roller import Roller
from bot.rules.engine.events import Event, lead_of
from bot.store.pacing import paced
from bot.store.repositories.characters import NewVersions
from bot.store.repositories.log import Revision, Stored
from bot.table.changes import World
from bot.table.history.entry import (
    Category,
    Entry,
    character_subject,
    combat_subject,
    setting_subject,
)
from bot.table.history.kept_dice import KeptDice, RollChange
from bot.table.history.reading import LoggedAction, log_of
from bot.table.rewriting.dependents import MAX_AT_ONCE, CannotRewind, gap_at, too_many
from bot.table.rewriting.past import Past
from bot.table.rewriting.rerun import (
    CannotRepeat,
    Rerun,
    as_logged,
    began_so,
    pass_again,
    rerun,
    rerun_steps,
)
from bot.table.rewriting.timeline import Timeline
from bot.table.unit_of_work import UnitOfWork

_AT_A_TIME = 40
_MOST_IN_FULL = 40  # A preview has room for fewer differences than this.
_FROM_BEFORE = "It is from an earlier release, so cannot be played again."

Search = tuple[Callable[[Any, int, int], list[int]], object]
"""A search pairs a query of the log with the subject, channel or table that it is given."""


NewDice = dict[int, list[tuple[int, int]]]
"""Each action maps to the sides and face of each die that a rewrite rolled for the first time."""


class NewOverride(NamedTuple):
    action: int
    change: RollChange
    faces: str  # These are as the GM typed them.


class Difference(NamedTuple):
    was: Sequence[Event]
    now: LoggedAction
    players: set[int]  # These are the members whose characters' part of it differs.

    @property
    def number(self) -> int:
        return self.now.entry.number


def players_in(action: LoggedAction, events: Iterable[Event]) -> set[int]:
    """Find the players whose characters these events are about. A secret has only its keeper."""
    if action.entry.secret:
        return set()
    about = (action.cast.get(event.who or action.entry.filed_under) for event in events)
    return {each.owner for each in about if each and not each.npc}


def _difference(was: Sequence[Event], now: LoggedAction, *, in_full: bool) -> Difference:
    """Keep only what will be shown. A large heap makes Python's collector stall every server."""
    events = now.entry.events
    players = players_in(now, (e for e in (*was, *events) if (e in was) != (e in events)))
    if not in_full:
        was, events = (), tuple(filter(None, [lead_of(events)]))
    return Difference(
        was, replace(now, entry=_bare(now.entry, events), before={}, after={}), players
    )


def _bare(entry: Entry, events: Sequence[Event] = ()) -> Entry:
    return entry.replace(events=events, asked=None, dice=None)


@dataclass
class Rewrite:
    now: World = field(default_factory=World)  # This holds all that would differ from the present.
    taken: list[Stored[Entry]] = field(default_factory=list)
    # This says why each action goes that the GM did not ask to take back.
    refused: dict[int, str] = field(default_factory=dict)
    restored: list[Stored[Entry]] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)  # These were to come back, but cannot.
    changed: list[Difference] = field(default_factory=list)
    overridden: list[Difference] = field(default_factory=list)  # Their own dice were changed.
    redone: dict[int, Rerun] = field(default_factory=dict)  # This has those in full, by number.
    unchanged: list[Stored[Entry]] = field(default_factory=list)
    new_dice: NewDice = field(default_factory=dict)
    revisions: list[Revision] = field(default_factory=list)
    versions: NewVersions = field(default_factory=NewVersions)

    def moved_besides(self, about: int) -> set[int]:
        """List what goes or comes back, apart from the action asked about and its own presses."""
        moved = (each.entry for each in (*self.taken, *self.restored) if not each.entry.ruling)
        return {*self.refused, *(e.number for e in moved if about not in (e.number, e.continues))}


class Rewriter:
    def __init__(
        self,
        uow: UnitOfWork,
        *,
        going: Collection[int] = (),
        coming: Collection[int] = (),
        override: NewOverride | None = None,
        reversing: int = 0,
        dice: NewDice,
    ) -> None:
        """`reversing` is a ruling that is being undone, and `dice` are those of a preview."""
        self._uow, self._log, self._timeline = uow, log_of(uow), Timeline(Past(uow))
        self._going, self._coming = set(going), set(coming)
        self._override, self._reversing, self._previewed = override, reversing, dice
        self._rewrite = Rewrite(self._timeline.differing)
        self._found: dict[Search, deque[int] | None] = {}
        self._redone = {override.action} if override else set()
        for _, entry in self._log.each_of(sorted(self._going | self._coming)):
            if entry.ruling and entry.only_rules:
                self._redone.add(entry.ruling.of)
        self._due = sorted(self._going | self._coming | self._redone)

    def work_out(self) -> Rewrite:
        for visits, number in enumerate(paced(self._numbers())):
            if visits > MAX_AT_ONCE + len(self._redone):
                raise too_many()
            self._visit(self._timeline.past.entry(number))
        return self._rewrite

    # These methods pick the actions to visit.

    def _numbers(self) -> Iterator[int]:
        number = 0
        while True:
            found = (self._next_in(search, number) for search in self._searches())
            due = self._due[bisect(self._due, number) :][:_AT_A_TIME]
            if not (ahead := sorted({*due, *chain(*found)})[:_AT_A_TIME]):
                return
            self._timeline.past.read_ahead(ahead)
            yield (number := ahead[0])

    def _searches(self) -> Iterator[Search]:
        differing, channels = self._timeline.differing, self._timeline.unsettled_channels
        subjects = (
            *map(character_subject, differing.characters),
            *map(combat_subject, channels),
            *map(setting_subject, differing.settings),
        )
        yield from ((self._log.resting_on, subject) for subject in subjects)
        watched = channels | self._timeline.crossed_channels
        yield from ((self._log.in_channel_after, channel) for channel in watched)
        yield from ((self._log.at_table_after, table) for table in differing.clocks)

    def _next_in(self, search: Search, after: int) -> Iterable[int]:
        numbers = self._found.setdefault(search, deque())
        while numbers and numbers[0] <= after:
            numbers.popleft()
        if numbers is not None and not numbers:
            query, about = search
            numbers = self._found[search] = deque(query(about, after, _AT_A_TIME)) or None
        return numbers or ()

    # These methods decide what becomes of each action.

    def _visit(self, stored: Stored[Entry]) -> None:
        heading, entry = stored
        coming = entry.number in self._coming
        if heading.undone_by and not coming:
            return
        if entry.number in self._going:
            self._take(stored)
            return
        try:
            again = self._again(stored, coming=coming)
        except Refusal as refusal:
            if entry.category is Category.ERASED:
                raise CannotRewind(gap_at(entry.number)) from None
            if self._new_changes(entry):  # The GM's own figures were refused.
                raise
            if coming:
                self._rewrite.lost.append(entry.number)
            else:
                # The rest of a refusal is advice on what to do instead.
                cause, more, _ = refusal.message.partition(". ")
                why = self._uow.with_names(cause + more.strip())
                own = isinstance(refusal, CannotRepeat)
                self._rewrite.refused[entry.number] = why if own else f"It is now refused: {why}"
                self._take(stored)
            return
        if coming:
            self._rewrite.restored.append(stored)
        if again:
            self._keep(stored, again, coming=coming)
        elif coming and not entry.only_rules:
            self._timeline.advance(stored, as_logged(self._timeline, stored))

    def _take(self, stored: Stored[Entry]) -> None:
        self._rewrite.taken.append(stored)
        self._going.add(stored.entry.number)
        self._timeline.advance(stored, World())
        for override in self._standing_overrides(stored.entry) - self._going - {self._uow.number}:
            self._going.add(override)
            insort(self._due, override)

    def _again(self, stored: Stored[Entry], *, coming: bool) -> Rerun | None:
        """Play an action again, or give None if it stands exactly as it was logged."""
        timeline, entry = self._timeline, stored.entry
        if entry.ruling and coming and not self._stands(entry.ruling.of):
            raise Refusal("What it overrode is gone.")
        if entry.only_rules:
            return None
        if entry.asked:
            return self._with_its_dice(stored, partial(rerun, timeline, stored))
        if entry.category in (Category.SETTING, Category.PASSAGE):
            return pass_again(timeline, stored) if coming or timeline.reaches(stored) else None
        if not began_so(timeline, stored) if coming else timeline.reaches(stored):
            raise CannotRepeat(_FROM_BEFORE)
        if entry.number not in self._redone:
            return None
        changes = [*(entry.dice.changes if entry.dice else ()), *self._new_changes(entry)]
        whose = {change.who for change in changes}
        return self._with_its_dice(stored, partial(rerun_steps, timeline, stored, whose=whose))

    def _with_its_dice(self, stored: Stored[Entry], play: Callable[[Roller], Rerun]) -> Rerun:
        entry, new = stored.entry, self._new_changes(stored.entry)
        kept = entry.dice or KeptDice.of(entry.events)
        kept, standing = (
            kept.replace(changes=(*kept.changes, *new)),
            self._standing_overrides(entry),
        )
        typed = self._override.faces if new and self._override else ""
        spare = entry.asked.spare_faces if entry.asked else ""
        roller = kept.roller(partial(self._new_die, entry.number, count()), standing, spare, typed)
        again = play(roller)
        if typed:
            last = kept.changes[-1].replace(spare_faces=" ".join(roller.spare))
            kept = kept.replace(changes=(*kept.changes[:-1], last))
        events = again.action.entry.events
        if not (entry.dice or new or events != entry.events):
            return again
        kept = kept.with_faces_of(events, standing)
        return replace(
            again, with_snapshots=lambda later: again.with_snapshots(later).replace(dice=kept)
        )

    def _new_die(self, number: int, positions: Iterator[int], sides: int) -> int:
        """A die that the preview rolled keeps its face, so that Confirm does what was shown."""
        earlier = self._previewed.get(number, [])[next(positions) :][:1]
        face = earlier[0][1] if earlier and earlier[0][0] == sides else self._uow.chance(sides)
        self._rewrite.new_dice.setdefault(number, []).append((sides, face))
        return face

    def _new_changes(self, entry: Entry) -> list[RollChange]:
        override = self._override
        return [override.change] if override and override.action == entry.number else []

    def _standing_overrides(self, entry: Entry) -> set[int]:
        earlier = {change.by for change in entry.dice.changes if change.by} if entry.dice else set()
        return {*filter(self._stands, earlier), *(each.by for each in self._new_changes(entry))}

    def _stands(self, number: int) -> bool:
        if number in self._going or number in self._coming:
            return number not in self._going and number not in self._rewrite.lost
        heading = self._log.heading(number)
        return bool(heading and not heading.undone_by)

    def _keep(self, stored: Stored[Entry], again: Rerun, *, coming: bool) -> None:
        heading, was = stored
        rewrite, now = self._rewrite, again.with_snapshots(self._rewrite.versions)
        differs = now.events != was.events
        if was.number in self._redone and not coming:
            rewrite.overridden.append(_difference(was.events, again.action, in_full=True))
            rewrite.redone[was.number] = again
        elif differs and not coming:
            in_full = len(rewrite.changed) < _MOST_IN_FULL
            rewrite.changed.append(_difference(was.events, again.action, in_full=in_full))
        elif not coming:
            rewrite.unchanged.append(Stored(heading, _bare(was)))
        if differs:
            marks = [number for number in was.changed_by if number != self._reversing]
            set_back = len(marks) < len(was.changed_by)
            now = now.replace(changed_by=(*marks, *([] if set_back else [self._uow.number])))
        if now != was:
            heading = heading._replace(rolls=now.weight_of_rolls)
            rewrite.revisions.append(Revision.of(heading, now, was.touches, now.touches))
        self._timeline.advance(stored, again.written)
