"""A recap reads one session from the log, up to a limit, so that its cost never grows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.rules.catalog import RULEBOOK
from bot.rules.engine.events import NOBODY
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.character import FOES, NEUTRAL, PARTY, Character
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.store.pacing import paced
from bot.store.repositories.log import Scope
from bot.store.schema import LARGEST_NUMBER
from bot.table.history.reading import each_version, each_with_cast, log_of
from bot.table.history.story import Deed, Fight, Story
from bot.table.history.visibility import viewer_of
from bot.table.queries.log import scope_of
from bot.table.unit_of_work import UnitOfWork, Who

MOST_READ = 500
MOST_READ_FOR_ONE = 150  # One character is in only a part of a session's actions.
MOST_SESSIONS_BACK = 10
MOST_FIGHTS = 4


class Recap(NamedTuple):
    story: Story
    names: dict[int, str]
    fights: Sequence[tuple[Fight, Sequence[int]]]  # These are the last few, each with its foes.
    powers: Counter[Deed]  # Saved rolls are left out.
    failed_powers: Counter[Deed]
    berserkers: set[int]  # These gave up control by choice.
    awards: dict[int, dict[str, int]]  # These are the totals that each sheet keeps, by its labels.
    is_of_the_last_session: bool
    cut_at: int  # This is the limit on actions, if the session had more, or else 0.


def recap(uow: UnitOfWork, who: Who, channel: int | None) -> Recap:
    """Tell this session or, if nothing has been played in it, the last in which something was."""
    scope, about = scope_of(uow, who, channel), NOBODY if who is None else uow.find(who).id
    limit = MOST_READ_FOR_ONE if about else MOST_READ
    stories = _stories(uow, scope, about, limit)
    story, cut_short = current = next(stories)
    if not story.played:
        story, cut_short = next((each for each in stories if each[0].played), current)
    # An NPC that has gone out of sight keeps the name that the reader last saw.
    names = {id: each.name for id, each in story.cast.items()}
    names |= {c.id: c.name for c in uow.changes.characters(names) if uow.knows_of(c)}
    fights = [(each, _foes_in(uow, each)) for each in paced(story.fights[-MOST_FIGHTS:])]
    sheets = {c.id: c.sheet for c in each_version(uow, story.versions.values())}
    powers, failed = _powers_in(story.powers, sheets), _powers_in(story.failed_powers, sheets)
    berserkers = {
        who for who, sheet in sheets.items() if "berserk" in RULEBOOK.system_of(sheet).command_named
    }
    awards, is_of_the_last = _awards_in(story, sheets), story is not current[0]
    cut_at = limit if cut_short else 0
    return Recap(story, names, fights, powers, failed, berserkers, awards, is_of_the_last, cut_at)


def _stories(uow: UnitOfWork, scope: Scope, about: int, room: int) -> Iterator[tuple[Story, bool]]:
    """Yield each session's story, newest first, and whether the limit cut it short."""
    log = log_of(uow)
    start, end = _session_in(uow, scope.channel), LARGEST_NUMBER
    for _ in range(MOST_SESSIONS_BACK):
        numbers = log.newest(scope._replace(between=(start + 1, end)), limit=room + 1)
        story = Story(viewer_of(uow), about)
        for action in each_with_cast(uow, numbers[:room][::-1]):
            story.add(action)
        yield story, len(numbers) > room
        room -= len(numbers)
        if room <= 0 or not (opening := log.one(start)):
            return
        start, end = opening.entry.clock_before.session, start - 1


def _session_in(uow: UnitOfWork, channel: int | None) -> int:
    """Find the action that began a channel's session. Another channel may have its own table."""
    if channel in (None, uow.caller.channel):
        return uow.clock.session
    last = next(iter(log_of(uow).newest(Scope(channel), limit=1)), 0)
    place = uow.store.scenes.place_of(last)
    return uow.at_table(place.channel, place.table).clock.session if place else 0


def _foes_in(uow: UnitOfWork, fight: Fight) -> list[int]:
    def is_a_foe(each: Character) -> bool:
        side = each.seat.side if each.seat and each.seat.channel == fight.channel else NEUTRAL
        return side == FOES or (each.npc and side not in (PARTY, NEUTRAL))

    return sorted(each.id for each in each_version(uow, fight.versions.values()) if is_a_foe(each))


def _awards_in(story: Story, sheets: Mapping[int, Sheet]) -> dict[int, dict[str, int]]:
    return {
        who: {
            sheet.field_label(name): total
            for name, total in totals.items()
            if total and sheet.has_use_for(name)
        }
        for who, totals in story.awards.items()
        if (sheet := sheets.get(who))
    }


def _powers_in(deeds: Counter[Deed], sheets: Mapping[int, Sheet]) -> Counter[Deed]:
    """A saved roll is logged as a power, and only the sheet knows which it is."""
    powers: Counter[Deed] = Counter()
    for deed, times in paced(deeds.items()):
        sheet = sheets.get(deed.who)
        power = sheet.power_called(deed.what) if isinstance(sheet, FullSheet) else None
        if not (power and power.kind is PowerKind.ROLL):
            powers[deed] = times
    return powers
