"""These are the commands that a LARP player can type."""

from typing import ClassVar, Self

from bot.rules.base.action import Action, Joins
from bot.rules.base.fields import character_field, choice_field, number_field, text_field
from bot.rules.base.text import tidy
from bot.rules.common import commands
from bot.rules.common.tested_powers import UsePower
from bot.rules.common.usual_tests import UsualTest
from bot.rules.systems.garou import commands as garou
from bot.rules.systems.garou import nature

TRIGGERS = {name: nature.TRIGGERS[name] for name in ("moon", "combat", "stress", "humiliation")}
RAGE_USES = {"action": "Extra action", "gift": "Fuel a Gift", "burnoff": "Burn it off"}
PAYMENTS = {"rage": "1 Rage", "primal_urge": "A level of Primal Urge"}
WILLPOWER_USES = {
    "control": "A round of control in frenzy",
    "physical": "Refresh Physical Traits",
    "social": "Refresh Social Traits",
    "mental": "Refresh Mental Traits",
    "retest": "A retest against control",
    "wounds": "Ignore wound penalties",
    "gift": "Fuel a Gift",
    "derangement": "Suppress a derangement",
    "ability": "Simulate an Ability",
    "death": "A meaningful death",
    "taint": "Resist Taint",
    "regain": "Regain Willpower",
}
WILLPOWER_SOURCES = {
    "nature": "a goal true to their Nature",
    "gift": "a Gift",
    "meditation": "meditation at a holy site",
}


class Rage(garou.Rage):
    do: ClassVar = "larp rage"
    trigger: str | None = garou.trigger_field(TRIGGERS)
    also: str | None = garou.second_trigger_field(TRIGGERS)


class Frenzy(garou.Frenzy):
    do: ClassVar = "larp frenzy"


class Control(commands.Control):
    do: ClassVar = "larp control"
    goal: str | None = commands.goal_field({"end": "End the frenzy"})


class BurnRage(garou.BurnRage):
    do: ClassVar = "larp burnrage"
    use: str | None = garou.rage_use_field(RAGE_USES)
    outburst: str | None = text_field("What you wreck to burn it off", 200, default=None)

    @property
    def own_words(self) -> str:
        return tidy(self.outburst or "")

    def with_own_words(self, words: str) -> Self:
        return self.replace(outburst=words[:200])


class Shift(garou.Shift):
    do: ClassVar = "larp shift"
    pay: str | None = garou.payment_field(PAYMENTS)


class Gnosis(garou.Gnosis):
    do: ClassVar = "larp gnosis"
    difficulty: int | None = garou.gnosis_difficulty_field(1, 30)


class Willpower(garou.Willpower):
    do: ClassVar = "larp willpower"
    use: str = choice_field("What for", WILLPOWER_USES)
    source: str | None = choice_field("How you regain it", WILLPOWER_SOURCES, default=None)
    anew: bool = False  # The player confirmed that this is for a challenge thrown at the table.

    @property
    def open_while_down(self) -> bool:
        return self.use == "death"


class Challenge(Action):
    do: ClassVar = "larp challenge"
    command: ClassVar = "challenge"
    about: ClassVar = "A Physical, Social or Mental challenge against another character"
    aims_with: ClassVar = "target"
    needs_roster: ClassVar = True
    target: str | None = character_field("Whom you challenge")
    traits: str = choice_field(
        "Which Traits; Physical if left out",
        {name: name.title() for name in ("physical", "social", "mental")},
        default="physical",
    )
    ability: str | None = text_field("An Ability to retest with, if you do not win", default=None)

    @property
    def joins(self) -> Joins:
        """Words and wits drag no bystander into a fight, but they cost a turn against a fighter."""
        return Joins.BOTH_SIDES if self.traits == "physical" else Joins.ACTOR_IF_AT_A_FIGHTER


class StaticTest(UsualTest):
    do: ClassVar = "larp test"
    takes_difficulty: ClassVar = True
    traits: str = ""  # These are what a tie is settled by.
    ability: str = ""


class Use(UsePower):
    do: ClassVar = "larp use"
    difficulty: int | None = number_field("The difficulty, if not the power's", 1, 30, default=None)
