"""One action in the log, with all that undoing or re-running it takes."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from pydantic import Field

from bot.rules.base.model import Frozen
from bot.rules.engine.content import Consulted
from bot.rules.engine.events import NOBODY, Event
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Clock, Combat, Fighter, Situation
from bot.store.repositories.log import CHARACTER_PREFIX, Mode
from bot.store.repositories.servers import TableSettings
from bot.table.history.kept_dice import KeptDice


class Category(StrEnum):
    PLAY = "play"
    SHEET = "sheet"
    PASSAGE = "passage"  # of a scene or an hour
    OVERRIDE = "override"
    UNDO = "undo"
    SETTING = "setting"
    ERASED = "erased"  # a gap left by a privacy request


class Snapshot(Frozen):
    """The things that an action read or wrote. None: it did not exist."""

    characters: dict[int, int | None] = Field(default_factory=dict)  # each one's version
    combats: dict[int, Combat | None] = Field(default_factory=dict)  # by channel
    clocks: dict[int, Clock] = Field(default_factory=dict)  # by table
    settings: dict[str, Any] = Field(default_factory=dict)  # by key


class Asked(Frozen):
    """What was asked for, and under which settings. With the dice, it gives the action again."""

    request: dict[str, Any]  # A `Request` as JSON. It names characters by id, and holds no result.
    by_gm: bool = False
    settings: TableSettings = TableSettings()
    consulted: Consulted = Field(default_factory=dict)
    spare_faces: str = ""  # Dice that were entered, and that this action did not use.
    roster: tuple[Fighter, ...] | None = None  # The combat's fighters, if it looked at them.
    price: dict[str, int] = Field(default_factory=dict)  # The points that its player agreed to pay.


class Replay(Frozen):
    """What formats 1 and 2 kept. Its steps hold earlier results, so they suit only one start."""

    steps: tuple[Step, ...]
    situation: Situation
    # These are the versions of any characters who began otherwise than in `before`.
    start: dict[int, int] = Field(default_factory=dict)
    consulted: Consulted = Field(default_factory=dict)


class Ruling(Frozen):
    """What an override or an undo did to the log."""

    of: int
    origin: int  # The action first played, when `of` is an override from before format 3.
    was: str = ""
    now: str = ""
    taken: tuple[int, ...] = ()  # All the actions that ceased to stand.
    later: tuple[int, ...] = ()  # Those of `taken` that went only because they followed from it.
    restored: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()  # Later actions that still stand, with another result.
    replaces: bool = False  # Before format 3, an override took the place of its action.


class Entry(Frozen):
    number: int
    at: datetime
    category: Category = Category.PLAY
    kind: str
    user: int
    roller: int  # whose secret it is: the user, or the player whose roll was overruled
    secret: bool = False
    rollers_gm: bool = False  # a secret's roller was a GM
    note: str = ""
    words: tuple[str, ...] = ()  # any other free text of the user's in its events
    events: tuple[Event, ...] = ()
    before: Snapshot = Snapshot()
    after: Snapshot = Snapshot()
    filed_under: int = NOBODY  # the character named on an action that read no sheet
    # The version of each other character that its text mentions, which gives the name.
    mentioned: dict[int, int] = Field(default_factory=dict)
    # Members' names at the time, kept because a mention of one who has left shows as a bare id.
    members: dict[int, str] = Field(default_factory=dict)
    unmet: tuple[int, ...] = ()  # NPCs that it changed, but that its channel has not met
    relied_on: tuple[int, ...] = ()  # channels whose combat it needed, but did not change
    confidential: bool = False  # the channel gets a line, and the member the rest
    continues: int = 0  # the action whose message it was pressed on, and is shown in
    answers: int = 0  # the action whose message points to this one, which has its own
    reminds_of: tuple[int, ...] = ()  # earlier actions whose owed buttons it shows again
    asked: Asked | None = None  # Actions from before format 3 have none.
    replay: Replay | None = None
    dice: KeptDice | None = None  # This is kept once a rewrite has changed the action's rolls.
    changed_by: tuple[int, ...] = ()  # The rulings that gave it another result.
    ruling: Ruling | None = None

    @property
    def undoable(self) -> bool:
        """It is a link in the chain of play. An undo is not, though it can be reversed."""
        if self.category is Category.SETTING:
            return bool(self.before.settings)
        return self.category is not Category.UNDO

    @property
    def only_rules(self) -> bool:
        """A ruling works by changing other entries. Its own snapshots are only for showing."""
        return bool(self.ruling) and not self.replay

    @property
    def cast(self) -> set[int]:
        """The characters that it played on."""
        if self.only_rules:
            return set()
        if self.ruling and self.replay:
            return {id for step in self.replay.steps for id in step.characters}
        return set(self.after.characters)

    @property
    def links(self) -> dict[str, Mode]:
        """What it rests on. A sheet that was only read counts as written: play depended on it."""
        played = Mode.AGED if self.category is Category.PASSAGE else Mode.WROTE
        links = dict.fromkeys(map(character_subject, self.cast), played)
        if self.ruling:
            ruled = map(action_subject, (self.ruling.of, self.ruling.origin))
            return links | dict.fromkeys(ruled, Mode.READ) if self.undoable else {}
        written = (
            *map(combat_subject, self.before.combats),
            *map(setting_subject, self.before.settings),
        )
        links |= dict.fromkeys(map(combat_subject, self.relied_on), Mode.READ)
        return links | dict.fromkeys(written, Mode.WROTE)

    @property
    def touches(self) -> dict[str, Mode]:
        """All that the log's index files it under."""
        named = (
            *map(character_subject, filter(None, [*self.after.characters, self.filed_under])),
            *map(reminder_subject, self.reminds_of),
            *map(exchange_subject, filter(None, [self.continues, self.answers])),
        )
        return dict.fromkeys(named, Mode.NAMED) | self.links

    @property
    def weight_of_rolls(self) -> int:
        """This is 0 if it has no roll, 1 for only minor ones, and 2 for a main roll."""
        return max((1 + roll.major for roll in self.rolls), default=0)

    @property
    def rolls(self) -> list[Event]:
        return [event for event in self.events if event.roll]

    @property
    def naming_versions(self) -> dict[int, int]:
        """For each character in it, the version that gives its name."""
        known = (self.mentioned, self.before.characters, self.after.characters)
        return {id: version for each in known for id, version in each.items() if version}


def character_subject(id: int) -> str:
    return f"{CHARACTER_PREFIX}{id}"


def combat_subject(channel: int) -> str:
    return f"f{channel}"


def member_subject(id: int) -> str:
    return f"m{id}"


def setting_subject(key: str) -> str:
    return f"s{key}"


def action_subject(number: int) -> str:
    """An override is filed under the action that it is of."""
    return f"a{number}"


def hour_subject(channel: int) -> str:
    return f"h{channel}"


def exchange_subject(first: int) -> str:
    return f"x{first}"


def reminder_subject(number: int) -> str:
    return f"b{number}"
