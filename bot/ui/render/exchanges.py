"""An exchange is an action and the presses that answer it. They share one message."""

from collections.abc import Iterator, Sequence

from bot.rules.common.turns import EndTurn
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.events import EventKind
from bot.table.history.entry import Category
from bot.table.history.exchanges import SeenExchange
from bot.table.history.seen_actions import SeenAction, SeenEvent
from bot.ui import ids
from bot.ui.components import (
    MOST_BUTTONS,
    UNDER_ACT,
    Button,
    Offer,
    defend_button,
    fitting,
    one_of_a_volley,
    prompt_buttons,
    without_repeats,
)
from bot.ui.render import actions, downtime, volleys
from bot.ui.render.actions import Detail
from bot.ui.render.markup import bold, dotted, escape, member
from bot.ui.render.reply import ROWS, Reply
from bot.ui.render.status import net_changes, what_changed

_MOST_DEBTS_AFTER_A_NIGHT = 5
_LASTING = (EventKind.RENOWN, EventKind.RANK, EventKind.SCAR, EventKind.XP_SPENT)


def exchange_reply(
    exchange: SeenExchange,
    *,
    plain: bool,
    private: bool,
    more: Sequence[str] = (),
    last: Sequence[Button] = (),
) -> Iterator[Reply]:
    """Yield the message in full, and then in shorter forms."""
    shown = _shown(exchange)
    first, standing = shown[0], [each for each in shown if not (each.undone_by or each.replaced_by)]
    outcomes = [e for each in standing for e in each.events if e.major or e.concludes]
    tone = outcomes[-1].tone if outcomes else Tone.PLAIN
    numbers = [f"#{each.number}" for each in shown if each.number]
    footer = dotted(*numbers, "secret" if first.secret else "")
    if volley := exchange.volley:
        lines = volleys.volley_lines(exchange, volley, plain=plain)
        marks = (m for each in shown for m in _marks(each, exchange.overrides, plain=plain))
        details = Button("Details", ids.Details(actions=_latest(standing)))
        buttons, note = _buttons(exchange, exchange.offers, [details, *last], in_place=True)
        hurt = any(event.tone in (Tone.BAD, Tone.BOTCH) and event.concludes for event in outcomes)
        tone = Tone.TENSE if any(p.owed for _, p in exchange.offers) else Tone.PLAIN
        lines += [*dict.fromkeys(marks), *note, *more]
        footer = dotted(numbers[0], *numbers[1:][-1:])
        yield Reply([lines], plain, private, Tone.BAD if hurt else tone, footer, buttons)
        return
    if downtime.passes_nights(first) and not (first.undone_by or first.replaced_by):
        tellings = _tellings_of_nights(exchange, standing, plain=plain)
    else:
        tellings = _tellings(exchange, standing, plain=plain, private=private)
    for lines, brief in tellings:
        lines += [f"Answered in #{number}." for number in exchange.answered_in]
        others = [*_other_buttons(standing, brief=brief), *last]
        buttons, note = _buttons(exchange, exchange.offers, others, in_place=True)
        lines += [*note, *more, *actions.reach(exchange.listings)]
        yield Reply([lines], plain, private, tone, footer, buttons, portrait=first.portrait)


def _tellings(
    exchange: SeenExchange, standing: Sequence[SeenAction], *, plain: bool, private: bool
) -> Iterator[tuple[list[str], bool]]:
    """Yield the lines of each form of the message, and whether they leave anything out."""
    first = exchange.actions[0]
    for detail in Detail:
        if first.confidential and not private and not first.undone_by:
            lines = [escape(first.gist)]
            if not first.makes_a_character:  # A new sheet's notes are only for its maker.
                lines += [escape(e.text) for e in first.events if e is not first.lead]
            lines += [line for each in standing[1:] for line in actions.lines(each, plain=plain)]
        else:
            lines = [*story(exchange, plain=plain, detail=detail), *_changes(standing, plain=plain)]
        yield [*lines, *_debts(exchange)], detail is Detail.BRIEF


def _tellings_of_nights(
    exchange: SeenExchange, standing: Sequence[SeenAction], *, plain: bool
) -> Iterator[tuple[list[str], bool]]:
    nights, *presses = standing
    heading = [*actions.heading(nights, plain=plain), *actions.note_of(nights)]

    def ending(*, brief: bool) -> list[str]:
        lines, debts = _marks(nights, exchange.overrides, plain=plain), _debts(exchange)
        if presses:
            answers = exchange._replace(actions=presses)
            detail = Detail.BRIEF if brief else Detail.FIGURES
            lines += story(answers, plain=plain, detail=detail, headed=False)
            lines += [] if brief else _changes(presses, plain=plain, named=True)
        if brief and len(debts) > _MOST_DEBTS_AFTER_A_NIGHT:
            debts = [f"{len(debts)} answers are owed."]
        return [*lines, *debts]

    reports, short_ending = downtime.reports(nights), ending(brief=True)
    yield [*heading, *next(reports), *ending(brief=False)], False
    for report in reports:
        yield [*heading, *report, *short_ending], True


