"""Each member reads only the part of the log that is theirs to see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.store.repositories.log import Scope
from bot.store.schema import LARGEST_NUMBER
from bot.table.history.entry import character_subject
from bot.table.history.exchanges import exchange_of, first_of
from bot.table.history.reading import LoggedAction, each_with_sheets, log_of, with_cast, with_sheets
from bot.table.history.seen_actions import SeenAction, see_action
from bot.table.history.visibility import viewer_of
from bot.table.queries.pages import Page, paged, skip_to
from bot.table.unit_of_work import UnitOfWork, Who

LOG_PAGE = 10
DICE_PER_PAGE = 5
MAX_DOWNLOAD = 5_000


def scope_of(uow: UnitOfWork, who: Who, channel: int | None) -> Scope:
    if channel not in (None, uow.caller.channel):
        uow.rights.require_gm("read another channel's log from here")
    character = None if who is None else uow.find(who)
    everywhere = character and uow.rights.controls(character)
    return Scope(
        channel=channel or (None if everywhere else uow.caller.channel),
        subject=character_subject(character.id) if character else None,
        witness=viewer_of(uow).witness,
    )


class LogPage(NamedTuple):
    page: Page[SeenAction]
    character: int | None
    channel: int | None


def page(uow: UnitOfWork, who: Who, channel: int | None, number: int) -> LogPage:
    scope = scope_of(uow, who, channel)
    numbers = log_of(uow).newest(scope, skip=skip_to(number, LOG_PAGE), limit=LOG_PAGE + 1)
    stored = log_of(uow).numbered(numbers)[::-1]
    seen = [see_action(action, viewer_of(uow)) for action in with_cast(uow, stored)]
    character = None if who is None else uow.find(who).id
    return LogPage(paged(seen, number, LOG_PAGE), character, channel)


class Night(NamedTuple):
    actions: Iterator[SeenAction]  # These come oldest first, and are read only when needed.
    size: int
    cut_short: bool


def night(uow: UnitOfWork, who: Who, channel: int | None, *, last: bool) -> Night:
    start, end = uow.clock.night, LARGEST_NUMBER
    if last:
        if not start:
            raise Refusal("This is still the first night. A GM ends one with /gm time.")
        (nightfall,) = log_of(uow).numbered([start])
        start, end = next((c.night for c in nightfall.entry.before.clocks.values()), 0), start
    scope = scope_of(uow, who, channel)._replace(between=(start, end))
    newest = log_of(uow).newest(scope, limit=MAX_DOWNLOAD + 1)
    numbers = newest[:MAX_DOWNLOAD][::-1]
    actions = each_with_sheets(uow, log_of(uow).each_of(numbers))
    return Night((_see_whole(uow, a) for a in actions), len(numbers), len(newest) > MAX_DOWNLOAD)


def _see_whole(uow: UnitOfWork, action: LoggedAction) -> SeenAction:
    """In full, a ruling lists the actions that it reached, so others' secrets are taken out."""
    viewer = viewer_of(uow)
    seen = see_action(action, viewer)
    if viewer.gm or not (ruling := seen.ruling):
        return seen
    secrets = log_of(uow).secrets_among({*ruling.later, *ruling.restored, *ruling.changed})
    known = ruling.replace(
        later=viewer.known_among(ruling.later, secrets),
        restored=viewer.known_among(ruling.restored, secrets),
        changed=viewer.known_among(ruling.changed, secrets),
    )
    return replace(seen, ruling=known)


def _one(uow: UnitOfWork, number: int) -> SeenAction:
    found, viewer = log_of(uow).one(number), viewer_of(uow)
    if not (found and viewer.may_see(found.entry, found.heading.channel_id)):
        raise Refusal(f"There is no action #{number} for you to see here. See /log.")
    return _see_whole(uow, with_sheets(uow, [found])[0])


def in_full(uow: UnitOfWork, numbers: Sequence[int], *, as_gm: bool = False) -> list[SeenAction]:
    """Show actions in full. A button holds only an exchange's last numbers, so find the rest."""
    if as_gm:
        uow.rights.require_gm("see an NPC's dice and numbers")
    if numbers[1:] and (last := log_of(uow).one(numbers[-1])):
        exchange = exchange_of(uow, first_of(last.entry)).actions
        numbers = [each.entry.number for each in exchange if not each.undone_by] or numbers
    return [_one(uow, number) for number in numbers]


def face_counts(uow: UnitOfWork, number: int) -> Page[tuple[str, Counter[int]]]:
    """Count how often each face of each die has come up, with the most rolled die first."""
    counts: dict[str, Counter[int]] = {}
    tallied = log_of(uow).tallied_faces(viewer_of(uow).witness)
    for token, times in Counter(token for faces in tallied for token in faces.split()).items():
        die, face = token.split(":")
        counts.setdefault(die, Counter())[int(face)] = times
    dice = sorted(counts.items(), key=lambda die: (-die[1].total(), die[0]))
    return paged(dice[skip_to(number, DICE_PER_PAGE) :], number, DICE_PER_PAGE)
