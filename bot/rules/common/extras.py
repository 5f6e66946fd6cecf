"""An extra is a fighter with a few typed figures in place of a full sheet."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field, create_model

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Tally, describe_together, number_field, text_field
from bot.rules.base.text import fold, quoted, series, those_true
from bot.rules.common import commands
from bot.rules.common.combat import INITIATIVE, MARK_DOWN, Join, MarkDown, roll_initiative
from bot.rules.common.effects import check_can_heal
from bot.rules.common.holds import ways_out
from bot.rules.dice.dice import Sum
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.situation import Round
from bot.rules.engine.system import Command, Move, Rule, System
from bot.rules.sheets.conditions import DISARMED
from bot.rules.sheets.display import Gauge
from bot.rules.sheets.effects import GENERAL, Change, Part, RollKind
from bot.rules.sheets.resources import Figure, Track
from bot.rules.sheets.sheet import Sheet

TAKEN = Track(("taken",))
_READ_BY_SOME = {"reflexes", "fire", "position"}  # A game names these in `ForExtras.also_reads`.


class Damage(NamedTuple):
    """This is an extra's damage, in a form that every system can use."""

    points: int  # This is also a pool's size, or the average of `dice`.
    dice: Sum | None = None
    bypass: Sum | None = None
    kind: str = ""


