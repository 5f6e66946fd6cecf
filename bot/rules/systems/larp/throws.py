"""The LARP settles its tests by rock-paper-scissors."""

from collections.abc import Mapping, Sequence

from bot.rules.dice.dice import ROCK_PAPER_SCISSORS, Draw, Face, Shape
from bot.rules.dice.outcomes import Named, either
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.sheet import Sheet

HAND = Shape("hand", 3, ("rock", "paper", "scissors"), cosmetic=True)


class RockPaperScissors:
    """Drawing the result and one hand is the same as drawing both hands."""

    def throw(self, draw: Draw) -> str:
        result = draw(ROCK_PAPER_SCISSORS)
        if not result.entered:
            draw(HAND)
        return ROCK_PAPER_SCISSORS.words[result.value - 1]

    def show(self, faces: Sequence[Face]) -> str:
        result = ROCK_PAPER_SCISSORS.words[faces[0].value - 1]
        if len(faces) == 1:
            return f"Throw: {result}"
        own = faces[1].value - 1
        other = (own + faces[0].value - 2) % 3  # Each hand beats the one listed before it.
        return f"{HAND.words[own].title()} against {HAND.words[other]}: {result}"

    def weights(self) -> Mapping[str, int]:
        return dict.fromkeys(ROCK_PAPER_SCISSORS.words, 1)


def challenge(
    ctx: RuleContext[Sheet],
    id: str,
    title: str,
    outcomes: Named[bool],
    traits: int,
    difficulty: int,
    sides: str,
) -> bool:
    """A tie goes to the character if current traits reach the difficulty."""
    return ctx.roll(
        id,
        title,
        RockPaperScissors(),
        lambda throw: throw == "win" or (throw == "tie" and traits >= difficulty),
        outcomes,
        lambda _: f"· {sides}",
    ).outcome


def simple_test(ctx: RuleContext[Sheet]) -> bool:
    return ctx.roll(
        "simple_test",
        "Simple Test",
        RockPaperScissors(),
        lambda throw: throw != "lose",
        either("Passed", "Failed"),
        minor=True,
    ).outcome
