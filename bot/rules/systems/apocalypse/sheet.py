"""One kind of sheet serves a Garou and everyone else in the Apocalypse."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from bot.rules.base.errors import Missing, pick
from bot.rules.base.fields import number_field, rating_field, text_field
from bot.rules.base.model import Frozen
from bot.rules.base.text import NAME_LIMIT, label_of, series, signed, slug, those_true, tidy
from bot.rules.common.weapons import OTHER_WEAPON_NAMES
from bot.rules.sheets.belongings import MOST_GEAR, Line, PowerKind, gear_listings
from bot.rules.sheets.display import Boxes, Row, Section
from bot.rules.sheets.effects import Part, Timer, total_of
from bot.rules.sheets.full_sheet import Awarded
from bot.rules.sheets.library import Entries
from bot.rules.sheets.powers import POWER_LISTINGS
from bot.rules.sheets.resources import MOST_ON_A_TRACK
from bot.rules.systems.apocalypse import library
from bot.rules.systems.apocalypse.cards.card import Ability
from bot.rules.systems.apocalypse.conditions import CONDITIONS, STUNNED, TURN_LOST
from bot.rules.systems.apocalypse.creatures import (
    OWN_KIND_OF_POWER,
    SPIRITS_ROLL,
    WORST_SOAKED,
    Creature,
)
from bot.rules.systems.apocalypse.gear import LISTED, MANOEUVRES, Gear
from bot.rules.systems.apocalypse.harm import LEVELS, WOUNDS, Harm, level_at
from bot.rules.systems.apocalypse.renown import (
    rank_title,
    renown_lacking,
    temporary_award,
)
from bot.rules.systems.apocalypse.traits import (
    ATTRIBUTES,
    EVERY_ATTRIBUTE,
    FORM_CHANGES,
    KEEN_SENSES,
    RENOWN,
    Traits,
)
from bot.rules.systems.garou.nature import Breed, Form, FrenzyKind
from bot.rules.systems.garou.pools import IGNORING_WOUNDS, Garou

MOST_RAGE = 10
LONGEST_SCARS = 1_000
CardName = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(tidy)]


class CardInHand(Frozen):
    """This is a card in hand. Its ability is kept in case a GM removes the card."""

    name: CardName
    ability: Ability


PLAYED = Timer("played")  # It lets the board show this round's card.


class InFrenzy(Frozen):
    kind: FrenzyKind | None = None
    thrall: bool = False

    @property
    def undecided(self) -> bool:
        """The player has yet to choose between Berserk and Fox."""
        return self.kind is None and not self.thrall


class Apocalypse(Traits, Garou):
    system: ClassVar = "apocalypse"
    conditions: ClassVar = CONDITIONS
    tracks: ClassVar = (WOUNDS,)
    timers: ClassVar = (TURN_LOST, STUNNED, IGNORING_WOUNDS, PLAYED)
    wounds_go_to: ClassVar = (WOUNDS,)
    changed_in_play: ClassVar = ("form", "stuck", "frenzy", "dead", "last_weapon", "meditated_on")
    only_words: ClassVar = (*Garou.only_words, "scars")
    sizes: ClassVar = ("health_levels",)
    listings: ClassVar = POWER_LISTINGS | gear_listings(Gear, armour="soak")
    restores_the_wolf: ClassVar = "Willpower"

    kind: Creature = text_field("A Garou, if left out", None, default=Creature.GAROU)
    rage: int = rating_field("Rage", 0, MOST_RAGE, (0, 10))
    rage_max: int = rating_field("Permanent Rage", 0, MOST_RAGE, (0, 10))
    gnosis_max: int = rating_field("Permanent Gnosis", 0, 10, (1, 10))
    willpower_max: int = rating_field("Permanent Willpower", 1, 10, (1, 10))
    rank: int = rating_field("Rank", 0, 6, (0, 6), default=1)
    health_levels: int = number_field(
        "Health levels, or a spirit's Essence", 1, 200, default=len(LEVELS)
    )
    soaks: Harm | None = text_field(
        "The worst damage that it soaks, if not its kind's", None, default=None
    )
    bashing: int = rating_field("Levels of bashing damage", 0, MOST_ON_A_TRACK, (0, 14), default=0)
    lethal: int = rating_field("Levels of lethal damage", 0, MOST_ON_A_TRACK, (0, 14), default=0)
    aggravated: int = rating_field(
        "Levels of aggravated damage", 0, MOST_ON_A_TRACK, (0, 14), default=0
    )
    scars: Line = text_field("Battle scars", LONGEST_SCARS, default="")

    frenzy: InFrenzy | None = None
    dead: bool = False  # Only a GM's ruling kills.
    last_weapon: CardName = ""
    # These are days on the table's clock.
    meditated_on: Annotated[tuple[int, ...], Field(max_length=7)] = ()
    hand: Annotated[tuple[CardInHand, ...], Field(max_length=30)] = ()
    gear: Annotated[tuple[Gear, ...], Field(max_length=MOST_GEAR)] = ()

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.is_garou and not self.rage_max:
            raise ValueError("Permanent Rage should be at least 1 for a Garou.")
        if not self.is_garou and self.form is not Form.HOMID:
            raise ValueError("The form must be Homid for anyone but a Garou.")
        return self

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        kind = Creature(pick(given.get("kind", Creature.GAROU), Creature.labels(), "kind"))
        if kind is Creature.GAROU:
            if not given.get("auspice"):
                others = series([*Creature][1:])
                why = f"A Garou needs an auspice. For anyone else, give kind: {others}."
                raise Missing(why, "auspice", "kind")
            return super().defaults(given)
        pools = {"rage": 0, "gnosis": 0, "willpower": 3}
        values: dict[str, Any] = {f"{name}_max": start for name, start in pools.items()}
        if kind is Creature.SPIRIT:
            ratings = (given.get(name, start) for name, start in pools.items())
            values["health_levels"] = sum(n for n in ratings if isinstance(n, int)) or 1
        return values | {"form": Form.HOMID}

    def remarks_on(self, given: Mapping[str, Any]) -> list[str]:
        remarks = super().remarks_on(given)
        if inert := [each.name for each in self.gear if not each.summary()][:10]:
            names = series(inert, "and")
            remarks.append(f"Kept as neither weapon nor armour: {names}. /gear add gives figures.")
        return remarks

    @property
    def costs(self) -> tuple[str, ...]:
        return (*super().costs, *(["essence"] if self.kind is Creature.SPIRIT else WOUNDS.kinds))

    def is_a_pool(self, name: str) -> bool:
        return name == "essence" or super().is_a_pool(name)

    @classmethod
    def built_in_library(cls) -> Entries:
        return library.built_in()

    @property
    def own_kind_of_power(self) -> PowerKind:
        return OWN_KIND_OF_POWER.get(self.kind, PowerKind.GIFT)

    @property
    def form_now(self) -> str:
        return self.form.value

    def weapon_called(self, name: str) -> str | None:
        key = OTHER_WEAPON_NAMES.get(slug(name), slug(name))
        if key in map(slug, (*MANOEUVRES, *(each.name for each in self.gear))):
            return key
        return slug(LISTED[key].name) if key in LISTED else None

    @property
    def arms(self) -> tuple[Gear, ...]:
        """List the gear, and any weapon that a power gives."""
        own = {slug(each.name) for each in self.gear}
        changes = (each.change for each in self.sources_of("wield"))
        given = {each.on for each in changes if self.reaches(each, [each.on])}
        return (*self.gear, *(LISTED[key] for key in sorted((given - own) & LISTED.keys())))

    @property
    def track_length(self) -> int:
        return max(1, self.health_levels + self.bonus_to("health"))

    @property
    def is_garou(self) -> bool:
        return self.kind is Creature.GAROU

    @property
    def in_natural_form(self) -> bool:
        """A Homid or a Lupus in breed form neither regenerates nor fears silver."""
        return self.breed is not Breed.METIS and self.form is self.breed.form

    @property
    def is_shifted(self) -> bool:
        return self.is_garou and not self.in_natural_form

    @property
    def has_hands(self) -> bool:
        return self.kind is not Creature.ANIMAL and self.form not in (Form.HISPO, Form.LUPUS)

    @property
    def out_of_control(self) -> bool:
        return bool(self.frenzy)

    def has_use_for(self, field: str) -> bool:
        if field in EVERY_ATTRIBUTE:
            return self.kind is not Creature.SPIRIT
        return self.is_garou if field in ("rank", "breed", "form") else super().has_use_for(field)

    def can_soak(self, harm: Harm) -> bool:
        natural = Harm.LETHAL if self.is_garou and self.in_natural_form else Harm.AGGRAVATED
        return harm.within(self.soaks or WORST_SOAKED.get(self.kind, natural))

    def parts_of(self, key: str) -> list[Part]:
        if self.kind is Creature.SPIRIT and key in EVERY_ATTRIBUTE:
            instead = SPIRITS_ROLL.get(key, "gnosis")
            return super().parts_of(instead) + self.changes_to("trait", [key])
        base, *effects = super().parts_of(key)
        all_of_it = total_of([base, *effects])
        changes = [Part(max(-all_of_it, FORM_CHANGES[self.form].get(key, 0)), self.form.label)]
        if key == "dexterity" and (armour := self.armour):
            changes.append(Part(-armour.penalty, armour.name))
        if key == "gnosis":
            changes.append(Part(-sum(each.silver for each in self.arms), "silver carried"))
        return [base, *changes, *effects]

    @property
    def armour(self) -> Gear | None:
        """Only the best armour counts."""
        worn = (g for g in self.gear if g.soak or g.lethal_soak or g.aggravated_soak)
        return max(worn, key=lambda each: each.protection, default=None)

    @property
    def rage_dice(self) -> int:
        return max(self.rage, self.rage_max)

    @property
    def most_extra_actions(self) -> int:
        return (self.rage_max + 1) // 2

    @property
    def can_buy_an_action(self) -> bool:
        return bool(self.rage and self.rage_max) and self.kind is not Creature.SPIRIT

    @property
    def gnosis_to_test(self) -> int:
        return self.gnosis_max

    def dots(self, ability: Ability) -> int:
        return self.base_rating(ability.value)

    def card_names(self) -> list[str]:
        return [card.name for card in self.hand]

    @property
    def damage(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def standing(self) -> bool:
        return not self.dead and (not self.damage or self.damage < self.track_length)

    @property
    def down(self) -> str | None:
        return None if self.standing else self.condition

    @property
    def condition(self) -> str:
        if self.dead:
            return "dead"
        if self.kind is Creature.SPIRIT and self.damage:
            return "weakened" if self.standing else "out of Essence"
        return level_at(self.damage, self.track_length)[0]

    @property
    def wound_penalty(self) -> int:
        if not self.damage:
            return 0
        numb = self.frenzy or self.under(IGNORING_WOUNDS) or self.changes_to("ignore wounds")
        if numb or self.kind is Creature.SPIRIT:
            return 0
        return level_at(self.damage, self.track_length)[1]

    def awarded(self, name: str, amount: int, *, temporary: bool) -> Awarded:
        if name not in RENOWN:
            return super().awarded(name, amount, temporary=temporary)
        if temporary:
            return temporary_award(self, name, amount)
        permanent = super().awarded(name, amount, temporary=False)
        return permanent._replace(of=f"permanent {permanent.of}")

    @property
    def renown_lacking(self) -> list[str] | None:
        renown = [self.base_rating(name) for name in RENOWN]
        return renown_lacking(self.auspice if self.is_garou else None, self.rank, renown)

    @property
    def has_renown_for_a_rank(self) -> bool:
        return self.renown_lacking == []

    @property
    def next_rank(self) -> str:
        if (lacking := self.renown_lacking) is None:
            return ""
        rank = rank_title(self.rank + 1)
        if lacking:
            return f"Needs {series(lacking, 'and')} more to reach {rank}"
        return f"Has the Renown for {rank}"

    def states(self) -> list[str]:
        states = super().states()
        if self.frenzy:
            kind = f"{self.frenzy.kind.label} frenzy" if self.frenzy.kind else "in frenzy"
            states.append("Thrall of the Wyrm" if self.frenzy.thrall else kind)
        if self.damage or self.dead:
            states.append(self.condition)
        held = {
            f"loses {'this' if self.now_under(TURN_LOST) else 'next'} turn": self.under(TURN_LOST),
            "stunned": self.under(STUNNED),
        }
        states += those_true(held)
        if played := self.under(PLAYED):
            states.append(f"playing {played.source}")
        return states

    def health_level_names(self) -> list[str]:
        size = 0 if self.kind is Creature.SPIRIT else self.track_length
        levels = [level_at(damage, size) for damage in range(1, size + 1)]
        return [
            f"{name} {signed(penalty)}" if penalty and damage < size else name
            for damage, (name, penalty) in enumerate(levels, 1)
        ]

    def boxes(self) -> list[Boxes]:
        filled = tuple(WOUNDS.level(self, harm) for harm in Harm)
        words = [f"{n} {harm}" for n, harm in zip(filled, Harm, strict=True) if n]
        if self.standing and (penalty := self.wound_penalty):
            words.append(f"{signed(penalty)} to pools")
        name = "Essence" if self.kind is Creature.SPIRIT else "Health"
        return [Boxes(name, self.track_length, filled, ", ".join(words))]

    def details(self) -> list[str]:
        if not self.is_garou:
            return [" · ".join(filter(None, (self.kind.label, self.tribe)))]
        return [f"{super().details()[0]} · {rank_title(self.rank)}"]

    def trait_sections(self) -> Iterator[Section]:
        lacking = ATTRIBUTES if self.kind is Creature.SPIRIT else ()
        return (each for each in super().trait_sections() if each.title not in lacking)

    def sections_on_paper(self) -> list[Section]:
        if not self.is_garou:
            return self.sections()
        forms = [
            Row(form.label, note=self._ratings_in(form)) for form in Form if FORM_CHANGES[form]
        ]
        return [
            *self.sections_in_full(("Talents", "Skills", "Knowledges")),
            Section("Forms", forms),
        ]

    def _ratings_in(self, form: Form) -> str:
        changes = FORM_CHANGES[form].items()
        said = [f"{self.label(key)} {max(0, self.base_rating(key) + n)}" for key, n in changes]
        senses = KEEN_SENSES.get(form)
        return ", ".join([*said, *([f"Perception difficulty {signed(senses)}"] if senses else [])])

    def game_sections(self) -> list[Section]:
        has_renown = self.is_garou or any(self.base_rating(n) or self.temporary(n) for n in RENOWN)
        renown = [
            Row(label_of(name), self.base_rating(name), f"{extra} temporary" if extra else "")
            for name in RENOWN
            for extra in [self.temporary(name)]
        ]
        return [
            Section("Gear", [Row(each.name, note=each.summary()) for each in self.gear]),
            Section("Hand", [Row(name) for name in self.card_names()]),
            Section("Renown", [*renown, Row(self.next_rank)] if has_renown else []),
            Section("Scars", [Row(self.scars)]),
        ]
