"""An actor from Foundry VTT's WoD20 system becomes a sheet, in its old or new shape."""

from typing import Any

from bot.rules.base.errors import Refusal, check_size
from bot.rules.base.text import NAME_LIMIT, clip, quoted, slug
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.full_sheet import LONGEST_NOTES, MOST_OWN_TRAITS
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.traits import MOST_DOTS
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.foundry_belongings import TRAIT_FIELDS, Belongings, Item
from bot.rules.systems.apocalypse.foundry_values import Json, at, entries, number, prose, word
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.traits import RENOWN
from bot.rules.systems.garou.nature import Form, tribe_meant

MOST_ITEMS = 500
_LONGEST_CONCEPT = 200
_GAMES = {
    "": Creature.GAROU,
    "Werewolf": Creature.GAROU,
    "Mortal": Creature.HUMAN,
    "Spirit": Creature.SPIRIT,
    "Creature": Creature.ANIMAL,
}
_VARIANTS = {"spirit": Creature.SPIRIT, "kinfolk": Creature.KINFOLK, "fomori": Creature.FOMOR}
_POOLS = ("rage", "gnosis", "willpower")
_HEALTH = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_TEXTS = {
    **{name: name.title() for name in ("nature", "demeanor", "derangement", "appearance")},
    **{"background": "History", "roleplaytip": "Roleplaying", "gear": "Gear", "gear.notes": "Gear"},
}
_RUN_TOGETHER = {"martialarts": "Martial Arts", "hearthwisdom": "Hearth Wisdom"}


def read_actor(actor: Json) -> Reading | None:
    system, kind = actor.get("system"), str(actor.get("type"))
    # The oldest spirits have no Attributes.
    rated = at(system, "attributes.strength") or at(system, "essence")
    if not (isinstance(system, dict) and isinstance(rated, dict) and at(system, "health.damage")):
        return None
    game = word(at(system, "settings.splat") or at(system, "settings.game")).title()
    game = game if kind == "PC" else kind
    if game not in _GAMES:
        raise Refusal(f"That is a character for {quoted(game)}, not for Werewolf: the Apocalypse.")
    creature = _GAMES[game]
    if creature is not Creature.GAROU:
        creature = _VARIANTS.get(slug(word(at(system, "settings.variant"))), creature)
    reading = _Actor(word(actor.get("name")), system, creature).read(_items_of(actor))
    if not game and not reading.values.get("auspice"):
        raise Refusal(
            "That Foundry actor is blank: it has no game or auspice. Fill it in, and export it "
            "again."
        )
    if creature is Creature.ANIMAL:
        reading.remarks.append("This creature is read as an animal. /sheet set kind changes that.")
    return reading


def _items_of(actor: Json) -> list[Item]:
    items = actor["items"] if isinstance(actor.get("items"), list) else []
    check_size("A Foundry actor", len(items), MOST_ITEMS, "items")
    return [
        Item(word(it.get("_id")), word(it.get("name")) or "(no name)", word(it.get("type")), fields)
        for it in items
        if isinstance(fields := at(it, "system"), dict)
    ]


