"""Every system's sheet builds on `Sheet`, which is all that shared rules may ask of one."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from annotated_types import Ge, Le
from pydantic import Field, model_validator

from bot.rules.base.action import Deed
from bot.rules.base.errors import Missing, validated
from bot.rules.base.fields import Usual, marker_of, typed_fields
from bot.rules.base.model import Frozen, read_by, written_with
from bot.rules.base.text import label_of, numeral, quoted
from bot.rules.sheets.belongings import Listing
from bot.rules.sheets.conditions import Condition
from bot.rules.sheets.display import Boxes, Gauge, Section
from bot.rules.sheets.effects import (
    COMMON_TIMERS,
    GENERAL,
    MOST_EFFECTS,
    Change,
    Effect,
    EffectKind,
    Part,
    Source,
    Stat,
    Timer,
)
from bot.rules.sheets.resources import MOST_ON_A_TRACK, Figure, Resource, Track


class Sheet(Frozen):
    """Fields with a description are the ones that `/sheet set` can edit."""

    system: ClassVar[str]  # This names the class in stored data and in `/sheet new`.
    spendable: ClassVar[tuple[Resource, ...]] = ()
    tracks: ClassVar[tuple[Track, ...]] = ()
    wounds_go_to: ClassVar[tuple[Resource | Track, ...]] = ()
    timers: ClassVar[tuple[Timer, ...]] = ()
    conditions: ClassVar[tuple[Condition, ...]] = ()  # Every sheet also has the common ones.
    # Play changes these fields too, so they are stored apart from the rest.
    changed_in_play: ClassVar[tuple[str, ...]] = ()
    # No rule takes a figure from these fields, so they alone stay open on an approved sheet.
    only_words: ClassVar[tuple[str, ...]] = ()
    other_names: ClassVar[Mapping[str, str]] = {}  # This maps another name's slug to its field.
    initials: ClassVar[tuple[str, ...]] = ("xp",)  # These fields are written in capitals.
    sizes: ClassVar[tuple[str, ...]] = ()  # These fields give a track its length.
    listings: ClassVar[Mapping[str, Listing]] = {}  # Each key is a heading in a stat block.
    can_enter_the_umbra: ClassVar[bool] = False
    borrows_rules: ClassVar[bool] = False  # It fights by its opponent's rules, as an extra does.

    effects: Annotated[tuple[Effect, ...], Field(max_length=MOST_EFFECTS)] = ()
    in_umbra: bool = False

    @model_validator(mode="after")
    def _resources_fit(self) -> Self:
        for resource in self.spendable:
            name, most = resource.label, self.field_label(resource.max_field)
            current, maximum = resource.current(self), resource.maximum(self)
            if (current is None) != (maximum is None):
                raise ValueError(f"{name} and {most} go together.")
            if (current or 0) > (maximum or 0) and not resource.overflows:
                raise ValueError(f"{name} cannot be {current}, since {most} is {maximum}.")
        return self

    @model_validator(mode="after")
    def _effects_are_known(self) -> Self:
        for effect in self.effects:
            if effect.timer not in self.every_timer():
                raise ValueError(f"effects: this system has no timer {quoted(effect.timer)}.")
        return self

    @classmethod
    def new(cls, given: Mapping[str, Any]) -> Self:
        """Make a fresh sheet with full resources, from the options of `/sheet new`."""
        values = cls.defaults(given) | dict(given)
        for resource in cls.spendable:
            full = given.get(resource.field, values.get(resource.max_field))
            if full is None and cls.model_fields[resource.field].is_required():
                raise Missing(f"{resource.label} is needed, as a whole number.", resource.field)
            values[resource.field] = values[resource.max_field] = full
        # One option fills a resource and its maximum, so a fault in either is that option's.
        return validated(cls, values, {each.max_field: each.field for each in cls.spendable})

    @property
    def every_resource(self) -> tuple[Resource, ...]:
        """List the system's resources, and any pools of the character's own."""
        return self.spendable

    def has_use_for(self, field: str) -> bool:
        """Say whether this sort of character has the field at all, as a spirit has no Strength."""
        return field in self.editable()

    def bounds_of(self, name: str) -> tuple[Any, Any]:
        """Give the least and the most that a number on the sheet can be now."""
        field = type(self).model_fields[name]
        lowest, highest = marker_of(field, Ge), marker_of(field, Le)
        low, high = lowest.ge if lowest else 0, highest.le if highest else MOST_ON_A_TRACK
        for resource in self.spendable:
            if resource.field == name and not resource.overflows:
                return low, resource.maximum(self)
        return low, high

    def check(self) -> None:
        """Refuse what should not be typed or imported, though a stored sheet may hold it."""

    def remarks_on(self, given: Mapping[str, Any]) -> list[str]:
        """List anything that a new sheet assumed, and that its maker might not expect."""
        return []

    def as_new(self) -> Self:
        """Return a copy with the same ratings, but unhurt, with full resources and in no state."""
        fields = type(self).model_fields
        fresh = {
            name: fields[name].get_default(call_default_factory=True)
            for name in self.changing_fields()
            if not fields[name].is_required()
        }
        return self.replace(**fresh | {r.field: r.maximum(self) for r in self.spendable})

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Work out the starting values that depend on other fields."""
        return {}

    @classmethod
    @cache
    def editable(cls) -> dict[str, str]:
        return {name: field.description or "" for name, field in typed_fields(cls).items()}

    @classmethod
    @cache
    def field_label(cls, name: str) -> str:
        """Say what a player calls the field, as in "Permanent Rage" for `rage_max`."""
        for resource in cls.spendable:
            if name == resource.field:
                return resource.label
            if name == resource.max_field:
                return f"{resource.most_is_called} {resource.label}"
        return name.upper() if name in cls.initials else label_of(name)

    @classmethod
    def counted_fields(cls) -> list[str]:
        """List the fields for points and wounds, which anyone may see on a player's character."""
        points = [resource.field for resource in cls.spendable]
        return points + [kind for track in cls.tracks for kind in track.kinds]

    @classmethod
    @cache
    def changing_fields(cls) -> frozenset[str]:
        return frozenset(("effects", "in_umbra", *cls.counted_fields(), *cls.changed_in_play))

    @classmethod
    @cache
    def every_timer(cls) -> dict[str, Timer]:
        return {timer.id: timer for timer in (*cls.timers, *COMMON_TIMERS)}

    def implausible(self) -> Iterator[tuple[str, str]]:
        """Yield each field that looks like a slip, with the reason."""
        for name, field in type(self).model_fields.items():
            value, usual = getattr(self, name), marker_of(field, Usual)
            if usual and value and not usual.low <= value <= usual.high:
                why = f"is {numeral(value)}; {numeral(usual.low)} to {usual.high} is usual."
                yield name, f"{self.field_label(name)} {why}"

    def timer_of(self, effect: Effect) -> Timer:
        return self.every_timer()[effect.timer]

    def under(self, timer: Timer) -> Effect | None:
        for effect in self.effects:
            if effect.timer == timer.id:
                return effect
        return None

    def now_under(self, timer: Timer) -> bool:
        """A timer that waits for the next round does not hold yet."""
        return any(effect.timer == timer.id and not effect.waiting for effect in self.effects)

    def rounds_left(self, timer: Timer) -> int:
        effect = self.under(timer)
        return effect.rounds if effect and effect.rounds else 0

    def gauges(self) -> list[Gauge]:
        return [
            Gauge(resource.label, current, resource.maximum(self) or 0)
            for resource in self.every_resource
            if (current := resource.current(self)) is not None and resource.maximum(self)
        ]

    def spent_since(self, earlier: "Sheet") -> dict[str, int]:
        lost = {
            r.label: (r.current(earlier) or 0) - (r.current(self) or 0) for r in self.every_resource
        }
        return {label: points for label, points in lost.items() if points > 0}

    def states(self) -> list[str]:
        """List what anyone watching can see. NPCs show these too, so leave ratings out."""
        return ["in the Umbra"] if self.in_umbra else []

    def counts(self, change: Change) -> bool:
        """Say whether the bot can apply this change to the sheet."""
        return change.what == "cannot"

    def sources_of(self, what: Stat) -> Iterator[Source]:
        """Yield each change of that sort that is on the sheet now."""
        for place, effect in enumerate(self.effects):
            # A power can be there twice, openly and as someone's secret. The stronger counts.
            id = effect.id if effect.kind is EffectKind.NAMED else place
            for nth, change in enumerate(effect.changes):
                if change.what == what and not effect.waiting:
                    yield Source((id, nth, change.harms), effect.public_name, change)

    def reaches(
        self, change: Change, scopes: Collection[str], general: Collection[str] = GENERAL
    ) -> bool:
        """`scopes` are a roll's traits, kinds and weapon, and any circumstance that holds."""
        return (
            (change.on in general or change.on in self.with_groups(scopes))
            and (not change.when or change.when in scopes)
            and (not change.forms or self.form_now in change.forms)
            and self.counts(change)
        )

    def changes_to(
        self, what: Stat, scopes: Collection[str] = (), general: Collection[str] = GENERAL
    ) -> list[Part]:
        """List what effects and always-on powers add to a roll."""
        parts: dict[object, Part] = {}
        for key, name, change in self.sources_of(what):
            if self.reaches(change, scopes, general):
                part = Part(change.amount, name)
                parts[key] = max(part, parts.get(key, part), key=lambda each: abs(each.dice))
        return [*parts.values()]

    def sometimes(self, stats: Iterable[Stat], scopes: Collection[str]) -> dict[str, list[Source]]:
        """Map each circumstance that would change this roll to its changes."""
        found: dict[str, list[Source]] = {}
        for source in (source for what in stats for source in self.sources_of(what)):
            if (when := source.change.when) and self.reaches(source.change, [*scopes, when]):
                found.setdefault(when, []).append(source)
        return found

    @property
    def form_now(self) -> str:
        return ""

    @property
    def pack_name(self) -> str:
        return ""

    def with_groups(self, traits: Collection[str]) -> Collection[str]:
        return traits

    def bonus_to(self, what: Stat, scopes: Collection[str] = ()) -> int:
        return sum(part.dice for part in self.changes_to(what, scopes))

    def figure(self, figure: Figure, attacker: int = 0) -> int | None:
        """A sheet has only its own system's figures, and gives None for any other."""
        return None

    def damage_taken(self, kind: str = "") -> int:
        """Count damage of that kind if the sheet keeps it apart, and otherwise all damage."""
        return sum(each.damage(self, kind) for each in self.wounds_go_to)

    def boxes(self) -> list[Boxes]:
        return []

    def worked_out(self) -> dict[str, int]:
        """Map each field that can be left empty to the figure that is then used in its place."""
        return {}

    def health_level_names(self) -> list[str]:
        """Name each box of the first track, if the game does, for a printed sheet."""
        return []

    def health_left(self) -> Gauge | None:
        """Sum up how much more harm they can take, from their first track or their points."""
        if boxes := self.boxes():
            return boxes[0].left
        pools = [each for each in self.wounds_go_to if isinstance(each, Resource)]
        most = sum(each.maximum(self) or 0 for each in pools)
        return Gauge("Health", max(0, most - self.damage_taken()), most) if most else None

    def in_force(self) -> list[str]:
        """List the numbers that every reply repeats. Only the GMs see an NPC's."""
        return []

    def details(self) -> list[str]:
        """List the other lines of the sheet, which only its owner and the GMs see."""
        return []

    def sections(self) -> list[Section]:
        """A sheet that is long enough to need headings shows these after its `details`."""
        return []

    def sections_on_paper(self) -> list[Section]:
        """A page has room for what a phone leaves out, such as traits with no dots yet."""
        return self.sections()

    @property
    def standing(self) -> bool:
        """A fighter who is standing is still worth attacking."""
        return True

    @property
    def down(self) -> str | None:
        """Say why they cannot act, in words that finish "Ash is …"."""
        return None if self.standing else "unconscious"

    @property
    def out_of_control(self) -> bool:
        return False

    @property
    def loses_turn(self) -> bool:
        """It is true while an effect, or one of the system's conditions, forbids `Deed.TURN`."""
        if any(Deed.TURN in each.forbids and each.affects(self) for each in self.conditions):
            return True
        return bool(self.effects and self.changes_to("cannot", [Deed.TURN]))

    @property
    def actions_a_round(self) -> int:
        return max(1, 1 + self.bonus_to("actions"))

    @property
    def can_buy_an_action(self) -> bool:
        return False

    @property
    def place_in_order(self) -> int:
        """In a system that rolls no initiative, the highest number goes first."""
        return 0

    @property
    def counts_rounds(self) -> bool:
        """Say whether anything on the sheet is waiting for a round to pass."""
        return any(effect.rounds for effect in self.effects)

    @property
    def needs_rounds(self) -> bool:
        """Say whether a combat's rounds must reach this sheet, so that it joins one beside it."""
        return self.counts_rounds


AnySheet = Annotated[Sheet, read_by("system"), written_with("system")]
