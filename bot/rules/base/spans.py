"""Spans are the steps of story time, from the shortest to the longest."""

from enum import IntEnum


class Span(IntEnum):
    ROUND = 1
    COMBAT = 2
    SCENE = 3
    HOUR = 4
    NIGHT = 5
    SESSION = 6

    @property
    def word(self) -> str:
        return self.name.lower()
