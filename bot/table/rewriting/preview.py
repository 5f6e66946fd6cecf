"""A preview tells the GM what a rewrite would change. It shows everything, so it is private."""

from collections.abc import Iterable, Iterator

from bot.rules.base.mentions import mention_character, with_names
from bot.rules.base.text import clip, count, label_of, numeral, series, those_true
from bot.rules.engine.events import Event, EventKind
from bot.rules.sheets.character import Character
from bot.rules.sheets.resources import Resource
from bot.store.repositories.log import Stored
from bot.table.history.entry import Entry
from bot.table.history.reading import with_cast
from bot.table.history.seen_actions import see_action
from bot.table.history.seen_characters import SeenCharacter, see_character
from bot.table.history.visibility import ANY_GM
from bot.table.rewriting.rewrite import Difference, Rewrite
from bot.table.unit_of_work import UnitOfWork

# A preview has this many letters, so that it is one message. The characters get at most half.
ROOM, LONGEST_LINE = 1_440, 240
MOST_PHRASES = 3
_TURNING_POINTS = {
    EventKind.FALLS: ("falls", "no longer falls"),
    EventKind.RISES: ("gets up", "stays down"),
    EventKind.LOSES_CONTROL: ("loses control", "keeps control"),
    EventKind.REGAINS_CONTROL: ("regains control", "stays out of control"),
}


