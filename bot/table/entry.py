"""One action in the log, with all that undoing or re-running it takes."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Literal, NamedTuple

from pydantic import Field

from bot.rules.character import Character
from bot.rules.events import Event, lead_of
from bot.rules.model import Frozen
from bot.rules.play import Step
from bot.rules.situation import Clock, Combat, Situation
from bot.store.rows import Record


class Category(StrEnum):
    PLAY = "play"
    SHEET = "sheet"
    OVERRIDE = "override"
    UNDO = "undo"
    SETTING = "setting"
    ERASED = "erased"  # a gap left by a privacy request


class World(Frozen):
    """A snapshot of the things that an action read or wrote. None: it did not exist."""

    characters: dict[int, Character | None] = Field(default_factory=dict)
    combats: dict[int, Combat | None] = Field(default_factory=dict)  # by channel
    clocks: dict[int, Clock] = Field(default_factory=dict)  # by table


class Replay(Frozen):
    steps: tuple[Step, ...]
    situation: Situation
    start: dict[int, Character]  # only those who began otherwise than in `before`
    forced: dict[str, str] = Field(default_factory=dict)


class Ruling(Frozen):
    """What an override or an undo took back."""

    of: int
    origin: int  # the action first played, when `of` is itself an override
    later: tuple[int, ...]
    was: str = ""
    now: str = ""
    replaced: dict[int, int | None] = Field(default_factory=dict)  # the log's marks, before this


class Entry(Frozen):
    format: Literal[1] = 1
    number: int
    at: datetime
    category: Category
    kind: str
    user: int
    user_name: str = ""  # kept because a mention inside an embed can show as a bare id
    roller: int  # whose secret it is: the user, or the player whose roll was overruled
    secret: bool = False
    note: str = ""
    label: str = ""  # the character named on a roll that read no sheet
    events: tuple[Event, ...] = ()
    before: World = Field(default_factory=World)
    after: World = Field(default_factory=World)
    replay: Replay | None = None
    ruling: Ruling | None = None

    @property
    def undoable(self) -> bool:
        return self.category not in (Category.UNDO, Category.SETTING)

    @property
    def rolls(self) -> list[Event]:
        return [event for event in self.events if event.throw]

    @property
    def lead(self) -> Event | None:
        return lead_of(self.events)

    @property
    def gist(self) -> str:
        """One line for a list."""
        first = self.lead or next(iter(self.events), None)
        return self.describe(first) if first else self.kind

    def describe(self, event: Event) -> str:
        heading = " · ".join(filter(None, (self.name_of(event.who), event.title)))
        return f"{heading}: {event.text}".removeprefix(": ")

    def character(self, id: int) -> Character | None:
        return self.after.characters.get(id) or self.before.characters.get(id)

    def name_of(self, id: int) -> str:
        return character.name if (character := self.character(id)) else self.label


class Logged(NamedTuple):
    entry: Entry
    undone_by: int | None
    replaced_by: int | None

    @classmethod
    def of(cls, row: Record) -> "Logged":
        return cls(Entry.model_validate_json(row.doc), row.undone_by, row.replaced_by)


def character_subject(id: int) -> str:
    return f"c{id}"


def character_ids(subjects: Iterable[str]) -> list[int]:
    return sorted(int(subject[1:]) for subject in subjects if subject.startswith("c"))


def combat_subject(channel: int) -> str:
    return f"f{channel}"
