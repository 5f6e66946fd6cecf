"""A hero has four attributes, and wounds come off two of them: EN and ST."""

import re
from contextlib import suppress
from typing import Annotated, ClassVar

from pydantic import AfterValidator

from bot.rules.base.action import Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Rounds, flag_field, rating_field, text_field
from bot.rules.base.model import Word
from bot.rules.base.spans import Span
from bot.rules.base.text import count, fold, those_true
from bot.rules.common.named_pools import Unclear
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.dice.dice import Sum
from bot.rules.dice.notation import has_dice
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.conditions import Condition
from bot.rules.sheets.resources import Figure, Resource
from bot.rules.systems.heroes.commands import AttributeTest

EN = Resource("en", "EN")
ST = Resource("st", "ST")
AR = Figure("armour", "AR")
ATTRIBUTES = ("st", "dx", "iq", "en")
_DICE_OF_A_TEST = re.compile(r"([1-9])(?:d6? ?(?:<=|≤|/|vs\.?)| ?/) ?")


class Stage(Word):
    CALM = "calm"
    BASIC = "basic"  # The hero went berserk by the basic rule this round.
    EXPOSED = "exposed"  # This follows BASIC, and lasts until the hero's next turn.
    FOCUSING = "focusing"
    BERSERK = "berserk"
    COLLAPSED = "collapsed"


CONDITIONS = (
    Condition(
        "focusing",
        "focusing, and can do nothing else this turn",
        [Deed.TURN, Deed.DEFEND],
        holds=lambda sheet: sheet.stage is Stage.FOCUSING,
    ),
    Condition(
        "berserk",
        "berserk, and has no defense until that ends",
        [Deed.DEFEND],
        lasts=Span.SCENE,
        holds=lambda sheet: sheet.berserk,
    ),
    Condition(
        "all out",
        "berserk, and can only attack until that ends",
        [Deed.POWER],
        lasts=Span.SCENE,
        holds=lambda sheet: sheet.berserk,
    ),
)


class Hero(SheetWithTests):
    system: ClassVar = "heroes"
    conditions: ClassVar = CONDITIONS
    spendable: ClassVar = (EN, ST)
    rolled_fields: ClassVar = ATTRIBUTES
    usual_power: ClassVar = PowerKind.SPELL
    wounds_go_to: ClassVar = (EN, ST)
    changed_in_play: ClassVar = ("stage", "turns", "provoked", "last_weapon")
    other_names: ClassVar = {
        "strength": "st",
        "dexterity": "dx",
        "intelligence": "iq",
        "endurance": "en",
        "mv": "move",
    }

    st: int = rating_field("Strength", 0, 99, (0, 30))
    st_max: int = rating_field("Full Strength", 1, 99, (3, 30))
    dx: int = rating_field("Dexterity", 1, 99, (3, 24))
    iq: int = rating_field("Intelligence", 1, 99, (3, 24))
    en: int = rating_field("Endurance", 0, 99, (0, 30))
    en_max: int = rating_field("Full Endurance", 0, 99, (0, 30))
    ar: int = rating_field("Armor rating", 0, 30, (0, 8), default=0)
    move: int | None = rating_field("Normal move", 0, 99, (1, 20), default=None)
    damage: Annotated[str, AfterValidator(lambda text: str(Sum.parse(text)))] = text_field(
        "Weapon damage, like 2d6+1; 1d6 if left out", 20, default="d6"
    )
    berserker: bool = flag_field("False for a companion who has no rage", default=True)

    stage: Stage = Stage.CALM
    turns: Rounds = 0  # The berserk or the collapse has this many left, counting this one.
    provoked: bool = False
    last_weapon: str | None = None  # The skill last named in an attack; empty if that was none.

    def label(self, key: str) -> str:
        return key.upper() if key in ATTRIBUTES else super().label(key)

    def rating(self, key: str) -> int:
        return getattr(self, key) if key in ATTRIBUTES else super().rating(key)

    def read_test(self, text: str) -> AttributeTest | None:
        """Read a test such as `dx`, `3d6 <= dx + sword` or `4/iq+1`."""
        if not (dice := _DICE_OF_A_TEST.match(text := fold(text))):
            return self._test_of("", text, 3)
        if not has_dice(text):
            return self._test_of(dice[0], text[dice.end() :], int(dice[1]))
        with suppress(Refusal):  # Dice notation can say more than a test can.
            return self._test_of(dice[0], text[dice.end() :], int(dice[1]))
        return None

    def _test_of(self, lead: str, text: str, dice: int) -> AttributeTest | None:
        if not (terms := self.names_added_in(text)):
            return None
        skills = tuple(key for key in terms.traits if key not in ATTRIBUTES)
        attribute, *more = [key for key in terms.traits if key in ATTRIBUTES] or [""]
        if more:
            raise Refusal("A test is of one attribute, with any skills added to it.")
        if not attribute:
            raise Unclear(
                f"Which attribute does {self.labelled(skills)} add to? Write it first, as in "
                f"dx + {text}.",
                {self.label(key): f"{lead}{key} + {text}" for key in ATTRIBUTES},
            )
        return AttributeTest(attribute=attribute, skills=skills, dice=dice, modifier=terms.number)

    @property
    def berserk(self) -> bool:
        return self.stage in (Stage.BASIC, Stage.EXPOSED, Stage.BERSERK)

    @property
    def damage_bonus(self) -> int:
        return 1 if self.berserk and self.provoked else 0

    def figure(self, figure: Figure, attacker: int = 0) -> int | None:
        return (0 if self.berserk else self.ar) if figure is AR else None

    @property
    def standing(self) -> bool:
        return self.st > 0

    @property
    def down(self) -> str | None:
        if not self.standing:
            return "knocked out"
        if self.stage is Stage.COLLAPSED:
            return f"collapsed for {count(self.turns, 'more turn')}"
        return None

    @property
    def counts_rounds(self) -> bool:
        return self.stage is not Stage.CALM

    @property
    def out_of_control(self) -> bool:
        return self.berserk

    @property
    def actions_a_round(self) -> int:
        return 2 if self.stage in (Stage.BASIC, Stage.BERSERK) else 1

    @property
    def place_in_order(self) -> int:
        return self.dx

    @property
    def can_defend(self) -> bool:
        return self.standing and self.stage is Stage.CALM

    def states(self) -> list[str]:
        left = f"{count(self.turns, 'turn')} left"
        stage = {
            Stage.BASIC: "berserk",
            Stage.EXPOSED: "berserk until their turn",
            Stage.FOCUSING: "focusing",
            Stage.BERSERK: f"berserk, {left}",
            Stage.COLLAPSED: f"collapsed, {left}",
        }.get(self.stage, "")
        held = {
            stage: stage,
            "no defense, no AR": self.berserk,
            "+1 damage": self.provoked,
            "knocked out": not self.standing,
        }
        return those_true(held)

    def in_force(self) -> list[str]:
        halved = self.stage is Stage.BERSERK and self.move is not None
        return [f"move {(self.move or 0) // 2}"] if halved else []

    def details(self) -> list[str]:
        move = "" if self.move is None else f" · Move {self.move}"
        return [f"DX {self.dx} · IQ {self.iq}", f"AR {self.ar} · Damage {self.damage}{move}"]
