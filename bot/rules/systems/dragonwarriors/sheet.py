"""A Dragon Warriors barbarian's sheet keeps their combat scores and any berserk rage."""

from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from bot.rules.base.action import Deed
from bot.rules.base.fields import Tally, flag_field, rating_field, text_field
from bot.rules.base.spans import Span
from bot.rules.base.text import numeral, those_true
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.conditions import Condition
from bot.rules.sheets.resources import Figure, Resource
from bot.rules.systems.dragonwarriors.commands import TraitTest
from bot.rules.systems.dragonwarriors.gear import ArmourFactor, WeaponName, weapon_named

HP = Resource("hp", "HP")
DEFENCE, ARMOUR_FACTOR = Figure("defence", "DEFENCE"), Figure("armour", "Armour Factor")
DEATH = -3
LOWEST_HP = -9_999
MOST_GUARDED = 3


class Guard(NamedTuple):
    """A guard is the part of DEFENCE that is set against one attacker."""

    attacker: int
    defence: int


ONLY_MELEE = Condition(
    "only melee",
    "berserk, and must attack in melee",
    [Deed.POWER],
    lasts=Span.SCENE,
    holds=lambda sheet: sheet.berserk,
    advice="/control rolls to snap out.",
)


class Barbarian(SheetWithTests):
    system: ClassVar = "dragonwarriors"
    conditions: ClassVar = (ONLY_MELEE,)
    spendable: ClassVar = (HP,)
    rolled_fields: ClassVar = (
        *("intelligence", "reflexes", "rank"),
        *("attack", "defence", "magical_defence"),
    )
    usual_power: ClassVar = PowerKind.SPELL
    wounds_go_to: ClassVar = (HP,)
    changed_in_play: ClassVar = ("berserk", "trade", "aggressive", "alone", "dead", "split")
    other_names: ClassVar = {
        "defense": "defence",
        "armor": "armour",
        "af": "armour",
        "healthpoints": "hp",
        "armourfactor": "armour",
    }

    rank: int = rating_field("Rank", 1, 50, (1, 20))
    intelligence: int = rating_field("Intelligence", 1, 30, (3, 19))
    attack: int = rating_field("ATTACK, before any trade", 1, 99, (5, 40))
    defence: int = rating_field("DEFENCE, before any trade", 0, 99, (0, 30))
    hp: int = rating_field("Health Points", LOWEST_HP, 999, (-30, 60))
    hp_max: int = rating_field("Most Health Points", 1, 999, (1, 60))
    magical_defence: int | None = rating_field("MAGICAL DEFENCE", 0, 99, (0, 30), default=None)
    weapon: WeaponName = text_field("A weapon's name, or figures like d8/4", default="sword")
    armour: ArmourFactor = rating_field("Armour, or its Armour Factor", 0, 20, (0, 8), default=0)
    shield: bool = flag_field("Carries a shield")
    reflexes: int = rating_field("Reflexes, for the order of play", 1, 30, (3, 19), default=10)
    berserker: bool = flag_field("False for a companion who has no rage", default=True)

    # The split of DEFENCE lasts for one round.
    split: Annotated[tuple[Guard, ...], Field(max_length=MOST_GUARDED)] = ()
    berserk: bool = False
    trade: Tally = 0  # This is the berserk ATTACK bonus.
    aggressive: Tally = 0
    alone: bool = False  # The GM has said that no one is left to fight.
    dead: bool = False

    @model_validator(mode="after")
    def _trade_is_part_of_the_rage(self) -> Self:
        if self.trade and not self.berserk:
            raise ValueError("trade must be 0 unless berserk is true.")
        return self

    def rating(self, key: str) -> int:
        traded = {"attack": self.attack_now, "defence": self.defence_now}
        return traded[key] if key in traded else super().rating(key)

    def read_test(self, text: str) -> TraitTest | None:
        terms = self.names_added_in(text)
        return TraitTest(traits=terms.traits, modifier=terms.number) if terms else None

    @property
    def attack_now(self) -> int:
        return self.attack + self.trade + self.aggressive

    @property
    def defence_now(self) -> int:
        return max(0, self.defence - self.trade - 3 * self.aggressive) if self.standing else 0

    def figure(self, figure: Figure, attacker: int = 0) -> int | None:
        own = {DEFENCE: self.defence_against(attacker), ARMOUR_FACTOR: self.armour}
        return own.get(figure)

    def defence_against(self, attacker: int) -> int:
        """A trade made after the split comes out of the parts that were set last."""
        left = self.defence_now
        for guard in self.split:
            if guard.attacker == attacker:
                return min(left, guard.defence)
            left = max(0, left - guard.defence)
        return 0 if self.split else left

    @property
    def out_of_control(self) -> bool:
        return self.berserk

    @property
    def place_in_order(self) -> int:
        return self.reflexes

    @property
    def most_trade(self) -> int:
        return min(self.rank, self.defence)

    @property
    def standing(self) -> bool:
        return not self.dead and self.hp > -self.trade

    @property
    def down(self) -> str | None:
        return "dead" if self.dead else super().down

    @property
    def counts_rounds(self) -> bool:
        return bool(self.aggressive or self.alone)

    @property
    def doomed(self) -> bool:
        return self.berserk and self.hp <= DEATH

    def states(self) -> list[str]:
        held = {
            "berserk": self.berserk,
            "must try to calm down": self.alone,
            "DEFENCE split": self.split,
            "will die when the rage ends, unless healed first": self.doomed,
            "will fall unconscious when the rage ends": self.berserk and DEATH < self.hp <= 0,
            "dead" if self.dead else "unconscious": not self.standing,
        }
        return those_true(held)

    def in_force(self) -> list[str]:
        return [f"ATTACK {self.attack_now}", f"DEFENCE {self.defence_now}"]

    def rage_benefits(self) -> list[str]:
        if not self.trade:
            return ["+1 damage", "falls at 0 HP"]
        known = self.magical_defence
        magical = f"+{self.trade}" if known is None else str(known + self.trade)
        return [
            f"MAGICAL DEFENCE {magical} against mind control",
            f"Rank {self.rank + self.trade} for morale and fright",
            "+1 damage",
            f"falls at {numeral(-self.trade)} HP",
        ]

    def details(self) -> list[str]:
        magical = (
            "" if self.magical_defence is None else f" · MAGICAL DEFENCE {self.magical_defence}"
        )
        return [
            f"Rank {self.rank} · Intelligence {self.intelligence} · Reflexes {self.reflexes}",
            f"Before any trade: ATTACK {self.attack} · DEFENCE {self.defence}{magical}",
            f"Weapon: {weapon_named(self.weapon)} · Armour Factor {self.armour}",
            *those_true({"Shield": self.shield, "Not a berserker": not self.berserker}),
            *(["In this rage: " + " · ".join(self.rage_benefits())] if self.berserk else []),
        ]
