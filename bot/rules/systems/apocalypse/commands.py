"""These are the commands that a tabletop Garou's player can type."""

from typing import ClassVar

from bot.rules.base.action import Action, Deed, Offensive
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import (
    character_field,
    choice_field,
    flag_field,
    number_field,
    text_field,
)
from bot.rules.base.text import slug
from bot.rules.common import commands, pools
from bot.rules.common.belongings import AddsGear
from bot.rules.common.circumstances import AskedOfCircumstances
from bot.rules.common.powers import actions as powers
from bot.rules.systems.apocalypse.gear import COMBAT_ABILITIES, WEAPON_KINDS, Gear
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.garou import commands as garou
from bot.rules.systems.garou.nature import TRIGGERS

RAGE_USES = {
    "action": "Extra action",
    "wounds": "Ignore wound penalties",
    "gift": "Fuel a Gift",
    "active": "Remain active",
    "stun": "Shake off a stun",
}
WILLPOWER_USES = {
    "control": "Halt a frenzy",
    "wounds": "Ignore wound penalties",
    "gift": "Fuel a Gift",
    "regain": "Regain Willpower",
}
DEFENCES = {"dodge": "Dodge", "block": "Block", "parry": "Parry"}
PAYMENTS = {"rage": "1 Rage", "roll": "A Stamina and Primal Urge roll"}


class Rage(garou.Rage):
    do: ClassVar = "apocalypse rage"
    trigger: str | None = garou.trigger_field(TRIGGERS)
    also: str | None = garou.second_trigger_field(TRIGGERS)
    modifier: int = number_field("The GM's modifier; plus helps you keep control", -8, 8, default=0)


class Control(commands.Control):
    do: ClassVar = "apocalypse control"
    goal: str | None = commands.goal_field({"end": "End the frenzy"})


class BurnRage(garou.BurnRage):
    do: ClassVar = "apocalypse burnrage"
    use: str | None = garou.rage_use_field(RAGE_USES)


class Shift(garou.Shift):
    do: ClassVar = "apocalypse shift"
    pay: str | None = garou.payment_field(PAYMENTS)


class Wound(commands.Wound):
    do: ClassVar = "apocalypse wound"
    silver: bool = flag_field("The weapon was silver")
    kind: str | None = choice_field("The kind of damage", Harm.labels(), default=None)


class Heal(commands.Heal):
    do: ClassVar = "apocalypse heal"
    kind: str | None = choice_field(
        "The kind of damage; the lightest first if left out", Harm.labels(), default=None
    )


class Gnosis(garou.Gnosis):
    do: ClassVar = "apocalypse gnosis"
    use: str = choice_field("What for", {**garou.GNOSIS_USES, "meditate": "Meditate"})
    difficulty: int | None = garou.gnosis_difficulty_field(2, 10)
    hours: int | None = number_field("The hours you have for meditation", 1, 24, default=None)

    @property
    def meditates(self) -> bool:
        return self.use == "meditate" or (self.use, self.source) == ("regain", "meditation")


class Willpower(garou.Willpower):
    do: ClassVar = "apocalypse willpower"
    use: str = choice_field("What for", WILLPOWER_USES)


class Aim(Action):
    do: ClassVar = "apocalypse aim"
    deeds: ClassVar = (Deed.TURN, Deed.ATTACK)
    extra: bool = False


class Reload(Action):
    do: ClassVar = "apocalypse reload"
    deeds: ClassVar = (Deed.TURN, Deed.ATTACK)
    extra: bool = False


class Attack(commands.Attack, AskedOfCircumstances):
    do: ClassVar = "apocalypse attack"
    weapon: str | None = text_field("What you strike with, if not the usual", default=None)
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    ability: str | None = choice_field("The ability you fight with", COMBAT_ABILITIES, default=None)
    modifier: int = number_field("Added to the dice pool", -30, 30, default=0)
    willpower: bool = flag_field("Spend 1 Willpower for a success")
    difficulty: int | None = number_field(
        "The difficulty, if not the weapon's", 2, 10, default=None
    )
    specialty: bool = flag_field("Your specialty applies")
    extra: bool = flag_field("Spend 1 Rage to make this an extra action")
    split: int = number_field("How many actions share the pool", 1, 9, default=1)
    fire: commands.Fire = commands.fire_field()
    position: commands.Position = commands.position_field()

    def as_meant(self) -> Action:
        handling = {"aim": Aim, "reload": Reload}.get(slug((self.weapon or "").partition(":")[0]))
        meant = handling(extra=self.extra) if handling else super().as_meant()
        if meant is not self and self.split > 1:
            raise Refusal("Only an attack can begin a split action. Leave split out.")
        return meant

    @property
    def is_paid_for(self) -> bool:
        return self.willpower or self.extra


class Dodge(commands.Dodge):
    do: ClassVar = "apocalypse dodge"
    difficulty: int | None = number_field("The difficulty, if not the usual", 2, 10, default=None)
    how: str | None = choice_field("Block or parry instead", DEFENCES, default=None)
    willpower: bool = flag_field("Spend 1 Willpower for a success")


class _CardFirst(Action):
    """This base exists only to put the card's name before its target among the options."""

    name: str | None = text_field("A card in your hand", default=None)


class PlayCard(Offensive, _CardFirst):
    do: ClassVar = "apocalypse card"
    deeds: ClassVar = ()  # Anyone may look at their hand, so its rule makes the check.
    command: ClassVar = "card"
    about: ClassVar = "Play a Rage combat card, or name none to see your hand and its costs"
    target: str | None = character_field("Who it strikes")
    weapon: str | None = choice_field("What you strike with", WEAPON_KINDS, default=None)

    @property
    def is_paid_for(self) -> bool:
        return bool(self.name)


class _HandChange(Action):
    about_group: ClassVar = "The combat cards that a character knows"
    edits_sheet: ClassVar = True
    card: str = text_field("The card's name")


class Learn(_HandChange):
    do: ClassVar = "apocalypse hand add"
    command: ClassVar = "hand add"
    about: ClassVar = "Learn a card: one for each dot of Brawl, Melee or Kailindo"


class Forget(_HandChange):
    do: ClassVar = "apocalypse hand remove"
    command: ClassVar = "hand remove"
    about: ClassVar = "Take a card out of your hand"


class Pool(pools.Pool):
    do: ClassVar = "apocalypse pool"
    aims_with: ClassVar = "against"
    against: str | None = character_field("Who resists it")
    resist: str | None = text_field("What they resist with, if not the same pool", default=None)
    goal: int | None = number_field(
        "Successes that an extended roll must reach", 1, 999, default=None
    )


class Use(powers.Use):
    do: ClassVar = "apocalypse use"
    difficulty: int | None = number_field("The difficulty, if not the power's", 2, 10, default=None)
    willpower: bool = flag_field("Spend 1 Willpower for a success")
    helpers: int = number_field("Others who take part in a rite", 0, 50, default=0)
    spend: bool = flag_field("Wake a fetish for 1 Gnosis, with no roll")


class AddGear(AddsGear, Gear):
    do: ClassVar = "apocalypse gear add"
