"""The stored history can tell how things stood just before any action."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.rules.catalog import RULEBOOK
from bot.rules.engine.play import NO_DICE, Referee
from bot.rules.engine.situation import Clock, Combat
from bot.rules.sheets.character import Character
from bot.store.pacing import paced
from bot.store.repositories.characters import Version
from bot.store.repositories.log import WRITING, Mode, Stored
from bot.store.schema import LARGEST_NUMBER
from bot.table.history.entry import (
    Category,
    Entry,
    character_subject,
    combat_subject,
    setting_subject,
)
from bot.table.history.reading import log_of
from bot.table.unit_of_work import UnitOfWork


class Past:
    """A rewrite asks about later and later moments, so recent look-ups are remembered."""

    def __init__(self, uow: UnitOfWork) -> None:
        self.uow, self._log = uow, log_of(uow)
        self._entries: dict[int, Stored[Entry]] = {}
        self._versions: dict[int, Version] = {}
        # Each subject maps to an action that wrote it, and the next one that did.
        self._writers: dict[str, tuple[int, int]] = {}
        self._clocks: dict[int, list[Clock]] = {}  # For each table, the latest come first.

    def entry(self, number: int) -> Stored[Entry]:
        if number not in self._entries:
            (self._entries[number],) = self._log.numbered([number])
        return self._entries[number]

    def read_ahead(self, numbers: Sequence[int]) -> None:
        """Unless the first of these actions is in hand, read them all in one query."""
        if numbers[0] not in self._entries:
            found = self._log.numbered(numbers)
            self._entries = {each.entry.number: each for each in found}
            self._versions = {}
            # The sheets of an action with many characters are read when it is reached.
            sides = (side.characters for _, entry in found for side in (entry.before, entry.after))
            self._load(version for side in sides if len(side) < 4 for version in side.values())

    def at_versions(self, versions: Mapping[int, int | None]) -> dict[int, Character | None]:
        self._load(versions.values())
        found = {id: self._versions.get(version or 0) for id, version in versions.items()}
        return {id: each and self.uow.store.characters.note(each) for id, each in found.items()}

    def _load(self, versions: Iterable[int | None]) -> None:
        if unread := {each for each in versions if each and each not in self._versions}:
            self._versions |= self.uow.store.characters.versions(unread)

    def characters(
        self, ids: Iterable[int], before: int, known: Mapping[int, int | None]
    ) -> dict[int, Character | None]:
        """Give characters as they were before an action. `known` has versions already found."""
        versions, aged = {}, {}
        for id in ids:
            writer = None if id in known else self._last_to_write(character_subject(id), before)
            if writer and writer.entry.category is Category.PASSAGE and writer.entry.replay:
                # Before format 3, an undo left the snapshots of a later scene out of date.
                earlier = self.characters([id], writer.entry.number, {})[id]
                aged[id] = earlier and aged_by(writer, earlier)
            else:
                versions[id] = writer.entry.after.characters.get(id) if writer else known.get(id)
        return self.at_versions(versions) | aged

    def combat(self, channel: int, before: int) -> Combat | None:
        writer = self._last_to_write(combat_subject(channel), before)
        return writer.entry.after.combats.get(channel) if writer else None

    def maybe_seated(self, channel: int, before: int) -> set[int]:
        """Everyone in a combat was in its last round, or has joined it since."""
        if not (writer := self._last_to_write(combat_subject(channel), before)):
            return set()
        since = self._log.reading_between(combat_subject(channel), writer.entry.number, before)
        return writer.entry.cast.union(*(self.entry(number).entry.cast for number in paced(since)))

    def clock(self, table: int, before: int) -> Clock:
        """Find a table's clock before an action, by stepping back one night at a time."""
        if table not in self._clocks:
            self._clocks[table] = [self.uow.store.tables.clock(table) or self.uow.clock]
        clocks = self._clocks[table]
        while clocks[-1].night >= before:
            clocks.append(self.entry(clocks[-1].night).entry.clock_before)
        return next(clock for clock in clocks if clock.night < before)

    def setting(self, key: str, before: int) -> Any:
        if later := self._log.resting_on(setting_subject(key), before - 1, 1):
            return self.entry(later[0]).entry.before.settings[key]
        return self.uow.changes.setting(key)

    def passages(self, id: int, after: int, before: int) -> list[Stored[Entry]]:
        numbers = self._log.touching_after(character_subject(id), [Mode.AGED], after)
        return [self.entry(number) for number in numbers if number < before]

    def _last_to_write(self, subject: str, before: int) -> Stored[Entry] | None:
        last, following = self._writers.get(subject, (0, 0))
        if not last < before <= following:
            last = self._log.last_to_write(subject, before) or 0
            following = next(
                iter(self._log.touching_after(subject, WRITING, last, 1)), LARGEST_NUMBER
            )
            self._writers[subject] = last, following
        return self.entry(last) if last else None


def aged_by(passage: Stored[Entry], character: Character) -> Character:
    """Pass a scene or an hour from before format 3. It rolls no dice, so it fits any sheet."""
    heading, entry = passage
    assert entry.replay
    if character.fighting and character.fighting.channel != heading.channel_id:
        return character
    steps = [step for step in entry.replay.steps if step.who == character.id]
    referee = Referee(RULEBOOK, entry.replay.situation)
    return referee.play({character.id: character}, steps, NO_DICE).cast[character.id]
