"""What an action means beyond its own reply: whom play now waits on, and what is out of date."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.common.turns import done_with_turn, has_acted, turn_marks, whose_turn
from bot.rules.engine.situation import Combat
from bot.rules.sheets.character import Character
from bot.table.changes import in_order
from bot.table.commands.combat import current, fighters
from bot.table.commands.request import Receipt
from bot.table.history.boards import Board
from bot.table.history.exchanges import Exchange, exchange_of, just_played
from bot.table.history.reading import log_of
from bot.table.queries.board import board_with_round
from bot.table.unit_of_work import UnitOfWork

MOST_MARKED = 30  # One ruling marks at most this many messages.
MOST_LOOKED_BACK = 5_000  # A night takes down the buttons of at most this many actions.


class TurnPasses(NamedTuple):
    combat: Combat
    to: Character | None  # None once everyone has acted
    together: bool = False  # It passes to an NPC, and others on its side have yet to act.


@dataclass(frozen=True)
class Aftermath:
    exchange: Exchange
    board: Board | None = None
    turn: TurnPasses | None = None
    waiting_on: Sequence[int] = ()  # members
    only_told: Sequence[int] = ()  # members who must hear of it, but owe nothing
    stale: Sequence[int] = ()  # actions whose messages no longer tell the truth
    stale_boards: Collection[int] = ()  # by channel
    combat_moved: bool = False  # to another round or to its end, or someone was erased from it
    plain: bool = False  # someone whom it is addressed to prefers that

    @property
    def called(self) -> Sequence[int]:
        return [*self.waiting_on, *self.only_told]


def aftermath_of(uow: UnitOfWork, receipt: Receipt) -> Aftermath:
    action = receipt.action
    exchange = just_played(action, receipt.reach.listings())
    if receipt.erasing:
        erased = filter(None, uow.changes.before.characters.values())
        offers = sorted({prompt.action for each in erased for prompt in each.prompts})
        return Aftermath(exchange, stale=offers, stale_boards=_stale_boards(uow), combat_moved=True)
    if not receipt.logged:
        return Aftermath(exchange)
    shown = receipt.board and receipt.board._replace(opening=exchange)
    if receipt.on_the_board is not None:
        shown = board_with_round(uow, current(uow), receipt.on_the_board)
    elif action.entry.continues:
        exchange = exchange_of(uow, action.entry.continues)
    turn = _turn(uow, receipt)
    waiting_on = _waiting_on(uow, receipt, turn)
    only_told = [each for each in _to_tell(uow, receipt) if each not in waiting_on]
    involved = [each.owner for each in action.after.values() if each and not each.npc]
    addressed = {*waiting_on, *only_told, *([] if shown else involved)} - {uow.caller.user}
    sleepers = _reached_by_the_clock(uow)
    return Aftermath(
        exchange,
        shown,
        turn,
        waiting_on,
        only_told,
        [*_stale(receipt), *{prompt.action for each in sleepers for prompt in each.prompts}],
        _stale_boards(uow) | {each.seat.channel for each in sleepers if each.seat},
        bool(uow.changes.after.combats),
        uow.store.members.any_prefers_plain(addressed),
    )


def _reached_by_the_clock(uow: UnitOfWork) -> list[Character]:
    """A night reaches the table's other channels too, though its action does not touch them."""
    log, ids = log_of(uow), set()
    for table, now in uow.changes.after.clocks.items():
        night = min(now.night, uow.changes.before.clocks[table].night)
        # The last night's own action may have offered buttons, so it is looked at too.
        since = max(night - 1, uow.number - MOST_LOOKED_BACK)
        for channel in log.channels_at_table(table, since):
            ids.update(log.characters_in_channel(channel, since))
    return uow.changes.characters(ids)


