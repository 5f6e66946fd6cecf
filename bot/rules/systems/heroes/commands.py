"""These are the commands that a Heroes & Other Worlds player can type."""

from typing import ClassVar

from bot.rules.base.action import Deed
from bot.rules.base.fields import choice_field, number_field, text_field
from bot.rules.common import commands
from bot.rules.common.usual_tests import UsualTest


class Berserk(commands.Berserk):
    do: ClassVar = "heroes berserk"
    about: ClassVar = "Go berserk"
    deeds: ClassVar = (Deed.TURN,)


class Control(commands.Control):
    do: ClassVar = "heroes control"
    about: ClassVar = "Come out of a berserk"
    deeds: ClassVar = (Deed.TURN,)
    goal: str | None = choice_field("What you try to do", {"end": "End the berserk"}, default=None)


class Attack(commands.Attack):
    do: ClassVar = "heroes attack"
    weapon: str | None = text_field("What you strike with, if not the usual", default=None)
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    armour: int | None = number_field(
        "The target's armour, in place of a sheet", 0, 99, default=None
    )
    modifier: int = number_field("Added to DX", -30, 30, default=0)


class Dodge(commands.Dodge):
    do: ClassVar = "heroes dodge alone"
    about: ClassVar = "Dodge the attack that is coming at you"


class AttributeTest(UsualTest):
    do: ClassVar = "heroes test"
    attribute: str
    skills: tuple[str, ...] = ()
    dice: int = 3
