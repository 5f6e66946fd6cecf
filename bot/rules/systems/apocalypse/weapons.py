"""A blow is struck with a manoeuvre, a piece of gear, or a kind of weapon."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Values
from bot.rules.base.model import Word
from bot.rules.base.text import dice_count, signed, slug
from bot.rules.common.holds import ways_out
from bot.rules.common.weapons import Armoury, best_first, kinds_of_attack
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.character import Character
from bot.rules.sheets.conditions import DISARMED
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.gear import (
    LISTED,
    MANOEUVRES,
    MARTIAL_ARTS,
    STANDARD,
    WEAPON_KINDS,
    Gear,
    WeaponKind,
)
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.garou.nature import Form

CLAWS = HouseRule("claws", "The dice that claws add to Strength", ("1", "2"))
_WORTH = {Harm.BASHING: 0.5, Harm.LETHAL: 1.0, Harm.AGGRAVATED: 1.3}


_KINDS_BY_SLUG = {
    slug(name): WeaponKind(k) for k, label in WEAPON_KINDS.items() for name in (k, label)
}


def harm_of(form: Form, weapon: WeaponKind, bare_handed: Harm) -> Harm:
    """This is card rule 7. Whether silver burns depends on the target, so is decided later."""
    if weapon is WeaponKind.NONE:
        return bare_handed if form in (Form.HOMID, Form.GLABRO) else Harm.AGGRAVATED
    return Harm.LETHAL if weapon in (WeaponKind.PLAIN, WeaponKind.SILVER) else Harm.AGGRAVATED


class Manoeuvre(Word):
    """A manoeuvre is an attack that does something besides damage, or instead of it."""

    RAKE = "rake"
    HAMSTRING = "hamstring"
    JAW_LOCK = "jaw lock"
    HOLD = "hold"
    TACKLE = "tackle"
    SWEEP = "sweep"
    DISARM = "disarm"
    TAUNT = "taunt"


_MADE_WITH = {name: name for name in ("claw", "bite", "punch", "kick")}
_MADE_WITH |= {"leapingrake": "claw", "hamstring": "claw", "jawlock": "bite"}


class Weapon(NamedTuple):
    """A weapon is one way to attack, with the figures that it has for this character now."""

    name: str
    ability: str = "brawl"
    difficulty: int = 6
    dice: int = 0
    harm: Harm = Harm.LETHAL
    silver: bool = False
    attribute: str = "dexterity"
    move: Manoeuvre | None = None
    flat: bool = False
    automatic: bool = False

    @property
    def is_carried(self) -> bool:
        return self.ability in ("melee", "firearms", "athletics")

    def under(self, house: Mapping[str, str]) -> "Weapon":
        """The sources differ on what claws add, so a table chooses."""
        clawing = slug(self.name) in ("claw", "leapingrake") and self.dice == 1
        return self._replace(dice=int(CLAWS.of(house))) if clawing else self

    @property
    def adds_strength(self) -> bool:
        return not (self.flat or self.is_a_gun)

    @property
    def is_a_gun(self) -> bool:
        return self.ability == "firearms"

    @property
    def kinds(self) -> tuple[str, ...]:
        natural = _MADE_WITH.get(slug(self.name))
        ranged = self.ability in ("firearms", "athletics")
        kinds = kinds_of_attack(self.name, ranged=ranged, natural=bool(natural))
        return (*kinds, natural) if natural else kinds


def _manoeuvres(sheet: Apocalypse) -> Iterator[Weapon]:
    """Yield the manoeuvres that the character can make in their present form."""
    form, warlike = sheet.form, sheet.form in (Form.CRINOS, Form.HISPO)
    blunt = Harm.LETHAL if form is Form.CRINOS else Harm.BASHING
    claws = Harm.AGGRAVATED if warlike else Harm.BASHING if sheet.is_garou else Harm.LETHAL
    bestial = form is not Form.HOMID or sheet.kind in (Creature.ANIMAL, Creature.FOMOR)
    bestial = bestial or bool(sheet.changes_to("wield", ["claw"]))
    if bestial:
        yield Weapon("Claw", dice=1, harm=claws)
        yield Weapon("Leaping rake", difficulty=8, dice=1, harm=claws, move=Manoeuvre.RAKE)
        yield Weapon("Hamstring", difficulty=8, harm=claws, move=Manoeuvre.HAMSTRING)
    if form is Form.GLABRO:
        yield Weapon("Bite", difficulty=8, dice=-1)
    elif bestial:
        teeth = Harm.AGGRAVATED if sheet.is_garou else Harm.LETHAL
        yield Weapon("Bite", difficulty=5, dice=2 if form is Form.HISPO else 1, harm=teeth)
        yield Weapon("Jaw lock", move=Manoeuvre.JAW_LOCK)
    if sheet.has_hands:
        yield Weapon("Punch", harm=blunt)
        yield Weapon("Kick", difficulty=7, dice=1, harm=blunt)
        yield Weapon("Grapple", attribute="strength", harm=Harm.BASHING)
        yield Weapon("Hold", attribute="strength", move=Manoeuvre.HOLD)
    yield Weapon("Tackle", difficulty=7, harm=Harm.BASHING, move=Manoeuvre.TACKLE)
    yield Weapon("Sweep", difficulty=8, move=Manoeuvre.SWEEP)
    if blade := melee_weapon(sheet):
        yield Weapon("Disarm", "melee", min(10, blade.difficulty + 1), move=Manoeuvre.DISARM)
    else:
        yield Weapon("Disarm", difficulty=8, move=Manoeuvre.DISARM)
    taunt_ability = max(("expression", "intimidation"), key=sheet.rating)
    yield Weapon("Taunt", taunt_ability, attribute="manipulation", move=Manoeuvre.TAUNT)


def as_weapon(gear: Gear) -> Weapon:
    return Weapon(
        gear.name,
        gear.ability or "melee",
        gear.difficulty,
        gear.damage,
        gear.kind,
        gear.silver,
        flat=gear.flat,
        automatic=gear.fires_bursts,
    )


def _can_hold(sheet: Apocalypse) -> bool:
    return sheet.has_hands and not DISARMED.affects(sheet)


def melee_weapon(sheet: Apocalypse) -> Gear | None:
    """Return the melee weapon that was last used, or else the first one held."""
    held = [each for each in sheet.arms if each.ability == "melee" and _can_hold(sheet)]
    return min(held, key=lambda each: each.name != sheet.last_weapon, default=None)


def weapons_of(sheet: Apocalypse) -> dict[str, Weapon]:
    """Map a slug to each weapon that the character can use now. The usual one comes first."""
    if sheet.kind is Creature.SPIRIT:
        return {"strike": Weapon("Strike", harm=Harm.AGGRAVATED)}
    usable = (g for g in sheet.arms if g.ability and (_can_hold(sheet) or not g.needs_hands))
    weapons = {slug(gear.name): as_weapon(gear) for gear in usable}
    moves = {slug(weapon.name): weapon for weapon in _manoeuvres(sheet)}
    weapons |= {
        key: moves[key] for key in map(slug, MANOEUVRES) if key in moves and key not in weapons
    }
    usual = slug(sheet.last_weapon) if slug(sheet.last_weapon) in weapons else _natural(sheet)
    return {usual: weapons[usual]} | weapons


def ready_for(character: Character, sheet: Apocalypse) -> dict[str, Weapon]:
    def worth(weapon: Weapon) -> float:
        """This is roughly the damage that it deals, on average."""
        # To choose among bare-handed blows would only give away which Attribute is higher.
        if weapon.move or weapon.name in ("Kick", "Grapple"):
            return -1
        skill = sheet.traits_called(weapon.ability)[:1]
        hits = sum(map(sheet.rating, (weapon.attribute, *skill))) * (10 - weapon.difficulty) / 10
        strength = sheet.rating("strength") if weapon.adds_strength else 0
        return min(1, hits / 2) * (strength + weapon.dice + hits) * _WORTH[weapon.harm]

    ready = weapons_of(sheet)
    return best_first(ready, sheet.last_weapon, worth) if character.npc else ready


def _natural(sheet: Apocalypse) -> str:
    return "claw" if sheet.form is Form.CRINOS else "punch" if sheet.has_hands else "bite"


def weapon_for(
    sheet: Apocalypse,
    weapons: Mapping[str, Weapon],
    typed: str | None,
    ability: str | None = None,
    damage: int | None = None,
) -> Weapon:
    """Read the options of `/attack`. `ability` and `damage` replace the weapon's own."""
    usual = next(iter(weapons.values()))
    if typed:
        weapon = _named(sheet, typed, weapons)
    elif ability in ("brawl", "kailindo", MARTIAL_ARTS):
        weapon = usual if usual.ability == "brawl" else weapons.get(_natural(sheet), usual)
    elif ability:
        own = (
            w for w in weapons.values() if w.ability == ability and not w.move and damage is None
        )
        weapon = next(own, Weapon("Attack", ability))
    else:
        weapon = Weapon("Attack", "melee") if damage else usual
    dice = weapon.dice if damage is None else damage
    return weapon._replace(ability=_trait_for(sheet, ability or weapon.ability), dice=dice)


