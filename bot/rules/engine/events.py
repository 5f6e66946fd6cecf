"""What happened, as data. All text is plain: formatting belongs to the renderer."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from bot.rules.base.audience import Audience
from bot.rules.base.model import Frozen, Word
from bot.rules.dice.dice import Face
from bot.rules.dice.outcomes import Tone

NOBODY = 0


class EventKind(Word):
    """What an event is about, for code that must not depend on its wording."""

    NOTE = "note"
    ROLL = "roll"  # Any roll that has no kind of its own.
    ATTACK = "attack"
    DODGE = "dodge"
    DAMAGE = "damage"
    SOAK = "soak"
    INITIATIVE = "initiative"
    POWER = "power"
    CARD = "card"
    WOUND = "wound"
    HEALING = "healing"
    EFFECT = "effect"
    AWARD = "award"
    SCAR = "scar"
    # The rulebook adds these four for every system, and they have no words.
    LOSES_CONTROL = "loses control"
    REGAINS_CONTROL = "regains control"
    FALLS = "falls"
    RISES = "rises"


class Fact(NamedTuple):
    text: str
    audience: Audience = Audience.EVERYONE


class RollRecord(Frozen):
    """The dice behind an outcome: all that an override needs."""

    key: str  # character, the roll's id, and which of them in the action: "7:rage:1"
    faces: tuple[Face, ...]
    outcome: str  # its id
    natural: str | None = None  # what the dice said, when a GM forced the outcome
    adjusted: dict[str, int] = Field(default_factory=dict)  # a GM's difficulty or modifier
    minor: bool = False  # a length or an initiative, not the point of the action


class Event(Frozen):
    """An outcome, if it has a title; otherwise a note on what one means at the table."""

    kind: EventKind = EventKind.NOTE
    who: int = NOBODY
    amount: int | None = None  # A roll's successes or total, or the levels or points it is about.
    text: str = ""
    title: str = ""
    tone: Tone = Tone.PLAIN
    audience: Audience = Audience.EVERYONE
    working: tuple[Fact, ...] = ()
    roll: RollRecord | None = None
    concludes: bool = False  # it is what the rolls before it came to
    part: int = 0  # which attack it belongs to, when several are made at once

    @property
    def major(self) -> bool:
        return bool(self.title) and not (self.roll and self.roll.minor)


def lead_of(events: Sequence[Event]) -> Event | None:
    """The outcome that matters most: a character's first main roll, or else the first headline."""
    major = [event for event in events if event.major]
    rolled = (event for event in major if event.roll and event.who == major[0].who)
    return next(rolled, major[0]) if major else None
