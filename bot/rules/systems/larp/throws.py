"""Rock-paper-scissors, and the tests that are made with it."""

from collections.abc import Mapping, Sequence

from bot.rules.dice import THROW, Draw, Face, Shape
from bot.rules.scale import Named, either
from bot.rules.sheet import Sheet
from bot.rules.turn import Turn

HAND = Shape("hand", 3, ("rock", "paper", "scissors"), cosmetic=True)


class Throw:
    """Drawing the result and one hand is the same as drawing both hands."""

    def throw(self, draw: Draw) -> str:
        result = draw(THROW)
        if not result.entered:
            draw(HAND)
        return THROW.words[result.value - 1]

    def show(self, faces: Sequence[Face]) -> str:
        result = THROW.words[faces[0].value - 1]
        if len(faces) == 1:
            return f"Throw: {result}"
        own = faces[1].value - 1
        other = (own + faces[0].value - 2) % 3  # each hand beats the one listed before it
        return f"{HAND.words[own].title()} against {HAND.words[other]}: {result}"

    def weights(self) -> Mapping[str, int]:
        return dict.fromkeys(THROW.words, 1)


def challenge(
    turn: Turn[Sheet], title: str, scale: Named[bool], traits: int, difficulty: int, sides: str
) -> bool:
    """A tie goes to the character if current traits reach the difficulty."""
    return turn.check(
        title,
        Throw(),
        lambda throw: throw == "win" or (throw == "tie" and traits >= difficulty),
        scale,
        lambda _: f"· {sides}",
    )


def simple_test(turn: Turn[Sheet]) -> bool:
    return turn.check(
        "Simple Test",
        Throw(),
        lambda throw: throw != "lose",
        either("Passed", "Failed"),
        minor=True,
    )