def _turn(uow: UnitOfWork, receipt: Receipt) -> TurnPasses | None:
    if board := receipt.board:
        return _passes(board.combat, board.fighters) if board.fighters else None
    action, combat = receipt.action, uow.changes.combat(receipt.action.channel)

    def standing(each: Character | None) -> object:
        return each and each.fighting and (turn_marks(each), bool(each.down))

    # Joining passes no turn, and a secret or a ruling calls no one.
    moved = any(
        standing(was) and standing(was) != standing(action.after[id])
        for id, was in action.before.items()
    )
    answered = any(_owes(was) and not _owes(action.after[id]) for id, was in action.before.items())
    if not (combat and (moved or answered)) or action.entry.secret or action.entry.ruling:
        return None
    now = fighters(uow, combat)
    then = in_order(
        each
        for each in ({c.id: c for c in now} | dict(action.before)).values()
        if each and each.fighting and each.fighting.channel == combat.channel
    )
    was, to = whose_turn(then), whose_turn(now)
    if answered and not uow.gm and (not to or to.npc) and not any(map(_owes, now)):
        return _passes(combat, now)  # The GM was waiting for that, the last answer.
    # Someone who acts ahead of their turn takes it, and is not next.
    took_it = to and to.id in action.after and has_acted(to)
    return None if took_it or (was and was.id) == (to and to.id) else _passes(combat, now)


def _passes(combat: Combat, everyone: Sequence[Character]) -> TurnPasses:
    to, done = whose_turn(everyone), done_with_turn(everyone)
    if not (to and to.npc and to.seat):
        return TurnPasses(combat, to)
    side = (c for c in everyone if c.npc and c.seat and c.seat.side == to.seat.side)
    return TurnPasses(combat, to, sum(not (c.down or c.id in done) for c in side) > 1)


def _owes(character: Character | None) -> bool:
    return any(prompt.owed for prompt in character.prompts) if character else False


def _waiting_on(uow: UnitOfWork, receipt: Receipt, turn: TurnPasses | None) -> list[int]:
    entry = receipt.action.entry
    owing = [
        (character, prompt.gm_only)
        for character in filter(None, receipt.action.after.values())
        for prompt in character.prompts
        if prompt.owed and not all(button.closed for button in prompt.buttons)
        if receipt.board or prompt.action in (entry.number, *entry.reminds_of)
    ]
    if turn and turn.to:
        owing.append((turn.to, False))
    players = [each.owner for each, gms in owing if not (each.npc or gms)]
    gms = [each.owner for each, _ in owing if each.npc]
    if any(gm_only for _, gm_only in owing) or (turn and not turn.to):
        gms.append(_whoever_runs_it(uow, receipt.action.channel))
    waiting = dict.fromkeys([*players, *([] if uow.gm else gms)])
    return [member for member in waiting if member not in (0, uow.caller.user)]


def _to_tell(uow: UnitOfWork, receipt: Receipt) -> list[int]:
    """A player must hear that their character has fallen, though they have nothing to answer."""
    fallen = [
        now.owner
        for id, now in receipt.action.after.items()
        if now and not now.npc and (was := receipt.action.before.get(id))
        if was.standing and not now.standing and not receipt.action.entry.secret
    ]
    told = dict.fromkeys([*receipt.calls, *fallen])
    return [member for member in told if member not in (0, uow.caller.user)]


def _whoever_runs_it(uow: UnitOfWork, channel: int) -> int:
    combat = uow.changes.combat(channel)
    opening = combat and log_of(uow).heading(combat.id)
    return opening.user_id if opening else 0


def _stale(receipt: Receipt) -> list[int]:
    action = receipt.action
    overruled = sorted(each.entry.number for each in receipt.reach)
    overruled += [each.entry.ruling.origin for each in receipt.reach if each.entry.ruling]
    if ruling := action.entry.ruling:
        overruled += [ruling.origin, ruling.of]
    changed = []
    for id, now in action.after.items():
        was = action.before.get(id)
        old, new = (each.prompts if each else () for each in (was, now))
        # A label has its holder's name, and says which it is while several of its kind wait.
        renamed = was and now and was.name != now.name
        came_or_went = [p for p in (*old, *new) if renamed or (p in old) != (p in new)]
        kinds = {p.kind for p in came_or_went}
        relabelled = (p for p in new if p.stacks and p.kind in kinds)
        changed += [p.action for p in (*came_or_went, *relabelled)]
    numbers = dict.fromkeys([*overruled[-MOST_MARKED:], *changed])
    return [number for number in numbers if number != action.entry.number]


def _stale_boards(uow: UnitOfWork) -> set[int]:
    before, after = uow.changes.before, uow.changes.after
    cast = (*before.characters.values(), *after.characters.values())
    channels = {each.seat.channel for each in cast if each and each.seat} | after.combats.keys()
    if (after.settings or after.clocks) and uow.changes.combat(uow.caller.channel):
        channels.add(uow.caller.channel)
    return channels
