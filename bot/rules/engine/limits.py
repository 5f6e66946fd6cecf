"""A limit lets a character do something only so often in a round, a combat or a night."""

from dataclasses import dataclass, replace

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import PromptKind, wait_for_round
from bot.rules.engine.situation import TimePasses
from bot.rules.sheets.character import Character, Mark
from bot.rules.sheets.sheet import Sheet

_NEW_TIME = PromptKind("time")


@dataclass(frozen=True)
class Limit:
    """A limit by round or by combat holds only inside a combat, unless it holds `anywhere`."""

    id: str
    span: Span
    what: str = ""  # It begins the sentence "… once a round."
    anywhere: bool = False
    about: str = ""

    def of(self, about: object) -> "Limit":
        """Return the same limit, counted separately for one card, one attacker or the like."""
        return replace(self, about=str(about))

    def mark_on(self, character: Character) -> Mark | None:
        for mark in character.marks:
            if self._is(mark):
                return mark if character.seat or mark.anywhere or mark.until > Span.COMBAT else None
        return None

    def times_on(self, character: Character) -> int:
        return mark.times if (mark := self.mark_on(character)) else 0

    def used(self, ctx: RuleContext[Sheet]) -> Mark | None:
        return self.mark_on(ctx.character)

    def times(self, ctx: RuleContext[Sheet]) -> int:
        return self.times_on(ctx.character)

    def use(self, ctx: RuleContext[Sheet], times: int = 1) -> None:
        seat = ctx.character.seat
        if self.span > Span.COMBAT or self.anywhere or seat:
            mark = Mark(
                limit=self.id,
                about=self.about,
                until=self.span,
                times=self.times(ctx) + times,
                action=ctx.now.number,
                at=ctx.now.at,
                anywhere=self.anywhere and not seat,
            )
            ctx.update_character(marks=(*self._other_marks(ctx), mark))

    def set(self, ctx: RuleContext[Sheet], times: int) -> None:
        self.renew(ctx)
        if times:
            self.use(ctx, times)

    def renew(self, ctx: RuleContext[Sheet]) -> None:
        ctx.update_character(marks=self._other_marks(ctx))

    def _other_marks(self, ctx: RuleContext[Sheet]) -> tuple[Mark, ...]:
        return tuple(mark for mark in ctx.character.marks if not self._is(mark))

    def use_once(self, ctx: RuleContext[Sheet]) -> None:
        """Use the limit, or refuse the action if it is already used."""
        if mark := self.used(ctx):
            if mark.until is Span.ROUND:
                raise wait_for_round(ctx, f"{self.what} once a round.")
            raise Refusal(self._already(mark), _restart(mark))
        self.use(ctx)

    def first_time(self, ctx: RuleContext[Sheet]) -> bool:
        """Use the limit and return True. If it is already used, say so and return False."""
        if mark := self.used(ctx):
            ctx.say(self._already(mark))
            _NEW_TIME.offer(ctx, *_restart(mark))
            return False
        self.use(ctx)
        return True

    def _is(self, mark: Mark) -> bool:
        return mark.limit == self.id and mark.about == self.about

    def _already(self, mark: Mark) -> str:
        when = f"#{mark.action}, {mark.at.day} {mark.at:%b %H:%M} UTC"
        how = " A GM moves time on with /gm time." if mark.until > Span.COMBAT else ""
        return f"{self.what} once a {mark.until.word}, and that was {when}.{how}"


def _restart(mark: Mark) -> list[Button]:
    if mark.until < Span.NIGHT:
        return []
    return [Button(label=f"New {mark.until.word}", action=TimePasses(span=mark.until), gm=True)]
