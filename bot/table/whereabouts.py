"""A character is at one table at a time, and only that table's nights pass for it."""

from pydantic import Field

from bot.rules.base.model import Frozen
from bot.rules.engine.situation import Clock
from bot.rules.sheets.character import Character
from bot.store.repositories.scenes import Place
from bot.store.store import Store
from bot.table.changes import Changes


class Found(Frozen):
    """The log keeps what an action found out, so that it plays again in the same way."""

    elsewhere: tuple[int, ...] = ()  # These characters were at another table.
    # These came from another table, whose clock stood so when they left it.
    left: dict[int, Clock] = Field(default_factory=dict)


class Whereabouts:
    def __init__(self, store: Store, changes: Changes, channel: int, table: int) -> None:
        self._store, self._changes, self._channel, self._table = store, changes, channel, table
        self.found = Found()

    def place_of(self, character: Character) -> Place | None:
        """Find where a character is fighting, or else was last played, chosen or added."""
        seat, scenes = character.fighting, self._store.scenes
        combat = seat and self._changes.combat(seat.channel)
        return scenes.place_of(combat.id) if combat else scenes.last_place(character.id)

    def table_of(self, character: Character) -> int | None:
        """Find the table where a character is. Give None if it has never been at one."""
        if not (place := self.place_of(character)):
            return None
        if place.channel == self._channel:
            return self._table
        # Its channel may have been given a table since then, or have lost one.
        return next(filter(self._store.tables.clock, (place.channel, place.table)), 0)

    def is_elsewhere(self, character: Character) -> bool:
        elsewhere = self.table_of(character) not in (None, self._table)
        if elsewhere and character.id not in self.found.elsewhere:
            self.found = self.found.replace(elsewhere=(*self.found.elsewhere, character.id))
        return elsewhere

    def clock_left_by(self, character: Character) -> Clock | None:
        """Give the clock that a newcomer was keeping, unless it has moved on since they left."""
        assert character.table is not None
        clock, place = self._store.tables.clock(character.table), self.place_of(character)
        has_left = place and self.table_of(character) != character.table
        if not clock or (place and has_left and clock.night > place.action):
            return None
        self.found = self.found.replace(left=self.found.left | {character.id: clock})
        return clock


class AsFirstFound(Whereabouts):
    """In a rewrite, everyone is where they were when the action was first played."""

    def is_elsewhere(self, character: Character) -> bool:
        return character.id in self.found.elsewhere

    def clock_left_by(self, character: Character) -> Clock | None:
        return self.found.left.get(character.id)
