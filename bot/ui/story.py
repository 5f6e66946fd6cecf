"""An entry of the log, in words: the outcome first, then the arithmetic and what it means."""

from collections.abc import Sequence

from bot.rules.events import Event
from bot.rules.words import clip
from bot.table.entry import Category, Entry
from bot.ui.markup import bold, text
from bot.ui.status import status

MOST_TAKEN_LISTED = 15


def lines(entry: Entry, *, reveal: bool, plain: bool, brief: bool = False) -> list[str]:
    """`reveal` shows NPCs' numbers; `brief` keeps only the outcomes."""
    first = entry.lead
    told: list[str] = []
    events: Sequence[Event] = entry.events
    if first:
        heading = " · ".join(filter(None, (entry.name_of(first.who), first.title)))
        told += [text(heading), bold(first.text) if plain else f"### {text(first.text)}"]
        told += _working(first, reveal=reveal)
        position = events.index(first)
        events = [*events[position + 1 :], *events[:position]]
    speaker = first.who if first else None
    for event in events:
        if event.title or not brief:
            name = entry.name_of(event.who) if event.who and event.who != speaker else ""
            told += _further(event, name, [] if brief else _working(event, reveal=reveal))
            speaker = event.who
    if entry.category is Category.ERASED:
        told.append("Erased, wholly or in part, by a privacy request.")
    return [*told, *([f"“{text(entry.note)}”"] if entry.note else [])]


def _further(event: Event, name: str, working: list[str]) -> list[str]:
    if not event.title:
        said = text(f"{name}: {event.text}" if name else event.text)
        return [f"{said.removesuffix('.')} ({working[0]})." if working else said]
    outcome = f"{text(' · '.join(filter(None, (name, event.title))))}: {bold(event.text)}"
    return [outcome, *working] if event.major else [" · ".join([outcome, *working])]


def _working(event: Event, *, reveal: bool) -> list[str]:
    parts = [event.working_for(gm=reveal)]
    if event.throw and any(face.entered for face in event.throw.faces):
        parts.append("dice entered")
    if event.throw and event.throw.natural:
        parts.append(f"the GM's ruling; the dice said {event.throw.natural}")
    working = " · ".join(filter(None, parts))
    return [text(working)] if working else []


def by(entry: Entry) -> str:
    return text(entry.user_name or "someone")


def ruling(entry: Entry) -> list[str]:
    """Who overruled what."""
    who = by(entry)
    if entry.category is Category.SETTING and not entry.secret:
        return [f"Changed by {who}."]
    if not entry.ruling:
        return []
    if entry.category is Category.UNDO:
        return [f"Undone by {who}."]
    change = f"{text(entry.ruling.was)} → {text(entry.ruling.now)}"
    return [f"**{change}**: #{entry.ruling.of} overridden by {who}."]


def taken(entries: Sequence[Entry], *, secrets: bool) -> list[str]:
    listed = [
        f"- #{entry.number} "
        + ("a secret action" if entry.secret and not secrets else text(clip(entry.gist, 120)))
        for entry in entries[:MOST_TAKEN_LISTED]
    ]
    if rest := entries[MOST_TAKEN_LISTED:]:
        listed.append(f"- and {len(rest)} more, up to #{rest[-1].number}")
    return listed


def statuses(entry: Entry, *, reveal: bool, plain: bool) -> list[str]:
    """Where each character involved now stands."""
    first, cast = entry.lead, entry.after.characters
    speaking = {event.who for event in entry.events}
    told = []
    for id, character in cast.items():
        was = entry.before.characters.get(id)
        if not character:
            told += [f"{text(was.name)} is gone."] if was and entry.ruling else []
            continue
        leads = first and first.who == id
        news = entry.ruling or len(cast) <= 2 or id in speaking
        if not leads and not (news and (not was or was.sheet != character.sheet)):
            continue
        if line := status(character, reveal=reveal, dots=not plain, was=was):
            told.append(line if leads and len(cast) == 1 else f"{bold(character.name)}: {line}")
    return told


def has_hidden_numbers(entry: Entry) -> bool:
    for id, now in entry.after.characters.items():
        was = entry.before.characters.get(id)
        if now and now.npc and now.sheet.gauges() != (was.sheet.gauges() if was else []):
            return True
    return any(event.veiled is not None for event in entry.events)