def _debts(exchange: SeenExchange) -> list[str]:
    return [
        f"{bold(who.name)} owes {escape(p.debt if p.about else p.owed)}."
        for who, p in exchange.offers
        if p.owed
    ]


def _shown(exchange: SeenExchange) -> list[SeenAction]:
    """Leave out presses that only ended a turn, or that were taken back."""
    first, *presses = exchange.actions
    return [first, *(each for each in presses if each.kind != EndTurn.do and not each.undone_by)]


def story(exchange: SeenExchange, *, plain: bool, detail: Detail, headed: bool = True) -> list[str]:
    """Tell what was rolled and what came of it, and mark whatever has been overruled."""
    shown = _shown(exchange)
    steps = [events for each in shown if (events := _standing(each, exchange.overrides))]
    events = _told_so_far(steps)
    outcome = _outcome(events) if headed else None
    lead = (_lead(events) or outcome) if headed else None
    told = actions.in_words(events, lead, outcome, plain=plain, detail=detail)
    for action in shown:
        if not (action.undone_by or action.replaced_by):
            told += [*actions.note_of(action), *actions.ruling(action)]
        told += _marks(action, exchange.overrides, plain=plain)
    return told


def _told_so_far(steps: Sequence[Sequence[SeenEvent]]) -> list[SeenEvent]:
    """Drop earlier steps' notes on what to do next, and every conclusion but the last.

    Under a heading for everyone, one character's press leaves the others' notes as they were.
    """
    *earlier, latest = steps or [[]]
    shared = any(event.title and not event.who for step in earlier[:1] for event in step)

    def stays(event: SeenEvent, later: Sequence[Sequence[SeenEvent]]) -> bool:
        if event.title or event.concludes or event.kind in _LASTING:
            return True
        return shared and all(each.who != event.who for step in later for each in step)

    events = [e for at, step in enumerate(earlier) for e in step if stays(e, steps[at + 1 :])]
    events += latest
    last = next((event for event in reversed(events) if event.concludes), None)
    return [e for e in events if e.title or not e.concludes or e is last]


def _overrides_of(action: SeenAction, overrides: Sequence[SeenAction]) -> list[SeenAction]:
    return [each for each in overrides if each.ruling and each.ruling.origin == action.number]


def _standing(action: SeenAction, overrides: Sequence[SeenAction]) -> list[SeenEvent]:
    if action.undone_by or action.replaced_by:
        return []
    apart = (each for each in _overrides_of(action, overrides) if each.replaces_rolls)
    rerun = {event.who for each in apart for event in each.events}
    return [event for event in action.events if not event.who or event.who not in rerun]


def _lead(events: Sequence[SeenEvent]) -> SeenEvent | None:
    major = [event for event in events if event.major]
    if not major:
        return None
    first = major[0]
    attacks_by_card = not first.rolled and any(event.concludes for event in events[1:])
    if attacks_by_card or first.concludes:
        return first
    return next((event for event in major if event.rolled and event.who == first.who), first)


def _outcome(events: Sequence[SeenEvent]) -> SeenEvent | None:
    return next((event for event in reversed(events) if event.concludes), None) or _lead(events)


def _ruled(override: SeenAction) -> str:
    ruling = override.ruling
    return (
        f"{ruling.was} → {ruling.now}" if ruling and not override.replaces_rolls else override.gist
    )


def _marks(action: SeenAction, overrides: Sequence[SeenAction], *, plain: bool) -> list[str]:
    def struck(text: str) -> str:
        return escape(text) if plain else f"~~{escape(text)}~~"

    if action.category is Category.ERASED:
        return [actions.ERASED]
    if action.undone_by:
        return [struck(action.gist), f"**Taken back** by #{action.undone_by}."]
    in_force = [each for each in _overrides_of(action, overrides) if not each.replaced_by]
    marks = [f"**Overridden** by #{each.number}: {escape(_ruled(each))}" for each in in_force]
    if action.changed_by and action.changed_by[-1] not in (each.number for each in in_force):
        marks.append(f"**Changed** by #{action.changed_by[-1]}.")
    if action.replaced_by:
        return [struck(action.gist), *(marks or [f"**Overridden** by #{action.replaced_by}."])]
    return marks


def _changes(standing: Sequence[SeenAction], *, plain: bool, named: bool = False) -> list[str]:
    last = net_changes(standing)
    speakers = {event.who for action in standing for event in action.events}
    ruled = any(action.ruling for action in standing)
    of_everyone = ruled or any(action.category is Category.PASSAGE for action in standing)
    lead = standing[0].lead if standing and not named else None
    outcomes = {e.who: e.text for action in standing for e in action.events if e.major}
    told = []
    for id, (was, now) in last.items():
        if was and not now and ruled:
            told.append(f"{escape(was.name)} is gone.")
        elif now and not was and ruled:
            told.append(f"{escape(now.name)} is back.")
        elif was and now and (of_everyone or len(last) <= 2 or id in speakers):
            # An effect's own line begins with its name, and has its figures.
            effects = (e for e in standing[-1].events if e.who == id and e.kind is EventKind.EFFECT)
            said = [outcomes.get(id, ""), *(each.text.rpartition(", for ")[0] for each in effects)]
            parts = what_changed(was, now, plain=plain, said=said)
            if parts and not (lead and lead.who == id and len(last) == 1):
                parts[0] = f"{bold(now.name)}: {parts[0]}"
            told += parts
    return told


