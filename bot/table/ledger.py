"""The characters, combats and clocks that one transaction has read, and its changes to them."""

from collections.abc import Collection, Iterable
from typing import Any

from bot.rules.character import Character
from bot.rules.refusal import Refusal
from bot.rules.situation import Clock, Combat
from bot.rules.words import fold, quoted
from bot.store import queries, schema
from bot.store.rows import Rows
from bot.table.entry import World


class Ledger:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.before = World()
        self.after = World()
        self._characters: dict[int, Character | None] = {}
        self._combats: dict[int, Combat | None] = {}

    def note_character(self, doc: str) -> Character:
        character = Character.model_validate_json(doc)
        return self._characters.setdefault(character.id, character) or character

    def note_combat(self, doc: str) -> None:
        combat = Combat.model_validate_json(doc)
        self._combats[combat.channel] = combat

    def characters(self, ids: Collection[int]) -> list[Character]:
        if unread := [id for id in ids if id not in self._characters]:
            for doc in queries.characters_by_id(self._rows, unread):
                self.note_character(doc)
        return [found for id in ids if (found := self._characters.setdefault(id, None))]

    def character(self, id: int) -> Character | None:
        return next(iter(self.characters([id])), None)

    def named(self, name: str) -> Character | None:
        row = self._rows.one(schema.characters, name_key=fold(name))
        return self.note_character(row.doc) if row else None

    def seated(self, channel: int) -> list[Character]:
        """Everyone who is or was in the channel's combat, in order of play."""
        rows = self._rows.all(schema.characters, combat_channel=channel)
        return in_order(self.note_character(row.doc) for row in rows)

    def combat(self, channel: int) -> Combat | None:
        if channel not in self._combats:
            row = self._rows.one(schema.combats, channel_id=channel)
            self._combats[channel] = Combat.model_validate_json(row.doc) if row else None
        return self._combats[channel]

    def add_character(self, character: Character) -> None:
        self._characters[character.id] = None
        self.put_character(character.id, character)

    def put_character(self, id: int, character: Character | None) -> None:
        self.before.characters.setdefault(id, self.character(id))
        self.after.characters[id] = self._characters[id] = character

    def put_combat(self, channel: int, combat: Combat | None) -> None:
        self.before.combats.setdefault(channel, self.combat(channel))
        self.after.combats[channel] = self._combats[channel] = combat

    def put_clock(self, table: int, clock: Clock) -> None:
        row = self._rows.one(schema.tables, table_id=table)
        if row:  # the table may have been dissolved since the action being undone
            self.before.clocks.setdefault(table, Clock(night=row.night, session=row.session))
            self.after.clocks[table] = clock

    def rewind(self, worlds: Iterable[World]) -> None:
        """Put everything back as it was before these actions, given newest first."""
        for world in worlds:
            self.characters(world.characters.keys())
            for id, character in world.characters.items():
                self.put_character(id, character)
            for channel, combat in world.combats.items():
                self.put_combat(channel, combat)
            for table, clock in world.clocks.items():
                self.put_clock(table, clock)

    def save(self) -> None:
        self._save_characters()
        for channel, combat in self.after.combats.items():
            if combat:
                self._rows.put(schema.combats, channel_id=channel, doc=combat.model_dump_json())
            else:
                self._rows.delete(schema.combats, channel_id=channel)
        for table, clock in self.after.clocks.items():
            self._rows.update(schema.tables, ("table_id",), {"table_id": table, **dict(clock)})

    def _save_characters(self) -> None:
        changed, arriving = [], []
        for id, new in self.after.characters.items():
            old = self.before.characters[id]
            if old and new and (old.name, old.owner, old.npc) == (new.name, new.owner, new.npc):
                changed += [] if new is old else [_state(new)]
                continue
            # Removing rows before adding any lets an undo hand a name from one to another.
            if old:
                self._rows.delete(schema.characters, character_id=id)
            arriving += [new] if new else []
        self._rows.update(schema.characters, ("character_id",), *changed)
        for new in arriving:
            if self._rows.one(schema.characters, name_key=fold(new.name)):
                raise Refusal(
                    f"The name {quoted(new.name)} is taken in this server. "
                    "Choose another, or have a GM rename that character with /gm rename."
                )
            names = {"name": new.name, "name_key": fold(new.name)}
            self._rows.insert(
                schema.characters, _state(new) | names | {"owner_id": new.owner, "npc": new.npc}
            )


def _state(character: Character) -> dict[str, Any]:
    return {
        "character_id": character.id,
        "combat_channel": character.seat.channel if character.seat else None,
        "doc": character.model_dump_json(),
    }


def in_order(characters: Iterable[Character]) -> list[Character]:
    """By initiative, where a system rolls it, and then by arrival."""
    return sorted(
        characters, key=lambda c: (-(c.seat.initiative or 0), c.seat.joined, c.id) if c.seat else ()
    )
