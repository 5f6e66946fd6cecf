"""This is the sheet for Heroes & Other Worlds."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator

from bot.rules.base.fields import Rounds, flag_field, rating_field, text_field
from bot.rules.base.model import Word
from bot.rules.base.text import count, those_true
from bot.rules.dice.dice import Sum
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.resources import Figure, Resource

EN = Resource("en", "EN")
ST = Resource("st", "ST")
AR = Figure("armour", "AR")


class Stage(Word):
    CALM = "calm"
    BASIC = "basic"  # The hero went berserk by the basic rule this round.
    EXPOSED = "exposed"  # This follows BASIC, and lasts until the hero's next turn.
    FOCUSING = "focusing"
    BERSERK = "berserk"
    COLLAPSED = "collapsed"


class Hero(FullSheet):
    system: ClassVar = "heroes"
    spendable: ClassVar = (EN, ST)
    wounds_go_to: ClassVar = (EN, ST)
    changed_in_play: ClassVar = ("stage", "turns", "provoked")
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
    def loses_turn(self) -> bool:
        return self.stage is Stage.FOCUSING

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
