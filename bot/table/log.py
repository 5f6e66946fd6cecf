"""Reading the log: each member gets only what is theirs to see."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.rules.refusal import Refusal
from bot.store import queries, schema
from bot.store.rows import Record, paced
from bot.table.desk import Desk, Who
from bot.table.entry import Logged, character_subject
from bot.table.views import Page, paged, skip_to

PAGE = 10
DICE_PER_PAGE = 5
MAX_DOWNLOAD = 5_000


def _history(desk: Desk, who: Who, channel: int | None, **window: Any) -> Sequence[Record]:
    # The bot cannot tell which other channels a player may read, so it shows them none.
    if channel not in (None, desk.caller.channel):
        desk.require_gm("read another channel's log from here")
    character = None if who is None else desk.find(who)
    everywhere = character and desk.controls(character)
    return queries.history(
        desk.rows,
        channel=channel or (None if everywhere else desk.caller.channel),
        subject=character_subject(character.id) if character else None,
        secrets_of=None if desk.gm else desk.caller.user,
        **window,
    )


class LogPage(NamedTuple):
    page: Page[Logged]
    character: int | None
    channel: int | None


def page(desk: Desk, who: Who, channel: int | None, number: int) -> LogPage:
    rows = _history(desk, who, channel, skip=skip_to(number, PAGE), limit=PAGE + 1)
    character = None if who is None else desk.find(who).id
    return LogPage(paged([Logged.of(row) for row in rows], number, PAGE), character, channel)


def night(desk: Desk, who: Who, channel: int | None, *, last: bool) -> Page[Logged]:
    """Tonight's play or last night's, oldest first."""
    start, end = desk.clock.night, schema.LARGEST_NUMBER
    if last:
        if not start:
            raise Refusal("This is still the first night. A GM ends one with /gm time.")
        (row,) = queries.actions_numbered(desk.rows, [start])
        began = Logged.of(row).entry.before.clocks.values()
        start, end = next((clock.night for clock in began), 0), start
    rows = _history(desk, who, channel, between=(start, end), limit=MAX_DOWNLOAD + 1)
    return Page(
        [Logged.of(row) for row in paced(rows[:MAX_DOWNLOAD])][::-1], 1, len(rows) > MAX_DOWNLOAD
    )


def one(desk: Desk, number: int) -> Logged:
    row = (
        desk.rows.one(schema.actions, number=number)
        if 0 < number <= schema.LARGEST_NUMBER
        else None
    )
    if not row or (
        not desk.gm
        and (
            row.channel_id != desk.caller.channel
            or (row.secret and row.roller_id != desk.caller.user)
        )
    ):
        raise Refusal(f"There is no action #{number} for you to see here. See /log.")
    return Logged.of(row)


def face_counts(desk: Desk, number: int) -> Page[tuple[str, Counter[int]]]:
    """How often each face of each die has come up, the most rolled die first."""
    counts: dict[str, Counter[int]] = {}
    for token, times in Counter(" ".join(queries.tallied_faces(desk.rows)).split()).items():
        die, face = token.split(":")
        counts.setdefault(die, Counter())[int(face)] = times
    dice = sorted(counts.items(), key=lambda die: (-die[1].total(), die[0]))
    return paged(dice[skip_to(number, DICE_PER_PAGE) :], number, DICE_PER_PAGE)
