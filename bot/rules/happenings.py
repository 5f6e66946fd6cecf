"""Actions that the table sends to a character, whatever its system."""

from bot.rules.action import Action
from bot.rules.model import Span, number


class Join(Action):
    do: str = "combat join"
    side: str | None = None
    secret: bool = False
    already: str | None = None  # a once-a-combat limit met just before joining


class Leave(Action):
    do: str = "combat leave"


class MarkDown(Action):
    do: str = "combat down"
    down: bool = True


class Round(Action):
    do: str = "round"


class TimePasses(Action):
    do: str = "gm time"
    span: Span


class Attacked(Action):
    """Someone has struck at the character, whether or not it hit."""

    do: str = "attacked"


class ExtraAttack(Action):
    """An extra has no rules of its own, so its target's system rolls its attack."""

    do: str = "extra attack"
    attack: int
    damage: str | None
    weapon: str | None


class SetState(Action):
    do: str = "gm state"
    impose: str | None = None
    clear: str | None = None
    rounds: int | None = number("How long a timed state lasts", 1, 999, default=None)


class Edit(Action):
    do: str = "sheet set"
    field: str
    value: str
    confirmed: bool = False
