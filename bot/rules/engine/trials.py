"""To learn whether a button would work, the engine tries its rule, so the two always agree."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from bot.rules.base.action import Button, Consequence
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import qualified
from bot.rules.dice.roller import Check, Roll
from bot.rules.engine.context import Resolution, RuleContext
from bot.rules.sheets.character import Character, Prompt
from bot.rules.sheets.sheet import Sheet

V = TypeVar("V")
T = TypeVar("T")


class _Rolled(Exception):
    """A rule refuses before it rolls, so one that gets this far works."""


class _FirstRollEnds:
    def adjustments(self, key: str) -> Mapping[str, int]:
        return {}

    def roll(self, check: Check[V, T]) -> Roll[V, T]:
        raise _Rolled


class Trial(NamedTuple):
    refusal: Refusal | None
    cost: dict[str, int]  # These are the points it takes before any roll, by their label.
    takes: str = ""
    after: Character | None = None  # This is who tried it, as they stood at the first roll.


def try_out(resolution: Resolution, who: int, button: Button, key: str = "") -> Trial:
    """Try a button's rule without changing anything. `key` is its prompt's key."""
    if button.action.for_the_table or button.answers:
        return Trial(None, {})
    cast, now = dict(resolution.cast), resolution.now
    cast[who] = cast[who].without_prompts(key)
    if now.by_gm != (by_gm := button.gm or cast[who].npc):
        now = now.replace(by_gm=by_gm)
    trial = Resolution(resolution.rules, now, resolution.library, _FirstRollEnds(), cast)
    trial.answering = key or None
    ctx: RuleContext[Sheet] = RuleContext(
        trial, who, button.target if button.target in cast else None
    )
    before = ctx.sheet
    try:
        trial.rules.take(ctx, button.action)
    except _Rolled:
        pass
    except Refusal as refusal:
        return Trial(refusal, {})
    cost = {} if ctx.sheet is before else ctx.sheet.spent_since(before)
    return Trial(None, cost, trial.takes, ctx.character)


def refusal_of(resolution: Resolution, who: int, button: Button, key: str = "") -> Refusal | None:
    """Return the reason why a button would be refused. A question does not count as one."""
    refusal = try_out(resolution, who, button, key).refusal
    return None if isinstance(refusal, Question) else refusal


def close_dead_buttons(resolution: Resolution) -> None:
    """Hide each button that would now be refused, and show again each that would now work."""
    for who, character in resolution.cast.items():
        prompts = tuple(_checked(resolution, who, prompt) for prompt in character.prompts)
        if any(new is not old for new, old in zip(prompts, character.prompts, strict=True)):
            resolution.cast[who] = character.replace(prompts=prompts)


def _checked(resolution: Resolution, who: int, prompt: Prompt) -> Prompt:
    buttons = tuple(_as_it_stands(resolution, who, each, prompt.key) for each in prompt.buttons)
    same = all(new is old for new, old in zip(buttons, prompt.buttons, strict=True))
    return prompt if same else prompt.replace(buttons=buttons)


def _as_it_stands(resolution: Resolution, who: int, button: Button, key: str) -> Button:
    refusal, cost, takes, _ = try_out(resolution, who, button, key)
    closed = bool(refusal) and not isinstance(refusal, Question)
    price = ", ".join(filter(None, (_unsaid_price(button, cost), takes)))
    same = (closed, price) == (button.closed, button.price)
    return button if same else button.replace(closed=closed, price=price)


def _unsaid_price(button: Button, cost: Mapping[str, int]) -> str:
    if isinstance(button.action, Consequence):  # A wound takes points too, but is no price.
        return ""
    prices = (f"{points} {name}" for name, points in cost.items())
    return " and ".join(price for price in prices if price not in button.label)


def _priced(resolution: Resolution, who: int, button: Button) -> Button:
    price = _unsaid_price(button, try_out(resolution, who, button).cost)
    return button.replace(label=qualified(button.label, price))


def without_dead_ends(refusal: Refusal, resolution: Resolution, who: int) -> Refusal:
    """Drop the buttons that would be refused. If no answer is left, give the first one's reason."""
    reasons = [refusal_of(resolution, who, button) for button in refusal.buttons]
    if isinstance(refusal, Question) and reasons and all(reasons) and reasons[0]:
        return without_dead_ends(reasons[0], resolution, who)
    refusal.buttons = tuple(b for b, why in zip(refusal.buttons, reasons, strict=True) if not why)
    # A question's answers finish what was asked for. Any other button offers something new.
    if not isinstance(refusal, Question):
        refusal.buttons = tuple(_priced(resolution, who, button) for button in refusal.buttons)
    return refusal
