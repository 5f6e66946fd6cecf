"""Extras: the named bodies in a combat that have no sheet of their own."""

from bot.rules.character import Button
from bot.rules.commands import Attack, Heal, Wound
from bot.rules.happenings import ExtraAttack, MarkDown
from bot.rules.model import number, typed
from bot.rules.refusal import Refusal
from bot.rules.sheet import Sheet
from bot.rules.system import System, system_of, tell
from bot.rules.turn import Turn


class Extra(Sheet):
    system: str = "extra"
    attack: int | None = number("ATTACK, DX or dice pool", 1, 99, default=None)
    defence: int | None = number("DEFENCE", 0, 99, default=None)
    armour: int | None = number("Armour Factor or AR", 0, 99, default=None)
    damage: str | None = typed("Damage, or its dice", 20, default=None, coerce_numbers_to_str=True)
    taken: int = 0

    def in_force(self) -> list[str]:
        return [f"{self.taken} damage taken"] if self.taken else []

    def details(self) -> list[str]:
        known = {name: getattr(self, name) for name in self.editable()}
        return [f"{name} {value}" for name, value in known.items() if value is not None]


system = System(Extra, "An extra")


@system.on(Attack, "Attack with typed figures", target=None, attack=None, damage=None, weapon=None)
def attack(turn: Turn[Extra], action: Attack) -> None:
    skill, target = action.attack or turn.sheet.attack, turn.target
    if not target or ExtraAttack not in system_of(target.sheet).handlers:
        raise Refusal(
            "An extra attacks by its target's rules, so name a target whose system rolls attacks. "
            "For anyone else, use /roll and then /wound."
        )
    if skill is None:
        raise Refusal(f"Give {turn.name}'s ATTACK, DX or dice pool in the attack option.")
    damage = action.damage or turn.sheet.damage
    tell(target, ExtraAttack(attack=skill, damage=damage, weapon=action.weapon))


@system.on(Wound, "Tally damage", amount=None)
def wound(turn: Turn[Extra], action: Wound) -> None:
    turn.update(taken=turn.sheet.taken + action.amount)
    turn.announce("Wound", f"Takes {action.amount} damage")
    turn.offer("down", Button(label="Mark down", action=MarkDown(), gm=True))


@system.on(Heal, "Take damage off the tally", amount=None)
def heal(turn: Turn[Extra], action: Heal) -> None:
    turn.update(taken=max(0, turn.sheet.taken - action.amount))
    turn.announce("Healing", "Healed")
