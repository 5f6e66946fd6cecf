"""A prompt is a set of buttons that a rule offers to a character."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.engine.context import RuleContext
from bot.rules.engine.situation import Round
from bot.rules.sheets.character import Prompt
from bot.rules.sheets.sheet import Sheet

MAX_PROMPTS = 40


@dataclass(frozen=True)
class PromptKind:
    """A new prompt replaces the character's last one of that kind, unless the kind `stacks`."""

    id: str
    until: Span | None = Span.ROUND  # The step of story time that takes its buttons down.
    owed: str = ""  # If play waits for the answer, this is what the board calls it.
    stacks: bool = False

    def offer(
        self, ctx: RuleContext[Sheet], *buttons: Button, about: str = "", **changes: Any
    ) -> None:
        """`changes` gives this one prompt another `until` or `owed` than its kind has."""
        if not buttons:
            return
        prompts, number = ctx.character.prompts, ctx.now.number
        taken = [prompt.nth for prompt in prompts if prompt.action == number]
        nth = next(n for n in count() if n not in taken) if self.stacks else None
        fields: dict[str, Any] = {"until": self.until, "owed": self.owed} | changes
        new = Prompt(kind=self.id, action=number, nth=nth, buttons=buttons, about=about, **fields)
        kept = [prompt for prompt in prompts if prompt.key != new.key]
        if len(kept) >= MAX_PROMPTS:
            if not (optional := [prompt for prompt in kept if not prompt.owed]):
                raise Refusal(f"{ctx.name} has {MAX_PROMPTS} choices open. Settle those first.")
            kept.remove(optional[0])
        ctx.update_character(prompts=(*kept, new))

    def open_for(self, ctx: RuleContext[Sheet]) -> Prompt | None:
        return next((prompt for prompt in ctx.character.prompts if prompt.kind == self.id), None)

    def close(self, ctx: RuleContext[Sheet]) -> bool:
        """Take the prompt down, and say whether it was open. Its own button finds it open too."""
        was_open = bool(self.open_for(ctx)) or ctx.resolution.answering == self.id
        withdraw(ctx, self)
        return was_open


def withdraw(ctx: RuleContext[Sheet], *which: PromptKind | Prompt) -> None:
    """Take down these prompts, or the character's prompts of these kinds."""
    keys = (each.id if isinstance(each, PromptKind) else each.key for each in which)
    ctx.resolution.cast[ctx.who] = ctx.character.without_prompts(*keys)


FIRST_ROLL = PromptKind("first")
NEXT_ROUND = Button(label="Next round", action=Round())


def wait_for_round(ctx: RuleContext[Sheet], why: str) -> Refusal:
    """Outside a combat a player can pass a round themselves, so the refusal has a button."""
    if ctx.character.seat:
        return Refusal(f"{why} Wait for the combat's next round.")
    return Refusal(f"{why} Let a round pass first.", [NEXT_ROUND])
