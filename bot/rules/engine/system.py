"""A system declares its rules here. Slash commands, help and odds are made from them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from bot.rules.base.action import Action, Button, Deed, Offensive
from bot.rules.base.errors import Question, Refusal, from_options
from bot.rules.base.fields import Typed, Values, typed_fields
from bot.rules.base.model import by_unique_name
from bot.rules.base.text import series
from bot.rules.engine.content import Content
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.forecast import Forecast, Suggester
from bot.rules.engine.situation import Phase
from bot.rules.sheets.character import Character, Prompt
from bot.rules.sheets.creation import Creation
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.effects import Timer
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.orders import ASK, TAKE_IT, Order
from bot.rules.sheets.prices import Prices
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.resources import Figure
from bot.rules.sheets.sheet import Sheet

S = TypeVar("S", bound=Sheet)
A = TypeVar("A", bound=Action)


@dataclass(frozen=True)
class Rule(Generic[S, A]):
    """A rule says what a system does with an action from a button or from the table."""

    action: type[A]
    run: Callable[[RuleContext[S], A], None]


@dataclass(frozen=True)
class Command(Rule[S, A]):
    """A command is a rule whose action a player types."""

    help: str = ""  # This is its line in /help. Without one it is not listed.
    suggest: Mapping[str, Suggester] = field(default_factory=dict)
    # These replace the descriptions of options. An empty one leaves its option out.
    reworded: Mapping[str, str] = field(default_factory=dict)


class ForExtras(NamedTuple):
    """This says how a game reads the figures that a GM types for an extra."""

    attack: str = ""  # This is the game's word for that figure, if it reads one.
    damage: Sequence[str] = ("5",)  # These are examples.
    also_reads: Sequence[str] = ()  # An extra's other options are offered only for these games.


class Move(NamedTuple):
    """The Act panel offers a move if its action would work, and shows what it would cost."""

    label: str
    action: Action
    about: str = ""
    aimed: bool = False  # It takes a target.


@dataclass(kw_only=True)
class System(Generic[S]):
    sheet: type[S]
    title: str
    short_title: str = ""  # This marks its options among other games'. The default is its title.
    also_called: Sequence[str] = ()  # A stat block may name its game in these ways.

    # These fields say how the system plays.
    commands: Sequence[Command[S, Any]] = ()  # /help lists them in this order.
    rules: Sequence[Rule[S, Any]] = ()
    settle: Callable[[RuleContext[S]], None] = lambda _: None  # It runs after every action.
    states: Mapping[str, State[S]] = field(default_factory=dict)  # Timers need not be listed.
    house_rules: Sequence[HouseRule] = ()
    content: Sequence[Content[Any]] = ()
    # If a /roll names the sheet's traits, this gives the action that it means.
    read_roll: Callable[[S, str], Action | None] = lambda *_: None

    # These are for fights.
    moves: Callable[[RuleContext[S]], Iterable[Move]] | None = None  # The usual attack is first.
    figures: Sequence[Figure] = ()  # Its attacks ask any fighter for these.
    for_extras: ForExtras = field(default_factory=ForExtras)
    orders: Sequence[Order] = ()  # Every system also has ASK and TAKE_IT.
    npc_defence: Order = TAKE_IT
    last_resort: Button | None = None  # Someone who is down may still try this.
    way_up: Callable[[S], str] = lambda _: "/heal"

    prices: Prices[Any] = field(default_factory=Prices)  # `/xp spend` charges these.

    # These are for making new sheets.
    asks: Sequence[str] = ()  # These are the required options of `/sheet new`.
    may_ask: Sequence[str] = ()
    first_roll: Action | None = None
    creation: Creation | None = None
    dialect: Dialect = field(default_factory=Dialect)
    # This reads another program's JSON, or gives None if it is not a kind that the system knows.
    read_foreign: Callable[[Mapping[str, Any]], Reading | None] = lambda _: None
    foreign_file: str = ""  # This says what `read_foreign` takes.

    # These are for /help and /odds.
    topics: Mapping[str, str] = field(default_factory=dict)  # `{name}` is a house rule's value.
    instead: Mapping[str, str] = field(default_factory=dict)  # What to use for a command it lacks.
    example_call: str = ""  # A GM might give this to `/gm call`.
    example_sheet: str = ""  # The form for pasting a sheet shows this, in at most 100 characters.
    under_moon: Callable[[S, Phase], str] | None = None  # A game without it has no `/moon`.
    forecasts: Sequence[Forecast[Any]] = ()  # The first is the default.

    # Someone with no sheet gets these by giving an option that only this system has.
    sheetless_commands: Sequence[Command[Any, Any]] = ()
    sheetless_forecasts: Sequence[Forecast[Any]] = ()

    def __post_init__(self) -> None:
        self.id = self.sheet.system
        self.short_title = self.short_title or self.title
        self.names = (self.id, self.title, self.short_title, *self.also_called)
        every = (*self.commands, *self.rules)
        self.rule_for = by_unique_name(((r.action.do, r) for r in every), f"rules of {self.id}")
        self.command_named = by_unique_name(
            ((c.action.command, c) for c in self.commands), f"commands of {self.id}"
        )
        self.forecast_named = by_unique_name(
            ((f.id, f) for f in self.forecasts), f"forecasts of {self.id}"
        )
        self.order_named = {order.id: order for order in (ASK, TAKE_IT, *self.orders)}
        timed = ((t.id, _timer_state(t)) for t in self.sheet.timers if t.label)
        self.every_state = by_unique_name((*self.states.items(), *timed), f"states of {self.id}")

    def moves_of(self, ctx: RuleContext[S]) -> Iterable[Move]:
        """If the system lists no moves, offer each command that needs no option."""
        if self.moves:
            return self.moves(ctx)
        optionless = (
            c
            for c in self.commands
            if Deed.DEFEND not in c.action.deeds
            and not any(f.is_required() for f in c.action.model_fields.values())
        )
        return (
            Move(c.action.command.title(), c.action(), c.help, issubclass(c.action, Offensive))
            for c in optionless
        )

    def help_lines(self) -> dict[str, str]:
        return {f"/{c.action.command}": c.help for c in self.commands if c.help}

    def read_command(self, command: str, options: Typed) -> Action:
        """Turn a typed command into this system's action, or refuse it."""
        if command not in self.command_named:
            instead = self.instead.get(command) or series([*self.help_lines()][:3] or ["/help"])
            raise Refusal(f"{self.title} has no /{command}. Use {instead}.")
        action: type[Action] = self.command_named[command].action
        known = typed_fields(action)
        for name in options:
            if name not in known:
                way = f"with {series(known)}" if known else "without it"
                raise Refusal(f"/{command} has no {name} option in {self.title}. Use it {way}.")
        return from_options(action, options, self.title).as_meant()


