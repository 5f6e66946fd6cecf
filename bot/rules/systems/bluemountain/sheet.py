"""A Blue Mountain werewolf's sheet keeps their Rage, their skills and any frenzy."""

import re
from typing import Annotated, ClassVar

from pydantic import Field

from bot.rules.base.action import Deed
from bot.rules.base.audience import Audience
from bot.rules.base.fields import Rounds, rating_field
from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.base.text import count, signed, those_true
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.sheets.conditions import Condition
from bot.rules.sheets.effects import Timer
from bot.rules.sheets.resources import Resource
from bot.rules.systems.bluemountain.commands import SkillRoll
from bot.rules.systems.bluemountain.levels import PULLED, Level
from bot.rules.systems.garou.nature import FrenzyKind, Werewolf

EXP_MULTIPLE = 2000
_SAYS_SOCIAL = re.compile(r"(?i)(.*?[^ ,+])[ ,]+(not |non-?)?social")

RAGE = Resource("rage", "Rage")
HP = Resource("hp", "HP")
IGNORING_WOUNDS = Timer(
    "ignoring_wounds", "Ignoring wounds", "Wound penalties apply again.", Span.SCENE
)
ACTIVE = Timer("active", "Remaining active", "Rage no longer keeps them conscious.", Span.SCENE)


class Modifiers(Frozen):
    """A Rage roll carries these modifiers into each of its re-checks."""

    moon: Annotated[int, Field(ge=-50, le=0)] = 0
    silver: bool = False
    gm: Annotated[int, Field(ge=-200, le=200)] = 0


class Recheck(Frozen):
    modifiers: Modifiers = Modifiers()
    partial: bool = False
    audience: Audience = Audience.EVERYONE  # It is as secret as the roll that called for it.


class InFrenzy(Frozen):
    level: Level = Level.FAILURE
    kind: FrenzyKind | None = None
    form_forced: bool = False
    rounds: Rounds = 0
    minutes: Rounds = 0

    @property
    def blind(self) -> bool:
        """A blind frenzy goes for whoever is closest, on any side."""
        return self.level is not Level.FAILURE

    def describe(self) -> str:
        if self.kind is None:
            return "in frenzy"
        if self.kind is FrenzyKind.BERSERK:
            return "Berserk frenzy" + (", friend and foe alike" if self.blind else "")
        if self.minutes:
            return f"Fox frenzy, fleeing at least {count(self.minutes, 'minute')}"
        return f"Fox frenzy, fleeing {count(self.rounds, 'more round')}"


FLEEING = Condition(
    "fox",
    "fleeing in a Fox frenzy",
    [Deed.ATTACK],
    lasts=Span.SCENE,
    holds=lambda sheet: sheet.frenzy and sheet.frenzy.kind is FrenzyKind.FOX,
    advice="They cannot attack or take extra actions until the flight ends.",
)
FRENZIED = Condition(
    "frenzied",
    "in frenzy, and can only fight or flee",
    [Deed.POWER],
    lasts=Span.SCENE,
    holds=lambda sheet: sheet.frenzy,
)


