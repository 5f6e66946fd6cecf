"""A blow is struck with a natural weapon or a piece of gear."""

from bot.rules.base.fields import Values
from bot.rules.base.model import Frozen
from bot.rules.base.text import signed, slug
from bot.rules.common.effects import use_up
from bot.rules.common.weapons import Armoury, best_first, kinds_of_attack
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.character import Character
from bot.rules.sheets.conditions import DISARMED
from bot.rules.sheets.effects import Stat
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5.gear import LISTED, NATURAL, STANDARD, Gear
from bot.rules.systems.werewolf5.people import Creature
from bot.rules.systems.werewolf5.sheet import Garou5

_ATTRIBUTES = {"brawl": "strength", "firearms": "composure"}
_BLOW_STATS: tuple[Stat, ...] = (
    *("damage", "ignore armour"),
    *("deals bashing", "deals aggravated", "deals silver"),
)


class Weapon(Frozen):
    name: str
    skill: str = "brawl"
    damage: int = 0
    kind: str = "superficial"
    silver: bool = False
    holds: bool = False
    ignores_armour: bool = False

    @property
    def traits(self) -> tuple[str, str]:
        return _ATTRIBUTES.get(self.skill, "dexterity"), self.skill

    @property
    def kinds(self) -> tuple[str, ...]:
        return kinds_of_attack(self.name, ranged=self.is_ranged, natural=slug(self.name) in NATURAL)

    @property
    def is_a_gun(self) -> bool:
        return self.skill == "firearms"

    @property
    def is_ranged(self) -> bool:
        return self.skill in ("firearms", "athletics")

    @property
    def summary(self) -> str:
        return "holds them" if self.holds else f"{signed(self.damage)} {self.kind}"


_BORN_WITH = {
    Creature.ANIMAL: (Weapon(name="Bite", kind="deadly"), Weapon(name="Claw", kind="deadly")),
    Creature.FOMOR: (
        Weapon(name="Claw", damage=2, kind="deadly"),
        Weapon(name="Bite", damage=1, kind="deadly"),
    ),
}


def as_weapon(gear: Gear) -> Weapon:
    figures = gear.model_dump(include={"name", "damage", "kind", "silver"})
    return Weapon(skill=gear.ability or "melee", **figures)


def _has_hands(sheet: Garou5) -> bool:
    return sheet.kind is not Creature.ANIMAL and sheet.form not in (Form.HISPO, Form.LUPUS)


def weapons_of(sheet: Garou5) -> dict[str, Weapon]:
    """Map a slug to each weapon that the character can use now. The usual one comes first."""
    weapons = [*_BORN_WITH.get(sheet.kind, ())]
    if sheet.kind is Creature.ANIMAL:  # Its Brawl gear is part of it, such as antlers.
        weapons += [as_weapon(each) for each in sheet.gear if each.ability == "brawl"]
    if sheet.form is Form.CRINOS:
        weapons.append(Weapon(name="Claw", damage=3, kind="deadly"))
    if sheet.form in (Form.CRINOS, Form.HISPO):
        weapons.append(Weapon(name="Bite", damage=1, kind="aggravated"))
    if sheet.form is Form.LUPUS:
        weapons.append(Weapon(name="Bite", kind="deadly"))
    if _has_hands(sheet):
        weapons += [Weapon(name="Punch"), *(as_weapon(each) for each in sheet.gear if each.ability)]
        own = {slug(each.name) for each in sheet.gear}
        given = (key for key in LISTED if key not in own and sheet.changes_to("wield", [key]))
        weapons += [as_weapon(LISTED[key]) for key in given]
        weapons.append(Weapon(name="Grapple", holds=True))
    if DISARMED.affects(sheet):
        weapons = [each for each in weapons if each.skill == "brawl"]
    weapons.sort(key=lambda weapon: weapon.name != sheet.last_weapon)
    return {slug(weapon.name): weapon for weapon in weapons}


def ready_for(character: Character, sheet: Garou5) -> dict[str, Weapon]:
    def worth(weapon: Weapon) -> float:
        """This is roughly the damage that it deals, and Superficial damage is halved."""
        hits = sum(part.dice for part in sheet.dice_in(sheet.rolled_as(weapon.traits))) / 2
        return -1 if weapon.holds else (hits + weapon.damage) / (1 + (weapon.kind == "superficial"))

    ready = weapons_of(sheet)
    return best_first(ready, sheet.last_weapon, worth) if character.npc else ready


def usual_weapon(character: Character, sheet: Garou5) -> Weapon:
    return next(iter(ready_for(character, sheet).values()))


def weapon_named(sheet: Garou5, typed: str) -> Weapon:
    ready = weapons_of(sheet)
    listed = {name: as_weapon(gear) for name, gear in LISTED.items() if gear.ability}
    own = [*NATURAL, *(slug(each.name) for each in sheet.gear if each.ability)]
    body = f"in {sheet.form.label}" if sheet.is_garou else f"by this {sheet.kind}"
    disarmed = _has_hands(sheet) and DISARMED.affects(sheet)
    unusable = own if _has_hands(sheet) and not disarmed else [*own, *listed]
    armoury = Armoury(ready, listed, unusable, "while Disarmed" if disarmed else body)
    return armoury.find("punch" if slug(typed) == "kick" and "kick" not in ready else typed)


def boosted(ctx: RuleContext[Sheet], weapon: Weapon, *circumstances: str) -> Weapon:
    """Give the weapon as effects leave it, and use up those that were for one blow."""
    sheet, scopes = ctx.sheet, (weapon.skill, *weapon.kinds, *circumstances)
    use_up(ctx, _BLOW_STATS, scopes)
    kind = "superficial" if sheet.changes_to("deals bashing", scopes) else weapon.kind
    return weapon.replace(
        damage=max(0, weapon.damage + sheet.bonus_to("damage", scopes)),
        kind="aggravated" if sheet.changes_to("deals aggravated", scopes) else kind,
        silver=weapon.silver or bool(sheet.changes_to("deals silver", scopes)),
        ignores_armour=bool(sheet.changes_to("ignore armour", scopes)),
    )


def suggest_weapons(ctx: RuleContext[Garou5], typed: str) -> Values:
    listed = [as_weapon(each) for each in STANDARD if each.ability] if typed else []
    weapons = {weapon.name: weapon for weapon in (*weapons_of(ctx.sheet).values(), *listed)}
    return {name: f"{name}: {weapon.summary}" for name, weapon in weapons.items()}
