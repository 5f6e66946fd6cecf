"""These are the commands that a Dragon Warriors player can type."""

from typing import Annotated, ClassVar

from bot.rules.base.action import Action
from bot.rules.base.fields import (
    Suggested,
    character_field,
    choice_field,
    flag_field,
    number_field,
    text_field,
)
from bot.rules.common import commands
from bot.rules.common.usual_tests import UsualTest
from bot.rules.systems.dragonwarriors.gear import WEAPON_LABELS


class Berserk(commands.Berserk):
    do: ClassVar = "dragonwarriors berserk"
    trade: int | None = number_field("Total DEFENCE moved to ATTACK, 1 for 1", 0, 99, default=None)
    aggressive: int | None = number_field(
        "ATTACK bought at 3 for 1 this round", 0, 33, default=None
    )


class Control(commands.Control):
    do: ClassVar = "dragonwarriors control"
    about: ClassVar = "Come out of a berserk"
    goal: str | None = choice_field("What you try to do", {"end": "Snap out"}, default=None)
    to_the_death: bool = False  # The player has confirmed it, knowing that it kills them.


class Attack(commands.Attack):
    do: ClassVar = "dragonwarriors attack"
    weapon: Annotated[str | None, Suggested(WEAPON_LABELS)] = text_field(
        "What you strike with, if not the usual", default=None
    )
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    defence: int | None = number_field(
        "The target's DEFENCE, in place of a sheet", 0, 99, default=None
    )
    armour: int | None = number_field(
        "The target's armour, in place of a sheet", 0, 99, default=None
    )
    modifier: int = number_field("Added to ATTACK", -30, 30, default=0)


class Split(commands.Dodge):
    do: ClassVar = "dragonwarriors split"
    about: ClassVar = "Split your DEFENCE"
    aims_with: ClassVar = "against"
    needs_roster: ClassVar = True
    against: str | None = character_field("An attacker to set part of your DEFENCE against")
    defence: int | None = number_field(
        "How much DEFENCE; what is left, if left out", 0, 99, default=None
    )


class Terror(Action):
    do: ClassVar = "dragonwarriors terror"
    command: ClassVar = "terror"
    about: ClassVar = "See whether an opponent flees from a berserker"
    rank: int = number_field("The opponent's Rank", 0, 99)
    ranked: bool = flag_field("The opponent has a ranked profession")


class TraitTest(UsualTest):
    do: ClassVar = "dragonwarriors test"
    traits: tuple[str, ...]
