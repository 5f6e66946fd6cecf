"""The log can be read a page at a time, downloaded, or counted die by die."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any, NamedTuple

from bot.rules.base.text import clip, count, those_true
from bot.rules.dice.dice import ROCK_PAPER_SCISSORS
from bot.table.history.entry import Category
from bot.table.history.seen_actions import SeenAction
from bot.table.queries.log import MAX_DOWNLOAD, LogPage, Night
from bot.table.queries.pages import Page
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import Button, page_buttons
from bot.ui.downloads import spooled
from bot.ui.drawing.typesetting import Drawing
from bot.ui.render import actions
from bot.ui.render.markup import dotted, escape, small
from bot.ui.render.reply import Illustration, Reply

MOST_FACES_LISTED = 100


def _marks(action: SeenAction) -> list[str]:
    marks = {
        "secret": action.secret and action.category is not Category.SETTING,
        "dice entered": any(event.entered for event in action.events),
        f"undone by #{action.undone_by}": action.undone_by and not action.replaced_by,
        f"overridden by #{action.replaced_by}": action.replaced_by,
    }
    for number in action.changed_by[-1:]:
        how = "overridden" if number in action.overridden_by else "changed"
        marks[f"{how} by #{number}"] = True
    if action.ruling and action.category is Category.OVERRIDE:
        marks[f"overrides #{action.ruling.of}, which was {action.ruling.was}"] = True
    return those_true(marks)


def _results_for_each(action: SeenAction) -> list[str]:
    """A group roll or an award is about no one character, so its row gives everyone's result."""
    if not action.lead or action.lead.who or action.combats:
        return []
    return [f"{each.name}: {each.text}" for each in action.events if each.who and each.major]


def _row(action: SeenAction) -> str:
    first = action.lead
    parts = [clip(action.gist, 110), clip(first.working if first else "", 70)]
    if action.note:
        parts.append(f"“{clip(action.note, 60)}”")
    if results := _results_for_each(action):
        parts.append(clip(", ".join(results), 200))
    elif more := sum(event.rolled for event in action.events) - bool(first and first.rolled):
        parts.append(f"and {count(more, 'more roll')}")
    row = f"**#{action.number}** {escape(dotted(*parts))} · {actions.by(action)}"
    marks = _marks(action)
    return f"{row} · *{escape(', '.join(marks))}*" if marks else row


def page(found: LogPage, reader: Reader) -> Reply:
    rows, who, channel = found.page, found.character or 0, found.channel or 0
    lines = [_row(action) for action in rows.items] or ["Nothing has been played here."]
    buttons = page_buttons(ids.LogPage(page=rows.number, who=who, channel=channel), more=rows.more)
    buttons.append(Button("Download tonight", ids.DownloadNight(who=who, channel=channel)))
    buttons.append(Button("Are the dice fair?", ids.TallyPage(page=1)))
    footer = f"Page {rows.number}, newest first · /log action shows one in full"
    return Reply([lines], reader.plain, footer=footer, buttons=buttons)


def _in_full(action: SeenAction, *, plain: bool) -> list[str]:
    lines = actions.lines(action, plain=plain) + actions.ruling(action)
    if ruling := action.ruling:
        reached = {
            "Also took back": ruling.later,
            "Brought back": ruling.restored,
            "Changed": ruling.changed,
        }
        for verb, numbers in reached.items():
            lines += [f"{verb} {', '.join(f'#{n}' for n in numbers)}."] if numbers else []
    return lines + actions.statuses(action, plain=plain)


def in_full(found: Sequence[SeenAction], reader: Reader) -> Reply:
    footer = " · ".join(part for each in found for part in (f"#{each.number}", *_marks(each)[:3]))
    panels = [_in_full(action, plain=reader.plain) for action in found]
    return Reply(panels, reader.plain, footer=escape(footer).removeprefix("\\"))


def night(found: Night, reader: Reader) -> Reply:
    message = f"{found.size:,} actions, as Markdown."
    if reader.viewer.gm:
        message += " It has secret rolls and NPCs' numbers, so read it before you share it."
    return Reply([[message]], plain=True, files={"night.md": spooled(_document(found))})


def _document(found: Night) -> Iterator[str]:
    yield "# A night's play\n"
    if found.cut_short:
        yield f"\nOnly the last {MAX_DOWNLOAD:,} actions are here.\n"
    for action in found.actions:
        heading = [f"#{action.number}", f"{action.at:%Y-%m-%d %H:%M} UTC"]
        heading += filter(None, (action.user_name, *_marks(action)))
        yield f"\n## {escape(' · '.join(heading))}\n\n"
        yield "  \n".join(_in_full(action, plain=True)) + "\n"


class _Tally(NamedTuple):
    """This is how often each face of one die has come up."""

    die: str
    faces: Counter[int]

    @property
    def words(self) -> Sequence[str]:
        return ROCK_PAPER_SCISSORS.words if self.die == ROCK_PAPER_SCISSORS.name else ()

    @property
    def sides(self) -> int:
        return len(self.words) or int(self.die[1:])

    @property
    def expected(self) -> float:
        return self.faces.total() / self.sides

    @property
    def spread(self) -> float:
        """This is two standard deviations, so about 19 faces in 20 should fall within it."""
        return 2 * sqrt(self.faces.total() * (self.sides - 1)) / self.sides

    @property
    def is_listed(self) -> bool:
        return self.sides <= MOST_FACES_LISTED

    def counts(self) -> dict[str, int]:
        names = self.words or range(1, self.sides + 1)
        return {str(name): self.faces[face] for face, name in enumerate(names, 1)}

    def listed(self) -> str:
        return " · ".join(f"{name}: {times}" for name, times in self.counts().items())

    def summary(self) -> str:
        total = self.faces.total()
        start = f"**{self.die}** · {total:,} rolled"
        if self.is_listed:
            return f"{start} · expected {self.expected:.1f} of each, ± {self.spread:.0f}"
        average = sum(face * times for face, times in self.faces.items()) / total
        return f"{start} · average {average:.1f}, against {(self.sides + 1) / 2}"

    def drawn(self) -> dict[str, Any]:
        counts = self.counts()
        return {
            "title": f"{self.die} · {self.faces.total():,} rolled",
            "names": [*counts],
            "counts": [*counts.values()],
            "expected": self.expected,
            "spread": self.spread,
        }


def tally(page: Page[tuple[str, Counter[int]]], reader: Reader) -> Reply:
    dice = [_Tally(*each) for each in page.items]
    where = "in this server" if reader.viewer.gm else "in this channel, or for you"
    counted = (
        f"Every die that the bot rolled in the open {where}. "
        "Entered, secret and NPCs' dice are not counted."
    )
    lines = []
    for each in dice:
        lines += [each.summary(), each.listed()] if each.is_listed else [each.summary()]
    buttons = page_buttons(ids.TallyPage(page=page.number), more=page.more)
    reply = Reply([[*lines, counted]], reader.plain, buttons=buttons)
    if charted := [each for each in dice if each.is_listed]:
        reply.illustration = Illustration(
            Drawing("tally", {"dice": [each.drawn() for each in charted]}),
            [f"How often each face of the {each.die} came up. {each.listed()}" for each in charted],
            [*(each.summary() for each in dice), small(counted)],
        )
    return reply
