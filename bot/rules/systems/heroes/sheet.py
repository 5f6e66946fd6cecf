"""A Heroes & Other Worlds sheet."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator

from bot.rules.dice import Sum
from bot.rules.model import Rounds, Word, figure, typed
from bot.rules.sheet import Sheet
from bot.rules.words import count, holding


class Stage(Word):
    CALM = "calm"
    BASIC = "basic"  # berserk by the basic rule, in the round that it began
    EXPOSED = "exposed"  # the round after, until the character's turn comes
    FOCUSING = "focusing"
    BERSERK = "berserk"
    COLLAPSED = "collapsed"


class Hero(Sheet):
    system: str = "heroes"
    pools: ClassVar = {"en": "EN", "st": "ST"}

    st: int = figure("Strength", 0, 99, (0, 30))
    st_max: int = figure("Full Strength", 1, 99, (3, 30))
    dx: int = figure("Dexterity", 1, 99, (3, 24))
    iq: int = figure("Intelligence", 1, 99, (3, 24))
    en: int = figure("Endurance", 0, 99, (0, 30))
    en_max: int = figure("Full Endurance", 0, 99, (0, 30))
    ar: int = figure("Armor rating", 0, 30, (0, 8), default=0)
    move: int | None = figure("Normal move", 0, 99, (1, 20), default=None)
    damage: Annotated[str, AfterValidator(lambda text: str(Sum.parse(text)))] = typed(
        "Weapon damage, like 2d6+1; 1d6 if left out", 20, default="d6"
    )

    stage: Stage = Stage.CALM
    turns: Rounds = 0  # left of the berserk or the collapse, counting this one
    provoked: bool = False

    @property
    def berserk(self) -> bool:
        return self.stage in (Stage.BASIC, Stage.EXPOSED, Stage.BERSERK)

    @property
    def ar_now(self) -> int:
        return 0 if self.berserk else self.ar

    @property
    def standing(self) -> bool:
        return self.st > 0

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
        return holding(held)

    def in_force(self) -> list[str]:
        halved = self.stage is Stage.BERSERK and self.move is not None
        return [f"move {(self.move or 0) // 2}"] if halved else []

    def details(self) -> list[str]:
        move = "" if self.move is None else f" · Move {self.move}"
        return [f"DX {self.dx} · IQ {self.iq}", f"AR {self.ar} · Damage {self.damage}{move}"]
