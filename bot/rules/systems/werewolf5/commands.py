"""These are the commands that a 5th-edition player can type."""

from typing import Any, ClassVar

from bot.rules.base.action import Action
from bot.rules.base.fields import (
    character_field,
    choice_field,
    flag_field,
    number_field,
    text_field,
)
from bot.rules.common import commands, pools
from bot.rules.common.belongings import AddsGear
from bot.rules.common.circumstances import AskedOfCircumstances
from bot.rules.common.pools import pool_field
from bot.rules.common.powers import actions as powers
from bot.rules.systems.garou import commands as garou
from bot.rules.systems.werewolf5.dice import MOST_DIFFICULTY
from bot.rules.systems.werewolf5.gear import Gear

TRIGGERS = {
    "provocation": "provoked",
    "moon": "a howl at the moon",
    "gift": "a Gift",
    "silver": "touching silver",
    "harano": "Rage 5, for a box of Harano",
}
RAGE_USES = {
    "gift": "Fuel a Gift",
    "regenerate": "Regenerate Superficial damage",
    "aggravated": "Regenerate Aggravated damage",
    "form": "Keep this form",
}
WILLPOWER_USES = {
    "gift": "Fuel a Gift, or anything else",
    "touchstone": "A Touchstone scene heals 1 Aggravated",
    "renown": "Living up to your Renown heals 1 Aggravated",
    "hauglosk": "Heal it all, for a box of Hauglosk",
}
GOALS = {
    "end": "End the frenzy",
    "harano": "A Harano test",
    "hauglosk": "A Hauglosk test",
    "calm": "A Touchstone scene lowers Rage",
    "to_harano": "A Touchstone scene moves a box to Harano",
    "to_hauglosk": "A Touchstone scene moves a box to Hauglosk",
}
CIRCUMSTANCES = {
    "kin": "Among wolves or Garou",
    "wolf": "Being a wolf helps",
    "mind": "Against a mental power",
}
DEFENCES = {"dodge": "Dodge", "fight": "Fight back"}
_DAMAGE = {"superficial": "Superficial", "aggravated": "Aggravated"}
_WILLPOWER_DAMAGE = {f"willpower_{kind}": f"{label} Willpower" for kind, label in _DAMAGE.items()}
_OTHER_GAMES_KINDS = {"bashing": "superficial", "lethal": "superficial"}


def difficulty_field(default: int | None = None) -> Any:
    return number_field("The successes needed", 1, MOST_DIFFICULTY, default=default)


def rage_dice_field() -> Any:
    return number_field("Rage dice, if not your sheet's", 0, 20, default=None)


def harm_field() -> Any:
    return flag_field("The aim is harm, so a Brutal outcome adds 4")


def modifier_field() -> Any:
    return number_field("Added to the dice pool", -30, 30, default=0)


class PoolWithoutSheet(Action):
    do: ClassVar = "werewolf5 dice"
    command: ClassVar = "pool"
    about: ClassVar = pools.Pool.about
    size: str = pool_field()
    difficulty: int = difficulty_field(1)
    specialty: bool = flag_field("Your specialty applies")
    rage: int | None = rage_dice_field()
    harm: bool = harm_field()


class Pool(PoolWithoutSheet):
    do: ClassVar = "werewolf5 pool"
    aims_with: ClassVar = "against"
    circumstance: str | None = choice_field(
        "What bears on your form's or your frenzy's dice", CIRCUMSTANCES, default=None
    )
    against: str | None = character_field("Who resists it")
    resist: str | None = text_field("What they resist with, if not the same pool", default=None)


class Use(powers.Use):
    do: ClassVar = "werewolf5 use"
    difficulty: int | None = difficulty_field()
    harm: bool = harm_field()
    helpers: int = number_field("Others who take part in a rite", 0, 15, default=0)
    trained: int = number_field("How many of those helpers know the rite", 0, 15, default=0)


class Rage(garou.Rage):
    do: ClassVar = "werewolf5 rage"
    trigger: str | None = choice_field(
        "What set it off", TRIGGERS, {"taunt": "provocation", "howl": "moon"}, default=None
    )
    amount: int = number_field("Points gained, if not 1", 1, 5, default=1)


class BurnRage(garou.BurnRage):
    do: ClassVar = "werewolf5 burnrage"
    about: ClassVar = "Make a Rage check"
    use: str | None = garou.rage_use_field(RAGE_USES)
    amount: int | None = number_field("Rage checks to make", 1, 10, default=None)


class Shift(garou.Shift):
    do: ClassVar = "werewolf5 shift"


class Frenzy(garou.Frenzy):
    do: ClassVar = "werewolf5 frenzy"
    difficulty: int | None = difficulty_field()
    willingly: bool = flag_field("Give in, with no test")


class Control(commands.Control):
    do: ClassVar = "werewolf5 control"
    needs_roster: ClassVar = True
    goal: str | None = choice_field("Leave frenzy, or test Harano or Hauglosk", GOALS, default=None)
    difficulty: int = difficulty_field(2)


class Willpower(garou.Willpower):
    do: ClassVar = "werewolf5 willpower"
    use: str = choice_field("What for", WILLPOWER_USES)


class Wound(commands.Wound):
    do: ClassVar = "werewolf5 wound"
    silver: bool = flag_field("The weapon was silver")
    kind: str | None = choice_field(
        "The kind of damage",
        _DAMAGE | {"fire": "Fire"} | _WILLPOWER_DAMAGE,
        _OTHER_GAMES_KINDS,
        default=None,
    )


class Heal(commands.Heal):
    do: ClassVar = "werewolf5 heal"
    kind: str | None = choice_field(
        "The kind of damage; the lightest first if left out",
        _DAMAGE | _WILLPOWER_DAMAGE,
        _OTHER_GAMES_KINDS,
        default=None,
    )


class Attack(commands.Attack, AskedOfCircumstances):
    do: ClassVar = "werewolf5 attack"
    weapon: str | None = text_field("What you strike with, if not the usual", default=None)
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    pool: str | None = text_field("What you roll, if not the usual", default=None)
    modifier: int = modifier_field()
    difficulty: int | None = difficulty_field()
    specialty: bool = flag_field("Your specialty applies")
    split: int = number_field("How many actions share the pool", 1, 9, default=1)


class Dodge(commands.Dodge):
    do: ClassVar = "werewolf5 dodge"
    about: ClassVar = "Dodge the attack that is coming at you"
    how: str | None = choice_field(
        "Dodge, or fight back", DEFENCES, {"block": "fight"}, default=None
    )
    modifier: int = modifier_field()


class AddGear(AddsGear, Gear):
    do: ClassVar = "werewolf5 gear add"
