"""Weapons and armour come from the game's list, or have figures of their own."""

from collections.abc import Mapping
from typing import Any, Self

from bot.rules.base.fields import choice_field, flag_field, number_field, text_field, word_field
from bot.rules.base.model import Word
from bot.rules.base.text import dice_count, label_of, qualified, signed, slug, those_true
from bot.rules.sheets.belongings import Belonging, Line, gear_from
from bot.rules.systems.apocalypse.harm import Harm

MARTIAL_ARTS = "martial arts"  # A sheet has this only as a trait of its own.
COMBAT_ABILITIES = {
    name: name.title()
    for name in ("brawl", "melee", "kailindo", "firearms", "athletics", MARTIAL_ARTS)
}


class WeaponKind(Word):
    NONE = "none"
    PLAIN = "plain"
    FETISH = "fetish"
    SILVER = "silver"
    KLAIVE = "klaive"
    AGGRAVATED = "aggravated"

    @property
    def silver(self) -> bool:
        return self in (WeaponKind.SILVER, WeaponKind.KLAIVE)


WEAPON_KINDS = {
    WeaponKind.NONE.value: "Fists, claws or teeth",
    WeaponKind.PLAIN.value: "A plain weapon",
    WeaponKind.FETISH.value: "A fetish weapon",
    WeaponKind.SILVER.value: "A silver weapon",
    WeaponKind.KLAIVE.value: "A klaive",
    WeaponKind.AGGRAVATED.value: "Another weapon that does aggravated damage",
}


class Gear(Belonging):
    ability: str | None = choice_field("A weapon's ability", COMBAT_ABILITIES, default=None)
    difficulty: int = number_field("A weapon's difficulty", 2, 10, default=6)
    damage: int = number_field("A weapon's damage, past any Strength", -5, 30, default=0)
    kind: Harm = word_field("The kind of damage; lethal if left out", Harm.labels(), Harm.LETHAL)
    flat: bool = flag_field("Its damage adds no Strength, though it is not a gun")
    silver: bool = flag_field("It is silver")
    automatic: bool = flag_field("A gun that can fire bursts and full auto")
    soak: int = number_field("Armour's dice or points", 0, 20, default=0)
    lethal_soak: int | None = number_field(
        "Armour's dice against lethal damage, if they differ", 0, 20, default=None
    )
    aggravated_soak: int | None = number_field(
        "Armour's dice against aggravated damage, if they differ", 0, 20, default=None
    )
    penalty: int = number_field("Dice that armour takes off Dexterity", 0, 10, default=0)
    note: Line = text_field("Range, rate or anything else", 100, default="")

    @classmethod
    def made(cls, given: Mapping[str, Any]) -> Self:
        return gear_from(cls, given, LISTED, COMBAT_ABILITIES)

    @property
    def is_a_gun(self) -> bool:
        return self.ability == "firearms"

    @property
    def fires_bursts(self) -> bool:
        """A gun from before sheets said so is known by its name."""
        listed = LISTED.get(slug(self.name))
        return self.is_a_gun and (self.automatic or bool(listed and listed.automatic))

    @property
    def needs_hands(self) -> bool:
        return self.ability not in ("brawl", "kailindo")

    def soak_against(self, harm: Harm) -> int:
        own = {Harm.LETHAL: self.lethal_soak, Harm.AGGRAVATED: self.aggravated_soak}.get(harm)
        return self.soak if own is None else own

    @property
    def protection(self) -> int:
        return sum(map(self.soak_against, Harm))

    def summary(self) -> str:
        flat = self.flat or self.is_a_gun
        dice = dice_count(self.damage) if flat else f"Strength {signed(self.damage)}"
        others = (
            f"{n} against {harm}" for harm in Harm if (n := self.soak_against(harm)) != self.soak
        )
        roll = f"{label_of(self.ability or '')} at {self.difficulty}"
        phrases = {
            f"{roll}, {dice} {self.kind}": self.ability,
            "silver": self.silver,
            "automatic": self.fires_bursts,
            qualified(f"{signed(self.soak)} soak", ", ".join(others)): self.protection,
            f"{signed(-self.penalty)} Dexterity": self.penalty,
            self.note: self.note,
        }
        return ", ".join(those_true(phrases))


def _melee(name: str, difficulty: int, damage: int, kind: Harm, *, silver: bool = False) -> Gear:
    return Gear(
        name=name, ability="melee", difficulty=difficulty, damage=damage, kind=kind, silver=silver
    )


def _gun(name: str, damage: int, yards: int, rate: int) -> Gear:
    return Gear(name=name, ability="firearms", damage=damage, note=f"{yards} yards, rate {rate}")


STANDARD = (
    _melee("Knife", 4, 1, Harm.LETHAL),
    _melee("Staff", 5, 1, Harm.BASHING),
    _melee("Bat", 5, 2, Harm.BASHING),
    _melee("Sword", 6, 2, Harm.LETHAL),
    _melee("Axe", 7, 3, Harm.LETHAL),
    _melee("Great sword", 7, 6, Harm.LETHAL),
    _melee("Klaive", 6, 2, Harm.AGGRAVATED, silver=True),
    _melee("Grand klaive", 7, 5, Harm.AGGRAVATED, silver=True),
    _gun("Light revolver", 4, 12, 3),
    _gun("Heavy revolver", 6, 35, 2),
    _gun("Light pistol", 4, 20, 4),
    _gun("Heavy pistol", 5, 25, 3),
    _gun("Rifle", 8, 200, 1),
    _gun("SMG", 4, 25, 3).replace(automatic=True),
    _gun("Assault rifle", 7, 150, 3).replace(automatic=True),
    _gun("Shotgun", 8, 20, 1),
    Gear(name="Reinforced clothing", soak=1),
    Gear(name="Biker jacket", soak=1, penalty=1),
    Gear(name="Duster", soak=2, penalty=2),
    Gear(name="Kevlar", soak=3, penalty=1),
    Gear(name="Flak jacket", soak=4, penalty=2),
    Gear(name="Riot suit", soak=5, penalty=3),
)
# A fetish or a Gift gives these, by an effect such as "wield fang dagger".
WIELDED = (
    _melee("Fang dagger", 4, 1, Harm.LETHAL),
    _melee("Dagger of Retribution", 4, 0, Harm.LETHAL),
    _melee("D'siah", 7, 0, Harm.LETHAL),
    _melee("Sun whip", 7, 1, Harm.LETHAL),
    _melee("Ironhammer", 6, 2, Harm.AGGRAVATED),
    _melee("Labrys of Isthmene", 7, 4, Harm.AGGRAVATED),
    _melee("Jarlhammer", 7, 6, Harm.AGGRAVATED, silver=True),
    _melee("Hand blade", 6, 2, Harm.AGGRAVATED),
    _melee("Lashing tail", 8, 2, Harm.BASHING),
)
MANOEUVRES = (
    *("Claw", "Bite", "Punch", "Kick", "Grapple", "Hold", "Tackle", "Sweep", "Disarm"),
    *("Hamstring", "Jaw lock", "Leaping rake", "Taunt"),
)
_OTHER_NAMES = {
    **{"pistol": "lightpistol", "revolver": "lightrevolver", "submachinegun": "smg"},
    **{"kevlarvest": "kevlar", "flak": "flakjacket", "flakvest": "flakjacket"},
    **{"riot": "riotsuit", "riotgear": "riotsuit", "baseballbat": "bat", "dagger": "knife"},
}
LISTED = {slug(each.name): each for each in (*STANDARD, *WIELDED)}
LISTED |= {other: LISTED[name] for other, name in _OTHER_NAMES.items()}