def _trait_for(sheet: Apocalypse, ability: str) -> str:
    if ability != MARTIAL_ARTS:
        return ability
    if not (own := sheet.traits_called(ability)):
        raise Refusal(
            "The sheet has no Martial Arts. Add it with /sheet set, or give another ability."
        )
    return own[0]


def _named(sheet: Apocalypse, typed: str, weapons: Mapping[str, Weapon]) -> Weapon:
    key = Armoury.key_of(typed, weapons)
    kind = None if key in weapons else _KINDS_BY_SLUG.get(key)
    if kind is WeaponKind.NONE:
        return weapons.get(_natural(sheet)) or next(iter(weapons.values()))
    if kind and kind not in LISTED:
        harm = harm_of(sheet.form, kind, Harm.LETHAL)
        return Weapon("Attack", "melee", harm=harm, silver=kind.silver)
    listed = {name: as_weapon(gear) for name, gear in LISTED.items() if gear.ability}
    own = [*map(slug, (*MANOEUVRES, *(each.name for each in sheet.arms if each.ability)))]
    body = f"in {sheet.form.label}" if sheet.is_garou else f"by this {sheet.kind}"
    body = "while Disarmed" if sheet.has_hands and not _can_hold(sheet) else body
    unusable = own if _can_hold(sheet) else [*own, *listed]
    return Armoury(weapons, listed, unusable, body).find(kind or typed)


