"""Events record what happened. Their text is plain, and the renderer formats it."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from bot.rules.base.audience import Audience
from bot.rules.base.model import Frozen, Word
from bot.rules.dice.dice import Face
from bot.rules.dice.icons import Icon
from bot.rules.dice.outcomes import Tone

NOBODY = 0


class EventKind(Word):
    """An event's kind says what it is about, so that code need not depend on its wording."""

    NOTE = "note"
    ROLL = "roll"  # Any roll that has no kind of its own.
    RETEST = "retest"  # It takes the place of the roll before it.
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
    XP_SPENT = "xp spent"  # Its amount is the price.
    RENOWN = "renown"  # Permanent Renown was gained by a rite, or broken. Its amount is the change.
    RANK = "rank"  # Its amount is the new Rank.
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
    """This records the dice behind an outcome, which is all that an override needs."""

    key: str  # "7:rage:1" is character 7's first Rage roll in the action.
    faces: tuple[Face, ...]
    icons: tuple[Icon, ...] = ()  # These can stand in for the first fact of the working.
    outcome: str  # This is the outcome's id.
    natural: str | None = None  # If a GM forced the outcome, this is what the dice said.
    adjusted: dict[str, int] = Field(default_factory=dict)  # A GM changed these numbers.
    minor: bool = False  # A roll such as initiative is not the point of its action.


class Event(Frozen):
    """An event with a title is an outcome. One without is a note on what an outcome means."""

    kind: EventKind = EventKind.NOTE
    who: int = NOBODY
    amount: int | None = None  # A roll's successes or total, or the levels or points it is about.
    text: str = ""
    title: str = ""
    tone: Tone = Tone.PLAIN
    audience: Audience = Audience.EVERYONE
    working: tuple[Fact, ...] = ()
    roll: RollRecord | None = None
    concludes: bool = False  # It is the final result of the rolls before it.
    part: int = 0  # When several attacks are made at once, this says which one it belongs to.

    @property
    def major(self) -> bool:
        return bool(self.title) and not (self.roll and self.roll.minor)


def lead_of(events: Sequence[Event]) -> Event | None:
    """Find the outcome that matters most: the first main roll, or else the first headline."""
    major = [event for event in events if event.major]
    rolled = (event for event in major if event.roll and event.who == major[0].who)
    return next(rolled, major[0]) if major else None
