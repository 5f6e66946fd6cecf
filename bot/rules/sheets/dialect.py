"""Each game writes some things on a sheet in a way of its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.rules.sheets.reading import Reading


@dataclass(frozen=True)
class Dialect:
    """A dialect holds what one game's stat blocks write in a way of their own."""

    # This reads such figures from a line, and returns them with the rest of the line.
    figures_in: Callable[[str], tuple[dict[str, Any], str]] = lambda line: ({}, line)
    # This runs last, and works out what the block implies but does not say.
    complete: Callable[[Reading], None] = lambda _: None
    # This maps a field to other words for its values, in lower case, such as a Rank's title.
    words: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    # This says whether a line begins with one of the game's own headings, which ends any list.
    is_a_heading: Callable[[str], object] = lambda _: False
    # Each of these patterns, if a block has it, suggests that the block is for this game.
    signs: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()  # A power can cost these, though they are no pool on the sheet.
    counted: tuple[str, ...] = ()  # These fields can be written as one adjective for each point.
