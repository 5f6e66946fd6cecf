"""The chance of a typed roll comes from trying every way that its dice can fall."""

from fractions import Fraction

from bot.rules.base.errors import Refusal
from bot.rules.dice.dice import Face, Shape
from bot.rules.dice.expression import Expression

MOST_DRAWS = 10_000


def chance_of_success(expression: Expression) -> Fraction:
    """Give the chance that it meets its target, or counts at least one success."""
    waiting: list[tuple[int, ...]] = [()]
    chance, draws, ways, at = Fraction(), 0, 1, 0
    faces: tuple[int, ...] = ()

    def draw(shape: Shape) -> Face:
        nonlocal faces, draws, ways, at
        draws += 1
        if draws + len(waiting) + shape.sides > MOST_DRAWS:
            raise Refusal("That roll's dice can fall in too many ways to work out its odds.")
        if at == len(faces):
            waiting.extend((*faces, face) for face in range(2, shape.sides + 1))
            faces += (1,)
        ways, at = ways * shape.sides, at + 1
        return Face(shape.name, faces[at - 1])

    while waiting:
        faces, ways, at = waiting.pop(), 1, 0
        if expression.throw(draw) > 0:
            chance += Fraction(1, ways)
    return chance
