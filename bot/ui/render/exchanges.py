"""One message for an action and the presses that answer it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.rules.common.turns import EndTurn
from bot.rules.dice.outcomes import Tone
from bot.table.history.entry import Category
from bot.table.history.exchanges import SeenExchange
from bot.table.history.visibility import SeenAction, SeenCharacter, SeenEvent, SeenPrompt
from bot.ui import ids
from bot.ui.components import Button, prompt_buttons
from bot.ui.render import actions
from bot.ui.render.markup import bold, escape, member
from bot.ui.render.reply import ROWS, Reply
from bot.ui.render.status import what_changed

MOST_BUTTONS = 20
Offer = tuple[SeenCharacter, SeenPrompt]


def exchange_reply(
    exchange: SeenExchange, *, plain: bool, private: bool, more: Sequence[str] = ()
) -> Iterator[Reply]:
    """In full, and then more briefly."""
    shown = _shown(exchange)
    first, standing = shown[0], [each for each in shown if not (each.undone_by or each.replaced_by)]
    outcomes = [
        event for each in standing for event in each.events if event.major or event.concludes
    ]
    footer = " · ".join(
        [*(f"#{each.number}" for each in shown if each.number), *["secret"] * first.secret]
    )
    for brief in (False, True):
        if first.confidential and not private and not first.undone_by:
            lines = [escape(first.gist)]
            lines += [
                escape(e.text)
                for e in first.events
                if e is not first.lead and first.kind not in _NEW
            ]
            lines += [line for each in standing[1:] for line in actions.lines(each, plain=plain)]
        else:
            lines = [*story(exchange, plain=plain, brief=brief), *_changes(standing, plain=plain)]
        lines += [
            f"{bold(who.name)} owes {escape(p.debt if p.about else p.owed)}."
            for who, p in exchange.offers
            if p.owed
        ]
        lines += [f"Answered in #{number}." for number in exchange.answered_in]
        lines += [f"**Put right** by #{number}." for number in exchange.put_right_by]
        if sum(len(prompt.labels) for _, prompt in exchange.offers) > MOST_BUTTONS:
            lines.append("Any buttons that do not fit are under **Act**.")
        lines += [*more, *actions.taken_and_restored(exchange.taken, exchange.restored)]
        yield Reply(
            [lines],
            plain,
            private,
            tone=outcomes[-1].tone if outcomes else Tone.PLAIN,
            footer=footer,
            buttons=[
                *offer_buttons(exchange, in_place=True),
                *_other_buttons(standing, brief=brief),
            ],
        )


_NEW = ("sheet new", "sheet import")


def _shown(exchange: SeenExchange) -> list[SeenAction]:
    """Ending a turn adds nothing to a message, and nor does a press that was taken back."""
    first, *presses = exchange.actions
    return [first, *(each for each in presses if each.kind != EndTurn.do and not each.undone_by)]


def story(exchange: SeenExchange, *, plain: bool, brief: bool, headed: bool = True) -> list[str]:
    """What was rolled and what came of it, with whatever has been overruled marked so."""
    shown = _shown(exchange)
    played = [(each, events) for each in shown if (events := _standing(each, exchange.overrides))]
    several = any(event.part for event in shown[0].events)
    parts = _attacks_in(played) if several else [_told_so_far([events for _, events in played])]
    told: list[str] = []
    if not headed:
        told += actions.in_words(
            [e for part in parts for e in part], None, None, plain=plain, brief=brief
        )
    else:
        for part in filter(None, parts):
            outcome = _outcome(part)
            told += actions.in_words(
                part, _lead(part) or outcome, outcome, plain=plain, brief=brief, large=not several
            )
    for action in shown:
        told += _marks(action, exchange.overrides, plain=plain) or [
            *actions.note_of(action),
            *actions.ruling(action),
        ]
    return told


def _told_so_far(steps: Sequence[Sequence[SeenEvent]]) -> list[SeenEvent]:
    """An earlier step's notes said what to do next, which is done. Only one conclusion stands."""
    *earlier, latest = steps or [[]]
    events = [*(e for step in earlier for e in step if e.title or e.concludes), *latest]
    last = next((event for event in reversed(events) if event.concludes), None)
    return [e for e in events if e.title or not e.concludes or e is last]


def _attacks_in(played: Sequence[tuple[SeenAction, list[SeenEvent]]]) -> list[list[SeenEvent]]:
    """Of several made at once: each press goes with the attack that it answers."""
    if not played:
        return []
    (_, events), *presses = played
    attacks = [[[*part]] for _, part in groupby(events, lambda event: event.part)]
    for press, events in presses:
        theirs = (a for a in attacks if (lead := _lead(a[0])) and lead.who in press.changes)
        if attack := next(theirs, None):
            attack.append(events)
        else:
            attacks.append([events])
    return [*map(_told_so_far, attacks)]


def _standing(action: SeenAction, overrides: Sequence[SeenAction]) -> list[SeenEvent]:
    if action.undone_by or action.replaced_by:
        return []
    rerun = {
        e.who
        for each in overrides
        if each.ruling and each.ruling.origin == action.number
        for e in each.events
    }
    return [event for event in action.events if not event.who or event.who not in rerun]