class BlueMountain(Werewolf, SheetWithTests):
    system: ClassVar = "bluemountain"
    conditions: ClassVar = (FLEEING, FRENZIED)
    spendable: ClassVar = (RAGE, HP)
    rolled_fields: ClassVar = ("willpower", "primal_urge", "rage", "tmr")
    wounds_go_to: ClassVar = (HP,)
    other_names: ClassVar = {"wp": "willpower", "hitpoints": "hp"}
    timers: ClassVar = (IGNORING_WOUNDS, ACTIVE)
    changed_in_play: ClassVar = (
        *("form", "recheck", "frenzy", "roused"),
        *("free_pass", "control_penalty", "strike"),
    )

    willpower: int = rating_field("The WP attribute", 1, 99, (5, 35))
    primal_urge: int = rating_field("Primal Urge rank", 0, 50, (0, 20))
    rage: int = rating_field("Rage points", 0, 20, (0, 10))
    rage_max: int = rating_field("Most Rage points; your auspice's if left out", 1, 20, (1, 10))
    rage_bonus: int | None = rating_field(
        "Rage roll bonus, if not the Control roll's", -100, 300, (-30, 160), default=None
    )
    tmr: int | None = rating_field("Tactical movement rate", 1, 99, (1, 30), default=None)
    hp: int | None = rating_field("Hit points", -9_999, 999, (-100, 300), default=None)
    hp_max: int | None = rating_field("Most hit points", 1, 999, (1, 300), default=None)

    recheck: Recheck | None = None
    frenzy: InFrenzy | None = None
    roused: bool = False  # They have made a Rage roll, so may spend Rage.
    free_pass: bool = False
    control_penalty: Annotated[int, Field(ge=-25, le=0)] = 0
    strike: Level | None = None  # This Control roll applies to their next blow at a friend.

    def rating(self, key: str) -> int:
        return self.rage if key == "rage" else super().rating(key)

    def read_test(self, text: str) -> SkillRoll | None:
        """Read `stealth - 10`, `haggling social` or `intimidation not social`."""
        said = None if self.traits_called(text) else _SAYS_SOCIAL.fullmatch(text)
        if not (terms := self.names_added_in(said[1] if said else text)):
            return None
        social = not said[2] if said else None
        return SkillRoll(skills=terms.traits, modifier=terms.number, social=social)

    @property
    def unsettles_people(self) -> bool:
        return self.rage * 4 > self.willpower

    @property
    def control_bonus(self) -> tuple[int, str]:
        bonus = (self.willpower - 15) * 3 + self.primal_urge * 5
        return bonus, f"WP {self.willpower}, Primal Urge rank {self.primal_urge}"

    def worked_out(self) -> dict[str, int]:
        return {"rage_bonus": self.control_bonus[0]}

    @property
    def rage_roll_bonus(self) -> tuple[int, str]:
        return self.control_bonus if self.rage_bonus is None else (self.rage_bonus, "Rage bonus")

    @property
    def berserk(self) -> InFrenzy | None:
        return self.frenzy if self.frenzy and self.frenzy.kind is FrenzyKind.BERSERK else None

    @property
    def out_of_hp(self) -> bool:
        return self.hp is not None and self.hp <= 0

    @property
    def standing(self) -> bool:
        return not self.out_of_hp or bool(self.under(ACTIVE))

    @property
    def counts_rounds(self) -> bool:
        return super().counts_rounds or bool(self.frenzy and self.frenzy.rounds)

    @property
    def needs_rounds(self) -> bool:
        return self.counts_rounds or bool(self.recheck)

    @property
    def out_of_control(self) -> bool:
        return bool(self.frenzy)

    @property
    def place_in_order(self) -> int:
        return self.tmr or 0

    @property
    def reach(self) -> str:
        return f"{self.tmr / 2 * 5:g} feet" if self.tmr else ""

    def states(self) -> list[str]:
        ignoring, active = self.rounds_left(IGNORING_WOUNDS), self.rounds_left(ACTIVE)
        blow = "is pulled" if self.strike in PULLED else "is not held back"
        held = {
            self.frenzy.describe() if self.frenzy else "": self.frenzy,
            "re-check due": self.recheck,
            "free pass on Control": self.free_pass,
            f"next blow at a friend or bystander {blow}": self.strike,
            f"{signed(self.control_penalty)} to the next Control roll": self.control_penalty,
            f"ignoring wounds for {count(ignoring, 'round')}": ignoring,
            f"active at −50 for {count(active, 'round')}": active,
            "unconscious": not self.standing,
        }
        return [self.form.label, *those_true(held)]

    def in_force(self) -> list[str]:
        return ["−10 to social rolls"] if self.unsettles_people else []

    def details(self) -> list[str]:
        rage, control = signed(self.rage_roll_bonus[0]), signed(self.control_bonus[0])
        return [
            " · ".join(self.birth),
            f"WP {self.willpower} · Primal Urge rank {self.primal_urge}",
            f"Rage roll {rage} · Control roll {control}",
            *([f"TMR {self.tmr} · half move {self.reach}"] if self.tmr else []),
            "May spend Rage now" if self.roused or self.frenzy else "Spending needs a Rage roll",
            f"More Rage can be bought with EXP; the multiple is {EXP_MULTIPLE}",
        ]