def _timer_state(timer: Timer) -> State[Any]:
    return State(
        timer.label,
        lambda sheet: sheet.under(timer),
        lambda ctx, rounds: ctx.start(timer, rounds or 1),
        lambda ctx: ctx.stop(timer),
    )


def field_state(label: str, name: str, on: object = True, off: object = False) -> State[Any]:
    """Make a state that a GM imposes or ends by setting one field of the sheet."""
    return State(
        label,
        lambda sheet: getattr(sheet, name) != off,
        lambda ctx, _: ctx.update(**{name: on}),
        lambda ctx: ctx.update(**{name: off}),
    )


def ask_which(question: str, action: Action, option: str, values: Values) -> Refusal:
    """Ask for an option that was left out, with a button for each of its values."""
    buttons = (Button(label=v, action=action.replace(**{option: k})) for k, v in values.items())
    return Question(question, buttons)


def ask_if_meant(question: str, label: str, action: Action) -> Refusal:
    """Ask about something that looks like a slip. The button does `action` if it was meant."""
    return Question(question, [Button(label=label, action=action, answers="")])


def button_meant(
    character: Character, typed: Action, answers: str | None = None
) -> tuple[Prompt, Button] | None:
    """Find the open button that a typed command presses, if there is one.

    If it could be more than one, this asks, and `answers` is then the key of the prompt chosen.
    """
    waiting = [
        (prompt, button)
        for prompt in character.prompts
        for button in prompt.buttons
        if answers in (None, prompt.key) and button.action.answered_by(typed) is not False
    ]
    if answers and not waiting:
        raise Refusal("That has been settled already. /sheet show has what is still open.")
    if answers or not waiting or (len(waiting) == 1 and waiting[0][1].action.answered_by(typed)):
        return next(iter(waiting), None)
    labels = {p.key: f"{p.about or 'The one from'} #{p.action}" for p, _ in waiting}
    labels[""] = "Something else"
    buttons = (Button(label=label, action=typed, answers=key) for key, label in labels.items())
    raise Question(f"Which is that /{typed.command} for?", buttons)
