"""A transaction tracks the characters, combats, clocks and settings that it reads and changes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted
from bot.rules.engine.situation import Clock, Combat, Fighter
from bot.rules.sheets.character import Character
from bot.store.repositories.characters import NameTaken
from bot.store.repositories.context import Context
from bot.store.store import Store
from bot.table import stored_settings


@dataclass
class World:
    """A world holds part of a server's state. None marks a thing that does not exist."""

    characters: dict[int, Character | None] = field(default_factory=dict)
    combats: dict[int, Combat | None] = field(default_factory=dict)  # The keys are channels.
    clocks: dict[int, Clock] = field(default_factory=dict)  # The keys are tables.
    settings: dict[str, Any] = field(default_factory=dict)  # `stored_settings` makes the keys.


class Changes:
    def __init__(self, store: Store, context: Context, channel: int) -> None:
        self._store = store
        self.before = World()
        self.after = World()
        self.departed: dict[int, Character] = {}  # These are gone, but the action names them.
        self._now = World(combats={channel: context.combat_here})
        if context.active:
            self._noted([context.active.character])
        if combat := context.active_combat:
            self._now.combats[combat.channel] = combat

    def _noted(self, stored: Iterable[Character]) -> list[Character]:
        """Return these characters as this transaction has left them."""
        found = (self._now.characters.setdefault(each.id, each) for each in stored)
        return [character for character in found if character]

    def characters(self, ids: Collection[int]) -> list[Character]:
        if unread := [id for id in ids if id not in self._now.characters]:
            self._noted(self._read_characters(unread))
        return [found for id in ids if (found := self._now.characters.setdefault(id, None))]

    def _read_characters(self, ids: Collection[int]) -> Iterable[Character]:
        return self._store.characters.with_ids(ids)

    def _read_combat(self, channel: int) -> Combat | None:
        return self._store.combats.in_channel(channel)

    def _read_clock(self, table: int) -> Clock | None:
        return self._store.tables.clock(table)

    def clock(self, table: int) -> Clock | None:
        return self.after.clocks.get(table) or self._read_clock(table)

    def character(self, id: int) -> Character | None:
        return next(iter(self.characters([id])), None)

    def named(self, name: str) -> list[Character]:
        return self._noted(self._store.characters.named(name))

    def answering_to(self, name: str) -> list[Character]:
        return self._noted(self._store.characters.answering_to(name))

    def seated(self, channel: int) -> list[Character]:
        """List everyone who is or was in the channel's combat, in order of play."""
        return in_order(self._noted(self._store.characters.seated_in(channel)))

    def count_seated(self, channel: int) -> int:
        return self._store.characters.count_seated(channel)

    def roster(self, channel: int) -> tuple[Fighter, ...]:
        """List who is fighting in the channel's combat, in order of play."""
        return roster_of(self.seated(channel))

    def combat(self, channel: int) -> Combat | None:
        if channel not in self._now.combats:
            self._now.combats[channel] = self._read_combat(channel)
        return self._now.combats[channel]

    def add_character(self, character: Character) -> None:
        self._now.characters[character.id] = None
        self.put_character(character.id, character)

    def put_character(self, id: int, character: Character | None) -> None:
        self.before.characters.setdefault(id, self.character(id))
        self.after.characters[id] = self._now.characters[id] = character

    def put_combat(self, channel: int, combat: Combat | None) -> None:
        self.before.combats.setdefault(channel, self.combat(channel))
        self.after.combats[channel] = self._now.combats[channel] = combat

    def put_clock(self, table: int, clock: Clock) -> None:
        # The table may have been dissolved since the action that is being undone.
        if was := self._read_clock(table):
            self.before.clocks.setdefault(table, was)
            self.after.clocks[table] = clock

    def setting(self, key: str) -> Any:
        if key not in self._now.settings:
            self._now.settings[key] = stored_settings.read(self._store, key)
        return self._now.settings[key]

    def note_setting(self, key: str, value: Any) -> None:
        """Remember a stored value that the caller has already read, to save a query."""
        self._now.settings.setdefault(key, value)

    def put_setting(self, key: str, value: Any) -> None:
        self.before.settings.setdefault(key, self.setting(key))
        self.after.settings[key] = self._now.settings[key] = value

    def put(self, world: World) -> None:
        self.characters(world.characters.keys())  # This reads them all in one query.
        for id, character in world.characters.items():
            self.put_character(id, character)
        for channel, combat in world.combats.items():
            self.put_combat(channel, combat)
        for table, clock in world.clocks.items():
            self.put_clock(table, clock)
        for key, value in world.settings.items():
            self.put_setting(key, value)

    def save(self) -> None:
        try:
            self._store.characters.save(self.before.characters, self.after.characters)
        except NameTaken as taken:
            raise name_is_taken(taken.name) from None
        for channel, combat in self.after.combats.items():
            self._store.combats.put(channel, combat)
        for table, clock in self.after.clocks.items():
            self._store.tables.set_clock(table, clock)
        stored_settings.write(self._store, self.after.settings)


def name_is_taken(name: str) -> Refusal:
    return Refusal(
        f"The name {quoted(name)} is taken in this server. "
        "A GM can free it by renaming that character with /gm rename."
    )


def in_order(characters: Iterable[Character]) -> list[Character]:
    """Sort fighters by initiative, or by what their system uses instead, and then by arrival."""

    def place(each: Character) -> tuple[int, ...]:
        assert each.seat
        rolled = each.seat.initiative
        return -(each.sheet.place_in_order if rolled is None else rolled), each.seat.joined, each.id

    return sorted((each for each in characters if each.seat), key=place)


def roster_of(seated: Iterable[Character]) -> tuple[Fighter, ...]:
    return tuple(Fighter(c.id, c.fighting.side, c.standing) for c in seated if c.fighting)
