"""One kind of sheet serves a Garou and everyone else in the 5th edition."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from bot.rules.base.action import Deed
from bot.rules.base.fields import flag_field, number_field, text_field
from bot.rules.base.model import Word
from bot.rules.base.spans import Span
from bot.rules.base.text import NAME_LIMIT, slug, those_true
from bot.rules.common.weapons import OTHER_WEAPON_NAMES
from bot.rules.sheets.belongings import MOST_GEAR, Line, gear_listings
from bot.rules.sheets.conditions import Condition
from bot.rules.sheets.display import Boxes, Gauge, Row, Section
from bot.rules.sheets.effects import Change, Part, RollKind
from bot.rules.sheets.library import Entries
from bot.rules.sheets.powers import POWER_LISTINGS
from bot.rules.sheets.resources import Track
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.nature import Auspice, Form
from bot.rules.systems.werewolf5 import library
from bot.rules.systems.werewolf5.gear import LISTED, NATURAL, Gear
from bot.rules.systems.werewolf5.people import Creature, Person
from bot.rules.systems.werewolf5.traits import BODIES, RENOWN, Body

MOST_RAGE = 5
MOST_BALANCE = 5  # Harano and Hauglosk each have this many boxes.
LONGEST_TRACK = 40
HEALTH = Track(("superficial", "aggravated"))
WILLPOWER = Track(("willpower_superficial", "willpower_aggravated"))
# Anyone but a Garou is kept like this.
NO_WOLF = {"rage": 0, "form": Form.HOMID, "frenzy": False, "harano": 0, "hauglosk": 0}
_ADVANTAGES = {"Advantages": POWER_LISTINGS["Advantage"]}


class Renown(Word):
    GLORY = "glory"
    HONOR = "honor"
    WISDOM = "wisdom"


def _damage_field(about: str) -> Any:
    return number_field(about, 0, LONGEST_TRACK, default=0)


IN_FRENZY = Condition(
    "frenzy",
    "in frenzy, so cannot defend or use a Gift or rite",
    [Deed.DEFEND, Deed.POWER],
    lasts=Span.SCENE,
    holds=lambda sheet: sheet.frenzy,
)


class Garou5(Person):
    system: ClassVar = "werewolf5"
    conditions: ClassVar = (IN_FRENZY,)
    can_enter_the_umbra: ClassVar = True
    tracks: ClassVar = (HEALTH, WILLPOWER)
    wounds_go_to: ClassVar = (HEALTH,)
    changed_in_play: ClassVar = (
        *("form", "frenzy", "dead", "upkeep_due", "checks_due", "ban_broken"),
        *("last_weapon", "last_wounded", "engagement", "engaged"),
    )
    only_words: ClassVar = (*Person.only_words, "pack", "patron", "touchstones")
    sizes: ClassVar = ("health", "willpower")
    listings: ClassVar = POWER_LISTINGS | _ADVANTAGES | gear_listings(Gear, armour="soak")

    tribe: Line = text_field("Your tribe", NAME_LIMIT, default="")
    pack: Line = text_field("Your pack's name", NAME_LIMIT, default="")
    patron: Line = text_field("Your Patron spirit", NAME_LIMIT, default="")
    touchstones: Line = text_field("The people who keep you human", 500, default="")
    form: Form = text_field("The form you are in", None, default=Form.HOMID)
    rage: int = number_field("Rage; 1 if left out", 0, MOST_RAGE, default=1)
    health: int | None = number_field("Health, if not Stamina + 3", 1, 30, default=None)
    willpower: int | None = number_field(
        "Willpower, if not Composure + Resolve", 1, 30, default=None
    )
    superficial: int = _damage_field("Superficial damage")
    aggravated: int = _damage_field("Aggravated damage")
    willpower_superficial: int = _damage_field("Superficial Willpower damage")
    willpower_aggravated: int = _damage_field("Aggravated Willpower damage")
    harano: int = number_field("Boxes of Harano", 0, MOST_BALANCE, default=0)
    hauglosk: int = number_field("Boxes of Hauglosk", 0, MOST_BALANCE, default=0)
    disgrace: Renown | None = text_field("The Renown that disgrace lowers", None, default=None)
    ban_broken: bool = flag_field("Has broken the tribe's Ban this session")
    gear: Annotated[tuple[Gear, ...], Field(max_length=MOST_GEAR)] = ()

    frenzy: bool = False
    dead: bool = False
    upkeep_due: bool = False
    checks_due: bool = False  # They owe Rage checks to keep their form.
    last_weapon: Annotated[str, Field(max_length=NAME_LIMIT)] = ""
    last_wounded: int = 0  # This is whom they wounded this round.
    engagement: int = 0  # This is 2 if they fought in melee this round, and 1 if at range.
    engaged: int = 0  # This is last round's `engagement`.

    @classmethod
    def new(cls, given: Mapping[str, Any]) -> Self:
        """A track whose length is the usual one goes on following its Attributes."""
        sheet = super().new(given)
        sheet = sheet if sheet.is_garou else sheet.replace(**NO_WOLF)
        usual = sheet.replace(health=None, willpower=None)
        health = usual.size_of(HEALTH) - usual.body.health - usual.bonus_to("health")
        return sheet.replace(
            health=None if sheet.health == health else sheet.health,
            willpower=None if sheet.willpower == usual.size_of(WILLPOWER) else sheet.willpower,
        )

    def remarks_on(self, given: Mapping[str, Any]) -> list[str]:
        remarks = super().remarks_on(given)
        if not self.is_garou and any(given.get(k, v) != v for k, v in NO_WOLF.items()):
            remarks.append("Only a Garou has Rage, forms, Harano or Hauglosk, so none was kept.")
        for name, track in (("health", HEALTH), ("willpower", WILLPOWER)):
            if self.standard_pools and not given.get(name):
                remarks.append(f"No {name.title()} was given, so it is {self.size_of(track)}.")
        return remarks

    @classmethod
    def counted_fields(cls) -> list[str]:
        return ["rage", *super().counted_fields()]

    @property
    def costs(self) -> tuple[str, ...]:
        return ("rage check", "willpower", *HEALTH.kinds, *self.own_pools)

    def is_a_pool(self, name: str) -> bool:
        return name in ("rage", "willpower") or super().is_a_pool(name)

    def as_an_opponent(self) -> Self:
        """It has both a Garou's Renown and a spirit's Power."""
        return self.replace(kind=Creature.GAROU, auspice=Auspice.AHROUN, spirit_power=1)

    @classmethod
    def built_in_library(cls) -> Entries:
        return library.built_in()

    @property
    def form_now(self) -> str:
        return self.form.value

    def weapon_called(self, name: str) -> str | None:
        key = OTHER_WEAPON_NAMES.get(slug(name), slug(name))
        if key in NATURAL or any(key == slug(each.name) for each in self.gear if each.ability):
            return key
        return slug(LISTED[key].name) if key in LISTED and LISTED[key].ability else None

    def with_groups(self, traits: Collection[str]) -> Collection[str]:
        """Shooting takes Composure, but it is a Physical test."""
        scopes = set(super().with_groups(traits))
        if "firearms" in traits and not {"charisma", "manipulation"} & scopes:
            return scopes - {"social"} | {"physical"}
        return scopes

    @property
    def body(self) -> Body:
        return BODIES[self.form]

    @property
    def armour(self) -> Gear | None:
        return max((each for each in self.gear if each.soak), key=lambda g: g.soak, default=None)

    def counts(self, change: Change) -> bool:
        """This edition rolls nothing for initiative, damage, shifting or stepping sideways."""
        unrolled = change.on in (RollKind.SHIFT, RollKind.SIDESTEP)
        unrolled = unrolled or change.what in ("initiative", "double damage")
        return not unrolled and super().counts(change)

    @property
    def learns_as(self) -> tuple[str, ...]:
        return ("Native", self.auspice or "", self.tribe) if self.is_garou else ()

    @property
    def pack_name(self) -> str:
        return self.pack

    def worked_out(self) -> dict[str, int]:
        pools = {f"{key}_pool": dice for key, dice in self.standard_pools.items()}
        return pools | {"health": self._usual_health, "willpower": self._usual_willpower}

    @property
    def _usual_health(self) -> int:
        return self.spirit_power or self.stamina + 3

    @property
    def _usual_willpower(self) -> int:
        return self.spirit_power or max(1, self.composure + self.resolve)

    def size_of(self, track: Track) -> int:
        if track is HEALTH:
            return self._health_in(self.body)
        return self.willpower or self._usual_willpower

    def _health_in(self, body: Body) -> int:
        own = self.health or self._usual_health
        return max(1, min(LONGEST_TRACK, own + body.health + self.bonus_to("health")))

    def recovery(self, track: Track) -> int:
        """Count what a new session heals. With no Attributes to go by, it is half the track."""
        if self.standard_pools:
            return (self.size_of(track) + 1) // 2
        return self.stamina if track is HEALTH else max(self.composure, self.resolve)

    def undamaged(self, track: Track) -> int:
        return max(0, self.size_of(track) - track.total(self))

    def base_rating(self, key: str) -> int:
        return self.undamaged(WILLPOWER) if key == "willpower" else super().base_rating(key)

    def parts_of(self, key: str) -> list[Part]:
        parts = super().parts_of(key)
        if key == "dexterity" and self.armour:
            parts.append(Part(-self.armour.penalty, self.armour.name))
        if key == self.disgrace:
            parts.append(Part(-min(1, parts[0].dice), "disgrace"))
        return parts

    def dice_in(self, traits: Sequence[str]) -> list[Part]:
        parts = super().dice_in(traits)
        if self.standard_pools and self.armour and "dexterity" in traits:
            parts.append(Part(-self.armour.penalty, self.armour.name))
        return parts

    @property
    def standing(self) -> bool:
        return not self.dead and self.aggravated < self.size_of(HEALTH)

    @property
    def down(self) -> str | None:
        return "dead" if self.dead else None if self.standing else "Incapacitated"

    @property
    def out_of_control(self) -> bool:
        return self.frenzy

    @property
    def place_in_order(self) -> int:
        return self.engaged

    @property
    def counts_rounds(self) -> bool:
        heals = self.superficial and self.standing and self.bonus_to("regenerate") > 0
        return super().counts_rounds or bool(heals) or (self.form is Form.CRINOS and self.standing)

    def gauges(self) -> list[Gauge]:
        rage = [Gauge("Rage", self.rage, MOST_RAGE)] if self.is_garou else []
        return [*rage, *super().gauges()]

    def spent_since(self, earlier: Sheet) -> dict[str, int]:
        light, heavy = (
            WILLPOWER.level(self, k) - WILLPOWER.level(earlier, k) for k in WILLPOWER.kinds
        )
        points = light + 2 * heavy  # On a full track, a point turns one box Aggravated.
        return {"Willpower": points} if points > 0 else {}

    def boxes(self) -> list[Boxes]:
        tracks = []
        for name, track in (("Health", HEALTH), ("Willpower", WILLPOWER)):
            filled = tuple(track.level(self, kind) for kind in track.kinds)
            of = "" if track is HEALTH else " Willpower"
            words = [
                f"{n} {k}{of}"
                for n, k in zip(filled, ("Superficial", "Aggravated"), strict=True)
                if n
            ]
            tracks.append(Boxes(name, self.size_of(track), filled, ", ".join(words)))
        return tracks

    def states(self) -> list[str]:
        held = {
            self.form.label: self.is_garou,
            "in frenzy": self.frenzy,
            "lost the wolf": self.is_garou and not self.rage,
            "Impaired": self.standing and not self.undamaged(HEALTH),
            "Willpower Impaired": not self.undamaged(WILLPOWER),
            self.down or "": self.down,
            "lost to Harano": self.harano == MOST_BALANCE,
            "lost to Hauglosk": self.hauglosk == MOST_BALANCE,
        }
        return [*those_true(held), *super().states()]

    def details(self) -> list[str]:
        nature = self.auspice if self.is_garou and self.auspice else self.kind
        return [" · ".join(filter(None, (nature.label, self.tribe)))]

    def background(self) -> dict[str, str]:
        own = {"Pack": self.pack, "Patron": self.patron, "Touchstones": self.touchstones}
        return super().background() | own

    def sections_on_paper(self) -> list[Section]:
        if not self.is_garou or self.standard_pools:
            return self.sections()
        forms = [Row(f.label, note=b.in_words(self._health_in(b))) for f, b in BODIES.items()]
        return [*self.sections_in_full(("Skills", "Renown")), Section("Forms", forms)]

    def game_sections(self) -> list[Section]:
        total = sum(self.rating(name) for name in RENOWN)
        balance = [Row("Harano", self.harano), Row("Hauglosk", self.hauglosk)]
        return [
            Section("Standing", [Row(f"Total Renown {total}"), *balance] if self.is_garou else []),
            Section("Gear", [Row(each.name, note=each.summary()) for each in self.gear]),
        ]
