"""These are the commands that a Blue Mountain player can type."""

from typing import ClassVar

from bot.rules.base.fields import flag_field, number_field, text_field
from bot.rules.common import commands
from bot.rules.common.usual_tests import UsualTest
from bot.rules.systems.garou import commands as garou
from bot.rules.systems.garou import nature

TRIGGERS = {name: label for name, label in nature.TRIGGERS.items() if name != "stress"}
GOALS = {"hold": "Hold back", "end": "End the frenzy"}
RAGE_USES = {
    "action": "Extra action",
    "wounds": "Ignore wound penalties",
    "active": "Remain active",
    "spirit": "Enter the Spirit World",
}
SHIFT_COSTS = {"1": "1 Rage", "2": "2 Rage"}


class Rage(garou.Rage):
    do: ClassVar = "bluemountain rage"
    trigger: str | None = garou.trigger_field(TRIGGERS)
    also: str | None = garou.second_trigger_field(TRIGGERS)
    modifier: int = number_field(
        "The GM's modifier; plus helps you keep control", -200, 200, default=0
    )


class Control(commands.Control):
    do: ClassVar = "bluemountain control"
    goal: str | None = commands.goal_field(GOALS)
    modifier: int = number_field("The GM's modifier to the roll", -200, 200, default=0)


class BurnRage(garou.BurnRage):
    do: ClassVar = "bluemountain burnrage"
    use: str | None = garou.rage_use_field(RAGE_USES)


class Shift(garou.Shift):
    do: ClassVar = "bluemountain shift"
    pay: str | None = garou.payment_field(SHIFT_COSTS, {"rage": "1"})


class Wound(commands.Wound):
    do: ClassVar = "bluemountain wound"
    silver: bool = flag_field("The weapon was silver")


class Attack(commands.Attack):
    do: ClassVar = "bluemountain attack"
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    foe: bool | None = None  # The player says whether a target with no sheet is an enemy.


class SkillRoll(UsualTest):
    do: ClassVar = "bluemountain skill"
    skills: tuple[str, ...]
    social: bool | None = None  # If the player did not say, the list of social skills decides.
