"""Running actions: (characters, steps, situation, dice) give new characters and events."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.rules import sheetless, universal
from bot.rules.action import Action, AnyAction
from bot.rules.character import FIRST_ROLL, Character
from bot.rules.events import NOBODY, Event
from bot.rules.happenings import TimePasses
from bot.rules.model import Frozen, Span
from bot.rules.roller import Dice, Roller
from bot.rules.sheet import Sheet
from bot.rules.situation import Situation
from bot.rules.system import system_of, tell
from bot.rules.turn import Scene, Turn

_NOBODY = Character(id=NOBODY, name="", owner=0, sheet=Sheet(system=""))


class Step(Frozen):
    who: int
    action: AnyAction
    target: int | None = None
    answers: str | None = None  # the key of the prompt whose button this is
    aside: bool = False  # comes with the action that was asked for, as joining does with attacking

    @property
    def characters(self) -> set[int]:
        return {self.who, self.target or NOBODY} - {NOBODY}


class Result(NamedTuple):
    cast: dict[int, Character]
    events: list[Event]
    only_looked: bool


def typed_step(character: Character, action: Action, target: int | None = None) -> Step:
    """The step for a command. One that an open button specialises, such as /dodge, presses it."""
    for prompt in character.prompts:
        for button in prompt.buttons:
            if type(action) in type(button.action).__bases__:
                options = system_of(character.sheet).understood(action)
                pressed = button.action.but(**options.model_dump(exclude_defaults=True))
                return Step(
                    who=character.id, action=pressed, target=button.target, answers=prompt.key
                )
    return Step(who=character.id, action=action, target=target)


def play(
    cast: Mapping[int, Character], steps: Iterable[Step], now: Situation, dice: Dice
) -> Result:
    scene = Scene({id: caught_up(c, now) for id, c in cast.items()} | {NOBODY: _NOBODY}, now, dice)
    for step in steps:
        scene.aside = step.aside
        _take(Turn(scene, step.who, step.target), step)
    del scene.cast[NOBODY]
    return Result(scene.cast, scene.events, scene.only_looked)


def _take(turn: Turn[Sheet], step: Step) -> None:
    action = step.action
    if step.who == NOBODY:
        sheetless.RULES[type(action)](turn, action)
        return
    turn.withdraw(FIRST_ROLL, step.answers or "")
    if rule := universal.RULES.get(type(action)):
        rule(turn, action)
    else:
        tell(turn, action if step.answers else system_of(turn.sheet).understood(action))
    for affected in filter(None, (turn, turn.target)):
        system_of(affected.sheet).settle(affected)


def caught_up(character: Character, now: Situation) -> Character:
    """The character after any night or session that has begun since it last acted.

    Catching up on use is what lets a new night cost the same however many characters there are.
    """
    if now.clock.night <= character.as_of:
        return character
    span = Span.SESSION if now.clock.session > character.as_of else Span.NIGHT
    scene = Scene({character.id: character.but(as_of=now.clock.night)}, now, Roller(_no_dice))
    _take(Turn(scene, character.id), Step(who=character.id, action=TimePasses(span=span)))
    return scene.cast[character.id]


def glance(character: Character, now: Situation) -> Turn[Sheet]:
    """A turn for asking what could be done. Whatever is done to it is thrown away."""
    scene = Scene({character.id: caught_up(character, now)}, now, Roller(_no_dice))
    return Turn(scene, character.id)


def _no_dice(sides: int) -> int:
    raise AssertionError("no dice are rolled in passing time or in a glance")
