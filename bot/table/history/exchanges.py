"""An exchange is an action and the presses that answered it, which share one message."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.engine.situation import Round
from bot.rules.sheets.character import Character
from bot.store.repositories.log import Heading
from bot.table.history.entry import Category, Entry, exchange_subject, reminder_subject
from bot.table.history.reading import (
    Listing,
    LoggedAction,
    log_of,
    overrides_of,
    with_cast,
    with_sheets,
)
from bot.table.history.seen_actions import SeenAction, SeenListing, see_action, see_listing
from bot.table.history.seen_characters import (
    SeenCharacter,
    SeenPrompt,
    button_labels,
    see_character,
)
from bot.table.history.visibility import Viewer
from bot.table.history.volleys import SeenVolley, is_a_volley, see_volley
from bot.table.unit_of_work import UnitOfWork

MOST_SHOWN = 24  # A message shows at most this many presses.
MOST_IN_A_VOLLEY = 160  # A volley gives a press no line of its own, and must count them all.


class Exchange(NamedTuple):
    actions: Sequence[LoggedAction]  # The first action is followed by the latest presses.
    now: Mapping[int, Character | None]  # These are its characters as they are now.
    names: Mapping[int, str]  # These name the characters that the buttons mention.
    overrides: Sequence[LoggedAction] = ()  # These still stand.
    # These list what a ruling took back, brought back and changed.
    listings: Sequence[Listing] = ()
    answered_in: Sequence[Entry] = ()  # These answers have messages of their own.
    typed: Sequence[LoggedAction] = ()  # A volley counts those answers too, so reads them whole.


def first_of(entry: Entry) -> int:
    return entry.continues or entry.number


def just_played(action: LoggedAction, listings: Sequence[Listing] = ()) -> Exchange:
    names = {id: identity.name for id, identity in action.cast.items()}
    return Exchange([action], action.after, names, (), listings)


def exchange_of(uow: UnitOfWork, first: int) -> Exchange:
    log = log_of(uow)
    filed = log.numbered([first, *log.filed_under(exchange_subject(first), MOST_SHOWN)])
    volley = is_a_volley(filed[0].entry)
    if volley and len(filed) > MOST_SHOWN:
        filed = log.numbered([first, *log.filed_under(exchange_subject(first), MOST_IN_A_VOLLEY)])
    stored = [each for each in filed if first_of(each.entry) == first]
    apart = [entry for h, entry in filed if entry.answers == first and not h.undone_by]
    # A round says what happened, and leaves its many sheets to the board.
    actions = (
        with_cast(uow, stored) if moves_a_combat_on(stored[0].entry) else with_sheets(uow, stored)
    )
    ids = {id for each in stored for id in each.entry.after.characters}
    now = {each.id: uow.present(each) for each in uow.changes.characters(ids)}
    overrides = [
        override
        for _, entry in stored
        if entry.rolls
        for override in overrides_of(uow, entry.number)
    ]
    listings = []
    if ruling := stored[0].entry.ruling:
        was_undo = stored[0].entry.category is Category.UNDO
        later = set(ruling.later)
        taken = [n for n in ruling.taken if n in later or (was_undo and n <= ruling.of)]
        listings = [Listing.read(uow, each) for each in (taken, ruling.restored, ruling.changed)]
    names = uow.names_in(button_labels(now.values()))
    typed = with_sheets(uow, [each for each in filed if volley and each.entry in apart])
    return Exchange(actions, now, names, with_cast(uow, overrides), listings, apart, typed)


def moves_a_combat_on(entry: Entry) -> bool:
    return entry.kind == Round.do and bool(entry.after.combats)


def messages_showing(uow: UnitOfWork, number: int) -> list[Heading]:
    """Find the first action of each exchange that shows this action or its buttons."""
    log = log_of(uow)
    found = log.one(number)
    firsts = (
        [first_of(found.entry), found.entry.answers, *log.filed_under(reminder_subject(number), 3)]
        if found
        else []
    )
    return [heading for each in firsts if (heading := log.heading(each))]


class SeenExchange(NamedTuple):
    actions: Sequence[SeenAction]
    overrides: Sequence[SeenAction]
    offers: Sequence[tuple[SeenCharacter, SeenPrompt]]  # Owed prompts come first.
    listings: Sequence[SeenListing]
    answered_in: Sequence[int]
    volley: SeenVolley | None = None


def see_exchange(exchange: Exchange, viewer: Viewer) -> SeenExchange:
    actions = [see_action(each, viewer) for each in exchange.actions]
    first, numbers = exchange.actions[0].entry, {each.number for each in actions}
    latest = exchange.actions[-1].after
    overridden = first.ruling.of if first.ruling and first.category is Category.OVERRIDE else 0
    offers: list[tuple[SeenCharacter, SeenPrompt]] = []
    for id, character in exchange.now.items():
        if not character or not character.prompts or (id in first.unmet and not viewer.gm):
            continue
        known = (
            actions[-1].changes[id].now
            if latest.get(id) is character and id in actions[-1].changes
            else None
        )
        seen = known or see_character(character, viewer, exchange.names)
        offers += [
            (seen, prompt)
            for prompt in seen.prompts
            if prompt.action in numbers
            or (prompt.action in first.reminds_of and (prompt.owed or prompt.action == overridden))
        ]
    offers.sort(key=lambda offer: not offer[1].owed)
    overrides = [see_action(each, viewer) for each in exchange.overrides]
    listings = [see_listing(each, viewer) for each in exchange.listings]
    # What the old "Only this" button did was filed as an answer, but is not one.
    answers = [each.number for each in exchange.answered_in if each.category is Category.PLAY]
    volley = None
    if is_a_volley(first) and not (actions[0].undone_by or actions[0].replaced_by or first.ruling):
        played = [each for each in (*exchange.actions, *exchange.typed) if not each.undone_by]
        played.sort(key=lambda each: each.entry.number)
        volley = see_volley(played, exchange.now, viewer)
    return SeenExchange(actions, overrides, offers, listings, answers, volley)
