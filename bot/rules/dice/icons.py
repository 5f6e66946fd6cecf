"""A pool's dice can be shown as small pictures, which say what each face counted for."""

from enum import StrEnum
from typing import NamedTuple

MOST_ICONS = 16  # More than this take over two lines on a phone.


class Worth(StrEnum):
    MISS = "miss"
    HIT = "hit"
    DOUBLE = "double"  # A specialty makes this 10 two successes.
    BANE = "bane"  # This is a 1 that cancels a success, or a Brutal Rage die.
    BOUGHT = "bought"  # Willpower paid for this success, so it has no face.


class Icon(NamedTuple):
    face: int
    worth: Worth
    rage: bool = False