def read_damage(text: str) -> Damage:
    kinds = ("bashing", "lethal", "aggravated", "silver")
    found = re.fullmatch(r"(?:(.+?) ?[/,] ?)?\+?([0-9]{1,3}) ?([a-z]*)", fold(text))
    try:
        if found and (named := [kind for kind in kinds if kind.startswith(found[3])]):
            bypass = Sum.parse(found[1]) if found[1] else None
            return Damage(int(found[2]), bypass=bypass, kind=named[0] if found[3] else "")
        dice = Sum.parse(text)
    except ValueError:
        raise Refusal(
            f"damage: write 5, 5 aggravated, 2d6+1 or d8/4, not {quoted(text)}."
        ) from None
    return Damage(max(0, (dice.lowest + dice.highest + 1) // 2), dice)


class Extra(Sheet):
    """Every extra has these fields, and `extras_for` adds the figures that each system reads."""

    system: ClassVar = "extra"
    tracks: ClassVar = (TAKEN,)
    wounds_go_to: ClassVar = (TAKEN,)
    borrows_rules: ClassVar = True
    can_enter_the_umbra: ClassVar = True

    attack: int | None = number_field("ATTACK, DX or dice pool", 1, 99, default=None)
    damage: str | None = text_field(
        "damage: 5, 5 aggravated, 2d6+1 or d8/4", 20, default=None, coerce_numbers_to_str=True
    )
    health: int | None = number_field("damage that puts it down", 1, 999, default=None)
    initiative: int | None = number_field("initiative, added to a d10", 0, 30, default=None)
    reflexes: int | None = number_field("Reflexes: a fixed place in the order", 1, 99, default=None)
    taken: Tally = 0
    last_weapon: Annotated[str, Field(max_length=100)] = ""

    def check(self) -> None:
        if self.damage:
            read_damage(self.damage)

    @property
    def most_health(self) -> int | None:
        """An effect leaves at least one level, as it does on a full sheet."""
        return self.health and max(1, self.health + self.bonus_to("health"))

    @property
    def standing(self) -> bool:
        return not (most := self.most_health) or self.taken < most

    @property
    def down(self) -> str | None:
        return None if self.standing else "down"

    @property
    def place_in_order(self) -> int:
        return self.reflexes or 0

    def health_left(self) -> Gauge | None:
        most = self.most_health
        return Gauge("Health", max(0, most - self.taken), most) if most else None

    def states(self) -> list[str]:
        return [*super().states(), *those_true({"hurt" if self.standing else "down": self.taken})]

    def figure(self, figure: Figure, attacker: int = 0) -> int | None:
        typed: int | None = getattr(self, figure.field)
        return typed

    def counts(self, change: Change) -> bool:
        """An extra has no traits and no wound penalties, so only changes to whole rolls count."""
        rolled = self.initiative is not None or change.what != "initiative"
        whole = change.on in (*GENERAL, RollKind.ATTACK) or change.what in ("cannot", "to be hit")
        bodily = change.what in ("ignore wounds", "regenerate", "wield") or change.forms
        return rolled and whole and not (bodily or change.when)

    def in_force(self) -> list[str]:
        return [f"{self.taken} damage taken"] if self.taken else []

    def details(self) -> list[str]:
        known = self.model_dump(include=set(self.editable()), exclude_none=True)
        return [f"{name} {value}" for name, value in known.items()]


class Attack(commands.Attack):
    do: ClassVar = "extra attacks"
    attack: int | None = number_field("An extra's ATTACK, DX or dice pool", 1, 99, default=None)
    damage: str | None = text_field("The weapon's damage, or its dice", 20, default=None)
    weapon: str | None = text_field("What you strike with, if not the usual", default=None)
    fire: commands.Fire = commands.fire_field()
    position: commands.Position = commands.position_field()


class ExtraAttack(Action):
    """An extra has no rules of its own, so its target's system rolls its attack."""

    do: ClassVar = "extra attack"
    attack: int
    damage: Damage | None
    weapon: str | None
    fire: commands.Fire = commands.Fire.SINGLE
    position: commands.Position = commands.Position.FRONT


def attack(ctx: RuleContext[Extra], action: Attack) -> None:
    skill, target = action.attack or ctx.sheet.attack, ctx.target
    if target and skill is None:
        raise Refusal(f"Say what {ctx.name} attacks with, as a number in the attack option.")
    typed = action.damage or ctx.sheet.damage
    damage = read_damage(typed) if typed else None
    weapon = action.weapon or ctx.sheet.last_weapon or None
    if DISARMED.affects(ctx.sheet) and action.weapon:
        raise Refusal(f"{ctx.name} is Disarmed, so must fight bare-handed for now.")
    if DISARMED.affects(ctx.sheet):
        weapon, damage = None, None  # It fights bare-handed until it has its weapon again.
    elif action.weapon:
        ctx.update(last_weapon=action.weapon)
    how = action.model_dump(include={"fire", "position"})
    strike = ExtraAttack(attack=skill or 0, damage=damage, weapon=weapon, **how)
    if not (target and ctx.resolution.rules.trigger(ctx, strike, target.sheet)):
        raise Refusal(
            "An extra attacks by its target's rules, so name a target whose system rolls attacks. "
            "For anyone else, use /roll and then /wound."
        )
    for effect in ctx.sheet.effects:
        stats = ("dice", "most dice", "difficulty", "damage")
        on_attacks = (c for c in effect.changes if c.what in stats)
        if not effect.waiting and not all(map(target.sheet.counts, on_attacks)):
            ctx.say(
                f"This game's attacks cannot count {effect.public_name}: apply it at the table."
            )


def wound(ctx: RuleContext[Extra], action: commands.Wound) -> None:
    ctx.hurt(TAKEN, action.amount)
    ctx.announce(EventKind.WOUND, f"Takes {action.amount} damage", amount=action.amount)
    if not (ctx.down or ctx.sheet.health):
        MARK_DOWN.offer(ctx, Button(label="Mark down", action=MarkDown(), gm=True))


def heal(ctx: RuleContext[Extra], action: commands.Heal) -> None:
    check_can_heal(ctx)
    if not (healed := ctx.mend(TAKEN, action.amount)):
        raise Refusal(f"{ctx.name} is not hurt.")
    ctx.announce(EventKind.HEALING, "Healed", amount=healed)


def initiative(ctx: RuleContext[Extra], action: Join | Round) -> None:
    if ctx.sheet.initiative is not None:
        roll_initiative(ctx, action, [Part(ctx.sheet.initiative, "initiative", rating=True)])


def moves(ctx: RuleContext[Extra]) -> Iterator[Move]:
    yield Move("Attack", Attack(), ctx.sheet.last_weapon or "With its typed figures", aimed=True)
    yield from ways_out(ctx.sheet)


def _wording_for(systems: Sequence[System[Any]]) -> dict[str, str]:
    """Describe an extra's figures in these games' words. One that none of them reads gets none."""
    readers = [system.for_extras for system in systems]
    attacks = dict.fromkeys(each.attack for each in readers if each.attack)
    damages = dict.fromkeys(example for each in readers for example in each.damage)
    unread = _READ_BY_SOME.difference(*(each.also_reads for each in readers))
    return dict.fromkeys(unread, "") | {
        "attack": series(attacks) if attacks else "",
        "damage": f"damage: {series(damages)}",
    }


def extras_for(systems: Sequence[System[Any]]) -> System[Extra]:
    """An extra can meet any system, so it has room for every system's figures."""
    versions: dict[str, list[Figure]] = {}
    for figure in (figure for system in systems for figure in system.figures):
        versions.setdefault(figure.field, []).append(figure)
    figures: dict[str, Any] = {}
    for name, alike in versions.items():
        about = describe_together(each.about for each in alike)
        figures[name] = int | None, number_field(about, 0, max(f.most for f in alike), default=None)
    wording = _wording_for(systems)
    for name in wording.keys() & Extra.model_fields.keys():
        field = copy(Extra.model_fields[name])
        field.description = wording[name] or None
        figures[name] = field.annotation, field
    reworded = {name: "" for name, about in wording.items() if not about}
    if wording["attack"]:
        reworded["attack"] = f"An extra's {wording['attack']}"
    return System(
        sheet=create_model("Extra", __base__=Extra, **figures),
        title="An extra",
        commands=(
            Command(Attack, attack, "Attack with typed figures", reworded=reworded),
            Command(commands.Wound, wound, "Tally damage"),
            Command(commands.Heal, heal, "Take damage off the tally"),
        ),
        rules=(Rule(Join, initiative), Rule(Round, initiative)),
        house_rules=(INITIATIVE,),
        moves=moves,
    )