def _lead(events: Sequence[SeenEvent]) -> SeenEvent | None:
    major = [event for event in events if event.major]
    rolled = (e for e in major if e.rolled and e.who == major[0].who and not major[0].concludes)
    attacks_by_card = (
        bool(major) and not major[0].rolled and any(event.concludes for event in events[1:])
    )
    return None if not major else major[0] if attacks_by_card else next(rolled, major[0])


def _outcome(events: Sequence[SeenEvent]) -> SeenEvent | None:
    return next((event for event in reversed(events) if event.concludes), None) or _lead(events)


def _marks(action: SeenAction, overrides: Sequence[SeenAction], *, plain: bool) -> list[str]:
    def struck(text: str) -> str:
        return escape(text) if plain else f"~~{escape(text)}~~"

    if action.category is Category.ERASED:
        return ["Erased, wholly or in part, by a privacy request."]
    if action.undone_by:
        return [struck(action.gist), f"**Taken back** by #{action.undone_by}."]
    marks = [
        f"**Overridden** by #{each.number}: {escape(each.gist)}"
        for each in overrides
        if each.ruling and each.ruling.origin == action.number and not each.replaced_by
    ]
    if action.replaced_by:
        return [struck(action.gist), *(marks or [f"**Overridden** by #{action.replaced_by}."])]
    return marks


def _changes(standing: Sequence[SeenAction], *, plain: bool) -> list[str]:
    first: dict[int, SeenCharacter | None] = {}
    last: dict[int, SeenCharacter | None] = {}
    for action in standing:
        for id, change in action.changes.items():
            first.setdefault(id, change.was)
            last[id] = change.now
    speakers = {event.who for action in standing for event in action.events}
    ruled = any(action.ruling for action in standing)
    lead = standing[0].lead if standing else None
    outcomes = {e.who: e.text for action in standing for e in action.events if e.major}
    told = []
    for id, now in last.items():
        was = first[id]
        if was and not now and ruled:
            told.append(f"{escape(was.name)} is gone.")
        elif was and now and (ruled or len(last) <= 2 or id in speakers):
            parts = what_changed(was, now, plain=plain, said=outcomes.get(id, ""))
            if parts and not (lead and lead.who == id and len(last) == 1):
                parts[0] = f"{bold(now.name)}: {parts[0]}"
            told += parts
    return told


def offer_buttons(
    exchange: SeenExchange, *, in_place: bool, offers: Sequence[Offer] | None = None
) -> list[Button]:
    offers = exchange.offers if offers is None else offers
    first, own = exchange.actions[0], {each.number for each in exchange.actions}
    # The text says who owes, so their buttons need no name when that is one character.
    owing = {character.id for character, prompt in offers if prompt.owed}
    evident = owing if len(owing) == 1 else {first.lead.who if first.lead else 0}
    if len({character.id for character, _ in offers}) == 1 and len(first.changes) == 1:
        evident = {offers[0][0].id}
    groups = [
        prompt_buttons(
            character,
            prompt,
            named=character.id not in evident,
            secret=first.secret and not first.hidden,
            in_place=in_place and prompt.action in own,
        )
        for character, prompt in offers
    ]
    if len(groups) < ROWS and sum(len(group) > 1 for group in groups) > 1:  # a row for each choice
        groups = [[group[0]._replace(new_row=True), *group[1:]] for group in groups]
    return [each for group in groups for each in group][:MOST_BUTTONS]


def _other_buttons(standing: Sequence[SeenAction], *, brief: bool) -> list[Button]:
    buttons = []
    for combat in standing[0].combats.values() if standing else ():
        if combat and combat.id == standing[0].number and standing[0].changes:
            buttons.append(Button("Show the board", ids.ShowBoard(combat=combat.id)))
    numbers = tuple(each.number for each in standing if each.number)[-4:]
    if brief:
        buttons.append(Button("Details", ids.Details(actions=numbers)))
    elif any(each.withheld for each in standing) and numbers:
        buttons.append(Button("GM's view", ids.GmsView(actions=numbers)))
    return buttons


def secret_notice(exchange: SeenExchange) -> Reply | None:
    """What the channel is told: that something happened, what shows, and who must answer."""
    first = exchange.actions[0]
    lines: list[str] = []
    if first.undone_by:
        return None
    for action in exchange.actions:
        changed = [
            change
            for change in action.changes.values()
            if change.now and change.was and (change.sheet_changed or change.seat_changed)
        ]
        if not first.by_a_gm_in_secret and (changed or action.combats) and not lines:
            names = ", ".join(change.now.name for change in changed if change.now)
            whose = f" ({escape(names)})" if names else ""
            lines.append(f"{member(action.user)} took a secret action{whose}.")
        for was, now, *_ in changed:
            struck = now and not now.npc and now.owner != action.user and len(action.changes) > 1
            if was and now and struck and (parts := what_changed(was, now, plain=True)):
                lines.append(f"{bold(now.name)}: {' · '.join(parts)}")
    offers = [
        (character, prompt)
        for character, prompt in exchange.offers
        if prompt.owed
        if (
            not first.by_a_gm_in_secret
            if character.npc or prompt.gm_only
            else character.owner != first.user
        )
    ]
    lines += [f"{bold(character.name)} owes {escape(prompt.debt)}." for character, prompt in offers]
    if not lines:
        return None
    buttons = offer_buttons(exchange, in_place=False, offers=offers)
    return Reply([lines], True, False, footer=f"#{first.number}", buttons=buttons)
