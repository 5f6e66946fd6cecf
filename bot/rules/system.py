"""A rule system: its sheet and its handlers. Help and autocomplete read the same registry."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.rules.action import Action, in_defined_order
from bot.rules.character import Button
from bot.rules.house import HouseRule
from bot.rules.moon import Phase
from bot.rules.refusal import Refusal, pick
from bot.rules.sheet import Sheet
from bot.rules.turn import Turn
from bot.rules.words import series

if TYPE_CHECKING:
    from bot.rules.odds import Forecast

S = TypeVar("S", bound=Sheet)
A = TypeVar("A", bound=Action)

Values = Mapping[str, str]
"""Each value that an option takes, and its displayed name."""

Suggester = Callable[[Turn[Any]], Values]

SYSTEMS: dict[str, System[Any]] = {}


@dataclass(frozen=True)
class Handler:
    rule: Callable[[Turn[Any], Any], None]
    help: str  # empty for an action that is not typed
    options: Mapping[str, Values | Suggester | None]


@dataclass(frozen=True)
class State(Generic[S]):
    """Something that a GM can impose or end."""

    label: str
    holds: Callable[[S], object]
    impose: Callable[[Turn[S], int | None], None]
    clear: Callable[[Turn[S]], None]


def switch(label: str, name: str, on: object = True, off: object = False) -> State[Any]:
    """A state that is one field of the sheet."""
    return State(
        label,
        lambda sheet: getattr(sheet, name) != off,
        lambda turn, _: turn.update(**{name: on}),
        lambda turn: turn.update(**{name: off}),
    )


def timer(label: str, name: str) -> State[Any]:
    """A state that is a count of rounds on the sheet."""
    return State(
        label,
        lambda sheet: getattr(sheet, name),
        lambda turn, rounds: turn.update(**{name: rounds or 1}),
        lambda turn: turn.update(**{name: 0}),
    )


@dataclass
class System(Generic[S]):
    sheet: type[S]
    title: str
    first_roll: Action | None = None  # offered on a new sheet
    asks: tuple[str, ...] = ()  # required options of `/sheet new`; none for no such command
    may_ask: tuple[str, ...] = ()
    instead: Mapping[type[Action], str] = field(default_factory=dict)
    house_rules: tuple[HouseRule, ...] = ()
    topics: Mapping[str, str] = field(default_factory=dict)  # `{name}` is a house rule's value
    handlers: dict[type[Action], Handler] = field(default_factory=dict)
    states: dict[str, State[S]] = field(default_factory=dict)
    forecasts: dict[str, Forecast] = field(default_factory=dict)  # the first is the default
    settle: Callable[[Turn[S]], None] = lambda _: None  # consequences of any change at all
    under_moon: Callable[[S, Phase], str] = lambda *_: ""

    def __post_init__(self) -> None:
        self.id: str = self.sheet.model_fields["system"].default
        SYSTEMS[self.id] = self

    def on(
        self, action: type[A], help: str = "", /, **options: Values | Suggester | None
    ) -> Callable[[Callable[[Turn[S], A], None]], Callable[[Turn[S], A], None]]:
        """Register a rule, with each option that it reads.

        An option maps to its only values, to a function that suggests some, or to None.
        """

        def register(rule: Callable[[Turn[S], A], None]) -> Callable[[Turn[S], A], None]:
            self.handlers[action] = Handler(rule, help, options)
            return rule

        return register

    def commands(self) -> dict[str, str]:
        helps = ((kind, self.handlers[kind].help) for kind in in_defined_order(self.handlers))
        return {kind.command(): help for kind, help in helps if help}

    def understood(self, action: A) -> A:
        """A typed action with its values spelt as the rules spell them, or a refusal."""
        command, handler = action.command(), self.handlers.get(type(action))
        if handler is None:
            instead = self.instead.get(type(action)) or series([*self.commands()][:3])
            raise Refusal(f"{self.title} has no {command}. Use {instead}.")
        spelt = {}
        for name, value in action.model_dump(exclude_defaults=True).items():
            if name not in handler.options:
                way = f"with {series(handler.options)}" if handler.options else "without it"
                raise Refusal(f"{command} has no {name} option in {self.title}. Use it {way}.")
            if isinstance(values := handler.options[name], Mapping):
                spelt[name] = pick(value, values, f"{name} in {self.title}")
        return action.but(**spelt)


def system_of(sheet: Sheet) -> System[Any]:
    return SYSTEMS[sheet.system]


def tell(turn: Turn[Sheet], action: Action) -> bool:
    """Run the character's own rule for this action, if its system has one."""
    if handler := system_of(turn.sheet).handlers.get(type(action)):
        handler.rule(turn, action)
    return handler is not None


def ask(question: str, action: Action, option: str, values: Values) -> Refusal:
    """For a bare command with no obvious meaning: a button for each value of an option."""
    buttons = (Button(label=label, action=action.but(**{option: v})) for v, label in values.items())
    return Refusal(question, buttons)
