"""These are the actions by which a power is used, and by which it lands."""

from collections.abc import Sequence
from typing import ClassVar, Self

from bot.rules.base.action import Carried, Consequence, Joins
from bot.rules.base.fields import character_field, flag_field, text_field
from bot.rules.common.circumstances import AskedOfCircumstances
from bot.rules.sheets.effects import Effect
from bot.rules.sheets.plans import Clause
from bot.rules.sheets.powers import Power


class Use(AskedOfCircumstances):
    command: ClassVar = "use"
    about: ClassVar = "Use a Gift, spell, rite, fetish or saved roll: pay, roll and apply it"
    aims_with: ClassVar = "target"
    name: str = text_field("Which power")
    target: str | None = character_field("Who it is used on; for several, put commas between")
    difficulty: int | None = None
    specialty: bool = flag_field("Your specialty applies")
    group: tuple[int, ...] = ()  # The table puts a power's several targets here.

    @property
    def others(self) -> tuple[int, ...]:
        return self.group

    def joins_by(self, power: Power) -> Joins:
        """Whether a use joins a combat depends on the power, which only the sheet knows."""
        return Joins.ACTOR if power.takes_turn else Joins.ACTOR_IF_AT_A_FIGHTER

    def together_with(self, others: Sequence[Self]) -> Self:
        chosen = (id for each in (self, *others) for id in each.group)
        return self.replace(group=tuple(dict.fromkeys(chosen)))


class AcceptEffect(Consequence):
    do: ClassVar = "accept effect"
    effect: Carried[Effect | None] = None
    at_once: Carried[tuple[Clause, ...]] = ()  # Their amounts are plain numbers by now.


class RefuseEffect(Consequence):
    do: ClassVar = "refuse effect"


class ChangePoints(Consequence):
    """A system has a rule for this if some of its points are not a plain resource."""

    do: ClassVar = "change points"
    pool: str
    amount: int
    past_the_most: bool = False


class RollPowerDamage(Consequence):
    """The user's system rolls these dice as damage, and its target may soak them."""

    do: ClassVar = "power damage"
    dice: int
    kind: str
