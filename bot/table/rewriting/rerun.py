"""A rerun plays one logged action again, from the state that a timeline has just before it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold
from bot.rules.catalog import RULEBOOK
from bot.rules.dice.roller import Roller
from bot.rules.engine.content import Consulted, Library
from bot.rules.engine.context import Resolution
from bot.rules.engine.events import NOBODY
from bot.rules.engine.play import NO_DICE, Referee, Step
from bot.rules.engine.situation import Clock, Combat, Fighter
from bot.rules.sheets.character import Character
from bot.store.repositories.characters import NewVersions
from bot.store.repositories.context import Context
from bot.store.repositories.log import Stored
from bot.table.changes import Changes, World, in_order
from bot.table.commands.logged import request_from
from bot.table.history.entry import Asked, Category, Entry, Snapshot
from bot.table.history.reading import LoggedAction, with_cast
from bot.table.history.recorder import PlayOptions
from bot.table.history.snapshots import only_mentioned, with_snapshots
from bot.table.permissions import Caller
from bot.table.rewriting.past import aged_by
from bot.table.rewriting.timeline import Timeline
from bot.table.unit_of_work import UnitOfWork
from bot.table.whereabouts import AsFirstFound


class CannotRepeat(Refusal):
    """The rules might allow the action, but a rewrite does not."""


@dataclass(frozen=True)
class Rerun:
    action: LoggedAction  # Its entry has the new events, but still has the old snapshots.
    written: World
    with_snapshots: Callable[[NewVersions], Entry]
    resolution: Resolution | None = None
    steps: Sequence[Step] = ()


class _ChangesThen(Changes):
    def __init__(self, timeline: Timeline, at: Stored[Entry]) -> None:
        self._timeline, self._at, self._number = timeline, at, at.entry.number
        channel = at.heading.channel_id
        here = Context(combat_here=timeline.combat(channel, self._number))
        super().__init__(timeline.past.uow.store, here, channel)

    def _read_characters(self, ids: Collection[int]) -> Iterable[Character]:
        return filter(None, self._timeline.characters(ids, self._at).values())

    def _read_combat(self, channel: int) -> Combat | None:
        return self._timeline.combat(channel, self._number)

    def _read_clock(self, table: int) -> Clock | None:
        return self._timeline.clock(table, self._number)

    def setting(self, key: str) -> Any:
        return self._timeline.setting(key, self._number)

    def named(self, name: str) -> list[Character]:
        """Only extras can clash here. Any other clash of names is refused at the rewrite's end."""
        here = self.seated(self._at.heading.channel_id)
        return [c for c in here if c.temporary and fold(c.name) == fold(name)]

    def seated(self, channel: int) -> list[Character]:
        return in_order(self._noted(self._timeline.seated(channel, self._at)))

    def count_seated(self, channel: int) -> int:
        return 0 if channel in self._at.entry.relied_on else len(self.seated(channel))

    def roster(self, channel: int) -> tuple[Fighter, ...]:
        heading, entry = self._at
        logged = entry.asked.roster if entry.asked and not heading.undone_by else None
        if logged is None or channel in self._timeline.unsettled_channels:
            return super().roster(channel)
        return logged


class _Then(UnitOfWork):
    """An action is played again with its first member, moment, settings and dice."""

    is_rerun = True

    def __init__(self, timeline: Timeline, at: Stored[Entry], dice: Roller) -> None:
        heading, entry = at
        present, self._asked = timeline.past.uow, entry.asked or Asked(request={})
        places = (heading.channel_id, heading.table_id)
        caller = Caller(present.caller.server, entry.user, places, manager=self._asked.by_gm)
        context = Context(
            table=heading.table_id,
            settings=self._asked.settings,
            clock=timeline.clock(heading.table_id, entry.number),
            last_action=entry.number - 1,
            library_stamp=self._asked.library_stamp,
        )
        super().__init__(present.store, caller, entry.at, present.chance, context)
        self.changes = _ChangesThen(timeline, at)
        self.whereabouts = AsFirstFound(present.store, self.changes, *places)
        self.whereabouts.found = self._asked.whereabouts
        self._dice = dice
        self._made = iter(sorted(id for id, was in entry.before.characters.items() if not was))
        self.resolution: Resolution | None = None
        self.steps: Sequence[Step] = ()

    def new_character_id(self) -> int:
        return next(self._made)

    def roller(self, entered: str) -> Roller:
        return self._dice

    def library(self, logged: Consulted | None = None) -> Library:
        return super().library(logged or self._asked.consulted)

    def play(
        self, referee: Referee, cast: Sequence[Character], steps: Sequence[Step], dice: Roller
    ) -> Resolution:
        self.resolution, self.steps = super().play(referee, cast, steps, dice), steps
        return self.resolution


