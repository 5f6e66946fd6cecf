"""An action is told with its outcome first, and then the working and what it means."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.rules.base.text import clip
from bot.rules.engine.events import EventKind
from bot.table.history.entry import Category
from bot.table.history.seen_actions import SeenAction, SeenEvent, SeenListing
from bot.ui.render import downtime
from bot.ui.render.dice import as_emoji
from bot.ui.render.markup import bold, dotted, escape, small
from bot.ui.render.status import status

ERASED = "Erased, wholly or in part, by a privacy request."


class Detail(Enum):
    """A message has as much detail as fits. These run from the most to the least."""

    PICTURES = auto()  # Dice are emoji, whose markup is long.
    FIGURES = auto()
    BRIEF = auto()  # There is no working, and there are no notes.


def lines(action: SeenAction, *, plain: bool) -> list[str]:
    """Word the whole action, as the log shows it."""
    if downtime.passes_nights(action):
        told = [*heading(action, plain=plain), *downtime.in_full(action)]
    else:
        told = in_words(action.events, action.lead, action.lead, plain=plain)
    if action.category is Category.ERASED:
        told.append(ERASED)
    return [*told, *note_of(action)]


def heading(action: SeenAction, *, plain: bool) -> list[str]:
    """Word the part of an action that is about no one character."""
    general = [event for event in action.events if not event.who]
    return in_words(general, action.lead, action.lead, plain=plain)


def note_of(action: SeenAction) -> list[str]:
    return [f"“{escape(action.note)}”"] if action.note else []


def in_words(
    events: Sequence[SeenEvent],
    lead: SeenEvent | None,
    outcome: SeenEvent | None,
    *,
    plain: bool,
    detail: Detail = Detail.FIGURES,
) -> list[str]:
    """`lead` gives the heading and `outcome` the result."""
    brief = detail is Detail.BRIEF

    def working(event: SeenEvent) -> list[str]:
        return [] if brief else _working(event, event.working)

    def pictured(event: SeenEvent) -> str:
        return as_emoji(event.icons) if detail is Detail.PICTURES and not plain else ""

    def beneath(event: SeenEvent) -> list[str]:
        if dice := pictured(event):
            return [dice, *map(small, _working(event, event.beside_icons))]
        return working(event) if plain else [*map(small, working(event))]

    told: list[str] = []
    speaker = lead.who if lead else None
    retested = any(event is not lead and event.kind is EventKind.RETEST for event in events)
    # When both sides have thrown, each throw says whose it was.
    throwers = {event.who for event in events if retested and event.rolled}
    if lead and outcome:
        text = outcome.text if outcome.who == lead.who else f"{outcome.name}: {outcome.text}"
        text += " after a retest" if retested and outcome.kind is EventKind.RETEST else ""
        headline = f"## {escape(text)}" if not plain else bold(text)
        told += [escape(dotted(lead.name, lead.title)), headline, *beneath(outcome)]
        position = next(at for at, event in enumerate(events) if event is lead)
        events = [*events[position:], *events[:position]]
    for event in events:
        if event is outcome or (brief and not event.title):
            continue
        named = event.who != speaker or (event.title and len(throwers) > 1)
        name = event.name if event.who and named else ""
        speaker = event.who
        if not event.title:
            said = escape(f"{name}: {event.text}" if name else event.text)
            how = working(event)
            told.append(f"{said.removesuffix('.')} ({how[0]})." if how else said)
            continue
        title = event.title.partition(" · ")[0] if event is lead else event.title
        title += ", before the retest" if retested and event is lead else ""
        row = f"{escape(dotted(name, title))}: {bold(event.text)}"
        apart = event.major or pictured(event)
        told += [row, *beneath(event)] if apart else [" · ".join([row, *working(event)])]
    return told


def _working(event: SeenEvent, arithmetic: str) -> list[str]:
    parts = [arithmetic]
    if event.entered:
        parts.append("dice entered")
    if event.natural:
        parts.append(f"the GM's ruling; the dice said {event.natural}")
    return [escape(dotted(*parts))] if any(parts) else []


def by(action: SeenAction) -> str:
    return escape(action.user_name or "someone")


def ruling(action: SeenAction) -> list[str]:
    """Say who overruled an action or changed a setting."""
    who = by(action)
    if action.category is Category.SETTING and not action.secret:
        return [f"Changed by {who}."]
    if not action.ruling:
        return []
    if action.category is Category.UNDO:
        return [f"Undone by {who}."]
    change = f"{escape(action.ruling.was)} → {escape(action.ruling.now)}"
    return [f"**{change}**: #{action.ruling.of} overridden by {who}."]


def listed(listing: SeenListing) -> list[str]:
    rows = [f"- #{each.number} {escape(clip(each.gist, 120))}" for each in listing.shown]
    if listing.rest:
        rows.append(f"- and {len(listing.rest)} more, up to #{listing.rest[-1]}")
    return rows


def statuses(action: SeenAction, *, plain: bool) -> list[str]:
    """Say how each character involved stood after the action."""
    if downtime.passes_nights(action):  # Its lines have said that already.
        return []
    speaking = {event.who for event in action.events}
    told = []
    for id, (was, now, sheet_changed, _) in action.changes.items():
        if not now:
            if was and action.ruling:
                told.append(f"{escape(was.name)} is gone.")
            continue
        leads = action.lead and action.lead.who == id
        news = action.ruling or len(action.changes) <= 2 or id in speaking
        if not leads and not (news and sheet_changed):
            continue
        if line := status(now, dots=not plain, was=was):
            alone = leads and len(action.changes) == 1
            told.append(line if alone else f"{bold(now.name)}: {line}")
    return told


def reach(listings: Sequence[SeenListing]) -> list[str]:
    told: list[str] = []
    for heading, listing in zip(
        ("Taken back:", "Brought back:", "Changed:"), listings, strict=False
    ):
        if rows := listed(listing):
            told += [heading, *rows, ""]  # A blank line ends a Markdown list.
    return told