class _Actor:
    def __init__(self, name: str, system: Json, kind: Creature) -> None:
        self._system, self._kind = system, kind
        self._reading = Reading(name=name, values={"kind": kind})
        self._values = self._reading.values

    def read(self, items: list[Item]) -> Reading:
        self._read_ratings()
        self._read_health()
        self._read_pools()
        self._read_birth()
        self._read_texts()
        # Traits come first, since a weapon or a Gift may roll any of them.
        rest = [item for item in items if not self._took(item)]
        belongings = Belongings(self._reading, items)
        for item in rest:
            belongings.add(item)
        if totem := word(self._bio("packtotem") or self._bio("totem")):
            belongings.add_power(totem, PowerKind.TOTEM, {})
        if self._values.get("xp", 0) < 0:
            over = -self._values.pop("xp")
            self._reading.remarks.append(f"{over} more XP is spent than was earned, so XP is 0.")
        return self._reading

    def _bio(self, name: str) -> Any:
        places = (name, f"bio.{name}", f"bio.splatfields.{name}.value")
        return next(filter(None, (at(self._system, place) for place in places)), None)

    def _read_ratings(self) -> None:
        if self._kind is not Creature.SPIRIT:
            for name, trait in entries(self._system.get("attributes")):
                if slug(name) in TRAIT_FIELDS:
                    self._trait(name, trait)
        for name, trait in entries(self._system.get("abilities")):
            for each in [(name, trait)] if "value" in trait else entries(trait):
                self._trait(*each)

    def _read_health(self) -> None:
        system = self._system
        self._values |= {harm.value: number(at(system, f"health.damage.{harm}")) for harm in Harm}
        levels = sum(number(at(system, f"health.{level}.value")) for level in _HEALTH)
        if levels and self._kind is not Creature.SPIRIT:
            self._values["health_levels"] = levels

    def _read_pools(self) -> None:
        for place in (self._system, self._system.get("advantages"), self._system.get("renown")):
            for name, pool in entries(place):
                self._advantage(name, pool)
        if at(self._system, "renown.rank") is not None:
            self._values["rank"] = number(self._system["renown"]["rank"])

    def _read_birth(self) -> None:
        self._values |= {n: typed for n in ("breed", "auspice") if (typed := word(self._bio(n)))}
        tribe, custom = word(self._bio("tribe")), word(at(self._system, "custom.tribe"))
        if slug(tribe) in ("", "custom"):
            self._text("tribe", custom, NAME_LIMIT)
        else:
            meant = tribe_meant(tribe) or tribe
            self._text("tribe", meant, NAME_LIMIT)
            if slug(meant).removesuffix("s") != slug(tribe).removesuffix("s"):
                self._reading.remarks.append(f"The tribe {quoted(tribe)} is read as {meant}.")
        for name, shape in entries(self._system.get("shapes")):
            self._shape(name, shape)

    def _read_texts(self) -> None:
        self._text("pack", prose(self._bio("packname") or self._bio("pack")), NAME_LIMIT)
        self._text("concept", prose(self._bio("concept")), _LONGEST_CONCEPT)
        self._text("notes", prose(self._bio("notes")), LONGEST_NOTES)
        for name, label in _TEXTS.items():
            if text := prose(self._bio(name)):
                self._reading.passed_over.append(f"{label}: {text}")

    def _text(self, field: str, text: str, longest: int) -> None:
        if text:
            self._values[field] = clip(text, longest)
        if len(text) > longest:
            self._reading.passed_over.append(f"{field.title()}, continued: {text[longest - 1 :]}")

    def _took(self, item: Item) -> bool:
        """Read an item that stands for a number or a form, and say whether it was one."""
        fields = item.fields
        if item.kind == "Ability" or item.subtype.endswith(("secondability", "background")):
            id = word(fields.get("id"))
            dots = number(fields.get("value")) or number(fields.get("level"))
            self._trait(id if slug(id) in TRAIT_FIELDS else item.name, {**fields, "value": dots})
        elif item.kind == "Advantage":
            self._advantage(word(fields.get("id")), fields)
        elif item.subtype == "shapeform":
            self._shape(item.name, fields)
        elif item.kind == "Experience":
            # Foundry counts a cost only once it is ticked as spent.
            sign = 1 if item.subtype == "expgained" else -1 if fields.get("isspent") else 0
            self._values["xp"] = self._values.get("xp", 0) + sign * number(fields.get("amount"))
        else:
            return False
        return True

    def _trait(self, name: str, trait: Json) -> None:
        """Foundry's `value` is the rating, whereas its `total` includes form and armour."""
        dots, key = number(trait.get("value")), TRAIT_FIELDS.get(slug(name))
        ratings = self._values
        if not key:
            if not (dots and trait.get("isvisible", True)):
                return
            name = _RUN_TOGETHER.get(name) or word(name.title() if name.islower() else name)
            if not (key := self._own_key(name, dots)):
                self._reading.passed_over.append(f"{name} {dots}")
                return
            ratings = self._values.setdefault("own_traits", {})
        if dots and (other := ratings.get(key)):
            self._reading.remarks.append(f"{quoted(name)} is rated twice. The higher one counts.")
            self._reading.passed_over.append(f"{name} {min(dots, other)}")
        ratings[key] = max(dots, ratings.get(key, dots))
        if specialty := word(trait.get("speciality")):
            self._values.setdefault("specialties", {})[key] = clip(specialty, 100)

    def _own_key(self, name: str, dots: int) -> str | None:
        """Name a trait of the character's own, if the sheet can hold it."""
        own = {slug(each): each for each in self._values.get("own_traits", ())}
        taken = slug(name) in map(slug, Apocalypse.editable())
        fits = 0 < dots <= MOST_DOTS and len(name) <= NAME_LIMIT and len(own) < MOST_OWN_TRAITS
        return own.get(slug(name), name) if fits and name[:1].isalpha() and not taken else None

    def _advantage(self, name: str, pool: Json) -> None:
        permanent, temporary = number(pool.get("permanent")), number(pool.get("temporary"))
        if name in RENOWN:
            self._values |= {name: permanent, f"temporary_{name}": temporary}
        elif name == "rank":
            self._values[name] = permanent
        elif name in _POOLS and permanent:
            self._values[name] = permanent
            self._reading.current[name] = temporary if name == "rage" else min(temporary, permanent)
        elif name == "essence" and self._kind is Creature.SPIRIT:
            self._essence(permanent or number(pool.get("max")), temporary)

    def _essence(self, most: int, left: int) -> None:
        """Essence is a spirit's health here, so what it has lost is damage."""
        if not (most := max(most, left)):
            return
        self._values["health_levels"] = most
        if left <= 0:
            self._reading.remarks.append(f"No Essence is marked, so it starts with all {most}.")
        elif left < most:
            self._values |= {harm.value: 0 for harm in Harm} | {"aggravated": most - left}
            self._reading.remarks.append(
                f"Essence is {left} of {most}, so the rest is marked as aggravated damage."
            )

    def _shape(self, name: str, shape: Json) -> None:
        if self._kind is Creature.GAROU and shape.get("isactive") and slug(name) in Form.labels():
            self._values["form"] = slug(name)