def _buttons(
    exchange: SeenExchange, offers: Sequence[Offer], others: Sequence[Button], *, in_place: bool
) -> tuple[list[Button], list[str]]:
    """Give the buttons that fit, and a line that says where the rest are."""
    groups, room = _choices(exchange, offers, in_place=in_place), MOST_BUTTONS - len(others)
    defends = [group for group in groups if isinstance(group[0].id, ids.Defend)]
    if exchange.volley and len(defends) > room:
        anyone = ids.Defend(action=exchange.actions[0].number, who=0)
        groups = [[Button("Defend", anyone, primary=True)], *groups[len(defends) :]]
    kept = fitting(groups, room)
    return [*kept, *others], [UNDER_ACT] if len(kept) < sum(map(len, groups)) else []


def _choices(
    exchange: SeenExchange, offers: Sequence[Offer], *, in_place: bool
) -> list[list[Button]]:
    first, own = exchange.actions[0], {each.number for each in exchange.actions}
    # The text says who owes, so their buttons need no name when that is one character.
    owing = {character.id for character, prompt in offers if prompt.owed}
    evident = owing if len(owing) == 1 else {first.lead.who if first.lead else 0}
    if len({character.id for character, _ in offers}) == 1 and len(first.changes) == 1:
        evident = {offers[0][0].id}
    elif first.lead and not first.lead.who:  # The heading is everyone's, so it names no one.
        evident = set()
    secret, groups = first.secret and not first.hidden, []
    for who, prompt in offers:
        named, edits = who.id not in evident, in_place and prompt.action in own
        if exchange.volley and prompt.owed:
            groups.append([defend_button(who, first.number, named=len(owing) > 1)])
        elif one_of_a_volley(who, prompt):
            groups.append([defend_button(who, prompt.action, named=named)])
        else:
            kind = ids.PressInPlace if edits else ids.Press
            named = named or bool(exchange.volley)
            groups.append(prompt_buttons(who, prompt, named=named, secret=secret, kind=kind))
    groups = without_repeats(groups)
    # When there are several choices to make, each gets a row of its own.
    if len(groups) < ROWS and sum(len(group) > 1 for group in groups) > 1:
        groups = [[group[0]._replace(new_row=True), *group[1:]] for group in groups]
    return groups


def _latest(standing: Sequence[SeenAction]) -> tuple[int, ...]:
    return tuple(each.number for each in standing if each.number)[-4:]


def _other_buttons(standing: Sequence[SeenAction], *, brief: bool) -> list[Button]:
    buttons = []
    for combat in standing[0].combats.values() if standing else ():
        if combat and combat.id == standing[0].number and standing[0].changes:
            buttons.append(Button("Show the board", ids.ShowBoard(combat=combat.id)))
    numbers = _latest(standing)
    if brief:
        buttons.append(Button("Details", ids.Details(actions=numbers)))
    elif any(each.withheld for each in standing) and numbers:
        buttons.append(Button("GM's view", ids.GmsView(actions=numbers)))
    return buttons


def secret_notice(exchange: SeenExchange) -> Reply | None:
    """Tell the channel that something secret happened, what it can see, and who must answer."""
    first = exchange.actions[0]
    lines: list[str] = []
    if first.undone_by:
        return None
    for action in exchange.actions:
        kept = [change for change in action.changes.values() if change.now and change.was]
        changed = [change for change in kept if change.sheet_changed or change.seat_changed]
        if not first.by_a_gm_in_secret and (changed or action.combats) and not lines:
            names = ", ".join(change.now.name for change in changed if change.now)
            whose = f" ({escape(names)})" if names else ""
            lines.append(f"{member(action.user)} took a secret action{whose}.")
        for was, now, *_ in changed:
            struck = now and not now.npc and now.owner != action.user and len(action.changes) > 1
            if was and now and struck and (parts := what_changed(was, now, plain=True)):
                lines.append(f"{bold(now.name)}: {' · '.join(parts)}")
    offers = []
    for who, prompt in exchange.offers:
        gm_answers = who.npc or prompt.gm_only
        roller_answers = first.by_a_gm_in_secret if gm_answers else who.owner == first.user
        if prompt.owed and not roller_answers:
            offers.append((who, prompt))
            lines.append(f"{bold(who.name)} owes {escape(prompt.debt)}.")
    if not lines:
        return None
    buttons, note = _buttons(exchange, offers, [], in_place=False)
    lines += note
    return Reply([lines], plain=True, private=False, footer=f"#{first.number}", buttons=buttons)