def rerun(timeline: Timeline, at: Stored[Entry], dice: Roller) -> Rerun:
    """Put the logged request to the table again. It may now be refused."""
    entry, then = at.entry, _Then(timeline, at, dice)
    assert entry.asked
    options = PlayOptions(secret=entry.secret, continues=entry.continues)
    again = request_from(entry.asked.request).replace(options=options).apply(then).action
    asked = again.entry.asked
    assert asked
    for points, price in asked.price.items():
        if price > (paid := entry.asked.price.get(points, 0)):
            raise CannotRepeat(
                f"It would now cost {price} {points}, and {paid or 'none'} was paid."
            )
    if asked.across and not entry.asked.across:
        raise CannotRepeat("It would now have to cross the Gauntlet.")
    results = {name: getattr(again.entry, name) for name in _RESULTS}
    # Its message may still show an earlier action's buttons, and must be found to take them down.
    results["reminds_of"] = tuple(sorted({*entry.reminds_of, *again.entry.reminds_of}))
    consulted = {
        name: entry.asked.consulted.get(name, {}) | items for name, items in asked.consulted.items()
    }
    kept = entry.asked.replace(roster=asked.roster, consulted=entry.asked.consulted | consulted)
    dropped = tuple(sorted({*entry.cast, *entry.dropped} - again.after.keys()))
    action = replace(again, entry=entry.replace(**results, asked=kept, dropped=dropped))
    finish = partial(with_snapshots, then, action)
    return Rerun(action, then.changes.after, finish, then.resolution, then.steps)


_RESULTS = ("events", "unmet", "relied_on", "answers", "xp")


def rerun_steps(
    timeline: Timeline, at: Stored[Entry], dice: Roller, whose: Collection[int]
) -> Rerun:
    """Run these characters' part of an action from before format 3 again, from its start."""
    entry, past, then = at.entry, timeline.past, _Then(timeline, at, dice)
    assert entry.replay
    steps = connected(entry.replay.steps, whose)
    ids = {id for step in steps for id in step.characters}
    start = entry.before.characters | entry.replay.start
    cast = [*filter(None, past.at_versions({id: start[id] for id in ids}).values())]
    library = then.library(entry.replay.consulted)
    resolution = then.play(Referee(RULEBOOK, entry.replay.situation, library), cast, steps, dice)
    after = (
        past.at_versions({id: entry.after.characters[id] for id in entry.cast}) | resolution.cast
    )
    for id, character in resolution.cast.items() if entry.ruling else ():
        assert entry.ruling
        passages = past.passages(id, entry.ruling.origin, entry.number)
        after[id] = reduce(lambda each, passage: aged_by(passage, each), passages, character)
    others = [event for event in entry.events if event.who not in (ids or {NOBODY})]
    events = (*others, *resolution.events)
    return _keeping_the_rest(then, at, entry.replace(events=events), after)


def pass_again(timeline: Timeline, at: Stored[Entry]) -> Rerun:
    """Apply a setting, or a scene or an hour from before format 3, to whatever came before."""
    entry, then = at.entry, _Then(timeline, at, NO_DICE)
    after = {id: c and aged_by(at, c) for id, c in timeline.characters(entry.cast, at).items()}
    settings = {key: then.changes.setting(key) for key in entry.before.settings}
    return _keeping_the_rest(
        then, at, entry.replace(before=entry.before.replace(settings=settings)), after
    )


def began_so(timeline: Timeline, at: Stored[Entry]) -> bool:
    """Say whether an action has the same start as it first had, so it can come back unplayed."""
    entry = at.entry
    if entry.category is Category.ERASED:
        return False
    if entry.ruling:  # It starts from where the action that it overrode did.
        return True
    number, before = entry.number, entry.before
    return (
        timeline.characters(entry.cast, at) == timeline.past.at_versions(before.characters)
        and all(timeline.combat(channel, number) == was for channel, was in before.combats.items())
        and all(c in before.combats or timeline.combat(c, number) for c in entry.relied_on)
        and all(timeline.clock(table, number) == was for table, was in before.clocks.items())
    )


def as_logged(timeline: Timeline, at: Stored[Entry]) -> World:
    entry = at.entry
    cast = timeline.past.at_versions({id: entry.after.characters[id] for id in entry.cast})
    return World(cast) if entry.ruling else World(cast, entry.after.combats, entry.after.clocks)


def _keeping_the_rest(
    then: _Then, at: Stored[Entry], entry: Entry, after: dict[int, Character | None]
) -> Rerun:
    def finish(later: NewVersions) -> Entry:
        store = partial(then.store.characters.store, later=later)
        characters = entry.after.characters | store(filter(None, after.values()))
        mentioned = entry.mentioned | store(only_mentioned(then.changes, entry))
        return entry.replace(after=entry.after.replace(characters=characters), mentioned=mentioned)

    (named,) = with_cast(then, [at])
    rest = Snapshot() if entry.ruling else entry.after
    written = World(after, rest.combats, rest.clocks, rest.settings)
    return Rerun(
        replace(named, entry=entry, after=after), written, finish, then.resolution, then.steps
    )


def connected(steps: Sequence[Step], whose: Collection[int]) -> list[Step]:
    """Pick the steps that involve these characters, or anyone whom they fought with."""
    involved = set(whose)
    while more := {id for s in steps if s.characters & involved for id in s.characters} - involved:
        involved |= more
    return [step for step in steps if step.who in involved]
