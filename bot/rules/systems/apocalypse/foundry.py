"""This reads an actor exported from Foundry VTT's WoD20 system, in its old or new shape."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bot.rules.base.errors import Refusal, check_size
from bot.rules.base.text import NAME_LIMIT, clip, fold, quoted, slug, tidy
from bot.rules.sheets.belongings import Belonging, Power, PowerKind
from bot.rules.sheets.reading import Reading
from bot.rules.systems.apocalypse.gear import COMBAT_ABILITIES, Gear
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.sheet import Creature
from bot.rules.systems.apocalypse.traits import RENOWN, Traits
from bot.rules.systems.apocalypse.weapons import MANOEUVRES
from bot.rules.systems.garou.nature import Form, tribe_meant

Json = Mapping[str, Any]

MOST_ITEMS = 500
_LONGEST_WORD = 200
_KINDS = {"Werewolf": Creature.GAROU, "Mortal": Creature.HUMAN, "Spirit": Creature.SPIRIT}
_POWERS = {
    "wod.types.gift": PowerKind.GIFT,
    "wod.types.charm": PowerKind.GIFT,
    "wod.types.rite": PowerKind.RITE,
}
_HEALTH = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_BIOGRAPHY = ("concept", "nature", "demeanor", "packname", "packtotem", "appearance", "background")
_TEXTS = (*_BIOGRAPHY, "notes", "gear")
_FIELDS = {slug(name): name for group in Traits.groups.values() for name in group}


def _at(tree: Any, path: str) -> Any:
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _entries(tree: Any) -> Iterator[tuple[str, Json]]:
    pairs = tree.items() if isinstance(tree, dict) else ()
    return ((key, value) for key, value in pairs if isinstance(value, dict))


def _number(value: Any) -> int:
    """Numbers are sometimes strings, and sometimes a word such as "varies"."""
    found = re.fullmatch(r"-?[0-9]{1,9}", str(value).strip().removesuffix(".0"))
    return int(found[0]) if found else 0


def _word(value: Any) -> str:
    """Read a label, or the end of a translation key such as wod.bio.auspicename.ahroun."""
    text = tidy(value[:_LONGEST_WORD]) if isinstance(value, str) else ""
    return text.rpartition(".")[2] if text.startswith("wod.") else text


def read_actor(actor: Json) -> Reading | None:
    system, kind = actor.get("system"), str(actor.get("type"))
    if not isinstance(_at(system, "attributes.strength"), dict) or not _at(system, "health.damage"):
        return None
    game = _word(_at(system, "settings.splat") or _at(system, "settings.game")).title()
    game = game if kind == "PC" else kind
    if game not in ("", *_KINDS):
        raise Refusal(f"That is a character for {quoted(game)}, not for Werewolf: the Apocalypse.")
    items = actor["items"] if isinstance(actor.get("items"), list) else []
    check_size("A Foundry actor", len(items), MOST_ITEMS, "items")
    reader = _Actor(actor)
    reader.read_body()
    for item in items:
        if isinstance(_at(item, "system"), dict):
            name = _word(item.get("name")) or "(no name)"
            reader.read_item(name, str(item.get("type")), item["system"])
    values = reader.reading.values
    if not game and not values.get("auspice"):
        raise Refusal(
            "That Foundry actor is blank: it has no game or auspice. Fill it in, and export it "
            "again."
        )
    values["kind"] = _KINDS.get(game, Creature.GAROU)
    return reader.reading


class _Actor:
    def __init__(self, actor: Json) -> None:
        self._system = actor["system"]
        self.reading = Reading(name=_word(actor.get("name")))
        self._values = self.reading.values
        self._kept: set[tuple[str, str]] = set()

    def read_body(self) -> None:
        system, values = self._system, self._values
        for name, trait in _entries(system["attributes"]):
            self._trait(name, trait, own=False)
        for name, trait in _entries(system.get("abilities")):
            for each in [(name, trait)] if "value" in trait else _entries(trait):
                self._trait(*each)
        for name, pool in (*_entries(system.get("advantages")), *_entries(system.get("renown"))):
            self._advantage(name, pool)
        if _at(system, "renown.rank") is not None:
            values["rank"] = _number(system["renown"]["rank"])
        for name in ("breed", "auspice", "tribe"):
            if word := _word(system.get(name) or _at(system, f"bio.splatfields.{name}.value")):
                values[name] = (tribe_meant(word) or word) if name == "tribe" else word
        for name, shape in _entries(system.get("shapes")):
            self._shape(name, shape)
        values |= {harm.value: _number(_at(system, f"health.damage.{harm}")) for harm in Harm}
        if levels := sum(_number(_at(system, f"health.{level}.value")) for level in _HEALTH):
            values["health_levels"] = levels
        self.reading.passed_over += [n for n in _TEXTS if system.get(n) or _at(system, f"bio.{n}")]

    def _trait(self, name: str, trait: Json, *, own: bool = True) -> None:
        """Foundry's `value` is the rating, whereas its `total` includes form and armour."""
        dots, key = _number(trait.get("value")), _FIELDS.get(slug(name))
        if key:
            self._values[key] = dots
        elif own and dots and trait.get("isvisible", True):
            key = name.title() if name.islower() else name
            self._values.setdefault("own_traits", {})[key] = dots
        if key and (specialty := _word(trait.get("speciality"))):
            self._values.setdefault("specialties", {})[key] = specialty

    def _advantage(self, name: str, pool: Json) -> None:
        permanent, temporary = _number(pool.get("permanent")), _number(pool.get("temporary"))
        if name in RENOWN:
            self._values |= {name: permanent, f"temporary_{name}": temporary}
        elif name == "rank":
            self._values[name] = permanent
        elif name in ("rage", "gnosis", "willpower") and permanent:
            self._values[name] = permanent
            self.reading.current[name] = temporary if name == "rage" else min(temporary, permanent)
        elif name == "essence" and permanent:
            self._values["health_levels"] = permanent

    def _shape(self, name: str, shape: Json) -> None:
        if shape.get("isactive") and slug(name) in Form.labels():
            self._values["form"] = slug(name)

    def read_item(self, name: str, kind: str, item: Json) -> None:
        subtype = str(item.get("type"))
        if kind == "Ability" or subtype.endswith(("secondability", "background")):
            known = str(item.get("id")) if slug(str(item.get("id"))) in _FIELDS else name
            self._trait(known, {**item, "value": item.get("value") or item.get("level")})
        elif kind == "Advantage":
            self._advantage(str(item.get("id")), item)
        elif subtype == "wod.types.shapeform":
            self._shape(name, item)
        elif kind == "Fetish":
            rating = _number(item.get("gnosis")) or _number(item.get("difficulty"))
            self._power(name, PowerKind.FETISH, item, "gnosis", rating)
        elif kind == "Power" and subtype in _POWERS:
            dice = [_word(item.get(key)) for key in ("dice1", "dice2") if item.get(key)]
            difficulty = _number(item.get("difficulty"))
            self._power(name, _POWERS[subtype], item, " + ".join(dice), difficulty)
        elif kind in ("Melee Weapon", "Ranged Weapon", "Armor"):
            self._gear(name, kind, item)
        else:
            self.reading.passed_over.append(name)

    def _power(self, name: str, kind: PowerKind, item: Json, pool: str, difficulty: int) -> None:
        rolled = (*_FIELDS, *Traits.rolled_fields)
        if not all(slug(term) in rolled for term in pool.split("+") if term):
            self.reading.passed_over.append(f"the roll of {name}")
            pool = ""
        if item.get("bonuslist"):
            self.reading.passed_over.append(f"the bonuses of {name}")
        figures = {"name": clip(name, NAME_LIMIT), "kind": kind, "pool": pool}
        given: dict[str, Any] = {"level": _number(item.get("level")), **figures}
        given["difficulty"] = difficulty if pool and 2 <= difficulty <= 10 else None
        self._keep("powers", Power, given)

    def _gear(self, name: str, kind: str, item: Json) -> None:
        given: dict[str, Any] = {"name": clip(name, NAME_LIMIT)}
        ability = _word(_at(item, "attack.ability"))
        if kind == "Armor" and item.get("isequipped"):
            soak = max(_number(_at(item, f"soak.{harm}")) for harm in Harm)
            given |= {"soak": soak, "penalty": abs(_number(item.get("dexpenalty")))}
        elif item.get("isnatural") and slug(name) in map(slug, MANOEUVRES):
            return  # Every Garou has these, and they change with the form.
        elif ability in COMBAT_ABILITIES:
            given |= {"ability": ability, "damage": _number(_at(item, "damage.bonus"))}
            given |= {"difficulty": _number(item.get("difficulty")) or 6}
            given |= {"kind": _word(_at(item, "damage.type")) or Harm.LETHAL}
        else:
            self.reading.passed_over.append(f"{name} (not worn)" if kind == "Armor" else name)
            return
        self._keep("gear", Gear, given)

    def _keep(self, field: str, model: type[Belonging], given: Json) -> None:
        try:
            new = model.made(given)
        except Refusal as refusal:
            raise Refusal(f"{quoted(given['name'])}: {refusal.message}") from None
        if (field, fold(new.name)) in self._kept:
            self.reading.passed_over.append(f"a second {new.name}")
        else:
            self._kept.add((field, fold(new.name)))
            self._values.setdefault(field, []).append(new)