def preview(uow: UnitOfWork, rewrite: Rewrite, about: int) -> list[str]:
    uow.changes.characters(rewrite.now.characters.keys())  # This reads them all in one query.
    cast = (_character_line(uow, id, now) for id, now in rewrite.now.characters.items())
    sheets = [*filter(None, cast)]
    lines = _that_fit(sheets, ROOM // 2)
    if unlisted := len(sheets) - len(lines):
        lines.append(f"And {count(unlisted, 'more character')}.")
    numbers = _weightiest_first(rewrite, about)
    actions = _that_fit(_action_lines(uow, rewrite, numbers), ROOM - sum(map(len, lines)))
    # Whichever fit are then shown in the order of play.
    shown = _action_lines(uow, rewrite, sorted(numbers[: len(actions)]))
    lines += (clip(each, LONGEST_LINE) for each in shown)
    if rest := sorted(numbers[len(actions) :]):
        going = len({each.entry.number for each in rewrite.taken}.intersection(rest))
        fates = {
            f"{len(rest) - going} more will change": going < len(rest),
            f"{going} more will go": going,
        }
        lines.append(f"Up to #{rest[-1]}, {series(those_true(fates), 'and')}.")
    if same := len(rewrite.unchanged):
        stand = "stands as it was" if same == 1 else "stand as they were"
        lines.append(f"{count(same, 'other later action')} {stand}.")
    return lines


def _weightiest_first(rewrite: Rewrite, about: int) -> list[int]:
    """Rank the ruling itself, then what goes or comes back, then turning points, then the rest."""
    turning: list[int] = []
    others: list[int] = []
    for each in rewrite.changed:
        was, now = (
            [(e.who, e.kind) for e in events if e.kind in _TURNING_POINTS]
            for events in (each.was, each.now.entry.events)
        )
        (turning if each.was and was != now else others).append(each.number)
    overridden = (each.number for each in rewrite.overridden)
    return [*overridden, *sorted(rewrite.moved_besides(about)), *turning, *others]


def _that_fit(lines: Iterable[str], room: int) -> list[str]:
    fitting: list[str] = []
    for line in (clip(each, LONGEST_LINE) for each in lines):
        if len(line) + sum(map(len, fitting)) > room:
            break
        fitting.append(line)
    return fitting


def _action_lines(uow: UnitOfWork, rewrite: Rewrite, numbers: Iterable[int]) -> Iterator[str]:
    gone = {each.entry.number: each for each in rewrite.taken}
    back = {each.entry.number: each for each in rewrite.restored}
    differing = {each.number: each for each in (*rewrite.overridden, *rewrite.changed)}
    last_reason = ""
    for number in numbers:
        why = rewrite.refused.get(number, "")
        if number in differing:
            yield _action_line(uow, differing[number])
        elif number in back:
            yield f"#{number} comes back ({gist_of(uow, back[number])})."
        elif why and why == last_reason:
            yield f"#{number} goes too ({gist_of(uow, gone[number])})."
        else:
            yield f"#{number} goes ({gist_of(uow, gone[number])}). {why}".rstrip()
        last_reason = why or last_reason


def gist_of(uow: UnitOfWork, stored: Stored[Entry]) -> str:
    return clip(see_action(with_cast(uow, [stored])[0], ANY_GM).gist, 120)


def _character_line(uow: UnitOfWork, id: int, new: Character | None) -> str:
    old = uow.changes.character(id)
    if not (old and new):
        return f"{old.name} is gone." if old else f"{new.name} is back." if new else ""
    was, now = (see_character(uow.present(each), ANY_GM, {}) for each in (old, new))
    before, after = _figures(old, was), _figures(new, now)
    parts = [
        f"{name} {before[name]} → {after[name]}"
        for name in before
        if before[name] != after.get(name, before[name])
    ]
    had, has = (
        [*each.states, *(f"owing {p.owed}" for p in each.prompts if p.owed)] for each in (was, now)
    )
    parts += [f"now {state}" for state in dict.fromkeys(has) if state not in had]
    parts += [f"no longer {state}" for state in dict.fromkeys(had) if state not in has]
    return f"{now.name}: {' · '.join(parts)}" if parts else ""


def _figures(character: Character, seen: SeenCharacter) -> dict[str, object]:
    sheet = character.sheet
    lasting = (name for name in sheet.editable() if name not in sheet.changing_fields())
    figures: dict[str, object] = {"Name": seen.name}
    figures |= {
        each.name: f"{max(0, each.size - sum(each.filled))}/{each.size}" for each in seen.boxes
    }
    figures |= {each.name: numeral(each.current) for each in seen.gauges}
    if not seen.boxes and not any(isinstance(each, Resource) for each in sheet.wounds_go_to):
        figures["Damage"] = sheet.damage_taken()
    named = {name: name.upper() if name == "xp" else label_of(name) for name in lasting}
    return (
        {label: clip(str(getattr(sheet, name)), 30) for name, label in named.items()}
        | figures
        | {"Side": seen.side or "none"}
    )


def _action_line(uow: UnitOfWork, difference: Difference) -> str:
    was, now = _by_key(difference.was), _by_key(difference.now.entry.events)
    names = {id: each.name for id, each in difference.now.cast.items()}
    changed = [key for key in was | now if was.get(key) != now.get(key)]
    phrases = [_phrase(was.get(key), now.get(key)) for key in changed]
    turning = [
        phrase for key, phrase in zip(changed, phrases, strict=True) if key[1] in _TURNING_POINTS
    ]
    outcomes = [phrase for phrase in phrases if phrase and phrase not in turning]
    text = ". ".join([*outcomes[:MOST_PHRASES], *turning]) or _other_notes(difference)
    return f"#{difference.number} {with_names(text, uow.names_in([text]) | names)}"


def _other_notes(difference: Difference) -> str:
    """Describe an action whose outcomes are all as they were."""
    was, now = (
        dict.fromkeys(event.text for event in events if not event.title)
        for events in (difference.was, difference.now.entry.events)
    )
    notes = [f"now says “{text}”" for text in now if text not in was]
    notes += [f"no longer says “{text}”" for text in was if text not in now]
    return " and ".join(notes[:MOST_PHRASES]) or "has the same result, from other figures"


def _by_key(events: Iterable[Event]) -> dict[tuple[int, str, int], Event]:
    """Key each outcome so that it meets its counterpart in the other version of the action."""
    keyed: dict[tuple[int, str, int], Event] = {}
    for event in events:
        if event.title or event.kind in _TURNING_POINTS:
            what = event.roll.key if event.roll else event.title or event.kind
            nth = sum(key[:2] == (event.who, what) for key in keyed)
            keyed[event.who, what, nth] = event
    return keyed


def _phrase(was: Event | None, now: Event | None) -> str:
    event = now or was
    assert event
    who = mention_character(event.who) if event.who else "The table"
    if event.kind in _TURNING_POINTS:
        happens, does_not = _TURNING_POINTS[event.kind]
        return f"{who} {happens if now else does_not}"
    title = event.title.partition(" · ")[0]
    if not (was and now):
        return (
            f"New for {who}, {title}: {event.text}" if now else f"{who}'s {title} does not happen"
        )
    more = len(now.roll.faces) - len(was.roll.faces) if was.roll and now.roll else 0
    word = "more" if more > 0 else "fewer"
    dice = f" rolls {count(abs(more), f'{word} die', f'{word} dice')}" if more else ""
    if was.text == now.text:
        return f"{who}'s {title}{dice}: still {now.text}" if more else ""
    return f"{who}'s {title}{dice}: {was.text} → {now.text}"