def suggest_weapons(ctx: RuleContext[Apocalypse], typed: str) -> Values:
    own = {
        weapon.name: f"{weapon.name}: {summary_of(weapon.under(ctx.now.house))}"
        for weapon in ready_for(ctx.character, ctx.sheet).values()
    }
    own = {move.label: move.label for move in ways_out(ctx.sheet)} | own
    if any(each.is_a_gun for each in ctx.sheet.gear):
        own |= {"Aim": "Aim: +1 die on your next shot", "Reload": "Reload: after full auto"}
    listed = {each.name: f"{each.name}: {each.summary()}" for each in STANDARD if each.ability}
    return own | (
        {k: v for k, v in (listed | WEAPON_KINDS).items() if k not in own} if typed else {}
    )


def summary_of(weapon: Weapon) -> str:
    if weapon.move in NO_DAMAGE:
        return NO_DAMAGE[weapon.move]
    dice = f"Strength {signed(weapon.dice)}" if weapon.adds_strength else dice_count(weapon.dice)
    return f"difficulty {weapon.difficulty}, {dice.removesuffix(' +0')} {weapon.harm}"


NO_DAMAGE = {
    Manoeuvre.HOLD: "holds them",
    Manoeuvre.SWEEP: "knocks them down",
    Manoeuvre.DISARM: "takes their weapon",
    Manoeuvre.JAW_LOCK: "pins them",
    Manoeuvre.TAUNT: "costs them dice",
}
