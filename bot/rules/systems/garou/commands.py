"""The werewolf systems share these commands, and each adds its own choices to them."""

from typing import Any, ClassVar, Self

from bot.rules.base.action import Action
from bot.rules.base.fields import Values, choice_field, flag_field, number_field
from bot.rules.systems.garou.nature import TRIGGERS, Form, FrenzyKind

GNOSIS_USES = {
    "sidestep": "Step sideways",
    "fetish": "Wake a fetish or talen",
    "gift": "Fuel a Gift",
    "regain": "Regain Gnosis",
}
GNOSIS_SOURCES = {"meditation": "meditation", "rite": "a rite", "fetish": "a fetish or talen"}


def trigger_field(triggers: Values) -> Any:
    return choice_field("What set it off", triggers, default=None)


def second_trigger_field(triggers: Values) -> Any:
    return choice_field("A second trigger at the same moment", triggers, default=None)


def rage_use_field(uses: Values) -> Any:
    return choice_field("What it buys", uses, default=None)


def payment_field(payments: Values, aliases: Values | None = None) -> Any:
    return choice_field("How you pay for it", payments, aliases, default=None)


class Rage(Action):
    command: ClassVar = "rage"
    about: ClassVar = (
        "Something stirs your Rage: regain what it gives, and roll if your system does"
    )
    trigger: str | None = None
    also: str | None = None

    @property
    def triggers(self) -> list[str]:
        """The moon always comes first, because only its Rage stops at permanent Rage."""
        return [name for name in TRIGGERS if name in (self.trigger, self.also)]


class Frenzy(Action):
    command: ClassVar = "frenzy"
    about: ClassVar = "Test for frenzy, or say which kind of frenzy it is"


class FrenzyOfAKind(Frenzy):
    """Systems whose frenzies are either Berserk or Fox use this version of /frenzy."""

    do: ClassVar = "frenzy"
    kind: str | None = choice_field(
        "Berserk or Fox, for a frenzy that is still open", FrenzyKind.labels(), default=None
    )


class BurnRage(Action):
    command: ClassVar = "burnrage"
    about: ClassVar = "Spend Rage"
    use: str | None = None
    amount: int | None = number_field("Points to remove", 1, 99, default=None)

    @property
    def open_while_down(self) -> bool:
        return self.use == "active"


class Shift(Action):
    command: ClassVar = "shift"
    about: ClassVar = "Change form"
    form: str = choice_field("The form to take", Form.labels())


class WithThePack(Action):
    packmates: tuple[int, ...] = ()

    @property
    def others(self) -> tuple[int, ...]:
        return self.packmates


class Gnosis(WithThePack):
    command: ClassVar = "gnosis"
    about: ClassVar = "Step sideways, wake a fetish, or spend or regain Gnosis"
    use: str = choice_field("What for", GNOSIS_USES)
    difficulty: int | None = None
    spend: bool = flag_field("Spend 1 Gnosis instead of testing")
    amount: int | None = number_field("Points spent on a Gift, or regained", 1, 99, default=None)
    source: str | None = choice_field("How you regain it", GNOSIS_SOURCES, default=None)
    pack: bool = flag_field("Your packmates in the scene step sideways with you")

    @property
    def brings_the_pack(self) -> bool:
        return self.pack and self.use == "sidestep"

    def with_packmates(self, packmates: tuple[int, ...]) -> Self:
        return self.replace(packmates=packmates)


def gnosis_difficulty_field(low: int, high: int) -> Any:
    return number_field("The Gauntlet's or the fetish's rating", low, high, default=None)


class Willpower(Action):
    command: ClassVar = "willpower"
    about: ClassVar = "Spend or regain Willpower"
    use: str
    amount: int | None = number_field("Points spent on a Gift, or regained", 1, 99, default=None)
