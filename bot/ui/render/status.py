"""A character's status is their resources, wounds and states, in dots or in words."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.rules.base.text import clip, numeral, signed
from bot.rules.sheets.display import Boxes, Gauge, Row, Section
from bot.table.history.seen_actions import SeenAction
from bot.table.history.seen_characters import SeenCharacter
from bot.ui.render.markup import bold, escape

MOST_DOTS, MOST_BOXES, BAR_LENGTH = 10, 15, 7
_BRIEF_ROW = 80
_BOXES = "◩▣■"  # The worst kind of wound has the fullest box.


def status(character: SeenCharacter, *, dots: bool, was: SeenCharacter | None = None) -> str:
    """Put a character on one line. With `was`, add what each resource gained or lost."""
    before = {gauge.name: gauge.current for gauge in was.gauges} if was else {}
    gauges = [gauge_line(gauge, before.get(gauge.name), dots=dots) for gauge in character.gauges]
    wounds = [each.words for each in character.boxes if each.words]
    return escape(" · ".join([*gauges, *character.states, *wounds, *character.in_force]))


def gauge_line(gauge: Gauge, before: int | None, *, dots: bool) -> str:
    name, current, maximum = gauge
    words = [name]
    if dots and 0 <= current <= MOST_DOTS and 0 < maximum <= MOST_DOTS:
        words.append("●" * current + "○" * (maximum - current))
    words.append(f"{numeral(current)}/{maximum}")
    if before is not None and before != current:
        words.append(f"({signed(current - before)})")
    return " ".join(words)


def what_changed(
    was: SeenCharacter, now: SeenCharacter, *, plain: bool, said: Collection[str] = ()
) -> list[str]:
    """List what changed, but leave out a new state that has just been `said`."""
    before = {gauge.name: gauge.current for gauge in was.gauges}
    moved = [gauge for gauge in now.gauges if gauge not in was.gauges]
    parts = [gauge_line(gauge, before.get(gauge.name), dots=not plain) for gauge in moved]
    hurt = {each.name: each.filled for each in was.boxes}
    parts += [track_line(b, plain=plain) for b in now.boxes if b.filled != hurt.get(b.name)]
    return [*map(escape, [*parts, *states_changed(was, now, said)])]


def states_changed(was: SeenCharacter, now: SeenCharacter, said: Collection[str] = ()) -> list[str]:
    """Give one phrase for the states that began or, if none did, for those that ended."""
    states = [state for state in now.states if state not in was.states]
    gone = [state for state in was.states if state not in now.states]
    if gone and not states:
        states = [f"No longer: {', '.join(gone)}"]
    known = {each.casefold() for each in said}
    states = [s for s in states if s.partition(" (")[0].casefold().removeprefix("in ") not in known]
    rest = [*states, *(now.in_force if now.in_force != was.in_force else ())]
    return [" · ".join([rest[0][0].upper() + rest[0][1:], *rest[1:]])] if rest else []


def net_changes(
    actions: Sequence[SeenAction],
) -> dict[int, tuple[SeenCharacter | None, SeenCharacter | None]]:
    """Give each character as these actions found them, and as they left them."""
    first: dict[int, SeenCharacter | None] = {}
    last: dict[int, SeenCharacter | None] = {}
    for action in actions:
        for id, change in action.changes.items():
            start, left = first.setdefault(id, change.was), last.get(id)
            if start and left and change.was:
                first[id] = with_changes_between(start, left, change.was)
            last[id] = change.now
    return {id: (first[id], now) for id, now in last.items()}


def with_changes_between(
    start: SeenCharacter, left: SeenCharacter, found: SeenCharacter
) -> SeenCharacter:
    """Add to `start` what other actions did after one press `left` it and the next `found` it.

    A message compares its end with that start, and so counts only its own changes.
    """
    earlier = {gauge.name: gauge.current for gauge in left.gauges}
    begun = {gauge.name: gauge.current for gauge in start.gauges}
    gauges = [
        gauge._replace(
            current=gauge.current + begun.get(gauge.name, 0) - earlier.get(gauge.name, 0)
        )
        for gauge in found.gauges
    ]
    kept = [state for state in start.states if state in found.states or state not in left.states]
    return replace(
        start,
        gauges=gauges,
        boxes=found.boxes if start.boxes == left.boxes else start.boxes,
        states=[*kept, *(state for state in found.states if state not in left.states)],
        in_force=found.in_force if start.in_force == left.in_force else start.in_force,
    )


def health_bar(health: Gauge) -> str:
    """Every bar is as long as every other. Only the unhurt fill it, and only the down empty it."""
    filled = math.ceil(BAR_LENGTH * health.current / health.maximum)
    filled = min(filled, BAR_LENGTH - (health.current < health.maximum))
    return "▰" * filled + "▱" * (BAR_LENGTH - filled)


def track_line(boxes: Boxes, *, plain: bool) -> str:
    name, size, filled, words = boxes
    left = boxes.left.current
    marks = (*_BOXES[: len(filled) - 1], _BOXES[-1])
    drawn = "".join(mark * n for mark, n in reversed([*zip(marks, filled, strict=True)]))
    track = f"{left}/{size}" if plain or size > MOST_BOXES else drawn[:size] + "□" * left
    return f"{name} {track}" + (f" ({words})" if words else "")


def summary_lines(character: SeenCharacter, *, plain: bool) -> list[str]:
    """Give each pool and track a line of its own, so that none wraps on a phone."""
    lines = [gauge_line(gauge, None, dots=not plain) for gauge in character.gauges]
    lines += [track_line(boxes, plain=plain) for boxes in character.boxes]
    rest = " · ".join([*character.states, *character.in_force])
    return [escape(line) for line in (*lines, rest) if line]


def section_lines(section: Section, *, brief: bool = False) -> list[str]:
    """Run a section's short rows together, so that a phone shows more of a sheet at once.

    `brief` leaves out the figures of powers and gear, and cuts long text short.
    """

    def worded(row: Row) -> str:
        label = row.label if row.dots is None else f"{row.label} {row.dots}"
        noted = row.note and not (brief and row.dots is None)
        text = f"{label} ({row.note})" if noted else label
        return clip(text, _BRIEF_ROW) if brief else text

    rows = [*map(worded, section.rows)]
    if not section.title:
        return [*map(escape, rows)]
    if rows[1:] and not brief and any(row.note and row.dots is None for row in section.rows):
        return [bold(section.title), *map(escape, rows)]
    return [f"{bold(section.title)}: {escape(' · '.join(rows))}"]
