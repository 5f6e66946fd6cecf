"""The actions that players type. Each described field is an option of the slash command."""

from typing import ClassVar

from bot.rules.action import Action
from bot.rules.model import flag, number, typed

MAX_POOL = 50
MAX_DAMAGE = 999


class Rage(Action):
    """Something stirs your Rage: regain what it gives, and roll if your system does."""

    do: str = "rage"
    trigger: str | None = typed("What set it off", default=None)
    also: str | None = typed("A second trigger at the same moment", default=None)
    modifier: int = number("The GM's modifier; plus helps you keep control", -200, 200, default=0)


class Frenzy(Action):
    """Test for frenzy, or say which kind of frenzy it is."""

    do: str = "frenzy"
    kind: str | None = typed("Berserk or Fox, for a frenzy that is still open", default=None)


class Control(Action):
    """Fight for control, or come out of a frenzy or a berserk."""

    do: str = "control"
    goal: str | None = typed("Hold back one action, or end the frenzy", default=None)
    modifier: int = number("The GM's modifier to the roll", -200, 200, default=0)


class Berserk(Action):
    """Go berserk, or trade DEFENCE for ATTACK."""

    do: str = "berserk"
    bonus: int = number("The GM's bonus to the roll", -20, 99, default=0)
    trade: int | None = number("Total DEFENCE moved to ATTACK, 1 for 1", 0, 99, default=None)
    aggressive: int | None = number("ATTACK bought at 3 for 1 this round", 0, 33, default=None)


class BurnRage(Action):
    """Spend Rage."""

    do: str = "burnrage"
    use: str | None = typed("What it buys", default=None)
    amount: int | None = number("Points to remove", 1, 99, default=None)
    outburst: str | None = typed("What you wreck to burn it off", 200, default=None)


class PlayCard(Action):
    """Play a Rage combat card. Bare, see your hand and what each card costs."""

    do: str = "card"
    offensive: ClassVar[bool] = True
    reads_cards: ClassVar[bool] = True
    name: str | None = typed("A card in your hand", default=None)
    target: str | None = typed("Who it strikes", default=None)
    weapon: str | None = typed("What you strike with", default=None)

    @property
    def card_named(self) -> str | None:
        return self.name


class HandChange(Action):
    reads_cards: ClassVar[bool] = True
    card: str = typed("The card's name")

    @property
    def card_named(self) -> str:
        return self.card


class Learn(HandChange):
    """Learn a card: one for each dot of Brawl, Melee or Kailindo."""

    do: str = "hand add"


class Forget(HandChange):
    """Take a card out of your hand."""

    do: str = "hand remove"


class Shift(Action):
    """Change form."""

    do: str = "shift"
    form: str = typed("The form to take")
    pay: str | None = typed("How you pay for it", default=None)


class Wound(Action):
    """Take damage, after armour or soak."""

    do: str = "wound"
    amount: int = number("Damage taken", 1, MAX_DAMAGE)
    silver: bool = flag("The weapon was silver")
    kind: str | None = typed("The kind of damage", default=None)


class Heal(Action):
    """Recover from damage."""

    do: str = "heal"
    amount: int = number("Damage healed", 1, MAX_DAMAGE)
    kind: str | None = typed("The kind of damage; the lightest first if left out", default=None)


class Gnosis(Action):
    """Step sideways, wake a fetish, or spend or regain Gnosis."""

    do: str = "gnosis"
    use: str = typed("What for")
    difficulty: int | None = number("The Gauntlet's or the fetish's rating", 1, 30, default=None)
    spend: bool = flag("Spend 1 Gnosis instead of testing")
    amount: int | None = number("Points spent on a Gift, or regained", 1, 99, default=None)
    source: str | None = typed("How you regain it", default=None)


class Willpower(Action):
    """Spend or regain Willpower."""

    do: str = "willpower"
    use: str = typed("What for")
    amount: int | None = number("Points spent on a Gift, or regained", 1, 99, default=None)
    source: str | None = typed("How you regain it", default=None)


class Attack(Action):
    """Attack. A berserk character who names no target is told whom the rage picks."""

    do: str = "attack"
    offensive: ClassVar[bool] = True
    target: str | None = typed("Who you attack", default=None)
    weapon: str | None = typed("What you strike with, if not the usual", default=None)
    damage: str | None = typed("The weapon's damage, or its dice", 20, default=None)
    defence: int | None = number("The target's DEFENCE, in place of a sheet", 0, 99, default=None)
    armour: int | None = number("The target's armour, in place of a sheet", 0, 99, default=None)
    attack: int | None = number("An extra's ATTACK, DX or dice pool", 1, 99, default=None)
    ability: str | None = typed("The ability you fight with", default=None)
    modifier: int = number("Added to ATTACK, DX or the dice pool", -30, 30, default=0)
    willpower: bool = flag("Spend 1 Willpower for a success")


class Dodge(Action):
    """Dodge the attack or card that is coming at you."""

    do: str = "dodge"
    difficulty: int | None = number("The difficulty, if not 6", 2, 10, default=None)
    willpower: bool = flag("Spend 1 Willpower for a success")


class Terror(Action):
    """See whether an opponent flees from a berserker."""

    do: str = "terror"
    rank: int = number("The opponent's Rank", 0, 99)
    ranked: bool = flag("The opponent has a ranked profession")


class Pool(Action):
    """Roll a pool of d10s. Works without a sheet."""

    do: str = "pool"
    size: int = number("How many dice", 1, MAX_POOL)
    difficulty: int = number("Each die at or over this succeeds; usually 6", 2, 10, default=6)
    specialty: bool = flag("Your specialty applies to 10s")
    willpower: bool = flag("Spend 1 Willpower for a success")
    penalties: bool = flag("Take off dice for wounds and cards (default: yes)", default=True)


class Roll(Action):
    """Roll any dice: 3d6+2, d%, 4d6kh3, 3d6!, 7d10>=6. Works without a sheet."""

    do: str = "roll"
    dice: str = typed("The dice, and a comment after them if you like", 200)
