"""A situation is all that a rule knows beyond the sheets. It is logged for overrides."""

from datetime import datetime
from typing import ClassVar, NamedTuple

from pydantic import Field

from bot.rules.base.action import Action
from bot.rules.base.mentions import mention_character
from bot.rules.base.model import Frozen, Word
from bot.rules.base.spans import Span


class Phase(Word):
    NEW = "new"
    CRESCENT = "crescent"
    HALF = "half"
    GIBBOUS = "gibbous"
    FULL = "full"

    @property
    def step(self) -> int:
        """The steps run from 0 for the new moon to 4 for the full moon."""
        return list(Phase).index(self)


class Clock(Frozen):
    """The clock holds the numbers of the actions that began this night and this session."""

    night: int = 0
    session: int = 0
    day: int = 0  # This counts the nights that have passed at the table.
    sessions: int = 0  # This counts the sessions that have begun there.


class Round(Action):
    do: ClassVar = "round"
    for_the_table: ClassVar = True


class TimePasses(Action):
    do: ClassVar = "gm time"
    for_the_table: ClassVar = True
    span: Span
    days: int = 1  # This many nights pass, if the span is a night or longer.
    sessions: int = 1  # Someone who is catching up may have missed several.


class Combat(Frozen):
    id: int  # This is the number of the action that opened it.
    channel: int
    round: int = 1
    run_by_gm: bool = True  # If a player's attack opened it, there may be no GM to ask.
    sky: Phase  # This is the real moon's phase when it began.
    house: dict[str, str] = Field(default_factory=dict)  # These were the house rules then.


class Moment(NamedTuple):
    combat: int  # This is the combat's id, or 0 outside one.
    round: int


class Fighter(NamedTuple):
    id: int
    side: str
    standing: bool

    @property
    def mention(self) -> str:
        return mention_character(self.id)


class Situation(Frozen):
    number: int
    at: datetime
    moon: Phase
    by_gm: bool = False
    secret: bool = False
    table: int = 0
    clock: Clock = Clock()
    elsewhere: tuple[int, ...] = ()  # These characters keep another table's time.
    house: dict[str, str] = Field(default_factory=dict)
    combat: Combat | None = None
    # It is in order of play, and is filled for attacks and rounds.
    roster: tuple[Fighter, ...] = ()
