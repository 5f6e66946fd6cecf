"""A character's pools and state on one line."""

from bot.rules.character import Character
from bot.rules.sheet import Gauge
from bot.rules.words import figures, signed
from bot.ui.markup import text

MOST_DOTS = 10


def status(character: Character, *, reveal: bool, dots: bool, was: Character | None = None) -> str:
    """`reveal` shows an NPC's numbers. `was` adds what each pool gained or lost."""
    sheet = character.sheet
    states = [*sheet.states(), *(["down"] if character.seat and character.seat.down else [])]
    if character.npc and not reveal:
        return text(" · ".join(states))
    before = {gauge.name: gauge.current for gauge in was.sheet.gauges()} if was else {}
    gauges = [_gauge(gauge, before.get(gauge.name), dots=dots) for gauge in sheet.gauges()]
    return text(" · ".join([*gauges, *states, *sheet.in_force()]))


def _gauge(gauge: Gauge, before: int | None, *, dots: bool) -> str:
    name, current, maximum = gauge
    words = [name]
    if dots and 0 <= current <= MOST_DOTS and 0 < maximum <= MOST_DOTS:
        words.append("●" * current + "○" * (maximum - current))
    words.append(f"{figures(current)}/{maximum}")
    if before not in (None, current):
        words.append(f"({signed(current - (before or 0))})")
    return " ".join(words)
