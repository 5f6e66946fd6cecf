"""Several systems have these commands.

These give each its name and description. A system that takes more options subclasses one, with a
`do` of its own. The slash command has the options of every system's version.
"""

from typing import Any, ClassVar

from bot.rules.base.action import Action, Consequence, Deed, Joins, Offensive
from bot.rules.base.fields import Values, choice_field, number_field, word_field
from bot.rules.base.model import Frozen, Word
from bot.rules.common.holds import way_out_named

MAX_DAMAGE = 999


class Fire(Word):
    SINGLE = "single"
    BURST = "burst"
    AUTO = "auto"


class Position(Word):
    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"


def goal_field(goals: Values) -> Any:
    return choice_field("Hold back one action, or end the frenzy", goals, default=None)


class Control(Action):
    command: ClassVar = "control"
    about: ClassVar = "Fight for control, or come out of a frenzy or a berserk"


class Berserk(Action):
    command: ClassVar = "berserk"
    about: ClassVar = "Go berserk, or trade DEFENCE for ATTACK"
    bonus: int = number_field("The GM's bonus to the roll", -20, 99, default=0)

    @property
    def joins(self) -> Joins:
        return Joins.ACTOR


class BerserkQuery(Frozen):
    modifier: int = number_field("The GM's modifier or bonus", -20, 99, default=0)


class Attack(Offensive):
    command: ClassVar = "attack"
    about: ClassVar = "Attack. A berserk character who names no target is told whom the rage picks"

    def as_meant(self) -> Action:
        weapon, extra = getattr(self, "weapon", None), getattr(self, "extra", False)
        return way_out_named(weapon, extra=extra) or self


class Dodge(Action):
    command: ClassVar = "dodge"
    about: ClassVar = "Dodge the attack or card that is coming at you"
    deeds: ClassVar = (Deed.DEFEND,)
    anew: bool = False  # The player confirmed that this is for an attack rolled at the table.


class Wound(Consequence):
    do: ClassVar = "wound"
    command: ClassVar = "wound"
    about: ClassVar = "Take damage, after armour or soak"
    amount: int = number_field("Damage taken", 1, MAX_DAMAGE)
    from_a_blow: bool = False  # The bot rolled the blow, so the target already knows of it.


class Heal(Consequence):
    do: ClassVar = "heal"
    command: ClassVar = "heal"
    about: ClassVar = "Recover from damage"
    amount: int = number_field("Damage healed", 1, MAX_DAMAGE)


def fire_field() -> Any:
    return word_field("For an automatic gun", Fire.labels(), Fire.SINGLE)


def position_field() -> Any:
    return word_field("Where you strike from", Position.labels(), Position.FRONT)
