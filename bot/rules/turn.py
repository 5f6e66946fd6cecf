"""A rule's view of one character while an action runs.

Rules read `turn.sheet` and say what follows. Nothing that they are given is mutated: each
change makes a new character in the scene's own cast, and a refusal discards the scene.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from bot.rules.action import Action
from bot.rules.character import Button, Character, Mark, Prompt
from bot.rules.dice import Die, Sum
from bot.rules.events import Event, Throw
from bot.rules.happenings import TimePasses
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.roller import Dice
from bot.rules.scale import Counted, Scale, Tone
from bot.rules.sheet import Sheet
from bot.rules.situation import Combat, Situation

S = TypeVar("S", bound=Sheet, covariant=True)
A = TypeVar("A", bound=Action)
V = TypeVar("V")
T = TypeVar("T")

MAX_PROMPTS = 40


@dataclass
class Scene:
    """What the characters in one action share."""

    cast: dict[int, Character]
    now: Situation
    dice: Dice
    events: list[Event] = field(default_factory=list)
    throws: Counter[str] = field(default_factory=Counter)
    aside: bool = False  # the current step was not asked for, so entered faces pass it by
    only_looked: bool = False


class Turn(Generic[S]):
    def __init__(self, scene: Scene, who: int, target: int | None = None) -> None:
        self.scene = scene
        self.now = scene.now
        self.who = who
        self._target = target

    @property
    def character(self) -> Character:
        return self.scene.cast[self.who]

    @property
    def sheet(self) -> S:
        return cast(S, self.character.sheet)

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def target(self) -> Turn[Sheet] | None:
        """The other character in this action. Its own `target` is this one."""
        return None if self._target is None else Turn(self.scene, self._target, self.who)

    @property
    def combat(self) -> Combat | None:
        return self.now.combat if self.character.fighting else None

    # Changing

    def become(self, **changes: Any) -> None:
        self.scene.cast[self.who] = self.character.but(**changes)

    def update(self, **changes: Any) -> None:
        self.become(sheet=self.sheet.but(**changes))

    def spend(self, pool: str, amount: int) -> None:
        have, label = getattr(self.sheet, pool), self.sheet.pools[pool]
        if amount > have:
            raise Refusal(f"That costs {amount} {label}, and {self.name} has {have}.")
        self.update(**{pool: have - amount})

    def regain(self, pool: str, amount: int, limit: int | None = None) -> int:
        """Add what fits under `limit`, or the pool's maximum, and return how much that was."""
        have: int = getattr(self.sheet, pool)
        limit = getattr(self.sheet, f"{pool}_max") if limit is None else limit
        gained = max(0, min(amount, limit - have))
        self.update(**{pool: have + gained})
        return gained

    def count_down(self, timer: str, ending: str) -> None:
        if left := getattr(self.sheet, timer):
            self.update(**{timer: left - 1})
            if left == 1:
                self.say(ending)

    # Telling. An NPC's ratings go only in `working`, which players are not shown.

    def say(self, text: str, working: str = "") -> None:
        self._tell(text, working)

    def announce(self, title: str, text: str, tone: Tone = Tone.PLAIN, working: str = "") -> None:
        """An outcome that took no dice."""
        self._tell(text, working, title=title, tone=tone)

    def _tell(self, text: str, working: str, veiled: str | None = None, **rest: Any) -> None:
        if working and self.character.npc:
            veiled = ""
        event = Event(who=self.who, text=text, working=working, veiled=veiled, **rest)
        self.scene.events.append(event)

    # Rolling

    def check(
        self,
        title: str,
        die: Die[V],
        judge: Callable[[V], T],
        scale: Scale[T],
        explain: Callable[[V], str] = lambda _: "",
        *,
        against: Turn[Sheet] | None = None,
        minor: bool = False,
    ) -> T:
        """Roll and report. Pass `against` when `explain` shows another character's numbers."""
        name = f"{self.who}:{title.split(' · ')[0]}"
        self.scene.throws[name] += 1
        key = f"{name}:{self.scene.throws[name]}"
        reading = self.scene.dice.check(key, die, judge, scale, aside=self.scene.aside)
        shown = die.show(reading.faces) if reading.faces else ""
        throw = Throw(
            key=key,
            faces=reading.faces,
            options=scale.options(),
            natural=scale.label(reading.natural) if reading.forced else None,
            minor=minor,
        )
        self._tell(
            scale.label(reading.outcome),
            f"{shown} {explain(reading.value)}".strip(),
            shown if against and against.character.npc else None,
            title=title,
            tone=scale.tone(reading.outcome),
            throw=throw,
        )
        return reading.outcome

    def amount(self, title: str, die: Sum, unit: str, *, minor: bool = True) -> int:
        scale = Counted(die.lowest, die.highest, unit)
        return self.check(title, die, lambda total: total, scale, minor=minor)

    # Limits

    def used(self, name: str) -> Mark | None:
        mark = next((mark for mark in self.character.marks if mark.name == name), None)
        return mark if mark and (mark.until > Span.COMBAT or self.combat) else None

    def times(self, name: str) -> int:
        return mark.times if (mark := self.used(name)) else 0

    def mark(self, name: str, until: Span, times: int = 1) -> None:
        """Note a use. Limits by round and by combat hold only inside a combat."""
        if until > Span.COMBAT or self.combat:
            times += self.times(name)
            mark = Mark(name=name, until=until, times=times, action=self.now.number, at=self.now.at)
            self.become(marks=(*(m for m in self.character.marks if m.name != name), mark))

    def once(self, name: str, until: Span, what: str) -> None:
        """Use something that is allowed once in a span, or refuse."""
        if mark := self.used(name):
            raise Refusal(_already(what, mark), _restart(mark))
        self.mark(name, until)

    def first_time(self, name: str, until: Span, what: str) -> bool:
        """Like `once`, for an action that goes on without it."""
        if mark := self.used(name):
            self.say(_already(what, mark))
            self.offer("time", *_restart(mark))
            return False
        self.mark(name, until)
        return True

    # Buttons

    def offer(
        self, key: str | None, *buttons: Button, owed: str = "", until: Span | None = Span.ROUND
    ) -> None:
        """Put up buttons in place of any under `key`. With no key they stand beside the rest."""
        if not buttons:
            return
        key = key or f"n{self.now.number}"
        prompt = Prompt(key=key, action=self.now.number, buttons=buttons, until=until, owed=owed)
        kept = [p for p in self.character.prompts if p.key != key]
        if len(kept) >= MAX_PROMPTS:
            if not (optional := [p for p in kept if not p.owed]):
                raise Refusal(f"{self.name} has {MAX_PROMPTS} choices open. Settle those first.")
            kept.remove(optional[0])
        self.become(prompts=(*kept, prompt))

    def withdraw(self, *keys: str) -> None:
        if any(prompt.key in keys for prompt in self.character.prompts):
            self.become(prompts=tuple(p for p in self.character.prompts if p.key not in keys))

    def offered(self, kind: type[A]) -> tuple[str, A] | None:
        """The oldest open button with this kind of action, so that a command can stand for it."""
        for prompt in self.character.prompts:
            for button in prompt.buttons:
                if isinstance(button.action, kind):
                    return prompt.key, button.action
        return None


def _already(what: str, mark: Mark) -> str:
    if mark.until is Span.ROUND:
        return f"{what} once a round. Try again after the next /round."
    when = f"#{mark.action}, {mark.at.day} {mark.at:%b %H:%M} UTC"
    how = " A GM moves time on with /gm time." if mark.until > Span.COMBAT else ""
    return f"{what} once a {mark.until.word}, and that was {when}.{how}"


def _restart(mark: Mark) -> list[Button]:
    if mark.until < Span.NIGHT:
        return []
    return [Button(label=f"New {mark.until.word}", action=TimePasses(span=mark.until), gm=True)]
