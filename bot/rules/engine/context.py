"""A context is a rule's view of one character while an action runs.

Rules read `ctx.sheet` and say what follows. Nothing that they are given is mutated: each
change makes a new character in the resolution's own cast, and a refusal discards it all.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, Literal, Protocol, TypeVar, cast

from bot.rules.base.action import Action, Deed
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Typed
from bot.rules.base.mentions import mention_character
from bot.rules.base.text import numeral
from bot.rules.dice.dice import Die, Reroll, Sum, icons_of
from bot.rules.dice.outcomes import Counted, Outcomes, Tone, outcome_id
from bot.rules.dice.roller import Check, Dice, Roll
from bot.rules.engine.content import Library
from bot.rules.engine.events import Event, EventKind, Fact, RollRecord
from bot.rules.engine.situation import Combat, Moment, Situation
from bot.rules.sheets.character import Character
from bot.rules.sheets.effects import MOST_EFFECTS, Effect, Timer
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.orders import Order
from bot.rules.sheets.prices import Prices
from bot.rules.sheets.resources import Resource, Track
from bot.rules.sheets.sheet import Sheet

S = TypeVar("S", bound=Sheet, covariant=True)
Own = TypeVar("Own", bound=Sheet)
A = TypeVar("A", bound=Action)
V = TypeVar("V")
T = TypeVar("T")

Adjustment = Literal["difficulty", "modifier"]

STEPS = HouseRule(
    "steps", "Damage, soak and the wound follow by themselves, or by a press", ("auto", "press")
)


@dataclass(frozen=True)
class State(Generic[Own]):
    """A GM can impose or end a state. A timed one lasts for some rounds."""

    label: str
    holds: Callable[[Own], object]
    impose: Callable[[RuleContext[Own], int | None], None]
    clear: Callable[[RuleContext[Own]], None]
    in_public: str = ""  # What the channel is told it is called, if its label is a secret.


class Rules(Protocol):
    """A running action needs this much of the rulebook."""

    def take(self, ctx: RuleContext[Sheet], action: Action) -> None: ...

    def trigger(self, ctx: RuleContext[Sheet], action: Action, rules_of: Sheet) -> bool: ...

    def check_can(self, ctx: RuleContext[Sheet], deeds: Collection[Deed]) -> None: ...

    def nearest_action(self, sheet: Sheet, command: str, options: Typed) -> Action | None: ...

    def states_of(self, sheet: Sheet) -> Mapping[str, State[Any]]: ...

    def prices_of(self, sheet: Sheet) -> Prices[Any]: ...

    def orders_of(self, character: Character) -> tuple[Order, Order]: ...


@dataclass
class Resolution:
    """The characters in one action share its dice and its events."""

    rules: Rules
    now: Situation
    library: Library
    dice: Dice
    cast: dict[int, Character]
    events: list[Event] = field(default_factory=list)
    rolls: dict[str, Roll[Any, Any]] = field(default_factory=dict)
    adjustable: set[tuple[str, str]] = field(default_factory=set)  # Each has a roll's key.
    answering: str | None = None  # The key of the prompt whose button the current step is.
    incidental: bool = False  # The current step came with another, and was not asked for.
    by_itself: bool = False  # The current step follows from the last, with no press.
    part: int = 0
    before_first_roll: dict[int, Character] | None = None  # The cast then, in the current step.
    price: dict[str, int] = field(default_factory=dict)  # The points that the last step asked for.
    takes: str = ""  # A button says that its step takes this besides points, as "your action".
    only_looked: bool = False  # If so, there is nothing to log.


class RuleContext(Generic[S]):
    def __init__(self, resolution: Resolution, who: int, target: int | None = None) -> None:
        self.resolution = resolution
        self.now = resolution.now
        self.library = resolution.library
        self.who = who
        self._target = target

    @property
    def character(self) -> Character:
        return self.resolution.cast[self.who]

    @property
    def sheet(self) -> S:
        return cast(S, self.character.sheet)

    @property
    def name(self) -> str:
        """Use this in a refusal. Events and buttons are stored, so they take `mention`."""
        return self.character.name

    @property
    def mention(self) -> str:
        return mention_character(self.who)

    @property
    def target(self) -> RuleContext[Sheet] | None:
        """This is the other character in the action. Its own `target` is this one."""
        if self._target is None:
            return None
        return RuleContext(self.resolution, self._target, self.who)

    @property
    def target_id(self) -> int | None:
        return self._target

    def aimed_at(self, other: int) -> RuleContext[S]:
        """Give this same context, with one of an action's several targets as its target."""
        return RuleContext(self.resolution, self.who, other)

    @property
    def combat(self) -> Combat | None:
        return self.now.combat if self.character.fighting else None

    @property
    def down(self) -> bool:
        return bool(self.character.down)

    @property
    def moment(self) -> Moment:
        return Moment(self.combat.id, self.combat.round) if self.combat else Moment(0, 0)

    def house_rule(self, rule: HouseRule) -> str:
        return rule.of(self.combat.house if self.combat and rule.held_in_combat else self.now.house)

    def trigger(self, action: Action) -> None:
        """Run the character's own system's rule for this action, if it has one."""
        self.resolution.rules.trigger(self, action, self.sheet)

    def check_can(self, *deeds: Deed) -> None:
        """Refuse if a condition forbids one of these. An action's own `deeds` need no call."""
        self.resolution.rules.check_can(self, deeds)

    def can(self, *deeds: Deed) -> bool:
        try:
            self.check_can(*deeds)
        except Refusal:
            return False
        return True

    # Changing

    def update_character(self, **changes: Any) -> None:
        self.resolution.cast[self.who] = self.character.replace(**changes)

    def update(self, **changes: Any) -> None:
        self.update_character(sheet=self.sheet.replace(**changes))

    def spend(self, resource: Resource, amount: int) -> None:
        have = resource.current(self.sheet) or 0
        if amount > have:
            raise Refusal(f"That costs {amount} {resource.label}, and {self.name} has {have}.")
        self.update(**resource.with_points(self.sheet, have - amount))

    def regain(self, resource: Resource, amount: int, limit: int | None = None) -> int:
        """Add what fits under `limit`, or the maximum, and return how much that was."""
        have = resource.current(self.sheet) or 0
        if limit is None:
            limit = resource.maximum(self.sheet) or 0
        gained = max(0, min(amount, limit - have))
        self.update(**resource.with_points(self.sheet, have + gained))
        return gained

    def hurt(self, track: Track, amount: int, kind: str | None = None) -> None:
        self.update(**track.hurt(self.sheet, amount, kind or track.kinds[0]))

    def mend(self, track: Track, amount: int, kinds: Iterable[str] | None = None) -> int:
        """Heal the lightest kinds first, and return how many levels that was."""
        before = track.total(self.sheet)
        self.update(**track.mended(self.sheet, amount, kinds or track.kinds))
        return before - track.total(self.sheet)

    def start(self, timer: Timer, rounds: int = 1, **rest: Any) -> None:
        """Set a timer running, in place of any earlier run of it."""
        self.stop(timer)
        effect = Effect(timer=timer.id, rounds=rounds if timer.in_rounds else None, **rest)
        self.update(effects=(*self.sheet.effects, effect)[-MOST_EFFECTS:])

    def stop(self, *timers: Timer) -> None:
        ids = [timer.id for timer in timers]
        self.update(effects=tuple(e for e in self.sheet.effects if e.timer not in ids))

    # Telling. Numbers from a sheet go only in `working`, and an NPC's reach only the GMs.

    def say(
        self, text: str, working: str | Fact = "", to: Audience = Audience.EVERYONE, **rest: Any
    ) -> None:
        """Add a note. `rest` can give its `kind` and `amount`."""
        self._report(text, [self._own_numbers(working)], audience=to, **rest)

    def conclude(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Report what several rolls came to. A reply puts that first."""
        self._report(text, [], tone=tone, concludes=True)

    @contextmanager
    def concluding(self, kind: EventKind | None = None, *, only_if: bool = True) -> Iterator[None]:
        """The first outcome reported inside is what the exchange came to."""
        events = self.resolution.events
        start = len(events)
        yield
        at = next((n for n in range(start, len(events)) if events[n].title), None)
        if only_if and at is not None:
            events[at] = events[at].replace(concludes=True, kind=kind or events[at].kind)

    @contextmanager
    def only_for(self, audience: Audience) -> Iterator[None]:
        """Keep all that is reported inside, with its dice, from anyone outside that audience."""

        def narrowed(own: Audience) -> Audience:
            return max(own, audience, key=list(Audience).index)

        events = self.resolution.events
        start = len(events)
        yield
        events[start:] = (
            event.replace(
                audience=narrowed(event.audience),
                working=tuple(Fact(text, narrowed(own)) for text, own in event.working),
            )
            for event in events[start:]
        )

    @property
    def witnesses(self) -> Audience:
        """These may know what follows later from this action, if it is secret."""
        if not self.now.secret:
            return Audience.EVERYONE
        return Audience.GMS if self.now.by_gm else Audience.OWNER

    def announce(
        self,
        title: str | EventKind,
        text: str,
        tone: Tone = Tone.PLAIN,
        working: str | Fact = "",
        **rest: Any,
    ) -> None:
        """Report an outcome that took no dice. A kind of event can serve as its title."""
        if isinstance(title, EventKind):
            rest["kind"], title = title, title.label
        self._report(text, [self._own_numbers(working)], title=title, tone=tone, **rest)

    @property
    def knows_numbers(self) -> Audience:
        """Give this to `say` for a note that gives a number away just by being made."""
        return Audience.GMS if self.character.npc else Audience.EVERYONE

    def _own_numbers(self, working: str | Fact) -> Fact:
        fact = Fact(working) if isinstance(working, str) else working
        return Fact(fact.text, Audience.GMS) if self.character.npc else fact

    @property
    def dice_are_hidden(self) -> bool:
        """An NPC's, or rolled blind by a GM. A button that depends on them would give them away."""
        return self.character.npc or (self.now.secret and self.now.by_gm)

    def _report(self, text: str, working: Iterable[Fact], **rest: Any) -> None:
        facts = tuple(fact for fact in working if fact.text)
        event = Event(who=self.who, text=text, working=facts, part=self.resolution.part, **rest)
        self.resolution.events.append(event)

    # Rolling

    def roll(
        self,
        id: str,
        title: str,
        die: Die[V],
        judge: Callable[[V], T],
        outcomes: Outcomes[T],
        explain: Callable[[V], str] = lambda _: "",
        *,
        against: RuleContext[Sheet] | None = None,
        audience: Audience = Audience.EVERYONE,
        minor: bool = False,
    ) -> Roll[V, T]:
        """Roll and report. `id` names the roll in the log for good, and can be an `EventKind`.

        Pass `against` when `explain` shows another character's numbers, and an `audience` when
        even the dice would give something away.
        """
        resolution, key = self.resolution, self._next_key(id)
        resolution.before_first_roll = resolution.before_first_roll or dict(resolution.cast)
        roll = resolution.dice.roll(Check(key, die, judge, outcomes, resolution.incidental))
        resolution.rolls[key] = roll

        shown = roll.faces or (isinstance(die, Reroll) and not die.chosen)
        faces = self._own_numbers(Fact(die.show(roll.faces) if shown else "No dice.", audience))
        explanation = self._own_numbers(Fact(explain(roll.value), audience))
        if against and against.character.npc:
            explanation = explanation._replace(audience=Audience.GMS)
        record = RollRecord(
            key=key,
            faces=roll.faces,
            icons=icons_of(die, roll.faces) if shown else (),
            outcome=outcome_id(roll.outcome),
            natural=outcomes.label(roll.natural) if roll.forced else None,
            adjusted=dict(resolution.dice.adjustments(key)),
            minor=minor,
        )
        label, tone = outcomes.label(roll.outcome), outcomes.tone(roll.outcome)
        kind = id if isinstance(id, EventKind) else EventKind.ROLL
        amount = next((n for n in (roll.outcome, roll.value) if type(n) is int), None)
        working = [faces, explanation]
        self._report(label, working, title=title, tone=tone, roll=record, kind=kind, amount=amount)
        return roll

    def _next_key(self, id: str) -> str:
        keys = (f"{self.who}:{id}:{nth}" for nth in count(1))
        return next(key for key in keys if key not in self.resolution.rolls)

    def adjustable(self, id: str, what: Adjustment, value: int, low: int, high: int) -> int:
        """The difficulty or modifier of the coming roll: `value`, unless a GM has overridden it."""
        key = self._next_key(id)
        self.resolution.adjustable.add((key, what))
        adjusted = self.resolution.dice.adjustments(key).get(what, value)
        if adjusted != value and not low <= adjusted <= high:
            raise Refusal(f"That roll's {what} runs from {numeral(low)} to {numeral(high)}.")
        return adjusted

    def roll_amount(self, id: str, title: str, die: Sum, unit: str, *, minor: bool = True) -> int:
        totals = Counted(die.lowest, die.highest, unit)
        return self.roll(id, title, die, int, totals, minor=minor).outcome
