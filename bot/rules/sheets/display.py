"""A sheet is shown in these parts. How they look is up to the renderer."""

from collections.abc import Sequence
from typing import NamedTuple


class Gauge(NamedTuple):
    name: str
    current: int
    maximum: int


class Boxes(NamedTuple):
    """These are the boxes of a health track."""

    name: str
    size: int
    filled: tuple[int, ...]  # This counts each kind of damage, the lightest first.
    words: str

    @property
    def left(self) -> Gauge:
        """Count the empty boxes as points that are left."""
        return Gauge(self.name, max(0, self.size - sum(self.filled)), self.size)


class Row(NamedTuple):
    label: str
    dots: int | None = None
    note: str = ""


class Section(NamedTuple):
    title: str
    rows: Sequence[Row]
