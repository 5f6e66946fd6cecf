"""A full sheet lasts from one session to the next, and has traits, pools and powers of its own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from bot.rules.base.errors import Refusal, checked_name
from bot.rules.base.fields import number_field, text_field, type_of
from bot.rules.base.text import (
    NAME_LIMIT,
    fold,
    label_of,
    near_matches,
    numeral,
    quoted,
    slug,
    those_true,
    unlabelled,
)
from bot.rules.sheets.belongings import MOST_POWERS, Line, Listing, PowerKind
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.effects import Stat
from bot.rules.sheets.library import Entries, by_key, entries_like, learners, look_up
from bot.rules.sheets.links import LONGEST_LINK, checked_link
from bot.rules.sheets.plans import Clause
from bot.rules.sheets.powers import POWER_LISTINGS, Entry, Power, library_key
from bot.rules.sheets.resources import MOST_IN_A_POOL, OwnPool, Resource
from bot.rules.sheets.sheet import Sheet

MOST_OWN_TRAITS, MOST_OWN_POOLS = 50, 10
LONGEST_NOTES = 4_000

OwnName = Annotated[str, AfterValidator(checked_name)]
Link = Annotated[str, AfterValidator(checked_link)]
Points = Annotated[int, Field(ge=1, le=MOST_IN_A_POOL)]


@lru_cache(maxsize=64)
def _by_slug(keys: tuple[str, ...]) -> Mapping[str, str]:
    return {slug(key): key for key in keys}


class Awarded(NamedTuple):
    changes: dict[str, int]  # These are the sheet's new fields.
    points: int  # The sheet had room to gain or lose this many.
    of: str
    broken: int = 0  # This many permanent points paid for a loss of temporary ones.


class FullSheet(Sheet):
    listings: ClassVar[Mapping[str, Listing]] = POWER_LISTINGS
    rolled_fields: ClassVar[tuple[str, ...]] = ()  # A roll can name these fields.
    own_ratings: ClassVar[range] = range(-999, 1_000)  # A trait of their own is rated in this.
    usual_power: ClassVar[PowerKind] = PowerKind.GIFT
    only_words: ClassVar[tuple[str, ...]] = ("short_name", "concept", "notes", "portrait")

    short_name: Line = text_field("A shorter name to call them by", NAME_LIMIT, default="")
    concept: Line = text_field("Who they are, in a few words", 200, default="")
    xp: int = number_field("Unspent experience", 0, 9_999_999, default=0)
    notes: Line = text_field("Anything else", LONGEST_NOTES, default="")
    portrait: Link = text_field("A picture of them, as an https link", LONGEST_LINK, default="")
    xp_spent: int = 0  # This tells a sheet that has advanced from one that was made too strong.
    days_mending: int = 0  # They have rested this long towards healing their next wound.
    own_traits: dict[OwnName, int] = Field(default_factory=dict, max_length=MOST_OWN_TRAITS)
    # Play changes only what is spent, so a pool's size is stored apart from that.
    own_pools: dict[OwnName, Points] = Field(default_factory=dict, max_length=MOST_OWN_POOLS)
    own_pools_spent: dict[str, Points] = Field(default_factory=dict, max_length=MOST_OWN_POOLS)
    powers: Annotated[tuple[Power, ...], Field(max_length=MOST_POWERS)] = ()

    # These copy the server's own entries for those powers, so that the sheet needs nothing else.
    shared_entries: Annotated[tuple[Entry, ...], Field(max_length=MOST_POWERS)] = ()

    @model_validator(mode="after")
    def _own_numbers_fit(self) -> Self:
        for name, rating in self.own_traits.items():
            if rating not in self.own_ratings:
                raise ValueError(self._rating_needed(name))
        for name, spent in self.own_pools_spent.items():
            if spent > self.own_pools.get(name, 0):
                raise ValueError(f"More of {quoted(name)} is spent than the sheet has.")
        return self

    def check_own_rating(self, name: str, rating: object) -> None:
        if rating not in self.own_ratings:
            raise Refusal(self._rating_needed(name))

    def _rating_needed(self, name: str) -> str:
        lowest, highest = numeral(self.own_ratings[0]), self.own_ratings[-1]
        return f"{quoted(name)} needs a rating from {lowest} to {highest}."

    @classmethod
    @cache
    def changing_fields(cls) -> frozenset[str]:
        return super().changing_fields() | {"own_pools_spent", "days_mending"}

    @property
    def every_resource(self) -> tuple[Resource, ...]:
        return (*self.spendable, *(OwnPool(name, name) for name in self.own_pools))

    @property
    def costs(self) -> tuple[str, ...]:
        """List what a power can be paid with."""
        return tuple(each.field for each in self.every_resource if each.current(self) is not None)

    def is_a_pool(self, name: str) -> bool:
        """Say whether a power can give or take points of this name."""
        return any(name == each.field for each in self.every_resource)

    def as_an_opponent(self) -> Self:
        """Return a sheet that has every name with which someone in this game could resist."""
        return self

    def check(self) -> None:
        # A sheet from an earlier release may have a trait called Pack or Concept.
        fields = {slug(f) for f in self.editable() if not isinstance(getattr(self, f), str)}
        own = [slug(name) for name in (*self.own_traits, *self.own_pools)]
        for name in (*self.own_traits, *self.own_pools):
            if slug(name) in fields or own.count(slug(name)) > 1 or not slug(name)[:1].isalpha():
                raise Refusal(f"{quoted(name)} cannot be a trait or pool of the character's own.")
        if len({fold(power.name) for power in self.powers}) < len(self.powers):
            raise Refusal("Two powers have the same name. Keep one.")

    def trait_names(self) -> dict[str, str]:
        """Map the key of everything that can be rolled to its label."""
        return {key: self.label(key) for key in self._trait_keys()}

    def _trait_keys(self) -> tuple[str, ...]:
        return (*self.rolled_fields, *self.own_traits, *self.own_pools)

    def label(self, key: str) -> str:
        return key if key in self.own_traits or key in self.own_pools else label_of(key)

    def traits_called(self, typed: str) -> list[str]:
        """Find the trait with this name, or else every trait whose name begins with it."""
        wanted = slug(self.other_names.get(slug(typed), typed))
        keys = _by_slug(self._trait_keys())
        if wanted in keys:
            return [keys[wanted]]
        return [key for each, key in keys.items() if wanted and each.startswith(wanted)]

    def traits_like(self, typed: str) -> list[str]:
        keys = _by_slug(self._trait_keys())
        return [keys[each] for each in near_matches(slug(typed), keys, 3, 0.7)]

    def base_rating(self, key: str) -> int:
        """A pool is rolled at its full size, however much of it is spent."""
        if key in self.own_traits:
            return self.own_traits[key]
        if key in self.own_pools:
            return self.own_pools[key]
        return getattr(self, f"{key}_max", None) or getattr(self, key) or 0

    def awarded(self, name: str, amount: int, *, temporary: bool) -> Awarded:
        """Work out what a GM's award does. Most games have no temporary points."""
        was, (low, high) = getattr(self, name), self.bounds_of(name)
        now = max(low, min(high, was + amount))
        return Awarded({name: now}, now - was, self.field_label(name))

    def raisable(self) -> dict[str, str]:
        """Map the key of each rating that experience might raise to its label."""
        fields, pools = type(self).model_fields, {r.field: r.label for r in self.spendable}
        apart = {"xp", *self.changing_fields(), *(each.max_field for each in self.spendable)}
        numbers = (name for name in self.editable() if type_of(fields[name]) is int)
        ratings = {name: self.label(name) for name in numbers if name not in apart}
        return pools | ratings | {name: name for name in (*self.own_traits, *self.own_pools)}

    @classmethod
    def built_in_library(cls) -> Entries:
        return {}

    @property
    def own_kind_of_power(self) -> PowerKind:
        return self.usual_power

    @property
    def learns_as(self) -> Sequence[str]:
        """List the words that mean this character in an entry's `learned_by`."""
        return ()

    @property
    def as_learner(self) -> frozenset[str]:
        """Give the words of `learns_as` in the form that `learners` gives an entry's."""
        return learners(";".join(self.learns_as))

    def entry_for(
        self, name: str, kind: PowerKind | None = None, shared: Entries | None = None
    ) -> Entry | None:
        """Without a kind, any entry of that name will do, and this character's own sort first."""
        own_entries = by_key(self.shared_entries) if shared is None else shared
        libraries = own_entries, self.built_in_library()
        if kind is None:
            own = look_up(libraries, name, [self.own_kind_of_power])
            return own or look_up(libraries, name, [])
        return look_up(libraries, name, [self.own_kind_of_power, kind])

    def entries_like(self, name: str, shared: Entries, likeness: float) -> list[Entry]:
        return entries_like({**self.built_in_library(), **shared}, name, likeness)

    def following(self, shared: Entries) -> Self:
        """Copy in whichever of the server's own entries this sheet's bare names stand for."""
        bare = (each for each in self.powers if shared and not each.has_figures)
        found = by_key(filter(None, (self.entry_for(p.name, p.kind, shared) for p in bare)))
        entries = tuple(entry for key, entry in found.items() if shared.get(key) is entry)
        return self if entries == self.shared_entries else self.replace(shared_entries=entries)

    def figured(self, power: Power) -> Power:
        """Give a bare name the library's figures. Whatever a table typed stays as it is."""
        entry = None if power.has_figures else self.entry_for(power.name, power.kind)
        return power.with_figures_of(entry) if entry else power

    @property
    def known_powers(self) -> tuple[Power, ...]:
        return _known_to(_SamePowers(self)).powers if self.powers else ()

    @property
    def always_on(self) -> Mapping[Stat, Sequence[tuple[Power, Clause]]]:
        return _known_to(_SamePowers(self)).always_on if self.powers else {}

    def power_called(self, typed: str) -> Power | None:
        powers = {fold(power.name): power for power in self.known_powers}
        if named := powers.get(fold(typed)) or powers.get(fold(unlabelled(typed))):
            return named
        alike = [p for p in powers.values() if library_key(p.name) == library_key(typed)]
        begun = alike or [p for name, p in powers.items() if f" {fold(typed)}" in f" {name}"]
        return begun[0] if len(begun) == 1 else None

    def trait_sections(self) -> Iterator[Section]:
        rows = [Row(f"{name} {numeral(rating)}") for name, rating in self.own_traits.items()]
        yield Section("Other traits", rows)

    def game_sections(self) -> list[Section]:
        """List what the system shows between the powers and the notes, such as gear."""
        return []

    def background(self) -> dict[str, str]:
        """Map a label to each of the few words that say who they are."""
        return {"Called": self.short_name, "Concept": self.concept}

    def power_rows(self) -> dict[Row, Power]:
        """A power from the book reads as its name and level. A homemade one shows its figures."""
        rows = {}
        for typed, known in zip(self.powers, self.known_powers, strict=True):
            own = typed.has_figures or self.entry_for(typed.name, typed.kind) in self.shared_entries
            rows[known.row() if own else Row(known.row().label)] = known
        return rows

    def sections(self) -> list[Section]:
        rows = self.power_rows()
        powers = (
            Section(kind.heading, [row for row, power in rows.items() if power.kind is kind])
            for kind in PowerKind
        )
        background = [Row(f"{label}: {text}") for label, text in self.background().items() if text]
        notes = those_true({f"XP {self.xp}": self.xp, self.notes: self.notes})
        return [
            *self.trait_sections(),
            *powers,
            *self.game_sections(),
            Section("Who they are", background),
            Section("Experience and notes", [Row(row) for row in notes]),
        ]


class _SamePowers:
    """Copies of a sheet share its tuple of powers, which is quicker to identify than to hash."""

    def __init__(self, sheet: FullSheet) -> None:
        self.sheet = sheet  # Holding it keeps the tuples alive, so that their ids stay theirs.
        self._key = id(sheet.powers), id(sheet.shared_entries), sheet.own_kind_of_power, type(sheet)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SamePowers) and self._key == other._key


class _Known(NamedTuple):
    powers: tuple[Power, ...]
    always_on: Mapping[Stat, Sequence[tuple[Power, Clause]]]


@lru_cache(maxsize=128)
def _known_to(same: _SamePowers) -> _Known:
    """Every roll asks for always-on powers several times, so they are looked up only once."""
    powers = tuple(map(same.sheet.figured, same.sheet.powers))
    always_on: dict[Stat, list[tuple[Power, Clause]]] = {}
    for power in powers:
        for clause in power.plan.clauses:
            if clause.always and clause.change:
                always_on.setdefault(clause.change.what, []).append((power, clause))
    return _Known(powers, always_on)
