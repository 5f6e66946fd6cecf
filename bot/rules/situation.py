"""All that a rule may know beyond the sheets. It is logged, so an override sees the same."""

from datetime import datetime

from pydantic import Field

from bot.rules.cards.card import Card
from bot.rules.model import Frozen
from bot.rules.moon import Phase


class Clock(Frozen):
    """Story time: the numbers of the actions that began this night and this session."""

    night: int = 0
    session: int = 0


class Combat(Frozen):
    id: int  # the number of the action that opened it
    channel: int
    opener: int
    round: int = 1
    sky: Phase  # the real moon, held from the start
    house: dict[str, str]  # as they stood at the start


class Fighter(Frozen):
    id: int
    name: str
    side: str
    standing: bool


class Situation(Frozen):
    number: int
    at: datetime
    moon: Phase
    by_gm: bool = False
    clock: Clock = Clock()
    house: dict[str, str] = Field(default_factory=dict)
    combat: Combat | None = None
    roster: tuple[Fighter, ...] = ()  # in order of play; given for attacks and rounds
    cards: dict[str, Card] = Field(default_factory=dict)  # those in hand or named, by key
