"""When nights pass, each character who has any news gets one line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.base.spans import Span
from bot.rules.base.text import count, numeral
from bot.rules.engine.events import EventKind
from bot.rules.sheets.display import Gauge
from bot.table.commands.time import kind_of_passage
from bot.table.history.entry import Category
from bot.table.history.seen_actions import SeenAction, SeenEvent
from bot.table.history.seen_characters import SeenCharacter
from bot.ui.render.markup import bold, dotted, escape
from bot.ui.render.status import states_changed

_KINDS = [kind_of_passage(span) for span in (Span.NIGHT, Span.SESSION)]


class News(NamedTuple):
    name: str
    events: Sequence[SeenEvent]
    figures: Sequence[tuple[Gauge, Gauge]]  # Each that moved is given as it was and as it is.
    states: Sequence[str]

    def in_full(self) -> str:
        return dotted(*self._moves(), *self.states, " ".join(each.text for each in self.events))

    def usual(self) -> str:
        """The figures show what was healed, so that is not said again."""
        notes = (each.text for each in self.events if each.kind is not EventKind.HEALING)
        return dotted(*self._moves(), *self.states, " ".join(notes)) or self.in_full()

    def brief(self) -> str:
        now = (f"{now.name} {numeral(now.current)}/{now.maximum}" for _, now in self.figures)
        return dotted(*now) or self.usual()

    def _moves(self) -> Iterator[str]:
        for was, now in self.figures:
            yield f"{now.name} {numeral(was.current)} → {numeral(now.current)}/{now.maximum}"


def passes_nights(action: SeenAction) -> bool:
    return action.category is Category.PASSAGE and action.kind in _KINDS


def _news(action: SeenAction) -> list[News]:
    told: dict[int, list[SeenEvent]] = {}
    for event in action.events:
        told.setdefault(event.who, []).append(event)
    names = {id: events[0].name for id, events in told.items() if id}
    news = {id: News(name, told[id], (), ()) for id, name in names.items()}
    for id, (was, now, *_) in action.changes.items():
        if was and now:
            news[id] = News(now.name, told.get(id, ()), _moved(was, now), states_changed(was, now))
    found = (each for each in news.values() if each.events or each.figures or each.states)
    return sorted(found, key=lambda each: each.name.casefold())


def _moved(was: SeenCharacter, now: SeenCharacter) -> list[tuple[Gauge, Gauge]]:
    before = {each.name: each for each in (*(track.left for track in was.boxes), *was.gauges)}
    after = (*(track.left for track in now.boxes), *now.gauges)
    pairs = ((before.get(each.name, each), each) for each in after)
    return [(then, each) for then, each in pairs if then.current != each.current]


def in_full(action: SeenAction) -> list[str]:
    return [f"{bold(each.name)}: {escape(each.in_full())}" for each in _news(action)]


def reports(action: SeenAction) -> Iterator[list[str]]:
    """Yield the report, and then ever shorter ones, until one fits a message."""
    news = _news(action)
    yield _lines([(each.name, each.usual()) for each in news])
    rows = [(each.name, each.brief()) for each in news]
    yield _lines(rows)
    for shown in reversed(range(len(rows))):
        more = count(len(rows) - shown, "more character")
        yield [*_lines(rows[:shown]), f"… and {more}. **Details** lists everyone."]


def _lines(rows: Sequence[tuple[str, str]]) -> list[str]:
    """Those with the same news share a line."""
    names: dict[str, list[str]] = {}
    for name, text in rows:
        names.setdefault(text, []).append(name)
    return [f"{bold(', '.join(who))}: {escape(text)}" for text, who in names.items()]
