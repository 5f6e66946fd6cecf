"""What happened, as data. All text is plain: formatting belongs to the renderer."""

from collections.abc import Sequence

from bot.rules.dice import Face
from bot.rules.model import Frozen
from bot.rules.scale import Tone

NOBODY = 0


class Throw(Frozen):
    """The dice behind an outcome: all that an override needs."""

    key: str
    faces: tuple[Face, ...]
    options: tuple[str, ...]
    natural: str | None  # set when a GM forced the outcome
    minor: bool  # a length or an initiative, not the point of the action


class Event(Frozen):
    """An outcome, if it has a title; otherwise a note on what one means at the table."""

    who: int
    text: str
    title: str = ""
    tone: Tone = Tone.PLAIN
    working: str = ""
    veiled: str | None = None  # replaces `working` for players when that shows an NPC's numbers
    throw: Throw | None = None

    @property
    def major(self) -> bool:
        return bool(self.title) and not (self.throw and self.throw.minor)

    def working_for(self, *, gm: bool) -> str:
        return self.working if gm or self.veiled is None else self.veiled


def lead_of(events: Sequence[Event]) -> Event | None:
    """The outcome that matters most: a character's first main roll, or else the first headline."""
    major = [event for event in events if event.major]
    rolled = (event for event in major if event.throw and event.who == major[0].who)
    return next(rolled, major[0]) if major else None
