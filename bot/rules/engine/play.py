"""The referee takes characters, steps and dice, and gives back new characters and events."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.rules.base.action import Action, AnyAction, Button, Consequence, Offensive
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.dice.roller import Dice, Roller
from bot.rules.engine.content import Library
from bot.rules.engine.context import Resolution, RuleContext, Rules
from bot.rules.engine.events import NOBODY
from bot.rules.engine.following import next_by_itself
from bot.rules.engine.prompts import FIRST_ROLL
from bot.rules.engine.situation import Situation, TimePasses
from bot.rules.engine.trials import close_dead_buttons, without_dead_ends
from bot.rules.sheets.character import Character, Prompt
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet


class NoSheet(Sheet):
    """A roll that reads no sheet is made on this one."""

    system: ClassVar = "none"


NO_ONE = Character(id=NOBODY, name="", owner=0, sheet=NoSheet())


class Step(Frozen):
    who: int = NOBODY
    action: AnyAction
    target: int | None = None
    answers: str | None = None  # The key of the prompt whose button this is.
    incidental: bool = False  # It comes with what was asked for, as joining does with attacking.

    @property
    def characters(self) -> set[int]:
        return {self.who, self.target or NOBODY, *self.action.others} - {NOBODY}

    @classmethod
    def pressing(
        cls, who: int, prompt: Prompt, button: Button, typed: Action | None = None
    ) -> "Step":
        """A command that presses a button adds its own options to the button's."""
        options = typed.model_dump(exclude_defaults=True) if typed else {}
        action = button.action.replace(**options)
        return cls(who=who, action=action, target=button.target, answers=prompt.key)


@dataclass(frozen=True)
class Referee:
    """A referee applies the rules in one situation."""

    rules: Rules
    now: Situation
    library: Library = field(default_factory=Library)

    def play(self, cast: Mapping[int, Character], steps: Iterable[Step], dice: Dice) -> Resolution:
        resolution = self.work_out(cast, steps, dice)
        close_dead_buttons(resolution)
        return resolution

    def work_out(
        self, cast: Mapping[int, Character], steps: Iterable[Step], dice: Dice
    ) -> Resolution:
        """Play without tidying the buttons, which is enough for a result that will not be kept."""
        present = {id: self.caught_up(character) for id, character in cast.items()}
        resolution = self._begin(present | {NOBODY: NO_ONE}, dice)
        attacks = 0
        for step in steps:
            resolution.incidental, before = step.incidental, dict(resolution.cast)
            # A challenge is aimed but is not `Offensive`, and it too needs a heading of its own.
            attacks += bool(step.target) or isinstance(step.action, Offensive)
            resolution.part = max(0, attacks - 1)
            try:
                resolution.before_first_roll = None
                self._take(resolution, step)
                if not (step.incidental or isinstance(step.action, Consequence)):
                    paid = (resolution.before_first_roll or resolution.cast)[step.who]
                    resolution.price = paid.sheet.spent_since(before[step.who].sheet)
                # A button can outlive some of those whom it names, such as a combat's extras.
                self._follow_on(resolution, step.characters & before.keys(), before)
            except Refusal as refusal:
                resolution.cast = before
                raise without_dead_ends(refusal, resolution, step.who) from None
        del resolution.cast[NOBODY]
        return resolution

    def _follow_on(
        self, resolution: Resolution, involved: Collection[int], before: Mapping[int, Character]
    ) -> None:
        considered = {(who, p.action, p.key) for who in involved for p in before[who].prompts}
        while waiting := [
            (who, prompt)
            for who in sorted(involved)
            for prompt in resolution.cast[who].prompts
            if (who, prompt.action, prompt.key) not in considered
        ]:
            who, prompt = waiting[0]
            if button := next_by_itself(resolution, who, prompt):
                target = button.target if button.target in resolution.cast else None
                resolution.by_itself = True
                self._take(
                    resolution,
                    Step(who=who, action=button.action, target=target, answers=prompt.key),
                )
                resolution.by_itself = False
            else:
                considered.add((who, prompt.action, prompt.key))

    def caught_up(self, character: Character) -> Character:
        """Return the character after any night, session or change of library since it last acted.

        Catching up on use lets a new night cost the same however many characters there are.
        """
        clock, powers = self.now.clock, self.library.powers
        if character.library_stamp < powers.stamp:
            sheet = character.sheet
            if isinstance(sheet, FullSheet) and sheet.powers:
                sheet = sheet.following(powers.of_game(sheet.system))
            character = character.replace(sheet=sheet, library_stamp=powers.stamp)
        if character.id in self.now.elsewhere or character.table not in (None, self.now.table):
            return character
        if clock.night <= character.as_of:
            if (character.day, character.sessions) == (clock.day, clock.sessions):
                return character
            return character.replace(day=clock.day, sessions=clock.sessions)
        span = Span.SESSION if clock.session > character.as_of else Span.NIGHT
        days, sessions = clock.day - character.day, clock.sessions - character.sessions
        days = max(1, days) if clock.day else 0  # Nights from before format 3 were not counted.
        passes = TimePasses(span=span, days=days, sessions=max(1, sessions))
        present = character.replace(as_of=clock.night, day=clock.day, sessions=clock.sessions)
        resolution = self._begin({character.id: present}, NO_DICE)
        self._take(resolution, Step(who=character.id, action=passes))
        close_dead_buttons(resolution)
        return resolution.cast[character.id]

    def context_for(self, character: Character, dice: Dice | None = None) -> RuleContext[Sheet]:
        """Make a context for asking what could be done. Whatever is done to it is thrown away."""
        resolution = self._begin({character.id: self.caught_up(character)}, dice or NO_DICE)
        return RuleContext(resolution, character.id)

    def _begin(self, cast: dict[int, Character], dice: Dice) -> Resolution:
        return Resolution(self.rules, self.now, self.library, dice, cast)

    def _take(self, resolution: Resolution, step: Step) -> None:
        ctx: RuleContext[Sheet] = RuleContext(resolution, step.who, step.target)
        resolution.cast[step.who] = ctx.character.without_prompts(FIRST_ROLL.id, step.answers)
        resolution.answering = step.answers
        self.rules.take(ctx, step.action)


def _no_face(sides: int) -> int:
    raise AssertionError("no dice are rolled in passing time or in looking at a character")


NO_DICE = Roller(_no_face)
