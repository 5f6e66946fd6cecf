"""A timeline is the history that a rewrite is making: the stored one, plus what differs so far."""

from collections.abc import Iterable
from typing import Any

from bot.rules.engine.situation import Clock, Combat
from bot.rules.sheets.character import Character
from bot.store.repositories.log import Stored
from bot.table.changes import World
from bot.table.history.entry import Category, Entry, Snapshot
from bot.table.rewriting.past import Past


class Timeline:
    def __init__(self, past: Past) -> None:
        self.past = past
        self.differing = World()
        # For each fighter whose place in a combat differs, these are the channels concerned.
        self._displaced: dict[int, set[int]] = {}
        # The same goes for each character whose side of the Gauntlet differs.
        self._across: dict[int, set[int]] = {}

    @property
    def unsettled_channels(self) -> set[int]:
        """Return the channels where any action may come out otherwise, whoever it was about."""
        return set(self.differing.combats).union(*self._displaced.values())

    @property
    def crossed_channels(self) -> set[int]:
        """Return the channels where foes may arrive on the other side of the Gauntlet."""
        return set().union(*self._across.values())

    def characters(self, ids: Iterable[int], at: Stored[Entry]) -> dict[int, Character | None]:
        """Give characters as they are just before an action."""
        differing, ids = self.differing.characters, list(ids)
        known = at.entry.before.characters if _has_true_snapshots(at) else {}
        stored = self.past.characters(
            (i for i in ids if i not in differing), at.entry.number, known
        )
        return {id: differing[id] if id in differing else stored[id] for id in ids}

    def combat(self, channel: int, before: int) -> Combat | None:
        differing = self.differing.combats
        return differing[channel] if channel in differing else self.past.combat(channel, before)

    def clock(self, table: int, before: int) -> Clock:
        return self.differing.clocks.get(table) or self.past.clock(table, before)

    def setting(self, key: str, before: int) -> Any:
        differing = self.differing.settings
        return differing[key] if key in differing else self.past.setting(key, before)

    def seated(self, channel: int, at: Stored[Entry]) -> list[Character]:
        ids = self.past.maybe_seated(channel, at.entry.number) | self.differing.characters.keys()
        found = self.characters(sorted(ids), at).values()
        return [each for each in found if each and each.seat and each.seat.channel == channel]

    def reaches(self, stored: Stored[Entry]) -> bool:
        """Say whether an action rests directly on something that differs."""
        heading, entry = stored
        differing = self.differing
        if entry.category is Category.SETTING:
            return not differing.settings.keys().isdisjoint(entry.before.settings)
        return bool(
            differing.characters.keys() & entry.cast
            or differing.combats.keys() & set(entry.relied_on)
            or (not entry.ruling and self.unsettled_channels & entry.before.combats.keys())
            or heading.table_id in differing.clocks
        )

    def advance(self, at: Stored[Entry], written: World) -> None:
        """Step over an action, which writes `written` here in place of what it wrote before."""
        entry, past = at.entry, self.past
        number, stood = entry.number, not at.heading.undone_by
        old = entry.after if stood and not entry.ruling else Snapshot()
        ids = written.characters.keys() | (entry.cast if stood else set())
        now = self.characters(ids - written.characters.keys(), at) | written.characters
        known = entry.after.characters if _has_true_snapshots(at) else {}
        for id, then in past.characters(ids, number + 1, known).items():
            _note(self.differing.characters, id, then, now[id])
            seats = (each.seat for each in (then, now[id]) if each and each.seat)
            moved = _place_of(then) != _place_of(now[id])
            _note(self._displaced, id, set(), {seat.channel for seat in seats if moved})
            channels = {at.heading.channel_id, *self._across.get(id, ())}
            _note(self._across, id, set(), channels if _across(then, now[id]) else set())
        for channel in old.combats.keys() | written.combats.keys():
            combat = written.combats.get(channel, self.combat(channel, number))
            _note(self.differing.combats, channel, past.combat(channel, number + 1), combat)
        for table in old.clocks.keys() | written.clocks.keys():
            clock = written.clocks.get(table, self.clock(table, number))
            _note(self.differing.clocks, table, past.clock(table, number + 1), clock)
        for key in old.settings.keys() | written.settings.keys():
            value = written.settings[key] if key in written.settings else self.setting(key, number)
            stored = old.settings[key] if key in old.settings else past.setting(key, number)
            _note(self.differing.settings, key, stored, value)


def _has_true_snapshots(stored: Stored[Entry]) -> bool:
    """Every rewrite keeps the snapshots of standing format-3 actions up to date."""
    return bool(stored.entry.asked) and not stored.heading.undone_by


def _note(differing: dict[Any, Any], key: object, stored: object, now: object) -> None:
    if now is stored or now == stored:
        differing.pop(key, None)
    else:
        differing[key] = now


def _across(then: Character | None, now: Character | None) -> bool:
    return bool(then and now and then.sheet.in_umbra != now.sheet.in_umbra)


def _place_of(character: Character | None) -> object:
    """This is all that an action can learn of a fighter who takes no part in it."""
    if not (character and character.seat):
        return None
    return character.seat.replace(target=None), character.standing, character.sheet.place_in_order
