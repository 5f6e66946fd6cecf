"""A Foundry actor's items become powers and gear. Their descriptions are the rulebook's, so go."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import NAME_LIMIT, clip, fold, label_of, quoted, signed, slug
from bot.rules.sheets.belongings import Belonging, PowerKind
from bot.rules.sheets.powers import Power
from bot.rules.sheets.reading import Reading
from bot.rules.systems.apocalypse.foundry_values import Json, at, number, word
from bot.rules.systems.apocalypse.gear import COMBAT_ABILITIES, MANOEUVRES, MARTIAL_ARTS, Gear
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.traits import Traits

_RATED = {slug(name): name for group in Traits.groups.values() for name in group}
TRAIT_FIELDS = _RATED | {
    other: name for other, name in Traits.other_names.items() if slug(name) in _RATED
}
_ABILITIES = {slug(name): name for name in COMBAT_ABILITIES}
_POWERS = (PowerKind.GIFT, PowerKind.CHARM, PowerKind.RITE, PowerKind.MERIT, PowerKind.FLAW)


class Item(NamedTuple):
    id: str
    name: str
    kind: str
    fields: Json

    @property
    def subtype(self) -> str:
        return word(self.fields.get("type"))


class Belongings:
    def __init__(self, reading: Reading, items: Iterable[Item]) -> None:
        self._reading = reading
        self._names = {item.id: item.name for item in items if item.id}
        own = {slug(name): name for name in reading.values.get("own_traits", ())}
        self._rolled = TRAIT_FIELDS | {name: name for name in Traits.rolled_fields} | own
        self._kept: set[tuple[str, str]] = set()

    def add(self, item: Item) -> None:
        name, fields = item.name, item.fields
        if item.kind == "Fetish":
            rating = number(fields.get("gnosis")) or number(fields.get("difficulty"))
            self.add_power(
                name, PowerKind.FETISH, {**fields, "dice1": "gnosis", "difficulty": rating}
            )
        elif item.subtype in _POWERS:
            self.add_power(name, PowerKind(item.subtype), fields)
        elif item.kind == "Armor":
            self._add_armour(name, fields)
        elif item.kind in ("Melee Weapon", "Ranged Weapon"):
            # Every Garou has the natural ones, and they change with the form.
            if not (fields.get("isnatural") and slug(name) in map(slug, MANOEUVRES)):
                self._add_weapon(item)
        else:
            self._reading.passed_over.append(name)

    def _trait_named(self, id: Any, fields: Any) -> str:
        """A roll names a secondary ability by its item's id."""
        name = word(at(fields, "secondaryabilityid") if id == "custom" else id)
        return self._names.get(name, name)

    def add_power(self, name: str, kind: PowerKind, fields: Json) -> None:
        dice = [
            self._trait_named(fields[key], fields) for key in ("dice1", "dice2") if fields.get(key)
        ]
        difficulty, pool = number(fields.get("difficulty")), ""
        if all(slug(each) in self._rolled for each in dice):
            pool = " + ".join(self._rolled[slug(each)].replace("_", " ") for each in dice)
        else:
            self._reading.passed_over.append(f"{name} rolls {' + '.join(dice)}")
        if fields.get("bonuslist"):
            self._reading.remarks.append(
                f"The bonuses of {quoted(name)} are not read. /power add sets them."
            )
        level = abs(number(fields.get("level")) or number(fields.get("value")))
        given: dict[str, Any] = {"kind": kind, "level": level, "pool": pool}
        given["difficulty"] = difficulty if pool and 2 <= difficulty <= 10 else None
        self._keep("powers", Power, name, given)

    def _add_armour(self, name: str, fields: Json) -> None:
        soak, lethal, aggravated = (number(at(fields, f"soak.{harm}")) for harm in Harm)
        if not fields.get("isequipped"):
            figures = f"{soak} bashing, {lethal} lethal and {aggravated} aggravated"
            self._reading.passed_over.append(f"{name} (not worn; soaks {figures})")
            return
        given = {"soak": soak, "penalty": abs(number(fields.get("dexpenalty")))}
        others = {"lethal_soak": lethal, "aggravated_soak": aggravated}
        self._keep("gear", Gear, name, given | {k: n for k, n in others.items() if n != soak})

    def _add_weapon(self, item: Item) -> None:
        name, fields = item.name, item.fields
        ability, adds = self._ability_of(item), word(at(fields, "damage.attribute"))
        given: dict[str, Any] = {
            "ability": ability,
            "difficulty": number(fields.get("difficulty")) or 6,
            "damage": number(at(fields, "damage.bonus")),
            "kind": word(at(fields, "damage.type")) or Harm.LETHAL,
            "flat": not adds and ability != "firearms",
        }
        if yards := number(fields.get("range")):
            given["note"] = f"{yards} yards, rate {number(fields.get('rate')) or 1}"
        remark = self._reading.remarks.append
        if adds and ability == "firearms":
            remark(f"{quoted(name)} is a gun, so its damage adds no {label_of(adds)}.")
        elif adds not in ("", "strength"):
            remark(f"{quoted(name)} adds Strength to its damage, in place of {label_of(adds)}.")
        if (attribute := word(at(fields, "attack.attribute"))) not in ("", "dexterity"):
            remark(f"{quoted(name)} rolls Dexterity, in place of {label_of(attribute)}.")
        if accuracy := number(at(fields, "attack.accuracy")):
            remark(
                f"{quoted(name)} has accuracy {signed(accuracy)}. Give it as /attack's modifier."
            )
        self._keep("gear", Gear, name, given)

    def _ability_of(self, item: Item) -> str:
        attack = item.fields.get("attack")
        typed = self._trait_named(at(attack, "ability"), attack)
        ability = _ABILITIES.get(slug(typed))
        if ability and (ability != MARTIAL_ARTS or slug(ability) in self._rolled):
            return ability
        unarmed = "brawl" if item.fields.get("isnatural") else "melee"
        guess = "athletics" if item.kind == "Ranged Weapon" else unarmed
        instead = f", in place of {quoted(typed)}" if typed else ""
        self._reading.remarks.append(f"{quoted(item.name)} rolls {guess.title()}{instead}.")
        return guess

    def _keep(self, field: str, model: type[Belonging], name: str, figures: Json) -> None:
        try:
            new = model.made({"name": clip(name, NAME_LIMIT), **figures})
        except Refusal as refusal:
            raise Refusal(f"{quoted(name)}: {refusal.message}") from None
        if (field, fold(new.name)) in self._kept:
            self._reading.passed_over.append(f"a second {new.name}")
            return
        self._kept.add((field, fold(new.name)))
        self._reading.values.setdefault(field, []).append(new)
        if len(name) > NAME_LIMIT:
            self._reading.passed_over.append(name)
