"""An entry is one action in the log, with all that is needed to undo it or play it again."""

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
from bot.store.repositories.scenes import Presence, presence_subject
from bot.store.repositories.servers import TableSettings
from bot.table.history.kept_dice import KeptDice
from bot.table.whereabouts import Found


class Category(StrEnum):
    PLAY = "play"
    SHEET = "sheet"
    PASSAGE = "passage"  # Story time moved on.
    OVERRIDE = "override"
    UNDO = "undo"
    SETTING = "setting"
    ERASED = "erased"  # A privacy request left this gap.


class Snapshot(Frozen):
    """A snapshot holds what an action read or wrote. None marks a thing that did not exist."""

    characters: dict[int, int | None] = Field(default_factory=dict)  # Each id maps to a version.
    combats: dict[int, Combat | None] = Field(default_factory=dict)  # The keys are channels.
    clocks: dict[int, Clock] = Field(default_factory=dict)  # The keys are tables.
    settings: dict[str, Any] = Field(default_factory=dict)  # `stored_settings` makes the keys.


class Asked(Frozen):
    """The request and its settings are kept, so that the same dice give the same action again."""

    # This is a `Request` as JSON. It names characters by id, and holds no result.
    request: dict[str, Any]
    by_gm: bool = False
    settings: TableSettings = TableSettings()
    consulted: Consulted = Field(default_factory=dict)
    library_stamp: int = 0
    whereabouts: Found = Found()
    spare_faces: str = ""  # These dice were entered, but the action did not use them.
    # The combat's fighters are kept if the action looked at them.
    roster: tuple[Fighter, ...] | None = None
    price: dict[str, int] = Field(default_factory=dict)  # The player agreed to pay these points.
    across: bool = False  # A blow or a power was aimed from one side of the Gauntlet to the other.


class Replay(Frozen):
    """Formats 1 and 2 kept these steps. They hold earlier results, so they fit only one start."""

    steps: tuple[Step, ...]
    situation: Situation
    # These are the starting versions of any characters that differ from `before`.
    start: dict[int, int] = Field(default_factory=dict)
    consulted: Consulted = Field(default_factory=dict)


class Ruling(Frozen):
    """A ruling records what an override or an undo did to the log."""

    of: int
    origin: int  # This is the action first played, when `of` is an override from before format 3.
    was: str = ""
    now: str = ""
    taken: tuple[int, ...] = ()  # These actions no longer stand.
    later: tuple[int, ...] = ()  # These are in `taken` only because they followed from the action.
    restored: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()  # These later actions still stand, with another result.
    replaces: bool = False  # Before format 3, an override took the place of its action.


class Entry(Frozen):
    number: int
    at: datetime
    category: Category = Category.PLAY
    kind: str
    user: int
    # A secret belongs to this member: the user, or the player whose roll was overruled.
    roller: int
    secret: bool = False
    rollers_gm: bool = False  # The action is a secret, and its roller was a GM.
    note: str = ""
    words: tuple[str, ...] = ()  # The user typed this other free text, which appears in the events.
    events: tuple[Event, ...] = ()
    before: Snapshot = Snapshot()
    after: Snapshot = Snapshot()
    filed_under: int = NOBODY  # An action that read no sheet is filed under this character.
    # Each other character that the text mentions gets its name from this version.
    mentioned: dict[int, int] = Field(default_factory=dict)
    # Members' names are kept, because a mention of one who has left shows as a bare id.
    members: dict[int, str] = Field(default_factory=dict)
    unmet: tuple[int, ...] = ()  # The action changed these NPCs, but its channel has not met them.
    scene: dict[int, Presence] = Field(default_factory=dict)  # The keys are characters' ids.
    xp: dict[int, int] = Field(default_factory=dict)  # Each character gained or lost this much.
    # The action needed the combats in these channels, but did not change them.
    relied_on: tuple[int, ...] = ()
    confidential: bool = False  # The channel gets one line, and the member gets the rest.
    continues: int = 0  # The press was made on this action's message, and is shown there.
    answers: int = 0  # This entry has its own message, and that action's message points to it.
    # It shows again the owed buttons of these earlier actions.
    reminds_of: tuple[int, ...] = ()
    asked: Asked | None = None  # Actions from before format 3 have none.
    replay: Replay | None = None
    dice: KeptDice | None = None  # This is kept once a rewrite has changed the action's rolls.
    # A rewrite took these characters out of the action, and another may put them back.
    dropped: tuple[int, ...] = ()
    changed_by: tuple[int, ...] = ()  # These rulings gave the action another result.
    ruling: Ruling | None = None

    @property
    def undoable(self) -> bool:
        """Say whether this is part of play that can be taken back. An undo is reversed instead."""
        if self.category is Category.SETTING:
            return bool(self.before.settings)
        return self.category is not Category.UNDO

    @property
    def clock_before(self) -> Clock:
        """For an action that passed a night, give its table's clock as it stood until then."""
        return next(iter(self.before.clocks.values()), Clock())

    @property
    def only_rules(self) -> bool:
        """Say whether this is a ruling that only changes other entries, and plays nothing."""
        return bool(self.ruling) and not self.replay

    @property
    def cast(self) -> set[int]:
        """Return the ids of the characters that the action played on."""
        if self.only_rules:
            return set()
        if self.ruling and self.replay:
            return {id for step in self.replay.steps for id in step.characters}
        return set(self.after.characters)

    @property
    def links(self) -> dict[str, Mode]:
        """Map what the action depends on. A sheet that was only read counts as written."""
        played = Mode.AGED if self.category is Category.PASSAGE else Mode.WROTE
        links = dict.fromkeys(map(character_subject, self.cast), played)
        if self.ruling:
            ruled = map(action_subject, (self.ruling.of, self.ruling.origin))
            return links | dict.fromkeys(ruled, Mode.READ) if self.undoable else {}
        written = (
            *map(combat_subject, self.before.combats),
            *map(setting_subject, self.before.settings),
        )
        read = (*map(combat_subject, self.relied_on), *map(character_subject, self.dropped))
        links |= dict.fromkeys(read, Mode.READ)
        return links | dict.fromkeys(written, Mode.WROTE)

    @property
    def touches(self) -> dict[str, StrEnum]:
        """Map every subject that the log's index files this action under."""
        named = (
            *map(character_subject, filter(None, [*self.after.characters, self.filed_under])),
            *map(reminder_subject, self.reminds_of),
            *map(xp_subject, self.xp),
            *map(exchange_subject, filter(None, [self.continues, self.answers])),
        )
        scene = {presence_subject(id): presence for id, presence in self.scene.items()}
        return {**dict.fromkeys(named, Mode.NAMED), **scene, **self.links}

    @property
    def weight_of_rolls(self) -> int:
        """This is 0 if it has no roll, 1 for only minor ones, and 2 for a main roll."""
        return max((1 + roll.major for roll in self.rolls), default=0)

    @property
    def rolls(self) -> list[Event]:
        return [event for event in self.events if event.roll]

    @property
    def naming_versions(self) -> dict[int, int]:
        """Map each character in the action to the version that gives its name."""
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
    """Name the subject that an action's overrides are filed under."""
    return f"a{number}"


def hour_subject(channel: int) -> str:
    return f"h{channel}"


def exchange_subject(first: int) -> str:
    return f"x{first}"


def reminder_subject(number: int) -> str:
    return f"b{number}"


def xp_subject(character: int) -> str:
    return f"e{character}"
