"""What a Heroes & Other Worlds player can type."""

from typing import ClassVar

from bot.rules.base.action import Deed
from bot.rules.base.fields import choice_field, number_field, text_field
from bot.rules.base.model import Frozen
from bot.rules.common import commands


class Berserk(commands.Berserk):
    do: ClassVar = "heroes berserk"
    deeds: ClassVar = (Deed.TURN,)
    bonus: int = number_field("The GM's bonus to the roll", -20, 99, default=0)


class Control(commands.Control):
    do: ClassVar = "heroes control"
    deeds: ClassVar = (Deed.TURN,)
    goal: str | None = choice_field(
        "Hold back one action, or end the frenzy", {"end": "End the berserk"}, default=None
    )


class Attack(commands.Attack):
    do: ClassVar = "heroes attack"
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    armour: int | None = number_field(
        "The target's armour, in place of a sheet", 0, 99, default=None
    )
    modifier: int = number_field("Added to DX", -30, 30, default=0)


class Dodge(commands.Dodge):
    do: ClassVar = "heroes dodge alone"


class BerserkQuery(Frozen):
    modifier: int = number_field("The GM's modifier or bonus", -20, 99, default=0)
